//! `gridplay resume`.

use std::path::PathBuf;
use std::rc::Rc;

use super::args::{AutosaveArgs, BatchArgs};
use crate::base::words::counted;
use crate::host::Disk;
use crate::host::sessions::latest_session;
use crate::interp::{Frontend, Interpreter, Stop};
use crate::recording::{Autosave, Recorder, Resumed};
use crate::terminal::prompt::is_interactive;
use crate::terminal::shell::Shell;
use crate::view::printable;

pub fn resume(
    path: Option<PathBuf>,
    batch: BatchArgs,
    saving: AutosaveArgs,
    shell: &mut Shell,
) -> Result<(), Stop> {
    let is_own_autosave = path.is_none() && is_interactive();
    let path = path.map_or_else(latest_session, Ok)?;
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
    if !is_interactive() {
        return shell.run_pipe(&mut interpreter, batch.on_failure());
    }
    interpreter.outputs.autosave = autosave;
    shell.console.show(interpreter.session().games())?;
    shell.repl(&mut interpreter)
}
