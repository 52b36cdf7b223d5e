//! What the interpreter needs from a front end.

use super::{Answer, EvaluatedTask, Interpreter, Mismatch, Stop};
use crate::base::budget::Interrupted;
use crate::base::code::ErrorCode;
use crate::base::problem::{Problem, Warning};
use crate::base::source::Source;
use crate::lang::Stmt;
use crate::session::{Action, Games};

/// Something that takes over the terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TerminalMode {
    Play,
    Tutorial,
}

/// What a statement is about to do, as a lesson cares.
#[derive(Clone, Copy)]
pub enum Intent<'a> {
    /// Any action but a move that the strategy answers.
    Act(&'a Action),
    Autoplay,
    Search,
}

/// Whoever waits for a run, and may stop it.
pub trait Watcher {
    /// Whether the user wants the run stopped. Asked before each statement, so it must be cheap.
    fn is_interrupted(&self) -> bool {
        false
    }

    /// Called now and then during a search.
    fn watch(&self) -> Result<(), Interrupted> {
        if self.is_interrupted() { Err(Interrupted) } else { Ok(()) }
    }
}

/// Nobody.
impl Watcher for () {}

pub trait Frontend: Watcher {
    /// Shows what a simple statement came to. An error, such as a closed pipe, ends the run.
    fn answer(&mut self, _answer: &Answer) -> Result<(), Stop> {
        Ok(())
    }

    /// Whether to be told of statements such as `let` too, which have nothing to say. It is asked once a run.
    fn wants_empty_answers(&self) -> bool {
        false
    }

    /// Asked beforehand, and may refuse.
    fn permit(&mut self, _intent: Intent, _interpreter: &mut Interpreter) -> Result<(), Problem> {
        Ok(())
    }

    /// Whether to call [`Self::passed`]. It is asked once a run.
    fn follows_statements(&self) -> bool {
        false
    }

    /// Told of each statement that is over, however it went.
    fn passed(&mut self, _stmt: &Stmt, _source: &Source, _games: &Games) {}

    /// Shows a failure under `--keep-going`, or ends the run with it after all.
    fn failure(&mut self, problem: Problem) -> Result<(), Stop> {
        Err(Stop::Fatal(problem))
    }

    fn warning(&mut self, _warning: Warning) {}

    fn warnings(&mut self, warnings: Vec<Warning>) {
        for warning in warnings {
            self.warning(warning);
        }
    }

    fn request(&mut self, _request: TerminalMode, _interpreter: &mut Interpreter) -> Result<(), Stop> {
        Err(Problem::new(ErrorCode::Io, "this command needs a terminal of its own, and has none here").into())
    }

    /// Told of a task before its solution runs, so that a learner can try it first.
    fn task(&mut self, _task: &EvaluatedTask, _interpreter: &Interpreter) -> Result<(), Stop> {
        Ok(())
    }

    /// Told when a task's solution has run.
    fn task_solved(&mut self, _interpreter: &Interpreter) {}

    /// Returns whether the test with this name is to run.
    fn begin_test(&mut self, _name: &str) -> bool {
        true
    }

    /// Told how that test ended. Returns how the script is to take it.
    fn end_test(&mut self, result: Result<(), Stop>) -> Result<(), Stop> {
        result
    }

    /// Told of each `expect` and each task's goal that is looked at.
    fn expecting(&mut self, _stmt: &Stmt, _source: &Source) {}

    /// Told of statements that `quit` keeps from running.
    fn left_out(&mut self, _statements: &[Stmt], _source: &Source) {}

    /// Offered an expectation that failed outside any loop, task or sourced file. Returns whether
    /// it was mended, and so is no failure.
    fn mend(&mut self, _stmt: &Stmt, _mismatch: &Mismatch) -> bool {
        false
    }
}
