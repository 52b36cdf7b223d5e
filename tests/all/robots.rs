//! The strategies and the referee, against the brute-force model.

use gridplay::space::{
    Board, Cell, Game, Glyph, Outcome, Pilot, RobotStep, Solver, Strategy, check_legal,
    check_proper,
};
use gridplay::{Coord, Seed, UNWATCHED};
use proptest::prelude::{prop_assert, prop_assert_eq, proptest};

use crate::model::{self, Turn, grid, rooms};
use crate::support::{last, run, seeded};

/// Converts the engine's steps to the model's.
fn plain(steps: &[RobotStep]) -> Turn {
    let index = |cell: Cell| (cell.coord().row - 1) * 10 + cell.coord().col - 1;
    steps
        .iter()
        .map(|step| (index(step.from), index(step.to)))
        .collect()
}

/// Converts the model's steps to the engine's.
fn typed(turn: &[(usize, usize)]) -> Vec<RobotStep> {
    let cell = |at: usize| Cell::at(Coord::new(at / 10 + 1, at % 10 + 1)).unwrap();
    turn.iter()
        .map(|&(from, to)| RobotStep {
            from: cell(from),
            to: cell(to),
        })
        .collect()
}

fn started(picture: &str) -> Game {
    let rows: Vec<&str> = picture.split_whitespace().collect();
    let mut game = Game::with_layout(Board::from_picture(&rows, Some(Glyph::Asteroid)).unwrap());
    game.start().unwrap();
    game
}

fn reply(strategy: Strategy, game: &Game) -> Vec<RobotStep> {
    strategy
        .reply(
            game,
            game.legal_moves()[0],
            Seed(0),
            &mut Solver::default(),
            UNWATCHED,
        )
        .unwrap()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_strategy_plays_a_proper_turn(game in rooms(3, 6, "rrrrrr...aaaaamm*", 6), seed: i64) {
        let user_move = game.legal_moves()[0];
        if let Some(board) = game.robots_face(user_move).unwrap() {
            let proper = model::proper_turns(&grid(&board));
            // Master is the slowest by far, and the solver's tests try it as well.
            for strategy in &Strategy::ALL[..if seed % 8 == 0 { 3 } else { 2 }] {
                let steps = strategy.reply(&game, user_move, Seed(seed), &mut Solver::default(), UNWATCHED).unwrap();
                let mut after = game;
                after.play(user_move, &steps).unwrap();
                prop_assert!(proper.contains(&(plain(&steps), grid(after.board()))), "{strategy}: {steps:?} on {:?}", board.rows());
            }
        }
    }

    #[test]
    fn the_referee_accepts_exactly_the_legal_and_the_proper_turns(game in rooms(3, 6, "rrrr...aaaaamm*", 5), slip: (usize, usize)) {
        let board = game.board();
        if model::captures(&grid(board)).is_empty() {
            let (legal, proper) = (model::legal_turns(&grid(board)), model::proper_turns(&grid(board)));
            for (turn, ..) in legal.iter().step_by(legal.len() / 10 + 1) {
                prop_assert_eq!(check_legal(board, &typed(turn)), Ok(()));
                prop_assert_eq!(check_proper(board, &typed(turn)).is_ok(), proper.iter().any(|(other, _)| other == turn));
                let (mut bent, mut reversed) = (turn.clone(), turn.clone());
                bent.get_mut(slip.0 % 3).into_iter().for_each(|step| step.1 = slip.1 % 30);
                reversed.reverse();
                for other in [bent, reversed, turn[..turn.len() / 2].to_vec()] {
                    prop_assert_eq!(check_legal(board, &typed(&other)).is_ok(), legal.iter().any(|(turn, ..)| *turn == other));
                }
            }
        }
    }
}

#[test]
fn rule_6_is_exact_for_ten_robots_and_one_gap() {
    let game = started("rrrraaau. raaraaaaa rr.raaama aaaaaaaaa");
    for &strategy in Strategy::ALL {
        assert_eq!(
            reply(strategy, &game).len(),
            model::proper_turns(&grid(game.board()))[0].0.len()
        );
    }
    let game = started("rrrrraau. rr.rraaaa araaaaama");
    for &strategy in Strategy::ALL {
        assert_eq!(reply(strategy, &game).len(), 10);
    }
}

#[test]
fn a_packed_board_with_one_gap_moves_every_robot() {
    let game = started(&format!(
        "uarrrrrrrr aarrrrrrrr {} rrrrr.rrrm",
        "rrrrrrrrrr ".repeat(7)
    ));
    for &strategy in Strategy::ALL {
        let steps = reply(strategy, &game);
        assert_eq!(
            (steps.len(), check_proper(game.board(), &steps)),
            (94, Ok(())),
            "{strategy}"
        );
    }
}

#[test]
fn hunter_goes_round_a_wall() {
    let answer =
        last("layout fill a { uaar.. .aaaa. .aaaa. ...... aaaaaa maaaaa }; start; move s,w,s");
    assert_eq!(answer["robot_steps"], serde_json::json!([[[2, 6], [3, 6]]]));
}

#[test]
fn hunter_closes_a_trap_that_takes_two_robots() {
    // From 1,5 the ship can go three ways, and neither robot can cover them all.
    run("layout fill . { ...u . ..r....r . . . . . . m }; start; move d; autoplay rounds 1; expect outcome computer").exits(0);
}

#[test]
fn hunter_is_not_lured_and_leaves_the_last_mine_alone() {
    run("layout fill . { . . . . u.m.r . . . . .........m }; start; move d; expect not cell 5 4 r and not cell 4 4 r and not cell 6 4 r").exits(0);
    run("layout fill . { . . . . u....m.r }; start; move w,s; expect mines 1").exits(0);
}

#[test]
fn hunter_keeps_off_bait_that_the_user_can_put_in_a_blast() {
    run("layout fill . { . ......r . ....m .u.m . . . . m }; start; move d,d; expect robots 1")
        .exits(0);
}

#[test]
fn each_strategy_wins_more_than_the_one_before() {
    let wins = |strategy: Strategy| {
        let won = |seed: &i64| {
            let rows =
                last(&format!("seed {seed}; new random asteroids 10 mines 4"))["space"]["board"]
                    .clone();
            let mut game = started(
                &serde_json::from_value::<Vec<String>>(rows)
                    .unwrap()
                    .join(" "),
            );
            let mut solver = Solver::default();
            while let Some(user_move) = Pilot::Cautious
                .choose(&game, Seed(*seed))
                .filter(|_| game.round() < 60)
            {
                game.play(
                    user_move,
                    &strategy
                        .reply(&game, user_move, Seed(*seed), &mut solver, UNWATCHED)
                        .unwrap(),
                )
                .unwrap();
            }
            game.outcome() == Some(Outcome::Computer)
        };
        (0..40).filter(won).count()
    };
    let wins: Vec<usize> = Strategy::ALL.iter().copied().map(wins).collect();
    assert!(wins[0] < wins[1] && wins[1] < wins[2], "{wins:?}");
}
