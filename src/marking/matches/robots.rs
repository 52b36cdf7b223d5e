//! A student's robots outside a match: as the opponent in a session, and under `gridplay test`.

use std::rc::Rc;

use serde_json::json;

use super::violation::{Verdict, judge_robots};
use super::{Bot, Program};
use crate::base::budget::UNWATCHED;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::interp::{Interpreter, OwnRobots, RobotsReply};
use crate::session::{Action, Entry};
use crate::space::{Game, RobotStep, Solver, Strategy, UserMove};
use crate::testing::{self, StepCheck};
use crate::view::json::RowCol;

/// A built-in strategy as a program, so that it is judged as one.
pub fn program_of(strategy: Strategy, seed: Seed) -> Rc<Program> {
    Rc::new(move || -> Bot {
        let mut solver = Solver::default();
        Box::new(move |board, round| {
            let steps = strategy.steps(board, seed, round, &mut solver, UNWATCHED);
            let cells = |step: &RobotStep| [step.from, step.to].map(RowCol::from);
            Ok(json!(Vec::from_iter(steps.iter().flatten().map(cells))))
        })
    })
}

pub struct Robots {
    program: Rc<Program>,
    /// As in a match, each game has a run of the program to itself.
    running: Option<Bot<'static>>,
}

impl Robots {
    pub fn new(program: Rc<Program>) -> Self {
        Self {
            program,
            running: None,
        }
    }

    fn judged(&mut self, game: &Game, user_move: UserMove) -> Verdict<Vec<RobotStep>> {
        if game.round() == 1 {
            self.running = None;
        }
        let bot = self.running.get_or_insert_with(&*self.program);
        let verdict = judge_robots(game, user_move, game.round(), bot);
        if verdict.turn.is_err() {
            self.running = None;
        }
        verdict
    }
}

impl OwnRobots for Robots {
    fn reply(&mut self, game: &Game, user_move: UserMove) -> RobotsReply {
        let Verdict { turn, violation } = self.judged(game, user_move);
        let foul = match (&turn, violation) {
            (Ok(_), violation) => violation.map(|violation| violation.note()),
            (Err(why), None) => Some(format!(
                "The robots gave no turn, so the strategy played it: {why}"
            )),
            (Err(_), Some(violation)) => Some(format!(
                "{} The strategy played in their place.",
                violation.note()
            )),
        };
        RobotsReply {
            steps: turn.ok(),
            foul,
        }
    }
}

/// The recorded turn goes on being played, since another correct turn is no failure.
impl StepCheck for Robots {
    const NEEDS: &str = "round of the spaceship game";

    fn check(&mut self, interpreter: &Interpreter) -> Option<Result<(), testing::Verdict>> {
        let &Entry {
            action: Action::Round(user_move, _),
            ..
        } = interpreter.journal().last()?
        else {
            return None;
        };
        let before = *interpreter.session().before_last_step().game();
        let faced = before.robots_face(user_move).ok()??;
        let Verdict { turn, violation } = self.judged(&before, user_move);
        let message = match (&violation, turn) {
            (None, Ok(_)) => return Some(Ok(())),
            (Some(violation), _) => format!("the robots' turn is wrong: {}", violation.message),
            (None, Err(why)) => format!("the robots gave no turn: {why}"),
        };
        let mut problem = Problem::new(ErrorCode::Expectation, message);
        problem.rule = violation.as_ref().map(|violation| violation.rule.name());
        problem.help = Some(match violation {
            Some(violation) => format!(
                "to see it: gridplay run -e '{}'",
                violation.one_line_script()
            ),
            None => format!("they were given the board {}", faced.rows().join(" ")),
        });
        Some(Err(testing::Verdict::Failed(problem)))
    }
}
