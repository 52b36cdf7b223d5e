//! Lessons and puzzles, as a state machine: it is fed what the learner types, and returns what to show.
//!
//! The learner plays each task on a copy of the session, and the lesson goes on from the task's own
//! solution. Nothing that the learner does can thus change the script, which runs a statement ahead.

mod attempt;
mod course;
mod examiner;
mod liberty;
mod progress;
mod puzzles;
mod scribe;
mod syllabus;
mod telling;
mod trial;

pub use course::Course;
pub use examiner::Examiner;
pub use progress::Progress;
pub use puzzles::{Ladder, PuzzleKind};
pub use syllabus::{Lesson, contents};
