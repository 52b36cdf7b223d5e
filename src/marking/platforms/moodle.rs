//! Moodle: a folder `FULL NAME_PARTICIPANTID_assignsubmission_file` for each student, or files that begin so.

use super::{Class, Entry, Identity, Platform, Student, is_number};
use crate::files::tree::Tree;

pub fn read(tree: &Tree) -> Option<Class> {
    Class::gather(Some(Platform::Moodle), tree, |entry, node| {
        let Some((folder, rest)) = entry.split_once("_assignsubmission_") else { return Entry::Stray };
        // The team of those who are in no group has no id.
        let (name, id) = match folder.rsplit_once('_') {
            Some((name, id)) if is_number(id) => (name, Some(id.into())),
            _ => (folder, None),
        };
        let identity = Identity { name: name.into(), id, folder: Some(folder.into()), ..Identity::default() };
        Entry::Of(match rest.split_once('_').unwrap_or((rest, "")) {
            ("file", file_name) => Student::new(identity, file_name, node),
            // Online text and comments hold no files to mark.
            _ => Student::without_files(identity),
        })
    })
    .if_any()
}
