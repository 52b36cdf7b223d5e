//! Submissions and players in JavaScript.
//!
//! They run in the embedded `engine`, where `runner.js` and `node/` imitate Node, `meter` measures the work
//! and `budget` limits it. For an appeal, `in_node` runs a submission in the installed Node.

mod budget;
mod engine;
mod in_node;
mod meter;
mod modules;
mod reply;

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use serde_json::{Value, json};

use super::process::ProcessLimits;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::files::folder_of;
use crate::marking::matches::{Bot, Program};
use crate::marking::{Case, CaseResult, Effort, Run, Submission};
use budget::Budget;
use engine::Engine;
pub use in_node::submission_in_node;
use meter::Allowance;
use modules::Modules;

const QUESTION_JS: &str = include_str!("question.js");
/// A run that may do this much work has all of `--timeout`, and a run that may do less has its share.
const WORK_PER_TIMEOUT: f64 = 10e6;
const MIN_TIME: Duration = Duration::from_millis(20);

struct JsSubmission {
    modules: Arc<Modules>,
    limits: ProcessLimits,
    budget: Mutex<Budget>,
}

pub fn submission(folder: &Path, limits: ProcessLimits) -> Result<Box<dyn Submission>, Problem> {
    let modules = Arc::new(Modules::in_folder(folder));
    Ok(Box::new(JsSubmission { modules, limits, budget: Mutex::default() }))
}

fn allowance(limits: ProcessLimits, work: Option<u64>) -> Allowance {
    let share = work.map(|work| work as f64 / WORK_PER_TIMEOUT).filter(|&share| share < 1.0);
    let time = share.map_or(limits.timeout, |share| limits.timeout.mul_f64(share).max(MIN_TIME));
    Allowance { work, time, is_interrupted: limits.is_interrupted }
}

impl JsSubmission {
    fn try_run(&self, case: &Case, effort: Effort) -> Result<Run, CaseResult> {
        if (self.limits.is_interrupted)() {
            return Err(CaseResult::Missing("It was interrupted.".into()));
        }
        let question = reply::question(case, &self.modules)?;
        let mut budget = self.budget.lock().unwrap_or_else(PoisonError::into_inner);
        let engine = Engine::new(&self.modules, allowance(self.limits, budget.allowed(case, effort)))?;
        let run = engine.ask(&question).into_run(case, &self.modules);
        budget.record(case, effort, &run.result, engine.work());
        Ok(run)
    }
}

impl Submission for JsSubmission {
    fn run(&self, case: &Case, effort: Effort) -> Run {
        self.try_run(case, effort).unwrap_or_else(Run::from)
    }

    fn needs_cases_in_order(&self) -> bool {
        true
    }
}

/// A player that calls the function `name` of a file. The file's variables last for one game.
pub fn player(path: &Path, name: &'static str, limits: ProcessLimits) -> Result<Box<Program>, Problem> {
    let modules = Arc::new(Modules::in_folder(folder_of(path)));
    let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let message_of = |failure: CaseResult| failure.error_message().unwrap_or_default().to_owned();
    modules.text(&file).map_err(|why| Problem::new(ErrorCode::Io, why))?;
    let loaded = Engine::new(&modules, allowance(limits, None))
        .and_then(|engine| engine.ask(&json!({"file": file, "name": name})).reply.into_answer(&modules));
    loaded.map_err(|failure| Problem::new(ErrorCode::Syntax, message_of(failure)))?;
    Ok(Box::new(move || -> Bot {
        let engine = Engine::new(&modules, allowance(limits, None));
        let (file, modules) = (file.clone(), Arc::clone(&modules));
        Box::new(move |board, round| -> Result<Value, String> {
            let question = json!({"file": file, "name": name, "board": board.rows(), "round": round});
            engine
                .as_ref()
                .map_err(Clone::clone)
                .and_then(|engine| engine.ask(&question).reply.into_answer(&modules))
                .map_err(message_of)
        })
    }))
}
