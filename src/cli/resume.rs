//! `gridplay resume`.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::SystemTime;

use indicatif::HumanDuration;
use serde_json::json;

use super::args::{AutosaveArgs, BatchArgs, OpponentArgs};
use crate::base::words::counted;
use crate::host::Disk;
use crate::host::sessions::{is_saved_session, recording_named, restore_bindings, saved_sessions};
use crate::interp::{Frontend, Interpreter, Stop};
use crate::recording::{Autosave, Recorder, Replay, Resumed};
use crate::session::GameKind;
use crate::terminal::console::Console;
use crate::terminal::prompt::is_interactive;
use crate::terminal::shell::Shell;
use crate::view::{json, narrate, printable};

pub fn resume(
    path: Option<PathBuf>,
    opponent: &OpponentArgs,
    batch: BatchArgs,
    saving: AutosaveArgs,
    shell: &mut Shell,
) -> Result<(), Stop> {
    let path = recording_named(path.as_deref())?;
    let is_own_autosave = is_saved_session(&path) && is_interactive();
    let Resumed {
        recorder,
        session,
        journal,
        warning,
    } = Recorder::resume(&Disk, &path)?;
    shell.warnings(warning.into_iter().collect());
    let steps = counted(journal.entries().len(), "step");
    shell.console.remark(&format!(
        "Resumed {} after {steps}.",
        printable(&path.to_string_lossy())
    ))?;
    // A resumed autosave stays the session's autosave, so that `record` commands cannot stop it.
    let (recorder, autosave) = if is_own_autosave {
        (None, Autosave::On(recorder))
    } else {
        (Some(recorder), saving.autosave())
    };
    let mut interpreter = Interpreter::continuing(session, journal, recorder, Rc::new(Disk));
    interpreter.max_steps = batch.limit.max_steps;
    if let Err(problem) = restore_bindings(&path, &mut interpreter) {
        shell.warning(problem.into());
    }
    opponent.join(&mut interpreter)?;
    if !is_interactive() {
        return shell.run_pipe(&mut interpreter, batch.on_failure());
    }
    interpreter.outputs.autosave = autosave;
    shell.console.show(interpreter.session().games())?;
    shell.repl(&mut interpreter)
}

/// `resume --list`.
pub fn list(console: &mut Console) -> Result<(), Stop> {
    for (number, path) in (1..).zip(saved_sessions()?) {
        let time = path
            .metadata()
            .and_then(|file| file.modified())
            .unwrap_or(SystemTime::UNIX_EPOCH);
        let journal = Replay::open(&Disk, &path)
            .map(|replay| replay.unverified().0)
            .unwrap_or_default();
        let (session, steps) = (journal.session(), journal.entries().len());
        let game = if session.games().in_view() == GameKind::Maze {
            "maze"
        } else {
            "spaceship"
        };
        if console.format.json {
            let time = time
                .duration_since(SystemTime::UNIX_EPOCH)
                .unwrap_or_default()
                .as_secs();
            let file = path.to_string_lossy();
            console.print(&json::line(&json!({"number": number, "time": time, "game": game, "steps": steps, "file": file})))?;
        } else {
            let age = format!("{} ago", HumanDuration(time.elapsed().unwrap_or_default()));
            let (status, ending) = narrate::status(session.games(), session.games().in_view());
            let (steps, standing) = (counted(steps, "step"), ending.unwrap_or(status));
            console.print(&format!(
                "{number:>2}  {age:<15} {game:<9} {steps:>10}  {standing}\n"
            ))?;
        }
    }
    Ok(())
}
