//! What can be placed, and what a cell can show.

use crate::base::words::{Named, vocabulary};

vocabulary! {
    /// Something that `place` puts on the board.
    pub enum Kind {
        /// Blocks ships and robots.
        Asteroid = "asteroid",
        /// An inactive mine.
        Mine = "mine",
        /// A robot ship.
        Robot = "robot",
        /// The user's ship.
        User = "user",
    }
}

impl Kind {
    /// How it shows on the board.
    pub fn glyph(self) -> Glyph {
        match self {
            Self::Asteroid => Glyph::Asteroid,
            Self::Mine => Glyph::Mine,
            Self::Robot => Glyph::Robot,
            Self::User => Glyph::User,
        }
    }

    /// Reads its letter or its name.
    pub(crate) fn from_word(word: &str) -> Option<Self> {
        let has_this_letter = |kind: &Self| word.eq_ignore_ascii_case(kind.glyph().name());
        Self::ALL
            .iter()
            .copied()
            .find(has_this_letter)
            .or_else(|| Self::from_name(word))
    }
}

vocabulary! {
    /// What one cell holds.
    pub enum Glyph {
        /// Nothing.
        Empty = ".",
        /// An asteroid.
        Asteroid = "a",
        /// An inactive mine.
        Mine = "m",
        /// A robot ship.
        Robot = "r",
        /// The user's ship.
        User = "u",
        /// An active mine.
        ActiveMine = "*",
        /// The user's ship on an active mine.
        UserOnMine = "@",
    }
}

impl Glyph {
    /// Its character in a picture.
    pub fn symbol(self) -> char {
        self.name().as_bytes()[0].into()
    }

    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|glyph| glyph.symbol() == symbol.to_ascii_lowercase())
    }

    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Empty => "nothing",
            Self::Asteroid => "an asteroid",
            Self::Mine => "a mine",
            Self::Robot => "a robot",
            Self::User => "your ship",
            Self::ActiveMine => "an active mine",
            Self::UserOnMine => "your ship on an active mine",
        }
    }
}
