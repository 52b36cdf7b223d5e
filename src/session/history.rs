//! Undo and redo.

use super::games::UndoState;
use super::{Effect, GameKind, Games, Refusal};
use crate::base::limits::UNDO;
use crate::base::shared_vec::SharedVec;

/// The undo and redo stacks.
#[derive(Clone, Debug, Default)]
pub struct History {
    past: SharedVec<UndoState>,
    future: SharedVec<UndoState>,
}

impl History {
    /// Pushes the state before a command onto the undo stack, and clears the redo stack.
    pub fn remember(&mut self, before: UndoState) {
        if self.past.len() == UNDO {
            self.past.forget_first();
        }
        self.past.push(before);
        self.future.truncate(0);
    }

    pub fn undo(&mut self, count: u64, games: &mut Games) -> Result<Effect, Refusal> {
        rewind(count, &mut self.past, &mut self.future, games).map_err(Refusal::NothingToUndo)
    }

    pub fn redo(&mut self, count: u64, games: &mut Games) -> Result<Effect, Refusal> {
        rewind(count, &mut self.future, &mut self.past, games).map_err(Refusal::NothingToRedo)
    }
}

/// Restores `count` states from the stack `from`, pushing the states that they replace onto `to`.
/// If `from` has fewer, it changes nothing and returns how many there are.
fn rewind(
    count: u64,
    from: &mut SharedVec<UndoState>,
    to: &mut SharedVec<UndoState>,
    games: &mut Games,
) -> Result<Effect, usize> {
    let count = usize::try_from(count)
        .ok()
        .filter(|&count| count <= from.len())
        .ok_or(from.len())?;
    let mut space = false;
    let mut maze = false;
    for mut state in std::iter::from_fn(|| from.pop()).take(count) {
        games.swap(&mut state);
        space |= games.last_used == GameKind::Space;
        maze |= games.last_used == GameKind::Maze;
        to.push(state);
    }
    Ok(Effect::Rewound { space, maze })
}
