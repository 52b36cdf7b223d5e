//! Why the game refuses a command.

use super::{Cell, Foul, Glyph, LayoutError};
use crate::base::code::ErrorCode;
use crate::base::grid::Direction;

/// A command that the rules do not allow. The game is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// A command of play was given in setup.
    #[error("the game has not started")]
    NotStarted,
    /// A command of setup was given in play.
    #[error("setup is over: the game has started")]
    AlreadyStarted,
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// `place` on a cell that is not empty.
    #[error("{0} already holds {what}", what = .1.description())]
    Occupied(Cell, Glyph),
    /// `remove` on an empty cell.
    #[error("{0} is empty already")]
    EmptyCell(Cell),
    /// `place` of a second user's ship. The cell is that of the first.
    #[error("your ship already stands at {0}")]
    SecondUser(Cell),
    /// `start` without the user's ship.
    #[error("your ship is not on the board")]
    NoUser,
    /// A move over the edge.
    #[error("moving {way} would leave the grid", way = .0.word())]
    OffGrid(Direction),
    /// A move onto an asteroid.
    #[error("an asteroid is in the way at {0}")]
    Asteroid(Cell),
    /// A move by a ship that cannot move, and has to pass.
    #[error("your ship is boxed in")]
    BoxedIn,
    /// `pass` by a ship that can move.
    #[error("your ship can move, so it may not pass")]
    NotBoxedIn,
    /// The given robots' turn is not legal.
    #[error("illegal robots' turn: {0}")]
    IllegalTurn(#[from] Foul),
    /// The position cannot exist.
    #[error(transparent)]
    BadLayout(#[from] LayoutError),
}

impl Refusal {
    /// Its stable name.
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::NotStarted | Self::AlreadyStarted => ErrorCode::WrongStage,
            Self::GameOver => ErrorCode::GameOver,
            Self::Occupied(..) => ErrorCode::Occupied,
            Self::EmptyCell(_) => ErrorCode::EmptyCell,
            Self::SecondUser(_) => ErrorCode::SecondUser,
            Self::NoUser => ErrorCode::NoUser,
            Self::OffGrid(_) => ErrorCode::OffGrid,
            Self::Asteroid(_) => ErrorCode::Asteroid,
            Self::BoxedIn => ErrorCode::BoxedIn,
            Self::NotBoxedIn => ErrorCode::NotBoxedIn,
            Self::IllegalTurn(_) => ErrorCode::IllegalRobotTurn,
            Self::BadLayout(_) => ErrorCode::BadLayout,
        }
    }
}
