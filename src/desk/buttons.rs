//! Which buttons each stage offers.

use serde::{Deserialize, Serialize};

use super::{Activity, Desk, Hands};
use crate::lesson::Lesson;
use crate::session::Which;
use crate::space::{Outcome, Stage};

/// Rows and columns. The second fills a window of 80 x 24.
pub const MAZE_SIZES: [(usize, usize); 4] = [(9, 13), (19, 23), (31, 47), (61, 91)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Control {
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
    Strength,
    Spaceship,
    Maze,
    NewMaze,
    MazeSize,
    Puzzles,
    MazePuzzles,
    Lessons,
    Lesson(usize),
    /// With the lesson and task that the learner left at.
    Resume,
    Continue,
    Retry,
    Why,
    Solution,
    Skip,
    Leave,
}

#[derive(Serialize)]
pub struct Button {
    pub control: Control,
    pub label: String,
    /// It is one of the ways to begin, and not about the game in view.
    pub is_way_in: bool,
}

impl Desk {
    /// The first is the one that is most likely wanted.
    pub fn buttons(&self) -> Vec<Button> {
        let (own, ways_in) = match &self.activity {
            Activity::Free => self.free_controls(),
            Activity::ChoosingLesson => {
                let lessons = (1..=Lesson::BUILT_IN).map(Control::Lesson);
                (vec![Control::Resume, Control::Leave], lessons.collect())
            }
            Activity::Learning(_) => (self.lesson_controls(), Vec::new()),
        };
        let button = |is_way_in| move |control| Button { control, label: self.label(control), is_way_in };
        own.into_iter().map(button(false)).chain(ways_in.into_iter().map(button(true))).collect()
    }

    fn free_controls(&self) -> (Vec<Control>, Vec<Control>) {
        use Control::*;
        let game = &self.snapshot.games.space.game;
        let ways_in = vec![RandomBoard, Strength, Puzzles, Lessons, Maze, MazeSize];
        match (self.which(), game.stage()) {
            (Which::Maze, _) => {
                (vec![Hint, Undo, Redo, Restart], vec![NewMaze, MazeSize, MazePuzzles, Lessons, Spaceship])
            }
            (_, Stage::Setup) => (vec![Start, Undo, Redo, New], ways_in),
            (_, Stage::Play) => (
                game.is_boxed_in()
                    .then_some(Pass)
                    .into_iter()
                    .chain([Hint, Undo, Redo, End, Restart, New, Maze])
                    .collect(),
                Vec::new(),
            ),
            (_, Stage::End) => (vec![Review, Undo, Redo, Restart, New], ways_in),
        }
    }

    fn lesson_controls(&self) -> Vec<Control> {
        use Control::*;
        let Some(course) = self.course().filter(|course| self.ahead.is_empty() && course.prompt().is_some())
        else {
            return vec![Continue, Leave];
        };
        let first = match self.hands() {
            _ if course.is_missed() => vec![Retry],
            Hands::Placing => vec![Start, Hint, Undo, Retry],
            Hands::Flying if self.snapshot.games.space.game.is_boxed_in() => vec![Pass, Hint, Undo, Retry],
            _ => vec![Hint, Undo, Retry],
        };
        first
            .into_iter()
            .chain((course.is_missed() && course.is_puzzles()).then_some(Why))
            .chain([Solution, Skip, Leave])
            .collect()
    }

    fn label(&self, control: Control) -> String {
        let (rows, cols) = MAZE_SIZES[self.maze_size];
        match control {
            Control::Strength => return format!("Robots: {}", self.free.session().strategy()),
            Control::MazeSize => return format!("Maze size: {rows} x {cols}"),
            Control::Lesson(number) => {
                return format!("{}{}", Lesson::title(number), Lesson::mark(number, self.progress()));
            }
            Control::Review if self.snapshot.games.space.game.outcome() == Some(Outcome::Computer) => {
                "Where did I lose?"
            }
            Control::Review => "Review",
            Control::Start => "Start",
            Control::End => "End",
            Control::Pass => "Pass",
            Control::Hint => "Hint",
            Control::Undo => "Undo",
            Control::Redo => "Redo",
            Control::Restart => "Restart",
            Control::New => "New",
            Control::RandomBoard => "Random board",
            Control::Spaceship => "Spaceship",
            Control::Maze => "Maze",
            Control::NewMaze => "New maze",
            Control::Puzzles => "Puzzles",
            Control::MazePuzzles => "Maze puzzles",
            Control::Lessons => "Lessons",
            Control::Resume => "Go on",
            Control::Continue => "Continue",
            Control::Retry => "Retry",
            Control::Why => "Why?",
            Control::Solution => "Solution",
            Control::Skip => "Skip",
            Control::Leave => "Leave",
        }
        .into()
    }
}
