//! Lessons and puzzles, as a state machine: it is fed what the learner types, and returns what to show.
//!
//! The learner plays each task on a copy of the session, and the lesson goes on from the task's own
//! solution. Nothing that the learner does can thus change the script, which runs a statement ahead.

mod attempt;
mod course;
mod examiner;
mod hand_in;
mod open_task;
mod permission;
mod progress;
mod puzzles;
mod runner;
mod syllabus;

pub use course::Course;
pub use examiner::Examiner;
pub use progress::Progress;
pub use puzzles::{PuzzleKind, PuzzleSeries};
pub use syllabus::{Lesson, contents};
