//! `new puzzle`: boards on which the user can force a win.
//!
//! A robot that can shuttle between two cells away from the mines is never caught, so random
//! boards almost never allow one. A puzzle is therefore built round a trail of mines, which rule 1
//! makes the robot eat one by one, and the ship has to meet it at the right mine and moment.

mod ideas;

pub use ideas::{Idea, Puzzle, still_wins};

use super::generate::pick_cells;
use super::solver::search::{ProofSearch, Side};
use super::{Board, Cell, Cells, SIDE};
use crate::base::budget::{Budget, Interrupted, SearchStop, Watch, unless_exhausted};
use crate::base::code::ErrorCode;
use crate::base::grid::Direction;
use crate::base::problem::Problem;
use crate::base::rng::Rng;

pub const DEFAULT_PUZZLE_MOVES: usize = 3;
pub const LONGEST_PUZZLE: usize = 16;
const ASTEROIDS: usize = 20;
/// Short trails get other mines beside them, up to this many in all, to hide which one matters.
const MIN_MINES: usize = 5;
const SEARCH_NODES: u64 = 100_000_000;
const NODES_PER_CANDIDATE: u64 = 1000;

/// A board where the shortest forced win takes exactly `moves` moves, unless none is found.
pub fn puzzle(moves: usize, rng: &mut Rng, watch: Watch) -> Result<Option<Board>, Interrupted> {
    if !(1..=LONGEST_PUZZLE).contains(&moves) {
        return Ok(None);
    }
    unless_exhausted(search(moves, rng, Budget::new(SEARCH_NODES, watch)))
}

pub fn no_puzzle(moves: usize) -> Problem {
    let message = format!(
        "no puzzle of {moves} moves was found: they are limited to 1 to {LONGEST_PUZZLE} moves"
    );
    Problem::new(ErrorCode::Limit, message)
}

fn search(moves: usize, rng: &mut Rng, mut budget: Budget) -> Result<Board, SearchStop> {
    loop {
        budget.spend(NODES_PER_CANDIDATE)?;
        let Some(board) =
            trail_board(moves, rng).filter(|board| needs_two_directions(board, moves))
        else {
            continue;
        };
        let mut search = ProofSearch::new(budget);
        if is_puzzle(&board, moves, &mut search)? {
            return Ok(board);
        }
        budget = search.budget;
    }
}

/// Whether pressing one key over and over reaches no mine in time. Short puzzles are exempt, and no
/// straight line is as long as the longest.
fn needs_two_directions(board: &Board, moves: usize) -> bool {
    let reaches_mine = |way| {
        let step = |cell: &Cell| {
            cell.step(way)
                .filter(|&next| !board.asteroids.contains(next))
        };
        let mut line = std::iter::successors(board.user, step).take(moves + 1);
        line.any(|cell| board.mines.contains(cell))
    };
    !(3..SIDE).contains(&moves) || !Direction::ALL.into_iter().any(reaches_mine)
}

/// Whether there is a choice of first moves, just one wins in time, and none wins sooner.
fn is_puzzle(board: &Board, moves: usize, search: &mut ProofSearch) -> Result<bool, SearchStop> {
    let mut winning = 0;
    for first in board.user_moves() {
        winning +=
            usize::from(search.wins_after_user(Side::User, &board.after_user(first), moves - 1)?);
    }
    Ok(winning == 1
        && board.exits().len() > 1
        && !search.wins_before_user(Side::User, board, moves - 1)?)
}

/// A robot at the head of a trail, and the ship just in time for the trail's last mine.
fn trail_board(moves: usize, rng: &mut Rng) -> Option<Board> {
    let robots = pick_cells(Cells::ALL, 1, rng)?;
    let mut trail = Cells::NONE;
    let mut last = robots;
    let mut passed = robots;
    for _ in 0..moves {
        let next = pick_cells(last.around() - passed, 1, rng)?;
        passed |= last.around();
        trail |= next;
        last = next;
    }
    let mines = trail | pick_cells(Cells::ALL - passed, MIN_MINES.saturating_sub(moves), rng)?;
    let asteroids = pick_cells(Cells::ALL - mines - robots, ASTEROIDS, rng)?;
    let free = Cells::ALL - asteroids - mines - robots;
    let starts = last.rings(free, Cells::beside).nth(moves)? - robots.around();
    Some(Board {
        asteroids,
        mines,
        robots,
        user: pick_cells(starts, 1, rng)?.first(),
        active: Cells::NONE,
    })
}
