//! Lessons, as a state machine: it is fed what the learner types, and returns what to show.
//!
//! The learner plays each task on a copy of the session, and the lesson goes on from the task's own
//! solution. Nothing that the learner does can thus change the script, which runs a statement ahead.

mod attempt;
mod course;
mod telling;

use crate::base::source::Source;
pub use course::Course;

const LESSONS: [(&str, &str); 6] = [
    ("Flying the ship", include_str!("../../scripts/lessons/1-flying.grid")),
    ("Robots", include_str!("../../scripts/lessons/2-robots.grid")),
    ("Luring a robot into a blast", include_str!("../../scripts/lessons/3-luring.grid")),
    ("The maze", include_str!("../../scripts/lessons/4-maze.grid")),
    ("Scripts", include_str!("../../scripts/lessons/5-scripts.grid")),
    ("Recording", include_str!("../../scripts/lessons/6-recording.grid")),
];

/// The built-in lessons, each named by its title.
pub fn built_in() -> impl Iterator<Item = Source> {
    LESSONS.into_iter().map(|(title, text)| Source::new(title, text, 1))
}
