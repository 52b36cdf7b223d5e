//! The roles that a front end may take beside showing output. It offers each through a method of
//! `Frontend`.

use super::{EvaluatedTask, Interpreter, Mismatch, Stop};
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::lang::{Cond, ScriptValue, Stmt};
use crate::recording::SessionLog;
use crate::session::{Action, Games, Refusal};
use crate::space::{Game, RobotStep, UserMove};

/// Follows a script's tests and expectations, for `gridplay test`.
pub trait TestObserver {
    /// Returns whether the test with this name is to run.
    fn begin_test(&mut self, name: &str) -> bool;

    /// Takes the result of the running test. The script goes on unless this returns an error.
    fn end_test(&mut self, result: Result<(), Stop>) -> Result<(), Stop>;

    /// Called for each `expect`, and each task's goal, that the script comes to.
    fn expectation_reached(&mut self, stmt: &Stmt, source: &Source);

    /// Called with the statements that do not run because of a `quit`.
    fn statements_skipped(&mut self, statements: &[Stmt], source: &Source);

    /// Called for an expectation that failed outside any loop, procedure, task or sourced file.
    /// Returns whether `--update` has rewritten it, in which case it does not count as a failure.
    fn update_expectation(&mut self, stmt: &Stmt, mismatch: &Mismatch) -> bool;
}

/// What a statement is about to do, as far as a lesson or a match may forbid it or count it as
/// help.
#[derive(Clone, Copy)]
pub enum Intent<'a> {
    /// Any action except a [`Self::Move`].
    Act(&'a Action),
    /// A ship's move that the robots' strategy answers.
    Move(UserMove),
    Write,
    Autoplay,
    /// Asking a solver, as `hint` and `best()` do.
    Search,
}

/// Follows a lesson's tasks, and decides what may be done in them.
pub trait LessonRules {
    /// Called before a statement acts. An error refuses it.
    fn permit(&mut self, _intent: Intent, _interpreter: &Interpreter) -> Result<(), Problem> {
        Ok(())
    }

    /// Called after each action that went into the journal, whether the rules accepted it or not.
    fn after_step(&mut self, _interpreter: &Interpreter) {}

    /// The session that `record` is to write, where that is not the interpreter's own.
    fn recorded_session(&mut self) -> Option<&mut SessionLog> {
        None
    }

    /// Called when the script comes to a task, before the task's solution runs.
    fn begin_task(&mut self, _task: &EvaluatedTask, _interpreter: &Interpreter) {}

    /// Called when the task's solution has run, with the right answer if it asks for a prediction.
    fn end_task(&mut self, _interpreter: &Interpreter, _answer: Option<ScriptValue>) {}

    /// Whether `test` blocks run. A lesson's own tests are for its author, so its reader does not
    /// see them.
    fn runs_tests(&self) -> bool {
        false
    }
}

/// Does the session's steps in another program too, whose robots then play in place of the
/// strategy's.
pub trait Mirror {
    /// Called before a move of the ship is applied, with the strategy's reply. Returns the turn to
    /// play.
    fn robots_turn(
        &mut self,
        _game: &Game,
        _user_move: UserMove,
        ours: Vec<RobotStep>,
    ) -> Vec<RobotStep> {
        ours
    }

    /// Called before an `expect` is judged, with its cells worked out.
    fn expects(&mut self, _cond: &Cond) {}

    /// Called after each action that went into the journal, with its refusal if it was refused.
    fn after_step(&mut self, interpreter: &mut Interpreter, refusal: Option<&Refusal>);
}

/// Sees the games after every statement, for the board that an editor shows beside a line.
pub trait StatementObserver {
    /// Called whether the statement succeeded or failed.
    fn after_statement(&mut self, stmt: &Stmt, source: &Source, games: &Games);
}

/// Robots that play in place of the strategy's, such as a student's program.
pub trait OwnRobots {
    fn reply(&mut self, game: &Game, user_move: UserMove) -> RobotsReply;
}

pub struct RobotsReply {
    /// `None` if they gave no turn that can be played.
    pub steps: Option<Vec<RobotStep>>,
    /// What they did wrong, as a sentence.
    pub foul: Option<String>,
}
