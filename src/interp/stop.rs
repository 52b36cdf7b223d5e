//! Why a run ends before its last statement.

use crate::base::code::ErrorCode;
use crate::base::problem::Problem;

#[derive(Debug)]
pub enum Stop {
    Failed(Problem),
    /// A failure that even `--keep-going` does not go on after.
    Fatal(Problem),
    /// The input is unusable, and its problems have been shown.
    Reported,
    /// The script or the person said `quit`.
    Quit,
    /// The reader of the output has had enough, as `head` does. That is no failure.
    OutputClosed,
}

impl<T: Into<Problem>> From<T> for Stop {
    fn from(cause: T) -> Self {
        let problem = cause.into();
        if problem.code == ErrorCode::Interrupted { Self::Fatal(problem) } else { Self::Failed(problem) }
    }
}

impl Stop {
    /// The failure that is still to be shown, if it is one.
    pub fn into_problem(self) -> Option<Problem> {
        match self {
            Self::Failed(problem) | Self::Fatal(problem) => Some(problem),
            Self::Reported | Self::Quit | Self::OutputClosed => None,
        }
    }
}
