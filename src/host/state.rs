//! The user's state folder, in which each interactive session records itself.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::Disk;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::files::{Files, Overwrite, io_problem};
use crate::lang::load::FileKind;
use crate::recording::Recorder;
use crate::session::Journal;

const KEPT_SESSIONS: usize = 20;

/// Where the history and the sessions are kept.
pub fn state_folder() -> Result<PathBuf, Problem> {
    let base = dirs::state_dir().or_else(dirs::data_local_dir);
    base.map(|base| base.join("gridplay"))
        .ok_or_else(|| Problem::new(ErrorCode::Io, "there is no home folder"))
}

fn sessions_folder() -> Result<PathBuf, Problem> {
    Ok(state_folder()?.join("sessions"))
}

/// The recordings in the folder, the least recently changed first.
fn sessions(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<PathBuf> =
        paths.filter(|path| FileKind::by_name(path) == Some(FileKind::Recording)).collect();
    paths.sort_by_cached_key(|path| (path.metadata().and_then(|file| file.modified()).ok(), path.clone()));
    paths
}

/// Starts the recording of a session, and removes the oldest ones.
pub fn begin_session(journal: &Journal) -> Result<Recorder, Problem> {
    let folder = sessions_folder()?;
    fs::create_dir_all(&folder).map_err(|error| io_problem("make", &folder, &error))?;
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let name = format!("{}-{}.replay.yaml", now.as_millis(), std::process::id());
    let recorder = Recorder::create(&Disk, &folder.join(name), Overwrite::Never, journal)?;
    for old in sessions(&folder).iter().rev().skip(KEPT_SESSIONS) {
        let is_closed = Disk.check_writable(old, Overwrite::Force).is_ok();
        if is_closed {
            // If it cannot be removed, keeping one more old session does no harm.
            let _ = fs::remove_file(old);
        }
    }
    Ok(recorder)
}

/// The session that was played last.
pub fn latest_session() -> Result<PathBuf, Problem> {
    sessions(&sessions_folder()?).pop().ok_or_else(|| {
        Problem::new(ErrorCode::Io, "there is no earlier session")
            .with_help("`gridplay` starts one; for another recording, give its name")
    })
}
