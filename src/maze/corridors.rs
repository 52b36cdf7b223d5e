//! `maze new ROWS COLS corridors`: a maze whose slides are long.
//!
//! Corridors meet only at the points of a lattice, which lie two or three cells apart. A lone
//! player stops nowhere else, so it never slides just one cell.

use std::collections::VecDeque;

use super::generate::check_room;
use super::terrain::{CellIndex, Terrain};
use super::{Maze, MazeFault, Player};
use crate::base::rng::Rng;

/// The chance that digging goes on from an older point, which makes a junction.
const BRANCH_PERCENT: usize = 30;
/// The chance that a wall between two points is opened afterwards, which makes a loop.
const LOOP_PERCENT: usize = 12;

pub fn corridor_maze(
    rows: usize,
    cols: usize,
    players: usize,
    rng: &mut Rng,
) -> Result<Maze, MazeFault> {
    check_room(rows, cols, players)?;
    let has_room_for_a_wall = (rows.saturating_sub(1) / 2) * (cols.saturating_sub(1) / 2) > players;
    let [point_rows, point_cols] =
        [rows, cols].map(|length| lattice_lines(length, has_room_for_a_wall.into(), rng));
    if point_rows.len() * point_cols.len() <= players {
        return Err(MazeFault::NoRoom);
    }
    let mut lattice = Lattice {
        point_rows,
        point_cols,
        cols,
        floor: vec![false; rows * cols],
    };
    let goal = rng.below(lattice.points());
    lattice.dig(goal, rng);
    let by_distance = lattice.nearest_first(goal);
    let far_points = (by_distance.len() / 5).max(players);
    let mut far: Vec<CellIndex> = by_distance[by_distance.len() - far_points..]
        .iter()
        .map(|&point| lattice.cell(point) as CellIndex)
        .collect();
    let placed = (1..=players as i64)
        .filter_map(|number| Player::new(number).zip(rng.take(&mut far)))
        .collect();
    Ok(Maze::new(
        Terrain::new(cols, &lattice.floor, Some(lattice.cell(goal) as CellIndex)),
        placed,
    ))
}

/// The rows, or the columns, of the lattice. Where the length is even, one gap is wider.
fn lattice_lines(length: usize, border: usize, rng: &mut Rng) -> Vec<usize> {
    let inner = length - 2 * border;
    let count = inner.div_ceil(2);
    let wider = if inner.is_multiple_of(2) {
        1 + rng.below(count - 1)
    } else {
        count
    };
    (0..count)
        .map(|index| border + 2 * index + usize::from(index >= wider))
        .collect()
}

/// The maze while it is dug. Its points are numbered in reading order.
struct Lattice {
    point_rows: Vec<usize>,
    point_cols: Vec<usize>,
    cols: usize,
    floor: Vec<bool>,
}

impl Lattice {
    fn points(&self) -> usize {
        self.point_rows.len() * self.point_cols.len()
    }

    fn cell(&self, point: usize) -> usize {
        self.point_rows[point / self.point_cols.len()] * self.cols
            + self.point_cols[point % self.point_cols.len()]
    }

    fn neighbours(&self, point: usize) -> impl Iterator<Item = usize> + use<> {
        let width = self.point_cols.len();
        let above = point.checked_sub(width);
        let left = (!point.is_multiple_of(width)).then(|| point - 1);
        let below = (point + width < self.points()).then_some(point + width);
        let right = (point % width + 1 < width).then_some(point + 1);
        [above, left, below, right].into_iter().flatten()
    }

    /// The cells from one point to its neighbour, both included.
    fn passage(&self, one: usize, other: usize) -> impl Iterator<Item = usize> + use<> {
        let (first, last) = (self.cell(one.min(other)), self.cell(one.max(other)));
        (first..=last).step_by(if first / self.cols == last / self.cols {
            1
        } else {
            self.cols
        })
    }

    fn open(&mut self, one: usize, other: usize) {
        for cell in self.passage(one, other) {
            self.floor[cell] = true;
        }
    }

    fn dig(&mut self, first: usize, rng: &mut Rng) {
        let mut growing = vec![first];
        while let Some(last) = growing.len().checked_sub(1) {
            let index = if rng.percent(BRANCH_PERCENT) {
                rng.below(growing.len())
            } else {
                last
            };
            let untouched: Vec<usize> = self
                .neighbours(growing[index])
                .filter(|&next| !self.floor[self.cell(next)])
                .collect();
            match rng.pick(&untouched) {
                Some(next) => {
                    self.open(growing[index], next);
                    growing.push(next);
                }
                None => {
                    growing.swap_remove(index);
                }
            }
        }
        for point in 0..self.points() {
            for next in self.neighbours(point).filter(|&next| next > point) {
                if rng.percent(LOOP_PERCENT) {
                    self.open(point, next);
                }
            }
        }
    }

    /// The points in breadth-first order from `first`.
    fn nearest_first(&self, first: usize) -> Vec<usize> {
        let mut order = Vec::new();
        let mut seen = vec![false; self.points()];
        let mut queue = VecDeque::from([first]);
        seen[first] = true;
        while let Some(point) = queue.pop_front() {
            order.push(point);
            for next in self.neighbours(point) {
                if !seen[next] && self.passage(point, next).all(|cell| self.floor[cell]) {
                    seen[next] = true;
                    queue.push_back(next);
                }
            }
        }
        order
    }
}
