//! Proves short forced results in positions that are too large for a table.

use rustc_hash::FxHashMap;

use crate::base::budget::{Budget, SearchStop};
use crate::space::strategy::{hunter, quick_turn_nodes};
use crate::space::turn::every_proper_turn;
use crate::space::{Board, Cells, Outcome};

/// No proof is sought beyond this many moves of the user.
pub const MAX_DEPTH: usize = 24;

/// The side whose forced win is to be proven.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    User,
    Robots,
}

impl Side {
    pub fn outcome(self) -> Outcome {
        match self {
            Self::User => Outcome::User,
            Self::Robots => Outcome::Computer,
        }
    }
}

/// What is known of one side's forced win from one position: there is none in `not_within` rounds,
/// and there is one in `within`.
#[derive(Clone, Copy)]
struct DepthBounds {
    not_within: usize,
    within: usize,
}

/// A depth-limited search for a forced win, with a transposition table.
pub struct ProofSearch<'a> {
    pub budget: Budget<'a>,
    transpositions: FxHashMap<(Board, Side), DepthBounds>,
}

impl<'a> ProofSearch<'a> {
    pub fn new(budget: Budget<'a>) -> Self {
        Self {
            budget,
            transpositions: FxHashMap::default(),
        }
    }

    /// With the user to move: whether `side` can force a win within `moves` moves of the user.
    pub fn wins_before_user(
        &mut self,
        side: Side,
        board: &Board,
        moves: usize,
    ) -> Result<bool, SearchStop> {
        self.budget.spend(1)?;
        if let Some(outcome) = board.decided() {
            return Ok(outcome == side.outcome());
        }
        if moves == 0 {
            return Ok(false);
        }
        let decisive = side == Side::User;
        for user_move in board.user_moves() {
            if self.wins_after_user(side, &board.after_user(user_move), moves - 1)? == decisive {
                return Ok(decisive);
            }
        }
        Ok(!decisive)
    }

    /// With the robots to move: whether `side` can force a win within `moves` more of the user's.
    pub fn wins_after_user(
        &mut self,
        side: Side,
        board: &Board,
        moves: usize,
    ) -> Result<bool, SearchStop> {
        if let Some(outcome) = immediate_outcome(board) {
            return Ok(outcome == side.outcome());
        }
        if out_of_reach(side, board, moves) {
            return Ok(false);
        }
        let unknown = DepthBounds {
            not_within: 0,
            within: usize::MAX,
        };
        let mut known = self
            .transpositions
            .get(&(*board, side))
            .copied()
            .unwrap_or(unknown);
        let rounds = moves + 1;
        if known.not_within < rounds && rounds < known.within {
            let decisive = side == Side::Robots;
            if self.some_reply_gives(decisive, side, board, moves)? == decisive {
                known.within = rounds;
            } else {
                known.not_within = rounds;
            }
            self.transpositions.insert((*board, side), known);
        }
        Ok(known.within <= rounds)
    }

    /// Whether the robots have a turn after which [`Self::wins_before_user`] is `wanted`.
    fn some_reply_gives(
        &mut self,
        wanted: bool,
        side: Side,
        board: &Board,
        moves: usize,
    ) -> Result<bool, SearchStop> {
        // Hunter's turn usually settles the question without listing the others.
        self.budget.spend(quick_turn_nodes(board))?;
        if self.wins_before_user(side, &board.after_robots(&hunter::turn(board)), moves)? == wanted
        {
            return Ok(true);
        }
        let replies = every_proper_turn(board)?;
        self.budget.spend(replies.len() as u64)?;
        for reply in replies {
            if self.wins_before_user(side, &board.after_robots(&reply.steps), moves)? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// With the robots to move: the outcome, if play is over or a capture is about to end it.
pub fn immediate_outcome(board: &Board) -> Option<Outcome> {
    if let Some(outcome) = board.decided() {
        return Some(outcome);
    }
    let can_capture = !board.capturers().is_empty();
    can_capture.then(|| board.after_robots(&hunter::turn(board)).outcome_if_ended())
}

/// With the robots to move: whether distances alone show that `side` cannot win within `moves` more
/// moves.
pub fn out_of_reach(side: Side, board: &Board, moves: usize) -> bool {
    let within = |start: Cells, spread: fn(Cells) -> Cells, steps: usize| {
        start
            .rings(board.open(), spread)
            .take(steps + 1)
            .fold(Cells::NONE, |all, ring| all | ring)
    };
    let user_range = within(board.user.into(), Cells::beside, moves);
    match side {
        Side::Robots => {
            moves == 0 || !within(user_range, Cells::around, moves + 1).intersects(board.robots)
        }
        Side::User => {
            let blasts = board.active | (user_range & board.mines);
            blasts.is_empty()
                || !(board.robots - within(blasts, Cells::around, moves + 2)).is_empty()
        }
    }
}
