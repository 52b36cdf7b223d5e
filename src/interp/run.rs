//! One run: statement after statement, and what follows a failure.

use std::path::PathBuf;
use std::rc::Rc;

use super::answer::OwnedBody;
use super::bindings::LinkedScript;
use super::{Answer, Body, Frontend, Interpreter, Mismatch, Stop};
use crate::base::budget::Interrupted;
use crate::base::problem::Problem;
use crate::base::source::{Source, Span};
use crate::files::Files;
use crate::lang::load::Script;
use crate::lang::syntax::SyntaxProblem;
use crate::lang::{self, ScriptValue, Stmt, StmtKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnFailure {
    Stop,
    KeepGoing,
}

/// How a block was left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Next,
    Break,
    Continue,
    Return,
}

/// What is around the statement that is running.
pub(super) enum Context {
    /// A loop, and which time round it is or what its variable holds.
    Loop {
        line: usize,
        counter: Option<Rc<str>>,
        value: ScriptValue,
    },
    /// A script that `source` runs, and the line, name and file of the one that called it.
    Sourced {
        line: usize,
        by: String,
        by_file: Option<PathBuf>,
    },
    /// A task's solution, or the command that `expect error` awaits.
    Guarded,
    Test(String),
}

/// The call that is running, or else the script.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub on_failure: OnFailure,
    pub first_local: usize,
    pub first_context: usize,
    pub calls: usize,
    pub nesting: usize,
}

/// One batch run, or one input at the prompt: the steps are counted over it.
pub struct Run<'a> {
    pub(super) interpreter: &'a mut Interpreter,
    pub(super) frontend: &'a mut dyn Frontend,
    pub steps: u64,
    pub(super) linked: Rc<LinkedScript>,
    pub(super) frame: Frame,
    pub(super) contexts: Vec<Context>,
    /// Of all the calls that are under way.
    pub(super) locals: Vec<Option<ScriptValue>>,
    /// The value of a `return` that is on its way out.
    pub(super) returned: Option<ScriptValue>,
    /// The tests that used up all the steps, and were forgiven.
    pub(super) endless_tests: usize,
    /// What the front end asked for when the run began. Asking again for each statement would be slow.
    has_statement_observer: bool,
    wants_empty_answers: bool,
}

impl<'a> Run<'a> {
    pub fn new(
        interpreter: &'a mut Interpreter,
        frontend: &'a mut dyn Frontend,
        on_failure: OnFailure,
    ) -> Self {
        let linked = interpreter.bindings.link(Rc::new(Source::new("", "", 1)), &[]);
        let frame = Frame { on_failure, first_local: 0, first_context: 0, calls: 0, nesting: 0 };
        Self {
            has_statement_observer: frontend.statement_observer().is_some(),
            wants_empty_answers: frontend.wants_empty_answers(),
            interpreter,
            frontend,
            steps: 0,
            linked,
            frame,
            contexts: Vec::new(),
            locals: Vec::new(),
            returned: None,
            endless_tests: 0,
        }
    }

    pub fn script(&mut self, script: &Script) -> Result<(), Stop> {
        let linked = self.interpreter.link(script);
        self.part(&linked, &script.statements)
    }

    /// Runs some of the statements of a script that is linked already.
    pub fn part(&mut self, linked: &Rc<LinkedScript>, statements: &[Stmt]) -> Result<(), Stop> {
        let outer = std::mem::replace(&mut self.linked, Rc::clone(linked));
        let result = self.block(statements);
        self.linked = outer;
        result.map(drop)
    }

    /// Runs a text as far as it is sound, failing at each syntax error where it stands.
    pub fn in_order(&mut self, source: Source) -> Result<(), Stop> {
        let parsed = lang::parse(&source);
        let linked = self.interpreter.bindings.link(Rc::new(source), &parsed.names);
        let mut statements = parsed.statements.as_slice();
        for SyntaxProblem { offset, problem } in parsed.errors {
            let (before, after) =
                statements.split_at(statements.partition_point(|stmt| stmt.span.start() < offset));
            self.part(&linked, before)?;
            self.step()?;
            match self.frame.on_failure {
                OnFailure::KeepGoing => self.frontend.failure(problem)?,
                OnFailure::Stop => return Err(problem.into()),
            }
            statements = after;
        }
        self.part(&linked, statements)
    }

    pub(super) fn block(&mut self, statements: &[Stmt]) -> Result<Flow, Stop> {
        for (index, stmt) in statements.iter().enumerate() {
            let result = self.step().and_then(|()| match &stmt.kind {
                StmtKind::Control(control) => self.control(control, stmt),
                StmtKind::Let(set) => {
                    let value = set.1.evaluate(self)?;
                    self.set(&set.0, value);
                    self.done(stmt)
                }
                _ => self.simple(stmt).map(|()| Flow::Next),
            });
            if self.has_statement_observer
                && let Some(observer) = self.frontend.statement_observer()
            {
                observer.after_statement(stmt, &self.linked.source, self.interpreter.session.games());
            }
            match result {
                Ok(Flow::Next) => {}
                Ok(flow) => return Ok(flow),
                Err(stop) => self.stopped(stop, stmt, &statements[index + 1..])?,
            }
        }
        Ok(Flow::Next)
    }

