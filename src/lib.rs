//! x
mod budget;
mod code;
mod grid;
mod limits;
pub mod maze;
mod rng;
pub mod space;
mod words;

pub use budget::{Interrupted, Solution, UNWATCHED, Watch};
pub use code::ErrorCode;
pub use grid::{Coord, Direction};
pub use rng::Seed;
