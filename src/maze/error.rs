//! Why a text cannot be read as a maze or as a list of moves.

use std::ops::Range;

use super::Player;
use crate::base::code::ErrorCode;
use crate::base::grid::Coord;
use crate::base::limits::MAZE_SIDE;
use crate::base::problem::Problem;

/// What is wrong with a maze or a list of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MazeFault {
    /// Nothing in the text is a row.
    #[error("there is no maze here")]
    Empty,
    /// No cell holds a player.
    #[error("the maze has no player")]
    NoPlayer,
    /// A player's digit appears twice.
    #[error("player {0} stands a second time at {1}")]
    RepeatedPlayer(Player, Coord),
    /// `g` appears twice.
    #[error("there is a second goal at {0}")]
    SecondGoal(Coord),
    /// A row is longer or shorter than the others.
    #[error("row {row} has {cells} cells where the maze is {width} wide")]
    RaggedRow {
        /// The row, from 1.
        row: usize,
        /// Its length.
        cells: usize,
        /// The length of the others.
        width: usize,
    },
    /// A maze on one line can be cut into rows in no way, or in several.
    #[error("it is not clear where the rows on this line end")]
    UnclearWidth,
    /// A character that is no maze symbol.
    #[error("`{0}` at {1} is no maze symbol")]
    UnknownSymbol(char, Coord),
    /// Two separators with no cell between them.
    #[error("the cell at {0} is empty")]
    EmptyCell(Coord),
    /// A word in a list of moves that is no move.
    #[error("{0} is no move")]
    UnknownMove(String),
    /// A file with both maze and moves is put together wrongly.
    #[error("expected {0} here")]
    Expected(&'static str),
    /// More than 4096 rows or columns.
    #[error("a maze is limited to {MAZE_SIDE} x {MAZE_SIDE} cells")]
    TooLarge,
    /// A random maze with no room for its players.
    #[error("a random maze needs 1 to 9 players, and a cell for each of them and for the goal")]
    NoRoom,
}

impl MazeFault {
    /// Its stable name.
    pub fn code(&self) -> ErrorCode {
        if *self == Self::TooLarge {
            ErrorCode::Limit
        } else {
            ErrorCode::BadMaze
        }
    }

    pub(crate) fn at(self, span: Range<usize>) -> MazeError {
        MazeError { fault: self, span }
    }
}

/// A fault and its place in the text that was read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault}")]
#[non_exhaustive]
pub struct MazeError {
    /// What is wrong.
    pub fault: MazeFault,
    /// The bytes of the text that are to blame.
    pub span: Range<usize>,
}

impl From<MazeFault> for Problem {
    fn from(fault: MazeFault) -> Self {
        let problem = Self::new(fault.code(), &fault);
        match fault {
            MazeFault::UnknownSymbol('#', _) => problem.with_help(
                "a wall is x; a line that is as wide as the maze, or mostly maze symbols, is no comment",
            ),
            MazeFault::UnknownSymbol(..) | MazeFault::EmptyCell(_) | MazeFault::NoPlayer => {
                problem.with_help("x is a wall, - is floor, g is the goal, and 1 to 9 are players")
            }
            MazeFault::UnclearWidth => problem.with_help("put each row on a line of its own"),
            MazeFault::UnknownMove(_) => problem.with_help("the moves are u d l r, as in `l,r,d`"),
            _ => problem,
        }
    }
}
