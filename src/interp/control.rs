//! The order in which statements run: blocks, loops, `source`, and what follows a failure.

use std::path::PathBuf;

use super::answer::Reply;
use super::scope::Scope;
use super::{Answer, Body, Frontend, Interpreter, Mismatch, Stop};
use crate::base::budget::Interrupted;
use crate::base::code::ErrorCode;
use crate::base::limits::NESTING;
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::base::words::counted;
use crate::files::Files;
use crate::lang::load::Script;
use crate::lang::syntax::SyntaxProblem;
use crate::lang::{Control, Parsed, Stmt, StmtKind, Task};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnFailure {
    Stop,
    KeepGoing,
}

/// What is around the statement that is running.
enum Enclosure {
    /// A loop, and which time round it is.
    Loop { line: usize, counter: Option<String>, value: i64 },
    /// A script that `source` runs, and the line, name and file of the one that called it.
    Sourced { line: usize, by: String, by_file: Option<PathBuf> },
    /// A task's solution, or the command that `expect error` awaits.
    Guarded,
}

/// One batch run, or one input at the prompt: the steps are counted over it.
pub struct Run<'a> {
    pub(super) interpreter: &'a mut Interpreter,
    pub(super) frontend: &'a mut dyn Frontend,
    on_failure: OnFailure,
    pub steps: u64,
    enclosures: Vec<Enclosure>,
}

impl<'a> Run<'a> {
    pub fn new(
        interpreter: &'a mut Interpreter,
        frontend: &'a mut dyn Frontend,
        on_failure: OnFailure,
    ) -> Self {
        Self { interpreter, frontend, on_failure, steps: 0, enclosures: Vec::new() }
    }

    pub fn script(&mut self, script: &Script) -> Result<(), Stop> {
        self.block(&script.statements, &script.source)
    }

    /// Runs what was parsed as far as it is sound, failing at each syntax error where it stands.
    pub fn in_order(&mut self, parsed: Parsed, source: &Source) -> Result<(), Stop> {
        let mut statements = parsed.statements.as_slice();
        for SyntaxProblem { offset, problem } in parsed.errors {
            let (before, after) =
                statements.split_at(statements.partition_point(|stmt| stmt.span.start() < offset));
            self.block(before, source)?;
            self.step()?;
            match self.on_failure {
                OnFailure::KeepGoing => self.frontend.failure(problem)?,
                OnFailure::Stop => return Err(problem.into()),
            }
            statements = after;
        }
        self.block(statements, source)
    }

    pub fn block(&mut self, statements: &[Stmt], source: &Source) -> Result<(), Stop> {
        for (index, stmt) in statements.iter().enumerate() {
            let result = self.step().and_then(|()| match &stmt.kind {
                StmtKind::Control(control) => self.control(control, stmt, source),
                _ => self.simple(stmt, source),
            });
            if let Err(stop) = result {
                if matches!(stop, Stop::Quit) {
                    self.frontend.left_out(&statements[index + 1..], source);
                }
                self.stopped(stop, stmt, source)?;
            }
        }
        Ok(())
    }

    /// Counts a command or a loop round.
    pub(super) fn step(&mut self) -> Result<(), Stop> {
        self.steps += 1;
        if self.steps > self.interpreter.max_steps {
            return Err(Stop::Fatal(self.interpreter.too_many_steps()));
        }
        if self.frontend.is_interrupted() { Err(Interrupted.into()) } else { Ok(()) }
    }

    /// Says where a failure happened, and decides whether the run goes on.
    #[cold]
    fn stopped(&mut self, mut stop: Stop, stmt: &Stmt, source: &Source) -> Result<(), Stop> {
        if let Stop::Failed(problem) | Stop::Fatal(problem) = &mut stop
            && problem.command.is_none()
        {
            let place = source.place(stmt.span.range());
            problem.command = Some((stmt.to_string(), place.line));
            if problem.place.as_ref().is_some_and(|inner| inner.file != place.file) {
                problem.trail.push(format!("read by {}:{}", place.file, place.line));
            }
            problem.place.get_or_insert(place);
            problem.trail.extend(self.enclosures.iter().rev().filter_map(Enclosure::describe));
        }
        match stop {
            Stop::Failed(problem) if self.interpreter.is_full() => Err(Stop::Fatal(problem)),
            Stop::Failed(problem) if self.on_failure == OnFailure::KeepGoing => {
                self.frontend.failure(problem)
            }
            _ => Err(stop),
        }
    }

    pub(super) fn files(&self) -> &dyn Files {
        &*self.interpreter.files
    }

    pub(super) fn scope<'s>(&'s self, source: &'s Source) -> Scope<'s> {
        Scope { interpreter: self.interpreter, source }
    }

    pub(super) fn answer(&mut self, stmt: &Stmt, source: &Source, reply: Reply) -> Result<(), Stop> {
        let Interpreter { session, journal, .. } = &*self.interpreter;
        let line = &|| source.line_at(stmt.span.start());
        self.frontend.answer(&Answer {
            command: stmt,
            line,
            body: reply.into_body(journal),
            session,
            steps: journal.entries().len(),
        })
    }

    /// Fails with a mismatch, unless the frontend mends the expectation.
    pub(super) fn unless_mended(&mut self, stmt: &Stmt, mismatch: Mismatch) -> Result<(), Stop> {
        if self.enclosures.is_empty() && self.frontend.mend(stmt, &mismatch) {
            Ok(())
        } else {
            Err(mismatch.problem.into())
        }
    }

