//! Marks students' work, and judges their spaceship players in `matches`.
//!
//! `platforms` finds the students in a download. Each of the `exercises` gives one of them a [`Mark`], and
//! `reports` takes the marks onward without knowing the exercise.

pub mod copies;
pub mod exercises;
pub mod file_names;
mod mark;
pub mod matches;
pub mod platforms;
pub mod reports;

pub use mark::{
    Attention, AttentionCode, Finding, INCOMPLETE, Mark, Passage, Point, PointOutcome, parse_worth,
};
