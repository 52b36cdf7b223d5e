//! What a statement has to say, before any front end has put it into words.

use std::fmt::Display;
use std::path::PathBuf;

use crate::base::budget::Solution;
use crate::base::grid::Direction;
use crate::base::problem::Problem;
use crate::session::{Action, Effect, GameKind, Journal, Session};
use crate::space::{Analysis, Event, Hint, Review, UserMove};

pub struct Answer<'a> {
    pub command: &'a dyn Display,
    /// Its line in the script or recording. Finding it costs time, so it is found on request.
    pub line: &'a dyn Fn() -> usize,
    pub body: Body<'a>,
    /// As they are after the statement.
    pub session: &'a Session,
    /// The steps of the session so far.
    pub steps: usize,
}

pub enum Body<'a> {
    Applied(&'a Action, Effect),
    /// The user's moves, each with what happened in its round.
    Autoplayed(Vec<(UserMove, Vec<Event>)>),
    Show(GameKind),
    Status,
    Saved(GameKind, PathBuf),
    Hint(Option<Hint>),
    Analysis(Analysis),
    Solution(Solution<UserMove>),
    /// The judgement of each round's move.
    Review(Vec<(u64, UserMove, Review)>),
    MazeHint(Solution<Direction>),
    MazeSolution(Solution<Direction>),
    Print(String),
    Help(Option<String>),
    Recording(Option<PathBuf>),
    /// A refusal that `expect error` awaited.
    Refused(Problem),
    /// A refusal that a recording holds.
    RefusedAsRecorded(Problem),
    /// It went well, and there is nothing to say.
    Done,
}

impl Body<'_> {
    /// Whether the answer is about this game.
    pub fn concerns(&self, which: GameKind) -> bool {
        match self {
            Self::Applied(Action::Strategy(_), _) => which == GameKind::Space,
            Self::Applied(_, effect) => effect.changed(which),
            Self::Show(own) | Self::Saved(own, _) => *own == which,
            Self::Autoplayed(_)
            | Self::Status
            | Self::Hint(_)
            | Self::Analysis(_)
            | Self::Solution(_)
            | Self::Review(_) => which == GameKind::Space,
            Self::MazeHint(_) | Self::MazeSolution(_) => which == GameKind::Maze,
            Self::Print(_)
            | Self::Help(_)
            | Self::Recording(_)
            | Self::Refused(_)
            | Self::RefusedAsRecorded(_)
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
