//! The maze exercise.
//!
//! `generate` makes the test cases and a [`Submission`] answers them. `diagnosis` then compares wrong
//! answers with those of `model`, a copy of the rules with a switch for each common misreading. Where none
//! fits, `observation` says what is plainly wrong with the answers. `shrink` reduces a failing case to a small
//! `example`, and `feedback` puts it all in words.

mod cap;
mod carving;
mod case;
pub mod case_files;
mod coverage;
mod diagnosis;
mod draft;
mod example;
mod feedback;
mod generate;
pub mod javascript;
mod misreading;
mod model;
mod observation;
mod printed;
mod shrink;
mod submission;

pub use case::Case;
pub use coverage::coverage;
pub use diagnosis::Exam;
pub use example::Example;
pub use generate::{COURSE_COUNTS, cases};
pub use printed::last_maze;
pub use submission::{CaseResult, Effort, PRINTED_LINES, Run, Submission};
