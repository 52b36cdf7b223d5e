//! The files of feedback for the students.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::Item;
use crate::base::problem::Problem;
use crate::base::words::joined;
use crate::files::tree::{Content, Node, Tree, file_name};
use crate::files::zip::{self, NewFile};
use crate::lang::load::RECORDING_FORMAT;
use crate::marking::platforms::{Identity, Platform, free_name};
use crate::marking::{Mark, Passage};
use crate::view::Tone;

/// How every file of feedback begins.
pub const BEGINNING: &str = "Feedback for ";

/// How the name of each attachment begins.
const NAME_PREFIX: &str = "page-test-";

/// How a file of feedback in [`Format::Page`] begins.
const PAGE_BEGINNING: &str = "<!doctype html>\n<meta charset=\"utf-8\">\n<title>Feedback for ";
const PAGE_STYLE: &str = "body { font: 16px/1.5 sans-serif; max-width: 52em; margin: 1em auto; padding: 0 1em } \
    h1 { font-size: 1.5em } h2 { font-size: 1.1em; margin: 1.5em 0 0 } p { margin: 0.3em 0 } \
    p, blockquote { overflow-wrap: anywhere } blockquote { margin: 0 1.5em; font-style: italic } \
    img { width: 40em; max-width: 100%; border: 1px solid #888 }";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Text,
    /// One web page, with the pictures inside it.
    Page,
}

impl Format {
    pub fn ending(self) -> &'static str {
        match self {
            Self::Text => ".txt",
            Self::Page => ".html",
        }
    }

    pub fn file(self, mark: &Mark) -> String {
        if self == Self::Text {
            return mark.feedback_with_heading().as_str().into();
        }
        let title = as_markup(&mark.heading()[BEGINNING.len()..]);
        let mut page = format!(
            "{PAGE_BEGINNING}{title}</title>\n<meta name=\"viewport\" content=\"width=device-width\">\n\
             <style>{PAGE_STYLE}</style>\n<h1>{BEGINNING}{title}</h1>\n"
        );
        for (_, spans) in mark.opening().lines() {
            let line = as_markup(&joined(spans.iter().map(|(_, span)| span.trim()), " "));
            page += &match spans.first() {
                Some((Tone::Strong, _)) => format!("<h2>{line}</h2>\n"),
                Some((Tone::Accent, _)) => format!("<blockquote>{line}</blockquote>\n"),
                Some(_) => format!("<p>{line}</p>\n"),
                None => String::new(),
            };
        }
        // The pictures come last, so that the whole list of faults is in view first.
        let mut pictures = String::new();
        for Passage { text, picture, .. } in mark.passages.iter().chain([&mark.closing().into()]) {
            let lines = text.as_str().lines().filter(|line| !line.is_empty());
            let has_heading = lines
                .clone()
                .nth(1)
                .is_some_and(|line| line.starts_with(' '));
            for (index, line) in lines.enumerate() {
                let tag = if index == 0 && has_heading { "h2" } else { "p" };
                page += &format!("<{tag}>{}</{tag}>\n", as_markup(line.trim()));
            }
            if let Some(picture) = picture {
                let picture = picture.replace(['"', '&'], "");
                let heading = as_markup(text.as_str().lines().next().unwrap_or_default());
                pictures += &format!(
                    "<h2>{heading}</h2>\n<img alt=\"The page after those steps\" \
                     src=\"data:image/png;base64,{picture}\">\n"
                );
            }
        }
        if !pictures.is_empty() {
            page += "<h1>The page after those steps</h1>\n";
        }
        page + &pictures
    }
}

fn as_markup(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// A picture or a recording of a test on a page.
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

/// A name for a student's file that every system accepts, and that is not `taken`.
pub fn file_stem(student: &Identity, taken: &mut BTreeSet<String>) -> String {
    let is_refused = |symbol: char| {
        symbol.is_control()
            || "/\\:".contains(symbol)
            || (cfg!(not(unix)) && "<>\"|?*".contains(symbol))
    };
    let mut stem = student.name.replace(is_refused, "_");
    stem.truncate(stem.floor_char_boundary(240));
    free_name(&stem, taken)
}

/// A file name for each student that no other student has.
pub fn file_names<'a>(
    students: impl IntoIterator<Item = &'a Identity>,
    format: Format,
) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let name_of = |student| file_stem(student, &mut taken) + format.ending();
    students.into_iter().map(name_of).collect()
}

