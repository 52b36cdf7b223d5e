//! All access to files. The core knows only [`Files`]; a front end gives it the disk or
//! [`MemoryFiles`].

mod guard;
pub mod lines;
mod memory;
mod names;
mod text;
pub mod tree;
#[cfg(feature = "marking")]
pub mod zip;

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::base::cause::Cause;
use crate::base::problem::{Problem, Warning};
use crate::base::source::Source;
pub use guard::{Guard, Replaces};
pub use memory::{LINKS_FOLDER, MemoryFiles};
pub use names::{check_is_no_dash, check_name};
pub use text::{check_text, decoded, read_text, rewrite};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    Never,
    Force,
    /// For a log whose beginning is worth nothing yet: the old file stays until something is
    /// appended.
    OnAppend,
}

impl Overwrite {
    pub fn when(force: bool) -> Self {
        if force { Self::Force } else { Self::Never }
    }
}

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathKind {
    Nothing,
    File,
    Folder,
    /// A pipe or a device, which can be read only once.
    Stream,
}

/// Writes the initial content of a log. It is a callback because that content can be too large to
/// hold in memory.
pub type InitialContent<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// A file system.
pub trait Files {
    /// What kind of thing is at `path`.
    fn find(&self, path: &Path) -> PathKind;

    /// The canonical path, which is the same for all the names of a file, as through links. The
    /// file need not exist.
    fn real_path(&self, path: &Path) -> PathBuf;

    /// Whether a file has several hard links, so that writing it may change a file in another
    /// place.
    fn has_several_names(&self, _path: &Path) -> bool {
        false
    }

    /// The folder that `~/` stands for.
    fn home(&self) -> Option<PathBuf>;

    fn open(&self, path: &Path) -> Result<Box<dyn Read>, Problem>;

    /// Fails as a write would, but writes nothing.
    fn check_writable(&self, path: &Path, overwrite: Overwrite) -> Result<(), Problem>;

    /// Fails if the script at `script` is somebody else's, and `path` is not for it to write.
    fn check_script_may_write(&self, _script: &Path, _path: &Path) -> Result<(), Problem> {
        Ok(())
    }

    /// Makes a folder and those above it, where a file system has folders of its own.
    fn create_folder(&self, _folder: &Path) -> Result<(), Problem> {
        Ok(())
    }

    /// Writes a file whole, or not at all.
    fn write(&self, path: &Path, bytes: &[u8], overwrite: Overwrite) -> Result<(), Problem>;

    /// Writes a file, and keeps it open to append to.
    fn begin_log(
        &self,
        path: &Path,
        beginning: InitialContent,
        overwrite: Overwrite,
    ) -> Result<Box<dyn Log>, Problem>;

    /// Opens a file that exists, to append to it.
    fn continue_log(&self, path: &Path) -> Result<Box<dyn Log>, Problem>;

    /// For a [`Guard`], the disk under it, to be used for a write to `path` that the user asked for
    /// directly. The guard drops its own copy of that file. `None` for any other file system.
    fn unguarded(&self, _path: &Path) -> Option<&dyn Files> {
        None
    }

    /// Takes the warning about the last write, if it caused one.
    fn take_warning(&self) -> Option<Warning> {
        None
    }

    /// Where a path leads that a script names in order to read it.
    fn locate(&self, written: &str, script: &Source) -> PathBuf {
        self.locate_exactly(written, script)
    }

    /// Where a path in a script leads by its spelling alone. A write always goes there.
    fn locate_exactly(&self, written: &str, script: &Source) -> PathBuf {
        match written
            .strip_prefix("~/")
            .and_then(|rest| Some(self.home()?.join(rest)))
        {
            Some(at_home) => at_home,
            None => script.folder().join(written),
        }
    }
}

/// A file system that has folders, and that threads can share.
pub trait Folders: Files + Sync {
    /// The paths in a folder, each with its kind. No link is followed: a link is
    /// [`PathKind::Nothing`].
    fn list(&self, folder: &Path) -> Result<Vec<(PathBuf, PathKind)>, Problem>;

    /// The size of a file in bytes, or 0 if only reading it would tell.
    fn size(&self, path: &Path) -> u64;
}

/// A file that only grows, and that nobody else records to meanwhile.
pub trait Log {
    /// Appends all the bytes, or none.
    fn append(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Truncates the file to `length` bytes.
    fn cut_to(&mut self, length: u64) -> io::Result<()>;

    /// Whether another program has changed the file, replaced it or removed it.
    fn was_changed_externally(&self) -> bool {
        false
    }
}

pub fn io_problem(verb: &str, path: &Path, error: &io::Error) -> Problem {
    let name = path.display();
    match error.kind() {
        io::ErrorKind::IsADirectory => Problem::new(Cause::File, format!("cannot {verb} {name}: it is a folder, not a file")),
        io::ErrorKind::AlreadyExists => Problem::new(Cause::File, format!("{name} exists already, and was left as it is"))
            .with_help("choose another name, or overwrite it: `force` after the name in a command, `--force` on the command line"),
        _ => Problem::new(Cause::File, format!("cannot {verb} {name}: {error}")),
    }
}

pub fn being_recorded(path: &Path) -> Problem {
    Problem::new(
        Cause::File,
        format!("{} is being recorded to already", path.display()),
    )
    .with_help("stop that recording first, with `record stop` or by leaving its session")
}

/// The error for a write that fails because of the folder that the file is in.
pub fn folder_problem(path: &Path, error: &io::Error) -> Problem {
    let (name, folder) = (path.display(), folder_of(path).display());
    Problem::new(
        Cause::File,
        format!("cannot write {name} in the folder {folder}: {error}"),
    )
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}
