//! Remembers slides, so that a long list of moves does not walk the same corridors again and again.

use super::terrain::{Spot, Terrain};
use crate::base::grid::Direction;

/// With fewer moves for each cell of the maze, too few slides come twice.
const LEAST_MOVES_A_CELL: usize = 32;

/// A set of spots that may claim to hold one that it does not, but never misses one.
type Sketch = u128;

fn sketch(spot: Spot) -> Sketch {
    1 << (spot % Sketch::BITS)
}

/// A slide with no other player in the maze.
#[derive(Clone, Copy)]
struct Shortcut {
    stop: Spot,
    /// Where another player could change it.
    within_reach: Sketch,
}

pub struct Shortcuts<'a> {
    terrain: &'a Terrain,
    /// By spot, then by direction.
    known: Vec<[Option<Shortcut>; 4]>,
}

impl<'a> Shortcuts<'a> {
    pub fn worth_keeping(terrain: &'a Terrain, moves: usize) -> Option<Self> {
        (moves / LEAST_MOVES_A_CELL >= terrain.cells())
            .then(|| Self { terrain, known: vec![[None; 4]; terrain.cells()] })
    }

    /// Where [`Terrain::slide`] stops.
    pub fn slide(&mut self, start: Spot, heading: Direction, players: &[Spot]) -> Spot {
        let shortcut = self.known[start as usize][heading as usize]
            .get_or_insert_with(|| Shortcut::find(self.terrain, start, heading));
        let is_near = |&player: &Spot| player != start && shortcut.within_reach & sketch(player) != 0;
        if players.iter().any(is_near) {
            self.terrain.slide(start, heading, players, |_| {})
        } else {
            shortcut.stop
        }
    }
}

impl Shortcut {
    #[cold]
    fn find(terrain: &Terrain, start: Spot, heading: Direction) -> Self {
        let mut within_reach = 0;
        let stop = terrain.slide(start, heading, &[], |spot| {
            let neighbours = terrain.exits(spot, &[], start).iter().map(|way| terrain.next(spot, way));
            within_reach = neighbours.fold(within_reach | sketch(spot), |all, next| all | sketch(next));
        });
        Self { stop, within_reach }
    }
}
