//! Submissions in JavaScript.
//!
//! A front end supplies an [`Engine`], which is QuickJS both in the program and in the browser.
//! Everything that decides a mark is here: `runner.js` and `node/` imitate Node with the help of a
//! [`Host`], `meter` measures the work, and `budget` limits it. `search` finds the files to run.

mod budget;
mod host;
mod meter;
mod modules;
mod reply;
mod search;

use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Case, CaseResult, Effort, Run, Submission};
use crate::marking::{Attention, AttentionCode};
use budget::Budget;
pub use host::{Ending, Host, MEMORY_MB};
pub use meter::Limits;
pub use modules::Modules;
use reply::Reply;
pub use reply::{Outcome, question};
pub use search::copies;

pub const QUESTION_JS: &str = include_str!("question.js");

/// A JavaScript engine without files, network or processes.
pub trait Engine {
    /// A browser has a shorter stack than the program, and an older QuickJS.
    const IS_IN_BROWSER: bool = false;

    /// Starts afresh, calls [`Host::RUNNER`] with the host's functions, and asks the result the
    /// question.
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
        Self {
            engine,
            modules,
            budget: Mutex::default(),
        }
    }

    fn try_run(&self, case: &Case, effort: Effort) -> Result<Run, CaseResult> {
        let limits = self.engine.limits();
        if (limits.is_interrupted)() {
            return Err(CaseResult::Missing("It was interrupted.".into()));
        }
        let question = question(case, &self.modules)?;
        let mut budget = self.budget.lock().unwrap_or_else(PoisonError::into_inner);
        let host = Host::new(&self.modules, limits, budget.allowed(case, effort));
        let mut outcome = host.outcome(self.engine.ask(Rc::clone(&host), &question.to_string()));
        let doubt = if E::IS_IN_BROWSER {
            allow_for_browser(&mut outcome, &host, case)
        } else {
            None
        };
        let mut run = outcome.into_run(case, &self.modules);
        run.attention.extend(doubt);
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

/// Says where a browser's reply may not be what the program's would be.
fn allow_for_browser(
    Outcome { reply, notes }: &mut Outcome,
    host: &Host,
    case: &Case,
) -> Option<Attention> {
    // Its QuickJS notes the line of a call and of a `throw`, but not that of a variable or a
    // property.
    if let Reply::Threw(thrown) = reply {
        let is_from_engine =
            thrown.message.starts_with("TypeError") || thrown.message.starts_with("ReferenceError");
        thrown.may_be_later = is_from_engine && !thrown.message.ends_with("is read-only");
    }
    // It counts a callback of `map` and the like as one operation, where the program's counts two.
    let is_near_limit = notes.has_overflowed
        || reply.is_out_of_space()
        || (matches!(reply, Reply::Answer(_)) && host.has_used_half());
    let message = format!(
        "In {} it came near a limit that differs in a browser, so `gridplay grade` may give another mark.",
        case.name
    );
    is_near_limit.then_some(Attention {
        code: AttentionCode::BrowserLimit,
        message,
    })
}
