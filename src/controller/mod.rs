//! Playing with a board in view: free play, lessons and puzzles behind one set of buttons and keys.
//! The full screen and the browser only draw what this says.

mod button_actions;
mod buttons;
mod panel;

use std::collections::VecDeque;
use std::path::PathBuf;

#[cfg(feature = "app")]
pub use buttons::Button;
pub use buttons::ButtonId;

use crate::base::budget::Interrupted;
use crate::base::grid::{Coord, Direction};
use crate::base::problem::Warning;
use crate::base::source::Source;
use crate::interp::{Answer, Frontend, Interpreter, OnFailure, Run, Stop, TerminalMode, Watcher};
use crate::lang::KnownNames;
use crate::lang::load::Script;
use crate::lesson::{Course, Progress};
use crate::session::{GameKind, Quoted};
use crate::space::Stage;
use crate::view::{BoardSnapshot, Transcript, TranscriptItem};

/// Of a longer list of moves, only the last are played out.
pub const ANIMATED_MOVES: usize = 12;

enum Activity {
    Free,
    ChoosingLesson,
    Learning(Box<Course>),
}

pub struct Controller {
    /// The session of free play. It waits as it is during a lesson.
    pub free_play: Interpreter,
    activity: Activity,
    /// A course has its own while it lasts.
    pub progress: Progress,
    /// The board in view.
    pub snapshot: BoardSnapshot,
    /// The boards that have come into view since a front end last took them, to animate.
    pub to_animate: Vec<BoardSnapshot>,
    /// What stands beside the board for as long as a task lasts.
    instructions: Vec<TranscriptItem>,
    /// The answer to the last input.
    pub reply: Vec<TranscriptItem>,
    /// What a lesson has said and the learner has yet to go on to.
    unread_pages: VecDeque<Vec<TranscriptItem>>,
    heading: Option<String>,
    maze_size: usize,
    /// How many puzzles were left behind, so that the next is a new one.
    pub puzzles_seen: usize,
    /// The folder in which each course keeps its hand-in, if they do.
    pub hand_ins: Option<PathBuf>,
    pub has_quit: bool,
}

/// What keys and clicks on the board do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum InputMode {
    Placing,
    Flying,
    Sliding,
    Idle,
}

impl Controller {
    pub fn new(free_play: Interpreter, progress: Progress) -> Self {
        let snapshot = BoardSnapshot::of(free_play.session().games());
        Self {
            free_play,
            activity: Activity::Free,
            progress,
            snapshot,
            to_animate: Vec::new(),
            instructions: Vec::new(),
            reply: Vec::new(),
            unread_pages: VecDeque::new(),
            heading: None,
            maze_size: 1,
            puzzles_seen: 0,
            hand_ins: None,
            has_quit: false,
        }
    }

    pub fn course(&self) -> Option<&Course> {
        if let Activity::Learning(course) = &self.activity { Some(course) } else { None }
    }

    pub fn progress(&self) -> &Progress {
        self.course().map_or(&self.progress, |course| &course.progress)
    }

    pub fn known(&self) -> KnownNames {
        self.course().map_or_else(|| self.free_play.known(), Course::known)
    }

    /// The game in view.
    pub fn game_in_view(&self) -> GameKind {
        if self.snapshot.games.maze.is_some() { self.snapshot.game_kind } else { GameKind::Space }
    }

    /// Whether a task is open for moves.
    fn is_trying(&self) -> bool {
        self.unread_pages.is_empty()
            && self.course().is_some_and(|course| course.prompt().is_some() && !course.is_missed())
    }

    pub fn input_mode(&self) -> InputMode {
        match (self.snapshot.games.maze_if(self.game_in_view()), self.snapshot.games.space.game.stage()) {
            _ if !matches!(self.activity, Activity::Free) && !self.is_trying() => InputMode::Idle,
            (Some(maze), _) if !maze.is_solved() => InputMode::Sliding,
            (None, Stage::Setup) => InputMode::Placing,
            (None, Stage::Play) => InputMode::Flying,
            _ => InputMode::Idle,
        }
    }

    /// An arrow key or a swipe.
    pub fn go(&mut self, direction: Direction, watcher: &dyn Watcher) {
        match self.input_mode() {
            InputMode::Flying => self.command(&format!("move {}", direction.word()), watcher),
            InputMode::Sliding => self.command(&format!("maze move {}", direction.word()), watcher),
            InputMode::Placing | InputMode::Idle => {}
        }
    }

    /// A character, typed with the cursor on a cell. The rules make a wrong one an error.
    pub fn key(&mut self, symbol: char, Coord { row, col }: Coord, watcher: &dyn Watcher) {
        let letter = symbol.to_ascii_lowercase().to_string();
        let letter = if symbol.is_alphabetic() { letter } else { Quoted(&letter).to_string() };
        match self.input_mode() {
            InputMode::Placing => self.command(&format!("place {letter} {row} {col}"), watcher),
            InputMode::Flying => self.command(&format!("move {letter}"), watcher),
            InputMode::Sliding => self.reply = panel::caution("The maze is played with the arrow keys."),
            InputMode::Idle => {}
        }
    }

