//! `maze analyze` and `maze review`: what a move does to the length of the shortest solution.

use crate::base::budget::{Interrupted, Solution, Watch};
use crate::base::grid::Direction;
use crate::maze::{Maze, Player};

/// How many moves the best solution found takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Length {
    /// `None` if there is no solution.
    pub moves: Option<usize>,
    /// Whether none is shorter.
    pub exact: bool,
}

/// A move that made the shortest solution longer.
pub struct Detour {
    /// Which move of the game it was, from 1.
    pub number: usize,
    pub player: Player,
    pub played: Direction,
    pub better: Direction,
    /// How many moves it cost. `None` if it left no solution.
    pub cost: Option<usize>,
}

#[derive(Default)]
pub struct MazeReview {
    pub moves: usize,
    pub detours: Vec<Detour>,
    /// The numbers of the moves where the search could prove nothing.
    pub unjudged: Vec<usize>,
}

impl Maze {
    /// For each move, the solution that begins with it.
    pub(crate) fn analyze(&self, watch: Watch) -> Result<Vec<(Direction, Length)>, Interrupted> {
        let judge = |way| {
            let mut after = self.clone();
            after.play_by_index(&[way], None);
            let Solution { moves, exact } = after.solve(watch)?;
            let moves = moves.map(|rest| rest.len() + 1);
            Ok((way, Length { moves, exact }))
        };
        Direction::ALL
            .into_iter()
            .filter(|_| !self.is_solved())
            .map(judge)
            .collect()
    }

    /// Judges these moves, each with its player if that moved out of turn.
    pub(crate) fn review(
        mut self,
        moves: &[(Direction, Option<Player>)],
        watch: Watch,
    ) -> Result<MazeReview, Interrupted> {
        let mut review = MazeReview::default();
        let mut best = self.solve(watch)?;
        for (number, &(played, player)) in (1..).zip(moves) {
            if self.is_solved() {
                break;
            }
            review.moves = number;
            let turn = self.turn();
            self.play_by_index(
                &[played],
                player.and_then(|player| self.player_index(player).ok()),
            );
            let is_in_turn = player.is_none() || self.positions().len() == 1;
            if let Some(rest) = best
                .moves
                .as_mut()
                .filter(|rest| is_in_turn && rest.first() == Some(&played))
            {
                rest.remove(0);
                review.unjudged.extend((!best.exact).then_some(number));
                continue;
            }
            watch()?;
            let before = std::mem::replace(&mut best, self.solve(watch)?);
            let Some(shortest @ &[better, ..]) = before.moves.as_deref() else {
                continue;
            };
            let cost = best
                .moves
                .as_ref()
                .map(|rest| (rest.len() + 1).saturating_sub(shortest.len()));
            if !(before.exact && best.exact) {
                review.unjudged.push(number);
            } else if cost != Some(0) {
                let player = player.unwrap_or(turn);
                review.detours.push(Detour {
                    number,
                    player,
                    played,
                    better,
                    cost,
                });
            }
        }
        Ok(review)
    }
}
