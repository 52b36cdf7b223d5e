//! What ties the steps of a hand-in to a lesson's tasks and tries.

use std::rc::Rc;

use crate::base::words::vocabulary;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TryTag {
    /// The version of these marks, and the lesson's fingerprint.
    pub lesson: Rc<str>,
    /// Both from 1.
    pub task: usize,
    pub attempt: usize,
    pub role: StepRole,
}

vocabulary! {
    /// What a step is to its try.
    pub enum StepRole {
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
