//! Plays each strategy, and a straight-line chaser, against `autoplay cautious` on seeded boards.

use std::process::Command;
use std::time::{Duration, Instant};

use gridplay::space::{
    Board, Game, Outcome, Pilot, RobotStep, Solver, Strategy, UserMove, Value, proper_turn_by,
};
use gridplay::{Seed, UNWATCHED};

/// The arguments of `new random`. Each kind of board is generated with the seeds 1 to 100.
const BOARD_KINDS: [&str; 3] = [
    "asteroids 10 mines 5 robots 1",
    "asteroids 14 mines 3 robots 2",
    "asteroids 12 mines 5 robots 3",
];
const ROUNDS: u64 = 200;

fn boards(counts: &str) -> Vec<Board> {
    let script = format!("for n in 1..100 {{ seed $n; new random {counts} }}");
    let output = Command::new(env!("CARGO_BIN_EXE_gridplay"))
        .args(["run", "--json", "-e", &script])
        .output()
        .expect("it runs");
    let rows = |line: &str| {
        serde_json::from_value::<Vec<String>>(
            serde_json::from_str::<serde_json::Value>(line).ok()?["space"]["board"].take(),
        )
        .ok()
    };
    let pictures = std::str::from_utf8(&output.stdout)
        .expect("JSON")
        .lines()
        .filter_map(rows);
    pictures
        .map(|rows| Board::from_picture(&rows, None).expect("a board"))
        .collect()
}

/// The baseline: each robot steps as near to the user as the rules let it.
fn chaser(game: &Game, user_move: UserMove) -> Vec<RobotStep> {
    let Ok(Some(board)) = game.robots_face(user_move) else {
        return Vec::new();
    };
    let user = board.user().expect("the game goes on").coord();
    proper_turn_by(&board, |step| {
        (step.to.coord().row.abs_diff(user.row).pow(2)
            + step.to.coord().col.abs_diff(user.col).pow(2)) as i64
    })
}

#[derive(Default)]
struct Tally {
    won: usize,
    lost: usize,
    /// Lost although the user could not force a win at the start.
    unforced: usize,
    replies: Vec<Duration>,
}

impl Tally {
    fn play(&mut self, board: Board, seed: Seed, strategy: Option<Strategy>) {
        let mut game = Game::with_layout(board);
        let mut solver = Solver::default();
        game.start().expect("it has a ship");
        let opening = game;
        while let Some(user_move) = Pilot::Cautious
            .choose(&game, seed)
            .filter(|_| game.round() <= ROUNDS)
        {
            let start = Instant::now();
            let steps = match strategy {
                Some(strategy) => strategy
                    .reply(&game, user_move, seed, &mut solver, UNWATCHED)
                    .expect("nobody interrupts"),
                None => chaser(&game, user_move),
            };
            self.replies.push(start.elapsed());
            game.play(user_move, &steps).expect("the turn is legal");
        }
        self.won += usize::from(game.outcome() == Some(Outcome::Computer));
        if game.outcome() == Some(Outcome::User) {
            self.lost += 1;
            self.unforced += usize::from(
                solver
                    .analyze(&opening, UNWATCHED)
                    .is_ok_and(|analysis| analysis.value != Value::User),
            );
        }
    }
}

fn main() {
    let games: Vec<(Board, i64)> = BOARD_KINDS
        .into_iter()
        .flat_map(|counts| boards(counts).into_iter().zip(1..))
        .collect();
    println!(
        "| Robots | Won | Drawn | Lost | Of those, unforced | Median reply | Slowest reply |\n|---|---|---|---|---|---|---|"
    );
    for strategy in [
        Some(Strategy::Random),
        None,
        Some(Strategy::Hunter),
        Some(Strategy::Master),
    ] {
        let mut tally = Tally::default();
        for &(board, seed) in &games {
            tally.play(board, Seed(seed), strategy);
        }
        let Tally {
            won,
            lost,
            unforced,
            mut replies,
        } = tally;
        replies.sort_unstable();
        let name = strategy.map_or("straight-line chaser".into(), |strategy| {
            format!("`{strategy}`")
        });
        let drawn = games.len() - won - lost;
        let median = replies[replies.len() / 2];
        let slowest = replies[replies.len() - 1];
        println!(
            "| {name} | {won} | {drawn} | {lost} | {unforced} | {median:.1?} | {slowest:.1?} |"
        );
    }

    let mut slowest = Duration::ZERO;
    for board in [20, 40, 60, 80, 88]
        .into_iter()
        .flat_map(|robots| boards(&format!("asteroids 2 mines 1 robots {robots}")))
    {
        let mut game = Game::with_layout(boxed_in(board));
        if game.start().is_ok() {
            let start = Instant::now();
            let reply = Strategy::Hunter.reply(
                &game,
                UserMove::Pass,
                Seed(0),
                &mut Solver::default(),
                UNWATCHED,
            );
            if reply.is_ok() {
                slowest = slowest.max(start.elapsed());
            }
        }
    }
    println!("\nSlowest `hunter` reply on 500 boards with 20 to 88 robots: {slowest:.1?}");
}

/// Walls the ship in, so that no capture cuts the robots' turn short.
fn boxed_in(board: Board) -> Board {
    let mut game = Game::with_layout(board);
    for cell in board
        .user()
        .into_iter()
        .flat_map(|user| user.around().iter())
    {
        let _ = game.remove(cell);
        game.place(gridplay::space::Kind::Asteroid, cell)
            .expect("the cell is empty");
    }
    *game.board()
}
