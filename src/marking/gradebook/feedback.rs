//! The files of feedback for the students.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use crate::base::problem::Problem;
use crate::files::tree::Node;
use crate::files::zip::{self, NewFile};
use crate::marking::Mark;
use crate::marking::class::{Identity, Platform};

/// How every file of feedback begins.
pub const BEGINNING: &str = "Feedback for ";

/// A file name for each student that every system accepts, and that no other student has.
pub fn file_names<'a>(students: impl IntoIterator<Item = &'a Identity>) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let name_of = |student: &Identity| {
        let is_refused = |symbol: char| {
            symbol.is_control() || "/\\:".contains(symbol) || (cfg!(not(unix)) && "<>\"|?*".contains(symbol))
        };
        let mut stem = student.name.replace(is_refused, "_");
        stem.truncate(stem.floor_char_boundary(240));
        let mut name = format!("{stem}.txt");
        for number in 2.. {
            if taken.insert(name.to_lowercase()) {
                break;
            }
            name = format!("{stem} ({number}).txt");
        }
        name
    };
    students.into_iter().map(name_of).collect()
}

/// A zip with a text for each student. For a class from Moodle, it is the zip that Moodle imports.
pub fn to_zip(marks: &[Mark], platform: Option<Platform>, name: &Path) -> Result<Vec<u8>, Problem> {
    let file = |(mark, name): (&Mark, String)| {
        let path = match (platform, &mark.student.folder) {
            // Moodle before 4.1 needs the last `_`, and later versions accept it.
            (Some(Platform::Moodle), Some(folder)) => format!("{folder}_assignsubmission_file_/feedback.txt"),
            _ => name,
        };
        NewFile::new(path, mark.feedback_with_heading().as_str())
    };
    let names = file_names(marks.iter().map(|mark| &mark.student));
    zip::pack(&marks.iter().zip(names).map(file).collect::<Vec<_>>(), name)
}

/// Whether a zip holds nothing but feedback.
pub fn is_earlier_zip(bytes: Arc<[u8]>) -> bool {
    let is_feedback = |(path, node): &(String, &Node)| matches!(node, Node::File(content) if content.read(path).is_ok_and(|text| text.starts_with(BEGINNING.as_bytes())));
    zip::open(bytes, "").is_ok_and(|tree| !tree.entries.is_empty() && tree.leaves().iter().all(is_feedback))
}
