//! A session as the browser stores it, beside its recording. A reload and the Stop button both go back to that.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::protocol::{Input, Response};
use super::{Answered, App, one};
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::controller::Controller;
use crate::files::{MemoryFiles, Overwrite};
use crate::interp::{Interpreter, Unwatched};
use crate::lesson::Progress;
use crate::recording::{Autosave, Recorder, Replay};
use crate::session::{GameKind, Journal};
use crate::view::BoardSnapshot;

const VERSION: u64 = 1;
const TAPE: &str = "session";

#[derive(Serialize, Deserialize)]
pub struct Saved {
    version: u64,
    /// A script that sets the variables and defines the procedures.
    names: String,
    draws: u64,
    shows_maze: bool,
    hand_in: Option<String>,
    /// The files that are being stepped through.
    viewed: Vec<String>,
    #[serde(rename = "sitting")]
    lesson_inputs: LessonInputs,
}

/// How things stood when a lesson or a puzzle began, and every input since. The core is
/// deterministic, so these bring it all back.
#[derive(Clone, Serialize, Deserialize)]
pub struct LessonInputs {
    pub files: BTreeMap<String, String>,
    pub progress: Progress,
    pub puzzles_seen: usize,
    pub inputs: Vec<Input>,
}

impl LessonInputs {
    pub fn with(mut self, input: Input) -> Self {
        self.inputs.push(input);
        self
    }
}

impl App {
    pub(super) fn lesson_inputs_from_now(&self) -> LessonInputs {
        LessonInputs {
            files: self.files.texts(0),
            progress: self.controller.progress().clone(),
            puzzles_seen: self.controller.puzzles_seen,
            inputs: Vec::new(),
        }
    }

    /// Goes on from a journal in a session of its own. The files stay.
    pub(super) fn begin_session(&mut self, journal: Journal) -> Answered {
        self.controller.leave();
        let (tape, mut free_play) =
            (Rc::new(MemoryFiles::default()), Interpreter::from_journal(journal, self.files.clone()));
        free_play.autosave = Autosave::On(
            Recorder::create(&*tape, Path::new(TAPE), Overwrite::Force, free_play.journal()).map_err(one)?,
        );
        self.controller = Controller::new(free_play, self.controller.progress.clone());
        self.controller.hand_ins = Some("hand-ins".into());
        (self.tape, self.sent, self.lesson_inputs) = (tape, 0, None);
        Ok(())
    }

    pub(super) fn save(&mut self, response: &mut Response) {
        let added = self.tape.texts(self.sent).remove(TAPE).unwrap_or_default();
        let is_new = self.sent == 0;
        self.sent += added.len();
        response.recorded = Some((is_new, added));
        let free_play = &self.controller.free_play;
        response.saved = Some(Saved {
            version: VERSION,
            names: free_play.bindings.as_script(),
            draws: free_play.draws,
            shows_maze: free_play.session().games().last_used == GameKind::Maze,
            hand_in: self.hand_in.clone(),
            viewed: self.viewed.as_ref().map(|(_, names)| names.clone()).unwrap_or_default(),
            lesson_inputs: self.lesson_inputs.clone().unwrap_or_else(|| self.lesson_inputs_from_now()),
        });
    }

    pub(super) fn restore(&mut self, saved: Option<(Saved, String)>, response: &mut Response) -> Answered {
        let Some((saved, recording)) = saved else { return self.begin_session(Journal::default()) };
        if saved.version > VERSION {
            return Err(one(Problem::new(ErrorCode::Io, "this session was saved by a newer gridplay")));
        }
        let journal = Replay::new(Cursor::new(recording), Path::new(TAPE))
            .and_then(|mut replay| replay.journal())
            .map_err(one)?;
        self.files = Rc::default();
        for (name, text) in saved.lesson_inputs.files {
            self.files.insert(Path::new(&name), text.into());
        }
        self.begin_session(journal)?;
        self.controller.command(&saved.names, &Unwatched);
        if saved.shows_maze != (self.controller.game_in_view() == GameKind::Maze) {
            self.controller.command(if saved.shows_maze { "maze show" } else { "show" }, &Unwatched);
        }
        self.controller.snapshot = BoardSnapshot::of(self.controller.free_play.session().games());
        (self.controller.free_play.draws, self.controller.puzzles_seen, self.hand_in) =
            (saved.draws, saved.lesson_inputs.puzzles_seen, saved.hand_in);
        if !saved.lesson_inputs.inputs.is_empty() {
            self.controller.progress = saved.lesson_inputs.progress;
        }
        for input in saved.lesson_inputs.inputs {
            self.input(input)?;
        }
        self.controller.to_animate.clear();
        if saved.viewed.is_empty() { Ok(()) } else { self.open(saved.viewed, response) }
    }
}
