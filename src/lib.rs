//! The engines behind the `gridplay` program: two grid games, and a session that holds both.
//!
//! - [`space`]: a spaceship activates mines while robots hunt it.
//! - [`maze`]: players slide through a maze.
//! - [`session`]: both games behind one list of actions, with undo.
//! - [`embed`]: scripts, lessons and replays, run in memory.
//!
//! None of them touches a file, a stream, a thread or a clock. The terminal and the disk are behind
//! the default feature `cli`, which only the program needs.

// A build that lacks a feature leaves parts of the core unused. The default build has them all, so
// it reports code that is really dead.
#![cfg_attr(
    not(all(feature = "app", feature = "js", feature = "page")),
    allow(dead_code, unused_imports, unused_variables)
)]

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

mod editing;
mod export;
mod lesson;

mod testing;

#[cfg(feature = "marking")]
mod marking;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod app;
mod controller;
pub mod embed;

#[cfg(feature = "cli")]
mod host;

#[cfg(feature = "cli")]
mod terminal;

#[cfg(feature = "cli")]
mod cli;

#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;

pub use base::budget::{Interrupted, Solution, UNWATCHED, Watch};
pub use base::code::ErrorCode;
pub use base::grid::{Coord, Direction};
pub use base::rng::Seed;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
