//! Anything that went wrong, in the one form that every front end can show.

use std::fmt::Display;
use std::ops::{Deref, DerefMut, Range};

use crate::base::budget::Interrupted;
use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::grid::Coord;
use crate::base::source::{Place, Source};

/// The crate's error type. Its details are boxed, so that a `Result` on the hot path stays small.
#[derive(Clone, Debug)]
pub struct Problem(Box<ProblemDetails>);

#[derive(Clone, Debug)]
pub struct ProblemDetails {
    pub cause: Cause,
    pub message: String,
    /// What to do instead.
    pub help: Option<String>,
    /// Whether that help is of use only on the command line.
    help_needs_shell: bool,
    pub place: Option<Place>,
    /// The command that failed, and its line.
    pub command: Option<(String, usize)>,
    /// The loops and `source` calls around the place, innermost first.
    pub trail: Vec<String>,
    pub boards: Option<Boards>,
    /// The board, where there is no other to compare it with.
    pub position: Vec<String>,
    /// The kind of fault that somebody's program has, by which feedback groups its failures.
    pub fault: Option<&'static str>,
    /// The rule that a robots' turn broke.
    pub rule: Option<&'static str>,
    /// A command that should have been refused was played, so the games are no longer in the state
    /// that the rest of the script assumes.
    pub invalidates_games: bool,
}

/// What a board was expected to be, and what it is, as rows of symbols.
#[derive(Clone, Debug)]
pub struct Boards {
    pub expected: Vec<String>,
    pub actual: Vec<String>,
}

/// A copy of `rows` with some cells replaced. A change outside the rows is ignored.
pub fn redrawn(rows: &[String], changes: &[(Option<Coord>, char)]) -> Vec<String> {
    let mut rows = rows.to_vec();
    for &(at, symbol) in changes {
        if let Some(Coord {
            row: row @ 1..,
            col: col @ 1..,
        }) = at
            && let Some(text) = rows.get_mut(row - 1).filter(|text| col <= text.len())
        {
            text.replace_range(col - 1..col, &symbol.to_string());
        }
    }
    rows
}

impl Problem {
    pub fn new(cause: impl Into<Cause>, message: impl Display) -> Self {
        let (cause, message) = (cause.into(), message.to_string());
        Self(Box::new(ProblemDetails {
            cause,
            message,
            help: cause.shell_help().map(String::from),
            help_needs_shell: cause.shell_help().is_some(),
            place: None,
            command: None,
            trail: Vec::new(),
            boards: None,
            fault: None,
            position: Vec::new(),
            rule: None,
            invalidates_games: false,
        }))
    }

    pub fn code(&self) -> ErrorCode {
        self.cause.code()
    }

    pub fn with_help(mut self, help: impl Display) -> Self {
        (self.help, self.help_needs_shell) = (Some(help.to_string()), false);
        self
    }

    /// Help that names a subcommand or a flag of the program.
    pub fn with_shell_help(mut self, help: impl Display) -> Self {
        (self.help, self.help_needs_shell) = (Some(help.to_string()), true);
        self
    }

    /// For a front end in which nobody can give a flag.
    pub fn drop_shell_help(&mut self) {
        if self.help_needs_shell {
            self.help = None;
        }
    }

    pub fn with_boards(mut self, expected: Vec<String>, actual: Vec<String>) -> Self {
        self.boards = Some(Boards { expected, actual });
        self
    }

    /// Sets the problem's place, unless it has one already: that one is more exact.
    pub fn at(mut self, source: &Source, range: Range<usize>) -> Self {
        self.place.get_or_insert_with(|| source.place(range));
        self
    }
}

impl Deref for Problem {
    type Target = ProblemDetails;
    fn deref(&self) -> &ProblemDetails {
        &self.0
    }
}

impl DerefMut for Problem {
    fn deref_mut(&mut self) -> &mut ProblemDetails {
        &mut self.0
    }
}

impl From<Interrupted> for Problem {
    fn from(_: Interrupted) -> Self {
        Self::new(
            ErrorCode::Interrupted,
            "stopped by Ctrl-C; what was played before it stands",
        )
    }
}

/// Something that the user should know of, although the work went on.
#[derive(Clone, Debug)]
pub struct Warning {
    pub message: String,
    pub help: Option<String>,
    pub place: Option<Place>,
}

impl Warning {
    pub fn new(message: impl Display) -> Self {
        Self {
            message: message.to_string(),
            help: None,
            place: None,
        }
    }

    pub fn at(place: Place, message: impl Display) -> Self {
        Self {
            place: Some(place),
            ..Self::new(message)
        }
    }
}

impl From<Problem> for Warning {
    fn from(problem: Problem) -> Self {
        let ProblemDetails {
            message,
            help,
            place,
            ..
        } = *problem.0;
        Self {
            message,
            help,
            place,
        }
    }
}
