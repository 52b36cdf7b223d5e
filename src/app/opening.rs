//! What happens when files are opened, or a link is followed.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;

use super::lessons::pack_lesson;
use super::protocol::{Response, ScriptFile};
use super::viewing::Viewed;
use super::{Answered, App, as_list, complain, warn};
use crate::base::code::ErrorCode;
use crate::base::problem::{Problem, Warning};
use crate::base::source::Source;
use crate::export::pack::Pack;
use crate::files::read_text;
use crate::interp::Unwatched;
use crate::lang::load::{FileKind, Script, load_maze, load_moves};
use crate::lesson::{HandIn, Lesson};
use crate::session::{Action, Entry, Journal};

/// What the viewer calls the maze of free play, when moves are opened for it.
const MAZE_IN_PLAY: &str = "the maze in play";

impl App {
    /// Turns the offered files into text. One that is no text is named in the log, and left out.
    pub(super) fn decode_offered(&mut self, response: &mut Response) {
        for (name, mut bytes) in std::mem::take(&mut self.offered) {
            // A power cut can leave zeros at the end of a recording. In UTF-16 a last zero is part
            // of a letter.
            let is_recording = FileKind::by_name(Path::new(&name)) == Some(FileKind::Recording);
            if is_recording && str::from_utf8(&bytes).is_ok() {
                while bytes.pop_if(|byte| *byte == 0).is_some() {}
            }
            match read_text(Cursor::new(bytes), Path::new(&name), ErrorCode::Io) {
                Ok(source) if let Some(pack) = Pack::in_html(&source.text) => {
                    response.hand_out = Some(pack)
                }
                Ok(source) => response.decoded.push(ScriptFile {
                    name,
                    text: source.text,
                }),
                Err(problem) => complain([problem], response),
            }
        }
    }

    /// Opens files of the workspace. A script goes before a recording, and that before a maze.
    /// The other files are there for the first to read.
    pub(super) fn open(&mut self, names: &[String], response: &mut Response) -> Answered {
        let of_kind = |kind| {
            names
                .iter()
                .filter(|name| FileKind::of(&*self.files, Path::new(name)) == kind)
                .cloned()
                .collect::<Vec<_>>()
        };
        let recordings = of_kind(FileKind::Recording);
        let has_maze = !of_kind(FileKind::Maze).is_empty();
        // A file of no known kind counts as a script only if nothing else was opened.
        let mut scripts = of_kind(FileKind::Script);
        if has_maze
            || !recordings.is_empty()
            || scripts
                .iter()
                .any(|name| FileKind::by_name(Path::new(name)).is_some())
        {
            scripts.retain(|name| FileKind::by_name(Path::new(name)).is_some());
        }
        let is_sourced = |name: &String| {
            let file_name = Path::new(name)
                .file_name()
                .unwrap_or_default()
                .to_string_lossy();
            scripts.iter().any(|other| {
                other != name
                    && self
                        .known_files
                        .get(other)
                        .is_some_and(|text| text.contains(&*file_name))
            })
        };
        let main_scripts: Vec<&String> = scripts
            .iter()
            .filter(|name| scripts.len() == 1 || !is_sourced(name))
            .collect();
        match (&main_scripts[..], &recordings[..]) {
            ([script], _) => self.open_script(script, &recordings, response),
            ([], [recording]) if scripts.is_empty() => self.open_recording(recording, response),
            ([], []) if scripts.is_empty() => self.open_mazes(names, response),
            _ => {
                response.needs_choice = true;
                Ok(())
            }
        }
    }

    fn text_of(&self, name: &str) -> Answered<Source> {
        FileKind::Script
            .text(&*self.files, Path::new(name))
            .map_err(as_list)
    }

    /// The tries in a file, if it is a hand-in that can be read.
    fn hand_in_at(&self, name: &str) -> Option<HandIn> {
        HandIn::parse(&self.text_of(name).ok()?.text, name)
            .ok()
            .filter(|hand_in| !hand_in.tries.is_empty())
    }

    /// A script is shown, and not run. A lesson is taken, and goes on from the hand-ins among the
    /// `recordings`.
    fn open_script(
        &mut self,
        name: &str,
        recordings: &[String],
        response: &mut Response,
    ) -> Answered {
        if !self.is_lesson(name) {
            response.document = Some(ScriptFile {
                name: name.into(),
                text: self.text_of(name)?.text,
            });
            return Ok(());
        }
        let pack = pack_lesson(&*self.files, name)?;
        let key = self.lesson_in(&pack)?.0.key;
        let continued = |file: &String| {
            Some(self.continue_hand_in(file, self.hand_in_at(file)?, |other| *other == *key))
        };
        let notice: Vec<_> = recordings.iter().filter_map(continued).collect();
        self.begin_lesson(pack, None)?;
        self.controller.reply.splice(..0, notice);
        Ok(())
    }

