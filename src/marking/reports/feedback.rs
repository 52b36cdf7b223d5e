//! The files of feedback for the students.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::Item;

use crate::base::problem::Problem;
use crate::base::words::joined;
use crate::files::tree::{Content, Node, Tree, file_name};
use crate::files::zip::{self, NewFile};
use crate::lang::load::RECORDING_FORMAT;
use crate::marking::Mark;
use crate::marking::platforms::{Identity, Platform, free_name};

/// How every file of feedback begins.
pub const BEGINNING: &str = "Feedback for ";

/// How the name of each attachment begins.
const NAME_PREFIX: &str = "page-test-";

/// A picture or a recording that a student's feedback names.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Attachment {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Attachment {
    /// The file for the test with this number and name.
    pub fn new(number: usize, test: &str, ending: &str, bytes: Vec<u8>) -> Self {
        let test = test.to_ascii_lowercase();
        let words = test
            .split(|symbol: char| !symbol.is_ascii_alphanumeric())
            .filter(|word| (1..20).contains(&word.len()));
        Self {
            name: format!(
                "{NAME_PREFIX}{number:02}-{}{ending}",
                joined(words.take(6), "-")
            ),
            bytes,
        }
    }

    /// Whether [`Self::new`] could have made this name.
    pub fn is_name(name: &str) -> bool {
        let number = name
            .strip_prefix(NAME_PREFIX)
            .and_then(|rest| rest.split_once('-'))
            .map(|(number, _)| number);
        number.is_some_and(|number| number.len() >= 2 && number.parse::<usize>().is_ok())
    }

    /// Whether a file that begins with this text is of a kind that is attached.
    pub fn may_begin_with(start: &str) -> bool {
        start.starts_with("\u{fffd}PNG") || start.contains(RECORDING_FORMAT)
    }
}

/// The folder of a student's attachments, which is named after their text.
pub fn attachment_folder(text_name: &str) -> String {
    format!(
        "{} files",
        text_name.strip_suffix(".txt").unwrap_or(text_name)
    )
}

/// A file name for each student that every system accepts, and that no other student has.
pub fn file_names<'a>(students: impl IntoIterator<Item = &'a Identity>) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let name_of = |student: &Identity| {
        let is_refused = |symbol: char| {
            symbol.is_control()
                || "/\\:".contains(symbol)
                || (cfg!(not(unix)) && "<>\"|?*".contains(symbol))
        };
        let mut stem = student.name.replace(is_refused, "_");
        stem.truncate(stem.floor_char_boundary(240));
        free_name(&stem, &mut taken) + ".txt"
    };
    students.into_iter().map(name_of).collect()
}

/// Where each student's text and their attachments are in a zip.
fn paths_in_zip(students: &[&Identity], platform: Option<Platform>) -> Vec<(String, String)> {
    let paths = |(student, name): (&&Identity, String)| match (platform, &student.folder) {
        // Moodle would show the text to whoever has the id in this name.
        (Some(Platform::Moodle), Some(folder)) if student.doubt.is_none() => {
            // Moodle before 4.1 needs the last `_`, and later versions accept it.
            let folder = format!("{folder}_assignsubmission_file_");
            (format!("{folder}/feedback.txt"), folder)
        }
        _ => (name.clone(), attachment_folder(&name)),
    };
    students
        .iter()
        .zip(file_names(students.iter().copied()))
        .map(paths)
        .collect()
}

/// A zip with a text for each student. For a class from Moodle, it is the zip that Moodle imports.
pub fn to_zip(marks: &[Mark], platform: Option<Platform>, name: &Path) -> Result<Vec<u8>, Problem> {
    let mut files = Vec::new();
    let students: Vec<&Identity> = marks.iter().map(|mark| &mark.student).collect();
    for (mark, (path, folder)) in marks.iter().zip(paths_in_zip(&students, platform)) {
        files.push(NewFile::new(path, mark.feedback_with_heading().as_str()));
        files.extend(
            mark.attachments
                .iter()
                .map(|file| NewFile::new(format!("{folder}/{}", file.name), file.bytes.clone())),
        );
    }
    zip::pack(&files, name)
}

/// The texts in a zip of feedback, each as that of the student whose text would replace it. `None`
/// if the zip holds anything else.
pub fn items_in_zip(
    bytes: &[u8],
    students: &[&Identity],
    platform: Option<Platform>,
) -> Option<Vec<Item>> {
    let tree = zip::open(bytes.into(), "")
        .ok()
        .filter(holds_only_feedback)?;
    let paths = paths_in_zip(students, platform)
        .into_iter()
        .map(|(path, _)| path);
    let owners: BTreeMap<String, String> = paths
        .zip(students.iter().map(|student| student.key()))
        .collect();
    let texts = tree
        .files()
        .into_iter()
        .filter(|(path, _)| path.ends_with(".txt"));
    let item = |(path, content): (String, Content)| {
        Some(Item::new(
            owners.get(&path).map_or("", String::as_str),
            &content.read(&path).ok()?,
            path,
        ))
    };
    texts.map(item).collect()
}

pub fn holds_only_feedback(tree: &Tree) -> bool {
    let is_feedback = |(path, node): &(String, &Node)| {
        let Node::File(content) = node else {
            return false;
        };
        if !path.ends_with(".txt") && !Attachment::is_name(file_name(path)) {
            return false;
        }
        content.read(path).is_ok_and(|bytes| {
            let start = String::from_utf8_lossy(&bytes[..bytes.len().min(256)]);
            start.starts_with(BEGINNING)
                || (Attachment::is_name(file_name(path)) && Attachment::may_begin_with(&start))
        })
    };
    let leaves = tree.leaves();
    !leaves.is_empty() && leaves.iter().all(is_feedback)
}
