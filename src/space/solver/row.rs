//! The scores of one position for every cell of the user's ship, worked on together.

use super::Score;
use crate::space::cell::{SLOTS, STRIDE};
use crate::space::{Cell, Cells};

/// Rounded up to whole vector registers.
const WIDTH: usize = SLOTS.next_multiple_of(16);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ScoreRow([Score; WIDTH]);

impl ScoreRow {
    pub const fn filled(score: Score) -> Self {
        Self([score; WIDTH])
    }

    pub fn get(&self, cell: Cell) -> Score {
        self.0[cell.index()]
    }

    pub fn set(&mut self, cells: Cells, score: Score) {
        cells.iter().for_each(|cell| self.0[cell.index()] = score);
    }

    /// Keeps the worse score for the user in each cell.
    pub fn lower_to(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            *own = Score::min(*own, *other);
        }
    }

    /// Keeps the better score for the user in each cell.
    pub fn raise_to(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            *own = Score::max(*own, *other);
        }
    }

    /// From the score of arriving at each cell, the score of standing there a round earlier:
    /// the best neighbour, or for the `boxed_in` cells the cell itself.
    pub fn best_move(&self, boxed_in: Cells) -> Self {
        let mut padded = [Score::NOWHERE; STRIDE + WIDTH + STRIDE];
        padded[STRIDE..STRIDE + WIDTH].copy_from_slice(&self.0);
        let mut best = Self::filled(Score::NOWHERE);
        for (index, score) in best.0.iter_mut().enumerate() {
            let at = index + STRIDE;
            let vertical = padded[at - STRIDE].max(padded[at + STRIDE]);
            *score = vertical.max(padded[at - 1].max(padded[at + 1])).delayed();
        }
        boxed_in
            .iter()
            .for_each(|cell| best.0[cell.index()] = self.get(cell).delayed());
        best
    }
}
