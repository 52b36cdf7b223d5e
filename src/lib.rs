//! The engines behind the `gridplay` program: two grid games, and a session that holds both.
//!
//! - [`space`]: a spaceship activates mines while robots hunt it.
//! - [`maze`]: players slide through a maze.
//! - [`session`]: both games behind one list of actions, with undo.
//!
//! None of them does any I/O or reads a clock. The language, recordings and the terminal are
//! reached through the program, and are no part of this library.

// Each group of modules uses only the groups above it.
mod budget;
mod code;
mod grid;
mod limits;
mod rng;
mod words;

pub mod maze;
pub mod space;

pub mod session;

mod files;
mod lines;
mod problem;
mod source;

mod inputs;
mod lang;

mod recording;

mod interp;

mod view;

mod console;
mod export;
mod prompt;
mod testing;

mod tui;
mod tutorial;

mod shell;

mod cli;

#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;

pub use budget::{Interrupted, Solution, UNWATCHED, Watch};
#[doc(hidden)]
pub use cli::main;
pub use code::ErrorCode;
pub use grid::{Coord, Direction};
pub use rng::Seed;
