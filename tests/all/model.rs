//! A second, brute-force implementation of the spaceship's rules, which shares no code with the
//! engine.

use std::collections::{BTreeSet, HashMap};

use gridplay::space::{Board, Game, Glyph, Outcome};
use proptest::prelude::*;

/// The board in reading order.
pub type Grid = [u8; 100];
pub type Turn = Vec<(usize, usize)>;

pub fn grid(board: &Board) -> Grid {
    board.rows().concat().as_bytes().try_into().unwrap()
}

/// Generates a game in play in a `rows` by `cols` room. The cells besides the ship's are drawn from
/// `glyphs`.
pub fn rooms(
    rows: usize,
    cols: usize,
    glyphs: &'static str,
    most_robots: usize,
) -> impl Strategy<Value = Game> {
    let cells = prop::collection::vec(prop::sample::select(glyphs.as_bytes()), rows * cols);
    (cells, 0..rows * cols).prop_filter_map("a game in play", move |(cells, user)| {
        let mut grid = [b'a'; 100];
        for at in 0..rows * cols {
            grid[at / cols * 10 + at % cols] = if at == user { b'u' } else { cells[at] };
        }
        let blasted: Vec<usize> = find(&grid, b"r").filter(|&at| in_zone(&grid, at)).collect();
        for at in blasted {
            grid[at] = b'.';
        }
        for at in find(&grid.clone(), b"r").skip(most_robots) {
            grid[at] = b'.';
        }
        let picture: Vec<_> = grid.chunks(10).map(String::from_utf8_lossy).collect();
        let mut game =
            Game::with_layout(Board::from_picture(&picture, Some(Glyph::Asteroid)).unwrap());
        game.start().unwrap();
        game.outcome().is_none().then_some(game)
    })
}

fn find<'a>(grid: &'a Grid, glyphs: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
    (0..100).filter(|&at| glyphs.contains(&grid[at]))
}

fn step(at: usize, (down, right): (isize, isize)) -> Option<usize> {
    let (row, col) = (
        (at / 10).checked_add_signed(down)?,
        (at % 10).checked_add_signed(right)?,
    );
    (row < 10 && col < 10).then_some(row * 10 + col)
}

fn around(at: usize) -> impl Iterator<Item = usize> {
    [
        (-1, -1),
        (-1, 0),
        (-1, 1),
        (0, -1),
        (0, 1),
        (1, -1),
        (1, 0),
        (1, 1),
    ]
    .into_iter()
    .filter_map(move |way| step(at, way))
}

fn in_zone(grid: &Grid, at: usize) -> bool {
    around(at).any(|near| b"*@".contains(&grid[near]))
}

fn after_step(mut grid: Grid, (from, to): (usize, usize)) -> Grid {
    grid[from] = b'.';
    grid[to] = if in_zone(&grid, to) { b'.' } else { b'r' };
    grid
}

/// Every legal turn without a capture, with its result and whether it keeps rule 5.
pub fn legal_turns(grid: &Grid) -> Vec<(Turn, Grid, bool)> {
    fn extend(
        grid: Grid,
        turn: &mut Turn,
        waiting: Vec<usize>,
        keeps_rule_5: bool,
        all: &mut Vec<(Turn, Grid, bool)>,
    ) {
        let before = all.len();
        for &from in &waiting {
            let wanted = if around(from).any(|to| grid[to] == b'm') {
                b'm'
            } else {
                b'.'
            };
            let offered: Vec<usize> = around(from).filter(|&to| grid[to] == wanted).collect();
            for &to in &offered {
                let is_needless =
                    in_zone(&grid, to) && offered.iter().any(|&other| !in_zone(&grid, other));
                let others = waiting
                    .iter()
                    .copied()
                    .filter(|&robot| robot != from)
                    .collect();
                turn.push((from, to));
                extend(
                    after_step(grid, (from, to)),
                    turn,
                    others,
                    keeps_rule_5 && !is_needless,
                    all,
                );
                turn.pop();
            }
        }
        if all.len() == before {
            all.push((turn.clone(), grid, keeps_rule_5));
        }
    }
    let mut all = Vec::new();
    extend(
        *grid,
        &mut Vec::new(),
        find(grid, b"r").collect(),
        true,
        &mut all,
    );
    all
}

