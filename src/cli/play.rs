//! `gridplay play`.

use std::path::Path;
use std::rc::Rc;

use super::args::{AutosaveArgs, StartArgs};
use super::replay::load_journal;
use crate::base::rng::Seed;
use crate::host::Disk;
use crate::host::sessions::store_bindings;
use crate::interp::{Frontend, Interpreter, OnFailure, Run, Stop};
use crate::lang::load::{FileKind, Script, load_maze};
use crate::recording::Autosave;
use crate::session::Action;
use crate::terminal::console::Console;
use crate::terminal::screen;

pub fn play(
    file: Option<&Path>,
    start: &StartArgs,
    saving: AutosaveArgs,
    console: &mut Console,
) -> Result<(), Stop> {
    screen::check_available()?;
    let mut interpreter = match file {
        Some(path) => session_after(path, start, console)?,
        None => start.interactive_interpreter(),
    };
    start.prepare(&mut interpreter)?;
    interpreter.outputs.autosave = saving.autosave();
    console.flush()?;
    console.warnings(screen::play(&mut interpreter, None)?);
    store_bindings(&mut interpreter)?;
    match interpreter.outputs.autosave {
        Autosave::On(_) => console.remark("`gridplay resume` carries on from here."),
        Autosave::Off | Autosave::Waiting(_) => Ok(()),
    }
}

/// The session where a recording, a maze or a script leaves off.
fn session_after(
    path: &Path,
    start: &StartArgs,
    console: &mut Console,
) -> Result<Interpreter, Stop> {
    let mut interpreter;
    match FileKind::of(&Disk, path) {
        FileKind::Recording => {
            interpreter = Interpreter::from_journal(load_journal(path, console)?, Rc::new(Disk));
            if let Some(seed) = start.seed {
                interpreter.apply(Action::Seed(Seed(seed)), drop)?;
            }
        }
        FileKind::Maze | FileKind::Moves => {
            let (maze, warnings) = load_maze(&Disk, path)?;
            console.warnings(warnings);
            interpreter = start.interactive_interpreter();
            interpreter.apply(Action::MazeLayout(Box::new(maze)), drop)?;
        }
        FileKind::Script => {
            let script = console.ok_or_report(Script::load(&Disk, path))?;
            // Scripts expect the default seed of `gridplay run`, so no random seed is drawn here.
            interpreter = Interpreter::new(
                Seed(start.seed.unwrap_or_default()),
                start.opponent.trust.files_for(path),
            );
            console.format.quiet = true;
            match Run::new(&mut interpreter, console, OnFailure::Stop).script(&script) {
                Ok(()) | Err(Stop::Quit) => console.format.quiet = false,
                Err(stop) => return Err(stop),
            }
        }
    }
    Ok(interpreter)
}
