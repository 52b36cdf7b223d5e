//! The sliding maze: its rules, the .emf files, the solver and the generator.
//!
//! ```
//! use gridplay::Direction::{Down, Right};
//! use gridplay::maze::{Maze, many_players_many_moves};
//!
//! let maze: Maze = "1--x\nxx-x\n2--g".parse()?;
//! let after = many_players_many_moves(&maze)(&[Right, Down, Right]);
//! assert_eq!(after.to_string(), "---x\nxx-x\n2--1\n");
//! assert!(after.is_solved());
//! # Ok::<(), gridplay::maze::MazeError>(())
//! ```

mod corridors;
pub mod emf;
mod error;
mod game;
mod generate;
mod parts;
mod player;
mod rows;
mod solver;
mod terrain;

pub(crate) use corridors::corridor_maze;
pub use error::{MazeError, MazeFault};
pub use game::{Event, Maze, NoSuchPlayer};
pub(crate) use generate::{check_room, random_maze};
pub(crate) use parts::Part;
pub use parts::{
    many_players_many_moves, many_players_one_move, one_player_many_moves, one_player_one_move,
};
pub use player::Player;
pub(crate) use rows::is_symbol;
pub(crate) use solver::review::{Detour, Length, MazeReview};
