//! The browser app's side of the core: a request comes in as JSON, and a response goes out.

pub mod check;
mod editing;
mod lessons;
mod links;
mod migration;
mod opening;
mod packed_files;
mod protocol;
mod saved;
mod screen;
mod sharing;
#[cfg(test)]
mod tests;
mod viewing;

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use crate::base::cause::Cause;
use crate::base::grid::Coord;
use crate::base::problem::{Problem, Warning};
use crate::base::rng::Seed;
use crate::controller::{ButtonId, Controller, Device};
use crate::export::pack::Pack;
use crate::files::{Files, MemoryFiles, Overwrite};
use crate::interp::{Interpreter, Unwatched};
use crate::lesson::{MemoryStorage, Store};
use crate::maze::Maze;
use crate::recording;
use crate::session::{Action, Journal};
use crate::view::{Tone, TranscriptItem};
use check::protocol::Download;
use protocol::{Envelope, Input, Request, Response, ScriptFile};
use viewing::Viewed;

type Answered<T = ()> = Result<T, Vec<Problem>>;

fn as_list(problem: impl Into<Problem>) -> Vec<Problem> {
    vec![problem.into()]
}

fn complain(problems: impl IntoIterator<Item = Problem>, response: &mut Response) {
    for mut problem in problems {
        problem.drop_shell_help();
        response.has_failed = true;
        response
            .log
            .extend(TranscriptItem::Problem(problem).to_text().lines());
    }
}

fn warn(warnings: impl IntoIterator<Item = Warning>, response: &mut Response) {
    response.log.extend(
        warnings
            .into_iter()
            .flat_map(|warning| TranscriptItem::Warning(warning).to_text().lines()),
    );
}

fn damaged(error: serde_json::Error) -> Vec<Problem> {
    as_list(Problem::new(
        Cause::Unavailable,
        format!("this is damaged, or from a newer gridplay: {error}"),
    ))
}

/// One tab's session.
pub struct App {
    controller: Controller,
    /// A copy of the person's files. The page keeps it up to date.
    files: Rc<MemoryFiles>,
    /// Those files as the page knows them, to tell what a command has written.
    known_files: BTreeMap<String, String>,
    /// A copy of the hand-ins and the progress that the browser stores. The page keeps it up to
    /// date.
    storage: Rc<MemoryStorage>,
    /// Holds the session's recording as its only file.
    recording: Rc<MemoryFiles>,
    /// How many bytes of that recording the page has.
    recording_sent: usize,
    /// The teacher's lesson that is being taken, with its files.
    lesson: Option<Pack>,
    /// The files for the next `decode` request.
    offered: Vec<(String, Vec<u8>)>,
    /// What the viewer shows, and its steps.
    viewed: Option<(Viewed, Journal)>,
    /// The maze whose walls the page has.
    walls: Option<Maze>,
}

impl Default for App {
    fn default() -> Self {
        let files = Rc::new(MemoryFiles::for_browser());
        let storage = Rc::new(MemoryStorage::default());
        let controller = Controller::new(
            Interpreter::new(Seed::default(), files.clone()),
            Rc::new(Store::new(storage.clone())),
        );
        Self {
            controller,
            files,
            known_files: BTreeMap::new(),
            storage,
            recording: Rc::default(),
            recording_sent: 0,
            lesson: None,
            offered: Vec::new(),
            viewed: None,
            walls: None,
        }
    }
}

impl App {
    /// Keeps a file for the next `decode` request.
    pub fn offer(&mut self, name: &str, bytes: Vec<u8>) {
        self.offered.push((name.into(), bytes));
    }

    /// Answers a request. Both are JSON.
    pub fn answer(&mut self, envelope: &str) -> String {
        let mut response = Response::default();
        let answered = serde_json::from_str(envelope)
            .map_err(damaged)
            .and_then(|envelope| self.serve(envelope, &mut response));
        complain(answered.err().into_iter().flatten(), &mut response);
        serde_json::to_string(&response).unwrap_or_default()
    }

