//! Finds the students in a course platform's download, or in a plain folder.
//!
//! Each platform has a file here that knows its download and its gradebook. `student` then opens
//! one student's files, and `roster` fills in the gradebook.

mod blackboard;
mod canvas;
mod classroom;
mod gradescope;
mod identity;
mod layout;
mod moodle;
mod roster;
pub mod sheet;
mod student;
mod student_index;

use std::collections::BTreeMap;

use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::words::{counted, listed, vocabulary};
use crate::files::tree::{Node, Tree, has_ending};
use crate::files::zip;
use crate::marking::reports::feedback::holds_only_feedback;
pub use identity::{Identity, composed, free_name, tell_apart};
use layout::{Headings, Layout};
pub use roster::{Roster, is_roster};
pub use student::{Student, Work, is_archive};
pub use student_index::StudentIndex;

/// The size of a zip that a person names. It is held in memory.
const DOWNLOAD_MB: usize = 512;
/// How many folders or zips may be wrapped around a download.
const MAX_WRAPPERS: usize = 3;

vocabulary! {
    /// A course platform.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Platform {
        Canvas = "Canvas",
        Moodle = "Moodle",
        Blackboard = "Blackboard",
        Gradescope = "Gradescope",
        Classroom = "GitHub Classroom",
    }
}

/// Finds the class in the folder or the zip with this name, if that is the platform's download.
type Download = fn(&str, &Tree) -> Result<Option<Class>, Problem>;
/// Says where a sheet has what, if it is the platform's gradebook.
type Gradebook = fn(&Headings) -> Option<Layout>;

/// Downloads are tried from the first, and gradebooks from the last: Moodle's files are the easiest
/// to tell from others, and its sheet is the hardest.
const PLATFORMS: [(Download, Gradebook); 5] = [
    (|_, tree| Ok(moodle::download(tree)), moodle::gradebook),
    (
        |_, tree| Ok(blackboard::download(tree)),
        blackboard::gradebook,
    ),
    (|_, tree| Ok(canvas::download(tree)), canvas::gradebook),
    (
        |name, tree| Ok(classroom::download(name, tree)),
        classroom::gradebook,
    ),
    (|_, tree| gradescope::download(tree), gradescope::gradebook),
];

/// The students to mark.
#[derive(Default)]
pub struct Class {
    pub platform: Option<Platform>,
    /// Whether the students were found in a download or a class's folder, and not named one by one.
    pub is_whole: bool,
    pub students: Vec<Student>,
    /// The files and folders that belong to no student.
    pub strays: Vec<String>,
}

/// What a file or a folder at the top of a download is.
enum Entry {
    /// Some or all of a student's files.
    Of(Student),
    /// The platform's own records, or an attempt that it says a later one has replaced.
    Metadata,
    Stray,
}

/// The tree of a folder or a zip that a person has named.
pub fn open(name: &str, node: &Node) -> Result<Tree, Problem> {
    match node {
        Node::Folder(tree) => Ok(tree.clone()),
        Node::File(content) if has_ending(name, &[".zip"]) => {
            let too_large = || {
                Problem::new(
                    ErrorCode::Limit,
                    format!("{name} is larger than the limit of {DOWNLOAD_MB} MB"),
                )
                .with_help("unpack it, and give the folder")
            };
            zip::open(
                content
                    .read_within(DOWNLOAD_MB << 20, name)?
                    .ok_or_else(too_large)?,
                name,
            )
        }
        _ => {
            let help = if is_archive(name) {
                "unpack it, and give the folder"
            } else {
                "a submission is the folder with its files; a hand-in needs `--lesson FILE`, and a web page `--page`"
            };
            Err(Problem::new(
                Cause::UnusableInput,
                format!("{name} is no folder and no zip"),
            )
            .with_shell_help(help))
        }
    }
}

impl Class {
    /// The class in the folder or zip called `name`, if that is a platform's download or only wraps
    /// one.
    pub fn in_download(name: &str, tree: &Tree) -> Result<Option<Self>, Problem> {
        let (mut name, mut tree) = (name.to_owned(), tree.clone());
        for _ in 0..=MAX_WRAPPERS {
            for (download, _) in PLATFORMS {
                if let Some(class) = download(&name, &tree)? {
                    return Ok(Some(class));
                }
            }
            let Some(inner) = wrapped(&tree) else { break };
            (name, tree) = inner;
        }
        Ok(None)
    }