/// Where each student's file is in a zip.
fn paths_in_zip(students: &[&Identity], platform: Option<Platform>, format: Format) -> Vec<String> {
    let paths = |(student, name): (&&Identity, String)| match (platform, &student.folder) {
        // Moodle would show the text to whoever has the id in this name.
        (Some(Platform::Moodle), Some(folder))
            if student.doubt.is_none() && !student.is_named_by_id() =>
        {
            // Moodle before 4.1 needs the last `_`, and later versions accept it.
            format!(
                "{folder}_assignsubmission_file_/feedback{}",
                format.ending()
            )
        }
        _ => name,
    };
    students
        .iter()
        .zip(file_names(students.iter().copied(), format))
        .map(paths)
        .collect()
}

/// A zip with a text for each student. For a class from Moodle, it is the zip that Moodle imports.
pub fn to_zip(
    marks: &[Mark],
    platform: Option<Platform>,
    format: Format,
    name: &Path,
) -> Result<Vec<u8>, Problem> {
    let mut files = Vec::new();
    let students: Vec<&Identity> = marks.iter().map(|mark| &mark.student).collect();
    for (mark, path) in marks.iter().zip(paths_in_zip(&students, platform, format)) {
        files.push(NewFile::new(path, format.file(mark)));
    }
    zip::pack(&files, name)
}

/// The student for whom a text was written, by the fingerprints that are `known`. It finds them
/// under another name too.
pub fn written_for<'a>(
    text: &[u8],
    students: &[&'a Identity],
    known: &BTreeSet<u64>,
) -> Option<&'a Identity> {
    let item = |student: &Identity| Item::new(&student.key(), text, String::new());
    let mut all = students.iter().copied();
    all.find(|student| known.contains(&item(student).fingerprint))
}

/// The texts in a zip of feedback, each as that of the student whose text would replace it. `None`
/// if the zip holds anything else.
pub fn items_in_zip(
    bytes: &[u8],
    students: &[&Identity],
    platform: Option<Platform>,
    format: Format,
    known: &BTreeSet<u64>,
) -> Option<Vec<Item>> {
    let tree = zip::open(bytes.into(), "")
        .ok()
        .filter(holds_only_feedback)?;
    let paths = paths_in_zip(students, platform, format).into_iter();
    let owners: BTreeMap<String, String> = paths
        .zip(students.iter().map(|student| student.key()))
        .collect();
    let texts = tree
        .files()
        .into_iter()
        .filter(|(path, _)| !Attachment::is_name(file_name(path)));
    let item = |(path, content): (String, Content)| {
        let text = content.read(&path).ok()?;
        let renamed = || written_for(&text, students, known).map(Identity::key);
        let owner = owners.get(&path).cloned().or_else(renamed);
        Some(Item::new(&owner.unwrap_or_default(), &text, path))
    };
    texts.map(item).collect()
}

pub fn is_feedback(path: &str, node: &Node) -> bool {
    let Node::File(content) = node else {
        return false;
    };
    let is_attachment = Attachment::is_name(file_name(path));
    if !path.ends_with(".txt") && !path.ends_with(".html") && !is_attachment {
        return false;
    }
    content.read(path).is_ok_and(|bytes| {
        let start = String::from_utf8_lossy(&bytes[..bytes.len().min(256)]);
        start.starts_with(BEGINNING)
            || start.starts_with(PAGE_BEGINNING)
            || (is_attachment && Attachment::may_begin_with(&start))
    })
}

pub fn holds_only_feedback(tree: &Tree) -> bool {
    let leaves = tree.leaves();
    !leaves.is_empty() && leaves.iter().all(|(path, node)| is_feedback(path, node))
}
