//! A recording's file, while it is appended to.

use std::fs::{File, TryLockError};
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use crate::base::problem::{Problem, Warning};
use crate::files::{Beginning, Log, Overwrite, being_recorded, io_problem};
use crate::recording::{Ending, Recorder, Replay};
use crate::session::{Journal, Session};

/// Holds the file's lock for as long as it lives, so that no two processes append to one file.
pub struct DiskLog {
    file: File,
    length: u64,
}

impl DiskLog {
    pub fn create(path: &Path, beginning: Beginning, overwrite: Overwrite) -> Result<Self, Problem> {
        let failed = |error: io::Error| io_problem("write", path, &error);
        let is_new = overwrite == Overwrite::Never || !path.exists();
        let file = File::options().append(true).create_new(is_new).open(path).map_err(failed)?;
        lock(&file, path)?;
        let write = || {
            if file.metadata()?.len() > 0 {
                file.set_len(0)?;
            }
            let mut out = BufWriter::new(&file);
            beginning(&mut out)?;
            out.flush()?;
            Ok(file.metadata()?.len())
        };
        let length = write().map_err(|error| {
            if is_new {
                // Half a recording would only stand in the way of the next try.
                let _ = std::fs::remove_file(path);
            }
            failed(error)
        })?;
        Ok(Self { file, length })
    }
}

impl Log for DiskLog {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes).inspect_err(|_| drop(self.file.set_len(self.length)))?;
        self.length += bytes.len() as u64;
        Ok(())
    }
}

pub struct Resumed {
    pub recorder: Recorder,
    pub session: Session,
    pub journal: Journal,
    pub warning: Option<Warning>,
}

/// Verifies a recording, drops a last step that was cut short, and is ready to append.
pub fn resume(path: &Path) -> Result<Resumed, Problem> {
    let failed = |error: io::Error| io_problem("append to", path, &error);
    let mut file = File::options().read(true).append(true).open(path).map_err(failed)?;
    lock(&file, path)?;
    let mut replay = Replay::new(file.try_clone().map_err(failed)?, path)?;
    let journal = replay.journal()?;
    file.rewind().map_err(failed)?;
    let ending = Ending::of(&file, &replay).map_err(failed)?;
    file.set_len(ending.length).map_err(failed)?;
    let log = DiskLog { file, length: ending.length };
    let recorder = Recorder::after(&ending, Box::new(log), path).map_err(failed)?;
    Ok(Resumed { recorder, warning: replay.cut_warning(), session: replay.session, journal })
}

fn lock(file: &File, path: &Path) -> Result<(), Problem> {
    file.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => being_recorded(path),
        TryLockError::Error(error) => io_problem("lock", path, &error),
    })
}
