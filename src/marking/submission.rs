//! A student's program, as the marking sees it.

use super::Case;

/// What a submission answered to one case, or why it gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CaseResult {
    /// The rows of the maze that the program gave, right or wrong.
    Maze(Vec<String>),
    /// The program used up its operations, time, stack, memory or output, as a slide that circles does.
    RanOut(String),
    /// The program threw an error, or gave no maze.
    Failed(String),
    /// The part's file or function is not there.
    Missing(String),
}

/// How much time, or how many operations, one run of a submission may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// The whole limit for a case. Only runs with this limit count towards the score.
    Full,
    /// Ten times what the program has needed so far, so that the many runs of a diagnosis stay quick.
    Brief,
}

/// A student's solution of the maze exercise, which can be run on any case.
pub trait Submission: Sync {
    fn answer(&self, case: &Case, effort: Effort) -> CaseResult;
}

impl CaseResult {
    pub fn is_right_for(&self, case: &Case) -> bool {
        matches!(self, Self::Maze(rows) if *rows == case.expected())
    }

    pub fn error_message(&self) -> Option<&str> {
        match self {
            Self::Maze(_) => None,
            Self::RanOut(why) | Self::Failed(why) | Self::Missing(why) => Some(why),
        }
    }
}
