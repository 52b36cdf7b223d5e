//! A session as the browser stores it, beside its recording. A reload and the Stop button both go
//! back to that.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::migration::SavedV1;
use super::protocol::{Response, ScriptFile};
use super::sharing::POSITION_NAME;
use super::viewing::Viewed;
use super::{Answered, App, as_list, damaged};
use crate::base::cause::Cause;
use crate::base::problem::{Problem, Warning};
use crate::controller::{Controller, MAZE_SIZES};
use crate::export::pack::Pack;
use crate::files::{MemoryFiles, Overwrite};
use crate::interp::{Interpreter, SavedBindings, Unwatched};
use crate::lesson::{Course, CourseState, Lesson};
use crate::recording::{Autosave, Recorder, Replay};
use crate::session::{GameKind, Journal};
use crate::view::{BoardSnapshot, TranscriptItem};

pub const VERSION: u64 = 3;
const RECORDING_NAME: &str = "session";

#[derive(Default, Serialize, Deserialize)]
pub struct Saved {
    pub version: u64,
    #[serde(flatten)]
    pub bindings: SavedBindings,
    pub draws: u64,
    pub shows_maze: bool,
    pub viewed: Option<Viewed>,
    /// Only version 2 has this: the files of the link that the session came from.
    #[serde(skip_serializing)]
    pub linked_files: Option<BTreeMap<String, String>>,
    /// The file that `record` is writing.
    pub recorded_to: Option<PathBuf>,
    /// An index into the sizes of a new maze.
    pub maze_size: usize,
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
    /// Goes on from a journal in a session of its own.
    pub(super) fn begin_session(&mut self, journal: Journal) -> Answered {
        let recording = Rc::new(MemoryFiles::default());
        let mut free_play = Interpreter::from_journal(journal, self.files.clone());
        let recorder = Recorder::create(
            &*recording,
            Path::new(RECORDING_NAME),
            Overwrite::Force,
            free_play.journal(),
        )
        .map_err(as_list)?;
        free_play.outputs.autosave = Autosave::On(recorder);
        let Controller {
            maze_size, device, ..
        } = self.controller;
        self.controller = Controller::new(free_play, Rc::clone(&self.controller.store));
        self.controller.maze_size = maze_size;
        self.controller.device = device;
        self.viewed = None;
        self.recording = recording;
        self.recording_sent = 0;
        self.lesson = None;
        Ok(())
    }

    pub(super) fn saved(&self) -> Saved {
        let free_play = &self.controller.free_play;
        Saved {
            version: VERSION,
            bindings: free_play.bindings.saved(),
            draws: free_play.state.draws,
            shows_maze: free_play.session().games().last_used == GameKind::Maze,
            viewed: self.viewed.as_ref().map(|(viewed, _)| viewed.clone()),
            linked_files: None,
            recorded_to: free_play.recording_path().map(Path::to_owned),
            maze_size: self.controller.maze_size,
            puzzles_seen: self.controller.puzzles_seen,
            course: self.controller.course().map(|course| SavedCourse {
                lesson: self.lesson.clone(),
                state: course.state(),
            }),
        }
    }

    pub(super) fn save(&mut self, response: &mut Response) {
        let added = self
            .recording
            .texts(self.recording_sent)
            .remove(RECORDING_NAME)
            .unwrap_or_default();
        let is_new = self.recording_sent == 0;
        self.recording_sent += added.len();
        response.recorded = Some((is_new, added));
        response.saved = Some(self.saved());
    }

    pub(super) fn restore(
        &mut self,
        stored: Option<(Value, String)>,
        response: &mut Response,
    ) -> Answered {
        let Some((stored, recording)) = stored else {
            return self.begin_session(Journal::default());
        };
        let saved: Saved = match stored["version"].as_u64() {
            Some(1) => {
                SavedV1::deserialize(stored)
                    .map_err(damaged)?
                    .migrate(recording.clone(), &self.controller.store)?
                    .0
            }
            Some(newer) if newer > VERSION => {
                return Err(as_list(Problem::new(
                    Cause::Unavailable,
                    "this session was saved by a newer gridplay",
                )));
            }
            _ => Saved::deserialize(stored).map_err(damaged)?,
        };
        let viewed = saved.viewed.clone();
        self.open_saved(saved, recording)?;
        match viewed {
            Some(viewed) => self.view(viewed, response),
            None => Ok(()),
        }
    }

    /// Takes the tries and the files out of a session of version 1, without opening it.
    pub(super) fn migrate(
        &self,
        stored: Value,
        recording: String,
        response: &mut Response,
    ) -> Answered {
        let (_, written) = SavedV1::deserialize(stored)
            .map_err(damaged)?
            .migrate(recording, &self.controller.store)?;
        response.decoded = written
            .into_iter()
            .map(|(name, text)| ScriptFile { name, text })
            .collect();
        Ok(())
    }

    pub(super) fn open_saved(&mut self, mut saved: Saved, recording: String) -> Answered {
        let journal = Replay::new(Cursor::new(recording.clone()), Path::new(RECORDING_NAME))
            .and_then(|mut replay| replay.journal())
            .map_err(as_list)?;
        self.begin_session(journal)?;
        if let Some(files) = saved
            .linked_files
            .filter(|files| !files.keys().eq([POSITION_NAME]))
        {
            saved
                .recorded_to
                .take_if(|path| files.contains_key(&*path.to_string_lossy()));
            // A link's procedures must not come back as typed ones, which may write the person's
            // own files.
            let names = std::mem::take(&mut saved.bindings.names);
            saved
                .bindings
                .defined_in
                .insert(self.add_stored_link(files), names);
        }
        let controller = &mut self.controller;
        saved.bindings.restore(&mut controller.free_play);
        if saved.shows_maze != (controller.game_in_view() == GameKind::Maze) {
            controller.command(
                if saved.shows_maze {
                    "maze show"
                } else {
                    "show"
                },
                &Unwatched,
            );
        }
        controller.snapshot = BoardSnapshot::of(controller.free_play.session().games());
        controller.free_play.state.draws = saved.draws;
        controller.puzzles_seen = saved.puzzles_seen;
        controller.maze_size = saved.maze_size.min(MAZE_SIZES.len() - 1);
        controller.reply.clear();
        if let Some(course) = saved.course {
            self.restore_course(course)?;
        }
        if let Some(path) = saved.recorded_to {
            self.record_again(&path, &recording);
        }
        self.controller.to_animate.clear();
        Ok(())
    }

    /// Goes on with `record` after a reload, unless the file is no longer this session's recording.
    fn record_again(&mut self, path: &Path, recording: &str) {
        let is_intact = self
            .files
            .bytes(path)
            .is_some_and(|bytes| bytes == recording.as_bytes());
        if !is_intact
            || self
                .controller
                .free_play
                .record(path, Overwrite::Force)
                .is_err()
        {
            let message = format!(
                "this session is no longer recorded to {}, since that file has changed",
                path.display()
            );
            self.controller
                .reply
                .push(TranscriptItem::Warning(Warning::new(message)));
        }
    }

    /// A lesson's last page has the results, which another tab may have added to.
    pub(super) fn refresh_results(&mut self) -> Answered {
        let course = self
            .saved()
            .course
            .filter(|_| self.controller.offered_hand_in().is_some());
        course.map_or(Ok(()), |course| self.restore_course(course))
    }

    fn restore_course(&mut self, SavedCourse { lesson, state }: SavedCourse) -> Answered {
        let (files, store) = (
            Rc::clone(&self.controller.free_play.files),
            Rc::clone(&self.controller.store),
        );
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
