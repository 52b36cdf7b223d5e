//! How good a position is for the user, in one byte.

use crate::space::Outcome;

/// Higher is better for the user: a quicker win, or a slower loss.
///
/// A score includes the number of moves to the end. If all wins were equal, a winning side could go
/// round in circles for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(u8);

impl Score {
    /// Below every real score. It stands for the cells that the ship cannot move to.
    pub const NOWHERE: Self = Self(0);
    /// Lost in this round.
    pub const LOSS: Self = Self(1);
    pub const DRAW: Self = Self(128);
    /// Won in this round.
    pub const WIN: Self = Self(255);

    pub fn ended(outcome: Outcome) -> Self {
        match outcome {
            Outcome::User => Self::WIN,
            Outcome::Computer => Self::LOSS,
            Outcome::Draw => Self::DRAW,
        }
    }

    /// The same result, one round later. A distance stops growing at 127 moves.
    pub fn delayed(self) -> Self {
        Self(self.0 - u8::from(self.0 > Self::DRAW.0 + 1) + u8::from(self.0 < Self::DRAW.0 - 1))
    }

    pub fn outcome(self) -> Outcome {
        match self.cmp(&Self::DRAW) {
            std::cmp::Ordering::Greater => Outcome::User,
            std::cmp::Ordering::Less => Outcome::Computer,
            std::cmp::Ordering::Equal => Outcome::Draw,
        }
    }

    /// The user's moves to the end, the present one included. A draw need not end.
    pub fn moves(self) -> Option<usize> {
        (self != Self::DRAW).then(|| 128 - usize::from(self.0.abs_diff(Self::DRAW.0)))
    }
}