    /// Brings the copies of what the browser stores up to date, carries out the request, and
    /// reports what that has changed in them.
    fn serve(
        &mut self,
        Envelope {
            request,
            stored,
            files,
            is_touch,
            drawn,
        }: Envelope,
        response: &mut Response,
    ) -> Answered {
        self.controller.device = if is_touch {
            Device::TouchScreen
        } else {
            Device::Browser
        };
        let renamed = self.recording_after(&files);
        self.update_files(files);
        if let Some(new_name) = renamed {
            self.follow_recording(new_name, response);
        }
        self.storage.texts.borrow_mut().extend(stored);
        let before = self.storage.texts.borrow().clone();

        let answered = self.carry_out(request, drawn, response);

        let texts = self.storage.texts.borrow();
        let changed = texts
            .iter()
            .filter(|&(name, text)| before.get(name) != Some(text));
        response.stored = changed
            .map(|(name, text)| (name.clone(), text.clone()))
            .collect();
        let pictures = self.files.take_ending_in(&[".png", ".gif"]).into_iter();
        response
            .downloads
            .extend(pictures.map(|(name, bytes)| Download { name, bytes }));
        response.written = self.files.changed_from(&self.known_files);
        self.known_files.extend(response.written.iter().cloned());
        answered
    }

    /// A file without a text has been deleted.
    fn update_files(&mut self, changes: Vec<(String, Option<String>)>) {
        for (name, text) in changes {
            match text {
                Some(text) => {
                    self.files.insert(Path::new(&name), text.clone().into());
                    // The key is spelled as `changed_from` spells it.
                    self.known_files.insert(
                        self.files
                            .real_path(Path::new(&name))
                            .to_string_lossy()
                            .into(),
                        text,
                    );
                }
                None => {
                    self.files.forget(Path::new(&name));
                    self.known_files.remove(&name);
                }
            }
        }
    }

    /// If these changes delete the file that `record` is writing: its new name, if they only rename
    /// it.
    fn recording_after(&self, changes: &[(String, Option<String>)]) -> Option<Option<String>> {
        let recorded = self
            .files
            .real_path(self.controller.free_play.recording_path()?);
        let (name, _) = changes
            .iter()
            .find(|(name, text)| Path::new(name) == recorded && text.is_none())?;
        let moved = changes
            .iter()
            .find(|(_, text)| text.is_some() && text.as_ref() == self.known_files.get(name));
        Some(moved.map(|(name, _)| name.clone()))
    }

    fn follow_recording(&mut self, new_name: Option<String>, response: &mut Response) {
        let free_play = &mut self.controller.free_play;
        free_play.stop_recording();
        if new_name.is_none_or(|name| {
            free_play
                .record(Path::new(&name), Overwrite::Force)
                .is_err()
        }) {
            warn(
                [Warning::new(
                    "the recording has ended, since its file is gone",
                )],
                response,
            );
        }
    }

