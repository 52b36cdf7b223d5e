//! Files that exist only while the program runs.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::{Beginning, Files, Log, Overwrite, PathKind, being_recorded, io_problem};
use crate::base::limits::KEPT_FILES_MB;
use crate::base::problem::Problem;

/// It is shared with the log that appends to it, if there is one.
type Content = Rc<RefCell<Vec<u8>>>;

/// What a file costs beside its content, so that a million empty ones count too.
const OVERHEAD_BYTES: usize = 256;

#[derive(Default)]
pub struct MemoryFiles {
    /// By real path.
    contents: RefCell<BTreeMap<PathBuf, Content>>,
    used: Rc<Used>,
    beneath: Option<Rc<dyn Files>>,
    /// The files that were read from beneath, as they were named.
    pub read_beneath: RefCell<BTreeSet<PathBuf>>,
    /// Pipes and devices beneath are not read, since that could wait, or take what is meant for another.
    pub shuns_streams: bool,
}

#[derive(Default)]
struct Used(Cell<usize>);

impl Used {
    fn check_room(&self, bytes: usize) -> io::Result<()> {
        if self.0.get() + bytes > KEPT_FILES_MB << 20 {
            return Err(io::Error::other(format!(
                "files in memory are limited to {KEPT_FILES_MB} MB in all"
            )));
        }
        Ok(())
    }

    fn change(&self, from: usize, to: usize) {
        self.0.set((self.0.get() + to).saturating_sub(from));
    }
}

impl MemoryFiles {
    /// Reads what `beneath` holds and refuses what it would refuse, but never writes to it.
    pub fn over(beneath: Rc<dyn Files>) -> Self {
        Self { beneath: Some(beneath), ..Self::default() }
    }

    /// What was written to a path.
    pub fn bytes(&self, path: &Path) -> Option<Vec<u8>> {
        self.contents.borrow().get(&self.real_path(path)).map(|content| content.borrow().clone())
    }

    /// Sets a file, whatever was there.
    pub fn insert(&self, path: &Path, bytes: Vec<u8>) {
        self.forget(path);
        self.used.change(0, bytes.len() + OVERHEAD_BYTES);
        self.contents.borrow_mut().insert(self.real_path(path), Rc::new(RefCell::new(bytes)));
    }

    pub fn forget(&self, path: &Path) {
        if let Some(old) = self.contents.borrow_mut().remove(&self.real_path(path)) {
            self.used.change(old.borrow().len() + OVERHEAD_BYTES, 0);
        }
    }

    /// Every file that it holds, as text, from this byte on.
    pub fn texts(&self, from: usize) -> BTreeMap<String, String> {
        let text = |content: &Content| {
            String::from_utf8_lossy(content.borrow().get(from..).unwrap_or_default()).into_owned()
        };
        self.contents
            .borrow()
            .iter()
            .map(|(path, content)| (path.to_string_lossy().into_owned(), text(content)))
            .collect()
    }

    pub fn holds(&self, path: &Path) -> bool {
        self.contents.borrow().contains_key(&self.real_path(path))
    }
}

impl Files for MemoryFiles {
    fn find(&self, path: &Path) -> PathKind {
        match &self.beneath {
            _ if self.holds(path) => PathKind::File,
            Some(beneath) => beneath.find(path),
            None => PathKind::Nothing,
        }
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        if let Some(beneath) = &self.beneath {
            return beneath.real_path(path);
        }
        let mut real = PathBuf::new();
        for component in path.components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir if real.file_name().is_some() => drop(real.pop()),
                _ => real.push(component),
            }
        }
        real
    }

    fn home(&self) -> Option<PathBuf> {
        self.beneath.as_ref()?.home()
    }

    fn open(&self, path: &Path) -> Result<Box<dyn Read>, Problem> {
        match (self.bytes(path), &self.beneath) {
            (Some(bytes), _) => Ok(Box::new(Cursor::new(bytes))),
            (None, Some(beneath)) if self.shuns_streams && beneath.find(path) == PathKind::Stream => {
                Err(io_problem("read", path, &io::Error::other("it is a pipe or a device")))
            }
            (None, Some(beneath)) => {
                beneath.open(path).inspect(|_| _ = self.read_beneath.borrow_mut().insert(path.into()))
            }
            (None, None) => {
                Err(io_problem("read", path, &io::Error::new(ErrorKind::NotFound, "there is no such file")))
            }
        }
    }

    fn check_writable(&self, path: &Path, overwrite: Overwrite) -> Result<(), Problem> {
        match (self.contents.borrow().get(&self.real_path(path)), &self.beneath) {
            (Some(content), _) if Rc::strong_count(content) > 1 => Err(being_recorded(path)),
            (Some(_), _) if overwrite == Overwrite::Never => {
                Err(io_problem("write", path, &ErrorKind::AlreadyExists.into()))
            }
            (None, Some(beneath)) => beneath.check_writable(path, overwrite),
            _ => Ok(()),
        }
    }

    fn write(&self, path: &Path, bytes: &[u8], overwrite: Overwrite) -> Result<(), Problem> {
        self.check_writable(path, overwrite)?;
        self.used.check_room(bytes.len()).map_err(|error| io_problem("write", path, &error))?;
        self.insert(path, bytes.to_vec());
        Ok(())
    }

    fn begin_log(
        &self,
        path: &Path,
        beginning: Beginning,
        overwrite: Overwrite,
    ) -> Result<Box<dyn Log>, Problem> {
        self.check_writable(path, overwrite)?;
        let mut log = MemoryLog { content: Content::default(), used: Rc::clone(&self.used) };
        if let Err(error) = beginning(&mut log).or_else(|error| log.cut_to(0).and(Err(error))) {
            return Err(io_problem("write", path, &error));
        }
        self.insert(path, Vec::new());
        self.contents.borrow_mut().insert(self.real_path(path), Rc::clone(&log.content));
        Ok(Box::new(log))
    }

    fn continue_log(&self, path: &Path) -> Result<Box<dyn Log>, Problem> {
        self.begin_log(
            path,
            &|out| io::copy(&mut self.open(path).map_err(|_| ErrorKind::NotFound)?, out).map(drop),
            Overwrite::Force,
        )
    }
}

struct MemoryLog {
    content: Content,
    used: Rc<Used>,
}

impl Log for MemoryLog {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.used.check_room(bytes.len())?;
        self.used.change(0, bytes.len());
        self.content.borrow_mut().extend_from_slice(bytes);
        Ok(())
    }

    fn cut_to(&mut self, length: u64) -> io::Result<()> {
        let mut content = self.content.borrow_mut();
        let before = content.len();
        content.truncate(length as usize);
        self.used.change(before, content.len());
        Ok(())
    }
}

impl io::Write for MemoryLog {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.append(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