    /// `--class`: each folder and each archive is a student's, and so is each file that `is_work`
    /// accepts.
    pub fn in_folder(name: &str, tree: &Tree, is_work: impl Fn(&str) -> bool) -> Self {
        // Students' own names can look like a platform's, and then some students would be strays.
        let has_everyone = |class: &Self| {
            let may_be_student = |stray: &String| {
                is_archive(stray) || matches!(tree.entries.get(stray), Some(Node::Folder(_)))
            };
            !class.strays.iter().any(may_be_student)
                && class
                    .students
                    .iter()
                    .any(|student| student.identity.doubt.is_none())
        };
        if let Some(class) = Self::in_download(name, tree)
            .ok()
            .flatten()
            .filter(has_everyone)
        {
            return class;
        }
        // Zipping a class's folder puts that folder into the zip.
        let inner = wrapped(tree).filter(|(_, inner)| tree.path.is_none() && !has_code(inner));
        Self::gather(
            None,
            inner.as_ref().map_or(tree, |(_, inner)| inner),
            |name, node| match node {
                Node::File(_) if !is_archive(name) && !is_work(name) => Entry::Stray,
                Node::Special => Entry::Stray,
                _ if open(name, node).is_ok_and(|tree| holds_only_feedback(&tree)) => Entry::Stray,
                _ => Entry::Of(Student::named_after(name, node)),
            },
        )
    }

    /// Puts together what `classify` gives to each student.
    fn gather(
        platform: Option<Platform>,
        tree: &Tree,
        classify: impl Fn(&str, &Node) -> Entry,
    ) -> Self {
        let (mut students, mut strays) = (BTreeMap::<_, Student>::new(), Vec::new());
        for (name, node) in &tree.entries {
            match classify(name, node) {
                Entry::Of(part) => {
                    let key = part.identity.as_written();
                    students
                        .entry(key)
                        .and_modify(|student| student.add(&part))
                        .or_insert(part);
                }
                Entry::Metadata => {}
                Entry::Stray => strays.push(name.clone()),
            }
        }
        let mut class = Self {
            platform,
            is_whole: true,
            students: students.into_values().collect(),
            strays,
        };
        class
            .students
            .sort_by_cached_key(|student| student.identity.name.to_lowercase());
        class.tell_students_apart();
        class
    }

    pub fn index(&self) -> StudentIndex<'_> {
        StudentIndex::new(self.students.iter().map(|student| &student.identity))
    }

    /// The same class with only the students who have these indices.
    pub fn narrowed(&self, chosen: &[usize]) -> Self {
        Self {
            students: chosen.iter().map(|&at| self.students[at].clone()).collect(),
            strays: Vec::new(),
            ..*self
        }
    }

    pub fn tell_students_apart(&mut self) {
        tell_apart(
            self.students
                .iter_mut()
                .map(|student| &mut student.identity)
                .collect(),
        );
    }

    /// What was found, in a sentence or two.
    pub fn description(&self) -> String {
        let what = self.platform.map_or("a class".into(), |platform| {
            format!("a {platform} download")
        });
        let mut text = format!(
            "Found {what} with {}.",
            counted(self.students.len(), "submission")
        );
        if !self.strays.is_empty() {
            text += &format!(
                " Passed over, as no student's: {}.",
                listed(&self.strays, 10)
            );
        }
        text
    }

    fn if_any(self) -> Option<Self> {
        (!self.students.is_empty()).then_some(self)
    }
}

/// The name and the content of the only folder or zip in a tree that has no code beside it.
fn wrapped(tree: &Tree) -> Option<(String, Tree)> {
    let mut inner = tree
        .entries
        .iter()
        .filter(|(name, node)| matches!(node, Node::Folder(_)) || is_archive(name));
    match (inner.next(), inner.next()) {
        (Some((name, node)), None) if !has_code(tree) => {
            Some((name.clone(), open(name, node).ok()?))
        }
        _ => None,
    }
}

fn has_code(tree: &Tree) -> bool {
    tree.entries.keys().any(|name| has_ending(name, &[".js"]))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
