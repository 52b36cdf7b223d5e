//! Commands that are well formed, but that no position accepts.

use super::{Action, GameKind, Games, Refusal};
use crate::base::grid::Coord;
use crate::base::words::quoted;
use crate::maze::NoSuchPlayer;
use crate::space::{self, Cell, Foul, LayoutError, Stage};

/// A command such as `move x` or `place r 11 1`. The rules refuse it when it is run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    pub(crate) command: String,
    pub(crate) flaw: Flaw,
}

impl Invalid {
    /// The cell that a `place` of a wrong kind names, if it is on the grid.
    pub(crate) fn cell(&self) -> Option<Cell> {
        let mut numbers = self.command.rsplit(' ').map(str::parse);
        let (col, row) = (numbers.next()?.ok()?, numbers.next()?.ok()?);
        Cell::at(Coord::from_numbers(row, col)?)
    }
}

/// What is wrong with an [`Invalid`] command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    Kind(String),
    ShipDirection(String),
    MazeDirection(String),
    OffGrid(i64, i64),
    RobotOffGrid,
    Layout(LayoutError),
    Player(i64),
}

impl Flaw {
    /// The invalid action for `command`, which has this flaw.
    pub fn in_command(self, command: impl ToString) -> Action {
        Action::Invalid(Box::new(Invalid {
            command: command.to_string(),
            flaw: self,
        }))
    }

    pub fn game(&self) -> GameKind {
        if matches!(self, Self::MazeDirection(_) | Self::Player(_)) {
            GameKind::Maze
        } else {
            GameKind::Space
        }
    }

    /// The refusal for the flaw itself, whatever the state of the games.
    pub fn refusal(&self) -> Refusal {
        match self {
            Self::Kind(word) => Refusal::BadKind(quoted(word)),
            Self::ShipDirection(word) => Refusal::BadShipDirection(quoted(word)),
            Self::MazeDirection(word) => Refusal::BadMazeDirection(quoted(word)),
            Self::OffGrid(row, col) => Refusal::OffGrid(*row, *col),
            Self::RobotOffGrid => space::Refusal::from(Foul::OffGrid).into(),
            Self::Layout(error) => space::Refusal::from(*error).into(),
            Self::Player(number) => NoSuchPlayer(*number).into(),
        }
    }

    /// The refusal in the present state of the games. For some flaws, a wrong stage or a missing
    /// maze is reported instead. A bad direction or kind is reported in every stage but the end.
    pub fn refusal_in(&self, games: &Games) -> Refusal {
        let game = &games.space.game;
        let state_refusal = match self {
            Self::Kind(_) | Self::ShipDirection(_) if game.stage() == Stage::End => {
                Some(space::Refusal::GameOver.into())
            }
            Self::OffGrid(..) => game.require(Stage::Setup).err().map(Refusal::from),
            Self::RobotOffGrid => game.require(Stage::Play).err().map(Refusal::from),
            Self::Player(_) => games.loaded_maze().err(),
            _ => None,
        };
        state_refusal.unwrap_or_else(|| self.refusal())
    }
}
