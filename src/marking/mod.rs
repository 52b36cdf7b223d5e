//! Marks students' work, and judges their spaceship players in `matches`.
//!
//! `platforms` finds the students in a download. `class` has one of the `exercises` give each a
//! [`Mark`], an `assessment` adds the lecturer's word to it, and `reports` takes the marks onward
//! without knowing the exercise.

pub mod assessment;
mod attention;
pub mod class;
pub mod copies;
mod exercise;
pub mod exercises;
pub mod file_names;
mod mark;
pub mod matches;
pub mod names;
pub mod platforms;
mod point;
pub mod reports;

pub use attention::{Attention, AttentionCode};
pub use exercise::{Exercise, Scored, Test, Tick, WorkCopy};
pub use mark::{Finding, INCOMPLETE, Mark, Passage, parse_worth, rounded};
pub use point::{Point, PointOutcome};
