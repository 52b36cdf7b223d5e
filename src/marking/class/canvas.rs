//! Canvas: a flat zip of files called `NAME[_LATE]_USERID_FILEID_FILENAME`.

use std::collections::BTreeMap;

use super::{Class, Entry, Identity, Platform, Student, is_archive, is_number};
use crate::files::tree::{Node, Tree, file_name, has_ending};
use crate::marking::file_names::{is_file_of_exercise, name_before_resubmission};

struct Upload<'a> {
    name: String,
    user_id: &'a str,
    is_late: bool,
    /// A later upload has a higher one. An entry of text or a link has 0.
    file_id: u64,
    file_name: String,
}

pub fn read(tree: &Tree) -> Option<Class> {
    let files = tree.entries.iter().filter(|(_, node)| matches!(node, Node::File(_)));
    let uploads: BTreeMap<&str, Upload> =
        files.filter_map(|(name, _)| Some((name.as_str(), parse(name)?))).collect();
    if !is_download(tree, &uploads) {
        return None;
    }
    let mut by_user = BTreeMap::<&str, Vec<&Upload>>::new();
    for upload in uploads.values() {
        by_user.entry(upload.user_id).or_default().push(upload);
    }
    // Names such as `ann_2026_03_maze.zip` and `bob_2026_03_maze.zip` have a number that is nobody's id.
    if by_user.values().any(|uploads| uploads.iter().any(|upload| upload.name != uploads[0].name)) {
        return None;
    }
    Class::gather(Some(Platform::Canvas), tree, |name, node| match uploads.get(name) {
        Some(upload) if is_replaced(upload, &by_user[upload.user_id]) => Entry::Metadata,
        Some(Upload { name, user_id, is_late, file_name, .. }) => {
            let name = if name.is_empty() { (*user_id).into() } else { name.clone() };
            let identity = Identity { name, id: Some((*user_id).into()), late: Some(*is_late), folder: None };
            Entry::Of(Student::new(identity, file_name, node))
        }
        None => Entry::Stray,
    })
    .if_any()
}

/// One student's own files can have such names too, as `maze_10_10_open.emf` has.
fn is_download(tree: &Tree, uploads: &BTreeMap<&str, Upload>) -> bool {
    let is_work =
        |upload: &Upload| is_archive(&upload.file_name) || has_ending(&upload.file_name, &[".js", ".yaml"]);
    let has_solution = tree.leaves().iter().any(|(path, _)| is_file_of_exercise(file_name(path)));
    let are_most = 2 * uploads.len() > tree.entries.len();
    if uploads.values().any(is_work) { are_most || !has_solution } else { are_most && !has_solution }
}

fn parse(entry: &str) -> Option<Upload<'_>> {
    let words: Vec<&str> = entry.split('_').collect();
    (1..words.len()).find_map(|index| {
        let (before, user_id, after) = (&words[..index], words[index], &words[index + 1..]);
        let is_anonymous = matches!(before, ["anon"] | ["LATE", "anon"]);
        let (file_id, file_name) = match after {
            _ if !is_anonymous && !is_number(user_id) => return None,
            ["text.html" | "link.html"] => (0, after.concat()),
            [file_id, _, ..] if is_number(file_id) => (file_id.parse().ok()?, after[1..].join("_")),
            _ => return None,
        };
        let (name, is_late) = match before {
            _ if is_anonymous => (format!("anon_{user_id}"), before.len() > 1),
            [name @ .., "LATE"] => (name.join("_"), true),
            _ => (before.join("_"), false),
        };
        Some(Upload { name, user_id, is_late, file_id, file_name })
    })
}

/// Whether the student uploaded this file again later.
fn is_replaced(upload: &Upload, all: &[&Upload]) -> bool {
    let first_name = name_before_resubmission(&upload.file_name);
    // `step-1.js` and `step-2.js` may well be two files, unless there has been a `step.js`.
    let is_numbered_by_canvas =
        is_file_of_exercise(&first_name) || all.iter().any(|other| other.file_name == first_name);
    let is_same_file = |other: &Upload| {
        other.file_name == upload.file_name
            || (is_numbered_by_canvas && name_before_resubmission(&other.file_name) == first_name)
    };
    all.iter().any(|other| other.file_id > upload.file_id && is_same_file(other))
}
