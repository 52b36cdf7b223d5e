//! What somebody else's script may write. Its other writes stay in memory, so that it runs as it would have.

use std::cell::Cell;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::{Beginning, Files, Log, MemoryFiles, Overwrite, PathKind, folder_of};
use crate::base::problem::{Problem, Warning};

/// The existing files that a script may replace.
#[derive(Clone, Copy)]
pub enum Replaces<'a> {
    Nothing,
    /// Scripts, mazes and recordings, but for these.
    GameFilesBut(&'a [PathBuf]),
}

const GAME_FILE_ENDINGS: [&str; 3] = [".grid", ".emf", ".replay.yaml"];

pub struct Guard {
    disk: Rc<dyn Files>,
    kept: MemoryFiles,
    script: PathBuf,
    /// The call's inputs, if anything at all may be replaced.
    spared: Option<Vec<PathBuf>>,
    warning: Cell<Option<Warning>>,
}

impl Guard {
    pub fn new(disk: Rc<dyn Files>, script: &Path, replaces: Replaces) -> Self {
        let spared = match replaces {
            Replaces::Nothing => None,
            Replaces::GameFilesBut(inputs) => Some(inputs.to_vec()),
        };
        Self {
            kept: MemoryFiles::over(Rc::clone(&disk)),
            disk,
            script: script.into(),
            spared,
            warning: Cell::default(),
        }
    }

    /// Why a write may not reach the disk.
    fn objection(&self, path: &Path) -> Option<&'static str> {
        let real = self.real_path(path);
        let folders = [folder_of(&self.script), Path::new(".")].map(|folder| self.real_path(folder));
        let insides: Vec<&Path> =
            folders.iter().filter_map(|folder| real.strip_prefix(folder).ok()).collect();
        let is_hidden = |part: Component| part.as_os_str().as_encoded_bytes().starts_with(b".");
        if insides.is_empty() {
            return Some("it is outside the script's folder and the current one");
        }
        if insides.iter().all(|inside| inside.components().any(is_hidden))
            || path.components().next_back().is_some_and(is_hidden)
        {
            return Some("its name, or that of its folder, begins with a dot");
        }
        let name = real.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        match (self.disk.find(path), &self.spared) {
            (PathKind::Nothing, _) => None,
            (PathKind::File, Some(spared))
                if GAME_FILE_ENDINGS.iter().any(|ending| name.ends_with(ending)) =>
            {
                let is_input = spared.iter().chain([&self.script]).any(|input| self.real_path(input) == real);
                is_input.then_some("it is being tested")
            }
            _ => Some("it would replace a file that exists"),
        }
    }

    fn writing<T>(
        &self,
        path: &Path,
        write: impl FnOnce(&dyn Files) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        if self.kept.holds(path) {
            return write(&self.kept);
        }
        let Some(objection) = self.objection(path) else { return write(&*self.disk) };
        let written = write(&self.kept)?;
        let name = path.display();
        let message =
            format!("{name} is kept in memory only, since {objection}; `--trust` lets the script write it");
        self.warning.set(Some(Warning::new(message)));
        Ok(written)
    }
}

impl Files for Guard {
    fn find(&self, path: &Path) -> PathKind {
        self.kept.find(path)
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        self.disk.real_path(path)
    }

    fn home(&self) -> Option<PathBuf> {
        self.disk.home()
    }

    fn open(&self, path: &Path) -> Result<Box<dyn Read>, Problem> {
        self.kept.open(path)
    }

    fn check_writable(&self, path: &Path, overwrite: Overwrite) -> Result<(), Problem> {
        self.kept.check_writable(path, overwrite)
    }

    fn write(&self, path: &Path, bytes: &[u8], overwrite: Overwrite) -> Result<(), Problem> {
        self.writing(path, |files| files.write(path, bytes, overwrite))
    }

    fn begin_log(
        &self,
        path: &Path,
        beginning: Beginning,
        overwrite: Overwrite,
    ) -> Result<Box<dyn Log>, Problem> {
        self.writing(path, |files| files.begin_log(path, beginning, overwrite))
    }

    fn continue_log(&self, path: &Path) -> Result<Box<dyn Log>, Problem> {
        self.writing(path, |files| files.continue_log(path))
    }

    fn unguarded(&self, path: &Path) -> Option<&dyn Files> {
        self.kept.forget(path);
        Some(&*self.disk)
    }

    fn take_warning(&self) -> Option<Warning> {
        self.warning.take()
    }
}
