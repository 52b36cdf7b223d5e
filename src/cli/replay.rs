//! `gridplay replay`.

use std::path::Path;

use super::scripts::is_stdin;
use crate::base::problem::Problem;
use crate::base::words::counted;
use crate::host::Disk;
use crate::interp::{Frontend, Stop, play_back};
use crate::recording::Replay;
use crate::session::Journal;
use crate::terminal::console::Console;
use crate::terminal::prompt::STDIN_NAME;

pub fn replay(path: &Path, console: &mut Console) -> Result<(), Stop> {
    let mut replay = if is_stdin(path) {
        Replay::new(std::io::stdin(), Path::new(STDIN_NAME))?
    } else {
        Replay::open(&Disk, path)?
    };
    play_back(&mut replay, console)?;
    console.remark(&format!("Verified {}.", counted(replay.steps, "step")))
}

/// Reads a recording, and verifies each of its steps.
pub fn load_journal(path: &Path, console: &mut Console) -> Result<Journal, Problem> {
    let mut replay = Replay::open(&Disk, path)?;
    let journal = replay.journal()?;
    console.warnings(replay.cut_warning().into_iter().collect());
    Ok(journal)
}
