//! Limits what an untrusted script may write to the disk. Its other writes go to memory instead, so
//! that the script can read them back and still runs as its author meant.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::{Files, InitialContent, Log, MemoryFiles, Overwrite, PathKind, folder_of};
use crate::base::problem::{Problem, Warning};

/// The existing files that a script may replace.
pub enum Replaces {
    Nothing,
    /// The scripts, mazes and recordings in its own folder, except those at these real paths.
    GameFilesExcept(Arc<BTreeSet<PathBuf>>),
}

const GAME_FILE_ENDINGS: [&str; 3] = [".grid", ".emf", ".replay.yaml"];

/// The files as an untrusted script sees them: the disk, under the writes that were kept in memory.
pub struct Guard {
    disk: Rc<dyn Files>,
    overlay: MemoryFiles,
    script: PathBuf,
    replaces: Replaces,
    warning: Cell<Option<Warning>>,
}

impl Guard {
    pub fn new(disk: Rc<dyn Files>, script: &Path, replaces: Replaces) -> Self {
        Self {
            overlay: MemoryFiles::over(Rc::clone(&disk)),
            disk,
            script: script.into(),
            replaces,
            warning: Cell::default(),
        }
    }

    /// Why a write to `path` must stay in memory, or `None` if it may reach the disk.
    fn reason_to_block(&self, path: &Path) -> Option<&'static str> {
        let real = self.real_path(path);
        let folders =
            [folder_of(&self.script), Path::new(".")].map(|folder| self.real_path(folder));
        let relative_paths: Vec<&Path> = folders
            .iter()
            .filter_map(|folder| real.strip_prefix(folder).ok())
            .collect();
        let is_hidden = |part: Component| part.as_os_str().as_encoded_bytes().starts_with(b".");
        if relative_paths.is_empty() {
            return Some("it is outside the script's folder and the current one");
        }
        if relative_paths
            .iter()
            .all(|inside| inside.components().any(is_hidden))
            || path.components().next_back().is_some_and(is_hidden)
        {
            return Some("its name, or that of its folder, begins with a dot");
        }
        let name = real
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let is_game_file = GAME_FILE_ENDINGS
            .iter()
            .any(|ending| name.ends_with(ending));
        match (self.disk.find(path), &self.replaces) {
            (PathKind::Nothing, _) => None,
            (PathKind::File, Replaces::GameFilesExcept(tests)) if is_game_file => {
                if tests.contains(&real) || real == self.real_path(&self.script) {
                    Some("it is being tested")
                } else if !real.starts_with(&folders[0]) {
                    Some("it would replace a file outside the script's folder")
                } else {
                    self.disk
                        .has_several_names(path)
                        .then_some("the file has another name too, through a hard link")
                }
            }
            _ => Some("it would replace a file that exists"),
        }
    }

    /// Calls `write` with the disk if that is allowed, or else with the files in memory.
    fn write_guarded<T>(
        &self,
        path: &Path,
        overwrite: Overwrite,
        write: impl FnOnce(&dyn Files) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        // On the disk such a file would make the test's second run fail, since it exists by then.
        let is_scratch =
            overwrite == Overwrite::Never && matches!(self.replaces, Replaces::GameFilesExcept(_));
        if self.overlay.holds(path) || (is_scratch && self.reason_to_block(path).is_none()) {
            return write(&self.overlay);
        }
        let Some(reason_to_block) = self.reason_to_block(path) else {
            return write(&*self.disk);
        };
        let written = write(&self.overlay)?;
        let name = path.display();
        let message = format!(
            "{name} is kept in memory only, since {reason_to_block}; `--trust` lets the script write it"
        );
        self.warning.set(Some(Warning::new(message)));
        Ok(written)
    }
}

impl Files for Guard {
    fn find(&self, path: &Path) -> PathKind {
        self.overlay.find(path)
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        self.disk.real_path(path)
    }

    fn home(&self) -> Option<PathBuf> {
        self.disk.home()
    }

    fn open(&self, path: &Path) -> Result<Box<dyn Read>, Problem> {
        self.overlay.open(path)
    }

    fn check_writable(&self, path: &Path, overwrite: Overwrite) -> Result<(), Problem> {
        self.overlay.check_writable(path, overwrite)
    }

    fn write(&self, path: &Path, bytes: &[u8], overwrite: Overwrite) -> Result<(), Problem> {
        self.write_guarded(path, overwrite, |files| files.write(path, bytes, overwrite))
    }

    fn begin_log(
        &self,
        path: &Path,
        beginning: InitialContent,
        overwrite: Overwrite,
    ) -> Result<Box<dyn Log>, Problem> {
        self.write_guarded(path, overwrite, |files| {
            files.begin_log(path, beginning, overwrite)
        })
    }

    fn continue_log(&self, path: &Path) -> Result<Box<dyn Log>, Problem> {
        self.write_guarded(path, Overwrite::Force, |files| files.continue_log(path))
    }

    fn unguarded(&self, path: &Path) -> Option<&dyn Files> {
        self.overlay.forget(path);
        Some(&*self.disk)
    }

    fn take_warning(&self) -> Option<Warning> {
        self.warning.take()
    }
}
