//! Blackboard: a flat zip of files called `ASSIGNMENT_USERNAME_attempt_TIME_FILENAME`, with a
//! receipt `ASSIGNMENT_USERNAME_attempt_TIME.txt` for each attempt.

use std::collections::BTreeMap;

use super::layout::{Headings, Layout};
use super::sheet::{Position, Sheet};
use super::{Class, Entry, Identity, Platform, Student};
use crate::files::tree::{Node, Tree};
use crate::marking::{Attention, AttentionCode};

/// The form of a time, with `0` for any digit. Such times sort as text.
const TIME: &str = "0000-00-00-00-00-00";

struct Upload<'a> {
    /// The assignment's name and the username. Either may have `_` in it.
    owner: &'a str,
    time: &'a str,
    /// `None` for a receipt.
    file_name: Option<&'a str>,
}

pub fn download(tree: &Tree) -> Option<Class> {
    let (mut latest, mut latest_with_files) =
        (BTreeMap::<&str, &str>::new(), BTreeMap::<&str, &str>::new());
    let mut receipts = BTreeMap::new();
    for (entry, node) in &tree.entries {
        let Some(Upload {
            owner,
            time,
            file_name,
        }) = parse(entry)
        else {
            continue;
        };
        // The entries are sorted, so a student's later attempt comes later.
        latest.insert(owner, time);
        if file_name.is_some() {
            latest_with_files.insert(owner, time);
        } else {
            receipts.extend(name_and_username(entry, node).map(|names| (owner, names)));
        }
    }
    let from_receipt = receipts
        .iter()
        .find_map(|(owner, (_, username))| owner.strip_suffix(username.as_str()));
    let assignment = from_receipt.unwrap_or(shared_beginning(
        latest.keys().next()?,
        latest.keys().next_back()?,
    ));
    Class::gather(Some(Platform::Blackboard), tree, |entry, node| {
        let Some(Upload { owner, time, file_name }) = parse(entry) else { return Entry::Stray };
        if time != latest[owner] {
            return Entry::Metadata;
        }
        let username = owner.strip_prefix(assignment).unwrap_or(owner);
        let (name, id) = receipts.get(owner).cloned().unwrap_or((username.into(), username.into()));
        // Without a receipt, any `_` may be where the username begins.
        let endings = owner.match_indices('_').map(|(at, _)| owner[at + 1..].to_owned());
        let other_ids = endings.filter(|other| !receipts.contains_key(owner) && *other != id).collect();
        let identity =
            Identity { name, id: Some(id), other_ids, folder: Some(owner.into()), ..Identity::default() };
        Entry::Of(match file_name {
            Some(file_name) => Student::new(identity, file_name, node),
            None => {
                let mut student = Student::without_files(identity);
                if let Some(earlier) = latest_with_files.get(owner).filter(|&&earlier| earlier < time) {
                    let message = format!(
                        "The latest attempt has no files. That of {earlier} has some, and was not marked."
                    );
                    student.attention.push(Attention { code: AttentionCode::Missing, message });
                }
                student
            }
        })
    })
    .if_any()
}

fn parse(entry: &str) -> Option<Upload<'_>> {
    entry.match_indices("_attempt_").find_map(|(at, word)| {
        let (time, rest) = entry[at + word.len()..].split_at_checked(TIME.len())?;
        let fits = |(byte, form): (u8, u8)| {
            if form == b'0' {
                byte.is_ascii_digit()
            } else {
                byte == form
            }
        };
        let file_name = if rest == ".txt" {
            None
        } else {
            Some(rest.strip_prefix('_')?)
        };
        time.bytes().zip(TIME.bytes()).all(fits).then_some(Upload {
            owner: &entry[..at],
            time,
            file_name,
        })
    })
}

/// A receipt begins with `Name: FULL NAME (USERNAME)`, where the first word is in the site's
/// language.
fn name_and_username(entry: &str, node: &Node) -> Option<(String, String)> {
    let Node::File(content) = node else {
        return None;
    };
    let bytes = content.read(entry).ok()?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let (_, names) = text.trim_start().lines().next()?.split_once(':')?;
    let (name, username) = names.trim().strip_suffix(')')?.rsplit_once(" (")?;
    entry
        .contains(&format!("_{username}_attempt_"))
        .then(|| (name.into(), username.into()))
}

/// What two texts both begin with, up to its last `_`.
fn shared_beginning<'a>(first: &'a str, last: &str) -> &'a str {
    let beginnings = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    beginnings
        .into_iter()
        .find(|beginning| last.starts_with(beginning))
        .unwrap_or_default()
}

pub fn gradebook(headings: &Headings) -> Option<Layout> {
    headings.all(|heading| title(heading).is_some()).first()?;
    // In any language, the sheet begins with the last name, the first name and the username.
    let (id, names) = match headings.first(&["Username"]) {
        Some(id) => (id, headings.named(&["Last Name", "First Name"])),
        None => (2, vec![0, 1]),
    };
    Some(Layout {
        marks: headings.all(|heading| title(heading).is_some() && !heading.contains(": up to ")),
        naming: Some([names.clone(), vec![id], headings.named(&["Student ID"])].concat()),
        names: names.into_iter().rev().collect(),
        own_maximum: Some(maximum),
        ..headings.layout(Some(Platform::Blackboard), id)
    })
}

/// `Maze` for `Maze [Total Pts: 20 Score] |664617`.
pub fn title(heading: &str) -> Option<&str> {
    let (title, id) = heading.rsplit_once('|')?;
    id.parse::<u64>().is_ok().then(|| {
        title
            .rsplit_once('[')
            .map_or(title, |(title, _)| title)
            .trim()
    })
}

/// `20` for `Maze [Total Pts: 20 Score] |664617`.
fn maximum<'a>(layout: &Layout, sheet: &'a Sheet, (_, column): Position) -> Option<&'a str> {
    let (_, points) = sheet
        .cell((layout.heading_row, column))
        .rsplit_once('[')?
        .1
        .split_once(": ")?;
    points.split([' ', ']']).next()
}
