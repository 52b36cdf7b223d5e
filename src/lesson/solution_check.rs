//! For `gridplay test`: plays a task's solution as a learner would, and warns where the judge sees
//! it differently from the script.

use std::rc::Rc;

use super::judge::{Verdict, verdict};
use super::prepare::PreparedTask;
use super::try_frontend::TryFrontend;
use super::try_writer::TryWriter;
use crate::base::code::ErrorCode;
use crate::base::problem::Warning;
use crate::base::rng::Seed;
use crate::files::MemoryFiles;
use crate::interp::{Stop, Unwatched};
use crate::session::{Action, GameKind};
use crate::space::Strategy;
use crate::view::Transcript;

/// With how many seeds of the `random` robots a prediction is tried.
const OTHER_ROBOTS: i64 = 20;

pub fn check_solution(task: &PreparedTask) -> Option<Warning> {
    let warning = |message: &str, help: &str| Warning {
        help: Some(help.into()),
        ..Warning::at(task.evaluated.place(), message)
    };
    let copy = || {
        let mut interpreter = task.start.checkpoint();
        interpreter.files = Rc::new(MemoryFiles::over(Rc::clone(&interpreter.files)));
        interpreter
    };
    if let Some(prediction) = &task.prediction {
        let with_other_robots = |seed| {
            let mut interpreter = copy();
            for action in [Action::Strategy(Strategy::Random), Action::Seed(Seed(seed))] {
                interpreter.apply(action, drop).ok()?;
            }
            task.evaluated
                .predicted(&mut interpreter)
                .filter(|value| !prediction.is(value))
        };
        let seeds = (0..OTHER_ROBOTS).filter(|_| task.games_played.contains(&GameKind::Space));
        let other = seeds.filter_map(with_other_robots).next()?;
        return Some(warning(
            &format!(
                "the rules also allow the answer {}, and only {prediction} earns the point",
                other.as_answer()
            ),
            "leave the robots no choice, or dictate their turn in the solution",
        ));
    }
    let mut interpreter = copy();
    if let Verdict::Met(_) = verdict(task, &interpreter, &Unwatched) {
        return Some(warning(
            "this task's goal holds before any move, so any command meets it, even `show`",
            "choose a goal that only the learner's moves can bring about",
        ));
    }
    let mut writer = TryWriter::new(None, Rc::clone(&interpreter.files));
    let mut out = Transcript::default();
    let mut frontend = TryFrontend::new(task, &mut writer, &mut out, &Unwatched);
    let result = task.evaluated.run_solution(&mut interpreter, &mut frontend);
    match frontend.verdict {
        Verdict::Met(_) => None,
        Verdict::Missed(why) => Some(warning(
            "a learner who types this task's solution misses the task",
            &format!("they are told: {why}"),
        )),
        // The script has run the solution already, so a file that the solution saves is in the way
        // now. That proves nothing.
        Verdict::Undecided
            if result
                .err()
                .and_then(Stop::into_problem)
                .is_some_and(|problem| problem.code() == ErrorCode::Io) =>
        {
            None
        }
        Verdict::Undecided => Some(warning(
            "a learner who types this task's solution never meets its goal",
            "a goal sees the learner's games, but the lesson's own variables and procedures, as they were when the task began",
        )),
    }
}
