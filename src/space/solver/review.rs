//! `review`: the moves that threw away a win or a draw.

use super::{MoveValue, Solver, Value};
use crate::base::budget::{Interrupted, Watch};
use crate::space::{Game, UserMove};

/// Less than `analyze` spends, because a review pays it for every move.
const NODES_PER_MOVE: u64 = 300_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub played: MoveValue,
    pub better: MoveValue,
}

/// The judgement of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Review {
    Sound,
    Mistake(Mistake),
    /// The position is too large to tell.
    Unjudged,
}

impl Solver {
    /// Judges a move that was played in this game.
    pub(crate) fn review(
        &mut self,
        game: &Game,
        user_move: UserMove,
        watch: Watch,
    ) -> Result<Review, Interrupted> {
        let analysis = self.analyze_within(game, NODES_PER_MOVE, watch)?;
        let played = analysis.options.iter().copied().find(|option| option.user_move == user_move);
        let (Some(played), Some(best)) = (played, analysis.best(game.board())) else {
            return Ok(Review::Unjudged);
        };
        let proven = analysis.options.iter().copied().filter(|option| option.value != Value::Unknown);
        let better = if best.value == Value::Unknown {
            proven.max_by_key(|option| option.value.rank())
        } else {
            Some(best)
        };
        Ok(match better {
            _ if played.value == Value::Unknown => Review::Unjudged,
            Some(better) if better.value.rank() > played.value.rank() => {
                Review::Mistake(Mistake { played, better })
            }
            _ if best.value == Value::Unknown => Review::Unjudged,
            _ => Review::Sound,
        })
    }
}
