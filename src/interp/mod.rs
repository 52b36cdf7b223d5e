//! Runs statements: variables, conditions, asking the strategy, and the commands that touch files.

mod answer;
mod appending;
mod bindings;
mod calls;
mod checks;
mod computed_argument;
mod conditions;
mod control;
mod frontend;
mod functions;
mod hooks;
mod maze;
mod mismatch;
mod playback;
mod prompt;
mod questions;
mod run;
mod simple;
mod sourcing;
mod space;
mod stop;
mod supposing;
mod value_functions;
mod writing;

use std::cell::RefCell;
use std::rc::Rc;

pub use answer::{Answer, Body};
pub use bindings::{LinkedProcedure, LinkedScript};
pub use checks::EvaluatedTask;
pub use frontend::{Exported, Exporter, Frontend, Silent, TerminalMode, Unwatched, Watcher};
pub use hooks::{
    Intent, LessonRules, Mirror, OwnRobots, RobotsReply, StatementObserver, TestObserver,
};
pub use mismatch::{Correction, Mismatch};
pub use playback::play_back;
pub use run::{OnFailure, Run};
pub use stop::Stop;

use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::limits;
use crate::base::problem::{Problem, Warning};
use crate::base::rng::{Rng, Seed};
use crate::base::source::Dialect;
use crate::files::{Files, Overwrite};
use crate::lang::load::Script;
use crate::lang::{KnownNames, assignment};
use crate::recording::{Autosave, Recorder};
use crate::session::{Action, Effect, Entry, Journal, Refusal, Session};
use crate::space::{Game, Solver};
use bindings::Bindings;
pub use bindings::SavedBindings;

/// Both games, and the steps that have led to them. A copy shares those, and so is cheap.
#[derive(Clone)]
pub struct GameState {
    session: Session,
    journal: Journal,
    /// Roughly how much memory the journal takes.
    journal_bytes: usize,
    /// How often `random` and `pick` were called since the seed was set.
    pub draws: u64,
    supposition: Option<supposing::Supposition>,
}

/// The recordings that each step is written to.
#[derive(Default)]
pub struct Outputs {
    recorder: Option<Recorder>,
    pub autosave: Autosave,
}

/// What lasts from one statement to the next.
pub struct Interpreter {
    pub state: GameState,
    pub bindings: Bindings,
    pub outputs: Outputs,
    solver: Solver,
    pub own_robots: Option<Rc<RefCell<dyn OwnRobots>>>,
    pub files: Rc<dyn Files>,
    pub max_steps: u64,
}

impl Interpreter {
    pub fn new(seed: Seed, files: Rc<dyn Files>) -> Self {
        Self::continuing(Session::new(seed), Journal::new(seed), None, files)
    }

    /// Continues `session`, which must be the result of playing `journal`.
    pub fn continuing(
        session: Session,
        journal: Journal,
        recorder: Option<Recorder>,
        files: Rc<dyn Files>,
    ) -> Self {
        Self {
            state: GameState {
                session,
                journal,
                journal_bytes: 0,
                draws: 0,
                supposition: None,
            },
            bindings: Bindings::default(),
            outputs: Outputs {
                recorder,
                ..Outputs::default()
            },
            solver: Solver::default(),
            own_robots: None,
            files,
            max_steps: limits::STEPS,
        }
    }

    /// Replays `journal` and continues from its end, without recording.
    pub fn from_journal(journal: Journal, files: Rc<dyn Files>) -> Self {
        Self::continuing(journal.session(), journal, None, files)
    }

    /// A copy of the games, the history, the variables and the procedures. It records nowhere.
    pub fn checkpoint(&self) -> Self {
        Self {
            state: self.state.clone(),
            bindings: self.bindings.clone(),
            outputs: Outputs::default(),
            solver: Solver::default(),
            own_robots: self.own_robots.clone(),
            files: Rc::clone(&self.files),
            max_steps: self.max_steps,
        }
    }

    /// Puts a game in place of the session's own, to be looked at. No journal leads to it, so it
    /// must not be played on.
    pub fn look_at(&mut self, game: Game) {
        self.state.session = self.state.session.with_only(game);
        self.state.journal = Journal::new(self.state.session.seed());
    }

    pub fn session(&self) -> &Session {
        &self.state.session
    }

    pub fn journal(&self) -> &Journal {
        &self.state.journal
    }

