//! `gridplay replay`, and its viewer.

use std::path::Path;
use std::rc::Rc;

use super::args::AutosaveArgs;
use super::play::play_full_screen;
use crate::base::problem::Problem;
use crate::base::words::counted;
use crate::export::title;
use crate::host::Disk;
use crate::interp::{Frontend, Interpreter, Stop, play_back};
use crate::recording::Replay;
use crate::session::Journal;
use crate::terminal::console::Console;
use crate::terminal::screen::Viewer;

pub fn replay(path: &Path, console: &mut Console) -> Result<(), Stop> {
    let mut replay = Replay::open(&Disk, path)?;
    play_back(&mut replay, console)?;
    console.remark(&format!("Verified {}.", counted(replay.steps, "step")))
}

pub fn view(path: &Path, saving: AutosaveArgs, console: &mut Console) -> Result<(), Stop> {
    let journal = load_journal(path, None, console)?;
    match Viewer::new(journal, &title(path)).show()? {
        Some(journal) => play_full_screen(
            Interpreter::from_journal(journal, Rc::new(Disk)),
            saving,
            console,
        ),
        None => Ok(()),
    }
}

/// Reads a recording, and verifies each of its steps.
pub fn load_journal(
    path: &Path,
    last_step: Option<usize>,
    console: &mut Console,
) -> Result<Journal, Problem> {
    let mut replay = Replay::open(&Disk, path)?;
    replay.last_step = last_step;
    let journal = replay.journal()?;
    console.warnings(replay.cut_warning().into_iter().collect());
    Ok(journal)
}
