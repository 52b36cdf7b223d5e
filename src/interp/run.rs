//! One run: statement after statement, and what follows a failure.

use std::path::PathBuf;
use std::rc::Rc;

use super::answer::OwnedBody;
use super::bindings::LinkedScript;
use super::{Answer, Body, Frontend, GameState, Interpreter, Mismatch, Stop};
use crate::base::budget::Interrupted;
use crate::base::problem::Problem;
use crate::base::source::{Source, Span};
use crate::files::Files;
use crate::lang::load::Script;
use crate::lang::syntax::SyntaxProblem;
use crate::lang::{self, ScriptValue, Stmt, StmtKind};

/// Whether a run goes on after a statement fails.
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

/// A construct that encloses the running statement. Failures list these in their trail.
pub(super) enum Context {
    /// A loop. `value` is the value of its variable, or the number of the pass if it has no
    /// variable.
    Loop {
        line: usize,
        counter: Option<Rc<str>>,
        value: ScriptValue,
    },
    /// A script that `source` runs. The fields say where the `source` statement stands.
    Sourced {
        line: usize,
        caller_name: String,
        caller_file: Option<PathBuf>,
    },
    /// A task's solution, or the command inside `expect error`. It adds nothing to a trail, but
    /// keeps `test --update` from rewriting the expectations inside it.
    TaskOrExpectError,
    Test(String),
}

/// The stack frame of the running procedure, or of the script itself outside any call.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub on_failure: OnFailure,
    /// Where this frame's variables begin in `Run::locals`.
    pub first_local: usize,
    /// Where this frame's contexts begin in `Run::contexts`.
    pub first_context: usize,
    /// How many calls are in progress.
    pub calls: usize,
    /// The sum of `Procedure::nesting` over the calls in progress. It is limited, to protect the
    /// stack.
    pub nesting: usize,
}

/// The execution of one script, or of one input at the prompt. The limit on steps applies to each
/// run.
pub struct Run<'a> {
    pub(super) interpreter: &'a mut Interpreter,
    pub(super) frontend: &'a mut dyn Frontend,
    pub steps: u64,
    /// The script that the running statement belongs to.
    pub(super) linked: Rc<LinkedScript>,
    pub(super) frame: Frame,
    pub(super) contexts: Vec<Context>,
    /// The local variables of all calls in progress, as a stack. An unset variable is `None`.
    pub(super) locals: Vec<Option<ScriptValue>>,
    /// The value of a `return`, held here until the call that it ends takes it.
    pub(super) returned: Option<ScriptValue>,
    /// How many tests have hit the limit on steps without ending the run.
    pub(super) endless_tests: usize,
    /// What somebody's own robots did wrong in the last round, until that has been said.
    pub(super) foul: Option<String>,
    /// This and the next three are read from the front end once, because asking at each statement
    /// would be slow.
    pub(super) has_statement_observer: bool,
    pub(super) has_lesson_rules: bool,
    pub(super) has_mirror: bool,
    wants_empty_answers: bool,
}

impl<'a> Run<'a> {
    pub fn new(
        interpreter: &'a mut Interpreter,
        frontend: &'a mut dyn Frontend,
        on_failure: OnFailure,
    ) -> Self {
        let linked = interpreter
            .bindings
            .link(Rc::new(Source::new("", "", 1)), &[]);
        let frame = Frame {
            on_failure,
            first_local: 0,
            first_context: 0,
            calls: 0,
            nesting: 0,
        };
        Self {
            has_statement_observer: frontend.statement_observer().is_some(),
            has_mirror: frontend.mirror().is_some(),
            has_lesson_rules: frontend.lesson_rules().is_some(),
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
            foul: None,
        }
    }

    pub fn script(&mut self, script: &Script) -> Result<(), Stop> {
        let linked = self.interpreter.link(script);
        self.run_statements(&linked, &script.statements)
    }

    /// Runs some of the statements of a script that is linked already.
    pub fn run_statements(
        &mut self,
        linked: &Rc<LinkedScript>,
        statements: &[Stmt],
    ) -> Result<(), Stop> {
        let outer = std::mem::replace(&mut self.linked, Rc::clone(linked));
        let result = self.block(statements);
        self.linked = outer;
        result.map(drop)
    }

    /// Runs a text that may have syntax errors. The statements before an error run first, and then
    /// the error is reported as a failure.
    pub fn run_despite_syntax_errors(&mut self, source: Source) -> Result<(), Stop> {
        let parsed = lang::parse(&source);
        let linked = self
            .interpreter
            .bindings
            .link(Rc::new(source), &parsed.names);
        let mut statements = parsed.statements.as_slice();
        for SyntaxProblem { offset, problem } in parsed.errors {
            let (before, after) =
                statements.split_at(statements.partition_point(|stmt| stmt.span.start() < offset));
            self.run_statements(&linked, before)?;
            self.count_step()?;
            match self.frame.on_failure {
                OnFailure::KeepGoing => self.frontend.failure(problem)?,
                OnFailure::Stop => return Err(problem.into()),
            }
            statements = after;
        }
        self.run_statements(&linked, statements)
    }

