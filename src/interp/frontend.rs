//! What the interpreter needs from a front end. Every front end shows output. The few that also
//! watch tests or run lessons do so through the traits in `hooks.rs`.

use std::path::{Path, PathBuf};

use super::hooks::{LessonRules, Mirror, StatementObserver, TestObserver};
use super::{Answer, Interpreter, Stop};
use crate::base::budget::{Interrupted, Watch};
use crate::base::cause::Cause;
use crate::base::problem::{Problem, Warning};
use crate::lang::ExportOptions;
use crate::session::{GameKind, Journal};

/// A command that takes over the terminal until the user leaves it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TerminalMode {
    /// Steps through a file, or else through the session.
    Replay(Option<PathBuf>),
    Play,
    Tutorial,
    Puzzles(GameKind),
}

/// A session as the content of a file.
pub struct Exported {
    pub bytes: Vec<u8>,
    pub warning: Option<Warning>,
}

/// Makes what `export` writes to a path.
pub type Exporter = fn(&Journal, &Path, ExportOptions, Watch) -> Result<Exported, Problem>;

/// Lets the user interrupt a run, as with Ctrl-C.
pub trait Watcher {
    /// Whether the user wants the run stopped. The interpreter asks before each statement, so this
    /// must be cheap.
    fn is_interrupted(&self) -> bool {
        false
    }

    /// The solvers call this now and then during a search, so it can also turn a spinner.
    fn watch(&self) -> Result<(), Interrupted> {
        if self.is_interrupted() {
            Err(Interrupted)
        } else {
            Ok(())
        }
    }
}

/// The watcher of a run that nobody can interrupt.
pub struct Unwatched;

impl Watcher for Unwatched {}

/// The front end of a run whose output nobody wants.
pub struct Silent;

impl Watcher for Silent {}

impl Frontend for Silent {}

/// Receives the output of a run.
pub trait Frontend: Watcher {
    /// Shows the answer to one statement. An error, such as a closed pipe, ends the run.
    fn answer(&mut self, _answer: &Answer) -> Result<(), Stop> {
        Ok(())
    }

    /// Whether `answer` is also called for statements that have nothing to say, such as `let`.
    /// The interpreter asks once, when a run begins.
    fn wants_empty_answers(&self) -> bool {
        false
    }

    /// Shows a failure under `--keep-going`. Returning an error ends the run after all.
    fn failure(&mut self, problem: Problem) -> Result<(), Stop> {
        Err(Stop::Fatal(problem))
    }

    fn warning(&mut self, _warning: Warning) {}

    fn warnings(&mut self, warnings: Vec<Warning>) {
        for warning in warnings {
            self.warning(warning);
        }
    }

    /// Carries out `play`, `replay`, `tutorial` or `puzzles`.
    fn enter_mode(
        &mut self,
        _mode: TerminalMode,
        _interpreter: &mut Interpreter,
    ) -> Result<(), Stop> {
        Err(Problem::new(
            Cause::Unavailable,
            "this command needs a terminal of its own, and has none here",
        )
        .into())
    }

    /// Lessons and players in a match have none.
    fn exporter(&self) -> Option<Exporter> {
        None
    }

    /// How an answer is put in words for a note. Only the front ends of free play keep answers.
    fn wording(&self) -> Option<fn(&Answer) -> Vec<String>> {
        None
    }

    fn test_observer(&mut self) -> Option<&mut dyn TestObserver> {
        None
    }

    fn lesson_rules(&mut self) -> Option<&mut dyn LessonRules> {
        None
    }

    fn mirror(&mut self) -> Option<&mut dyn Mirror> {
        None
    }

    fn statement_observer(&mut self) -> Option<&mut dyn StatementObserver> {
        None
    }
}
