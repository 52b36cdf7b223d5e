//! Lessons and puzzles.
//!
//! A lesson's script runs once, when the lesson is opened, and is turned into pages and tasks
//! (`prepare`). The learner plays each task on a copy of the script's session, so nothing that they
//! do can change the script. Every try goes into the lesson's one record, its hand-in (`hand_in`).
//!
//! No result is stored. The judge (`judge`) derives each from the hand-in, for the screen and for
//! `gridplay grade` alike, so the two cannot disagree. `course` is the state machine that a front
//! end drives.

mod course;
mod hand_in;
mod judge;
mod open_task;
mod permission;
mod prediction;
mod prepare;
mod progress;
mod puzzles;
mod report;
mod solution_check;
mod store;
mod syllabus;
#[cfg(all(test, feature = "marking"))]
mod tests;
mod try_frontend;
mod try_writer;

pub use course::{Course, CourseState, Page, Position, Status};
pub use hand_in::{HandIn, Try};
pub use judge::{TaskMark, TaskResult, starts_from_task_position, task_mark};
pub use open_task::LessonInput;
pub use prediction::{AnswerKind, FIRST_ANSWER_COUNTS, Prediction};
pub use prepare::{PreparedLesson, TaskCollector};
pub use progress::Progress;
pub use puzzles::{PuzzleKind, PuzzleSeries};
pub use report::{Completion, built_in_completion, contents};
pub use solution_check::check_solution;
pub use store::{Change, MemoryStorage, Storage, Store};
pub use syllabus::Lesson;
