//! "Where did I lose?": goes back to the last round in which the loss could have been avoided.

use super::{Controller, panel};
use crate::base::budget::Watch;
use crate::base::problem::Problem;
use crate::base::words::counted;
use crate::interp::Watcher;
use crate::session::Action;
use crate::space::{Review, Solver, Value};
use crate::view::{TranscriptItem, narrate};

/// After this many searches that run out of budget, no further win is looked for. Each takes seconds.
const MAX_FAILED_SEARCHES: usize = 3;

enum Blame {
    /// The move to blame is followed by `later_rounds` others.
    Move {
        later_rounds: usize,
        words: String,
    },
    Nothing {
        is_proven: bool,
    },
}

impl Controller {
    /// Undoes the move that lost the game, and all after it.
    pub(super) fn go_to_losing_move(&mut self, watcher: &dyn Watcher) {
        let strategy = self.free_play.session().strategy();
        match self.find_blame(&|| watcher.watch()) {
            Err(problem) => self.reply = vec![TranscriptItem::Problem(problem)],
            Ok(Blame::Nothing { is_proven: true }) => {
                self.reply = panel::caution(&format!(
                    "No move is to blame: this board has no win against the {strategy} robots, and against perfect play every move loses."
                ));
            }
            Ok(Blame::Nothing { is_proven: false }) => {
                self.reply = panel::caution(&format!(
                    "No move is known to be to blame: no win against the {strategy} robots was found, but the board is too large to search in full."
                ));
            }
            Ok(Blame::Move { later_rounds, words }) => {
                let played = self.free_play.journal().last_played().enumerate();
                let blamed =
                    played.filter(|(_, (_, action))| matches!(action, Action::Round(..))).nth(later_rounds);
                let commands = blamed.map_or(0, |(later_commands, _)| later_commands + 1);
                self.command(&format!("undo {commands}"), watcher);
                if !self.has_failed() {
                    self.reply = panel::caution(&format!("{words} Play on, or redo to see what you did."));
                }
            }
        }
    }

    /// Looks at each move from the last. A win against the robots that were played counts, and so does a draw against any robots.
    fn find_blame(&self, watch: Watch) -> Result<Blame, Problem> {
        let session = self.free_play.session();
        let strategy = session.strategy();
        let mut solver = Solver::default();
        let mut failed_searches = 0;
        let mut is_proven = true;
        let moves = self.free_play.journal().moves_up_to(session.game());
        for (later_rounds, (game, played)) in moves.into_iter().rev().enumerate() {
            let opening = format!("You lost it here, in round {}.", game.round());
            if failed_searches < MAX_FAILED_SEARCHES {
                let win = solver.solve(&game, strategy, session.seed(), watch)?;
                failed_searches += usize::from(!win.exact);
                if let Some(line) = win.moves
                    && let Some(&first) = line.first()
                    && first != played
                {
                    let words = format!(
                        "{opening} You played {}, but {} begins a win against the {strategy} robots, in {}.",
                        narrate::spelled(played),
                        narrate::spelled(first),
                        counted(line.len(), "move")
                    );
                    return Ok(Blame::Move { later_rounds, words });
                }
            }
            match solver.review(&game, played, watch)? {
                review @ Review::Mistake(mistake) if mistake.played.value == Value::Computer => {
                    let words = format!("{opening} {}", narrate::review_in_full(&review).unwrap_or_default());
                    return Ok(Blame::Move { later_rounds, words });
                }
                review => is_proven &= review != Review::Unjudged,
            }
        }
        Ok(Blame::Nothing { is_proven: is_proven && failed_searches == 0 })
    }
}
