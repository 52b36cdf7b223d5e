//! Playing with a board in view: free play, lessons and puzzles behind one set of buttons and keys.
//! The full screen and the browser only draw what this says.

mod button_actions;
mod buttons;
mod choosing;
mod free_play;
mod lessons;
mod losing_move;
mod panel;
mod undo;

use std::path::PathBuf;
use std::rc::Rc;

pub use buttons::{Button, ButtonId, MAZE_SIZES};

use choosing::Dictation;
use free_play::FreePlayFrontend;

use crate::base::grid::{Coord, Direction};
use crate::base::problem::Warning;
use crate::base::source::{Dialect, Source};
use crate::interp::{Interpreter, OnFailure, Run, Stop, TerminalMode, Watcher};
use crate::lang::KnownNames;
use crate::lang::load::Script;
use crate::lesson::{Completion, Course, LessonInput, Page, Status, Store};
use crate::session::{GameKind, Quoted};
use crate::space::{Stage, UserMove};
use crate::view::{BoardSnapshot, Scene, TranscriptItem};

/// Of a long list of moves, only this many at the end are animated.
pub const ANIMATED_MOVES: usize = 12;

enum Activity {
    Free,
    /// The list of lessons is in view, with how far the learner has come in each.
    ChoosingLesson(Vec<Completion>),
    Learning(Box<Course>),
}

pub struct Controller {
    /// The session of free play. It waits as it is during a lesson.
    pub free_play: Interpreter,
    activity: Activity,
    /// Holds the learner's hand-ins and their level in the puzzles.
    pub store: Rc<Store>,
    /// The board in view.
    pub snapshot: BoardSnapshot,
    /// The boards that have come into view since a front end last took them.
    pub to_animate: Vec<BoardSnapshot>,
    /// The lesson's page that stands beside the board.
    page: Page,
    /// The cells that the learner has chosen for an answer, or the robot that is to step.
    chosen: Vec<Coord>,
    dictation: Option<Dictation>,
    /// The answer to the last input.
    pub reply: Vec<TranscriptItem>,
    /// An index into `MAZE_SIZES`.
    pub maze_size: usize,
    /// How many puzzles have been left behind, so that the next is a new one.
    pub puzzles_seen: usize,
    pub has_quit: bool,
    /// What `replay` has asked the front end to step through: a file, or else the session.
    pub wanted_replay: Option<Option<PathBuf>>,
    pub device: Device,
}

/// What the player has in front of them. The words and buttons are chosen to fit it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Terminal,
    Browser,
    TouchScreen,
}

/// What keys and clicks on the board do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum InputMode {
    Placing,
    Flying,
    Sliding,
    /// A click chooses a cell.
    Choosing,
    Idle,
}

impl Controller {
    pub fn new(free_play: Interpreter, store: Rc<Store>) -> Self {
        Self {
            snapshot: BoardSnapshot::of(free_play.session().games()),
            free_play,
            activity: Activity::Free,
            store,
            to_animate: Vec::new(),
            page: Page::default(),
            chosen: Vec::new(),
            dictation: None,
            reply: Vec::new(),
            maze_size: 1,
            puzzles_seen: 0,
            has_quit: false,
            wanted_replay: None,
            device: Device::Terminal,
        }
    }

    pub fn course(&self) -> Option<&Course> {
        if let Activity::Learning(course) = &self.activity {
            Some(course)
        } else {
            None
        }
    }

    pub fn known(&self) -> KnownNames {
        self.course()
            .and_then(Course::known)
            .unwrap_or_else(|| self.free_play.known())
    }

    pub fn game_in_view(&self) -> GameKind {
        if self.snapshot.games.maze.is_some() {
            self.snapshot.game_kind
        } else {
            GameKind::Space
        }
    }

    pub fn scene(&self) -> Scene {
        let mut scene = self.snapshot.scene();
        scene.chosen.clone_from(&self.chosen);
        scene
    }

    fn lesson_status(&self) -> Option<Status> {
        self.course().map(Course::status)
    }

    /// Whether a task is open for moves.
    fn is_trying(&self) -> bool {
        self.lesson_status() == Some(Status::Trying)
    }

    /// Whether the last input ended in an error.
    pub fn has_failed(&self) -> bool {
        self.reply
            .iter()
            .any(|item| matches!(item, TranscriptItem::Problem(_)))
    }

    /// The warnings that are in view.
    pub fn warnings(&self) -> impl Iterator<Item = &Warning> {
        self.page
            .items
            .iter()
            .chain(&self.reply)
            .filter_map(|item| {
                if let TranscriptItem::Warning(warning) = item {
                    Some(warning)
                } else {
                    None
                }
            })
    }

    pub fn input_mode(&self) -> InputMode {
        match (
            self.snapshot.games.maze_if(self.game_in_view()),
            self.snapshot.games.space.game.stage(),
        ) {
            _ if !matches!(self.activity, Activity::Free) && !self.is_trying() => InputMode::Idle,
            _ if self.dictation.is_some() || self.asks_for_cells() => InputMode::Choosing,
            _ if self.course().and_then(Course::answer_kind).is_some() => InputMode::Idle,
            (Some(maze), _) if !maze.is_solved() => InputMode::Sliding,
            (None, Stage::Setup) => InputMode::Placing,
            (None, Stage::Play) => InputMode::Flying,
            _ => InputMode::Idle,
        }
    }

