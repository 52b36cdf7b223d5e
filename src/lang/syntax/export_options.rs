//! The options of `export`, which are the same at the prompt and on the command line.

use crate::session::GameKind;

/// How a session is exported.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct ExportOptions {
    /// Begin at the position that this step left
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub from: Option<usize>,
    /// End at the position that this step left, and read no further
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub to: Option<usize>,
    /// Drop the steps that were refused or undone
    #[cfg_attr(feature = "cli", arg(long))]
    pub clean: bool,
    /// In a script, leave the robots' turns to the strategy
    #[cfg_attr(feature = "cli", arg(long))]
    pub live: bool,
    /// In a page, mark the moves that threw away a win or a draw
    #[cfg_attr(feature = "cli", arg(long))]
    pub review: bool,
    /// The game that a picture of one position shows, if not the one that was played last.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub game: Option<GameKind>,
}
