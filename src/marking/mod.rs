//! Marking students' programs: cases for the maze exercise, diagnoses, and matches for the spaceship's.

mod case;
mod coverage;
mod diagnosis;
mod feedback;
mod generate;
mod mark;
pub mod matches;
mod misreading;
mod model;
mod printed;
mod shrink;
mod submission;

pub use case::{Case, Part};
pub use coverage::coverage;
pub use diagnosis::Exam;
pub use generate::{COURSE_COUNTS, cases};
pub use mark::{Mark, Point, summary};
pub use printed::last_maze;
pub use submission::{CaseResult, Effort, Submission};
