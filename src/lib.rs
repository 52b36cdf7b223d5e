//! The engines behind the `gridplay` program: two grid games, and a session that holds both.
//!
//! - [`space`]: a spaceship activates mines while robots hunt it.
//! - [`maze`]: players slide through a maze.
//! - [`session`]: both games behind one list of actions, with undo.
//!
//! None of them does any I/O or reads a clock. The language, recordings and the terminal are
//! reached through the program, and are no part of this library.

// Each group of modules uses only the groups above it.
mod base;

pub mod maze;
pub mod space;

pub mod session;

mod files;

mod lang;

mod recording;

mod interp;

mod view;

mod export;
mod testing;

mod terminal;

mod cli;

#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;

pub use base::budget::{Interrupted, Solution, UNWATCHED, Watch};
pub use base::code::ErrorCode;
pub use base::grid::{Coord, Direction};
pub use base::rng::Seed;
#[doc(hidden)]
pub use cli::main;
