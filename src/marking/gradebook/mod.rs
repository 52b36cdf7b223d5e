//! The files that take a class's marks onward: gridplay's own `table`, a platform's `roster` with the marks
//! filled in, and the `feedback` for each student.

pub mod feedback;
pub mod gradescope;
mod layout;
mod roster;
mod sheet;
pub mod table;

use crate::base::words::{fnv1a, quoted};
pub use roster::{Roster, is_roster};

/// The smallest piece of a report that a person may have changed: a cell, or a student's text.
pub struct Item {
    /// It differs if the piece says something else, or is about somebody else.
    pub fingerprint: u64,
    /// What to call it in a message.
    pub description: String,
}

impl Item {
    pub fn new(student: &str, content: &[u8], description: String) -> Self {
        Self { fingerprint: fnv1a(student.bytes().chain([0]).chain(content.iter().copied())), description }
    }

    fn of_cell(student: &str, heading: &str, cell: &str, row: usize) -> Self {
        let what = if cell.is_empty() { format!("the empty {}", quoted(heading)) } else { quoted(cell) };
        let content = format!("{heading}\0{}", sheet::value_of(cell));
        Self::new(student, content.as_bytes(), format!("{what} in row {}", row + 1))
    }
}
