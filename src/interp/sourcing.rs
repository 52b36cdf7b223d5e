//! The `source` statement, which runs another script.

use std::path::PathBuf;

use super::run::{Context, Flow};
use super::{Run, Stop};
use crate::base::code::ErrorCode;
use crate::base::limits::NESTING;
use crate::base::problem::Problem;
use crate::base::words::counted;
use crate::lang::load::Script;
use crate::lang::{Arg, Stmt};

impl Run<'_> {
    /// Evaluates a path and resolves it relative to the running script.
    pub(super) fn locate(&mut self, path: &Arg<String>) -> Result<PathBuf, Stop> {
        let written = path.get(self)?;
        Ok(self.files().locate(&written, &self.linked.source))
    }

    #[inline(never)]
    pub(super) fn source(&mut self, path: &Arg<String>, stmt: &Stmt) -> Result<Flow, Stop> {
        let path = self.locate(path)?;
        let real = |path: &PathBuf| self.files().real_path(path);
        let file = Some(real(&path));
        let caller_file = self.linked.source.path.as_ref().map(real);
        let mut callers = self.contexts.iter().filter_map(|context| match context {
            Context::Sourced { caller_file, .. } => Some(caller_file),
            _ => None,
        });
        if callers.clone().count() == NESTING {
            let message = format!("`source` is nested deeper than the limit of {NESTING}");
            return Err(Problem::new(ErrorCode::Limit, message).into());
        }
        if file == caller_file || callers.any(|caller| *caller == file) {
            let message = format!(
                "`source` goes round in a cycle: {} is running already",
                path.display()
            );
            return Err(Problem::new(ErrorCode::Limit, message).into());
        }
        let line = self.line_of(stmt.span);
        let caller_name = self.linked.source.name.clone();
        self.with_context(
            Context::Sourced {
                line,
                caller_name,
                caller_file,
            },
            |run| {
                let script = Script::load(run.files(), &path).map_err(load_failure)?;
                run.script(&script)
            },
        )?;
        self.answer_done(stmt)
    }
}

/// The failure of a `source` whose file does not load: its first problem, with a count of the
/// others.
fn load_failure(problems: Vec<Problem>) -> Stop {
    let more = problems.len().saturating_sub(1);
    let Some(mut first) = problems.into_iter().next() else {
        return Stop::Reported;
    };
    first.command = None;
    if more > 0 {
        first.trail.push(format!(
            "`gridplay check` lists {}",
            counted(more, "more error")
        ));
    }
    first.into()
}
