//! Undo and redo.

use std::collections::VecDeque;

use super::games::UndoState;
use super::{Effect, GameKind, Games, Refusal};
use crate::base::limits::UNDO;

/// The undo and redo stacks.
#[derive(Clone, Debug, Default)]
pub struct History {
    past: VecDeque<UndoState>,
    future: VecDeque<UndoState>,
}

impl History {
    /// Pushes the state before a command onto the undo stack, and clears the redo stack.
    pub fn remember(&mut self, before: UndoState) {
        if self.past.len() == UNDO {
            self.past.pop_front();
        }
        self.past.push_back(before);
        self.future.clear();
    }

    pub fn undo(&mut self, count: u64, games: &mut Games) -> Result<Effect, Refusal> {
        rewind(count, &mut self.past, &mut self.future, games).map_err(Refusal::NothingToUndo)
    }

    pub fn redo(&mut self, count: u64, games: &mut Games) -> Result<Effect, Refusal> {
        rewind(count, &mut self.future, &mut self.past, games).map_err(Refusal::NothingToRedo)
    }
}

/// Restores `count` states from the stack `from`, pushing the states that they replace onto `to`. If `from`
/// has fewer, it changes nothing and returns how many there are.
fn rewind(
    count: u64,
    from: &mut VecDeque<UndoState>,
    to: &mut VecDeque<UndoState>,
    games: &mut Games,
) -> Result<Effect, usize> {
    let kept =
        usize::try_from(count).ok().and_then(|count| from.len().checked_sub(count)).ok_or(from.len())?;
    let mut space = false;
    let mut maze = false;
    for mut state in from.drain(kept..).rev() {
        games.swap(&mut state);
        space |= games.last_used == GameKind::Space;
        maze |= games.last_used == GameKind::Maze;
        to.push_back(state);
    }
    Ok(Effect::Rewound { space, maze })
}