    pub fn clear(&mut self, Coord { row, col }: Coord, watcher: &dyn Watcher) {
        if self.input_mode() == InputMode::Placing {
            self.command(&format!("remove {row} {col}"), watcher);
        }
    }

    pub fn command(&mut self, typed: &str, watcher: &dyn Watcher) {
        match Source::within_limit("input", typed) {
            Ok(source) => self.run(source, watcher),
            Err(problem) => self.reply = vec![TranscriptItem::Problem(problem)],
        }
    }

    pub fn run(&mut self, source: Source, watcher: &dyn Watcher) {
        while !self.unread_pages.is_empty() {
            self.turn_page();
        }
        match &mut self.activity {
            Activity::Learning(course) if course.prompt().is_some() => {
                let said = course.feed(source, watcher);
                if course.prompt().is_none()
                    && course.failure.is_none()
                    && !said.iter().any(|said| matches!(said, TranscriptItem::Break))
                {
                    return self.leave();
                }
                let reply = self.part_into_pages(said);
                self.show(reply);
            }
            _ => self.run_freely(source, watcher),
        }
    }

    fn run_freely(&mut self, source: Source, watcher: &dyn Watcher) {
        if !matches!(self.activity, Activity::Free) {
            self.leave();
        }
        let mut frontend = FreePlayFrontend { out: Transcript::default(), watcher, wants_lessons: false };
        let result = Script::parse(source).and_then(|script| {
            match Run::new(&mut self.free_play, &mut frontend, OnFailure::Stop).script(&script) {
                Err(Stop::Failed(problem) | Stop::Fatal(problem)) => Err(vec![problem]),
                ended => Ok(matches!(ended, Err(Stop::Quit))),
            }
        });
        self.has_quit = result.as_ref().is_ok_and(|&has_quit| has_quit);
        let mut said = frontend.out.take();
        said.extend(result.err().into_iter().flatten().map(TranscriptItem::Problem));
        self.show(said);
        // The last board that was drawn may be a test's, and `status` draws none.
        let games = self.free_play.session().games();
        if self.snapshot.games != *games {
            self.snapshot = BoardSnapshot::of(games);
        }
        if frontend.wants_lessons {
            self.press(ButtonId::Lessons, watcher);
        }
    }

    pub fn take_course(&mut self, mut course: Course, watcher: &dyn Watcher) {
        self.leave();
        course.knows_words = true;
        let said = course.begin(watcher);
        self.activity = Activity::Learning(Box::new(course));
        let first = self.part_into_pages(said);
        self.unread_pages.push_front(first);
        self.turn_page();
    }

    /// Splits a lesson's output at its breaks. Returns the first page, and keeps the others as unread.
    fn part_into_pages(&mut self, mut said: Vec<TranscriptItem>) -> Vec<TranscriptItem> {
        if let Activity::Learning(course) = &mut self.activity {
            said.extend(course.failure.take().map(TranscriptItem::Problem));
        }
        let mut pages = said.split(|said| matches!(said, TranscriptItem::Break)).map(<[_]>::to_vec);
        let first = pages.next().unwrap_or_default();
        self.unread_pages = pages.filter(|page| !page.is_empty()).collect();
        first
    }

    fn turn_page(&mut self) {
        let Some(page) = self.unread_pages.pop_front() else { return self.leave() };
        if self.unread_pages.is_empty() {
            self.heading = self.course().and_then(Course::heading).map(String::from).or(self.heading.take());
        }
        self.show(page);
        self.instructions = std::mem::take(&mut self.reply);
    }

    fn show(&mut self, said: Vec<TranscriptItem>) {
        for one in &said {
            if let TranscriptItem::Boards { snapshots, .. } = one {
                self.to_animate.extend_from_slice(snapshots);
                self.snapshot = snapshots.last().unwrap_or(&self.snapshot).clone();
            }
        }
        self.reply = said;
    }

    /// Back to free play.
    pub fn leave(&mut self) {
        if let Activity::Learning(course) = std::mem::replace(&mut self.activity, Activity::Free) {
            self.puzzles_seen = course.puzzle().map_or(self.puzzles_seen, |(_, number)| number);
            self.progress = course.progress;
        }
        self.instructions.clear();
        self.reply.clear();
        self.unread_pages.clear();
        self.to_animate.clear();
        self.heading = None;
        self.snapshot = BoardSnapshot::of(self.free_play.session().games());
    }
}

/// The front end of free play.
struct FreePlayFrontend<'a> {
    out: Transcript,
    watcher: &'a dyn Watcher,
    wants_lessons: bool,
}

impl Watcher for FreePlayFrontend<'_> {
    fn is_interrupted(&self) -> bool {
        self.watcher.is_interrupted()
    }

    fn watch(&self) -> Result<(), Interrupted> {
        self.watcher.watch()
    }
}

impl Frontend for FreePlayFrontend<'_> {
    fn answer(&mut self, answer: &Answer) -> Result<(), Stop> {
        self.out.answer(answer)
    }

    fn warning(&mut self, warning: Warning) {
        self.out.say(TranscriptItem::Warning(warning));
    }

    fn enter_mode(&mut self, mode: TerminalMode, _: &mut Interpreter) -> Result<(), Stop> {
        self.wants_lessons |= mode == TerminalMode::Tutorial;
        Ok(())
    }
}
