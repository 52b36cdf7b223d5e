//! Writes a file so that a failure loses nothing.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Seek, SeekFrom, Write};
use std::path::Path;

use same_file::Handle;
use tempfile::NamedTempFile;

use super::threads::holding_signals;
use super::{Disk, platform, streams};
use crate::base::problem::Problem;
use crate::files::{
    Files, InitialContent, Overwrite, PathKind, being_recorded, folder_of, folder_problem,
    io_problem,
};

pub fn write_problem(path: &Path, error: &io::Error) -> Problem {
    if error.kind() == ErrorKind::WouldBlock {
        being_recorded(path)
    } else {
        io_problem("write", path, error)
    }
}

pub fn check_writable(path: &Path, overwrite: Overwrite) -> Result<(), Problem> {
    let obstacle = match fs::metadata(path) {
        Err(error) => {
            let folder = folder_of(&Disk.real_path(path)).to_owned();
            // A link whose target's folder does not exist cannot be written through, and must not
            // be replaced.
            let is_free = error.kind() == ErrorKind::NotFound && !Disk.real_path(path).is_symlink();
            let usable = fs::metadata(&folder).and(if is_free {
                platform::check_can_add_to(&folder)
            } else {
                Err(error)
            });
            return usable.map_err(|error| folder_problem(path, &error));
        }
        Ok(found) if found.is_dir() => ErrorKind::IsADirectory.into(),
        Ok(_) if is_stream(path) => return Ok(()),
        Ok(_) if overwrite == Overwrite::Never => ErrorKind::AlreadyExists.into(),
        // Read-only is checked here, because the system would let an administrator write the file,
        // and anybody rename another file over it.
        Ok(found) if found.permissions().readonly() => io::Error::other("it is read-only"),
        Ok(_) => {
            return platform::open_to_change(path)
                .map(drop)
                .map_err(|error| write_problem(path, &error));
        }
    };
    Err(write_problem(path, &obstacle))
}

/// Whether the path is a device, a pipe, or the file that standard output or standard error goes
/// to. Those are appended to, never replaced.
pub fn is_stream(path: &Path) -> bool {
    match Disk.find(path) {
        PathKind::Stream => true,
        PathKind::File => {
            path.starts_with("/dev/fd")
                || path.starts_with("/proc/self/fd")
                || matching_std_stream(path).is_some()
        }
        PathKind::Nothing | PathKind::Folder => false,
    }
}

fn matching_std_stream(path: &Path) -> Option<Handle> {
    if !path.is_file() {
        return None;
    }
    let file = Handle::from_path(path).ok()?;
    [Handle::stdout(), Handle::stderr()]
        .into_iter()
        .flatten()
        .find(|output| *output == file)
}

pub fn open_stream(path: &Path) -> io::Result<File> {
    streams::flush();
    match matching_std_stream(path) {
        Some(output) => output.as_file().try_clone(),
        None => File::options().append(true).open(path),
    }
}

pub fn write_whole(
    path: &Path,
    content: InitialContent,
    overwrite: Overwrite,
) -> Result<(), Problem> {
    check_writable(path, overwrite)?;
    let target = Disk.real_path(path);
    let written = match fs::metadata(path) {
        Ok(_) if is_stream(path) => {
            open_stream(path).and_then(|stream| write_content(&stream, content))
        }
        Ok(old) => holding_signals(|| replace(&target, &old, content)),
        Err(_) => holding_signals(|| create(&target, content, overwrite)),
    };
    written.map_err(|error| write_problem(path, &error))
}

pub fn write_content(file: &File, content: InitialContent) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    content(&mut out)?;
    out.flush()
}

/// A temporary file in the target's folder. It has the usual permissions, not `tempfile`'s private
/// ones.
fn temp_file_beside(target: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().make_in(folder_of(target), |name| File::create_new(name))
}

fn create(target: &Path, content: InitialContent, overwrite: Overwrite) -> io::Result<()> {
    let new = temp_file_beside(target)?;
    write_content(new.as_file(), content)?;
    let kept = if overwrite == Overwrite::Never {
        new.persist_noclobber(target)
    } else {
        new.persist(target)
    };
    Ok(kept.map(drop)?)
}

/// Replaces an existing file, but only once the new content is complete and on the disk.
fn replace(target: &Path, old: &Metadata, content: InitialContent) -> io::Result<()> {
    let new = match temp_file_beside(target) {
        Ok(new) => new,
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            tempfile::NamedTempFile::new()?
        }
        Err(error) => return Err(error),
    };
    let can_be_renamed = new.path().parent() == target.parent()
        && platform::copy_owner_and_permissions(new.as_file(), old).is_ok();
    write_content(new.as_file(), content)?;
    new.as_file().sync_all()?;
    if can_be_renamed {
        Ok(new.persist(target).map(drop)?)
    } else {
        copy_over(target, old.len(), &fs::read(new.path())?)
    }
}

/// Overwrites a file in place, which keeps its owner and its hard links. The bytes past its old end
/// are written first: only they can fail for lack of room, and they can be cut off again.
fn copy_over(target: &Path, old_length: u64, bytes: &[u8]) -> io::Result<()> {
    let mut file = platform::open_to_change(target)?;
    let (head, growth) = bytes.split_at(bytes.len().min(old_length as usize));
    file.seek(SeekFrom::End(0))?;
    if let Err(error) = file.write_all(growth).and_then(|()| file.sync_all()) {
        return file.set_len(old_length).and(Err(error));
    }
    file.rewind()?;
    file.write_all(head)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}
