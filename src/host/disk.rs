//! The real files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::log::DiskLog;
use crate::base::problem::Problem;
use crate::files::{Beginning, Files, Found, Log, Overwrite, io_problem};

pub struct Disk;

impl Files for Disk {
    fn find(&self, path: &Path) -> Found {
        match fs::metadata(path) {
            Err(_) => Found::Nothing,
            Ok(found) if found.is_file() => Found::File,
            Ok(found) if found.is_dir() => Found::Folder,
            Ok(_) => Found::Stream,
        }
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        let in_real_folder = || {
            let absolute = std::path::absolute(path).ok()?;
            Some(absolute.parent()?.canonicalize().ok()?.join(absolute.file_name()?))
        };
        path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.into())
    }

    fn home(&self) -> Option<PathBuf> {
        std::env::home_dir()
    }

    fn open(&self, path: &Path) -> Result<Box<dyn Read>, Problem> {
        Ok(Box::new(File::open(path).map_err(|error| io_problem("read", path, &error))?))
    }

    fn write(&self, path: &Path, bytes: &[u8], overwrite: Overwrite) -> Result<(), Problem> {
        write_atomically(path, bytes, overwrite)
    }

    fn begin_log(
        &self,
        path: &Path,
        beginning: Beginning,
        overwrite: Overwrite,
    ) -> Result<Box<dyn Log>, Problem> {
        Ok(Box::new(DiskLog::create(path, beginning, overwrite)?))
    }
}

/// Writes a file whole or not at all. A file that is replaced keeps its permissions and links.
fn write_atomically(path: &Path, bytes: &[u8], overwrite: Overwrite) -> Result<(), Problem> {
    let write = || -> io::Result<()> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            // A device or a pipe, such as /dev/stdout, is written to and never replaced.
            return fs::write(path, bytes);
        }
        let target = if existing.is_some() { path.canonicalize()? } else { std::path::absolute(path)? };
        let folder = target.parent().unwrap_or(&target);
        let mut file = tempfile::Builder::new()
            .make_in(folder, |name| File::create_new(name))
            .map_err(|error| error.kind())?;
        file.as_file_mut().write_all(bytes)?;
        existing.map_or(Ok(()), |existing| file.as_file().set_permissions(existing.permissions()))?;
        let kept = if overwrite == Overwrite::Force {
            file.persist(&target)
        } else {
            file.persist_noclobber(&target)
        };
        kept.map(drop).map_err(|failed| failed.error)
    };
    write().map_err(|error| io_problem("write", path, &error))
}
