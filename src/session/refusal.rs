//! Why a session refuses an action.

use crate::base::code::ErrorCode;
use crate::base::grid::Direction;
use crate::base::limits::UNDO;
use crate::base::problem::Problem;
use crate::base::words::counted;
use crate::maze::NoSuchPlayer;
use crate::space::{self, Foul, LayoutError};

/// An action that was refused. The session is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The spaceship game refused it.
    #[error(transparent)]
    Space(#[from] space::Refusal),
    /// `place` with a wrong letter.
    #[error("{0} cannot be placed: the kinds are a m r u")]
    BadKind(String),
    /// `move` with a wrong letter.
    #[error("{0} is no direction: the ship moves with w a s d")]
    BadShipDirection(String),
    /// `maze move` with a wrong letter.
    #[error("{0} is no direction: maze players move with u d l r")]
    BadMazeDirection(String),
    /// A row and column that the board does not have.
    #[error("{0},{1} is off the grid")]
    OffGrid(i64, i64),
    /// A maze command came before any maze.
    #[error("no maze is loaded")]
    NoMaze,
    /// `as N` with a wrong number.
    #[error(transparent)]
    NoSuchPlayer(#[from] NoSuchPlayer),
    /// `undo` of more commands than the history holds, which is this many.
    #[error("{}", too_few(*.0, "undo"))]
    NothingToUndo(usize),
    /// `redo` of more commands than were undone, which is this many.
    #[error("{}", too_few(*.0, "redo"))]
    NothingToRedo(usize),
}

fn too_few(available: usize, verb: &str) -> String {
    match available {
        0 => format!("there is nothing to {verb}"),
        UNDO => format!("{verb} is limited to the last 10,000 commands"),
        _ => format!(
            "there is no more than {} to {verb}",
            counted(available, "command")
        ),
    }
}

impl Refusal {
    /// Its stable name.
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::Space(refusal) => refusal.code(),
            Self::BadKind(_) => ErrorCode::BadKind,
            Self::BadShipDirection(_) | Self::BadMazeDirection(_) => ErrorCode::BadDirection,
            Self::OffGrid(..) => ErrorCode::OffGrid,
            Self::NoMaze => ErrorCode::NoMaze,
            Self::NoSuchPlayer(_) => ErrorCode::NoSuchPlayer,
            Self::NothingToUndo(_) => ErrorCode::NothingToUndo,
            Self::NothingToRedo(_) => ErrorCode::NothingToRedo,
        }
    }

    /// What to type instead.
    pub(crate) fn advice(&self) -> Option<&'static str> {
        use space::Refusal::*;
        Some(match self {
            Self::Space(NotStarted) => "`start` ends setup",
            Self::Space(AlreadyStarted) => {
                "`restart` goes back to setup, and `new` clears the board"
            }
            Self::Space(GameOver) => "try `undo`, `restart` or `new random`",
            Self::Space(Occupied(..) | SecondUser(_)) => "`remove ROW COL` clears a cell",
            Self::Space(NoUser) => "place it with `place u ROW COL`, or try `new random`",
            Self::Space(BoxedIn) => "`pass` gives up the turn",
            Self::Space(NotBoxedIn) => "move with w a s d",
            Self::Space(BadLayout(LayoutError::RowCount(_) | LayoutError::RowWidth { .. })) => {
                "a picture is ten rows of ten glyphs; after `fill .` or `fill a` it may be smaller"
            }
            Self::Space(BadLayout(LayoutError::UnknownGlyph(..))) => "the glyphs are . a m r u * @",
            Self::Space(IllegalTurn(Foul::OffGrid)) => {
                "cells count from 1: the top left is 1,1, and the bottom right 10,10"
            }
            Self::BadKind(_) => "a is an asteroid, m a mine, r a robot, and u your ship",
            Self::BadShipDirection(_) => "w is up, a left, s down, and d right",
            Self::BadMazeDirection(word) if word.contains(".emf") => {
                "`maze moves from FILE` makes the moves of a file"
            }
            Self::BadMazeDirection(_) => "u is up, d down, l left, and r right",
            Self::OffGrid(..) => "rows and columns run from 1 to 10",
            Self::NoMaze => "try `maze new 11 21` or `maze load FILE`",
            _ => return None,
        })
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let mut problem = Self::new(refusal.code(), &refusal);
        if let Refusal::Space(space::Refusal::IllegalTurn(foul)) = refusal {
            problem.rule = Some(foul.rule().name());
        }
        problem.help = match &refusal {
            Refusal::BadShipDirection(word)
                if let Some(list) = Direction::ship_letters_listed(word.trim_matches('`')) =>
            {
                Some(format!("did you mean `move {list}`?"))
            }
            _ => refusal.advice().map(String::from),
        };
        problem
    }
}

impl From<space::Refusal> for Problem {
    fn from(refusal: space::Refusal) -> Self {
        Refusal::from(refusal).into()
    }
}
