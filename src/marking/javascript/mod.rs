//! Submissions in JavaScript.
//!
//! A front end supplies an [`Engine`], which is QuickJS both in the program and in the browser. Everything
//! that decides a mark is here: `runner.js` and `node/` imitate Node with the help of a [`Host`], `meter`
//! measures the work, and `budget` limits it. `search` finds the files to run.

mod budget;
mod host;
mod meter;
mod modules;
mod reply;
mod search;

use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Case, CaseResult, Effort, Run, Submission};
use budget::Budget;
pub use host::{Ending, Host, MEMORY_MB};
pub use meter::Limits;
pub use modules::Modules;
pub use reply::{Outcome, question};
pub use search::copies;

pub const QUESTION_JS: &str = include_str!("question.js");

/// A JavaScript engine without files, network or processes.
pub trait Engine {
    /// Starts afresh, calls [`Host::RUNNER`] with the host's functions, and asks the result the question.
    fn ask(&self, host: Rc<Host>, question: &str) -> Ending;

    fn limits(&self) -> Limits;
}

/// A submission that runs in an embedded engine.
pub struct JsSubmission<E> {
    engine: E,
    modules: Arc<Modules>,
    budget: Mutex<Budget>,
}

impl<E: Engine> JsSubmission<E> {
    pub fn new(engine: E, modules: Arc<Modules>) -> Self {
        Self { engine, modules, budget: Mutex::default() }
    }

    fn try_run(&self, case: &Case, effort: Effort) -> Result<Run, CaseResult> {
        let limits = self.engine.limits();
        if (limits.is_interrupted)() {
            return Err(CaseResult::Missing("It was interrupted.".into()));
        }
        let question = question(case, &self.modules)?;
        let mut budget = self.budget.lock().unwrap_or_else(PoisonError::into_inner);
        let host = Host::new(&self.modules, limits, budget.allowed(case, effort));
        let run = host
            .outcome(self.engine.ask(Rc::clone(&host), &question.to_string()))
            .into_run(case, &self.modules);
        budget.record(case, effort, &run.result, host.work());
        Ok(run)
    }
}

impl<E: Engine> Submission for JsSubmission<E> {
    fn run(&self, case: &Case, effort: Effort) -> Run {
        self.try_run(case, effort).unwrap_or_else(Run::from)
    }

    fn files(&self) -> Vec<String> {
        self.modules.loaded()
    }

    fn needs_cases_in_order(&self) -> bool {
        true
    }
}
