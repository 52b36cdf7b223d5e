//! The embedded JavaScript `engine`, and players that run in it.

mod engine;

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use serde_json::{Value, json};

use super::process::ProcessLimits;
use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::files::folder_of;
use crate::files::tree::Tree;
use crate::host::Disk;
use crate::marking::exercises::maze::javascript::{Engine, Host, Limits, Modules};
use crate::marking::matches::{Bot, Program};
use engine::Instance;
pub use engine::QuickJs;

/// A player that calls the function `name` of a file. The file's variables last for one game.
pub fn player(
    path: &Path,
    name: &'static str,
    limits: ProcessLimits,
) -> Result<Box<Program>, Problem> {
    let modules = Arc::new(Modules::new(
        &Tree::of_folder(&Disk, folder_of(path))?.files(),
    ));
    let file = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    if !modules.has(&file) {
        return Err(Problem::new(
            Cause::UnusableInput,
            format!("{} is not there, or is a link", path.display()),
        ));
    }
    modules
        .text(&file)
        .map_err(|why| Problem::new(Cause::File, why))?;
    let limits = QuickJs::new(limits)?.limits();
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
fn start(
    modules: &Arc<Modules>,
    limits: Limits,
) -> impl Fn(&Value) -> Result<Value, String> + use<> {
    let host = Host::new(modules, limits, None);
    let (instance, modules) = (Instance::new(Rc::clone(&host)), Arc::clone(modules));
    move |question| {
        let answer = host
            .outcome(instance.ask(&question.to_string()))
            .reply
            .into_answer(&modules);
        answer.map_err(|failure| failure.error_message().unwrap_or_default().to_owned())
    }
}
