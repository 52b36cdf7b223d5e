//! Choosing cells on the board: for a prediction, and to give each robot its step.

use super::{Controller, panel};
use crate::base::grid::Coord;
use crate::base::words::joined;
use crate::interp::Watcher;
use crate::lesson::{AnswerKind, Course, LessonInput};
use crate::session::{Action, Effect};
use crate::space::{Board, Cell, Event, Game, RobotStep, UserMove, check_step};
use crate::view::BoardSnapshot;

/// A round of which the learner has given the ship's move, and is giving the robots' steps.
pub struct Dictation {
    user_move: UserMove,
    before: Game,
    faced: Board,
    steps: Vec<RobotStep>,
}

impl Controller {
    pub(super) fn asks_for_cells(&self) -> bool {
        matches!(
            self.course().and_then(Course::answer_kind),
            Some(AnswerKind::Cell | AnswerKind::Cells)
        )
    }

    /// Whether a task waits for an answer that has to be typed.
    pub fn asks_for_words(&self) -> bool {
        self.course().and_then(Course::answer_kind).is_some() && !self.asks_for_cells()
    }

    /// Plays the ship's move, unless the learner has to give the robots' steps first.
    pub(super) fn move_ship(&mut self, user_move: UserMove, watcher: &dyn Watcher) {
        let before = self.snapshot.games.space.game;
        match before.robots_face(user_move) {
            Ok(Some(faced)) if self.course().is_some_and(Course::needs_dictation) => {
                self.dictation = Some(Dictation {
                    user_move,
                    before,
                    faced,
                    steps: Vec::new(),
                });
                self.show_dictation();
            }
            _ => self.gesture(&user_move.to_string(), watcher),
        }
    }

    /// A click or a tap on a cell.
    pub fn choose(&mut self, at: Coord) {
        let is_single = self.course().and_then(Course::answer_kind) == Some(AnswerKind::Cell);
        if self.dictation.is_some() {
            return self.choose_for_robot(at);
        } else if !self.asks_for_cells() {
            return;
        } else if self.chosen.contains(&at) {
            self.chosen.retain(|&other| other != at);
        } else if is_single {
            self.chosen = vec![at];
        } else {
            self.chosen.push(at);
        }
        self.reply = match self.chosen.is_empty() {
            true => panel::plain("Nothing is chosen."),
            false => panel::plain(&format!(
                "Chosen: {}. Press Answer to give that.",
                joined(&self.chosen, " ")
            )),
        };
    }

    fn choose_for_robot(&mut self, at: Coord) {
        let (Some(Dictation { faced, steps, .. }), Some(to)) = (&mut self.dictation, Cell::at(at))
        else {
            return;
        };
        let waiting = steps
            .iter()
            .fold(faced.robots(), |waiting, step| waiting - step.from);
        let from = self.chosen.pop().and_then(Cell::at);
        let result = match from {
            _ if waiting.contains(to) => {
                self.chosen.extend((from != Some(to)).then_some(at));
                self.reply = panel::plain(&format!("Choose where the robot at {to} steps."));
                return;
            }
            Some(from) => {
                let step = RobotStep { from, to };
                let checked = check_step(&faced.after_robots(steps), waiting, step);
                checked
                    .map(|()| steps.push(step))
                    .map_err(|foul| format!("That step is refused: {foul}."))
            }
            None => Err("First choose a robot that has not moved.".into()),
        };
        match result {
            Ok(()) => self.show_dictation(),
            Err(why) => self.reply = panel::caution(&why),
        }
    }

    fn show_dictation(&mut self) {
        let Some(Dictation {
            before,
            faced,
            steps,
            ..
        }) = &self.dictation
        else {
            return;
        };
        let ship = before
            .board()
            .user()
            .zip(faced.user())
            .filter(|(from, to)| from != to);
        let ship = ship.map(|(from, to)| Event::Moved { from, to });
        let events = ship
            .into_iter()
            .chain(steps.iter().copied().map(Event::RobotMoved));
        self.snapshot.effect = Some(Effect::Space(events.collect()));
        self.snapshot.games.space.game = Game::in_play(faced.after_robots(steps), before.round());
        self.snapshot.games.space.last_turn = None;
        self.reply = panel::plain(
            "Choose a robot, and then the cell that it steps to. Press Done when the turn is complete.",
        );
    }

    /// Takes back the last robot's step, or else the ship's move.
    pub(super) fn undo_dictated_step(&mut self) {
        self.chosen.clear();
        if self
            .dictation
            .as_mut()
            .and_then(|dictation| dictation.steps.pop())
            .is_some()
        {
            self.show_dictation();
        } else {
            self.stop_choosing();
            self.reply = panel::plain("Your move is taken back.");
        }
    }

    /// Gives what has been chosen: the robots' turn, or the answer.
    pub(super) fn submit(&mut self, watcher: &dyn Watcher) {
        if let Some(Dictation {
            user_move, steps, ..
        }) = &self.dictation
        {
            return self.gesture(
                &Action::Round(*user_move, steps.as_slice().into()).to_string(),
                watcher,
            );
        }
        if self.chosen.is_empty() {
            self.reply = panel::caution("Choose a cell first.");
            return;
        }
        self.answer_task(LessonInput::Answer(joined(&self.chosen, " ")), watcher);
    }

    pub(super) fn stop_choosing(&mut self) {
        self.chosen.clear();
        if self.dictation.take().is_some()
            && let Some(games) = self.course().and_then(Course::games)
        {
            self.snapshot = BoardSnapshot::of(games);
        }
    }
}
