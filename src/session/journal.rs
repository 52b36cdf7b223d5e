//! Everything that a session was asked to do, from which each of its states can be rebuilt.

use std::rc::Rc;

use super::{Action, Effect, GameKind, Refusal, Session, TryTag};
use crate::base::grid::Direction;
use crate::base::limits::NOTE_CHARS;
use crate::base::rng::Seed;
use crate::base::shared_vec::SharedVec;
use crate::base::words::brief;
use crate::maze::Player;
use crate::space::{Game, Opponent, PlayedMove, Stage, Strategy};

/// One action in a [`Journal`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub action: Action,
    pub refused: bool,
    /// Whether a generator made the action. A resumed session counts these entries, so that it
    /// generates the next board of the sequence and not the first again.
    pub generated: bool,
    /// For a note that keeps an answer, the command that asked for it. Few entries have one, so it
    /// is behind a single pointer.
    pub asked: Option<Rc<String>>,
}

impl Entry {
    /// An action that was accepted.
    pub fn of(action: Action) -> Self {
        Self {
            action,
            refused: false,
            generated: false,
            asked: None,
        }
    }

    pub fn is_note(&self) -> bool {
        matches!(self.action, Action::Note(_))
    }

    /// A note with any text, made one line that a recording can hold.
    pub fn note(text: &str) -> Self {
        let line = text.trim().replace(char::is_control, " ");
        Self::of(Action::Note(brief(&line, NOTE_CHARS - 1).into()))
    }
}

/// Every action of a session in order, including those that were refused or undone.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    pub first_seed: Seed,
    entries: SharedVec<Entry>,
    generator_uses: u64,
    /// The indices of the entries that changed a game. The first `undo_cursor` of them are in
    /// effect, and the others were undone and can be redone.
    undoable: SharedVec<u32>,
    undo_cursor: usize,
    /// Each tag with the index of the first entry that it applies to. It applies until the next tag
    /// begins.
    tags: Vec<(usize, Option<TryTag>)>,
}

impl Journal {
    pub fn new(first_seed: Seed) -> Self {
        Self {
            first_seed,
            ..Self::default()
        }
    }

    pub fn entries(&self) -> &SharedVec<Entry> {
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
        self.generator_uses = if sets_seed {
            0
        } else {
            self.generator_uses + u64::from(entry.generated)
        };
        match entry.action {
            _ if entry.refused => {}
            Action::Undo(count) => {
                self.undo_cursor = self.undo_cursor.saturating_sub(count as usize)
            }
            Action::Redo(count) => {
                self.undo_cursor = self
                    .undoable
                    .len()
                    .min(self.undo_cursor.saturating_add(count as usize))
            }
            ref action if action.game().is_some() => {
                self.undoable.truncate(self.undo_cursor);
                self.undoable.push(self.entries.len() as u32);
                self.undo_cursor += 1;
            }
            _ => {}
        }
        self.entries.push(entry);
    }

    /// Tags the entries that are pushed from now on.
    pub fn set_tag(&mut self, tag: Option<TryTag>) {
        if self.tag_at(self.entries.len()) != tag.as_ref() {
            self.tags.push((self.entries.len(), tag));
        }
    }

    pub fn tag_at(&self, index: usize) -> Option<&TryTag> {
        self.tags[..self.tags.partition_point(|&(first, _)| first <= index)]
            .last()?
            .1
            .as_ref()
    }

