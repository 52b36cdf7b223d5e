//! `source`.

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
    /// Where a path in the running script leads.
    pub(super) fn locate(&mut self, path: &Arg<String>) -> Result<PathBuf, Stop> {
        let written = path.get(self)?;
        Ok(self.files().locate(&written, &self.linked.source))
    }

    #[inline(never)]
    pub(super) fn source(&mut self, path: &Arg<String>, stmt: &Stmt) -> Result<Flow, Stop> {
        let path = self.locate(path)?;
        let real = |path: &PathBuf| self.files().real_path(path);
        let (file, by_file) = (Some(real(&path)), self.linked.source.path.as_ref().map(real));
        let mut callers = self.contexts.iter().filter_map(|context| match context {
            Context::Sourced { by_file, .. } => Some(by_file),
            _ => None,
        });
        if callers.clone().count() == NESTING {
            let message = format!("`source` is nested deeper than the limit of {NESTING}");
            return Err(Problem::new(ErrorCode::Limit, message).into());
        }
        if file == by_file || callers.any(|caller| *caller == file) {
            let message = format!("`source` goes round in a cycle: {} is running already", path.display());
            return Err(Problem::new(ErrorCode::Limit, message).into());
        }
        let (line, by) = (self.line_of(stmt.span), self.linked.source.name.clone());
        self.within(Context::Sourced { line, by, by_file }, |run| {
            let script = Script::load(run.files(), &path).map_err(first_of)?;
            run.script(&script)
        })?;
        self.done(stmt)
    }
}

/// The failure of a `source` whose file cannot run.
fn first_of(problems: Vec<Problem>) -> Stop {
    let more = problems.len().saturating_sub(1);
    problems.into_iter().next().map_or(Stop::Reported, |mut first| {
        first.command = None;
        first
            .trail
            .extend((more > 0).then(|| format!("`gridplay check` lists {}", counted(more, "more error"))));
        first.into()
    })
}
