//! What ties the steps of a hand-in to a lesson's tasks and tries.

use std::rc::Rc;

use crate::base::words::vocabulary;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marks {
    /// The version of these marks, and the lesson's fingerprint.
    pub lesson: Rc<str>,
    /// Both from 1.
    pub task: usize,
    pub attempt: usize,
    pub part: Part,
}

vocabulary! {
    /// What a step is to its try.
    pub enum Part {
        /// The note that opens it.
        Task = "task",
        /// The lesson's state, written afresh.
        Setup = "setup",
        /// The learner's own command.
        Play = "play",
        Help = "help",
        Refusal = "refusal",
        Missed = "missed",
        Solved = "solved",
        Helped = "helped",
        Shown = "shown",
        Skipped = "skipped",
    }
}
