//! The stable names of everything that can go wrong.

use crate::base::words::vocabulary;

vocabulary! {
    /// Why a command failed, as JSON, recordings and `expect error` name it.
    #[non_exhaustive]
    pub enum ErrorCode {
        /// The command belongs to another stage of the game.
        WrongStage = "wrong-stage",
        /// The game has ended.
        GameOver = "game-over",
        /// No such thing can be placed.
        BadKind = "bad-kind",
        /// The game has no such direction.
        BadDirection = "bad-direction",
        /// The cell already holds something.
        Occupied = "occupied",
        /// The cell holds nothing to remove.
        EmptyCell = "empty-cell",
        /// The user's ship is already placed.
        SecondUser = "second-user",
        /// The user's ship is not placed yet.
        NoUser = "no-user",
        /// The cell lies outside the board.
        OffGrid = "off-grid",
        /// An asteroid is in the way.
        Asteroid = "asteroid",
        /// The ship cannot move and has to pass.
        BoxedIn = "boxed-in",
        /// The ship can move, so it may not pass.
        NotBoxedIn = "not-boxed-in",
        /// A dictated robots' turn breaks a rule.
        IllegalRobotTurn = "illegal-robot-turn",
        /// The position cannot exist.
        BadLayout = "bad-layout",
        /// No maze is loaded.
        NoMaze = "no-maze",
        /// A maze or a moves file is unusable.
        BadMaze = "bad-maze",
        /// The maze has no player with that number.
        NoSuchPlayer = "no-such-player",
        /// The history holds too few commands.
        NothingToUndo = "nothing-to-undo",
        /// Too few commands were undone.
        NothingToRedo = "nothing-to-redo",
        /// An `expect` or a task's goal does not hold.
        Expectation = "expectation",
        /// A replay came out differently from its recording.
        Diverged = "diverged",
        /// A recording is damaged, or the file is not a recording.
        BadRecording = "bad-recording",
        /// The text is not a command, or names an unknown variable.
        Syntax = "syntax",
        /// A file could not be read or written.
        Io = "io",
        /// A documented limit was passed.
        Limit = "limit",
        /// The user pressed Ctrl-C.
        Interrupted = "interrupted",
        /// A lesson's task does not allow the command.
        NotAllowed = "not-allowed",
    }
}

impl ErrorCode {
    /// 2 when the input is unusable, and 1 when a command or a check failed.
    pub fn exit_status(self) -> u8 {
        match self {
            Self::Syntax | Self::Io | Self::Limit | Self::BadMaze | Self::BadRecording => 2,
            _ => 1,
        }
    }
}
