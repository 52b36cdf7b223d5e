//! The statements that try something and judge it: `expect error`, `task` and `test`.

use std::rc::Rc;

use super::bindings::LinkedScript;
use super::run::{Context, Flow};
use super::{Body, Frontend, Interpreter, Mismatch, OnFailure, Run, Silent, Stop};
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::source::{Place, Span};
use crate::base::words::{counted, joined};
use crate::lang::{Arg, Command, Goal, ScriptValue, Stmt, StmtKind, Task, Template};
use crate::session::Action;

/// How many tests may hit the limit on steps and have their steps refunded, so that later tests
/// still run.
const MAX_ENDLESS_TESTS: usize = 10;

/// A task with its arguments evaluated. It captures the script and the local variables, so that its
/// goal can be checked later.
#[derive(Clone)]
pub struct EvaluatedTask {
    pub text: String,
    pub hint: Option<String>,
    pub moves_allowed: Option<usize>,
    pub task: Rc<Task>,
    span: Span,
    linked: Rc<LinkedScript>,
    locals: Vec<Option<ScriptValue>>,
}

impl EvaluatedTask {
    pub fn text_with_limit(&self) -> String {
        let limit = self
            .moves_allowed
            .map(|allowed| format!(" ({} at most)", counted(allowed, "move")));
        format!("{}{}", self.text, limit.unwrap_or_default())
    }

    /// For a prediction, the commands that the learner is shown. What the solution says or expects
    /// would give the answer away.
    pub fn commands_shown(&self) -> Option<String> {
        let is_shown = |stmt: &&Stmt| match &stmt.kind {
            StmtKind::Act(Action::Note(_)) => false,
            StmtKind::Template(template) => !matches!(**template, Template::Note(..)),
            StmtKind::Command(command) => {
                !matches!(**command, Command::Expect(_) | Command::Print(_))
            }
            _ => true,
        };
        let commands = joined(self.task.solution.iter().filter(is_shown), "; ");
        (matches!(self.task.goal, Goal::Predict(_)) && !commands.is_empty()).then_some(commands)
    }

    /// Whether the goal holds for the games of `attempt`, using the variables and procedures of
    /// `lesson`.
    pub fn is_met(
        &self,
        attempt: &Interpreter,
        lesson: &Interpreter,
        frontend: &mut dyn Frontend,
    ) -> Result<bool, Stop> {
        let Goal::Reach(goal) = &self.task.goal else {
            return Ok(false);
        };
        let mut copy = Interpreter {
            bindings: lesson.bindings.clone(),
            ..attempt.checkpoint()
        };
        copy.state.draws = lesson.state.draws;
        self.run_in(&mut copy, frontend).holds(goal)
    }

    pub fn run_solution(
        &self,
        session: &mut Interpreter,
        frontend: &mut dyn Frontend,
    ) -> Result<(), Stop> {
        self.run_in(session, frontend)
            .block(&self.task.solution)
            .map(drop)
    }

    /// Plays the solution, and gives the value that a prediction asks for.
    pub fn predicted(&self, session: &mut Interpreter) -> Option<ScriptValue> {
        let (Goal::Predict(value), mut silent) = (&self.task.goal, Silent) else {
            return None;
        };
        let mut run = self.run_in(session, &mut silent);
        run.block(&self.task.solution).ok()?;
        value.evaluate(&mut run).ok()
    }

    pub fn place(&self) -> Place {
        self.linked.source.place(self.span.range())
    }

    /// A run that sees the task's script and local variables.
    fn run_in<'a>(&self, session: &'a mut Interpreter, frontend: &'a mut dyn Frontend) -> Run<'a> {
        let mut run = Run::new(session, frontend, OnFailure::Stop);
        run.linked = Rc::clone(&self.linked);
        run.locals = self.locals.clone();
        run
    }
}

