//! Simple players for the user's side.

use super::{Board, Cell, Cells, Game, Stage, UserMove};
use crate::base::rng::{Purpose, Rng, Seed};
use crate::base::words::vocabulary;

vocabulary! {
    /// A way for `autoplay` to fly the user's ship.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Pilot {
        /// Heads for the nearest inactive mine, and avoids threatened cells.
        #[default]
        Cautious = "cautious",
        /// Makes any legal move.
        Random = "random",
    }
}

impl Pilot {
    /// Its move, which depends on the position, the round and the seed. None outside play.
    pub fn choose(self, game: &Game, seed: Seed) -> Option<UserMove> {
        game.require(Stage::Play).ok()?;
        let mut rng = Rng::new(
            seed,
            Purpose::Autoplay,
            game.board().fingerprint().chain([game.round()]),
        );
        rng.pick(&self.candidates(game.board()))
    }

    /// The moves that this pilot ranks best. It picks one of them at random.
    pub(super) fn candidates(self, board: &Board) -> Vec<UserMove> {
        let rank = |user_move| (self == Self::Cautious).then(|| cautious_rank(board, user_move));
        let ranked: Vec<_> = board
            .user_moves()
            .map(|user_move| (rank(user_move), user_move))
            .collect();
        let best = ranked.iter().map(|&(rank, _)| rank).min();
        ranked
            .into_iter()
            .filter(|&(rank, _)| Some(rank) == best)
            .map(|(_, user_move)| user_move)
            .collect()
    }
}

/// Lower is better: not ramming, then not being captured, then more kills, then a nearer mine.
fn cautious_rank(board: &Board, user_move: UserMove) -> (bool, bool, usize, usize) {
    let after = board.after_user(user_move);
    let distance = after.user.map_or(0, |user| moves_to_a_mine(board, user));
    (
        after.user.is_none(),
        !after.capturers().is_empty(),
        after.robots.len(),
        distance,
    )
}

pub(super) fn moves_to_a_mine(board: &Board, from: Cell) -> usize {
    let mut rings = Cells::from(from).rings(board.open() - board.robots, Cells::beside);
    rings
        .position(|ring| ring.intersects(board.mines))
        .unwrap_or(usize::MAX)
}
