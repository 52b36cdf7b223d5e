//! What ties the steps of a hand-in to a lesson's tasks and tries.

use std::rc::Rc;

use crate::base::words::vocabulary;

/// Says which try at which task of a lesson a step belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TryTag {
    /// The version of the tags' format, and the lesson's fingerprint.
    pub lesson: Rc<str>,
    /// The number of the task, from 1.
    pub task: usize,
    /// The number of the try at that task, from 1.
    pub try_number: usize,
    pub role: StepRole,
}

vocabulary! {
    /// The role of a step in a try. All but `Setup` and `Play` are notes that the lesson adds.
    pub enum StepRole {
        /// The note that opens a try.
        Task = "task",
        /// A step that sets up the task's starting position.
        Setup = "setup",
        /// The learner's own command.
        Play = "play",
        /// A prediction, as the learner has typed it.
        Answer = "answer",
        Wrong = "wrong",
        Help = "help",
        Refusal = "refusal",
        Missed = "missed",
        Solved = "solved",
        Helped = "helped",
        Shown = "shown",
        Skipped = "skipped",
    }
}
