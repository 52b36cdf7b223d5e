//! Coordinates and directions, which both games share.

use std::fmt;

/// A place as people name it: row and column, both from 1, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Coord {
    /// The row, from 1 at the top.
    pub row: usize,
    /// The column, from 1 at the left.
    pub col: usize,
}

impl Coord {
    /// The place in this row and column.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The place that two numbers from a script name, unless one is negative.
    pub(crate) fn from_numbers(row: i64, col: i64) -> Option<Self> {
        Some(Self::new(row.try_into().ok()?, col.try_into().ok()?))
    }

    /// The next place that way. It may lie outside any board.
    pub(crate) fn step(self, direction: Direction) -> Self {
        let Self { row, col } = self;
        match direction {
            Direction::Up => Self::new(row.saturating_sub(1), col),
            Direction::Left => Self::new(row, col.saturating_sub(1)),
            Direction::Down => Self::new(row + 1, col),
            Direction::Right => Self::new(row, col + 1),
        }
    }
}

impl fmt::Display for Coord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

/// One of the four ways that a ship or a maze player moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// `w` for the ship, `u` in the maze.
    Up,
    /// `a` for the ship, `l` in the maze.
    Left,
    /// `s` for the ship, `d` in the maze.
    Down,
    /// `d` for the ship, `r` in the maze.
    Right,
}

impl Direction {
    /// All four, in the order of `w a s d`.
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];

    /// The way back.
    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// `up`, `left`, `down` or `right`.
    pub fn word(self) -> &'static str {
        ["up", "left", "down", "right"][self as usize]
    }

    pub(crate) fn ship_letter(self) -> &'static str {
        ["w", "a", "s", "d"][self as usize]
    }

    pub(crate) fn maze_letter(self) -> &'static str {
        ["u", "l", "d", "r"][self as usize]
    }

    pub(crate) fn from_ship_word(word: &str) -> Option<Self> {
        Self::named(word, Self::ship_letter).or_else(|| Self::named(word, Self::word))
    }

    /// Puts commas between two or more ship letters that are run together: `ssd` gives `s,s,d`.
    pub(crate) fn ship_letters_listed(word: &str) -> Option<String> {
        let mut letters = Vec::new();
        for letter in word.chars() {
            letters.push(Self::named(&letter.to_string(), Self::ship_letter)?.ship_letter());
        }
        (letters.len() > 1).then(|| letters.join(","))
    }

    pub(crate) fn from_maze_word(word: &str) -> Option<Self> {
        match word.as_bytes() {
            [letter] => Self::from_maze_letter(*letter),
            _ => Self::named(word, Self::word),
        }
    }

    pub(crate) fn from_maze_letter(letter: u8) -> Option<Self> {
        // A table, because a `match` mispredicts on every move of a long random list.
        const BY_LETTER: [Option<Direction>; 256] = {
            let mut table = [None; 256];
            table[b'u' as usize] = Some(Direction::Up);
            table[b'l' as usize] = Some(Direction::Left);
            table[b'd' as usize] = Some(Direction::Down);
            table[b'r' as usize] = Some(Direction::Right);
            table
        };
        BY_LETTER[usize::from(letter.to_ascii_lowercase())]
    }

    fn named(word: &str, name: fn(Self) -> &'static str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|&way| word.eq_ignore_ascii_case(name(way)))
    }
}
