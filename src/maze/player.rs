//! The players of a maze.

use std::fmt;

pub const MAX_PLAYERS: usize = 9;

/// A player, numbered from 1 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Player(u8);

impl Player {
    /// The player with this number, if it is from 1 to 9.
    pub fn new(number: i64) -> Option<Self> {
        (1..=MAX_PLAYERS as i64)
            .contains(&number)
            .then_some(Self(number as u8))
    }

    /// Its number.
    pub fn number(self) -> u8 {
        self.0
    }

    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        Self::new(symbol.to_digit(10)?.into())
    }

    pub(crate) fn symbol(self) -> char {
        (b'0' + self.0).into()
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
