//! One player moves, and the others are walls.

use std::collections::VecDeque;

use crate::base::budget::{Interrupted, Watch};
use crate::base::grid::Direction;
use crate::maze::Maze;
use crate::maze::terrain::CellIndex;

const STOPS_PER_WATCH: usize = 1 << 16;

/// Breadth-first over the cells where slides stop. Only the stops at the two ends of a corridor
/// slide along it, so the work is linear in the cells.
pub fn shortest(
    maze: &Maze,
    player_index: usize,
    watch: Watch,
) -> Result<Option<Vec<Direction>>, Interrupted> {
    let terrain = maze.terrain();
    let start = maze.positions()[player_index];
    if maze.is_solved() {
        return Ok(Some(Vec::new()));
    }
    let others: Vec<CellIndex> = maze
        .positions()
        .iter()
        .copied()
        .filter(|&cell| cell != start)
        .collect();
    let mut came_by: Vec<Option<Direction>> = vec![None; terrain.cells()];
    let mut came_from: Vec<CellIndex> = vec![0; terrain.cells()];
    let mut queue = VecDeque::from([start]);
    let mut stops = 0;
    while let Some(mut from) = queue.pop_front() {
        if Some(from) == terrain.goal {
            let mut moves = Vec::new();
            while let Some(direction) = came_by[from as usize] {
                moves.push(direction);
                from = came_from[from as usize];
            }
            moves.reverse();
            return Ok(Some(moves));
        }
        for direction in Direction::ALL {
            let to = terrain.slide(from, direction, &others, |_| {});
            if to != start && came_by[to as usize].is_none() {
                came_by[to as usize] = Some(direction);
                came_from[to as usize] = from;
                queue.push_back(to);
            }
        }
        stops += 1;
        if stops % STOPS_PER_WATCH == 0 {
            watch()?;
        }
    }
    Ok(None)
}
