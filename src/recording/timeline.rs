//! The states of a session: one after the other, or all at once to step through in any order.

use std::convert::Infallible;

use crate::session::{Action, Effect, Games, Journal, Refusal};

/// An entry of the journal. The viewers, `history` and `export` all know it by its number.
#[derive(Clone)]
pub struct Step {
    /// Its number in the recording, from 1.
    pub number: usize,
    pub action: Action,
    pub fate: Fate,
}

/// What has become of a step by the end of the session.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Stands,
    Refused,
    Undone,
}

/// The steps from the one with the number `first`. It plays none of them.
pub fn steps_from(journal: &Journal, first: usize) -> impl Iterator<Item = Step> {
    let standing = journal.standing();
    (first..)
        .zip(journal.entries().iter_from(first - 1))
        .map(move |(number, entry)| {
            let fate = match entry.refused {
                true => Fate::Refused,
                false if standing[number - 1] || entry.action.rewinds() => Fate::Stands,
                false => Fate::Undone,
            };
            Step {
                number,
                action: entry.action.clone(),
                fate,
            }
        })
}

/// One step, and both games after it.
pub struct TimelineStep {
    pub step: Step,
    pub result: Result<Effect, Refusal>,
    pub games: Games,
    /// For an `undo` or a `redo`, the last command that it rewound.
    pub rewound: Option<Action>,
}

/// Every state of a session, for a viewer that moves back and forth.
pub struct Timeline {
    /// The games to show before the first step. See [`opening`].
    pub opening: Games,
    /// One step for each entry of the journal, at the same index.
    pub steps: Vec<TimelineStep>,
}

impl Timeline {
    pub fn new(journal: &Journal) -> Self {
        let mut steps = Vec::with_capacity(journal.entries().len());
        let Ok(()) = each_step(journal, |step| {
            steps.push(step);
            Ok::<(), Infallible>(())
        });
        Self {
            opening: opening(journal).0,
            steps,
        }
    }
}

/// Replays `journal`, and passes each step to `visit`. Steps before the first change to a game show
/// the [`opening`].
pub fn each_step<E>(
    journal: &Journal,
    mut visit: impl FnMut(TimelineStep) -> Result<(), E>,
) -> Result<(), E> {
    let mut opening = Some(opening(journal).0);
    let mut steps = steps_from(journal, 1);
    let replayed = journal.replay(|entry, result, session| {
        if entry.action.game().is_some() && result.is_ok() {
            opening = None;
        }
        let games = opening.as_ref().unwrap_or(session.games()).clone();
        steps.next().map_or(Ok(()), |step| {
            visit(TimelineStep {
                step,
                result,
                games,
                rewound: session.rewound_by(&entry.action).cloned(),
            })
        })
    });
    replayed.map(drop)
}

/// The games to show until a step changes one. If the first change is a layout or a maze, they show
/// that instead of an empty board, because any notes before it are about it. It also returns how
/// many entries lead to those games.
pub fn opening(journal: &Journal) -> (Games, usize) {
    let mut entries = 0;
    // `Err` is no failure here: it stops the replay at the first change, and carries the games to
    // show.
    let first_use = journal.replay(|entry, result, session| {
        entries += 1;
        match entry.action {
            Action::Layout(_) | Action::MazeLayout(_) => {
                Err(Box::new((session.games().clone(), entries)))
            }
            _ if entry.action.game().is_some() && result.is_ok() => Err(Box::default()),
            _ => Ok(()),
        }
    });
    *first_use.err().unwrap_or_default()
}
