//! Marks students' work, and judges their spaceship players in `matches`.
//!
//! `platforms` finds the students in a download. `class` has one of the `exercises` give each a
//! [`Mark`], an `assessment` adds the lecturer's word to it, and `reports` takes the marks onward
//! without knowing the exercise.

pub mod assessment;
pub mod class;
pub mod copies;
mod exercise;
pub mod exercises;
pub mod file_names;
mod mark;
pub mod matches;
pub mod names;
pub mod platforms;
pub mod reports;

pub use exercise::{Exercise, Scored, Test, Tick, WorkCopy};
pub use mark::{
    Attention, AttentionCode, Finding, INCOMPLETE, Mark, Passage, Point, PointOutcome, parse_worth,
    rounded,
};