    fn carry_out(&mut self, request: Request, drawn: i64, response: &mut Response) -> Answered {
        let is_gesture =
            matches!(&request, Request::Input(input) if !matches!(input, Input::Type(_)));
        if matches!(
            request,
            Request::Input(_) | Request::Open(_) | Request::Unpack(_) | Request::Teach(_)
        ) {
            self.viewed = None;
        }
        let session = Rc::clone(&self.recording);
        let recorded_to = self
            .controller
            .free_play
            .recording_path()
            .map(Path::to_owned);
        match request {
            // These change what is in view.
            Request::Restore(saved) => self.restore(saved, response)?,
            Request::Input(input) => {
                self.draw_seed(&input, drawn);
                self.input(input);
                match self.controller.wanted_replay.take() {
                    Some(Some(path)) => self.view_file(&path, response)?,
                    Some(None) => self.view(Viewed::Session, response)?,
                    None => {}
                }
            }
            Request::Open(names) => self.open(&names, response)?,
            Request::Unpack(pack) => self.unpack(&pack, response)?,
            Request::Refresh(()) => self.refresh_results()?,
            Request::Run(document) => self.run(&document)?,
            Request::Teach(document) => self.begin_lesson(
                lessons::pack_lesson(&self.files_with(&document), &document.name)?,
                None,
            )?,
            Request::Replay(()) => self.view(Viewed::Session, response)?,
            Request::ChooseMaze { pair, part } => self.choose_maze(pair, part, response)?,
            Request::TakeOver(place) => self.take_over(place)?,
            Request::Note(step, text) => self.set_note(step, &text, response)?,
            // These only ask something.
            Request::Export { name, from, to } => return self.export(name, from, to, response),
            Request::Decode(()) => {
                self.decode_offered(response);
                return Ok(());
            }
            Request::AddFolder(pack) => {
                let text = pack.files.get(&pack.open).cloned().unwrap_or_default();
                response.document = Some(ScriptFile {
                    name: self.add_folder(&pack).1,
                    text,
                });
                return Ok(());
            }
            Request::Recording(()) => {
                response.text =
                    Some(recording::to_text(&self.journal_in_view(), None).map_err(as_list)?);
                return Ok(());
            }
            Request::Migrate(saved, recording) => return self.migrate(saved, recording, response),
            Request::Test(document) => return self.test(&document, response),
            Request::Share(shared) => return self.share(shared, response),
            Request::HandOut(document, app) => return self.hand_out(&document, &app, response),
            Request::HandIns(()) => return self.list_hand_ins(response),
            Request::Merge { name, theirs, ours } => {
                return lessons::merge_stored(&name, &theirs, ours, response);
            }
            Request::Lint(document) => return self.lint(&document, response),
            Request::Format(document) => return editing::format(&document, response),
            Request::Complete(typed, document) => {
                return self.complete(&typed, document.as_ref(), response);
            }
            Request::Batch(text) => return self.batch(&text, response),
        }
        // Each game has a session recording of its own, so another one means that a new game has
        // begun.
        if let Some(path) = recorded_to
            && !Rc::ptr_eq(&session, &self.recording)
        {
            let message = format!(
                "the recording to {} has ended, since this is a new game",
                path.display()
            );
            warn([Warning::new(message)], response);
        }
        self.tell(is_gesture, response);
        self.controller.reply.clear();
        self.show(response);
        self.save(response);
        Ok(())
    }

    /// A session begins with seed 0, as a script does. So a button that is meant to give something
    /// random first sets a random seed.
    fn draw_seed(&mut self, input: &Input, drawn: i64) {
        use ButtonId::*;
        let wants_chance = matches!(
            input,
            Input::Press(RandomBoard | PlayNow | Maze | NewMaze | Puzzles | MazePuzzles)
        );
        if wants_chance
            && self.controller.course().is_none()
            && self.controller.free_play.session().seed() == Seed::default()
        {
            // Setting the seed is never refused.
            let _ = self
                .controller
                .free_play
                .apply(Action::Seed(Seed(drawn)), drop);
        }
    }

    fn input(&mut self, input: Input) {
        self.controller.reply.clear();
        match input {
            Input::Press(id) => self.controller.press(id, &Unwatched),
            Input::Go(arrow) => self.controller.go(arrow.into(), &Unwatched),
            Input::Key(symbol, row, col) => {
                self.controller
                    .key(symbol, Coord::new(row, col), &Unwatched)
            }
            Input::Clear(row, col) => self.controller.clear_cell(Coord::new(row, col), &Unwatched),
            Input::Choose(row, col) => self.controller.choose(Coord::new(row, col)),
            Input::Type(typed) => self.controller.typed(&typed, &Unwatched),
        }
        self.after_input();
    }

    fn after_input(&mut self) {
        if self.controller.course().is_none() {
            self.lesson = None;
        }
        if std::mem::take(&mut self.controller.has_quit) {
            self.controller.reply.push(TranscriptItem::line(
                Tone::Plain,
                "There is nothing to quit here. You can close the tab.",
            ));
        }
    }
}
