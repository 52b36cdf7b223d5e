//! Files that exist only while the program runs.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::tree::has_ending;
use super::{Files, InitialContent, Log, Overwrite, PathKind, being_recorded, io_problem};
use crate::base::cause::Cause;
use crate::base::limits::KEPT_FILES_MB;
use crate::base::problem::Problem;
use crate::base::source::Source;

/// A file's bytes, shared with the log that appends to the file, if there is one.
type Content = Rc<RefCell<Vec<u8>>>;

/// In the browser, each link that was opened has a folder of its own in this one.
pub const LINKS_FOLDER: &str = "links";

/// What a file costs beside its content, so that a million empty ones count too.
const OVERHEAD_BYTES: usize = 256;

/// A file system in memory, optionally as an overlay on another one.
#[derive(Default)]
pub struct MemoryFiles {
    /// The files, keyed by their real path.
    contents: RefCell<BTreeMap<PathBuf, Content>>,
    used: Rc<MemoryUsage>,
    /// The underlying file system, which serves the paths that are not in `contents`.
    underlying: Option<Rc<dyn Files>>,
    /// The paths that were read from the underlying file system, as the reader spelled them.
    pub underlying_reads: RefCell<BTreeSet<PathBuf>>,
    /// Whether to refuse to read underlying pipes and devices. Reading one could block, or consume
    /// input that is meant for another reader.
    pub refuses_streams: bool,
    /// In a browser, picked files arrive without their folders. So a script that reads a file which
    /// is not here gets the one of that name beside itself. Nor is there a command line to give
    /// advice on.
    is_for_browser: bool,
}

/// The bytes that all the files take together.
#[derive(Default)]
struct MemoryUsage(Cell<usize>);

impl MemoryUsage {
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
    /// An overlay that reads through to `underlying` and refuses the writes that it would refuse,
    /// but never writes to it.
    pub fn over(underlying: Rc<dyn Files>) -> Self {
        Self {
            underlying: Some(underlying),
            ..Self::default()
        }
    }

    /// Files for the browser. See `is_for_browser`.
    pub fn for_browser() -> Self {
        Self {
            is_for_browser: true,
            ..Self::default()
        }
    }

    /// What was written to a path.
    pub fn bytes(&self, path: &Path) -> Option<Vec<u8>> {
        self.contents
            .borrow()
            .get(&self.real_path(path))
            .map(|content| content.borrow().clone())
    }

    /// Sets a file, whatever was there.
    pub fn insert(&self, path: &Path, bytes: Vec<u8>) {
        self.forget(path);
        self.used.change(0, bytes.len() + OVERHEAD_BYTES);
        self.contents
            .borrow_mut()
            .insert(self.real_path(path), Rc::new(RefCell::new(bytes)));
    }

    /// Removes a file from memory.
    pub fn forget(&self, path: &Path) {
        if let Some(old) = self.contents.borrow_mut().remove(&self.real_path(path)) {
            self.used.change(old.borrow().len() + OVERHEAD_BYTES, 0);
        }
    }

    /// Every file in memory by its path, as text, without its first `from` bytes.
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

    /// The files, as text, that are not in `known` or that differ from it.
    pub fn changed_from(&self, known: &BTreeMap<String, String>) -> Vec<(String, String)> {
        let changed = |(path, content): (&PathBuf, &Content)| {
            let (name, bytes) = (path.to_string_lossy(), content.borrow());
            let is_known = known
                .get(&*name)
                .is_some_and(|text| text.as_bytes() == *bytes);
            (!is_known).then(|| {
                (
                    name.into_owned(),
                    String::from_utf8_lossy(&bytes).into_owned(),
                )
            })
        };
        self.contents.borrow().iter().filter_map(changed).collect()
    }

    /// Removes the files with one of these endings that are not text, and returns each with its
    /// bare name.
    pub fn take_ending_in(&self, endings: &[&str]) -> Vec<(String, Vec<u8>)> {
        let paths: Vec<PathBuf> = self.contents.borrow().keys().cloned().collect();
        let taken = |path: PathBuf| {
            let name = path
                .file_name()?
                .to_str()
                .filter(|name| has_ending(name, endings))?;
            let bytes = self
                .bytes(&path)
                .filter(|bytes| str::from_utf8(bytes).is_err())?;
            self.forget(&path);
            Some((name.into(), bytes))
        };
        paths.into_iter().filter_map(taken).collect()
    }

    pub fn holds(&self, path: &Path) -> bool {
        self.contents.borrow().contains_key(&self.real_path(path))
    }
}

