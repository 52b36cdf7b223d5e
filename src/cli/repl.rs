//! `gridplay` by itself.

use super::args::{Batch, Saving, Start};
use crate::interp::Stop;
use crate::terminal::prompt::is_interactive;
use crate::terminal::shell::Shell;

pub fn repl(start: &Start, saving: Saving, batch: Batch, shell: &mut Shell) -> Result<(), Stop> {
    if !is_interactive() {
        return shell.run_pipe(&mut start.in_batch(batch)?, batch.on_failure());
    }
    let mut interpreter = start.to_play();
    (interpreter.autosave, interpreter.max_steps) = (saving.autosave(), batch.limit.max_steps);
    start.begin_recording(&mut interpreter)?;
    shell.greet(&interpreter)?;
    shell.repl(&mut interpreter)
}
