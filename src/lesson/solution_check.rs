//! For `gridplay test`: plays a task's solution as a learner would, and warns where the judge sees
//! it differently from the script.

use std::rc::Rc;

use super::judge::{Verdict, verdict};
use super::prepare::PreparedTask;
use super::try_frontend::TryFrontend;
use super::try_writer::TryWriter;
use crate::base::code::ErrorCode;
use crate::base::problem::Warning;
use crate::files::MemoryFiles;
use crate::interp::{Stop, Unwatched};
use crate::view::Transcript;

pub fn check_solution(task: &PreparedTask) -> Option<Warning> {
    let warning = |message: &str, help: &str| Warning {
        help: Some(help.into()),
        ..Warning::at(task.evaluated.place(), message)
    };
    if task.prediction.is_some() {
        return None;
    }
    let mut interpreter = task.start.checkpoint();
    interpreter.files = Rc::new(MemoryFiles::over(Rc::clone(&interpreter.files)));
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