impl Run<'_> {
    #[inline(never)]
    pub(super) fn expect_error(
        &mut self,
        code: Option<&Arg<ErrorCode>>,
        inner: &Stmt,
        stmt: &Stmt,
    ) -> Result<Flow, Stop> {
        self.report_expectation(stmt);
        let code = code.map(|code| code.get(self)).transpose()?;
        let on_failure = std::mem::replace(&mut self.frame.on_failure, OnFailure::Stop);
        let result = self.with_context(Context::TaskOrExpectError, |run| {
            run.block(std::slice::from_ref(inner))
        });
        self.frame.on_failure = on_failure;
        match result {
            Err(Stop::Failed(refusal)) => {
                if let Some(code) = code.filter(|&code| code != refusal.code()) {
                    self.fail_unless_updated(stmt, Mismatch::wrong_error_code(code, &refusal))?;
                }
                self.answer(stmt, Body::Refused(refusal).into())
                    .map(|()| Flow::Next)
            }
            Ok(_) | Err(Stop::Quit) => Err(Mismatch::no_error(code, inner).into()),
            Err(stop) => Err(stop),
        }
    }

    #[inline(never)]
    pub(super) fn task(&mut self, task: &Rc<Task>, stmt: &Stmt) -> Result<Flow, Stop> {
        if self.is_supposing() {
            let message = "`task` cannot stand inside `suppose`";
            return Err(Problem::new(ErrorCode::Syntax, message).into());
        }
        let evaluated = EvaluatedTask {
            text: task.text.get(self)?,
            moves_allowed: self.evaluate_optional_count(&task.within)?,
            hint: task.hint.as_ref().map(|hint| hint.get(self)).transpose()?,
            task: Rc::clone(task),
            span: stmt.span,
            linked: Rc::clone(&self.linked),
            locals: self.locals[self.frame.first_local..].to_vec(),
        };
        if let Some(rules) = self.frontend.lesson_rules() {
            rules.begin_task(&evaluated, self.interpreter);
        }
        let first_step = self.interpreter.state.journal.entries().len();
        let solved = self.with_context(Context::TaskOrExpectError, |run| run.block(&task.solution));
        if matches!(solved, Err(Stop::Quit)) {
            self.report_skipped(std::slice::from_ref(stmt));
        }
        solved?;
        self.report_expectation(stmt);
        let goal = match &task.goal {
            Goal::Reach(goal) => goal,
            Goal::Predict(value) => {
                let value = value.evaluate(self)?;
                if let Some(rules) = self.frontend.lesson_rules() {
                    rules.end_task(self.interpreter, Some(value));
                }
                return self.answer_done(stmt);
            }
        };
        if let Some(rules) = self.frontend.lesson_rules() {
            rules.end_task(self.interpreter, None);
        }
        let moves = self.interpreter.state.journal.moves_since(first_step);
        if let Some(mismatch) = self.check(goal)? {
            return Err(mismatch
                .problem
                .with_help("the task's solution has to reach its goal")
                .into());
        }
        if let Some(allowed) = evaluated.moves_allowed.filter(|&allowed| moves > allowed) {
            let message = format!(
                "expected a solution within {}, but it takes {moves}",
                counted(allowed, "move")
            );
            return Err(Problem::new(ErrorCode::Expectation, message).into());
        }
        self.answer_done(stmt)
    }

    #[inline(never)]
    pub(super) fn test(
        &mut self,
        name: &Arg<String>,
        body: &[Stmt],
        stmt: &Stmt,
    ) -> Result<Flow, Stop> {
        let name = name.get(self)?;
        // The grammar refuses this too, but cannot see through a call or a `source`.
        if self.is_in_test() {
            return Err(
                Problem::new(ErrorCode::Syntax, "`test` cannot stand inside a test").into(),
            );
        }
        let is_wanted = self
            .frontend
            .lesson_rules()
            .is_none_or(|rules| rules.runs_tests())
            && self
                .frontend
                .test_observer()
                .is_none_or(|observer| observer.begin_test(&name));
        if !is_wanted {
            return Ok(Flow::Next);
        }
        // The test runs on a copy of the session, which is then thrown away.
        let copy = Box::new(self.interpreter.checkpoint());
        let original = Box::new(std::mem::replace(self.interpreter, *copy));
        let locals = self.locals.clone();
        let steps_before = self.steps;
        let result = self.with_context(Context::Test(name), |run| run.block(body));
        *self.interpreter = *original;
        self.locals = locals;
        match self.frontend.test_observer() {
            Some(observer) => observer.end_test(result.map(drop))?,
            None => result.map(drop)?,
        }
        if self.steps > self.interpreter.max_steps && self.endless_tests < MAX_ENDLESS_TESTS {
            self.steps = steps_before;
            self.endless_tests += 1;
        }
        self.answer_done(stmt)
    }
}
