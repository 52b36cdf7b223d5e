//! What each button does. Most of them run a command of the language.

use std::rc::Rc;

use super::buttons::MAZE_SIZES;
use super::{ButtonId, Controller, panel};

use crate::interp::Watcher;
use crate::lesson::{Lesson, LessonInput, Position, PuzzleKind};
use crate::session::{Action, GameKind};
use crate::space::{Outcome, Review, Strategy, Value};
use crate::view::{TranscriptItem, narrate};

impl Controller {
    /// A button that is not on offer does nothing. A quick second click can arrive after its button has gone.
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
            ButtonId::Pass => "pass",
            ButtonId::Undo => "undo",
            ButtonId::Redo => "redo",
            ButtonId::New => "new",
            ButtonId::RandomBoard => "new random",
            ButtonId::Retry => return self.answer_task(LessonInput::Retry, watcher),
            ButtonId::Why => return self.answer_task(LessonInput::Why, watcher),
            ButtonId::Solution => return self.answer_task(LessonInput::Solution, watcher),
            ButtonId::Skip => return self.answer_task(LessonInput::Skip, watcher),
            ButtonId::Hint if self.course().is_some() => return self.answer_task(LessonInput::Hint, watcher),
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
                &format!("strategy {}", strategies.nth(1).copied().unwrap_or_default())
            }
            ButtonId::Review if self.free_play.session().game().outcome() == Some(Outcome::Computer) => {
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
        self.command(command, watcher);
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

    /// Undoes the last move that turned something better into a loss, and all after it.
    fn go_to_losing_move(&mut self, watcher: &dyn Watcher) {
        let judged = match self.free_play.review(&|| watcher.watch()) {
            Ok(judged) => judged,
            Err(problem) => {
                self.reply = vec![TranscriptItem::Problem(problem)];
                return;
            }
        };
        let is_losing = |review: &Review| matches!(review, Review::Mistake(mistake) if mistake.played.value == Value::Computer);
        let Some((later, (round, _, review))) =
            judged.iter().rev().enumerate().find(|(_, (.., review))| is_losing(review))
        else {
            let is_sure = judged.iter().all(|(.., review)| *review != Review::Unjudged);
            let why = if is_sure {
                "this board is lost from the start against best play"
            } else {
                "the earlier positions are too large to judge"
            };
            self.reply = panel::caution(&format!("No move is to blame: {why}."));
            return;
        };
        let played = self.free_play.journal().last_played().enumerate();
        let undone = played
            .filter(|(_, (_, action))| matches!(action, Action::Round(..)))
            .nth(later)
            .map_or(0, |(before, _)| before + 1);
        self.command(&format!("undo {undone}"), watcher);
        if !self.reply.iter().any(|said| matches!(said, TranscriptItem::Problem(_))) {
            let told = narrate::review(review).unwrap_or_default();
            self.reply = panel::caution(&format!(
                "You lost it here, in round {round}: {told} Play on, or redo to see what you did."
            ));
        }
    }
}
