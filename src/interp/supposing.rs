//! `suppose`, which plays on a copy of both games.

use std::mem::{replace, take};

use super::run::Flow;
use super::{Body, Intent, Interpreter, Run, Stop};
use crate::base::problem::Problem;
use crate::lang::{Command, MazeCommand, PromptCommand, SpaceCommand, Stmt};
use crate::session::{Action, Effect, Entry};

/// Inside `suppose` there is no journal. This keeps what it would have told.
#[derive(Clone, Copy)]
pub struct Supposition {
    pub generator_uses: u64,
    /// How many random numbers had been drawn when a `seed` inside began them anew.
    draws_before_seed: Option<u64>,
}

impl Interpreter {
    pub(super) fn apply_supposed(&mut self, entry: &Entry) -> Result<Effect, Problem> {
        self.count_memory(entry.action.own_bytes())?;
        let state = &mut self.state;
        if let Some(supposition) = &mut state.supposition {
            supposition.generator_uses += u64::from(entry.generated);
            if let Action::Seed(_) = entry.action {
                supposition.generator_uses = 0;
                supposition
                    .draws_before_seed
                    .get_or_insert(take(&mut state.draws));
            }
        }
        Ok(state.session.apply(&entry.action)?)
    }
}

impl Run<'_> {
    pub(super) fn is_supposing(&self) -> bool {
        self.interpreter.state.supposition.is_some()
    }

    #[inline(never)]
    pub(super) fn suppose(&mut self, body: &[Stmt], stmt: &Stmt) -> Result<Flow, Stop> {
        self.check_permitted(Intent::Search)?;
        let is_outermost =
            self.contexts.is_empty() && self.frame.calls == 0 && !self.is_supposing();
        let is_typed_in_task = self.has_lesson_rules && self.linked.source.path.is_none();
        let is_shown = self.is_typed_alone() || (is_typed_in_task && is_outermost);
        let supposition = Supposition {
            generator_uses: self.interpreter.generator_uses(),
            draws_before_seed: None,
        };
        let state = &mut self.interpreter.state;
        let (outer, bytes) = (state.supposition.replace(supposition), state.journal_bytes);
        let checkpoint = state.session.checkpoint();
        // Another program takes part only in the steps that are really played.
        let own_robots = self.interpreter.own_robots.take();
        let hooks = (self.has_mirror, self.has_statement_observer);
        (self.has_mirror, self.has_statement_observer) = (false, hooks.1 && !hooks.0);

        let mut result = self.block(body);

        (self.has_mirror, self.has_statement_observer) = hooks;
        self.interpreter.own_robots = own_robots;
        let state = &mut self.interpreter.state;
        let inner = replace(&mut state.supposition, outer);
        state.draws = inner
            .and_then(|inner| inner.draws_before_seed)
            .unwrap_or(state.draws);
        state.journal_bytes = bytes;
        if is_shown && result.is_ok() {
            result = self.answer(stmt, Body::Supposed.into()).and(result);
        }
        self.interpreter.state.session.roll_back(checkpoint);
        result
    }
}

/// Whether a command does nothing inside `suppose`, since it would write a file or take the screen.
pub(super) fn reaches_outside(command: &Command) -> bool {
    matches!(
        command,
        Command::Space(SpaceCommand::Save(_))
            | Command::Maze(MazeCommand::Save(_))
            | Command::Record(_)
            | Command::RecordStop
            | Command::Tutorial
            | Command::Play
            | Command::Prompt(
                PromptCommand::Export(..) | PromptCommand::Replay(_) | PromptCommand::Puzzles(_)
            )
    )
}
