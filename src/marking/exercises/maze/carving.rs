//! Carves a long corridor into a case's maze. A random maze has a junction every few cells, so its
//! slides are short.

use std::iter::successors;

use super::cap::corners;
use super::case::Case;
use crate::base::grid::{Coord, Direction};
use crate::base::rng::Rng;

/// The chance that a winding corridor turns where it could also go straight on.
const TURN_PERCENT: usize = 70;

/// A straight corridor that begins at the border behind it. The maze has to be long enough for it.
pub fn straight_corridor(
    case: &Case,
    way: Direction,
    cells: usize,
    rng: &mut Rng,
) -> Option<Vec<Coord>> {
    let starts: Vec<Coord> = case
        .cells()
        .filter(|&cell| !case.is_border(cell) && case.is_border(cell.step(way.opposite())))
        .collect();
    Some(
        successors(Some(rng.pick(&starts)?), |cell| Some(cell.step(way)))
            .take(cells)
            .collect(),
    )
}

/// A corridor with this many corners that never touches itself, if a depth-first search finds one.
pub fn winding_corridor(case: &Case, wanted_corners: usize, rng: &mut Rng) -> Option<Vec<Coord>> {
    let (rows, cols) = case.size();
    let mut path = vec![Coord::new(2 + rng.below(rows - 2), 2 + rng.below(cols - 2))];
    let mut is_tried = vec![vec![false; cols + 1]; rows + 1];
    let mut is_on_path = is_tried.clone();
    while corners(&path) < wanted_corners {
        let (&at, earlier) = path.split_last()?;
        is_tried[at.row][at.col] = true;
        is_on_path[at.row][at.col] = true;
        let is_free = |&cell: &Coord| {
            !case.is_border(cell)
                && !is_tried[cell.row][cell.col]
                && neighbours(cell)
                    .iter()
                    .all(|&side| side == at || !is_on_path[side.row][side.col])
        };
        let free: Vec<Coord> = neighbours(at).into_iter().filter(is_free).collect();
        let is_turn = |&cell: &Coord| {
            earlier
                .last()
                .is_some_and(|&before| corners(&[before, at, cell]) > 0)
        };
        let turns: Vec<Coord> = free.iter().copied().filter(is_turn).collect();
        let choices = if !turns.is_empty() && rng.percent(TURN_PERCENT) {
            turns
        } else {
            free
        };
        match rng.pick(&choices) {
            Some(next) => path.push(next),
            None => {
                is_on_path[at.row][at.col] = false;
                path.pop();
            }
        }
    }
    Some(path)
}

/// Makes `corridor` floor and walls in its sides. Its two ends open onto whatever the maze has
/// there.
pub fn carve(case: &mut Case, corridor: &[Coord]) {
    let [_, between_ends @ .., _] = corridor else {
        return;
    };
    for side in between_ends.iter().flat_map(|&cell| neighbours(cell)) {
        case.floor[side.row - 1][side.col - 1] = false;
    }
    for cell in corridor {
        case.floor[cell.row - 1][cell.col - 1] = true;
    }
}

fn neighbours(cell: Coord) -> [Coord; 4] {
    Direction::ALL.map(|way| cell.step(way))
}
