//! The files of a lesson as they were when it began, laid over the person's own.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::files::{Files, InitialContent, Log, MemoryFiles, Overwrite, PathKind};

/// Scripts read the packed files first, and write only among them. What the person types is written
/// to their own files.
pub struct PackedFiles {
    packed: MemoryFiles,
    workspace: Rc<MemoryFiles>,
}

impl PackedFiles {
    pub fn new(files: &BTreeMap<String, String>, workspace: Rc<MemoryFiles>) -> Self {
        let packed = MemoryFiles::for_browser();
        for (name, text) in files {
            packed.insert(Path::new(name), text.clone().into());
        }
        Self { packed, workspace }
    }

    fn holder_of(&self, path: &Path) -> &MemoryFiles {
        if self.packed.holds(path) {
            &self.packed
        } else {
            &self.workspace
        }
    }
}

impl Files for PackedFiles {
    fn find(&self, path: &Path) -> PathKind {
        self.holder_of(path).find(path)
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        self.packed.real_path(path)
    }

    fn locate(&self, written: &str, script: &Source) -> PathBuf {
        let packed = self.packed.locate(written, script);
        if self.packed.holds(&packed) {
            packed
        } else {
            self.workspace.locate(written, script)
        }
    }

    fn home(&self) -> Option<PathBuf> {
        None
    }

    fn open(&self, path: &Path) -> Result<Box<dyn Read>, Problem> {
        self.holder_of(path).open(path)
    }

    fn check_writable(&self, path: &Path, overwrite: Overwrite) -> Result<(), Problem> {
        self.packed.check_writable(path, overwrite)
    }

    fn write(&self, path: &Path, bytes: &[u8], overwrite: Overwrite) -> Result<(), Problem> {
        self.packed.write(path, bytes, overwrite)
    }

    fn begin_log(
        &self,
        path: &Path,
        beginning: InitialContent,
        overwrite: Overwrite,
    ) -> Result<Box<dyn Log>, Problem> {
        self.packed.begin_log(path, beginning, overwrite)
    }

    fn continue_log(&self, path: &Path) -> Result<Box<dyn Log>, Problem> {
        self.packed.continue_log(path)
    }

    fn unguarded(&self, path: &Path) -> Option<&dyn Files> {
        // The person means their own file by this name from now on.
        self.packed.forget(path);
        Some(&*self.workspace)
    }
}
