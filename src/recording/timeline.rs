//! All the states of a session, to step through in any order.

use std::convert::Infallible;

use crate::session::{Action, Effect, Games, Journal, Refusal};

/// One step, and both games after it.
pub struct Frame {
    pub action: Action,
    pub result: Result<Effect, Refusal>,
    pub games: Games,
}

/// Frame `n` is the journal's entry `n`.
pub struct Timeline {
    pub frames: Vec<Frame>,
}

impl Timeline {
    pub fn new(journal: &Journal) -> Self {
        let mut frames = Vec::with_capacity(journal.entries().len());
        let Ok(_) = journal.replay(|entry, result, session| {
            frames.push(Frame { action: entry.action.clone(), result, games: session.games().clone() });
            Ok::<(), Infallible>(())
        });
        let mut timeline = Self { frames };
        let (opening, unused) = (timeline.opening(), timeline.first_use().unwrap_or_default());
        timeline.frames[..unused].iter_mut().for_each(|frame| frame.games = opening.clone());
        timeline
    }

    /// What to show until a game is used. An opening note is about the layout or the maze that
    /// follows it, so that is shown, and not an empty board.
    pub fn opening(&self) -> Games {
        let first = self.first_use().map(|index| &self.frames[index]);
        let laid_out =
            first.filter(|frame| matches!(frame.action, Action::Layout(_) | Action::MazeLayout(_)));
        laid_out.map(|frame| frame.games.clone()).unwrap_or_default()
    }

    fn first_use(&self) -> Option<usize> {
        self.frames.iter().position(|frame| frame.action.game().is_some() && frame.result.is_ok())
    }
}
