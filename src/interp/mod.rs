//! Runs statements: variables, conditions, asking the strategy, and the commands that touch files.

mod answer;
mod conditions;
mod control;
mod frontend;
mod maze;
mod mismatch;
mod playback;
mod scope;
mod simple;
mod space;
mod stop;

use std::collections::HashMap;
use std::rc::Rc;

pub use answer::{Answer, Body};
pub use control::{OnFailure, Run};
pub use frontend::{Frontend, Request, Watcher};
pub use mismatch::{Mismatch, Truth};
pub use playback::play_back;
pub use stop::Stop;

use crate::base::code::ErrorCode;
use crate::base::limits;
use crate::base::problem::{Problem, Warning};
use crate::base::rng::{Rng, Seed};
use crate::base::source::Source;
use crate::files::{Files, Overwrite};
use crate::lang::Task;
use crate::recording::{Autosave, Recorder};
use crate::session::{Action, Effect, Entry, Journal, Session, Which};
use crate::space::Solver;
use scope::Scope;

/// A session with everything that outlives a statement.
pub struct Interpreter {
    session: Session,
    journal: Journal,
    variables: HashMap<String, i64, rustc_hash::FxBuildHasher>,
    solver: Solver,
    recorder: Option<Recorder>,
    /// Whether the maze has not been used since the session was resumed, so that a bare move is the ship's.
    is_maze_left_behind: bool,
    pub files: Rc<dyn Files>,
    pub autosave: Autosave,
    pub max_steps: u64,
}

impl Interpreter {
    pub fn new(seed: Seed, files: Rc<dyn Files>) -> Self {
        Self::continuing(Session::new(seed), Journal::new(seed), None, files)
    }

    /// Carries on from the session that a journal came to.
    pub fn continuing(
        session: Session,
        journal: Journal,
        recorder: Option<Recorder>,
        files: Rc<dyn Files>,
    ) -> Self {
        let (variables, solver, autosave) = Default::default();
        Self {
            session,
            journal,
            variables,
            solver,
            recorder,
            is_maze_left_behind: true,
            files,
            autosave,
            max_steps: limits::STEPS,
        }
    }

    /// Carries on from a journal's end, without writing to where it came from.
    pub fn after(journal: Journal, files: Rc<dyn Files>) -> Self {
        let Ok(session) = journal.replay(|_, _, _| Ok::<(), std::convert::Infallible>(()));
        Self::continuing(session, journal, None, files)
    }

    /// A copy of the games, the history and the variables. It records nowhere.
    pub fn checkpoint(&self) -> Self {
        Self {
            variables: self.variables.clone(),
            is_maze_left_behind: self.is_maze_left_behind,
            ..Self::continuing(self.session.clone(), self.journal.clone(), None, Rc::clone(&self.files))
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// Starts a recording, in place of any that is running.
    pub fn record(&mut self, path: &std::path::Path, overwrite: Overwrite) -> Result<(), Problem> {
        self.recorder = Some(Recorder::create(&*self.files, path, overwrite, &self.journal)?);
        Ok(())
    }

    /// Applies an action, and records it before anybody hears the answer.
    pub fn apply(&mut self, action: Action, warn: impl FnOnce(Warning)) -> Result<Effect, Problem> {
        self.enter(action, false, warn)
    }

    fn enter(
        &mut self,
        action: Action,
        generated: bool,
        warn: impl FnOnce(Warning),
    ) -> Result<Effect, Problem> {
        let result = self.session.apply(&action);
        self.is_maze_left_behind &= !result.as_ref().is_ok_and(|effect| effect.changed(Which::Maze));
        let entry = Entry { action, refused: result.is_err(), generated };
        let games = self.session.games();
        let written =
            self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.append(&entry, &result, games));
        self.journal.push(entry);
        if let Some(warning) = self.autosave.save(&self.journal, &result, games) {
            warn(warning);
        }
        if let Err(error) = written
            && let Some(Recorder { path, .. }) = self.recorder.take()
        {
            let message = format!(
                "cannot write {}: {error}; the recording has stopped before this command",
                path.display()
            );
            let help = "the command was carried out and the game is not lost: `record FILE` writes the whole session anew";
            return Err(Problem::new(ErrorCode::Io, message).with_help(help));
        }
        Ok(result?)
    }

    /// How many moves a task allows, if it says.
    pub fn moves_allowed(&self, task: &Task, source: &Source) -> Result<Option<usize>, Problem> {
        Scope { interpreter: self, source }.optional_count(&task.within)
    }

    pub fn too_many_steps(&self) -> Problem {
        Problem::new(
            ErrorCode::Limit,
            format!("the run passed the limit of {} commands and loop rounds", self.max_steps),
        )
        .with_help("if this is no endless loop, `--max-steps N` raises the limit")
    }

    fn set_variable(&mut self, name: &str, value: i64) {
        match self.variables.get_mut(name) {
            Some(variable) => *variable = value,
            None => drop(self.variables.insert(name.to_owned(), value)),
        }
    }

    fn generator_rng(&self) -> Rng {
        Rng::for_generator(self.session.seed(), self.journal.generator_uses())
    }
}
