//! Why something failed. Several causes share each of the documented codes `io`, `syntax` and
//! `limit`.

use super::code::ErrorCode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// One that its code says all about, such as a move into an asteroid.
    Coded(ErrorCode),
    /// A file could not be read or written.
    File,
    /// Writing a file would lose what is in it.
    WouldLose,
    /// An input can be read, but is not what is needed.
    UnusableInput,
    /// There is nothing to work on, such as no test in a folder.
    NothingFound,
    /// The terminal, a thread or another program has failed.
    System,
    /// This build, this system or this front end cannot do it.
    Unavailable,
    /// A script's value is of the wrong type, or out of range.
    WrongValue,
    /// A run has passed its limit on commands and loop rounds.
    TooManySteps,
}

impl Cause {
    pub fn code(self) -> ErrorCode {
        match self {
            Self::Coded(code) => code,
            Self::File
            | Self::WouldLose
            | Self::UnusableInput
            | Self::NothingFound
            | Self::System
            | Self::Unavailable => ErrorCode::Io,
            Self::WrongValue => ErrorCode::Syntax,
            Self::TooManySteps => ErrorCode::Limit,
        }
    }

    /// What helps on the command line, unless a problem has better advice.
    pub(super) fn shell_help(self) -> Option<&'static str> {
        match self {
            Self::WouldLose => Some("choose another name, or overwrite it with `--force`"),
            Self::TooManySteps => {
                Some("if this is no endless loop, `--max-steps N` raises the limit")
            }
            _ => None,
        }
    }
}

impl From<ErrorCode> for Cause {
    fn from(code: ErrorCode) -> Self {
        if code == ErrorCode::Io {
            Self::File
        } else {
            Self::Coded(code)
        }
    }
}
