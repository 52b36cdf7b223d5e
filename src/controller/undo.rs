//! The Undo and Redo buttons. Both games share one history, but these act only on the game in view.

use super::{Controller, panel};
use crate::base::words::brief;
use crate::interp::Watcher;
use crate::session::{Action, GameKind};
use crate::view::{BoardSnapshot, Tone, TranscriptItem};

impl Controller {
    pub(super) fn undo(&mut self, watcher: &dyn Watcher) {
        if let Some(course) = self.course() {
            let last = course.last_own_action().map(describe);
            self.command("undo", watcher);
            return self.tell_instead("Undid", last);
        }
        let kind = self.game_in_view();
        let journal = self.free_play.journal();
        let of_this_game = |(_, action): &(usize, &Action)| action.game() == Some(kind);
        let own: Vec<(usize, &Action)> = journal.last_played().filter(of_this_game).take(2).collect();
        // Taking back the first maze would leave no maze to look at.
        let Some(&(_, last)) = own.first().filter(|_| kind == GameKind::Space || own.len() > 1) else {
            self.reply = panel::caution("There is nothing to undo in this game.");
            return;
        };
        let last = last.clone();
        let mut later: Vec<Action> = journal
            .last_played()
            .take_while(|played| !of_this_game(played))
            .map(|(_, action)| action.clone())
            .collect();
        if !later.is_empty() {
            // The games do not affect each other, so the other one's later actions can be played first.
            later.reverse();
            let reordered =
                std::iter::once(Action::Undo(later.len() as u64 + 1)).chain(later).chain([last.clone()]);
            for action in reordered {
                if let Err(problem) = self.free_play.apply(action, drop) {
                    self.snapshot = BoardSnapshot::of(self.free_play.session().games());
                    self.reply = vec![TranscriptItem::Problem(problem)];
                    return;
                }
            }
        }
        self.command("undo", watcher);
        self.tell_instead("Undid", Some(describe(&last)));
    }

    pub(super) fn redo(&mut self, watcher: &dyn Watcher) {
        let next =
            self.free_play.journal().next_redo().filter(|action| action.game() == Some(self.game_in_view()));
        match next.map(describe) {
            None => self.reply = panel::caution("There is nothing to redo in this game."),
            next => {
                self.command("redo", watcher);
                self.tell_instead("Redid", next);
            }
        }
    }

    /// Replaces the command's own answer, which only counts commands.
    fn tell_instead(&mut self, verb: &str, what: Option<String>) {
        if let Some(what) = what.filter(|_| !self.has_failed())
            && let Some(first @ TranscriptItem::Text(_)) = self.reply.first_mut()
        {
            *first = TranscriptItem::line(Tone::Plain, &format!("{verb} {what}."));
        }
    }
}

fn describe(action: &Action) -> String {
    match action {
        Action::Layout(_) => "the new board".into(),
        Action::MazeLayout(_) => "the new maze".into(),
        _ => format!("`{}`", brief(&action.label(), 60)),
    }
}
