//! The files that a command line names as outputs.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;

pub use super::replace::is_stream;
use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::files::{Overwrite, check_is_no_dash, folder_of, folder_problem};

/// Every file that this run of gridplay has read, or is going to.
static INPUTS: Mutex<Inputs> = Mutex::new(Inputs {
    all: BTreeSet::new(),
    unidentified: BTreeSet::new(),
    by_identity: BTreeMap::new(),
});

struct Inputs {
    all: BTreeSet<PathBuf>,
    /// An input is identified only once there is an output to compare it with.
    unidentified: BTreeSet<PathBuf>,
    /// By the hash of a file's [`Handle`]. A class has too many files to keep them all open.
    by_identity: BTreeMap<u64, PathBuf>,
}

fn inputs() -> MutexGuard<'static, Inputs> {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn note_input(path: &Path) {
    let mut inputs = inputs();
    inputs.all.insert(path.into());
    // Another file may have taken its name since it was last read.
    inputs.unidentified.insert(path.into());
}

/// What `work` gives, and the files that it is the first to read.
pub fn with_its_inputs<T>(work: impl FnOnce() -> T) -> (T, Vec<PathBuf>) {
    let before = inputs().all.clone();
    let done = work();
    (done, inputs().all.difference(&before).cloned().collect())
}

/// Refuses an output that is one of the inputs so far, and makes its folders.
pub fn prepare(output: &Path) -> Result<(), Problem> {
    check_is_no_dash(output)?;
    // `~name/` is a home folder only to a shell, and a folder that is called so is dangerous to
    // remove.
    if let Some(first) = folder_of(output).iter().next().map(Path::new)
        && first.to_string_lossy().starts_with('~')
        && !first.exists()
    {
        let message = format!("there is no folder {}", first.display());
        return Err(
            Problem::new(Cause::File, message).with_help("only `~/` stands for a home folder")
        );
    }
    if is_input(output) {
        let message = format!(
            "{} is an input of this call, and was left as it is",
            output.display()
        );
        return Err(
            Problem::new(Cause::File, message).with_help("choose another name for the output")
        );
    }
    std::fs::create_dir_all(folder_of(output)).map_err(|error| folder_problem(output, &error))
}

/// Without `force`, a report replaces only an empty file, or one that `is_report` knows by its
/// beginning.
pub fn prepare_report(
    path: &Path,
    force: bool,
    is_report: impl Fn(&str) -> bool,
    refusal: impl Fn() -> Problem,
) -> Result<(), Problem> {
    prepare(path)?;
    if !force && path.is_file() && !is_stream(path) {
        let mut start = Vec::new();
        let read = File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
        if !read.is_ok_and(|count| count == 0 || is_report(&String::from_utf8_lossy(&start))) {
            return Err(refusal());
        }
    }
    super::replace::check_writable(path, Overwrite::Force)
}

fn is_input(output: &Path) -> bool {
    // Only regular files are opened, because opening a pipe would block.
    let handle = |path: &Path| {
        path.is_file()
            .then(|| Handle::from_path(path).ok())
            .flatten()
    };
    let Some(output) = handle(output) else {
        return false;
    };
    let identity = |handle: &Handle| BuildHasherDefault::<DefaultHasher>::new().hash_one(handle);
    let mut inputs = inputs();
    for path in std::mem::take(&mut inputs.unidentified) {
        if let Some(input) = handle(&path) {
            inputs.by_identity.insert(identity(&input), path);
        }
    }
    let candidate = inputs.by_identity.get(&identity(&output));
    let candidate = candidate.and_then(|input| handle(input));
    candidate
        .into_iter()
        .chain(Handle::stdin())
        .any(|input| input == output)
}
