//! What a statement has to say, before any front end has put it into words.

use std::fmt::Display;
use std::path::PathBuf;

use crate::base::budget::Solution;
use crate::base::grid::Direction;
use crate::base::problem::Problem;
use crate::maze::{Length, MazeReview};
use crate::session::{Action, Effect, GameKind, Journal, Session};
use crate::space::{Analysis, Event, Hint, Review, UserMove};

/// The result of one statement that succeeded, for a front end to show.
pub struct Answer<'a> {
    pub command: &'a dyn Display,
    /// Finds the command's line in the script or recording. It is a closure because finding the
    /// line is slow.
    pub line: &'a dyn Fn() -> usize,
    pub body: Body<'a>,
    /// The session after the statement.
    pub session: &'a Session,
    /// How many entries the session's journal has so far.
    pub steps: usize,
}

/// The part of an [`Answer`] that depends on the kind of statement.
pub enum Body<'a> {
    Applied(&'a Action, Effect),
    /// The user's moves, each with what happened in its round.
    Autoplayed(Vec<(UserMove, Vec<Event>)>),
    Show(GameKind),
    Status(GameKind),
    /// The session is the one that a typed `suppose` has led to.
    Supposed,
    Saved(GameKind, PathBuf),
    Hint(Option<Hint>),
    Analysis(Analysis),
    Solution(Solution<UserMove>),
    /// The judgement of each round's move.
    Review(Vec<(u64, UserMove, Review)>),
    MazeHint(Solution<Direction>),
    MazeSolution(Solution<Direction>),
    MazeAnalysis(Vec<(Direction, Length)>),
    MazeReview(MazeReview),
    Print(String),
    Help(Option<String>),
    /// The lines of `vars` or `history`.
    Listing(Vec<String>),
    /// The file that `export` has written.
    Exported(PathBuf),
    ClearScreen,
    /// The file that recording has begun to write, or `None` after `record stop`.
    Recording(Option<PathBuf>),
    /// A failure that `expect error` expected.
    Refused(Problem),
    /// A replayed step that was refused, just as it was when it was recorded.
    RefusedAsRecorded(Problem, &'a Action),
    /// The statement succeeded and has no output.
    Done,
}

impl Body<'_> {
    /// Whether a recording keeps this answer, if it was asked for at a prompt.
    pub(super) fn is_kept(&self) -> bool {
        matches!(
            self,
            Self::Analysis(_)
                | Self::Solution(_)
                | Self::Review(_)
                | Self::MazeSolution(_)
                | Self::MazeAnalysis(_)
                | Self::MazeReview(_)
        )
    }

    /// Whether the answer is about this game.
    pub fn concerns(&self, kind: GameKind) -> bool {
        match self {
            Self::Applied(Action::Strategy(_), _) => kind == GameKind::Space,
            Self::Applied(_, effect) => effect.changed(kind),
            Self::Show(own) | Self::Status(own) | Self::Saved(own, _) => *own == kind,
            Self::Supposed => true,
            Self::Autoplayed(_)
            | Self::Hint(_)
            | Self::Analysis(_)
            | Self::Solution(_)
            | Self::Review(_) => kind == GameKind::Space,
            Self::MazeHint(_)
            | Self::MazeSolution(_)
            | Self::MazeAnalysis(_)
            | Self::MazeReview(_) => kind == GameKind::Maze,
            Self::Print(_)
            | Self::Help(_)
            | Self::Listing(_)
            | Self::Exported(_)
            | Self::ClearScreen
            | Self::Recording(_)
            | Self::Refused(_)
            | Self::RefusedAsRecorded(..)
            | Self::Done => false,
        }
    }
}

/// A [`Body`] that borrows nothing, so that a command can change the session and then return it.
pub(super) enum OwnedBody {
    /// The journal's last action had this effect.
    Applied(Effect),
    Other(Body<'static>),
}

impl OwnedBody {
    pub(super) fn into_body(self, journal: &Journal) -> Body<'_> {
        match (self, journal.last()) {
            (Self::Applied(effect), Some(entry)) => Body::Applied(&entry.action, effect),
            (Self::Applied(_), None) => Body::Done,
            (Self::Other(body), _) => body,
        }
    }
}

impl From<Body<'static>> for OwnedBody {
    fn from(body: Body<'static>) -> Self {
        Self::Other(body)
    }
}
