//! The files in a folder of marks.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::flags::relative;
use super::hashes::{self, FileHashes, Setup};
use super::register::{self, Entry, Register};
use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::files::tree::Content;
use crate::files::{Files, Overwrite, folder_of, io_problem};
use crate::host::{Disk, outputs};
use crate::interp::Stop;

use crate::marking::Mark;
use crate::marking::reports::feedback::Format;
use crate::terminal::console::Console;
use crate::view::{StyledText, Tone, printable};

pub const SCHEME: &str = "scheme.csv";
pub const DECISIONS: &str = "decisions.csv";
pub const TO_DECIDE: &str = "to-decide.csv";
const RESULTS: &str = "results";
const LOCK: &str = ".lock";

/// The size of a lecturer's file. That is a long comment on each test of a thousand students.
const MAX_MB: usize = 32;

/// Of the format of everything in [`RESULTS`].
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// gridplay's own verdicts on one student, and what they were given on.
#[derive(Serialize, Deserialize)]
struct StoredResult<M> {
    version: u32,
    gridplay: String,
    setup: Setup,
    files: FileHashes,
    mark: M,
}

/// A folder of marks that no other run is using.
pub struct Store {
    pub dir: PathBuf,
    /// The system releases it however this program ends.
    _lock: File,
}

fn result_path(dir: &Path, stem: &str) -> PathBuf {
    dir.join(RESULTS).join(format!("{stem}.json"))
}

