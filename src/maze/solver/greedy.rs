//! A solution that need not be short, but is always found if there is one: every player heads for
//! the goal.
//!
//! Nobody stands in the way of the player nearest the goal, so each of its moves brings it nearer.
//! Hence a maze can be solved exactly when floor connects some player to the goal.

use std::collections::VecDeque;

use crate::base::budget::{Interrupted, Watch};
use crate::base::grid::Direction;
use crate::maze::Maze;
use crate::maze::terrain::Terrain;

const MOVES_PER_WATCH: usize = 1 << 16;

pub fn solve(maze: &Maze, watch: Watch) -> Result<Option<Vec<Direction>>, Interrupted> {
    let way_on = ways_to_the_goal(maze.terrain());
    if maze
        .positions()
        .iter()
        .all(|&cell| way_on[cell as usize].is_none())
    {
        return Ok(None);
    }
    let mut maze = maze.clone();
    let mut moves = Vec::new();
    while !maze.is_solved() {
        let direction = way_on[maze.positions()[maze.turn_index()] as usize];
        // A player who is cut off from the goal takes a blocked move where there is one.
        let direction = direction.unwrap_or_else(|| idle_move(&maze));
        maze.play_by_index(&[direction], None);
        moves.push(direction);
        if moves.len() % MOVES_PER_WATCH == 0 {
            watch()?;
        }
    }
    Ok(Some(moves))
}

fn idle_move(maze: &Maze) -> Direction {
    let cell = maze.positions()[maze.turn_index()];
    let exits = maze.terrain().exits(cell, maze.positions(), cell);
    Direction::ALL
        .into_iter()
        .find(|&direction| !exits.has(direction))
        .unwrap_or(Direction::Up)
}

/// For each cell that floor connects to the goal, the first step of a shortest walk there.
fn ways_to_the_goal(terrain: &Terrain) -> Vec<Option<Direction>> {
    let mut way_on = vec![None; terrain.cells()];
    let mut queue = VecDeque::from_iter(terrain.goal);
    while let Some(cell) = queue.pop_front() {
        for direction in terrain.exits(cell, &[], cell).iter() {
            let next = terrain.next(cell, direction);
            if way_on[next as usize].is_none() {
                way_on[next as usize] = Some(direction.opposite());
                queue.push_back(next);
            }
        }
    }
    way_on
}
