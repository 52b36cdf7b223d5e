//! What each button does. Most of them run a command of the language.

use std::rc::Rc;

use super::buttons::MAZE_SIZES;
use super::{ButtonId, Controller};

use crate::interp::Watcher;
use crate::lesson::{Lesson, LessonInput, Position, PuzzleKind};
use crate::session::GameKind;
use crate::space::{Outcome, Strategy, UserMove};

impl Controller {
    /// A button that is not on offer does nothing. A quick second click can arrive after its button
    /// has gone.
    pub fn press(&mut self, id: ButtonId, watcher: &dyn Watcher) {
        if self.buttons().iter().any(|button| button.id == id) {
            self.carry_out(id, watcher);
        }
    }

    fn carry_out(&mut self, id: ButtonId, watcher: &dyn Watcher) {
        let in_maze = self.game_in_view() == GameKind::Maze;
        let command = match id {
            ButtonId::Start => "start",
            ButtonId::End => "end",
            ButtonId::Pass => return self.move_ship(UserMove::Pass, watcher),
            ButtonId::Submit => return self.submit(watcher),
            ButtonId::Undo if self.dictation.is_some() => return self.undo_dictated_step(),
            ButtonId::Undo => return self.undo(watcher),
            ButtonId::Redo => return self.redo(watcher),
            // A random board can be won against the other robots, but hardly ever against these.
            ButtonId::PlayNow if self.free_play.session().strategy() == Strategy::Master => {
                "new puzzle; start"
            }
            ButtonId::PlayNow => "new random; start",
            ButtonId::New => "new",
            ButtonId::RandomBoard => "new random",
            ButtonId::Retry => return self.answer_task(LessonInput::Retry, watcher),
            ButtonId::Why => return self.answer_task(LessonInput::Why, watcher),
            ButtonId::Solution => return self.answer_task(LessonInput::Solution, watcher),
            ButtonId::Skip => return self.answer_task(LessonInput::Skip, watcher),
            ButtonId::Hint if self.course().is_some() => {
                return self.answer_task(LessonInput::Hint, watcher);
            }
            ButtonId::Hint if in_maze => "maze hint",
            ButtonId::Hint => "hint",
            ButtonId::Restart if in_maze => "maze restart",
            ButtonId::Restart => "restart",
            ButtonId::Spaceship => "show",
            ButtonId::Maze if self.free_play.session().maze().is_some() => "maze show",
            ButtonId::Maze | ButtonId::NewMaze => {
                let (rows, cols) = MAZE_SIZES[self.maze_size];
                &format!("maze new {rows} {cols} corridors")
            }
            ButtonId::MazeSize => {
                self.maze_size = (self.maze_size + 1) % MAZE_SIZES.len();
                if in_maze {
                    self.carry_out(ButtonId::NewMaze, watcher);
                }
                return;
            }
            ButtonId::Strength => {
                let mut strategies = Strategy::ALL
                    .iter()
                    .cycle()
                    .skip_while(|&&strategy| strategy != self.free_play.session().strategy());
                &format!(
                    "strategy {}",
                    strategies.nth(1).copied().unwrap_or_default()
                )
            }
            ButtonId::Review
                if self.free_play.session().game().outcome() == Some(Outcome::Computer) =>
            {
                return self.go_to_losing_move(watcher);
            }
            ButtonId::Review => "review",
            ButtonId::Puzzles => return self.begin_puzzles(PuzzleKind::Spaceship, watcher),
            ButtonId::MazePuzzles => return self.begin_puzzles(PuzzleKind::Maze, watcher),
            ButtonId::Lessons => return self.list_lessons(),
            ButtonId::Lesson(number) => {
                return self.begin_built_in_lessons(Some(Position::at(number - 1, 0)), watcher);
            }
            ButtonId::Resume => return self.begin_built_in_lessons(None, watcher),
            ButtonId::Continue => return self.turn_page(watcher),
            ButtonId::Leave => return self.leave(),
        };
        self.gesture(command, watcher);
    }

    /// Without a `start`, the built-in lessons go on where the learner left them.
    fn begin_built_in_lessons(&mut self, start: Option<Position>, watcher: &dyn Watcher) {
        self.begin_lessons(
            Lesson::built_in().unwrap_or_default(),
            Rc::clone(&self.free_play.files),
            start,
            watcher,
        );
    }
}
