//! Shortest lists of moves.

mod estimate;
mod greedy;
mod in_turn;
mod one_player;
pub mod review;

use super::{Maze, Player};
use crate::base::budget::{Budget, Interrupted, Solution, Watch, unless_exhausted};
use crate::base::grid::Direction;
use estimate::Estimate;

/// Cells that the search for an estimate may walk.
const ESTIMATE_NODES: u64 = 4_000_000;
/// For the search that proves a list shortest.
const EXACT_NODES: u64 = 50_000_000;
/// For the search that only wants a short one.
const GUIDED_NODES: u64 = 5_000_000;

impl Maze {
    /// A shortest list of moves that solves the maze, with the players in turn. Past the search's
    /// budget it is a list that works, marked as not exact.
    pub fn solve(&self, watch: Watch) -> Result<Solution<Direction>, Interrupted> {
        if self.positions().len() == 1 || self.is_solved() {
            return Ok(Solution::exact(one_player::shortest(self, 0, watch)?));
        }
        let Some(greedy_moves) = greedy::solve(self, watch)? else {
            return Ok(Solution::exact(None));
        };
        let estimate = |helpers| {
            unless_exhausted(Estimate::new(
                self,
                helpers,
                Budget::new(ESTIMATE_NODES, watch),
            ))
        };
        let search = |estimate: &Estimate, longest, nodes| {
            unless_exhausted(in_turn::search(
                self,
                estimate,
                longest,
                Budget::new(nodes, watch),
            ))
        };
        // Guessing that nobody helps or hinders finds a good list quickly, but proves nothing.
        let mut best = greedy_moves;
        if let Some(guess) = estimate(0)?
            && let Some(Some(guided)) = search(&guess, best.len(), GUIDED_NODES)?
        {
            best = guided;
        }
        let lower_bound =
            estimate(self.positions().len() - 1)?.unwrap_or_else(|| Estimate::blind(self));
        Ok(match search(&lower_bound, best.len() - 1, EXACT_NODES)? {
            Some(shorter) => Solution::exact(shorter.or(Some(best))),
            None => Solution::unproven(Some(best)),
        })
    }

    /// A shortest list of moves that takes one player to the goal while the others stand still.
    /// It is always exact, and takes time in proportion to the number of cells.
    /// If the maze has no such player, the solution has no moves.
    pub fn solve_as(
        &self,
        player: Player,
        watch: Watch,
    ) -> Result<Solution<Direction>, Interrupted> {
        let Ok(player_index) = self.player_index(player) else {
            return Ok(Solution::exact(None));
        };
        Ok(Solution::exact(one_player::shortest(
            self,
            player_index,
            watch,
        )?))
    }
}
