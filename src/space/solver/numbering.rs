//! Gives every arrangement of robots and of mines a place in the table.

use crate::space::cell::SLOTS;
use crate::space::{Board, Cell, Cells};

/// How many ways there are to choose `count` of `cells` cells.
pub fn combinations(cells: usize, count: usize) -> usize {
    (0..count).fold(1, |ways: usize, taken| {
        ways.saturating_mul(cells.saturating_sub(taken)) / (taken + 1)
    })
}

/// Numbers the sets of 1 to `most` robots on the open cells, smaller sets first.
pub struct RobotSets {
    /// The sets, by number.
    pub all: Vec<Cells>,
    /// The number of a set is the sum, over its robots in reading order, of `weight[nth][cell]`.
    weight: Vec<[usize; SLOTS]>,
}

impl RobotSets {
    pub fn new(open: Cells, max_robots: usize) -> Self {
        let mut sets = Self {
            all: Vec::new(),
            weight: vec![[0; SLOTS]; max_robots],
        };
        let mut smaller = vec![Cells::NONE];
        for nth in 0..max_robots {
            let skipped = if nth == 0 { 0 } else { smaller.len() };
            let mut larger = Vec::new();
            for (earlier_cells, cell) in open.iter().enumerate() {
                sets.weight[nth][cell.index()] = skipped + larger.len();
                larger.extend(
                    smaller[..combinations(earlier_cells, nth)]
                        .iter()
                        .map(|&set| set | cell),
                );
            }
            sets.all.extend(&larger);
            smaller = larger;
        }
        sets
    }

    pub fn max_robots(&self) -> usize {
        self.weight.len()
    }

    pub fn number(&self, robots: Cells) -> usize {
        robots
            .iter()
            .zip(&self.weight)
            .map(|(robot, weight)| weight[robot.index()])
            .sum()
    }
}

/// Numbers what can become of a board's inactive mines, with one base-3 digit a mine: 0 gone,
/// 1 active, 2 inactive. Play only ever lowers the number.
pub struct MineStates {
    mines: Vec<Cell>,
    always_active: Cells,
}

impl MineStates {
    pub fn new(board: &Board) -> Self {
        Self {
            mines: board.mines.iter().collect(),
            always_active: board.active,
        }
    }

    pub fn count(&self) -> usize {
        3_usize.pow(self.mines.len() as u32)
    }

    pub fn includes(&self, board: &Board) -> bool {
        let mines: Cells = self.mines.iter().copied().collect();
        (board.mines - mines).is_empty() && board.active - mines == self.always_active
    }

    pub fn number(&self, inactive: Cells, active: Cells) -> usize {
        let digit =
            |mine| 2 * usize::from(inactive.contains(mine)) + usize::from(active.contains(mine));
        self.mines
            .iter()
            .rev()
            .fold(0, |number, &mine| number * 3 + digit(mine))
    }

    /// The inactive and the active mines of a number.
    pub fn state(&self, mut number: usize) -> (Cells, Cells) {
        let (mut inactive, mut active) = (Cells::NONE, self.always_active);
        for &mine in &self.mines {
            match number % 3 {
                2 => inactive |= mine,
                1 => active |= mine,
                _ => {}
            }
            number /= 3;
        }
        (inactive, active)
    }
}
