//! Whether a loss can be avoided against robots whose replies are known.

use rustc_hash::FxHashMap;

use super::{MoveValue, Solver, Value};
use crate::base::budget::{Budget, Interrupted, SearchStop, Watch, unless_exhausted};
use crate::space::{Board, Game, Opponent, Outcome, Strategy, UserMove};

const SEARCH_NODES: u64 = 1_000_000;
/// The search calls itself for each move, so this bounds its stack.
const MAX_MOVES: u64 = 500;

/// How many moves a lost game can be made to last. `None` if it need not be lost.
type MovesToLoss = Option<usize>;

struct Search<'a> {
    solver: &'a mut Solver,
    opponent: Opponent,
    budget: Budget<'a>,
    last_round: u64,
    /// A position that is still being searched has `None`: to come back to it is to play for ever.
    seen: FxHashMap<(Board, u64), MovesToLoss>,
}

impl Solver {
    /// Whether a move holds at least a draw against `opponent`, or else when it loses. `forced` is
    /// its value against perfect play.
    pub(super) fn holding_out(
        &mut self,
        game: &Game,
        forced: MoveValue,
        opponent: Opponent,
        watch: Watch,
    ) -> Result<MoveValue, Interrupted> {
        if matches!(forced.value, Value::User | Value::Draw)
            || opponent.strategy == Strategy::Master
        {
            return Ok(forced);
        }
        let mut search = Search {
            solver: self,
            opponent,
            budget: Budget::new(SEARCH_NODES, watch),
            last_round: game.round() + MAX_MOVES,
            seen: FxHashMap::default(),
        };
        let (value, moves) =
            match unless_exhausted(search.after(game.board(), forced.user_move, game.round()))? {
                Some(Some(moves)) => (Value::Computer, Some(moves)),
                Some(None) => (Value::Draw, None),
                None => (Value::Unknown, None),
            };
        Ok(MoveValue {
            value,
            moves,
            ..forced
        })
    }
}

impl Search<'_> {
    fn after(
        &mut self,
        board: &Board,
        user_move: UserMove,
        round: u64,
    ) -> Result<MovesToLoss, SearchStop> {
        let board =
            self.solver
                .play_round(board, user_move, round, self.opponent, &mut self.budget)?;
        if let Some(outcome) = board.decided() {
            return Ok((outcome == Outcome::Computer).then_some(1));
        }
        let key = (board, self.opponent.phase(round));
        if let Some(known) = self.seen.get(&key) {
            return Ok(known.map(|moves| moves + 1));
        }
        if round == self.last_round {
            return Err(SearchStop::Exhausted);
        }
        self.seen.insert(key, None);
        let mut longest = 0;
        for next in board.user_moves() {
            let Some(moves) = self.after(&board, next, round + 1)? else {
                return Ok(None);
            };
            longest = longest.max(moves);
        }
        self.seen.insert(key, Some(longest));
        Ok(Some(longest + 1))
    }
}
