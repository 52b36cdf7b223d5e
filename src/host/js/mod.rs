//! Runs submissions and players in JavaScript: in the embedded `engine`, or, for an appeal, `in_node`.

mod engine;
mod in_node;

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use serde_json::{Value, json};

use super::Disk;
use super::process::ProcessLimits;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::files::folder_of;
use crate::files::tree::Tree;
use crate::marking::Submission;
use crate::marking::javascript::{Engine, Host, JsSubmission, Modules};
use crate::marking::matches::{Bot, Program};
use engine::{Instance, QuickJs};
pub use in_node::submission_in_node;

fn modules_in(folder: &Path) -> Result<Modules, Problem> {
    Ok(Modules::new(Tree::of_folder(&Disk, folder)?.files()))
}

pub fn submission(folder: &Path, limits: ProcessLimits) -> Result<Box<dyn Submission + Sync>, Problem> {
    Ok(Box::new(JsSubmission::new(QuickJs(limits), Arc::new(modules_in(folder)?))))
}

/// A player that calls the function `name` of a file. The file's variables last for one game.
pub fn player(path: &Path, name: &'static str, limits: ProcessLimits) -> Result<Box<Program>, Problem> {
    let modules = Arc::new(modules_in(folder_of(path))?);
    let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if !modules.has(&file) {
        return Err(Problem::new(ErrorCode::Io, format!("{} is not there, or is a link", path.display())));
    }
    modules.text(&file).map_err(|why| Problem::new(ErrorCode::Io, why))?;
    let load = json!({"file": file, "name": name});
    start(&modules, limits)(&load).map_err(|why| Problem::new(ErrorCode::Syntax, why))?;
    Ok(Box::new(move || -> Bot {
        let (ask, file) = (start(&modules, limits), file.clone());
        Box::new(move |board, round| {
            ask(&json!({"file": file, "name": name, "board": board.rows(), "round": round}))
        })
    }))
}

/// Starts an engine, and returns a function that puts questions to it.
fn start(modules: &Arc<Modules>, limits: ProcessLimits) -> impl Fn(&Value) -> Result<Value, String> + use<> {
    let host = Host::new(modules, QuickJs(limits).limits(), None);
    let (instance, modules) = (Instance::new(Rc::clone(&host)), Arc::clone(modules));
    move |question| {
        let answer = host.outcome(instance.ask(&question.to_string())).reply.into_answer(&modules);
        answer.map_err(|failure| failure.error_message().unwrap_or_default().to_owned())
    }
}
