//! What takes a class's marks onward: the `summary` for a terminal, the `table` for a
//! spreadsheet, the results for `gradescope`, the `feedback` for each student, and the list of what
//! a person has `to_decide`.

pub mod feedback;
pub mod gradescope;
mod summary;
pub mod table;
pub mod to_decide;

use super::platforms::sheet;
use crate::base::words::{fnv1a, quoted};
pub use summary::summary;

/// The smallest piece of a report that a person may have changed: a cell, or a student's text.
pub struct Item {
    /// It differs if the piece says something else, or is about somebody else.
    pub fingerprint: u64,
    /// What to call it in a message.
    pub description: String,
}

impl Item {
    pub fn new(student: &str, content: &[u8], description: String) -> Self {
        Self {
            fingerprint: fnv1a(student.bytes().chain([0]).chain(content.iter().copied())),
            description,
        }
    }

    pub fn of_cell(student: &str, heading: &str, cell: &str, row: usize) -> Self {
        let what = if cell.is_empty() {
            format!("the empty {}", quoted(heading))
        } else {
            quoted(cell)
        };
        let content = format!("{heading}\0{}", sheet::value_of(cell));
        Self::new(
            student,
            content.as_bytes(),
            format!("{what} in row {}", row + 1),
        )
    }
}
