//! Limits what an untrusted script may write to the disk. Its other writes go to memory instead, so
//! that the script can read them back and still runs as its author meant.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::tree::has_ending;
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
    /// The real paths of the files that it has written to the disk.
    written: RefCell<BTreeSet<PathBuf>>,
    warning: Cell<Option<Warning>>,
}

impl Guard {
    pub fn new(disk: Rc<dyn Files>, script: &Path, replaces: Replaces) -> Self {
        Self {
            overlay: MemoryFiles::over(Rc::clone(&disk)),
            disk,
            script: script.into(),
            replaces,
            written: RefCell::default(),
            warning: Cell::default(),
        }
    }

    /// Why not even a new file may be written at `path`.
    fn reason_against_place(&self, path: &Path) -> Option<&'static str> {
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
        None
    }

    /// Why a write to `path` must stay in memory, or `None` if it may reach the disk.
    fn reason_to_block(&self, path: &Path) -> Option<&'static str> {
        if let Some(reason) = self.reason_against_place(path) {
            return Some(reason);
        }
        let real = self.real_path(path);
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
                } else if !real.starts_with(self.real_path(folder_of(&self.script))) {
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

    /// Whether an earlier run of the test may have written this file, which must not fail this one.
    fn is_left_over(&self, path: &Path, overwrite: Overwrite) -> bool {
        overwrite == Overwrite::Never
            && matches!(self.replaces, Replaces::GameFilesExcept(_))
            && !self.overlay.holds(path)
            && !self.written.borrow().contains(&self.real_path(path))
            && self.disk.find(path) == PathKind::File
            && self.reason_against_place(path).is_none()
    }

    /// Calls `write` with the disk if that is allowed, or else with the files in memory.
    fn write_guarded<T>(
        &self,
        path: &Path,
        overwrite: Overwrite,
        write: impl FnOnce(&dyn Files, Overwrite) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        if self.is_left_over(path, overwrite) {
            return write(&self.overlay, Overwrite::Force);
        }
        let write = |files| write(files, overwrite);
        // On the disk, the next run would take a new script or recording for one more test.
        let would_be_test = matches!(self.replaces, Replaces::GameFilesExcept(_))
            && self.disk.find(path) == PathKind::Nothing
            && has_ending(&path.to_string_lossy(), &[".grid", ".replay.yaml"])
            && self.reason_to_block(path).is_none();
        if self.overlay.holds(path) || would_be_test {
            return write(&self.overlay);
        }
        let Some(reason_to_block) = self.reason_to_block(path) else {
            self.written.borrow_mut().insert(self.real_path(path));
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
        if self.is_left_over(path, overwrite) {
            return Ok(());
        }
        self.overlay.check_writable(path, overwrite)
    }

    fn write(&self, path: &Path, bytes: &[u8], overwrite: Overwrite) -> Result<(), Problem> {
        let differs = |file: Box<dyn Read>| {
            let mut old = Vec::new();
            file.take(bytes.len() as u64 + 1)
                .read_to_end(&mut old)
                .is_err()
                || old != bytes
        };
        if self.is_left_over(path, overwrite) && differs(self.disk.open(path)?) {
            let name = path.display();
            let message =
                format!("{name} is kept in memory only, since it exists with other content");
            self.warning.set(Some(Warning::new(message)));
        }
        self.write_guarded(path, overwrite, |files, overwrite| {
            files.write(path, bytes, overwrite)
        })
    }

    fn begin_log(
        &self,
        path: &Path,
        beginning: InitialContent,
        overwrite: Overwrite,
    ) -> Result<Box<dyn Log>, Problem> {
        self.write_guarded(path, overwrite, |files, overwrite| {
            files.begin_log(path, beginning, overwrite)
        })
    }

    fn continue_log(&self, path: &Path) -> Result<Box<dyn Log>, Problem> {
        self.write_guarded(path, Overwrite::Force, |files, _| files.continue_log(path))
    }

    fn unguarded(&self, path: &Path) -> Option<&dyn Files> {
        self.overlay.forget(path);
        Some(&*self.disk)
    }

    fn take_warning(&self) -> Option<Warning> {
        self.warning.take()
    }
}
