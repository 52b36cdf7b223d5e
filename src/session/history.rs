//! Undo and redo.

use std::sync::Arc;

use super::games::UndoState;
use super::{Action, Effect, GameKind, Games, Refusal};
use crate::base::limits::UNDO;
use crate::base::shared_vec::SharedVec;

/// Each state with the command that leads away from it, or back to it.
type Stack = SharedVec<(UndoState, Action)>;

/// The undo and redo stacks.
#[derive(Clone, Debug, Default)]
pub struct History {
    past: Stack,
    future: Stack,
    /// The history before a checkpoint. It is copied in only if an `undo` or a `redo` needs it.
    earlier: Option<Arc<History>>,
}

impl History {
    /// Sets the history so far aside, in constant time, and returns it.
    pub fn checkpoint(&mut self) -> Arc<Self> {
        let earlier = Arc::new(std::mem::take(self));
        self.earlier = Some(Arc::clone(&earlier));
        earlier
    }

    pub fn roll_back(&mut self, checkpoint: Arc<Self>) {
        self.earlier = None;
        *self = Arc::unwrap_or_clone(checkpoint);
    }

    fn include_earlier(&mut self) {
        if let Some(earlier) = self.earlier.take() {
            let mut whole = Arc::unwrap_or_clone(earlier);
            whole.include_earlier();
            for (state, action) in self.past.iter().cloned() {
                whole.remember(state, action);
            }
            *self = whole;
        }
    }

    /// Pushes the state before a command onto the undo stack, and clears the redo stack.
    pub fn remember(&mut self, before: UndoState, action: Action) {
        if self.past.len() == UNDO {
            self.past.forget_first();
        }
        self.past.push((before, action));
        self.future.truncate(0);
    }

    /// Straight after an `undo` or a `redo`, the last command that it took back or played again.
    pub fn rewound_by(&self, action: &Action) -> Option<&Action> {
        let stack = match action {
            Action::Undo(1..) => &self.future,
            Action::Redo(1..) => &self.past,
            _ => return None,
        };
        stack.last().map(|(_, action)| action)
    }

    pub fn undo(&mut self, count: u64, games: &mut Games) -> Result<Effect, Refusal> {
        self.include_earlier();
        rewind(count, &mut self.past, &mut self.future, games).map_err(Refusal::NothingToUndo)
    }

    pub fn redo(&mut self, count: u64, games: &mut Games) -> Result<Effect, Refusal> {
        self.include_earlier();
        rewind(count, &mut self.future, &mut self.past, games).map_err(Refusal::NothingToRedo)
    }
}

/// Restores `count` states from the stack `from`, pushing the states that they replace onto `to`.
/// If `from` has fewer, it changes nothing and returns how many there are.
fn rewind(
    count: u64,
    from: &mut Stack,
    to: &mut Stack,
    games: &mut Games,
) -> Result<Effect, usize> {
    let count = usize::try_from(count)
        .ok()
        .filter(|&count| count <= from.len())
        .ok_or(from.len())?;
    let mut space = false;
    let mut maze = false;
    for (mut state, action) in std::iter::from_fn(|| from.pop()).take(count) {
        games.swap(&mut state);
        space |= games.last_used == GameKind::Space;
        maze |= games.last_used == GameKind::Maze;
        to.push((state, action));
    }
    Ok(Effect::Rewound { space, maze })
}
