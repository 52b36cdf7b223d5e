//! Which buttons each stage offers.

use serde::{Deserialize, Serialize};

use super::{Activity, Controller, Device, InputMode};
use crate::lesson::{Completion, Lesson, Status};
use crate::session::GameKind;
use crate::space::{Game, Outcome, Stage};

/// The sizes of a new maze, in rows and columns. The second fills a window of 80 x 24.
pub const MAZE_SIZES: [(usize, usize); 4] = [(9, 13), (19, 23), (31, 47), (61, 91)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum ButtonId {
    Start,
    End,
    Pass,
    Hint,
    Review,
    Undo,
    Redo,
    Restart,
    New,
    RandomBoard,
    /// Starts a game on a random board.
    PlayNow,
    Strength,
    Spaceship,
    Maze,
    NewMaze,
    MazeSize,
    Puzzles,
    MazePuzzles,
    Lessons,
    Lesson(usize),
    /// Goes on with the built-in lessons where the learner left them.
    Resume,
    Continue,
    /// Gives the cells or the robots' steps that have been chosen.
    Submit,
    Retry,
    Why,
    Solution,
    Skip,
    Leave,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Button {
    pub id: ButtonId,
    pub label: String,
    /// Whether the button begins something new, and so is not about the game in view.
    pub is_menu_item: bool,
    /// Whether the button is the obvious way on, and so should stand out.
    pub is_primary: bool,
}

impl Controller {
    /// The buttons on offer. The first is the one that is most likely wanted.
    pub fn buttons(&self) -> Vec<Button> {
        let (own, menu) = match &self.activity {
            Activity::Free => self.free_play_buttons(),
            Activity::ChoosingLesson(_) => {
                let lessons = (1..=Lesson::BUILT_IN).map(ButtonId::Lesson);
                (vec![ButtonId::Resume, ButtonId::Leave], lessons.collect())
            }
            Activity::Learning(_) => (self.lesson_buttons(), Vec::new()),
        };
        let button = |is_menu_item| {
            move |id| Button {
                id,
                label: self.label(id),
                is_menu_item,
                is_primary: self.is_way_on(id),
            }
        };
        own.into_iter()
            .map(button(false))
            .chain(menu.into_iter().map(button(true)))
            .collect()
    }

    fn is_way_on(&self, id: ButtonId) -> bool {
        match id {
            ButtonId::Start => self.snapshot.games.space.game.board().user().is_some(),
            ButtonId::Retry => self.lesson_status() == Some(Status::Missed),
            _ => matches!(
                id,
                ButtonId::PlayNow
                    | ButtonId::Submit
                    | ButtonId::Pass
                    | ButtonId::Review
                    | ButtonId::Resume
                    | ButtonId::Continue
            ),
        }
    }

    /// Whether the browser shows an empty board in free play, beside which it welcomes a newcomer.
    pub fn is_welcoming(&self) -> bool {
        let is_empty = self.game_in_view() == GameKind::Space
            && self.snapshot.games.space.game == Game::default();
        self.device != Device::Terminal && matches!(self.activity, Activity::Free) && is_empty
    }

    /// The buttons that are about the game in view, and those of the menu.
    fn free_play_buttons(&self) -> (Vec<ButtonId>, Vec<ButtonId>) {
        use ButtonId::*;
        let game = &self.snapshot.games.space.game;
        let menu = vec![RandomBoard, Strength, Puzzles, Lessons, Maze, MazeSize];
        match (self.game_in_view(), game.stage()) {
            (GameKind::Maze, _) => (
                vec![Hint, Undo, Redo, Restart],
                vec![NewMaze, MazeSize, MazePuzzles, Lessons, Spaceship],
            ),
            (_, Stage::Setup) if self.is_welcoming() => (
                vec![Start, RandomBoard, Strength, Undo, Redo],
                vec![PlayNow, Lessons, Puzzles, Maze],
            ),
            (_, Stage::Setup) => (vec![Start, Undo, Redo, New], menu),
            (_, Stage::Play) => (
                game.is_boxed_in()
                    .then_some(Pass)
                    .into_iter()
                    .chain([Hint, Undo, Redo, End, Restart, New, Maze])
                    .collect(),
                Vec::new(),
            ),
            (_, Stage::End) => (vec![Review, Undo, Redo, Restart, New], menu),
        }
    }

    fn lesson_buttons(&self) -> Vec<ButtonId> {
        use ButtonId::*;
        let Some(course) = self
            .course()
            .filter(|course| matches!(course.status(), Status::Trying | Status::Missed))
        else {
            return vec![Continue, Leave];
        };
        let is_missed = course.status() == Status::Missed;
        let first = match self.input_mode() {
            _ if is_missed => vec![Retry],
            _ if self.dictation.is_some() => vec![Submit, Hint, Undo, Retry],
            InputMode::Choosing => vec![Submit, Hint],
            _ if course.answer_kind().is_some() => vec![Hint],
            InputMode::Placing => vec![Start, Hint, Undo, Retry],
            InputMode::Flying if self.snapshot.games.space.game.is_boxed_in() => {
                vec![Pass, Hint, Undo, Retry]
            }
            _ => vec![Hint, Undo, Retry],
        };
        first
            .into_iter()
            .chain((is_missed && course.puzzles().is_some()).then_some(Why))
            .chain([Solution, Skip, Leave])
            .collect()
    }

    fn label(&self, id: ButtonId) -> String {
        let (rows, cols) = MAZE_SIZES[self.maze_size];
        match id {
            ButtonId::Strength => {
                return format!("Robots: {}", self.free_play.session().strategy());
            }
            ButtonId::MazeSize => return format!("Maze size: {rows} x {cols}"),
            ButtonId::Lesson(number) => {
                let completion = if let Activity::ChoosingLesson(all) = &self.activity {
                    all.get(number - 1)
                } else {
                    None
                };
                let symbol = match completion {
                    Some(Completion::Done) => " ✓",
                    Some(Completion::Begun) => " …",
                    Some(Completion::NotBegun) | None => "",
                };
                return format!("{}{symbol}", Lesson::title(number));
            }
            ButtonId::Review
                if self.snapshot.games.space.game.outcome() == Some(Outcome::Computer) =>
            {
                "Where did I lose?"
            }
            ButtonId::Review => "Review",
            ButtonId::Start => "Start",
            ButtonId::End => "End",
            ButtonId::Pass => "Pass",
            ButtonId::Hint => "Hint",
            ButtonId::Undo => "Undo",
            ButtonId::Redo => "Redo",
            ButtonId::Restart => "Restart",
            ButtonId::New => "New",
            ButtonId::RandomBoard => "Random board",
            ButtonId::PlayNow => "Play now",
            ButtonId::Spaceship => "Spaceship",
            ButtonId::Maze => "Maze",
            ButtonId::NewMaze => "New maze",
            ButtonId::Puzzles => "Puzzles",
            ButtonId::MazePuzzles => "Maze puzzles",
            ButtonId::Lessons => "Lessons",
            ButtonId::Resume => "Go on",
            ButtonId::Continue => "Continue",
            ButtonId::Submit if self.dictation.is_some() => "Done",
            ButtonId::Submit => "Answer",
            ButtonId::Retry => "Retry",
            ButtonId::Why => "Why?",
            ButtonId::Solution => "Solution",
            ButtonId::Skip => "Skip",
            ButtonId::Leave => "Leave",
        }
        .into()
    }
}
