//! The files that a lesson or a link brings with it, laid over the person's own.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::base::problem::{Problem, Warning};
use crate::base::source::Source;
use crate::files::{Files, InitialContent, Log, MemoryFiles, Overwrite, PathKind};

/// Scripts read the packed files first, and write only among them. What the person types is written to their own files.
pub struct PackedFiles {
    pub packed: MemoryFiles,
    workspace: Rc<MemoryFiles>,
    /// Whether these are a link's files. A learner need not be warned of where a lesson's script writes.
    pub is_of_link: bool,
    /// Whether the person's own file is read where there is a packed one of the same name.
    pub prefers_own: Cell<bool>,
    warning: Cell<Option<Warning>>,
}

impl PackedFiles {
    pub fn new(files: &BTreeMap<String, String>, workspace: Rc<MemoryFiles>) -> Self {
        let packed = MemoryFiles::for_browser();
        for (name, text) in files {
            packed.insert(Path::new(name), text.clone().into());
        }
        Self { packed, workspace, is_of_link: false, prefers_own: Cell::new(false), warning: Cell::default() }
    }

    fn note_write(&self, path: &Path) {
        let own = if self.workspace.holds(path) {
            "your own file of that name is untouched"
        } else {
            "it is not listed under Files"
        };
        let message = format!("{} is saved only among the link's scratch files; {own}", path.display());
        let help = Some("to keep it as a file of yours, type the command yourself with a new name".into());
        self.warning.set(self.is_of_link.then(|| Warning { help, ..Warning::new(message) }));
    }

    fn reads_own(&self, path: &Path) -> bool {
        self.prefers_own.get() && self.workspace.holds(path)
    }

    fn holder_of(&self, path: &Path) -> &MemoryFiles {
        if self.packed.holds(path) && !self.reads_own(path) { &self.packed } else { &self.workspace }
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
        let exact = self.locate_exactly(written, script);
        if self.reads_own(&exact) { exact } else { self.packed.locate(written, script) }
    }

    fn take_warning(&self) -> Option<Warning> {
        self.warning.take()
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
        self.packed.write(path, bytes, overwrite).inspect(|()| self.note_write(path))
    }

    fn begin_log(
        &self,
        path: &Path,
        beginning: InitialContent,
        overwrite: Overwrite,
    ) -> Result<Box<dyn Log>, Problem> {
        self.packed.begin_log(path, beginning, overwrite).inspect(|_| self.note_write(path))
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
