//! The states of a session: one after the other, or all at once to step through in any order.

use std::convert::Infallible;

use crate::session::{Action, Effect, Games, Journal, Refusal};

/// One step, and both games after it.
pub struct TimelineStep {
    pub action: Action,
    pub result: Result<Effect, Refusal>,
    pub games: Games,
}

/// Moment `n` is the journal's entry `n`.
pub struct Timeline {
    pub opening: Games,
    pub moments: Vec<TimelineStep>,
}

impl Timeline {
    pub fn new(journal: &Journal) -> Self {
        let mut moments = Vec::with_capacity(journal.entries().len());
        let Ok(()) = each_step(journal, |moment| {
            moments.push(moment);
            Ok::<(), Infallible>(())
        });
        Self { opening: opening(journal), moments }
    }
}

pub fn each_step<E>(
    journal: &Journal,
    mut visit: impl FnMut(TimelineStep) -> Result<(), E>,
) -> Result<(), E> {
    let mut opening = Some(opening(journal));
    let replayed = journal.replay(|entry, result, session| {
        opening.take_if(|_| entry.action.game().is_some() && result.is_ok());
        let games = opening.as_ref().unwrap_or(session.games()).clone();
        visit(TimelineStep { action: entry.action.clone(), result, games })
    });
    replayed.map(drop)
}

/// What to show until a game is used. An opening note is about the layout or the maze that follows
/// it, so that is shown, and not an empty board.
pub fn opening(journal: &Journal) -> Games {
    let first_use = journal.replay(|entry, result, session| match entry.action {
        Action::Layout(_) | Action::MazeLayout(_) => Err(Box::new(session.games().clone())),
        _ if entry.action.game().is_some() && result.is_ok() => Err(Box::default()),
        _ => Ok(()),
    });
    *first_use.err().unwrap_or_default()
}
