//! Simple statements: those that give one answer.

use super::answer::OwnedBody;
use super::{Body, Intent, Run, Stop, TerminalMode};
use crate::base::problem::Problem;
use crate::lang::table::known_topic;
use crate::lang::{Command, Stmt, StmtKind, fill_in};
use crate::session::{Action, Effect};

impl Run<'_> {
    #[inline(never)]
    pub(super) fn simple(&mut self, stmt: &Stmt) -> Result<(), Stop> {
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
        self.answer(stmt, OwnedBody::Applied(effect))
    }

    pub(super) fn apply(&mut self, action: Action) -> Result<Effect, Problem> {
        self.intend(Intent::Act(&action))?;
        self.interpreter.apply(action, |warning| self.frontend.warning(warning))
    }

    pub(super) fn apply_generated(&mut self, action: Action) -> Result<OwnedBody, Problem> {
        self.intend(Intent::Act(&action))?;
        Ok(OwnedBody::Applied(
            self.interpreter.enter(action, true, &mut |warning| self.frontend.warning(warning))??,
        ))
    }

    pub(super) fn intend(&mut self, intent: Intent) -> Result<(), Problem> {
        match self.frontend.lesson_rules() {
            Some(rules) => rules.permit(intent, self.interpreter),
            None => Ok(()),
        }
    }

    fn command(&mut self, command: &Command, stmt: &Stmt) -> Result<(), Stop> {
        let mut reply = Body::Done.into();
        match command {
            Command::ComputedArgument(command) => return self.computed_argument(command, stmt),
            Command::Quit => return self.done(stmt).and(Err(Stop::Quit)),
            Command::Space(command) => reply = self.space_command(command, stmt)?,
            Command::Maze(command) => reply = self.maze_command(command, stmt)?,
            Command::Record(target) => reply = Body::Recording(Some(self.record(target, stmt)?)).into(),
            Command::RecordStop => {
                self.interpreter.recorded().recorder = None;
                reply = Body::Recording(None).into();
            }
            Command::Help(topic) => {
                let topic = topic
                    .as_ref()
                    .map(|topic| topic.get(self))
                    .transpose()?
                    .map(|topic| topic.to_ascii_lowercase());
                topic.as_deref().map_or(Ok(()), known_topic)?;
                reply = Body::Help(topic).into();
            }
            Command::Print(parts) => reply = Body::Print(fill_in(parts, self)?).into(),
            Command::Tutorial => self.frontend.enter_mode(TerminalMode::Tutorial, self.interpreter)?,
            Command::Play => self.frontend.enter_mode(TerminalMode::Play, self.interpreter)?,
            Command::Expect(cond) => {
                self.report_expectation(stmt);
                if let Some(mismatch) = self.check(cond)? {
                    self.fail_unless_updated(stmt, mismatch)?;
                }
            }
            Command::Define(procedure) => self.define(procedure),
            Command::Call(call) => _ = call.evaluate(self)?,
        }
        self.answer(stmt, reply)
    }
}
