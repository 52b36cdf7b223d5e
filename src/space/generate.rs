//! `new random`. Its answers are promised never to change.

use super::{Board, Cell, Cells, Game, LayoutError, Solver, Strategy};
use crate::base::budget::UNWATCHED;
use crate::base::rng::{Rng, Seed};

const TRIES: usize = 2000;
/// A default board has a win that a search of this size finds.
const WINNABLE_NODES: u64 = 8000;
/// Shorter wins are over before a newcomer has seen the robots hunt.
const SHORTEST_WIN: usize = 5;

/// How many of each object were asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub asteroids: Option<usize>,
    pub mines: Option<usize>,
    pub robots: Option<usize>,
}

/// A board on which play has not been decided and no robot is next to the user.
///
/// With no counts given, it is also one that can be won against `hunter`.
pub fn random_board(counts: Counts, rng: &mut Rng) -> Result<Board, LayoutError> {
    let asteroids = counts.asteroids.unwrap_or(12);
    let mines = counts.mines.unwrap_or(5);
    let robots = counts.robots.unwrap_or(1);
    if mines == 0 || robots == 0 {
        return Err(LayoutError::Decided);
    }
    let boards = (0..TRIES).filter_map(|_| scatter(asteroids, mines, robots, rng));
    let mut playable = boards.filter(|board| board.decided().is_none());
    let must_be_winnable = counts == Counts::default();
    playable
        .find(|board| !must_be_winnable || is_winnable(board))
        .ok_or(LayoutError::Crowded)
}

/// Places the objects at random. It keeps one of the ship's exits clear of asteroids, so that
/// the ship is never boxed in.
fn scatter(asteroids: usize, mines: usize, robots: usize, rng: &mut Rng) -> Option<Board> {
    let user = pick_cells(Cells::ALL, 1, rng)?;
    let robots = pick_cells(Cells::ALL - user - user.around(), robots, rng)?;
    let exit = pick_cells(user.beside(), 1, rng)?;
    let free = Cells::ALL - user - robots;
    let asteroids = pick_cells(free - exit, asteroids, rng)?;
    let mines = pick_cells(free - asteroids, mines, rng)?;
    Some(Board {
        asteroids,
        mines,
        robots,
        user: user.first(),
        active: Cells::NONE,
    })
}

/// `count` random cells of a set, or `None` if it has too few.
pub(super) fn pick_cells(from: Cells, count: usize, rng: &mut Rng) -> Option<Cells> {
    let mut cells: Vec<Cell> = from.iter().collect();
    (0..count).map(|_| rng.take(&mut cells)).collect()
}

fn is_winnable(board: &Board) -> bool {
    let mut game = Game::with_layout(*board);
    game.start().is_ok()
        && Solver::default()
            .solve_within(
                &game,
                Strategy::Hunter,
                Seed::default(),
                WINNABLE_NODES,
                UNWATCHED,
            )
            .is_ok_and(|solution| {
                solution
                    .moves
                    .is_some_and(|moves| moves.len() >= SHORTEST_WIN)
            })
}