    fn control(&mut self, control: &Control, stmt: &Stmt, source: &Source) -> Result<(), Stop> {
        let line = source.line_at(stmt.span.start());
        match control {
            Control::Repeat(count, body) => {
                let count = count.evaluate(&self.scope(source))?;
                self.looping(line, None, 1..=count, body, source, |_, _| Ok(true))
            }
            Control::For { name, first, last, body } => {
                let values = first.evaluate(&self.scope(source))?..=last.evaluate(&self.scope(source))?;
                self.looping(line, Some(name), values, body, source, |run, value| {
                    run.interpreter.set_variable(name, value);
                    Ok(true)
                })
            }
            Control::While(cond, body) => {
                self.looping(line, None, 1..=i64::MAX, body, source, |run, _| run.holds(cond, source))
            }
            Control::If { arms, otherwise } => {
                for (cond, body) in arms {
                    if self.holds(cond, source)? {
                        return self.block(body, source);
                    }
                }
                self.block(otherwise, source)
            }
            Control::ExpectError(code, inner) => self.expect_error(*code, inner, stmt, source),
            Control::Source(path) => self.source(self.files().locate(path, source), line, stmt, source),
            Control::Task(task) => self.task(task, stmt, source),
        }
    }

    fn looping(
        &mut self,
        line: usize,
        counter: Option<&String>,
        values: std::ops::RangeInclusive<i64>,
        body: &[Stmt],
        source: &Source,
        mut begin_round: impl FnMut(&mut Self, i64) -> Result<bool, Problem>,
    ) -> Result<(), Stop> {
        self.within(Enclosure::Loop { line, counter: counter.cloned(), value: 0 }, |run| {
            for now in values {
                if !begin_round(run, now)? {
                    break;
                }
                if let Some(Enclosure::Loop { value, .. }) = run.enclosures.last_mut() {
                    *value = now;
                }
                run.step()?;
                run.block(body, source)?;
            }
            Ok(())
        })
    }

    fn within(
        &mut self,
        enclosure: Enclosure,
        inner: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.enclosures.push(enclosure);
        let result = inner(self);
        self.enclosures.pop();
        result
    }

    // This and the like are kept out of line, so that 64 x 64 levels of nesting fit on the stack.
    #[inline(never)]
    fn expect_error(
        &mut self,
        code: Option<ErrorCode>,
        inner: &Stmt,
        stmt: &Stmt,
        source: &Source,
    ) -> Result<(), Stop> {
        self.frontend.expecting(stmt, source);
        let on_failure = std::mem::replace(&mut self.on_failure, OnFailure::Stop);
        let result = self.within(Enclosure::Guarded, |run| run.block(std::slice::from_ref(inner), source));
        self.on_failure = on_failure;
        match result {
            Err(Stop::Failed(refusal)) => {
                if let Some(code) = code.filter(|&code| code != refusal.code) {
                    self.unless_mended(stmt, Mismatch::other_error(code, &refusal))?;
                }
                self.answer(stmt, source, Body::Refused(refusal).into())
            }
            Ok(()) | Err(Stop::Quit) => Err(Mismatch::no_error(code, inner).into()),
            Err(stop) => Err(stop),
        }
    }

    #[inline(never)]
    fn source(&mut self, path: PathBuf, line: usize, stmt: &Stmt, source: &Source) -> Result<(), Stop> {
        let real = |path: &PathBuf| self.files().real_path(path);
        let (file, by_file) = (Some(real(&path)), source.path.as_ref().map(real));
        let mut callers = self.enclosures.iter().filter_map(|enclosure| match enclosure {
            Enclosure::Sourced { by_file, .. } => Some(by_file),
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
        self.within(Enclosure::Sourced { line, by: source.name.clone(), by_file }, |run| {
            let script = Script::load(run.files(), &path).map_err(first_of)?;
            run.script(&script)
        })?;
        self.answer(stmt, source, Body::Done.into())
    }

    #[inline(never)]
    fn task(&mut self, task: &Task, stmt: &Stmt, source: &Source) -> Result<(), Stop> {
        self.frontend.task(task, source, self.interpreter)?;
        let first_step = self.interpreter.journal.entries().len();
        let allowed = self.interpreter.moves_allowed(task, source)?;
        let solved = self.within(Enclosure::Guarded, |run| run.block(&task.solution, source));
        if matches!(solved, Err(Stop::Quit)) {
            self.frontend.left_out(std::slice::from_ref(stmt), source);
        }
        solved?;
        self.frontend.expecting(stmt, source);
        self.frontend.task_solved(self.interpreter);
        let moves = self.interpreter.journal.moves_since(first_step);
        if let Some(mismatch) = self.check(&task.goal, source)? {
            return Err(mismatch.problem.with_help("the task's solution has to reach its goal").into());
        }
        if let Some(allowed) = allowed.filter(|&allowed| moves > allowed) {
            let message =
                format!("expected a solution within {}, but it takes {moves}", counted(allowed, "move"));
            return Err(Problem::new(ErrorCode::Expectation, message).into());
        }
        self.answer(stmt, source, Body::Done.into())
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

impl Enclosure {
    fn describe(&self) -> Option<String> {
        match self {
            Self::Loop { line, counter: Some(name), value } => {
                Some(format!("in the loop at line {line}, with ${name} = {value}"))
            }
            Self::Loop { line, value, .. } => Some(format!("in pass {value} of the loop at line {line}")),
            Self::Sourced { line, by, .. } => Some(format!("sourced from {by}:{line}")),
            Self::Guarded => None,
        }
    }
}
