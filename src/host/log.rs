//! A recording's file, while it is appended to.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::replace::{
    check_writable, is_stream, open_stream, write_content, write_problem, write_whole,
};
use super::{Disk, platform, sessions, streams};
use crate::base::problem::Problem;
use crate::files::{Files, InitialContent, Log, Overwrite};

/// Nobody changes terminals as quickly as this, and a loop should not read the sessions' order at
/// each step.
const NOTE_INTERVAL: Duration = Duration::from_millis(20);

/// Each step that a person types reaches the disk, and a loop does not wait for the disk at each of
/// its steps.
const SYNC_INTERVAL: Duration = Duration::from_millis(500);

pub fn begin(
    path: &Path,
    beginning: InitialContent,
    overwrite: Overwrite,
) -> Result<Box<dyn Log>, Problem> {
    let failed = |error: io::Error| write_problem(path, &error);
    check_writable(path, overwrite)?;
    if is_stream(path) {
        let stream = open_stream(path).map_err(failed)?;
        write_content(&stream, beginning).map_err(failed)?;
        return Ok(Box::new(StreamLog(stream)));
    }
    if path.exists() && overwrite == Overwrite::OnAppend {
        let mut header = Vec::new();
        beginning(&mut header).map_err(failed)?;
        return Ok(Box::new(ReplacingLog {
            log: Some(resume(path)?),
            header: Some(header),
            path: path.into(),
        }));
    }
    if path.exists() {
        write_whole(path, beginning, overwrite)?;
        return resume(path);
    }
    let target = Disk.real_path(path);
    let file = platform::open_to_record(&target, true).map_err(failed)?;
    let log = write_content(&file, beginning).and_then(|()| FileLog::at_end_of(file, path));
    // Half a recording would only stand in the way of the next try.
    log.inspect_err(|_| drop(fs::remove_file(target)))
        .map_err(failed)
}

pub fn resume(path: &Path) -> Result<Box<dyn Log>, Problem> {
    check_writable(path, Overwrite::Force)?;
    let log = platform::open_to_record(path, false).and_then(|file| FileLog::at_end_of(file, path));
    log.map_err(|error| write_problem(path, &error))
}

/// A recording in a regular file. It holds a lock, so that no other recorder can write to the file.
struct FileLog {
    file: File,
    path: PathBuf,
    /// The file's metadata after this log's last write, to notice changes by other programs.
    last_metadata: fs::Metadata,
    /// For one of the saved sessions, when to make sure again that it counts as the last one
    /// played.
    next_note: Option<Instant>,
    synced_at: Instant,
    is_synced: bool,
}

impl FileLog {
    fn at_end_of(mut file: File, path: &Path) -> io::Result<Box<dyn Log>> {
        file.seek(SeekFrom::End(0))?;
        let next_note = sessions::is_saved_session(path).then(Instant::now);
        Ok(Box::new(Self {
            last_metadata: file.metadata()?,
            file,
            path: path.into(),
            next_note,
            synced_at: Instant::now(),
            is_synced: true,
        }))
    }
}

impl Drop for FileLog {
    fn drop(&mut self) {
        if !self.is_synced {
            // The steps are written, and there is nobody left to tell that they are not yet on the
            // disk.
            let _ = self.file.sync_data();
        }
    }
}

impl Log for FileLog {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        if let Err(error) = self.file.write_all(bytes) {
            let _ = self.cut_to(self.last_metadata.len());
            return Err(error);
        }
        self.is_synced = self.synced_at.elapsed() >= SYNC_INTERVAL;
        if self.is_synced {
            self.file.sync_data()?;
            self.synced_at = Instant::now();
        }
        if !bytes.is_empty() && self.next_note.is_some_and(|due| Instant::now() >= due) {
            sessions::note_played(&self.path);
            self.next_note = Some(Instant::now() + NOTE_INTERVAL);
        }
        self.last_metadata = self.file.metadata()?;
        Ok(())
    }

    fn cut_to(&mut self, length: u64) -> io::Result<()> {
        self.file.set_len(length)?;
        self.file.seek(SeekFrom::End(0))?;
        self.last_metadata = self.file.metadata()?;
        Ok(())
    }

    fn was_changed_externally(&self) -> bool {
        !fs::metadata(&self.path).is_ok_and(|now| {
            platform::is_same_file(&now, &self.last_metadata)
                && now.len() == self.last_metadata.len()
        })
    }
}

/// A recording that takes the place of an older file together with its first step.
struct ReplacingLog {
    /// At first it only holds the old file's lock. `None` if the file could not be replaced.
    log: Option<Box<dyn Log>>,
    /// `None` once the replacing has been tried.
    header: Option<Vec<u8>>,
    path: PathBuf,
}

impl Log for ReplacingLog {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Some(header) = self.header.take() else {
            return self
                .log
                .as_mut()
                .ok_or(io::ErrorKind::NotFound)?
                .append(bytes);
        };
        self.log = None;
        let begun = begin(
            &self.path,
            &|out| out.write_all(&[&header, bytes].concat()),
            Overwrite::Force,
        );
        // The caller says again which file could not be written.
        let cause = |problem: Problem| {
            io::Error::other(problem.message.rsplit(": ").next().unwrap_or_default())
        };
        self.log = Some(begun.map_err(cause)?);
        Ok(())
    }

    fn cut_to(&mut self, length: u64) -> io::Result<()> {
        self.log
            .as_mut()
            .ok_or(io::ErrorKind::NotFound)?
            .cut_to(length)
    }

    fn was_changed_externally(&self) -> bool {
        self.log
            .as_ref()
            .is_some_and(|log| log.was_changed_externally())
    }
}

/// A session without steps is recorded too, or the old file would pass for it.
impl Drop for ReplacingLog {
    fn drop(&mut self) {
        if self.header.is_some() && !self.was_changed_externally() {
            let _ = self.append(&[]);
        }
    }
}

struct StreamLog(File);

impl Log for StreamLog {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        streams::flush();
        self.0.write_all(bytes)
    }

    fn cut_to(&mut self, _length: u64) -> io::Result<()> {
        Err(io::ErrorKind::NotSeekable.into())
    }
}
