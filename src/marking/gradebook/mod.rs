//! The files that take a class's marks onward: gridplay's own `table`, a platform's `roster` with the marks
//! filled in, and the `feedback` for each student.

pub mod feedback;
mod layout;
mod roster;
mod sheet;
pub mod table;

pub use roster::{Roster, is_roster, titled_list};
