//! `maze new ROWS COLS corridors`: a maze whose slides are long.
//!
//! Corridors meet only at the points of a lattice, which lie two or three cells apart. A lone player
//! stops nowhere else, so no slide of its goes just one cell.

use std::collections::VecDeque;

use super::generate::check_room;
use super::terrain::{Spot, Terrain};
use super::{Maze, MazeFault, Player};
use crate::base::rng::Rng;

/// The chance that digging goes on from an older point, which makes a junction.
const BRANCH_PERCENT: usize = 30;
/// The chance that a wall between two points is opened afterwards, which makes a loop.
const LOOP_PERCENT: usize = 12;

pub fn corridor_maze(rows: usize, cols: usize, players: usize, rng: &mut Rng) -> Result<Maze, MazeFault> {
    check_room(rows, cols, players)?;
    let has_room_for_a_wall = (rows.saturating_sub(1) / 2) * (cols.saturating_sub(1) / 2) > players;
    let [down, across] = [rows, cols].map(|length| lattice(length, has_room_for_a_wall.into(), rng));
    if down.len() * across.len() <= players {
        return Err(MazeFault::NoRoom);
    }
    let mut plan = Plan { down, across, cols, floor: vec![false; rows * cols] };
    let goal = rng.below(plan.points());
    plan.dig(goal, rng);
    let by_distance = plan.nearest_first(goal);
    let far_points = (by_distance.len() / 5).max(players);
    let mut far: Vec<Spot> =
        by_distance[by_distance.len() - far_points..].iter().map(|&point| plan.cell(point) as Spot).collect();
    let placed =
        (1..=players as i64).filter_map(|number| Player::new(number).zip(rng.take(&mut far))).collect();
    Ok(Maze::new(Terrain::new(cols, &plan.floor, Some(plan.cell(goal) as Spot)), placed))
}

/// The rows, or the columns, of the lattice. Where the length is even, one gap is wider.
fn lattice(length: usize, border: usize, rng: &mut Rng) -> Vec<usize> {
    let inner = length - 2 * border;
    let count = inner.div_ceil(2);
    let wider = if inner.is_multiple_of(2) { 1 + rng.below(count - 1) } else { count };
    (0..count).map(|index| border + 2 * index + usize::from(index >= wider)).collect()
}

struct Plan {
    down: Vec<usize>,
    across: Vec<usize>,
    cols: usize,
    floor: Vec<bool>,
}

impl Plan {
    fn points(&self) -> usize {
        self.down.len() * self.across.len()
    }

    fn cell(&self, point: usize) -> usize {
        self.down[point / self.across.len()] * self.cols + self.across[point % self.across.len()]
    }

    fn neighbours(&self, point: usize) -> impl Iterator<Item = usize> + use<> {
        let width = self.across.len();
        let (left, right) = (
            (!point.is_multiple_of(width)).then(|| point - 1),
            (point % width + 1 < width).then_some(point + 1),
        );
        [point.checked_sub(width), left, Some(point + width).filter(|&below| below < self.points()), right]
            .into_iter()
            .flatten()
    }

    /// The cells from one point to its neighbour, both included.
    fn passage(&self, one: usize, other: usize) -> impl Iterator<Item = usize> + use<> {
        let (first, last) = (self.cell(one.min(other)), self.cell(one.max(other)));
        (first..=last).step_by(if first / self.cols == last / self.cols { 1 } else { self.cols })
    }

    fn open(&mut self, one: usize, other: usize) {
        for cell in self.passage(one, other) {
            self.floor[cell] = true;
        }
    }

    fn dig(&mut self, first: usize, rng: &mut Rng) {
        let mut growing = vec![first];
        while let Some(last) = growing.len().checked_sub(1) {
            let index = if rng.percent(BRANCH_PERCENT) { rng.below(growing.len()) } else { last };
            let untouched: Vec<usize> =
                self.neighbours(growing[index]).filter(|&next| !self.floor[self.cell(next)]).collect();
            match rng.pick(&untouched) {
                Some(next) => {
                    self.open(growing[index], next);
                    growing.push(next);
                }
                None => _ = growing.swap_remove(index),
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

    fn nearest_first(&self, first: usize) -> Vec<usize> {
        let (mut order, mut met, mut queue) =
            (Vec::new(), vec![false; self.points()], VecDeque::from([first]));
        met[first] = true;
        while let Some(point) = queue.pop_front() {
            order.push(point);
            for next in self.neighbours(point) {
                if self.passage(point, next).all(|cell| self.floor[cell])
                    && !std::mem::replace(&mut met[next], true)
                {
                    queue.push_back(next);
                }
            }
        }
        order
    }
}
