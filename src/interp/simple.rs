//! Simple statements: those that give one answer.

use std::fmt::Write;

use super::answer::Reply;
use super::{Body, Request, Run, Stop};
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::lang::table::known_topic;
use crate::lang::{Command, Stmt, StmtKind, TextPart};
use crate::session::{Action, Effect};

impl Run<'_> {
    #[inline(never)]
    pub(super) fn simple(&mut self, stmt: &Stmt, source: &Source) -> Result<(), Stop> {
        let reply = match &stmt.kind {
            StmtKind::Act(action) => Reply::Applied(self.apply(action.clone())?),
            StmtKind::Move { user_move, bare } => Reply::Applied(self.ship_move(*user_move, *bare)?),
            StmtKind::Template(template) => {
                Reply::Applied(self.apply(template.resolve(&self.scope(source))?)?)
            }
            StmtKind::Command(command) => self.command(command, stmt, source)?,
            StmtKind::Control(_) => return self.block(std::slice::from_ref(stmt), source),
        };
        self.answer(stmt, source, reply)?;
        match &stmt.kind {
            StmtKind::Command(command) if matches!(**command, Command::Quit) => Err(Stop::Quit),
            _ => Ok(()),
        }
    }

    pub(super) fn apply(&mut self, action: Action) -> Result<Effect, Problem> {
        self.interpreter.apply(action, |warning| self.frontend.warning(warning))
    }

    pub(super) fn apply_generated(&mut self, action: Action) -> Result<Reply, Problem> {
        Ok(Reply::Applied(
            self.interpreter.enter(action, true, &mut |warning| self.frontend.warning(warning))??,
        ))
    }

    fn command(&mut self, command: &Command, stmt: &Stmt, source: &Source) -> Result<Reply, Stop> {
        match command {
            Command::Space(command) => return self.space_command(command, stmt, source),
            Command::Maze(command) => return Ok(self.maze_command(command, stmt, source)?),
            Command::Record(target) => {
                return Ok(Body::Recording(Some(self.record(target, stmt, source)?)).into());
            }
            Command::RecordStop => {
                self.interpreter.keeper().recorder = None;
                return Ok(Body::Recording(None).into());
            }
            Command::Help(topic) => {
                topic.as_deref().map_or(Ok(()), known_topic)?;
                return Ok(Body::Help(topic.clone()).into());
            }
            Command::Print(parts) => return Ok(Body::Print(self.filled_in(parts, source)?).into()),
            Command::Tutorial => self.frontend.request(Request::Tutorial, self.interpreter)?,
            Command::Play => self.frontend.request(Request::Play, self.interpreter)?,
            Command::Expect(cond) => {
                self.frontend.expecting(stmt, source);
                self.check(cond, source)?.map_or(Ok(()), |mismatch| self.unless_mended(stmt, mismatch))?
            }
            Command::Let(name, value) => {
                self.interpreter.set_variable(name, value.evaluate(&self.scope(source))?)
            }
            Command::Quit => {}
        }
        Ok(Body::Done.into())
    }

    fn filled_in(&self, parts: &[TextPart], source: &Source) -> Result<String, Problem> {
        let mut text = String::new();
        for part in parts {
            match part {
                TextPart::Text(plain) => text += plain,
                TextPart::Number(number) => drop(write!(text, "{}", number.evaluate(&self.scope(source))?)),
            }
        }
        Ok(text)
    }
}