    /// An arrow key or a swipe.
    pub fn go(&mut self, direction: Direction, watcher: &dyn Watcher) {
        match self.input_mode() {
            InputMode::Flying => self.move_ship(UserMove::Go(direction), watcher),
            InputMode::Sliding => self.gesture(&format!("maze move {}", direction.word()), watcher),
            InputMode::Placing | InputMode::Choosing | InputMode::Idle => {}
        }
    }

    /// A character that is typed with the cursor on a cell. The exercise asks for an error if it is
    /// a wrong one.
    pub fn key(&mut self, symbol: char, Coord { row, col }: Coord, watcher: &dyn Watcher) {
        let letter = symbol.to_ascii_lowercase().to_string();
        let letter = if symbol.is_alphabetic() {
            letter
        } else {
            Quoted(&letter).to_string()
        };
        match self.input_mode() {
            InputMode::Placing => self.gesture(&format!("place {letter} {row} {col}"), watcher),
            InputMode::Flying => match Direction::from_ship_word(&letter) {
                Some(direction) => self.go(direction, watcher),
                None => self.gesture(&format!("move {letter}"), watcher),
            },
            InputMode::Sliding => {
                self.reply = panel::caution("The maze is played with the arrow keys.")
            }
            InputMode::Choosing | InputMode::Idle => {}
        }
    }

    pub fn clear_cell(&mut self, Coord { row, col }: Coord, watcher: &dyn Watcher) {
        if self.input_mode() == InputMode::Placing {
            self.gesture(&format!("remove {row} {col}"), watcher);
        }
    }

    /// Runs the command that a key, a tap or a button stands for. An error then advises a button,
    /// and not another command.
    fn gesture(&mut self, command: &str, watcher: &dyn Watcher) {
        self.command(command, watcher);
        for item in &mut self.reply {
            if let TranscriptItem::Problem(problem) = item
                && let Some(advice) = panel::advice_for(
                    problem.code(),
                    self.device,
                    matches!(self.activity, Activity::Free),
                )
            {
                problem.help = Some(advice.into());
            }
        }
    }

    /// Runs what a person has typed into the command line.
    pub fn typed(&mut self, typed: &str, watcher: &dyn Watcher) {
        self.run_text(typed, self.known().dialect, watcher);
    }

    /// Runs commands as a script would, so that they mean the same whichever game is in view.
    pub fn command(&mut self, commands: &str, watcher: &dyn Watcher) {
        self.run_text(commands, Dialect::Script, watcher);
    }

    fn run_text(&mut self, text: &str, dialect: Dialect, watcher: &dyn Watcher) {
        match Source::within_limit("input", text) {
            Ok(source) => self.run(source.in_dialect(dialect), watcher),
            Err(problem) => self.reply = vec![TranscriptItem::Problem(problem)],
        }
    }

    /// Runs commands: in the task that is in view, or else in free play.
    pub fn run(&mut self, source: Source, watcher: &dyn Watcher) {
        match self.lesson_status() {
            Some(Status::Trying | Status::Missed) => {
                self.answer_task(LessonInput::typed(source), watcher)
            }
            // One key too many must not spend a task that has not been shown.
            Some(Status::Reading) => match LessonInput::typed(source) {
                LessonInput::Enter => self.turn_page(watcher),
                LessonInput::Quit => self.leave(),
                _ => {
                    self.reply =
                        panel::caution("No task is open, so that was not played. Continue goes on.")
                }
            },
            Some(Status::Finished | Status::Left) | None => self.run_freely(source, watcher),
        }
    }

    fn run_freely(&mut self, source: Source, watcher: &dyn Watcher) {
        if !matches!(self.activity, Activity::Free) {
            self.leave();
        }
        let mut frontend = FreePlayFrontend::new(self.device, watcher);
        let result = Script::parse(source).and_then(|script| {
            match Run::new(&mut self.free_play, &mut frontend, OnFailure::Stop).script(&script) {
                Err(Stop::Failed(problem) | Stop::Fatal(problem)) => Err(vec![problem]),
                ended => Ok(matches!(ended, Err(Stop::Quit))),
            }
        });
        self.has_quit = result.as_ref().is_ok_and(|&has_quit| has_quit);
        let mut items = frontend.out.take();
        items.extend(
            result
                .err()
                .into_iter()
                .flatten()
                .map(TranscriptItem::Problem),
        );
        self.show(items);
        // The last board that was drawn may be a test's, and `status` draws none.
        let games = self.free_play.session().games();
        if self.snapshot.games != *games {
            self.snapshot = BoardSnapshot::of(games);
        }
        match frontend.wanted_mode {
            Some(TerminalMode::Tutorial) => self.list_lessons(),
            Some(TerminalMode::Puzzles(game)) => self.begin_puzzles(game.into(), watcher),
            Some(TerminalMode::Replay(path)) => self.wanted_replay = Some(path),
            Some(TerminalMode::Play) | None => {}
        }
    }

    /// Makes this the reply, and brings its last board into view.
    fn show(&mut self, items: Vec<TranscriptItem>) {
        for item in &items {
            if let TranscriptItem::Boards { snapshots, .. } = item {
                self.to_animate.extend_from_slice(snapshots);
                self.snapshot = snapshots.last().unwrap_or(&self.snapshot).clone();
            }
        }
        self.reply = items;
    }
}
