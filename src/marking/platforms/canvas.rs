//! Canvas: a flat zip of files called `NAME[_LATE]_USERID_FILEID_FILENAME`.

use std::collections::BTreeMap;

use super::layout::{Headings, Layout};
use super::sheet::{Position, Sheet};
use super::{Class, Entry, Identity, Platform, Student, is_archive, is_number};
use crate::files::tree::{Node, Tree, file_name, has_ending};
use crate::marking::file_names::is_file_of_exercise;

/// One way to read the name of a file in the download.
struct Upload<'a> {
    name: String,
    user_id: &'a str,
    is_late: bool,
    /// An entry of text or a link has none.
    file_id: Option<&'a str>,
    file_name: String,
}

/// A group's name can end in a number, and a file's name can begin with one. So in
/// `team_3_4101_9000_a.js` the user is 3 by the first reading, and 4101 by the second.
struct Readings<'a> {
    first: Upload<'a>,
    second: Option<Upload<'a>>,
}

pub fn download(tree: &Tree) -> Option<Class> {
    let files = tree
        .entries
        .iter()
        .filter(|(_, node)| matches!(node, Node::File(_)));
    let uploads: BTreeMap<&str, Readings> = files
        .filter_map(|(name, _)| Some((name.as_str(), readings(name)?)))
        .collect();
    if !is_download(tree, &uploads) {
        return None;
    }
    let mut file_ids = BTreeMap::<_, Vec<_>>::new();
    for Readings { first, .. } in uploads.values() {
        file_ids
            .entry((&first.name, first.user_id))
            .or_default()
            .push(first.file_id);
    }
    Class::gather(Some(Platform::Canvas), tree, |entry, node| {
        let Some(Readings { first, second }) = uploads.get(entry) else {
            return Entry::Stray;
        };
        let others = &file_ids[&(&first.name, first.user_id)];
        Entry::Of(match second {
            // A number that two files have is no file's id.
            Some(second) if others.iter().filter(|&&id| id == first.file_id).count() > 1 => {
                second.student(node)
            }
            Some(second) if others.len() == 1 => {
                let doubt = format!(
                    "By the file's name, the id can be {} or {}.",
                    first.user_id, second.user_id
                );
                let name = format!("{}_{}", second.name, second.user_id);
                Student::new(
                    Identity {
                        name,
                        doubt: Some(doubt),
                        ..Identity::default()
                    },
                    &second.file_name,
                    node,
                )
            }
            _ => first.student(node),
        })
    })
    .if_any()
}

impl Upload<'_> {
    fn student(&self, node: &Node) -> Student {
        let name = if self.name.is_empty() {
            self.user_id
        } else {
            &self.name
        }
        .into();
        let identity = Identity {
            name,
            id: Some(self.user_id.into()),
            late: Some(self.is_late),
            ..Identity::default()
        };
        Student::new(identity, &self.file_name, node)
    }
}

/// One student's own files can have such names too, as `maze_10_10_open.emf` has.
fn is_download(tree: &Tree, uploads: &BTreeMap<&str, Readings>) -> bool {
    let is_work = |Readings { first, .. }: &Readings| {
        is_archive(&first.file_name) || has_ending(&first.file_name, &[".js", ".yaml"])
    };
    let has_solution = tree
        .leaves()
        .iter()
        .any(|(path, _)| is_file_of_exercise(file_name(path)));
    let are_most = 2 * uploads.len() > tree.entries.len();
    if uploads.values().any(is_work) {
        are_most || !has_solution
    } else {
        are_most && !has_solution
    }
}

fn readings(entry: &str) -> Option<Readings<'_>> {
    let words: Vec<&str> = entry.split('_').collect();
    let (index, first) = (1..words.len()).find_map(|index| Some((index, parse(&words, index)?)))?;
    // After `LATE` or `anon` the user's id follows at once.
    let is_open = !matches!(words[index - 1], "LATE" | "anon");
    Some(Readings {
        first,
        second: is_open.then(|| parse(&words, index + 1)).flatten(),
    })
}

/// Reads the words of a file's name, if the one at `index` can be the user's id.
fn parse<'a>(words: &[&'a str], index: usize) -> Option<Upload<'a>> {
    // In `ann_2026_03_maze.zip` the numbers are a date.
    let is_id = |word: &str| is_number(word) && !word.starts_with('0');
    let (before, &user_id, after) = (&words[..index], words.get(index)?, &words[index + 1..]);
    let is_anonymous = matches!(before, ["anon"] | ["LATE", "anon"]);
    let (file_id, file_name) = match after {
        _ if !is_anonymous && !is_id(user_id) => return None,
        ["text.html" | "link.html"] => (None, after.concat()),
        [file_id, _, ..] if is_id(file_id) => (Some(*file_id), after[1..].join("_")),
        _ => return None,
    };
    let (name, is_late) = match before {
        _ if is_anonymous => (format!("anon_{user_id}"), before.len() > 1),
        [name @ .., "LATE"] => (name.join("_"), true),
        _ => (before.join("_"), false),
    };
    Some(Upload {
        name,
        user_id,
        is_late,
        file_id,
        file_name,
    })
}

pub fn gradebook(headings: &Headings) -> Option<Layout> {
    headings.first(&["Student", "LastName"])?;
    let naming = [
        "Student",
        "LastName",
        "FirstName",
        "ID",
        "SIS User ID",
        "SIS Login ID",
        "Integration ID",
        "Root Account",
        "Section",
    ];
    Some(Layout {
        marks: headings.all(|heading| title(heading).is_some()),
        naming: Some(headings.named(&naming)),
        own_maximum: Some(maximum),
        ..headings.layout(Some(Platform::Canvas), headings.first(&["ID"])?)
    })
}

/// `Maze` for `Maze (5012)`.
pub fn title(heading: &str) -> Option<&str> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once(" (")?;
    id.parse::<u64>().is_ok().then_some(title)
}

/// What the sheet says that full marks are in a column.
fn maximum<'a>(layout: &Layout, sheet: &'a Sheet, (_, column): Position) -> Option<&'a str> {
    let has_points = |&row: &usize| sheet.row(row).any(|cell| cell == "Points Possible");
    Some(sheet.cell((
        (layout.heading_row..sheet.height()).find(has_points)?,
        column,
    )))
}
