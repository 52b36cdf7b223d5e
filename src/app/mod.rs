//! The browser app's side of the core: a request comes in as JSON, and a response goes out.

mod editing;
mod opening;
mod protocol;
mod saved;
mod sharing;

use std::path::Path;
use std::rc::Rc;

use crate::base::code::ErrorCode;
use crate::base::grid::Coord;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::controller::{ANIMATED_MOVES, ButtonId, Controller};
use crate::files::MemoryFiles;
use crate::interp::{Interpreter, Unwatched};
use crate::lang::load::Script;
use crate::lesson::{Lesson, Progress, PuzzleKind};
use crate::maze::Maze;
use crate::session::{Action, Effect, Games, Journal};
use crate::space::Event;
use crate::view::TranscriptItem;
use crate::view::scene_data::SceneData;
use protocol::{Envelope, Input, Request, Response, ScreenState};
use saved::LessonInputs;

type Answered<T = ()> = Result<T, Vec<Problem>>;

fn one(problem: impl Into<Problem>) -> Vec<Problem> {
    vec![problem.into()]
}

/// One tab's session.
pub struct App {
    controller: Controller,
    files: Rc<MemoryFiles>,
    /// Holds the session's recording, of which the browser has so many bytes.
    tape: Rc<MemoryFiles>,
    sent: usize,
    lesson_inputs: Option<LessonInputs>,
    /// The hand-in that was last written to.
    hand_in: Option<String>,
    offered: Vec<(String, Vec<u8>)>,
    /// What is being stepped through, and the files that it came from.
    viewed: Option<(Journal, Vec<String>)>,
    /// The maze whose walls the browser has.
    walls: Option<Maze>,
}

