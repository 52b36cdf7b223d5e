//! The browser app's side of the core: a request comes in as JSON, and a response goes out.

mod editing;
mod lessons;
mod migration;
mod opening;
mod packed_files;
mod protocol;
mod saved;
mod sharing;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use crate::base::code::ErrorCode;
use crate::base::grid::Coord;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::controller::{ANIMATED_MOVES, ButtonId, Controller};
use crate::export::pack::Pack;
use crate::files::MemoryFiles;
use crate::interp::{Interpreter, Unwatched};

use crate::lesson::{MemoryStorage, Store};
use crate::maze::Maze;
use crate::session::{Action, Effect, Games, Journal};
use crate::space::Event;
use crate::view::TranscriptItem;
use crate::view::scene_data::SceneData;
use protocol::{Envelope, Input, Request, Response, ScreenState};

type Answered<T = ()> = Result<T, Vec<Problem>>;

fn one(problem: impl Into<Problem>) -> Vec<Problem> {
    vec![problem.into()]
}

fn damaged(error: serde_json::Error) -> Vec<Problem> {
    one(Problem::new(ErrorCode::Io, format!("this is damaged, or from a newer gridplay: {error}")))
}

/// One tab's session.
pub struct App {
    controller: Controller,
    files: Rc<MemoryFiles>,
    /// A copy of the hand-ins and the progress that the browser stores. The page keeps it up to date.
    storage: Rc<MemoryStorage>,
    /// Holds the session's recording as its only file.
    recording: Rc<MemoryFiles>,
    /// How many bytes of that recording the page has.
    recording_sent: usize,
    /// The teacher's lesson that is being taken, with its files.
    lesson: Option<Pack>,
    /// The files for the next `open` request.
    offered: Vec<(String, Vec<u8>)>,
    /// What the viewer shows, and the files that it came from.
    viewed: Option<(Journal, Vec<String>)>,
    /// The maze whose walls the page has.
    walls: Option<Maze>,
}

