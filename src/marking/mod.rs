//! Marks students' programs for the maze exercise, and judges their spaceship players in `matches`.
//!
//! For the maze, `generate` makes the test cases and a [`Submission`] answers them. `diagnosis` then
//! compares wrong answers with those of `model`, a copy of the rules with a switch for each common
//! misreading. Where none fits, `observation` says what is plainly wrong with the answers. `shrink` reduces
//! a failing case to a small `example`, and `feedback` puts it all in words.

mod cap;
mod carving;
mod case;
pub mod case_files;
pub mod class;
pub mod copies;
mod coverage;
mod diagnosis;
mod example;
mod feedback;
pub mod file_names;
mod generate;
pub mod gradebook;
pub mod javascript;
mod layout;
mod mark;
pub mod matches;
mod misreading;
mod model;
mod observation;
mod printed;
mod shrink;
mod submission;
mod summary;

use crate::maze::Part;
pub use case::Case;
pub use coverage::coverage;
pub use diagnosis::Exam;
pub use example::Example;
pub use generate::{COURSE_COUNTS, cases};
pub use mark::{
    Attention, AttentionCode, Finding, INCOMPLETE, Mark, Passage, Point, PointOutcome, parse_worth,
};
pub use printed::last_maze;
pub use submission::{CaseResult, Effort, PRINTED_LINES, Run, Submission};
pub use summary::summary;
