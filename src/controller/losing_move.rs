//! "Where did I lose?": goes back to the last move that the review calls a mistake.

use super::{Controller, panel};
use crate::interp::Watcher;
use crate::session::{Action, GameKind};
use crate::space::Review;
use crate::view::{TranscriptItem, narrate};

impl Controller {
    /// Undoes the move that lost the game, and all after it.
    pub(super) fn go_to_losing_move(&mut self, watcher: &dyn Watcher) {
        let reviews = match self.free_play.review(&|| watcher.watch()) {
            Ok(reviews) => reviews,
            Err(problem) => return self.reply = vec![TranscriptItem::Problem(problem)],
        };
        let is_mistake =
            |(_, (.., review)): &(_, &(_, _, Review))| matches!(review, Review::Mistake(_));
        let Some((later_rounds, (round, _, mistake))) =
            reviews.iter().rev().enumerate().find(is_mistake)
        else {
            let is_proven = reviews.iter().all(|(.., review)| *review == Review::Sound);
            self.reply = panel::caution(if is_proven {
                "No move is to blame: none of yours threw away a win or a draw against these robots."
            } else {
                "No move is known to be to blame, but the board is too large to search in full."
            });
            return;
        };
        let is_of_space = |(_, action): &(usize, &Action)| action.game() == Some(GameKind::Space);
        let played = self
            .free_play
            .journal()
            .last_played()
            .filter(is_of_space)
            .enumerate();
        let blamed = played
            .filter(|(_, (_, action))| matches!(action, Action::Round(..)))
            .nth(later_rounds);
        let commands = blamed.map_or(0, |(later_commands, _)| later_commands + 1);
        self.undo_in(GameKind::Space, commands, watcher);
        if !self.has_failed() {
            let why = narrate::review(mistake).unwrap_or_default();
            self.reply = panel::caution(&format!(
                "You lost it here, in round {round}: {why} Play on, or redo to see what you did."
            ));
        }
    }
}