impl Default for App {
    fn default() -> Self {
        let files = Rc::new(MemoryFiles::default());
        let controller =
            Controller::new(Interpreter::new(Seed::default(), files.clone()), Progress::default());
        Self {
            controller,
            files,
            tape: Rc::default(),
            sent: 0,
            lesson_inputs: None,
            hand_in: None,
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
        let unreadable = |error| {
            one(Problem::new(ErrorCode::Io, format!("this is damaged, or from a newer gridplay: {error}")))
        };
        let answered = serde_json::from_str(envelope)
            .map_err(unreadable)
            .and_then(|envelope| self.serve(envelope, &mut response));
        for problem in answered.err().into_iter().flatten() {
            response.has_failed = true;
            response.log.extend(TranscriptItem::Problem(problem).to_text().lines());
        }
        serde_json::to_string(&response).unwrap_or_default()
    }

    fn serve(
        &mut self,
        Envelope { request, progress, drawn }: Envelope,
        response: &mut Response,
    ) -> Answered {
        let stored = progress.map_or_else(|| Ok(Progress::default()), |text| Progress::from_json(&text));
        if let (Ok(stored), None) = (&stored, self.controller.course()) {
            self.controller.progress = stored.clone();
        }
        let mut before = self.controller.progress().clone();
        let is_gesture =
            matches!(&request, Request::Input(input) if !matches!(input, Input::Type(_) | Input::Lesson(_)));
        match request {
            Request::Restore(saved) => {
                self.restore(saved, response)?;
                before = self.controller.progress().clone();
            }
            Request::Input(input) => {
                self.draw_seed(&input, drawn);
                self.input(input)?;
            }
            Request::Open(()) => self.open_offered(response)?,
            Request::Unpack(pack) => self.unpack(pack, response)?,
            Request::Run(script) => self.run(&self.keep(&script))?,
            Request::Teach(script) => self.input(Input::Lesson(self.keep(&script)))?,
            Request::Replay(()) => {
                self.view(self.controller.free_play.journal().clone(), "This session", Vec::new(), response)?
            }
            Request::TakeOver(place) => self.take_over(place)?,
            Request::Test(script) => return self.test(&script, response),
            Request::Share(shared) => return self.share(shared, response),
            Request::HandOut(script, app) => return self.hand_out(&script, &app, response),
            Request::HandIn(()) => {
                response.text = self.hand_in.as_ref().and_then(|name| self.files.texts(0).remove(name));
                return Ok(());
            }
            Request::Lint(script) => return self.lint(&script, response),
            Request::Format(script) => return editing::format(&script, response),
            Request::Complete(typed, script) => return self.complete(&typed, script.as_ref(), response),
            Request::Batch(text) => return self.batch(&text, response),
        }
        if let Some(mut stored) = stored.ok().filter(|_| before != *self.controller.progress()) {
            stored.take_changes(&before, self.controller.progress());
            response.progress = Some(stored.to_json());
        }
        self.tell(is_gesture, response);
        self.controller.reply.clear();
        self.show(response);
        self.save(response);
        Ok(())
    }

    /// A session begins with seed 0, as a script does. A button that asks for chance sets another first.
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

    fn input(&mut self, input: Input) -> Answered {
        let begins = matches!(
            input,
            Input::Lesson(_)
                | Input::Press(
                    ButtonId::Lesson(_) | ButtonId::Resume | ButtonId::Puzzles | ButtonId::MazePuzzles
                )
        );
        if begins {
            self.controller.leave();
        }
        let (lesson_inputs, puzzle) = (
            begins.then(|| self.lesson_inputs_from_now()),
            self.controller.course().and_then(|course| course.puzzle()),
        );
        // A reload goes straight to the next puzzle. So buttons that are pressed on the page that ends a
        // puzzle must not be stored as inputs of the next one.
        let is_between_puzzles = puzzle.is_some()
            && self.controller.buttons().iter().any(|button| button.id == ButtonId::Continue);
        self.controller.reply.clear();
        match &input {
            Input::Press(id) => self.controller.press(*id, &Unwatched),
            Input::Go(arrow) => self.controller.go((*arrow).into(), &Unwatched),
            Input::Key(symbol, row, col) => self.controller.key(*symbol, Coord::new(*row, *col), &Unwatched),
            Input::Clear(row, col) => self.controller.clear(Coord::new(*row, *col), &Unwatched),
            Input::Type(typed) => self.controller.command(typed, &Unwatched),
            Input::Lesson(name) => self.controller.take_lessons(
                vec![Lesson::own(Script::load(&*self.files, Path::new(name))?)],
                None,
                &Unwatched,
            ),
        }
        let Some(course) = self.controller.course() else {
            self.lesson_inputs = None;
            return Ok(());
        };
        self.hand_in = course
            .hand_in_path
            .as_ref()
            .map(|path| path.to_string_lossy().into_owned())
            .or(self.hand_in.take());
        self.lesson_inputs = match course.puzzle().filter(|&now| puzzle.is_some_and(|before| before != now)) {
            // Only the present puzzle has to be made again after a reload.
            Some((kind, number)) => {
                let id = if kind == PuzzleKind::Maze { ButtonId::MazePuzzles } else { ButtonId::Puzzles };
                Some(LessonInputs {
                    puzzles_seen: number - 1,
                    inputs: vec![Input::Press(id)],
                    ..self.lesson_inputs_from_now()
                })
            }
            None if is_between_puzzles && !begins && !matches!(input, Input::Type(_)) => {
                self.lesson_inputs.take()
            }
            None => {
                lesson_inputs.or(self.lesson_inputs.take()).map(|lesson_inputs| lesson_inputs.with(input))
            }
        };
        Ok(())
    }

    /// An error is shown in its line only to someone who wrote that line.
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
            title: controller.title().into(),
            banner: controller.banner(),
            instructions: controller.instructions().lines(),

            buttons: controller.buttons(),
            input_mode: controller.input_mode(),
            scenes,
            is_fresh,
            walls,
            has_hand_in: self.hand_in.is_some(),
        });
    }
}
