//! Opens a session that is stored in version 1.
//!
//! That version holds a lesson as the state in which it began and every input since, and keeps the
//! hand-ins among the session's files. So the inputs are played again, and the hand-ins go to the
//! store.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use serde::Deserialize;

use super::lessons::pack_lesson;
use super::protocol::{Input, Response};
use super::saved::{Saved, VERSION};
use super::{Answered, App};
use crate::controller::ButtonId;
use crate::interp::{SavedBindings, Unwatched};
use crate::lang::load::Script;
use crate::lesson::{HandIn, Lesson, Position, Progress, PuzzleKind, Status, Store};

const HAND_IN_FOLDER: &str = "hand-ins/";

#[derive(Deserialize)]
pub struct SavedV1 {
    names: String,
    draws: u64,
    shows_maze: bool,
    viewed: Vec<String>,
    #[serde(rename = "sitting")]
    lesson: LessonInputs,
}

/// How things stood when a lesson or a puzzle began, and every input since. Outside a lesson there
/// are no inputs.
#[derive(Deserialize)]
struct LessonInputs {
    files: BTreeMap<String, String>,
    progress: Progress,
    puzzles_seen: usize,
    inputs: Vec<InputV1>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum InputV1 {
    /// Begins the lesson in this file.
    Lesson {
        lesson: String,
    },
    Other(Input),
}

impl SavedV1 {
    /// Adds the session's tries to `store`. Returns the session in the present version, and the
    /// files that its inputs wrote.
    pub fn migrate(
        self,
        recording: String,
        store: &Store,
    ) -> Answered<(Saved, Vec<(String, String)>)> {
        let LessonInputs {
            files,
            progress,
            puzzles_seen,
            inputs,
        } = self.lesson;
        let (hand_ins, files): (BTreeMap<_, _>, _) = files
            .into_iter()
            .partition(|(name, _)| name.starts_with(HAND_IN_FOLDER));
        let Self {
            names,
            draws,
            shows_maze,
            viewed,
            ..
        } = self;
        // The inputs are played in an app of their own, so that they change the learner's level no
        // second time.
        let mut app = App::default();
        app.update_files(
            files
                .into_iter()
                .map(|(name, text)| (name, Some(text)))
                .collect(),
        );
        app.open_saved(
            Saved {
                version: VERSION,
                bindings: SavedBindings {
                    names,
                    ..SavedBindings::default()
                },
                draws,
                shows_maze,
                puzzles_seen,
                maze_size: app.controller.maze_size,
                ..Saved::default()
            },
            recording,
        )?;
        app.controller
            .store
            .change_progress(|own| *own = progress.clone());
        for (name, text) in &hand_ins {
            app.controller
                .store
                .import(HandIn::parse(text, name).unwrap_or_default());
        }

        let mut inputs = inputs.into_iter();
        if let Some(first) = inputs.next() {
            app.begin_as_stored(first, &progress)?;
        }
        if let Some(course) = app.controller.course_mut() {
            course.judge_whole_statements();
        }
        for input in inputs {
            match input {
                // What was typed then had the meaning that it has in a script, and went to the next
                // task.
                InputV1::Other(Input::Type(typed)) => {
                    while app
                        .controller
                        .course()
                        .is_some_and(|course| course.status() == Status::Reading)
                    {
                        app.controller.press(ButtonId::Continue, &Unwatched);
                    }
                    app.controller.command(&typed, &Unwatched);
                    app.after_input();
                }
                InputV1::Other(input) => app.input(input),
                _ => {}
            }
        }

        app.name_hand_ins();
        for key in app.hand_in_keys() {
            store.import(app.controller.store.hand_in(&key));
        }
        if !viewed.is_empty() {
            // The session is worth opening even if what was in the viewer no longer is.
            let _ = app.open(&viewed, &mut Response::default());
        }

        Ok((app.saved(), app.files.changed_from(&app.known_files)))
    }
}

impl App {
    /// Version 1 chose where to go on by `progress`, and not by the hand-ins.
    fn begin_as_stored(&mut self, first: InputV1, progress: &Progress) -> Answered {
        let files = Rc::clone(&self.controller.free_play.files);
        match first {
            InputV1::Lesson { lesson: name } => {
                let pack = pack_lesson(&*self.files, &name)?;
                let start = progress
                    .old_position(&[&self.lesson_in(&pack)?.0.key])
                    .unwrap_or_default();
                self.begin_lesson(pack, Some(start))?;
            }
            InputV1::Other(Input::Press(ButtonId::Lesson(number))) => {
                self.controller.begin_lessons(
                    Lesson::built_in()?,
                    files,
                    Some(Position::at(number.saturating_sub(1), 0)),
                    &Unwatched,
                );
            }
            InputV1::Other(Input::Press(ButtonId::Resume)) => {
                let lessons = Lesson::built_in()?;
                let keys: Vec<&str> = lessons.iter().map(|lesson| &*lesson.key).collect();
                let start = progress.old_position(&keys).unwrap_or_default();
                self.controller
                    .begin_lessons(lessons, files, Some(start), &Unwatched);
            }
            InputV1::Other(Input::Press(ButtonId::Puzzles)) => self
                .controller
                .begin_puzzles(PuzzleKind::Spaceship, &Unwatched),
            InputV1::Other(Input::Press(ButtonId::MazePuzzles)) => {
                self.controller.begin_puzzles(PuzzleKind::Maze, &Unwatched)
            }
            InputV1::Other(_) => {}
        }
        Ok(())
    }

    /// Version 1 gave a hand-in no name, but its lesson is usually still among the session's files.
    fn name_hand_ins(&self) {
        let store = &self.controller.store;
        for name in self.files.texts(0).keys() {
            if let Ok(lesson) = Script::load(&*self.files, Path::new(name)).map(Lesson::own)
                && store.hand_in(&lesson.key).has_lesson(&lesson.key)
            {
                store.change_hand_in(&lesson.key, |hand_in| {
                    hand_in.name = Some(lesson.name.clone())
                });
            }
        }
    }
}
