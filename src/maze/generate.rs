//! `maze new`. Its answers are promised never to change.

use std::collections::VecDeque;

use super::player::MAX_PLAYERS;
use super::terrain::{CellIndex, Terrain};
use super::{Maze, MazeFault, Player};
use crate::base::grid::{Coord, Direction};
use crate::base::limits::MAZE_SIDE;
use crate::base::rng::Rng;

/// The chance that a cell becomes floor. This value gives mazes like the course's, with many loops.
const FLOOR_PERCENT: usize = 68;

/// A maze whose floor grows out from the goal. Every player is thus connected to the goal, and the
/// nearest one can always get nearer, so the maze can be solved.
pub fn random_maze(
    rows: usize,
    cols: usize,
    players: usize,
    rng: &mut Rng,
) -> Result<Maze, MazeFault> {
    check_room(rows, cols, players)?;
    let has_room_for_a_wall = rows.saturating_sub(2) * cols.saturating_sub(2) > players;
    let border = usize::from(has_room_for_a_wall);
    let grown = grow(rows - 2 * border, cols - 2 * border, players + 1, rng);

    let inner_cols = cols - 2 * border;
    let maze_index = |&cell: &u32| {
        ((cell as usize / inner_cols + border) * cols + cell as usize % inner_cols + border)
            as CellIndex
    };
    let mut floor = vec![false; rows * cols];
    grown
        .iter()
        .for_each(|cell| floor[maze_index(cell) as usize] = true);
    let far_cells = (grown.len() / 3).max(players);
    let mut far: Vec<CellIndex> = grown[grown.len() - far_cells..]
        .iter()
        .map(maze_index)
        .collect();
    let placed = (1..=players as i64)
        .filter_map(|number| Player::new(number).zip(rng.take(&mut far)))
        .collect();
    Ok(Maze::new(
        Terrain::new(cols, &floor, grown.first().map(maze_index)),
        placed,
    ))
}

pub fn check_room(rows: usize, cols: usize, players: usize) -> Result<(), MazeFault> {
    if rows.max(cols) > MAZE_SIDE {
        return Err(MazeFault::TooLarge);
    }
    if !(1..=MAX_PLAYERS).contains(&players) || rows * cols <= players {
        return Err(MazeFault::NoRoom);
    }
    Ok(())
}

/// Grows a connected region from a random cell of a rectangle, to at least `min_cells` cells and
/// three fifths of its area. The cells come in the order of growth, so the last ones are far from
/// the first.
fn grow(rows: usize, cols: usize, min_cells: usize, rng: &mut Rng) -> Vec<u32> {
    let wanted = min_cells.max(rows * cols * 3 / 5);
    let first = rng.below(rows * cols) as u32;
    let mut seen = vec![false; rows * cols];
    seen[first as usize] = true;
    let mut grown = Vec::new();
    let mut walls = Vec::new();
    let mut queue = VecDeque::from([first]);
    // When the growth dies out too early, a wall at its edge is opened.
    while let Some(cell) = queue.pop_front().or_else(|| {
        if grown.len() < wanted {
            rng.take(&mut walls)
        } else {
            None
        }
    }) {
        grown.push(cell);
        let at = Coord::new(cell as usize / cols + 1, cell as usize % cols + 1);
        for Coord { row, col } in Direction::ALL.map(|direction| at.step(direction)) {
            if (1..=rows).contains(&row) && (1..=cols).contains(&col) {
                let next = (row - 1) * cols + col - 1;
                if seen[next] {
                    continue;
                }
                seen[next] = true;
                if rng.percent(FLOOR_PERCENT) {
                    queue.push_back(next as u32);
                } else {
                    walls.push(next as u32);
                }
            }
        }
    }
    grown
}
