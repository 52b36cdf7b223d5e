//! The spaceship game: its rules, the robots' strategies, the solver and the generators.
//!
//! ```
//! use gridplay::space::{Board, Game, Kind, Outcome, Solver, Strategy, UserMove};
//! use gridplay::{Direction, Seed, UNWATCHED};
//!
//! let board = Board::from_picture(&["u.m", "...", "..r"], Some(Kind::Asteroid.glyph()))?;
//! let mut game = Game::with_layout(board);
//! game.start()?;
//!
//! let down = UserMove::Go(Direction::Down);
//! let reply = Strategy::Hunter.reply(&game, down, Seed(0), &mut Solver::default(), UNWATCHED)?;
//! game.play(down, &reply)?;
//! assert_eq!(game.round(), 2);
//!
//! game.end()?;
//! assert_eq!(game.outcome(), Some(Outcome::Draw));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod autoplay;
mod board;
mod cell;
mod event;
mod game;
mod generate;
mod glyph;
mod inference;
mod picture;
mod puzzle;
mod referee;
mod refusal;
mod solver;
mod strategy;
mod turn;

pub use autoplay::Pilot;
pub use board::Board;
pub(crate) use cell::SIDE;
pub use cell::{Cell, Cells};
pub use event::{Cause, Event, Outcome};
pub use game::{Game, Stage, UserMove};
pub(crate) use generate::{Counts, random_board};
pub use glyph::{Glyph, Kind};
pub(crate) use inference::{correct_turn_ending, steps_giving};
pub use picture::LayoutError;
pub(crate) use picture::fill_picture;
pub(crate) use puzzle::{
    DEFAULT_PUZZLE_MOVES, Idea, LONGEST_PUZZLE, Puzzle, no_puzzle, puzzle, still_wins,
};
pub(crate) use referee::Rule;
pub(crate) use referee::check_step;
pub use referee::{Foul, check_correct, check_legal, check_proper};
pub use refusal::Refusal;
pub use solver::{Analysis, MoveValue, Solver, Value};
pub(crate) use solver::{Hint, Mistake, PlayedMove, Reason, Review, Reviewer};
pub(crate) use strategy::Opponent;
pub use strategy::Strategy;
pub(crate) use turn::spell_turn;
pub use turn::{RobotStep, proper_turn_by};