impl Files for MemoryFiles {
    fn find(&self, path: &Path) -> PathKind {
        match &self.underlying {
            _ if self.holds(path) => PathKind::File,
            Some(underlying) => underlying.find(path),
            None => PathKind::Nothing,
        }
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        if let Some(underlying) = &self.underlying {
            return underlying.real_path(path);
        }
        let mut real = PathBuf::new();
        for component in path.components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir if real.file_name().is_some() => {
                    real.pop();
                }
                _ => real.push(component),
            }
        }
        real
    }

    fn locate(&self, written: &str, script: &Source) -> PathBuf {
        let path = self.locate_exactly(written, script);
        match &self.underlying {
            _ if self.holds(&path) => path,
            Some(underlying) => underlying.locate(written, script),
            None if self.is_for_browser => {
                let beside = script.folder().join(path.file_name().unwrap_or_default());
                if self.holds(&beside) { beside } else { path }
            }
            None => path,
        }
    }

    fn home(&self) -> Option<PathBuf> {
        self.underlying.as_ref()?.home()
    }

    fn open(&self, path: &Path) -> Result<Box<dyn Read>, Problem> {
        match (self.bytes(path), &self.underlying) {
            (Some(bytes), _) => Ok(Box::new(Cursor::new(bytes))),
            (None, Some(underlying))
                if self.refuses_streams && underlying.find(path) == PathKind::Stream =>
            {
                Err(io_problem(
                    "read",
                    path,
                    &io::Error::other("it is a pipe or a device"),
                ))
            }
            (None, Some(underlying)) => {
                let stream = underlying.open(path)?;
                self.underlying_reads.borrow_mut().insert(path.into());
                Ok(stream)
            }
            (None, None) => Err(io_problem(
                "read",
                path,
                &io::Error::new(ErrorKind::NotFound, "there is no such file"),
            )),
        }
    }

    fn check_script_may_write(&self, script: &Path, path: &Path) -> Result<(), Problem> {
        if let Some(underlying) = &self.underlying {
            return underlying.check_script_may_write(script, path);
        }
        let script = self.real_path(script);
        let own: PathBuf = script.components().take(2).collect();
        let is_of_link = self.is_for_browser && script.starts_with(LINKS_FOLDER) && own != script;
        let path = self.real_path(path);
        if !is_of_link || (path.starts_with(&own) && path != own) {
            return Ok(());
        }
        let message = format!(
            "a link's script writes only in its folder {}",
            own.display()
        );
        Err(Problem::new(Cause::File, message)
            .with_help(format!("{} was left as it is", path.display())))
    }

    fn check_writable(&self, path: &Path, overwrite: Overwrite) -> Result<(), Problem> {
        match (
            self.contents.borrow().get(&self.real_path(path)),
            &self.underlying,
        ) {
            (Some(content), _) if Rc::strong_count(content) > 1 => Err(being_recorded(path)),
            (Some(_), _) if overwrite == Overwrite::Never => {
                let problem = io_problem("write", path, &ErrorKind::AlreadyExists.into());
                let help = "choose another name, or overwrite it: `force` after the name";
                Err(if self.is_for_browser {
                    problem.with_help(help)
                } else {
                    problem
                })
            }
            (None, Some(underlying)) => underlying.check_writable(path, overwrite),
            _ => Ok(()),
        }
    }

    fn write(&self, path: &Path, bytes: &[u8], overwrite: Overwrite) -> Result<(), Problem> {
        self.check_writable(path, overwrite)?;
        self.used
            .check_room(bytes.len())
            .map_err(|error| io_problem("write", path, &error))?;
        self.insert(path, bytes.to_vec());
        Ok(())
    }

    fn begin_log(
        &self,
        path: &Path,
        beginning: InitialContent,
        overwrite: Overwrite,
    ) -> Result<Box<dyn Log>, Problem> {
        self.check_writable(path, overwrite)?;
        let mut log = MemoryLog {
            content: Content::default(),
            used: Rc::clone(&self.used),
        };
        if let Err(error) = beginning(&mut log) {
            // Give back the memory that the partial write took. Cutting a log in memory cannot
            // fail.
            let _ = log.cut_to(0);
            return Err(io_problem("write", path, &error));
        }
        self.insert(path, Vec::new());
        self.contents
            .borrow_mut()
            .insert(self.real_path(path), Rc::clone(&log.content));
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
    used: Rc<MemoryUsage>,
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

    /// A file that has been replaced or removed no longer shares its content with this log.
    fn was_changed_externally(&self) -> bool {
        Rc::strong_count(&self.content) == 1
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