    /// Counts a command or a loop round.
    #[inline(always)]
    pub(super) fn step(&mut self) -> Result<(), Stop> {
        self.steps += 1;
        if self.steps > self.interpreter.max_steps || self.frontend.is_interrupted() {
            Err(self.halt())
        } else {
            Ok(())
        }
    }

    #[cold]
    fn halt(&self) -> Stop {
        if self.steps > self.interpreter.max_steps {
            Stop::Fatal(self.interpreter.too_many_steps())
        } else {
            Interrupted.into()
        }
    }

    /// Says where a failure happened, and decides whether the run goes on.
    #[cold]
    fn stopped(&mut self, mut stop: Stop, stmt: &Stmt, left: &[Stmt]) -> Result<(), Stop> {
        if let Stop::Failed(problem) | Stop::Fatal(problem) = &mut stop
            && problem.command.is_none()
        {
            let place = self.linked.source.place(stmt.span.range());
            problem.command = Some((stmt.to_string(), place.line));
            if problem.place.as_ref().is_some_and(|inner| inner.file != place.file) {
                problem.trail.push(format!("read by {}:{}", place.file, place.line));
            }
            problem.place.get_or_insert(place);
            self.add_contexts(problem);
        }
        match stop {
            Stop::Failed(problem) if self.interpreter.is_full() => Err(Stop::Fatal(problem)),
            Stop::Failed(problem) if self.frame.on_failure == OnFailure::KeepGoing => {
                self.frontend.failure(problem)
            }
            Stop::Quit => {
                self.report_skipped(left);
                Err(stop)
            }
            _ => Err(stop),
        }
    }

    /// Adds to its trail what is around the running statement, within the running call.
    pub(super) fn add_contexts(&self, problem: &mut Problem) {
        problem
            .trail
            .extend(self.contexts[self.frame.first_context..].iter().rev().filter_map(Context::describe));
    }

    pub(super) fn within<T>(&mut self, context: Context, inner: impl FnOnce(&mut Self) -> T) -> T {
        self.contexts.push(context);
        let result = inner(self);
        self.contexts.pop();
        result
    }

    pub(super) fn files(&self) -> &dyn Files {
        &*self.interpreter.files
    }

    pub(super) fn line_of(&self, span: Span) -> usize {
        self.linked.source.line_at(span.start())
    }

    pub(super) fn answer(&mut self, stmt: &Stmt, reply: OwnedBody) -> Result<(), Stop> {
        let (Interpreter { session, journal, .. }, source) = (&*self.interpreter, &*self.linked.source);
        self.frontend.answer(&Answer {
            command: stmt,
            line: &|| source.line_at(stmt.span.start()),
            body: reply.into_body(journal),
            session,
            steps: journal.entries().len(),
        })
    }

    /// Answers a statement that has nothing to say.
    pub(super) fn done(&mut self, stmt: &Stmt) -> Result<Flow, Stop> {
        if self.wants_empty_answers {
            self.answer(stmt, Body::Done.into())?;
        }
        Ok(Flow::Next)
    }

    pub(super) fn report_expectation(&mut self, stmt: &Stmt) {
        if let Some(observer) = self.frontend.test_observer() {
            observer.expectation_reached(stmt, &self.linked.source);
        }
    }

    pub(super) fn report_skipped(&mut self, statements: &[Stmt]) {
        if let Some(observer) = self.frontend.test_observer() {
            observer.statements_skipped(statements, &self.linked.source);
        }
    }

    /// Fails with a mismatch, unless `test --update` rewrites the expectation.
    pub(super) fn fail_unless_updated(&mut self, stmt: &Stmt, mismatch: Mismatch) -> Result<(), Stop> {
        let runs_once =
            self.frame.calls == 0 && self.contexts.iter().all(|around| matches!(around, Context::Test(_)));
        let is_updated = runs_once
            && self
                .frontend
                .test_observer()
                .is_some_and(|observer| observer.update_expectation(stmt, &mismatch));
        if is_updated { Ok(()) } else { Err(mismatch.problem.into()) }
    }
}

impl Context {
    fn describe(&self) -> Option<String> {
        match self {
            Self::Loop { line, counter: Some(name), value } => {
                Some(format!("in the loop at line {line}, with ${name} = {}", value.shown()))
            }
            Self::Loop { line, value, .. } => Some(format!("in pass {value} of the loop at line {line}")),
            Self::Sourced { line, by, .. } => Some(format!("sourced from {by}:{line}")),
            Self::Test(name) => Some(format!("in the test \"{name}\"")),
            Self::Guarded => None,
        }
    }
}
