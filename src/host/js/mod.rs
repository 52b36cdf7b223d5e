//! Submissions and players in JavaScript.

mod engine;
mod modules;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::{Value, json};

use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::words::brief;
use crate::files::folder_of;
use crate::marking::matches::{Bot, Program};
use crate::marking::{Case, CaseResult, Effort, Submission};
use engine::{Engine, MAX_OPERATIONS};
use modules::Modules;

const FUNCTIONS: [&str; 4] =
    ["onePlayerOneMove", "onePlayerManyMoves", "manyPlayersOneMove", "manyPlayersManyMoves"];
const MIN_BRIEF_OPERATIONS: u64 = 100_000;

struct JsSubmission {
    modules: Arc<Modules>,
    most_used: AtomicU64,
}

pub fn submission(folder: &Path) -> Result<Box<dyn Submission>, Problem> {
    Ok(Box::new(JsSubmission { modules: Arc::new(Modules::in_folder(folder)), most_used: AtomicU64::new(0) }))
}

impl JsSubmission {
    fn run(&self, case: &Case, effort: Effort) -> Result<CaseResult, CaseResult> {
        let wanted = format!("csce322homeWork02part{}.js", case.part);
        let file = self
            .modules
            .named(&wanted)
            .ok_or_else(|| CaseResult::Missing(format!("There is no file {wanted}.")))?;
        let allowed = match effort {
            Effort::Full => MAX_OPERATIONS,
            Effort::Brief => {
                (10 * self.most_used.load(Ordering::Relaxed)).clamp(MIN_BRIEF_OPERATIONS, MAX_OPERATIONS)
            }
        };
        let question = json!({
            "file": file, "name": FUNCTIONS[usize::from(case.part.number()) - 1],
            "maze": case.rows(), "moves": Case::letters(&case.moves), "isOneMove": !case.part.has_many_moves(),
        });
        let engine = Engine::new(&self.modules)?;
        let answer = engine.ask(&question, allowed)?;
        if effort == Effort::Full {
            self.most_used.fetch_max(engine.used(), Ordering::Relaxed);
        }
        serde_json::from_value(answer.clone()).map(CaseResult::Maze).map_err(|_| {
            let returned = answer.as_str().map_or_else(|| answer.to_string(), String::from);
            CaseResult::Failed(format!("It returned {}, which is no maze.", brief(&returned, 80)))
        })
    }
}

impl Submission for JsSubmission {
    fn answer(&self, case: &Case, effort: Effort) -> CaseResult {
        self.run(case, effort).unwrap_or_else(|failure| failure)
    }
}

/// A player that calls the function `name` of a file. The file's variables last for one game.
pub fn player(path: &Path, name: &'static str) -> Result<Box<Program>, Problem> {
    let modules = Arc::new(Modules::in_folder(folder_of(path)));
    let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let message_of = |failure: CaseResult| failure.error_message().unwrap_or_default().to_owned();
    modules.text(&file).map_err(|why| Problem::new(ErrorCode::Io, why))?;
    let loaded = Engine::new(&modules)
        .and_then(|engine| engine.ask(&json!({"file": file, "name": name}), MAX_OPERATIONS));
    loaded.map_err(|failure| Problem::new(ErrorCode::Syntax, message_of(failure)))?;
    Ok(Box::new(move || -> Bot {
        let engine = Engine::new(&modules);
        let file = file.clone();
        Box::new(move |board, round| -> Result<Value, String> {
            let question = json!({"file": file, "name": name, "board": board.rows(), "round": round});
            engine
                .as_ref()
                .map_err(Clone::clone)
                .and_then(|engine| engine.ask(&question, MAX_OPERATIONS))
                .map_err(message_of)
        })
    }))
}
