//! A session as the browser stores it, beside its recording. A reload and the Stop button both go back to that.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::migration::SavedV1;
use super::protocol::Response;
use super::{Answered, App, damaged, one};
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::controller::Controller;
use crate::export::pack::Pack;
use crate::files::{MemoryFiles, Overwrite};
use crate::interp::{Interpreter, Unwatched};
use crate::lesson::{Course, CourseState, Lesson};
use crate::recording::{Autosave, Recorder, Replay};
use crate::session::{GameKind, Journal};
use crate::view::BoardSnapshot;

pub const VERSION: u64 = 2;
const RECORDING_NAME: &str = "session";

#[derive(Serialize, Deserialize)]
pub struct Saved {
    pub version: u64,
    /// A script that sets the variables and defines the procedures.
    pub names: String,
    pub draws: u64,
    pub shows_maze: bool,
    /// The files that are open in the viewer.
    pub viewed: Vec<String>,
    pub files: BTreeMap<String, String>,
    pub puzzles_seen: usize,
    pub course: Option<SavedCourse>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedCourse {
    /// A teacher's lesson. Without one, the course is the puzzles or the built-in lessons.
    lesson: Option<Pack>,
    state: CourseState,
}

impl App {
    /// Goes on from a journal in a session of its own. The files stay.
    pub(super) fn begin_session(&mut self, journal: Journal) -> Answered {
        let recording = Rc::new(MemoryFiles::default());
        let mut free_play = Interpreter::from_journal(journal, self.files.clone());
        let recorder =
            Recorder::create(&*recording, Path::new(RECORDING_NAME), Overwrite::Force, free_play.journal())
                .map_err(one)?;
        free_play.autosave = Autosave::On(recorder);
        self.controller = Controller::new(free_play, Rc::clone(&self.controller.store));
        self.recording = recording;
        self.recording_sent = 0;
        self.lesson = None;
        Ok(())
    }

    pub(super) fn saved(&self) -> Saved {
        let free_play = &self.controller.free_play;
        Saved {
            version: VERSION,
            names: free_play.bindings.as_script(),
            draws: free_play.draws,
            shows_maze: free_play.session().games().last_used == GameKind::Maze,
            viewed: self.viewed.as_ref().map(|(_, names)| names.clone()).unwrap_or_default(),
            files: self.files.texts(0),
            puzzles_seen: self.controller.puzzles_seen,
            course: self
                .controller
                .course()
                .map(|course| SavedCourse { lesson: self.lesson.clone(), state: course.state() }),
        }
    }

    pub(super) fn save(&mut self, response: &mut Response) {
        let added = self.recording.texts(self.recording_sent).remove(RECORDING_NAME).unwrap_or_default();
        let is_new = self.recording_sent == 0;
        self.recording_sent += added.len();
        response.recorded = Some((is_new, added));
        response.saved = Some(self.saved());
    }

    pub(super) fn restore(&mut self, stored: Option<(Value, String)>, response: &mut Response) -> Answered {
        let Some((stored, recording)) = stored else { return self.begin_session(Journal::default()) };
        let saved: Saved = match stored["version"].as_u64() {
            Some(1) => SavedV1::deserialize(stored)
                .map_err(damaged)?
                .migrate(recording.clone(), &self.controller.store)?,
            Some(newer) if newer > VERSION => {
                return Err(one(Problem::new(ErrorCode::Io, "this session was saved by a newer gridplay")));
            }
            _ => Saved::deserialize(stored).map_err(damaged)?,
        };
        let viewed = saved.viewed.clone();
        self.open_saved(saved, recording)?;
        if viewed.is_empty() { Ok(()) } else { self.open(viewed, response) }
    }

    pub(super) fn open_saved(&mut self, saved: Saved, recording: String) -> Answered {
        let journal = Replay::new(Cursor::new(recording), Path::new(RECORDING_NAME))
            .and_then(|mut replay| replay.journal())
            .map_err(one)?;
        self.files = Rc::default();
        for (name, text) in saved.files {
            self.files.insert(Path::new(&name), text.into());
        }
        self.begin_session(journal)?;
        let controller = &mut self.controller;
        controller.command(&saved.names, &Unwatched);
        if saved.shows_maze != (controller.game_in_view() == GameKind::Maze) {
            controller.command(if saved.shows_maze { "maze show" } else { "show" }, &Unwatched);
        }
        controller.snapshot = BoardSnapshot::of(controller.free_play.session().games());
        controller.free_play.draws = saved.draws;
        controller.puzzles_seen = saved.puzzles_seen;
        if let Some(course) = saved.course {
            self.restore_course(course)?;
        }
        self.controller.to_animate.clear();
        Ok(())
    }

    fn restore_course(&mut self, SavedCourse { lesson, state }: SavedCourse) -> Answered {
        let (files, store) = (Rc::clone(&self.controller.free_play.files), Rc::clone(&self.controller.store));
        let course = match (&lesson, &state.puzzles) {
            (Some(pack), _) => {
                let (lesson, files) = self.lesson_in(pack)?;
                Course::of_lessons(vec![lesson], files, store)
            }
            (None, Some(series)) => Course::of_puzzles(series.clone(), files, store),
            (None, None) => Course::of_lessons(Lesson::built_in()?, files, store),
        };
        self.controller.restore_course(course, &state, &Unwatched);
        self.lesson = lesson;
        Ok(())
    }
}