    pub(super) fn block(&mut self, statements: &[Stmt]) -> Result<Flow, Stop> {
        for (index, stmt) in statements.iter().enumerate() {
            let result = self.count_step().and_then(|()| match &stmt.kind {
                StmtKind::Control(control) => self.control(control, stmt),
                StmtKind::Let(assignment) => {
                    let (name, expr) = &**assignment;
                    if let Some(old @ (ScriptValue::Text(_) | ScriptValue::List(_))) =
                        self.place_of(name)
                    {
                        let old = old.clone();
                        self.replace_or_append(name, old, expr)?;
                    } else {
                        let value = expr.evaluate(self)?;
                        self.set_variable(name, value);
                    }
                    self.answer_done(stmt)
                }
                StmtKind::Act(_)
                | StmtKind::Move { .. }
                | StmtKind::Template(_)
                | StmtKind::Command(_) => self.simple_statement(stmt).map(|()| Flow::Next),
            });
            if self.has_statement_observer
                && let Some(observer) = self.frontend.statement_observer()
            {
                observer.after_statement(
                    stmt,
                    &self.linked.source,
                    self.interpreter.state.session.games(),
                );
            }
            match result {
                Ok(Flow::Next) => {}
                Ok(flow) => return Ok(flow),
                Err(stop) => self.handle_stop(stop, stmt, &statements[index + 1..])?,
            }
        }
        Ok(Flow::Next)
    }

    /// Counts a command or a loop round, and fails if the run is over its limit or was interrupted.
    #[inline(always)]
    pub(super) fn count_step(&mut self) -> Result<(), Stop> {
        self.steps += 1;
        if self.steps > self.interpreter.max_steps || self.frontend.is_interrupted() {
            Err(self.limit_or_interrupt())
        } else {
            Ok(())
        }
    }

    #[cold]
    fn limit_or_interrupt(&self) -> Stop {
        if self.steps > self.interpreter.max_steps {
            Stop::Fatal(self.interpreter.too_many_steps())
        } else {
            Interrupted.into()
        }
    }

    /// Adds the location of `stmt` to a failure that has none yet. Returns `Ok` if the block goes
    /// on with `remaining`, the statements after `stmt`.
    #[cold]
    fn handle_stop(&mut self, mut stop: Stop, stmt: &Stmt, remaining: &[Stmt]) -> Result<(), Stop> {
        if let Stop::Failed(problem) | Stop::Fatal(problem) = &mut stop
            && problem.command.is_none()
        {
            let place = self.linked.source.place(stmt.span.range());
            problem.command = Some((stmt.to_string(), place.line));
            if problem
                .place
                .as_ref()
                .is_some_and(|inner| inner.file != place.file)
            {
                problem
                    .trail
                    .push(format!("read by {}:{}", place.file, place.line));
            }
            problem.place.get_or_insert(place);
            self.add_contexts(problem);
        }
        match stop {
            Stop::Failed(problem) if self.interpreter.is_over_memory_limit() => {
                Err(Stop::Fatal(problem))
            }
            Stop::Failed(problem) if self.frame.on_failure == OnFailure::KeepGoing => {
                self.frontend.failure(problem)
            }
            Stop::Quit => {
                self.report_skipped(remaining);
                Err(stop)
            }
            _ => Err(stop),
        }
    }

    /// Adds the contexts of the current frame to a problem's trail, innermost first.
    pub(super) fn add_contexts(&self, problem: &mut Problem) {
        let contexts = &self.contexts[self.frame.first_context..];
        problem
            .trail
            .extend(contexts.iter().rev().filter_map(Context::describe));
    }

    pub(super) fn with_context<T>(
        &mut self,
        context: Context,
        inner: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.contexts.push(context);
        let result = inner(self);
        self.contexts.pop();
        result
    }

    pub(super) fn is_in_test(&self) -> bool {
        self.contexts
            .iter()
            .any(|context| matches!(context, Context::Test(_)))
    }

    pub(super) fn files(&self) -> &dyn Files {
        &*self.interpreter.files
    }

    pub(super) fn line_of(&self, span: Span) -> usize {
        self.linked.source.line_at(span.start())
    }

    pub(super) fn answer(&mut self, stmt: &Stmt, body: OwnedBody) -> Result<(), Stop> {
        if self.is_supposing() && !matches!(body, OwnedBody::Other(Body::Print(_))) {
            return Ok(());
        }
        let GameState {
            session, journal, ..
        } = &self.interpreter.state;
        let source = &*self.linked.source;
        self.frontend.answer(&Answer {
            command: stmt,
            line: &|| source.line_at(stmt.span.start()),
            body: body.into_body(journal),
            session,
            steps: journal.entries().len(),
        })
    }

    /// Answers a statement that has nothing to say.
    pub(super) fn answer_done(&mut self, stmt: &Stmt) -> Result<Flow, Stop> {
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
    pub(super) fn fail_unless_updated(
        &mut self,
        stmt: &Stmt,
        mismatch: Mismatch,
    ) -> Result<(), Stop> {
        let runs_once = self.frame.calls == 0
            && self
                .contexts
                .iter()
                .all(|context| matches!(context, Context::Test(_)));
        let is_updated = runs_once
            && self
                .frontend
                .test_observer()
                .is_some_and(|observer| observer.update_expectation(stmt, &mismatch));
        if is_updated {
            Ok(())
        } else {
            Err(mismatch.problem.into())
        }
    }
}

impl Context {
    fn describe(&self) -> Option<String> {
        match self {
            Self::Loop {
                line,
                counter: Some(name),
                value,
            } => Some(format!(
                "in the loop at line {line}, with ${name} = {}",
                value.shown()
            )),
            Self::Loop { line, value, .. } => {
                Some(format!("in pass {value} of the loop at line {line}"))
            }
            Self::Sourced {
                line, caller_name, ..
            } => Some(format!("sourced from {caller_name}:{line}")),
            Self::Test(name) => Some(format!("in the test \"{name}\"")),
            Self::TaskOrExpectError => None,
        }
    }
}