    /// A hand-in of the lesson in view is continued. Any other recording goes to the viewer.
    fn open_recording(&mut self, name: &str, response: &mut Response) -> Answered {
        match (self.hand_in_at(name), self.controller.course()) {
            (Some(hand_in), Some(course))
                if hand_in
                    .tries
                    .iter()
                    .any(|one| course.has_lesson(&one.lesson)) =>
            {
                let notice = self.continue_hand_in(name, hand_in, |key| course.has_lesson(key));
                match self.lesson.clone() {
                    Some(pack) => self.begin_lesson(pack, None)?,
                    None => self.controller.begin_lessons(
                        Lesson::built_in()?,
                        self.files.clone(),
                        None,
                        &Unwatched,
                    ),
                }
                self.controller.reply.insert(0, notice);
                return Ok(());
            }
            (Some(hand_in), Some(_)) => {
                let notice = self.continue_hand_in(name, hand_in, |_| false);
                response.log.extend(notice.to_text().lines());
            }
            (Some(_), None) => {
                let message = format!(
                    "{name} is a hand-in; to go on with it, open it together with its lesson, or while you are taking that lesson"
                );
                warn([Warning::new(message)], response);
            }
            (None, _) => {}
        }
        self.view(
            Viewed::Recording {
                name: name.into(),
                text: self.text_of(name)?.text,
                is_copy: false,
            },
            response,
        )
    }

    /// A maze by itself is played, and mazes with moves go to the viewer.
    fn open_mazes(&mut self, names: &[String], response: &mut Response) -> Answered {
        let (mut mazes, mut all_moves) = (Vec::new(), Vec::new());
        let mut first_problem = None;
        for name in names
            .iter()
            .filter(|name| names.len() == 1 || !name.ends_with(".solution"))
        {
            let as_maze = load_maze(&*self.files, Path::new(name));
            let as_moves = load_moves(&*self.files, Path::new(name));
            if as_moves.as_ref().is_ok_and(|(moves, _)| !moves.is_empty()) {
                all_moves.push(name);
            }
            match (as_maze, as_moves) {
                (Ok(loaded), _) => mazes.push((name, loaded)),
                (Err(_), Ok(_)) => {}
                (Err(as_maze), Err(as_moves))
                    if name.to_lowercase().ends_with(".emf") || names.len() == 1 =>
                {
                    first_problem.get_or_insert(if name.contains("moves") {
                        as_moves
                    } else {
                        as_maze
                    });
                }
                (Err(_), Err(_)) => {}
            }
        }
        if let Some(problem) = first_problem {
            return Err(as_list(problem));
        }

        let mut files = BTreeMap::new();
        let mut pairs = Vec::new();
        for moves in all_moves {
            let own_maze = moves.replace(".moves.", ".maze.");
            let maze = match (&mazes[..], self.controller.free_play.session().maze()) {
                ([(only, _)], _) => (*only).clone(),
                _ if load_maze(&*self.files, Path::new(&own_maze)).is_ok() => own_maze,
                ([], Some(present)) => {
                    files.insert(MAZE_IN_PLAY.to_owned(), present.to_string());
                    MAZE_IN_PLAY.to_owned()
                }
                _ => continue,
            };
            for name in [&maze, moves]
                .into_iter()
                .filter(|name| *name != MAZE_IN_PLAY)
            {
                files.insert(name.clone(), self.text_of(name)?.text);
            }
            pairs.push((maze, moves.clone()));
        }
        pairs.sort();
        if !pairs.is_empty() {
            return self.view(
                Viewed::Mazes {
                    files,
                    pairs,
                    chosen: 0,
                    part: None,
                },
                response,
            );
        }
        response.needs_choice = mazes.len() > 1;
        match mazes.pop() {
            Some(_) if response.needs_choice => Ok(()),
            Some((_, (maze, warnings))) => {
                warn(warnings, response);
                let mut journal = Journal::default();
                journal.push(Entry::of(Action::MazeLayout(Box::new(maze))));
                self.begin_session(journal)
            }
            None => Err(as_list(
                Problem::new(ErrorCode::NoMaze, "there is no maze here")
                    .with_help("open a maze together with its moves"),
            )),
        }
    }

    /// Runs a script in a session of its own, as `gridplay run` does.
    pub(super) fn run(&mut self, document: &ScriptFile) -> Answered {
        let source = document.source()?;
        Script::parse(source.rewritten(source.text.clone()))?;
        self.begin_session(Journal::default())?;
        self.controller.run(source, &Unwatched);
        Ok(())
    }

    pub(super) fn is_lesson(&self, name: &str) -> bool {
        let script = Script::load(&*self.files, Path::new(name));
        script.is_ok_and(|script| Lesson::own(script).sets_tasks(self.files.clone()))
    }
}
