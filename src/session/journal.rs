//! Everything that a session was asked to do, from which all its states can be had again.

use super::{Action, Effect, Refusal, Session};
use crate::base::rng::Seed;
use crate::space::{Game, UserMove};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub action: Action,
    pub refused: bool,
    /// A generator made it. A resumed session counts these, to carry on with the next board.
    pub generated: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Journal {
    pub first_seed: Seed,
    entries: Vec<Entry>,
    generator_uses: u64,
}

impl Journal {
    pub fn new(first_seed: Seed) -> Self {
        Self { first_seed, ..Self::default() }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn last(&self) -> Option<&Entry> {
        self.entries.last()
    }

    /// How often a generator was used since the seed was set.
    pub fn generator_uses(&self) -> u64 {
        self.generator_uses
    }

    pub fn push(&mut self, entry: Entry) {
        let sets_seed = matches!(entry.action, Action::Seed(_));
        self.generator_uses = if sets_seed { 0 } else { self.generator_uses + u64::from(entry.generated) };
        self.entries.push(entry);
    }

    /// The journal of the entries whose index `keep` accepts.
    pub fn filtered(&self, keep: impl Fn(usize) -> bool) -> Self {
        let mut journal = Self::new(self.first_seed);
        for (index, entry) in self.entries.iter().enumerate() {
            if keep(index) {
                journal.push(entry.clone());
            }
        }
        journal
    }

    /// Plays it again in a fresh session, showing `visit` each entry, its result and the session.
    pub fn replay<E>(
        &self,
        mut visit: impl FnMut(&Entry, Result<Effect, Refusal>, &Session) -> Result<(), E>,
    ) -> Result<Session, E> {
        let mut session = Session::new(self.first_seed);
        for entry in self.entries() {
            let result = session.apply(&entry.action);
            visit(entry, result, &session)?;
        }
        Ok(session)
    }

    /// For each entry, whether it counts in the end: it was neither refused nor left undone, and
    /// is no `undo` or `redo` itself.
    pub fn standing(&self) -> Vec<bool> {
        standing(self.entries())
    }

    /// The moves, in either game, that stand among the entries from `first` on.
    pub fn moves_since(&self, first: usize) -> usize {
        let moves = |action: &Action| match action {
            Action::Round(..) => 1,
            Action::MazeMoves(moves, _) => moves.as_slice().len(),
            _ => 0,
        };
        let entries = &self.entries[first..];
        entries
            .iter()
            .zip(standing(entries))
            .filter(|&(_, stands)| stands)
            .map(|(entry, _)| moves(&entry.action))
            .sum()
    }

    /// The moves of the present spaceship game, each with the game as it was before.
    pub fn present_game(&self) -> Vec<(Game, UserMove)> {
        let (mut session, mut moves) = (Session::default(), Vec::new());
        for (entry, _) in self.entries.iter().zip(self.standing()).filter(|&(_, stands)| stands) {
            match entry.action {
                Action::Round(user_move, _) => moves.push((*session.game(), user_move)),
                Action::New | Action::Layout(_) | Action::Restart => moves.clear(),
                _ => {}
            }
            // What stands was accepted, in this very position.
            let _ = session.apply(&entry.action);
        }
        moves
    }
}

fn standing(entries: &[Entry]) -> Vec<bool> {
    let mut standing = vec![false; entries.len()];
    let (mut done, mut undone) = (Vec::new(), Vec::new());
    let shift = |count: u64, from: &mut Vec<usize>, to: &mut Vec<usize>| {
        to.extend((0..count).map_while(|_| from.pop()));
    };
    for (index, entry) in entries.iter().enumerate().filter(|(_, entry)| !entry.refused) {
        match entry.action {
            Action::Undo(count) => shift(count, &mut done, &mut undone),
            Action::Redo(count) => shift(count, &mut undone, &mut done),
            ref action if action.game().is_some() => {
                done.push(index);
                undone.clear();
            }
            _ => standing[index] = true,
        }
    }
    for index in done {
        standing[index] = true;
    }
    standing
}
