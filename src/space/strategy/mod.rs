//! How the robots choose among their proper turns.

pub(super) mod hunter;
mod master;
mod random;

use super::solver::Table;
use super::{Board, Game, RobotStep, Solver, UserMove};
use crate::base::budget::{Interrupted, Watch};
use crate::base::rng::Seed;
use crate::base::words::vocabulary;

vocabulary! {
    /// A way for the robots to play. Every one plays proper turns.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Strategy {
        /// Any proper turn, by the seed.
        Random = "random",
        /// Chases, cuts off escapes and guards mines, looking one move ahead.
        #[default]
        Hunter = "hunter",
        /// Plays perfectly where the position can be solved, and searches elsewhere.
        Master = "master",
    }
}

impl Strategy {
    /// The robots' answer to a move. It is empty if the move ends play, or will be refused.
    pub fn reply(
        self,
        game: &Game,
        user_move: UserMove,
        seed: Seed,
        solver: &mut Solver,
        watch: Watch,
    ) -> Result<Vec<RobotStep>, Interrupted> {
        match game.robots_face(user_move) {
            Ok(Some(board)) => self.steps(&board, seed, game.round(), solver, watch),
            _ => Ok(Vec::new()),
        }
    }

    /// The robots' steps on a board where the ship has moved.
    pub(crate) fn steps(
        self,
        board: &Board,
        seed: Seed,
        round: u64,
        solver: &mut Solver,
        watch: Watch,
    ) -> Result<Vec<RobotStep>, Interrupted> {
        Ok(self.turn(board, seed, round, solver, watch)?.steps)
    }

    pub(super) fn turn(
        self,
        board: &Board,
        seed: Seed,
        round: u64,
        solver: &mut Solver,
        watch: Watch,
    ) -> Result<ChosenTurn, Interrupted> {
        let steps = match self {
            Self::Random => random::turn(board, seed, round),
            Self::Hunter => hunter::turn(board),
            Self::Master => return master::turn(board, solver, watch),
        };
        Ok(ChosenTurn {
            steps,
            nodes: quick_turn_nodes(board),
        })
    }
}

/// Everything besides the game that decides the robots' replies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opponent {
    pub strategy: Strategy,
    pub seed: Seed,
}

impl Opponent {
    pub(super) fn plays_perfectly(self, board: &Board) -> bool {
        self.strategy == Strategy::Master && Table::work(board).is_some()
    }

    /// Rounds with the same phase get the same reply in one position. Only for `random` does each
    /// round differ.
    pub(super) fn phase(self, round: u64) -> u64 {
        if self.strategy == Strategy::Random {
            round
        } else {
            0
        }
    }
}

/// A turn, and what it cost to choose, so that a search can charge that to its own budget.
pub(super) struct ChosenTurn {
    pub steps: Vec<RobotStep>,
    pub nodes: u64,
}

/// What a turn of `random` or `hunter` costs a search. Rule 6 is expensive with many robots.
pub(super) fn quick_turn_nodes(board: &Board) -> u64 {
    let robots = board.robots.len() as u64;
    robots * robots.max(8)
}
