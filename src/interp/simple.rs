//! Simple statements: those that give one answer.

use super::answer::OwnedBody;
use super::supposing::reaches_outside;

use super::{Body, Intent, Run, Stop, TerminalMode};
use crate::base::problem::Problem;
use crate::lang::table::check_topic;
use crate::lang::{Command, Stmt, StmtKind, interpolate};
use crate::session::{Action, Effect, Entry};

impl Run<'_> {
    #[inline(never)]
    pub(super) fn simple_statement(&mut self, stmt: &Stmt) -> Result<(), Stop> {
        let effect = match &stmt.kind {
            StmtKind::Act(action) => self.apply(action.clone())?,
            StmtKind::Move { user_move, bare } => self.ship_move(*user_move, *bare)?,
            StmtKind::Template(template) => {
                let action = template.resolve(self)?;
                self.apply(action)?
            }
            StmtKind::Command(command) => return self.command(command, stmt),
            StmtKind::Let(_) | StmtKind::Control(_) => {
                return self.block(std::slice::from_ref(stmt)).map(drop);
            }
        };
        self.answer(stmt, OwnedBody::Applied(effect))?;
        self.name_foul()
    }

    pub(super) fn apply(&mut self, action: Action) -> Result<Effect, Problem> {
        self.check_permitted(Intent::Act(&action))?;
        self.take_step(Entry::of(action))
    }

    /// Applies an action that is permitted, and tells the lesson that is running, if any.
    #[inline]
    pub(super) fn take_step(&mut self, entry: Entry) -> Result<Effect, Problem> {
        if self.is_supposing() {
            return self.interpreter.apply_supposed(&entry);
        }
        let steps_before = self.interpreter.state.journal.entries().len();
        let result = self
            .interpreter
            .try_apply(entry, &mut |warning| self.frontend.warning(warning));
        // A test plays on a copy of the session, so its steps are no part of a try.
        let is_part_of_try = self.has_lesson_rules
            && self.interpreter.state.journal.entries().len() > steps_before
            && !self.is_in_test();
        if is_part_of_try && let Some(rules) = self.frontend.lesson_rules() {
            rules.after_step(self.interpreter);
        }
        if self.has_mirror
            && let (Ok(applied), Some(mirror)) = (&result, self.frontend.mirror())
        {
            mirror.after_step(self.interpreter, applied.as_ref().err());
        }
        Ok(result??)
    }

    /// Applies a board or a maze that a generator made.
    pub(super) fn apply_generated(&mut self, action: Action) -> Result<OwnedBody, Problem> {
        self.check_permitted(Intent::Act(&action))?;
        let entry = Entry {
            generated: true,
            ..Entry::of(action)
        };
        Ok(OwnedBody::Applied(self.take_step(entry)?))
    }

    /// Fails if the lesson that is running, if any, forbids `intent`.
    pub(super) fn check_permitted(&mut self, intent: Intent) -> Result<(), Problem> {
        if self.is_supposing() {
            return Ok(());
        }
        match self.frontend.lesson_rules() {
            Some(rules) => rules.permit(intent, self.interpreter),
            None => Ok(()),
        }
    }

    fn command(&mut self, command: &Command, stmt: &Stmt) -> Result<(), Stop> {
        let body = match command {
            _ if self.is_supposing() && reaches_outside(command) => return Ok(()),
            Command::LetItem { name, keys, value } => {
                self.let_item(name, keys, value, stmt.span)?;
                return self.answer_done(stmt).map(drop);
            }
            Command::ComputedArgument(command) => return self.computed_argument(command, stmt),
            Command::Quit => return self.answer_done(stmt).and(Err(Stop::Quit)),
            Command::Space(command) => self.space_command(command, stmt)?,
            Command::Maze(command) => self.maze_command(command, stmt)?,
            Command::Record(target) => Body::Recording(Some(self.record(target, stmt)?)).into(),
            Command::RecordStop => {
                *self.recording().1 = None;
                Body::Recording(None).into()
            }
            Command::Help(None) => Body::Help(None).into(),
            Command::Help(Some(topic)) => {
                let topic = topic.get(self)?.to_ascii_lowercase();
                check_topic(&topic)?;
                Body::Help(Some(topic)).into()
            }
            Command::Print(parts) => Body::Print(interpolate(parts, self)?).into(),
            Command::Tutorial => {
                self.frontend
                    .enter_mode(TerminalMode::Tutorial, self.interpreter)?;
                Body::Done.into()
            }
            Command::Play => {
                self.frontend
                    .enter_mode(TerminalMode::Play, self.interpreter)?;
                Body::Done.into()
            }
            Command::Expect(cond) if self.is_typed_alone() => {
                return self.expect_and_keep(cond, stmt);
            }
            Command::Expect(cond) => {
                self.report_expectation(stmt);
                let pinned = self.has_mirror.then(|| self.with_cells_pinned(cond));
                if let Some((pinned, mirror)) = pinned.as_ref().zip(self.frontend.mirror()) {
                    mirror.expects(pinned);
                }
                if let Some(mismatch) = self.check(pinned.as_ref().unwrap_or(cond))? {
                    self.fail_unless_updated(stmt, mismatch)?;
                }
                Body::Done.into()
            }
            Command::Define(procedure) => {
                self.define(procedure);
                Body::Done.into()
            }
            Command::Prompt(command) => return self.prompt_command(command, stmt),
            Command::Call(call) => {
                call.evaluate(self)?;
                Body::Done.into()
            }
        };
        match body {
            OwnedBody::Other(body) if body.is_kept() && self.is_typed_alone() => {
                self.answer_and_keep(body, stmt)
            }
            body => self.answer(stmt, body),
        }
    }
}
