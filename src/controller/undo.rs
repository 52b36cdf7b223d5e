//! The Undo and Redo buttons. Both games share one history, but these act only on the game in view.

use super::{Controller, panel};
use crate::base::words::brief;
use crate::interp::Watcher;
use crate::session::{Action, Entry, GameKind, Journal};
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
        let own: Vec<(usize, &Action)> =
            journal.last_played().filter(of_this_game).take(2).collect();
        // Taking back the first maze would leave no maze to look at.
        let Some(&(_, last)) = own
            .first()
            .filter(|_| kind == GameKind::Space || own.len() > 1)
        else {
            self.reply = panel::caution("There is nothing to undo in this game.");
            return;
        };
        let last = describe(last);
        self.undo_in(kind, 1, watcher);
        self.tell_instead("Undid", Some(last));
    }

    /// Undoes the last `count` actions of one game, and none of the other's.
    pub(super) fn undo_in(&mut self, kind: GameKind, count: usize, watcher: &dyn Watcher) {
        let journal = self.free_play.journal();
        let (mut own, mut others) = (Vec::new(), Vec::new());
        for (_, action) in journal.last_played() {
            if own.len() == count {
                break;
            }
            if action.game() == Some(kind) {
                &mut own
            } else {
                &mut others
            }
            .push(action.clone());
        }
        if !others.is_empty() {
            // The games do not affect each other, so the other one's later actions can be played
            // first.
            let back = Action::Undo((own.len() + others.len()) as u64);
            let played = [back]
                .into_iter()
                .chain(others.into_iter().rev())
                .chain(own.into_iter().rev());
            if !self.reorder(played.collect(), undone_actions(journal)) {
                return;
            }
        }
        self.command(&format!("undo {count}"), watcher);
    }

    pub(super) fn redo(&mut self, watcher: &dyn Watcher) {
        let kind = Some(self.game_in_view());
        let journal = self.free_play.journal();
        if journal
            .next_redo()
            .is_some_and(|action| action.game() != kind)
        {
            let (own, others): (Vec<Action>, Vec<Action>) = undone_actions(journal)
                .into_iter()
                .partition(|action| action.game() == kind);
            if !own.is_empty() && !self.reorder(Vec::new(), [own, others].concat()) {
                return;
            }
        }
        match self
            .free_play
            .journal()
            .next_redo()
            .filter(|action| action.game() == kind)
            .map(describe)
        {
            None => self.reply = panel::caution("There is nothing to redo in this game."),
            next => {
                self.command("redo", watcher);
                self.tell_instead("Redid", next);
            }
        }
    }

    /// Applies `played`, and leaves `undone` waiting to be redone in that order. Returns whether it
    /// could.
    fn reorder(&mut self, played: Vec<Action>, undone: Vec<Action>) -> bool {
        // Playing anything forgets what could be redone, so that is played too and taken back
        // again.
        let back = (!undone.is_empty()).then_some(Action::Undo(undone.len() as u64));
        for action in played.into_iter().chain(undone).chain(back) {
            if let Err(problem) = self.free_play.apply(action, drop) {
                self.snapshot = BoardSnapshot::of(self.free_play.session().games());
                self.reply = vec![TranscriptItem::Problem(problem)];
                return false;
            }
        }
        true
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

/// The actions of both games that can be redone, the next one first.
fn undone_actions(journal: &Journal) -> Vec<Action> {
    let mut redone = journal.clone();
    redone.push(Entry::of(Action::Redo(u64::MAX)));
    let count = redone.last_played().count() - journal.last_played().count();
    let mut undone: Vec<Action> = redone
        .last_played()
        .take(count)
        .map(|(_, action)| action.clone())
        .collect();
    undone.reverse();
    undone
}

fn describe(action: &Action) -> String {
    match action {
        Action::Layout(_) => "the new board".into(),
        Action::MazeLayout(_) => "the new maze".into(),
        _ => format!("`{}`", brief(&action.label(), 60)),
    }
}
