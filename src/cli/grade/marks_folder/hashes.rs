//! SHA-256 hashes, by which a later run knows what is unchanged.

use std::collections::BTreeMap;
use std::path::Path;

use data_encoding::HEXLOWER;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::base::problem::Problem;
use crate::cli::grade::inputs::OwnPaths;
use crate::cli::marking_args::ExerciseArgs;
use crate::files::tree::Content;
use crate::files::{Files, folder_of};
use crate::host::Disk;
use crate::host::runners::command::ExternalCommand;
use crate::marking::exercises::page::is_page;
use crate::marking::platforms::{Student, is_archive};
use crate::marking::{AttentionCode, Exercise};

/// How many archives that could not be opened are hashed as they are.
const MAX_ARCHIVES: usize = 5;

/// The hash of each file of a submission, by its path.
pub type FileHashes = BTreeMap<String, String>;

/// What a verdict depends on, besides the student's files. It has no paths, so files can be moved.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// The hash of the cases, the checks or the lesson.
    pub tests: String,
    /// The hash of the other flags, and of the files that they name.
    pub options: String,
}

fn hash(bytes: impl AsRef<[u8]>) -> String {
    HEXLOWER.encode(&Sha256::digest(bytes))
}

/// One hash for several texts, whatever their order and their line ends.
fn hash_of_texts(texts: impl IntoIterator<Item = Vec<u8>>) -> String {
    let of_text = |mut text: Vec<u8>| {
        text.retain(|&byte| byte != b'\r');
        hash(text)
    };
    let mut hashes = Vec::from_iter(texts.into_iter().map(of_text));
    hashes.sort();
    hash(hashes.concat())
}

impl Setup {
    /// `sources` are the texts of the tests.
    pub fn new(flags: &ExerciseArgs, sources: Vec<Vec<u8>>) -> Self {
        let ExerciseArgs {
            run,
            node,
            confinement,
            ..
        } = flags;
        let command = run.as_deref().unwrap_or_default();
        let (trust, timeout) = (confinement.trust, flags.timeout.duration().as_nanos());
        let words = format!(
            "{command}\n{node} {trust} {timeout} {}",
            confinement.allow.len()
        );
        let files = ExternalCommand::local_files(command)
            .into_iter()
            .chain(flags.browser.hints.clone());
        let files = files.filter_map(|path| std::fs::read(path).ok());
        Self {
            tests: hash_of_texts(sources),
            options: hash_of_texts(files.chain([words.into()])),
        }
    }
}

pub fn of_files(
    student: &Student,
    exercise: &dyn Exercise,
    own: &OwnPaths,
) -> Result<FileHashes, Problem> {
    let mut work = exercise.open(student)?;
    let mut folder = work.folder.as_deref().map(|folder| Disk.real_path(folder));
    if let Some(named) = &work.named {
        // The pages beside one that is named by itself may be other students'.
        work.files.retain(|path, _| path == named || !is_page(path));
        if let Some(Content::Stored(_, path)) = work.files.get(named) {
            folder = Some(folder_of(path).into());
        }
    }
    for own in folder.iter().flat_map(|folder| own.within(folder)) {
        work.files
            .retain(|path, _| !Path::new(path).starts_with(own));
    }
    if work
        .attention
        .iter()
        .any(|one| one.code == AttentionCode::NotOpened)
    {
        let archives = student
            .files
            .files()
            .into_iter()
            .filter(|(path, _)| is_archive(path));
        work.files.extend(archives.take(MAX_ARCHIVES));
    }
    let hashed = |(path, content): (String, Content)| {
        let hash = content.read(&path).map(hash).unwrap_or_default();
        (path, hash)
    };
    Ok(work.files.into_iter().map(hashed).collect())
}

/// One hash for all of a student's files, with their paths.
pub fn of_work(files: &FileHashes) -> String {
    let mut all = Sha256::new();
    for (path, hash) in files {
        all.update(format!("{hash} {path}\0"));
    }
    HEXLOWER.encode(&all.finalize())
}
