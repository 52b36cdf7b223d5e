//! `gridplay` by itself.

use super::args::{AutosaveArgs, BatchArgs, StartArgs};
use crate::interp::Stop;
use crate::terminal::prompt::is_interactive;
use crate::terminal::shell::Shell;

pub fn repl(
    start: &StartArgs,
    saving: AutosaveArgs,
    batch: BatchArgs,
    shell: &mut Shell,
) -> Result<(), Stop> {
    if !is_interactive() {
        return shell.run_pipe(&mut start.batch_interpreter(batch)?, batch.on_failure());
    }
    let mut interpreter = start.interactive_interpreter();
    interpreter.outputs.autosave = saving.autosave();
    interpreter.max_steps = batch.limit.max_steps;
    start.prepare(&mut interpreter)?;
    shell.greet(&interpreter)?;
    shell.repl(&mut interpreter)
}
