//! `hint`: one good move, and why.

use super::search::immediate_outcome;
use super::shortest::SEARCH_NODES;
use super::{Analysis, MoveValue, Solver, Value};
use crate::base::budget::{Interrupted, Watch};
use crate::base::rng::Seed;
use crate::space::autoplay::moves_to_a_mine;
use crate::space::{Board, Game, Strategy, UserMove};

/// A hint looks for a win against the present robots only this far, unless its move would end the
/// game.
pub(super) const EXPLOIT_NODES: u64 = 1_000_000;

/// Why a hint recommends its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The move forces a win in this many moves.
    Wins(usize),
    /// The move is not known to force a win, but it beats the present strategy in this many moves.
    Beats(Strategy, usize),
    HoldsTheDraw,
    /// The position is too large to solve, and the search found no loss after it.
    NoLossFound,
    /// Every move loses, and this one lasts longest: this many moves.
    HoldsOut(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub user_move: UserMove,
    pub reason: Reason,
}

impl Solver {
    /// A move of the best value. Among drawing ones it prefers one that beats `strategy`.
    pub(crate) fn hint(
        &mut self,
        game: &Game,
        strategy: Strategy,
        seed: Seed,
        watch: Watch,
    ) -> Result<Option<Hint>, Interrupted> {
        let analysis = self.analyze(game, watch)?;
        let Some(best) = analysis.best(game.board()) else {
            return Ok(None);
        };
        if strategy != Strategy::Master && best.value != Value::User {
            let ends_game = immediate_outcome(&game.board().after_user(best.user_move)).is_some();
            let nodes = if ends_game {
                SEARCH_NODES
            } else {
                EXPLOIT_NODES
            };
            let line = self
                .solve_within(game, strategy, seed, nodes, watch)?
                .moves
                .unwrap_or_default();
            let as_good = |option: &&MoveValue| {
                option.value == best.value && line.first() == Some(&option.user_move)
            };
            if let Some(&MoveValue { user_move, .. }) = analysis.options.iter().find(as_good) {
                return Ok(Some(Hint {
                    user_move,
                    reason: Reason::Beats(strategy, line.len()),
                }));
            }
        }
        let reason = match (best.value, best.moves.unwrap_or_default()) {
            (Value::User, moves) => Reason::Wins(moves),
            (Value::Computer, moves) => Reason::HoldsOut(moves),
            (Value::Draw, _) => Reason::HoldsTheDraw,
            (Value::Unknown, _) => Reason::NoLossFound,
        };
        Ok(Some(Hint {
            user_move: best.user_move,
            reason,
        }))
    }
}

impl Analysis {
    /// The quickest win or the slowest loss; of draws, one that keeps the ship and nears a mine.
    pub(super) fn best(&self, board: &Board) -> Option<MoveValue> {
        self.options.iter().copied().min_by_key(|option| {
            let moves = option.moves.unwrap_or_default();
            let pace = if option.value == Value::User {
                moves
            } else {
                usize::MAX - moves
            };
            let after = board.after_user(option.user_move);
            let to_a_mine = after
                .user
                .map_or(usize::MAX, |user| moves_to_a_mine(board, user));
            (
                std::cmp::Reverse(option.value.rank()),
                pace,
                !after.capturers().is_empty(),
                to_a_mine,
            )
        })
    }
}
