//! What happens in a game, and how one ends.

use super::{Cell, Glyph, RobotStep};
use crate::base::words::vocabulary;

vocabulary! {
    /// Who won.
    pub enum Outcome {
        /// The user's ship survives and no robot does.
        User = "user",
        /// The user's ship is destroyed and a robot survives.
        Computer = "computer",
        /// Both sides survive, or neither does.
        Draw = "draw",
    }
}

vocabulary! {
    /// Why play ended.
    #[non_exhaustive]
    pub enum Cause {
        /// The user gave `end`.
        Ended = "ended",
        /// A robot moved onto the user's ship.
        Captured = "captured",
        /// The user's ship moved onto a robot.
        Rammed = "rammed",
        /// No robot is left.
        NoRobots = "no-robots",
        /// No inactive mine is left.
        NoMines = "no-mines",
        /// Neither the user nor any robot can move.
        Stalemate = "stalemate",
    }
}

/// One thing that a command caused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// Something was put on a cell in setup.
    Placed(Glyph, Cell),
    /// Something was taken off a cell in setup.
    Removed(Glyph, Cell),
    /// Setup is over.
    Started,
    /// The user's ship moved.
    Moved {
        /// The cell that it left.
        from: Cell,
        /// The cell that it entered.
        to: Cell,
    },
    /// The boxed-in user gave up the turn.
    Passed,
    /// The user's ship activated a mine.
    MineActivated(Cell),
    /// A robot moved.
    RobotMoved(RobotStep),
    /// A robot removed an inactive mine.
    MineTaken(Cell),
    /// A blast destroyed a robot.
    RobotDestroyed(Cell),
    /// The user's ship met a robot.
    UserDestroyed(Cell),
    /// Play ended.
    Ended(Outcome, Cause),
}
