//! All the states of a session, to step through in any order.

use std::convert::Infallible;

use crate::session::{Action, Effect, Games, Journal, Refusal};

/// One step, and both games after it.
pub struct Moment {
    pub action: Action,
    pub result: Result<Effect, Refusal>,
    pub games: Games,
}

/// Moment `n` is the journal's entry `n`.
pub struct Timeline {
    pub moments: Vec<Moment>,
}

impl Timeline {
    pub fn new(journal: &Journal) -> Self {
        let mut moments = Vec::with_capacity(journal.entries().len());
        let Ok(_) = journal.replay(|entry, result, session| {
            moments.push(Moment { action: entry.action.clone(), result, games: session.games().clone() });
            Ok::<(), Infallible>(())
        });
        let mut timeline = Self { moments };
        let (opening, unused) = (timeline.opening(), timeline.first_use().unwrap_or_default());
        for moment in &mut timeline.moments[..unused] {
            moment.games = opening.clone();
        }
        timeline
    }

    /// What to show until a game is used. An opening note is about the layout or the maze that
    /// follows it, so that is shown, and not an empty board.
    pub fn opening(&self) -> Games {
        let first = self.first_use().map(|index| &self.moments[index]);
        let laid_out =
            first.filter(|moment| matches!(moment.action, Action::Layout(_) | Action::MazeLayout(_)));
        laid_out.map(|moment| moment.games.clone()).unwrap_or_default()
    }

    fn first_use(&self) -> Option<usize> {
        self.moments.iter().position(|moment| moment.action.game().is_some() && moment.result.is_ok())
    }
}
