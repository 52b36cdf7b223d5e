//! Files that exist only while the program runs.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::{Beginning, Files, Found, Log, Overwrite, being_recorded, io_problem};
use crate::base::problem::Problem;

/// It is shared with the log that appends to it, if there is one.
type Content = Rc<RefCell<Vec<u8>>>;

#[derive(Default)]
pub struct Memory {
    /// By real path.
    contents: RefCell<BTreeMap<PathBuf, Content>>,
    beneath: Option<Rc<dyn Files>>,
}

impl Memory {
    /// Reads what `beneath` holds and refuses what it would refuse, but never writes to it.
    pub fn over(beneath: Rc<dyn Files>) -> Self {
        Self { beneath: Some(beneath), ..Self::default() }
    }

    /// What was written to a path.
    pub fn bytes(&self, path: &Path) -> Option<Vec<u8>> {
        self.contents.borrow().get(&self.real_path(path)).map(|content| content.borrow().clone())
    }

    /// Sets a file, whatever was there.
    pub fn insert(&self, path: &Path, bytes: Vec<u8>) -> Content {
        let content = Rc::new(RefCell::new(bytes));
        self.contents.borrow_mut().insert(self.real_path(path), Rc::clone(&content));
        content
    }

    fn check_writable(&self, path: &Path, overwrite: Overwrite) -> Result<(), Problem> {
        let real = self.real_path(path);
        if self.contents.borrow().get(&real).is_some_and(|content| Rc::strong_count(content) > 1) {
            return Err(being_recorded(path));
        }
        let has_no_folder = |beneath: &Rc<dyn Files>| {
            real.parent().is_some_and(|folder| beneath.find(folder) != Found::Folder)
        };
        let obstacle = match self.find(path) {
            Found::Folder => ErrorKind::IsADirectory,
            Found::File if overwrite == Overwrite::Never => ErrorKind::AlreadyExists,
            Found::Nothing if self.beneath.as_ref().is_some_and(has_no_folder) => ErrorKind::NotFound,
            _ => return Ok(()),
        };
        Err(io_problem("write", path, &obstacle.into()))
    }
}

impl Files for Memory {
    fn find(&self, path: &Path) -> Found {
        match &self.beneath {
            _ if self.contents.borrow().contains_key(&self.real_path(path)) => Found::File,
            Some(beneath) => beneath.find(path),
            None => Found::Nothing,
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
            (None, Some(beneath)) => beneath.open(path),
            (None, None) => {
                Err(io_problem("read", path, &io::Error::new(ErrorKind::NotFound, "there is no such file")))
            }
        }
    }

    fn write(&self, path: &Path, bytes: &[u8], overwrite: Overwrite) -> Result<(), Problem> {
        self.check_writable(path, overwrite)?;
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
        let mut bytes = Vec::new();
        beginning(&mut bytes).map_err(|error| io_problem("write", path, &error))?;
        Ok(Box::new(self.insert(path, bytes)))
    }
}

impl Log for Content {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.borrow_mut().extend_from_slice(bytes);
        Ok(())
    }
}