    /// Starts a recording that a person has asked for, in place of any that is running.
    pub fn record(&mut self, path: &std::path::Path, overwrite: Overwrite) -> Result<(), Problem> {
        let files = self.files.unguarded(path).unwrap_or(&*self.files);
        self.outputs.recorder = Some(Recorder::create(
            files,
            path,
            overwrite,
            &self.state.journal,
        )?);
        Ok(())
    }

    pub fn stop_recording(&mut self) {
        self.outputs.recorder = None;
    }

    /// The file that `record` is writing, if any.
    pub fn recording_path(&self) -> Option<&std::path::Path> {
        Some(&self.outputs.recorder.as_ref()?.path)
    }

    /// Applies an action and records it, so that the step is saved before its answer is shown.
    pub fn apply(
        &mut self,
        action: Action,
        mut warn: impl FnMut(Warning),
    ) -> Result<Effect, Problem> {
        Ok(self.try_apply(Entry::of(action), &mut warn)??)
    }

    /// Like [`Self::apply`], but keeps the two kinds of failure apart: the outer error is a failure
    /// to store or record the step, and the inner one is a refusal by the game.
    pub fn try_apply(
        &mut self,
        mut entry: Entry,
        warn: &mut dyn FnMut(Warning),
    ) -> Result<Result<Effect, Refusal>, Problem> {
        let action = &entry.action;
        self.count_memory(size_of::<Entry>() + size_of::<u32>() + action.own_bytes())?;
        if matches!(action, Action::Seed(_)) {
            self.state.draws = 0;
        }
        let result = self.state.session.apply(action);
        entry.refused = result.is_err();
        self.state.journal.push(entry);
        let files = &*self.files;
        let games = self.state.session.games();
        let written = match &mut self.outputs.recorder {
            Some(recorder) => recorder.append(files, &self.state.journal, &result, games),
            None => Ok(None),
        };
        if let Some(warning) =
            self.outputs
                .autosave
                .save(files, &self.state.journal, &result, games)
        {
            warn(warning);
        }
        match written {
            Ok(None) => {}
            Ok(Some(warning)) => warn(warning),
            Err(mut problem) => {
                self.outputs.recorder = None;
                problem.message += "; the recording has stopped before this command";
                let help = "the command was carried out and the game is not lost: `record FILE` writes the whole session anew";
                return Err(problem.with_help(help));
            }
        }

        Ok(result)
    }

    fn count_memory(&mut self, bytes: usize) -> Result<(), Problem> {
        self.state.journal_bytes += bytes;
        if !self.is_over_memory_limit() {
            return Ok(());
        }
        let message = format!(
            "the session has reached the limit of {} MB for what it remembers",
            limits::SESSION_MB
        );
        let help = "it keeps every command, board and maze, for `record`; part the work into several scripts";
        Err(Problem::new(ErrorCode::Limit, message).with_help(help))
    }

    /// Whether the journal has outgrown its memory limit.
    fn is_over_memory_limit(&self) -> bool {
        self.state.journal_bytes > limits::SESSION_MB << 20
    }

    pub fn too_many_steps(&self) -> Problem {
        Problem::new(
            Cause::TooManySteps,
            format!(
                "the run passed the limit of {} commands and loop rounds",
                self.max_steps
            ),
        )
    }

    /// Sets variables from `NAME=VALUE`.
    pub fn assign(&mut self, assignments: &[String]) {
        for (name, value) in assignments.iter().filter_map(|written| assignment(written)) {
            self.bindings.set(&name, value);
        }
    }

    /// What a person who types into this session can name.
    pub fn known(&self) -> KnownNames {
        let games = self.state.session.games();
        let dialect = if games.maze_if(games.last_used).is_some() {
            Dialect::MazePrompt
        } else {
            Dialect::SpaceshipPrompt
        };
        KnownNames {
            dialect,
            ..self.bindings.known()
        }
    }

    /// Allocates a slot for each of a script's names. The slots are also valid in any later
    /// checkpoint.
    pub fn link(&mut self, script: &Script) -> Rc<LinkedScript> {
        self.bindings.link(Rc::clone(&script.source), &script.names)
    }

    /// The random numbers for the next generated board or maze.
    fn generator_rng(&self) -> Rng {
        Rng::for_generator(self.state.session.seed(), self.generator_uses())
    }

    fn generator_uses(&self) -> u64 {
        match self.state.supposition {
            Some(supposition) => supposition.generator_uses,
            None => self.state.journal.generator_uses(),
        }
    }
}
