//! How many moves each cell is from the goal, if other players stood wherever they help most.
//!
//! A player in a side opening turns a junction into a corridor, and so lengthens a slide. Allowing
//! a slide as many such helpers as there are other players gives a true lower bound.

use std::collections::VecDeque;

use arrayvec::ArrayVec;

use crate::base::budget::{Budget, SearchStop};
use crate::base::grid::Direction;
use crate::maze::Maze;
use crate::maze::player::MAX_PLAYERS;
use crate::maze::terrain::{CellIndex, Terrain};

/// The number of moves for a cell from which the goal cannot be reached.
const UNREACHABLE: u32 = 1 << 24;

/// The heuristic of the A* search.
pub struct Estimate {
    /// For each cell, how many moves of its own a player needs from there.
    own_moves: Vec<u32>,
}

impl Estimate {
    pub fn new(maze: &Maze, helpers: usize, mut budget: Budget) -> Result<Self, SearchStop> {
        let terrain = maze.terrain();
        budget.spend(terrain.cells() as u64)?;
        let mut reached_from: Vec<Vec<CellIndex>> = vec![Vec::new(); terrain.cells()];
        for start in (0..terrain.cells() as CellIndex).filter(|&cell| !terrain.is_wall(cell)) {
            helped_slides(terrain, start, helpers, |cell| {
                let sources = &mut reached_from[cell as usize];
                if sources.last() != Some(&start) {
                    sources.push(start);
                }
                budget.spend(1)
            })?;
        }
        let mut own_moves = vec![UNREACHABLE; terrain.cells()];
        let mut queue = VecDeque::from_iter(terrain.goal);
        queue.iter().for_each(|&goal| own_moves[goal as usize] = 0);
        while let Some(cell) = queue.pop_front() {
            for &source in &reached_from[cell as usize] {
                if own_moves[source as usize] == UNREACHABLE {
                    own_moves[source as usize] = own_moves[cell as usize] + 1;
                    queue.push_back(source);
                }
            }
        }
        Ok(Self { own_moves })
    }

    /// Knows only that a player who is not on the goal needs a move.
    pub fn blind(maze: &Maze) -> Self {
        let terrain = maze.terrain();
        Self {
            own_moves: (0..terrain.cells() as CellIndex)
                .map(|cell| u32::from(Some(cell) != terrain.goal))
                .collect(),
        }
    }

    /// The moves of all the players until the first can arrive, if the player with index `turn` is
    /// next.
    pub fn moves_left(&self, positions: &[CellIndex], turn: usize) -> usize {
        let until_arrival = |(player_index, &cell): (usize, &CellIndex)| {
            let wait = if player_index < turn {
                player_index + positions.len() - turn
            } else {
                player_index - turn
            };
            match self.own_moves[cell as usize] as usize {
                0 => 0,
                own => wait + 1 + (own - 1) * positions.len(),
            }
        };
        positions
            .iter()
            .enumerate()
            .map(until_arrival)
            .min()
            .unwrap_or_default()
    }
}

/// Visits every cell that some slide from `start` enters, with up to `helpers` players placed
/// at will.
fn helped_slides(
    terrain: &Terrain,
    start: CellIndex,
    helpers: usize,
    mut visit: impl FnMut(CellIndex) -> Result<(), SearchStop>,
) -> Result<(), SearchStop> {
    type Placed = ArrayVec<CellIndex, MAX_PLAYERS>;
    let first_steps = terrain.exits(start, &[], start).iter();
    let mut slides: Vec<(CellIndex, Direction, Placed)> =
        first_steps.map(|way| (start, way, Placed::new())).collect();
    while let Some((from, heading, placed)) = slides.pop() {
        let cell = terrain.next(from, heading);
        visit(cell)?;
        let exits = terrain
            .exits(cell, &placed, CellIndex::MAX)
            .without(heading.opposite());
        if cell == start
            || Some(cell) == terrain.goal
            || placed.len() + exits.iter().count() > helpers + 1
        {
            continue;
        }
        for onward in exits.iter() {
            let mut placed = placed.clone();
            placed.extend(
                exits
                    .without(onward)
                    .iter()
                    .map(|side| terrain.next(cell, side)),
            );
            slides.push((cell, onward, placed));
        }
    }
    Ok(())
}
