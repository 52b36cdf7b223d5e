//! A student's program, as the marking sees it.

use super::Case;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CaseResult {
    Maze(Vec<String>),
    /// It used up its operations, time, stack, memory or output, as a slide that circles does.
    RanOut(String),
    /// It threw an error, or gave no maze.
    Failed(String),
    /// The part's file or function is not there.
    Missing(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// All that a case is allowed. Marks rest on this alone.
    Full,
    /// Ten times what the program has needed so far, so that the many runs of a diagnosis stay quick.
    Brief,
}

pub trait Submission: Sync {
    fn answer(&self, case: &Case, effort: Effort) -> CaseResult;
}

impl CaseResult {
    pub fn is_right_for(&self, case: &Case) -> bool {
        matches!(self, Self::Maze(rows) if *rows == case.expected())
    }

    pub fn trouble(&self) -> Option<&str> {
        match self {
            Self::Maze(_) => None,
            Self::RanOut(why) | Self::Failed(why) | Self::Missing(why) => Some(why),
        }
    }
}
