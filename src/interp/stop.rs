//! Why a run ends before its last statement.

use crate::base::code::ErrorCode;
use crate::base::problem::Problem;

#[derive(Debug)]
pub enum Stop {
    /// A failure that `expect error` can catch, and that `--keep-going` goes on after.
    Failed(Problem),
    /// A failure that ends the run even under `--keep-going`.
    Fatal(Problem),
    /// The input is unusable, and its problems have been shown.
    Reported,
    /// The script or the person said `quit`.
    Quit,
    /// The output pipe was closed, for example by `head`. This is not a failure.
    OutputClosed,
}

impl<T: Into<Problem>> From<T> for Stop {
    fn from(cause: T) -> Self {
        let problem = cause.into();
        if problem.code() == ErrorCode::Interrupted {
            Self::Fatal(problem)
        } else {
            Self::Failed(problem)
        }
    }
}

impl Stop {
    /// The problem that still has to be shown, if the run ended in a failure.
    pub fn into_problem(self) -> Option<Problem> {
        match self {
            Self::Failed(problem) | Self::Fatal(problem) => Some(problem),
            Self::Reported | Self::Quit | Self::OutputClosed => None,
        }
    }
}