impl Store {
    /// Waits for any other run. The folder has to have marks, unless it `may_be_new`.
    pub fn open(dir: &Path, may_be_new: bool, console: &mut Console) -> Result<Self, Stop> {
        if !may_be_new && !result_path(dir, register::STEM).exists() {
            let message = format!("{} has no marks", dir.display());
            let problem = Problem::new(Cause::NothingFound, message);
            return Err(problem.with_help("name the submissions to mark").into());
        }
        let path = dir.join(LOCK);
        outputs::prepare(&path)?;
        let failed = |error| io_problem("lock", &path, &error);
        let lock = File::options()
            .append(true)
            .create(true)
            .read(true)
            .open(&path)
            .map_err(failed)?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::Error(error)) => return Err(failed(error).into()),
            Err(TryLockError::WouldBlock) => {
                let words = format!("Waiting for another run that is using {}.", dir.display());
                console.notice(&StyledText::of_line(Tone::Plain, printable(&words)))?;
                lock.lock().map_err(failed)?;
            }
        }
        Ok(Self {
            dir: dir.into(),
            _lock: lock,
        })
    }

    /// `None` before the first run.
    pub fn register(&self) -> Result<Option<Register>, Problem> {
        let path = result_path(&self.dir, register::STEM);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return self.check_has_no_results().map(|()| None);
            }
            read => read.map_err(|error| io_problem("read", &path, &error))?,
        };
        let Versioned {
            version,
            content: (),
        } = parse(&bytes, &path)?;
        if version != VERSION {
            let message = format!(
                "{} has version {version}, and this gridplay reads version {VERSION}",
                path.display()
            );
            return Err(Problem::new(Cause::UnusableInput, message));
        }
        let mut register: Register = parse(&bytes, &path)?;
        if register
            .students
            .iter()
            .any(|entry| entry.stem.contains(['/', '\\']))
        {
            return Err(damaged(&path, "a student's file is in another folder"));
        }
        let (dir, here) = (Disk.real_path(&self.dir), Disk.real_path(Path::new(".")));
        move_paths(&mut register, |path| {
            relative(&without_dots(&dir.join(path)), &here)
        });
        Ok(Some(register))
    }

    /// A folder of that name may be the lecturer's own.
    fn check_has_no_results(&self) -> Result<(), Problem> {
        let folder = self.dir.join(RESULTS);
        let mut files = folder.read_dir().into_iter().flatten().flatten();
        if files.all(|file| file.file_name().as_encoded_bytes().starts_with(b".")) {
            return Ok(());
        }
        let message = format!(
            "{} has files, but no {}.json",
            folder.display(),
            register::STEM
        );
        Err(Problem::new(Cause::WouldLose, message)
            .with_help("choose another folder for `--marks`"))
    }

    /// Paths are stored as seen from the folder, so that a course's folder can be moved as a whole.
    pub fn write_register(&self, register: &Register) -> Result<(), Problem> {
        let mut content = register.clone();
        for path in content.reports.paths_mut() {
            path.take_if(|path| outputs::is_stream(path));
        }
        let dir = Disk.real_path(&self.dir);
        move_paths(&mut content, |path| relative(&Disk.real_path(path), &dir));
        let version = VERSION;
        write_json(
            &result_path(&self.dir, register::STEM),
            &Versioned { version, content },
        )
    }

    /// The result of each student's latest work under the present setup. One that is missing or
    /// damaged is `None`, so that the student is marked again.
    pub fn marks(&self, register: &Register) -> Vec<Option<Mark>> {
        let read = |entry: &Entry| {
            let bytes = fs::read(result_path(&self.dir, &entry.stem)).ok()?;
            let result: StoredResult<Mark> = serde_json::from_slice(&bytes).ok()?;
            let is_current = result.version == VERSION
                && result.setup == register.setup
                && Some(hashes::of_work(&result.files)) == entry.work
                && result.mark.points.len() == register.tests.len();
            is_current.then_some(result.mark)
        };
        register.students.par_iter().map(read).collect()
    }

    /// The path, within the folder, of gridplay's own feedback on a student.
    pub fn evidence(entry: &Entry, format: Format) -> String {
        format!("{RESULTS}/{}{}", entry.stem, format.ending())
    }

    pub fn write_result(
        &self,
        entry: &Entry,
        setup: &Setup,
        files: &FileHashes,
        mark: &Mark,
        format: Format,
    ) -> Result<(), Problem> {
        // The result comes last, since it says that the student is done.
        write(
            &self.dir.join(Self::evidence(entry, format)),
            format.file(mark).as_bytes(),
        )?;
        let result = StoredResult {
            version: VERSION,
            gridplay: env!("CARGO_PKG_VERSION").into(),
            setup: setup.clone(),
            files: files.clone(),
            mark,
        };
        write_json(&result_path(&self.dir, &entry.stem), &result)
    }

    /// One of the lecturer's files, or `None` if it is not there.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Problem> {
        let path = self.dir.join(name);
        let name = path.to_string_lossy();
        let content = Content::Stored(&Disk, path.clone());
        if !path.exists() {
            return Ok(None);
        }
        let bytes = content.read_within(MAX_MB << 20, &name)?.ok_or_else(|| {
            let message = format!("{name} is larger than the limit of {MAX_MB} MB");
            Problem::new(ErrorCode::Limit, message)
        })?;
        Ok(Some(bytes.to_vec()))
    }

    /// Writes one of the lecturer's files, unless it is there.
    pub fn offer(&self, name: &str, bytes: &[u8]) -> Result<bool, Problem> {
        let path = self.dir.join(name);
        let is_new = !path.exists();
        if is_new {
            Disk.write(&path, bytes, Overwrite::Never)?;
        }
        Ok(is_new)
    }

    /// Refuses a report that would take the place of one of the folder's files.
    pub fn check_is_not_own(&self, report: &Path) -> Result<(), Problem> {
        let whole = std::path::absolute(report).unwrap_or_default();
        let reports = [Disk.real_path(report), without_dots(&whole)];
        let own = [SCHEME, DECISIONS, TO_DECIDE, RESULTS]
            .map(|name| Disk.real_path(&self.dir.join(name)));
        if own
            .iter()
            .any(|own| reports.iter().any(|report| report.starts_with(own)))
        {
            let message = format!("{} belongs to the folder of marks", report.display());
            return Err(Problem::new(Cause::File, message).with_help("choose another name"));
        }
        Ok(())
    }
}

/// Replaces a file of gridplay's own, unless it is as it should be.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    Disk.create_folder(folder_of(path))?;
    Disk.write(path, bytes, Overwrite::Force)
}

fn write_json(path: &Path, value: &impl Serialize) -> Result<(), Problem> {
    let bytes =
        serde_json::to_vec(value).map_err(|error| io_problem("write", path, &error.into()))?;
    write(path, &bytes)
}

fn parse<T: DeserializeOwned>(bytes: &[u8], path: &Path) -> Result<T, Problem> {
    serde_json::from_slice(bytes).map_err(|error| damaged(path, error))
}

fn damaged(path: &Path, why: impl std::fmt::Display) -> Problem {
    let folder = folder_of(path).display();
    Problem::new(
        Cause::UnusableInput,
        format!("{} is damaged: {why}", path.display()),
    )
    .with_help(format!(
        "delete {folder} and mark again; your scheme and decisions stay"
    ))
}

fn move_paths(register: &mut Register, moved: impl Fn(&Path) -> PathBuf) {
    let flags = register.flags.paths_mut().map(|(_, path)| path);
    for path in flags.chain(register.reports.paths_mut().into_iter().flatten()) {
        *path = moved(path);
    }
}

/// The path without any `..`, whether or not it exists.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(plain.pop()),
            _ => plain.push(part),
        }
    }
    plain
}
