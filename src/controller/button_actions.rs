//! What each button does. Most only type a command.

use std::rc::Rc;

use super::buttons::MAZE_SIZES;
use super::{Activity, ButtonId, Controller, panel};
use crate::files::Overwrite;
use crate::interp::Watcher;
use crate::lesson::{Course, Lesson, PuzzleKind, PuzzleSeries};
use crate::session::{Action, GameKind};
use crate::space::{Outcome, Review, Strategy, Value};
use crate::view::{BoardSnapshot, TranscriptItem, narrate};

impl Controller {
    pub fn press(&mut self, id: ButtonId, watcher: &dyn Watcher) {
        let in_maze = self.game_in_view() == GameKind::Maze;
        let command = match id {
            ButtonId::Start => "start",
            ButtonId::End => "end",
            ButtonId::Pass => "pass",
            ButtonId::Undo => "undo",
            ButtonId::Redo => "redo",
            ButtonId::New => "new",
            ButtonId::RandomBoard => "new random",
            ButtonId::Retry => "retry",
            ButtonId::Why => "why",
            ButtonId::Solution => "solution",
            ButtonId::Skip => "skip",
            ButtonId::Hint if in_maze && self.course().is_none() => "maze hint",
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
                return if in_maze {
                    self.press(ButtonId::NewMaze, watcher)
                };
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
            ButtonId::Lessons => {
                self.leave();
                self.snapshot = BoardSnapshot::of(&Default::default());
                self.activity = Activity::ChoosingLesson;
                return;
            }
            ButtonId::Lesson(number) => return self.begin_lessons(Some(number), watcher),
            ButtonId::Resume => return self.begin_lessons(None, watcher),
            ButtonId::Continue => return self.turn_page(),
            ButtonId::Leave => return self.leave(),
        };
        self.command(command, watcher);
    }

    fn begin_puzzles(&mut self, kind: PuzzleKind, watcher: &dyn Watcher) {
        self.leave();
        let series = PuzzleSeries::new(kind, self.free_play.session().seed(), false).after(self.puzzles_seen);
        self.take_course(
            Course::of_puzzles(series, Rc::clone(&self.free_play.files), self.progress().clone()),
            watcher,
        );
    }

    /// Without a number, where the learner left.
    fn begin_lessons(&mut self, number: Option<usize>, watcher: &dyn Watcher) {
        let start = number.map(|number| (number.saturating_sub(1), 0));
        self.take_lessons(Lesson::built_in().unwrap_or_default(), start, watcher);
    }

    /// From the lesson with this index and after so many of its tasks; or else from where the learner left.
    pub fn take_lessons(
        &mut self,
        lessons: Vec<Lesson>,
        start: Option<(usize, usize)>,
        watcher: &dyn Watcher,
    ) {
        self.leave();
        let hand_in =
            self.hand_ins.as_ref().zip(lessons.first()).map(|(folder, first)| folder.join(&*first.key));
        let mut course = Course::of_lessons(lessons, Rc::clone(&self.free_play.files), self.progress.clone());
        let recorded = hand_in.map_or(Ok(()), |path| course.record(&path, Overwrite::Never));
        course.start_at(start.or(course.left_at()).unwrap_or_default());
        self.take_course(course, watcher);
        self.reply.extend(recorded.err().map(TranscriptItem::Problem));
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