impl Default for App {
    fn default() -> Self {
        let files = Rc::new(MemoryFiles::default());
        let storage = Rc::new(MemoryStorage::default());
        let controller = Controller::new(
            Interpreter::new(Seed::default(), files.clone()),
            Rc::new(Store::new(storage.clone())),
        );
        Self {
            controller,
            files,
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
    /// Keeps a file for the next `open` request.
    pub fn offer(&mut self, name: &str, bytes: Vec<u8>) {
        self.offered.push((name.into(), bytes));
    }

    /// Answers a request. Both are JSON.
    pub fn answer(&mut self, envelope: &str) -> String {
        let mut response = Response::default();
        let answered = serde_json::from_str(envelope)
            .map_err(damaged)
            .and_then(|envelope| self.serve(envelope, &mut response));
        for problem in answered.err().into_iter().flatten() {
            response.has_failed = true;
            response.log.extend(TranscriptItem::Problem(problem).to_text().lines());
        }
        serde_json::to_string(&response).unwrap_or_default()
    }

    fn serve(&mut self, Envelope { request, stored, drawn }: Envelope, response: &mut Response) -> Answered {
        self.storage.texts.borrow_mut().extend(stored);
        let before = self.storage.texts.borrow().clone();
        let answered = self.carry_out(request, drawn, response);
        let texts = self.storage.texts.borrow();
        let changed = texts.iter().filter(|&(name, text)| before.get(name) != Some(text));
        response.stored = changed.map(|(name, text)| (name.clone(), text.clone())).collect();
        answered
    }

    fn carry_out(&mut self, request: Request, drawn: i64, response: &mut Response) -> Answered {
        let is_gesture = matches!(&request, Request::Input(input) if !matches!(input, Input::Type(_)));
        match request {
            Request::Restore(saved) => self.restore(saved, response)?,
            Request::Input(input) => {
                self.draw_seed(&input, drawn);
                self.input(input);
            }
            Request::Open(()) => self.open_offered(response)?,
            Request::Unpack(pack) => self.unpack(pack, response)?,
            Request::Run(script) => self.run(&self.keep(&script))?,
            Request::Teach(script) => {
                self.begin_lesson(lessons::pack_lesson(&*self.files, &self.keep(&script))?, None)?
            }
            Request::Replay(()) => {
                self.view(self.controller.free_play.journal().clone(), "This session", Vec::new(), response)?
            }
            Request::TakeOver(place) => self.take_over(place)?,
            Request::Test(script) => return self.test(&script, response),
            Request::Share(shared) => return self.share(shared, response),
            Request::HandOut(script, app) => return self.hand_out(&script, &app, response),
            Request::HandIns(()) => return self.list_hand_ins(response),
            Request::Merge { name, theirs, ours } => {
                return lessons::merge_stored(&name, &theirs, ours, response);
            }
            Request::Lint(script) => return self.lint(&script, response),
            Request::Format(script) => return editing::format(&script, response),
            Request::Complete(typed, script) => return self.complete(&typed, script.as_ref(), response),
            Request::Batch(text) => return self.batch(&text, response),
        }
        self.tell(is_gesture, response);
        self.controller.reply.clear();
        self.show(response);
        self.save(response);
        Ok(())
    }

    /// A session begins with seed 0, as a script does. So a button that is meant to give something random first sets a random seed.
    fn draw_seed(&mut self, input: &Input, drawn: i64) {
        use ButtonId::*;
        let wants_chance =
            matches!(input, Input::Press(RandomBoard | Maze | NewMaze | Puzzles | MazePuzzles));
        if wants_chance
            && self.controller.course().is_none()
            && self.controller.free_play.session().seed() == Seed::default()
        {
            // Setting the seed is never refused.
            let _ = self.controller.free_play.apply(Action::Seed(Seed(drawn)), drop);
        }
    }

    fn input(&mut self, input: Input) {
        self.controller.reply.clear();
        match input {
            Input::Press(id) => self.controller.press(id, &Unwatched),
            Input::Go(arrow) => self.controller.go(arrow.into(), &Unwatched),
            Input::Key(symbol, row, col) => self.controller.key(symbol, Coord::new(row, col), &Unwatched),
            Input::Clear(row, col) => self.controller.clear(Coord::new(row, col), &Unwatched),
            Input::Type(typed) => self.controller.command(&typed, &Unwatched),
        }
        if self.controller.course().is_none() {
            self.lesson = None;
        }
    }

    /// Adds the reply to the log. An error quotes its command only if the person typed that command.
    fn tell(&self, is_gesture: bool, response: &mut Response) {
        response.has_failed |=
            self.controller.reply.iter().any(|said| matches!(said, TranscriptItem::Problem(_)));
        if is_gesture {
            return response.log.extend(self.controller.short_reply().lines());
        }
        let words =
            self.controller.reply.iter().filter(|said| !matches!(said, TranscriptItem::Boards { .. }));
        response.log.extend(words.flat_map(|said| said.to_text().lines()));
    }

    fn show(&mut self, response: &mut Response) {
        let mut snapshots = std::mem::take(&mut self.controller.to_animate);
        let is_fresh = snapshots.pop().is_some();
        snapshots.drain(..snapshots.len().saturating_sub(ANIMATED_MOVES));
        let maze = self.controller.snapshot.games.maze_if(self.controller.game_in_view());
        let has_same_walls =
            |other: Option<&Maze>| maze.zip(other).is_some_and(|(maze, other)| maze.has_walls_of(other));
        let is_move = |effect: &Effect, games: &Games| match effect {
            Effect::MazeMoved(_) => has_same_walls(games.maze.as_ref()),
            _ => {
                effect.space_events().iter().any(|event| matches!(event, Event::Moved { .. } | Event::Passed))
            }
        };
        snapshots.retain(|snapshot| {
            snapshot.effect.as_ref().is_some_and(|effect| is_move(effect, &snapshot.games))
        });
        let scenes = snapshots
            .iter()
            .chain([&self.controller.snapshot])
            .map(|snapshot| {
                SceneData::new(&snapshot.games, snapshot.game_kind, snapshot.effect.as_ref(), |_| 0)
            })
            .collect();
        let walls = maze.filter(|_| !has_same_walls(self.walls.as_ref())).map(Maze::rows_without_players);
        self.walls = maze.cloned().or(self.walls.take());
        let controller = &self.controller;
        response.screen = Some(ScreenState {
            title: controller.title(),
            banner: controller.banner(),
            instructions: controller.instructions().lines(),

            buttons: controller.buttons(),
            input_mode: controller.input_mode(),
            scenes,
            is_fresh,
            walls,
            hand_in: controller.offered_hand_in().map(String::from),
        });
    }
}
