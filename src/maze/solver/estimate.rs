//! How many moves each cell is from the goal, if other players stood wherever they help most.
//!
//! A player in a side opening turns a junction into a corridor, and so lengthens a slide. Allowing
//! a slide as many such helpers as there are other players gives a true lower bound.

use std::collections::VecDeque;

use arrayvec::ArrayVec;

use crate::base::budget::{Budget, SearchStop};
use crate::base::grid::Direction;
use crate::maze::Maze;
use crate::maze::player::MOST_PLAYERS;
use crate::maze::terrain::{Spot, Terrain};

/// Stands for "never".
const FAR: u32 = 1 << 24;

pub struct Estimate {
    own_moves: Vec<u32>,
}

impl Estimate {
    pub fn new(maze: &Maze, helpers: usize, mut budget: Budget) -> Result<Self, SearchStop> {
        let terrain = maze.terrain();
        budget.spend(terrain.cells() as u64)?;
        let mut reached_from: Vec<Vec<Spot>> = vec![Vec::new(); terrain.cells()];
        for start in (0..terrain.cells() as Spot).filter(|&spot| !terrain.is_wall(spot)) {
            helped_slides(terrain, start, helpers, |spot| {
                let sources = &mut reached_from[spot as usize];
                if sources.last() != Some(&start) {
                    sources.push(start);
                }
                budget.spend(1)
            })?;
        }
        let mut own_moves = vec![FAR; terrain.cells()];
        let mut queue = VecDeque::from_iter(terrain.goal);
        queue.iter().for_each(|&goal| own_moves[goal as usize] = 0);
        while let Some(spot) = queue.pop_front() {
            for &source in &reached_from[spot as usize] {
                if own_moves[source as usize] == FAR {
                    own_moves[source as usize] = own_moves[spot as usize] + 1;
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
            own_moves: (0..terrain.cells() as Spot)
                .map(|spot| u32::from(Some(spot) != terrain.goal))
                .collect(),
        }
    }

    /// The moves of all the players until the first can arrive, with seat `turn` to move.
    pub fn moves_left(&self, spots: &[Spot], turn: usize) -> usize {
        let until_arrival = |(seat, &spot): (usize, &Spot)| {
            let wait = if seat < turn { seat + spots.len() - turn } else { seat - turn };
            match self.own_moves[spot as usize] as usize {
                0 => 0,
                own => wait + 1 + (own - 1) * spots.len(),
            }
        };
        spots.iter().enumerate().map(until_arrival).min().unwrap_or_default()
    }
}

/// Visits every cell that some slide from `start` enters, with up to `helpers` players placed
/// at will.
fn helped_slides(
    terrain: &Terrain,
    start: Spot,
    helpers: usize,
    mut visit: impl FnMut(Spot) -> Result<(), SearchStop>,
) -> Result<(), SearchStop> {
    type Placed = ArrayVec<Spot, MOST_PLAYERS>;
    let first_steps = terrain.exits(start, &[], start).iter();
    let mut slides: Vec<(Spot, Direction, Placed)> =
        first_steps.map(|way| (start, way, Placed::new())).collect();
    while let Some((from, heading, placed)) = slides.pop() {
        let spot = terrain.next(from, heading);
        visit(spot)?;
        let exits = terrain.exits(spot, &placed, Spot::MAX).without(heading.opposite());
        if spot == start || Some(spot) == terrain.goal || placed.len() + exits.iter().count() > helpers + 1 {
            continue;
        }
        for onward in exits.iter() {
            let mut placed = placed.clone();
            placed.extend(exits.without(onward).iter().map(|side| terrain.next(spot, side)));
            slides.push((spot, onward, placed));
        }
    }
    Ok(())
}
