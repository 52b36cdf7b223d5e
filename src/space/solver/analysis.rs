//! `analyze`: what each move leads to under best play.

use super::search::{MAX_DEPTH, ProofSearch, Side, immediate_outcome};
use super::{Score, Solver};
use crate::base::budget::{Budget, Interrupted, SearchStop, Watch, unless_exhausted};
use crate::base::words::vocabulary;
use crate::space::turn::every_proper_turn;
use crate::space::{Board, Game, Outcome, UserMove};

const SEARCH_NODES: u64 = 6_000_000;

vocabulary! {
    /// The outcome under best play. Endless play is a draw.
    pub enum Value {
        /// The user can force a win.
        User = "user",
        /// The robots can force a win.
        Computer = "computer",
        /// Neither side can force a win.
        Draw = "draw",
        /// The search ran out of budget.
        Unknown = "unknown",
    }
}

impl Value {
    /// Higher is better for the user.
    pub(super) fn rank(self) -> u8 {
        match self {
            Self::Computer => 0,
            Self::Draw => 1,
            Self::Unknown => 2,
            Self::User => 3,
        }
    }
}

impl From<Outcome> for Value {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::User => Self::User,
            Outcome::Computer => Self::Computer,
            Outcome::Draw => Self::Draw,
        }
    }
}

/// What one move leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveValue {
    /// The move.
    pub user_move: UserMove,
    /// Its outcome under best play.
    pub value: Value,
    /// The user's moves to a win or a loss, this one included.
    pub moves: Option<usize>,
}

impl MoveValue {
    fn scored(user_move: UserMove, score: Score) -> Self {
        Self {
            user_move,
            value: score.outcome().into(),
            moves: score.moves(),
        }
    }
}

/// What a position and each of its moves lead to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The value of the best move, or the outcome of a finished game.
    pub value: Value,
    /// The legal moves, in the order `w a s d`.
    pub options: Vec<MoveValue>,
}

impl Solver {
    /// Judges each legal move. A game in setup has none, so start a copy of it first.
    pub fn analyze(&mut self, game: &Game, watch: Watch) -> Result<Analysis, Interrupted> {
        self.analyze_within(game, SEARCH_NODES, watch)
    }

    pub(super) fn analyze_within(
        &mut self,
        game: &Game,
        nodes: u64,
        watch: Watch,
    ) -> Result<Analysis, Interrupted> {
        let board = game.board();
        let moves = game.legal_moves();
        if moves.is_empty() {
            return Ok(Analysis {
                value: game.outcome().map_or(Value::Unknown, Value::from),
                options: Vec::new(),
            });
        }
        let options: Vec<MoveValue> = match self.table(board, watch)? {
            Some(table) => {
                let score = |user_move| {
                    MoveValue::scored(user_move, table.after_user(&board.after_user(user_move)))
                };
                moves.into_iter().map(score).collect()
            }
            None => {
                let mut options: Vec<_> = moves
                    .into_iter()
                    .map(|user_move| immediate_value(board, user_move))
                    .collect();
                unless_exhausted(deepen(
                    board,
                    &mut options,
                    ProofSearch::new(Budget::new(nodes, watch)),
                ))?;
                options
            }
        };
        let value = options
            .iter()
            .map(|option| option.value)
            .max_by_key(|value| value.rank());
        Ok(Analysis {
            value: value.unwrap_or(Value::Unknown),
            options,
        })
    }
}

/// The value of a move after which this round ends the game, whatever the robots do.
fn immediate_value(board: &Board, user_move: UserMove) -> MoveValue {
    let after = board.after_user(user_move);
    let whatever_the_reply = || {
        let replies = every_proper_turn(&after).ok()?;
        let ends = replies
            .iter()
            .map(|reply| after.after_robots(&reply.steps).decided().map(Score::ended));
        // `None` is the least, so one reply that plays on leaves the value open.
        ends.min()?
    };
    match immediate_outcome(&after)
        .map(Score::ended)
        .or_else(whatever_the_reply)
    {
        Some(score) => MoveValue::scored(user_move, score),
        None => MoveValue {
            user_move,
            value: Value::Unknown,
            moves: None,
        },
    }
}

/// Looks ever further ahead, and fills in each forced result as soon as it is proven.
fn deepen(
    board: &Board,
    options: &mut [MoveValue],
    mut search: ProofSearch,
) -> Result<(), SearchStop> {
    for more_moves in 0..MAX_DEPTH {
        for side in [Side::User, Side::Robots] {
            for option in options
                .iter_mut()
                .filter(|option| option.value == Value::Unknown)
            {
                if search.wins_after_user(side, &board.after_user(option.user_move), more_moves)? {
                    option.value = side.outcome().into();
                    option.moves = Some(more_moves + 1);
                }
            }
        }
    }
    Ok(())
}