pub fn captures(grid: &Grid) -> Vec<(usize, usize)> {
    find(grid, b"u@")
        .flat_map(|user| {
            around(user)
                .filter(|&at| grid[at] == b'r')
                .map(move |robot| (robot, user))
        })
        .collect()
}

pub fn proper_turns(grid: &Grid) -> Vec<(Turn, Grid)> {
    if !captures(grid).is_empty() {
        return captures(grid)
            .into_iter()
            .map(|capture| (vec![capture], after_step(*grid, capture)))
            .collect();
    }
    let mut turns = legal_turns(grid);
    turns.retain(|(_, _, keeps_rule_5)| *keeps_rule_5);
    let most = turns.iter().map(|(turn, ..)| turn.len()).max();
    turns
        .into_iter()
        .filter(|(turn, ..)| Some(turn.len()) == most)
        .map(|(turn, grid, _)| (turn, grid))
        .collect()
}

/// The position after each of the user's moves, in the order `w a s d`, or else after `pass`.
fn user_moves(grid: &Grid) -> Vec<Grid> {
    let from = find(grid, b"u@").next().unwrap();
    let exits = [(-1, 0), (0, -1), (1, 0), (0, 1)]
        .into_iter()
        .filter_map(|way| step(from, way))
        .filter(|&to| grid[to] != b'a');
    let moved = |to: usize| {
        let mut after = *grid;
        after[from] = if grid[from] == b'@' { b'*' } else { b'.' };
        after[to] = match grid[to] {
            b'r' => b'r',
            b'.' => b'u',
            _ => b'@',
        };
        around(to)
            .filter(|&near| grid[to] == b'm' && grid[near] == b'r')
            .for_each(|near| after[near] = b'.');
        after
    };
    let moves: Vec<Grid> = exits.map(moved).collect();
    if moves.is_empty() { vec![*grid] } else { moves }
}

/// The score if the game is over. A win in n moves is `1000 - n`, a loss in n is `n - 1000`, and a
/// draw is 0.
fn final_score(grid: &Grid) -> Option<i32> {
    let has = |glyphs: &[u8]| find(grid, glyphs).next().is_some();
    match (has(b"u@"), has(b"r")) {
        (true, false) => Some(999),
        (false, true) => Some(-999),
        (true, true) if has(b"m") => None,
        _ => Some(0),
    }
}

/// The outcome and the moves to the end of each of the user's moves, by plain value iteration.
pub fn solve(start: &Grid) -> Vec<(Outcome, Option<usize>)> {
    let mut numbers = HashMap::from([(*start, 0)]);
    let mut grids = vec![*start];
    // For each position, user move and reply: `Ok` with the next position's number, or `Err` with
    // the final score.
    let mut graph: Vec<Vec<Vec<Result<usize, i32>>>> = Vec::new();
    while let Some(grid) = grids.get(graph.len()).copied() {
        let mut number = |next: Grid| match final_score(&next) {
            Some(score) => Err(score),
            None => Ok(*numbers.entry(next).or_insert_with(|| {
                grids.push(next);
                grids.len() - 1
            })),
        };
        let replies = |moved: Grid| match final_score(&moved) {
            Some(_) => BTreeSet::from([moved]),
            None => proper_turns(&moved)
                .into_iter()
                .map(|(_, next)| next)
                .collect(),
        };
        graph.push(
            user_moves(&grid)
                .into_iter()
                .map(|moved| replies(moved).into_iter().map(&mut number).collect())
                .collect(),
        );
    }
    let mut scores = vec![0_i32; graph.len()];
    let score_of_move = |replies: &Vec<Result<usize, i32>>, scores: &[i32]| {
        replies
            .iter()
            .map(|next| next.map_or_else(|end| end, |next| scores[next] - scores[next].signum()))
            .min()
            .unwrap()
    };
    loop {
        let next: Vec<i32> = graph
            .iter()
            .map(|moves| {
                moves
                    .iter()
                    .map(|replies| score_of_move(replies, &scores))
                    .max()
                    .unwrap()
            })
            .collect();
        if next == scores {
            break;
        }
        scores = next;
    }
    let read = |score: i32| match score {
        0 => (Outcome::Draw, None),
        1.. => (Outcome::User, Some(1000 - score as usize)),
        _ => (Outcome::Computer, Some((1000 + score) as usize)),
    };
    graph[0]
        .iter()
        .map(|replies| read(score_of_move(replies, &scores)))
        .collect()
}