    /// Whether this is an `undo` or a `redo` that would touch an entry before `first`.
    pub fn rewinds_before(&self, action: &Action, first: usize) -> bool {
        let earliest = match *action {
            Action::Undo(count @ 1..) => usize::try_from(count)
                .ok()
                .and_then(|count| self.undo_cursor.checked_sub(count)),
            Action::Redo(1..) => Some(self.undo_cursor),
            _ => None,
        };
        earliest
            .and_then(|position| self.undoable.get(position))
            .is_some_and(|&index| (index as usize) < first)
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

    /// The journal with a note at the step with this number: in its place if that is a note, and
    /// otherwise after it. An empty text leaves none. It also returns the number of the step to go
    /// on from, which is the note if there is one.
    pub fn with_note(&self, step: usize, text: &str) -> (Self, usize) {
        let is_note = self
            .entries
            .get(step.wrapping_sub(1))
            .is_some_and(Entry::is_note);
        let mut journal = self.filtered(|index| index + usize::from(is_note) < step);
        if !text.trim().is_empty() {
            journal.push(Entry::note(text));
        }
        let number = journal.entries.len();
        for entry in self.entries.iter().skip(step) {
            journal.push(entry.clone());
        }
        (journal, number)
    }

    /// Plays it again in a fresh session, showing `visit` each entry, its result and the session.
    pub fn replay<E>(
        &self,
        mut visit: impl FnMut(&Entry, Result<Effect, Refusal>, &Session) -> Result<(), E>,
    ) -> Result<Session, E> {
        let mut session = Session::new(self.first_seed);
        for entry in self.entries.iter() {
            let result = session.apply(&entry.action);
            visit(entry, result, &session)?;
        }
        Ok(session)
    }

    /// The session that it leads to.
    pub fn session(&self) -> Session {
        let Ok(session) = self.replay(|_, _, _| Ok::<(), std::convert::Infallible>(()));
        session
    }

    /// For each entry, whether it is still in effect at the end: it was neither refused nor left
    /// undone, and is not itself an `undo` or a `redo`.
    pub fn standing(&self) -> Vec<bool> {
        let is_setting = |entry: &Entry| {
            !entry.refused && entry.action.game().is_none() && !entry.action.rewinds()
        };
        let mut standing: Vec<bool> = self.entries.iter().map(is_setting).collect();
        for (index, _) in self.last_played() {
            standing[index] = true;
        }
        standing
    }

    /// The actions that changed a game and were not undone, newest first, each with the index of
    /// its entry.
    pub fn last_played(&self) -> impl Iterator<Item = (usize, &Action)> {
        let indices = (0..self.undo_cursor)
            .rev()
            .map(|position| self.undoable[position] as usize);
        indices.map(|index| (index, &self.entries[index].action))
    }

    /// Counts the moves in both games from entry `first` on, leaving out those that were undone.
    pub fn moves_since(&self, first: usize) -> usize {
        let moves = |(_, action): (usize, &Action)| match action {
            Action::Round(..) => 1,
            Action::MazeMoves(moves, _) => moves.as_slice().len(),
            Action::Place(..)
            | Action::Remove(_)
            | Action::Layout(_)
            | Action::New
            | Action::Start
            | Action::End
            | Action::Restart
            | Action::MazeLayout(_)
            | Action::MazeRestart
            | Action::Undo(_)
            | Action::Redo(_)
            | Action::Note(_)
            | Action::Seed(_)
            | Action::Strategy(_)
            | Action::Invalid(_) => 0,
        };
        self.last_played()
            .take_while(|&(index, _)| index >= first)
            .map(moves)
            .sum()
    }

    /// For each entry, the robots that would answer a move made there.
    pub fn opponents(&self) -> impl Iterator<Item = Opponent> {
        let first = Opponent {
            strategy: Strategy::default(),
            seed: self.first_seed,
        };
        self.entries.iter().scan(first, |opponent, entry| {
            match entry.action {
                Action::Seed(seed) => opponent.seed = seed,
                Action::Strategy(strategy) => opponent.strategy = strategy,
                _ => {}
            }
            Some(*opponent)
        })
    }

    /// The moves that led to the present spaceship game.
    pub fn moves_up_to(&self, present: &Game) -> Vec<PlayedMove> {
        let since_start = self
            .last_played()
            .take_while(|&(_, action)| present.stage() != Stage::Setup && *action != Action::Start);
        let actions: Vec<(usize, &Action)> = since_start.collect();
        let mut opponents = self.opponents().enumerate();
        let mut game = *present;
        let mut moves = Vec::new();
        game.restart();
        // These calls cannot fail: each action was accepted before, in the same position.
        let _ = game.start();
        for (index, action) in actions.into_iter().rev() {
            if let Action::Round(user_move, steps) = action
                && let Some((_, opponent)) = opponents.find(|&(other, _)| other == index)
            {
                moves.push(PlayedMove {
                    game,
                    user_move: *user_move,
                    opponent,
                });
                let _ = game.play(*user_move, steps);
            }
        }
        moves
    }

    /// The moves that led to the present maze, each with its player if that moved out of turn.
    pub fn maze_moves(&self) -> Vec<(Direction, Option<Player>)> {
        let mut moves = Vec::new();
        for action in self.actions_of(GameKind::Maze) {
            match action {
                Action::MazeMoves(ways, player) => {
                    moves.extend(ways.as_slice().iter().map(|&way| (way, player)))
                }
                _ => moves.clear(),
            }
        }
        moves
    }

    /// The action that `redo` would play again.
    pub fn next_redo(&self) -> Option<&Action> {
        Some(&self.entries[*self.undoable.get(self.undo_cursor)? as usize].action)
    }

    /// The actions of one game that stand, from the one that laid out its present board.
    pub fn actions_of(&self, kind: GameKind) -> Vec<Action> {
        let mut actions = Vec::new();
        for (_, action) in self
            .last_played()
            .filter(|(_, action)| action.game() == Some(kind))
        {
            actions.push(action.clone());
            if action.replaces_board() {
                break;
            }
        }
        actions.reverse();
        actions
    }
}
