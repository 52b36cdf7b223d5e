//! `solve`: the shortest win against robots whose replies are known.

use rustc_hash::FxHashSet;

use super::search::{Side, out_of_reach};
use super::{Solver, Value};
use crate::base::budget::{Budget, Interrupted, SearchStop, Solution, Watch, unless_exhausted};
use crate::base::rng::Seed;
use crate::space::cell::SLOTS;
use crate::space::{Board, Game, Opponent, Outcome, Strategy, UserMove};

pub(super) const SEARCH_NODES: u64 = 30_000_000;
/// Keeping a position costs memory, so it is charged too.
const NODES_PER_POSITION: u64 = 12;

struct Node {
    board: Board,
    round: u64,
    /// The node before it, and the move from there.
    parent: Option<(usize, UserMove)>,
}

impl Solver {
    /// The shortest list of moves that wins this game against a strategy and seed.
    pub fn solve(
        &mut self,
        game: &Game,
        strategy: Strategy,
        seed: Seed,
        watch: Watch,
    ) -> Result<Solution<UserMove>, Interrupted> {
        self.solve_within(game, strategy, seed, SEARCH_NODES, watch)
    }

    pub(in crate::space) fn solve_within(
        &mut self,
        game: &Game,
        strategy: Strategy,
        seed: Seed,
        nodes: u64,
        watch: Watch,
    ) -> Result<Solution<UserMove>, Interrupted> {
        if game.legal_moves().is_empty() {
            return Ok(Solution::exact(
                (game.outcome() == Some(Outcome::User)).then(Vec::new),
            ));
        }
        let opponent = Opponent { strategy, seed };
        if opponent.plays_perfectly(game.board()) {
            return Ok(Solution::exact(self.beat_perfect_play(*game, watch)?));
        }
        // A solver of its own, so that the tables it is charged for do not depend on earlier ones.
        let found = Self::default().breadth_first(game, opponent, Budget::new(nodes, watch));
        Ok(unless_exhausted(found)?.map_or(Solution::unproven(None), Solution::exact))
    }

    /// Perfect robots lose only forced losses, and as slowly as they can: best play is shortest.
    fn beat_perfect_play(
        &mut self,
        mut game: Game,
        watch: Watch,
    ) -> Result<Option<Vec<UserMove>>, Interrupted> {
        let mut moves = Vec::new();
        while let Some(best) = self.analyze(&game, watch)?.best(game.board()) {
            let reply =
                Strategy::Master.reply(&game, best.user_move, Seed::default(), self, watch)?;
            if best.value != Value::User || game.play(best.user_move, &reply).is_err() {
                return Ok(None);
            }
            moves.push(best.user_move);
        }
        Ok(Some(moves))
    }

    /// The position after a move and the opponent's reply, which is charged to `budget`.
    pub(super) fn play_round(
        &mut self,
        board: &Board,
        user_move: UserMove,
        round: u64,
        opponent: Opponent,
        budget: &mut Budget,
    ) -> Result<Board, SearchStop> {
        let after = board.after_user(user_move);
        if after.decided().is_some() {
            return Ok(after);
        }
        let table_work = self.table_work;
        let turn = opponent
            .strategy
            .turn(&after, opponent.seed, round, self, budget.watch)?;
        budget.spend(turn.nodes + (self.table_work - table_work) / 4)?;
        Ok(after.after_robots(&turn.steps))
    }

    fn breadth_first(
        &mut self,
        game: &Game,
        opponent: Opponent,
        mut budget: Budget,
    ) -> Result<Option<Vec<UserMove>>, SearchStop> {
        if out_of_reach(Side::User, game.board(), SLOTS) {
            return Ok(None);
        }
        let mut nodes = vec![Node {
            board: *game.board(),
            round: game.round(),
            parent: None,
        }];
        let mut seen = FxHashSet::default();
        let mut next = 0;
        while let Some(&Node { board, round, .. }) = nodes.get(next) {
            for user_move in board.user_moves() {
                let after = self.play_round(&board, user_move, round, opponent, &mut budget)?;
                match after.decided() {
                    Some(Outcome::User) => return Ok(Some(moves_to(&nodes, next, user_move))),
                    None if seen.insert((after, opponent.phase(round))) => {
                        budget.spend(NODES_PER_POSITION)?;
                        nodes.push(Node {
                            board: after,
                            round: round + 1,
                            parent: Some((next, user_move)),
                        });
                    }
                    _ => {}
                }
            }
            next += 1;
        }
        Ok(None)
    }
}

fn moves_to(nodes: &[Node], last: usize, last_move: UserMove) -> Vec<UserMove> {
    let steps = std::iter::successors(Some((last, last_move)), |&(node, _)| nodes[node].parent);
    let mut moves: Vec<UserMove> = steps.map(|(_, user_move)| user_move).collect();
    moves.reverse();
    moves
}
