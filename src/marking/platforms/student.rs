//! One student's files, and opening the zips among them within limits.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::Identity;
use crate::files::tree::{Content, Node, Tree, has_ending};
use crate::files::zip;
use crate::marking::{Attention, AttentionCode};

/// The limits for all the zipped files of one student together.
const MAX_FILES: usize = 5_000;
const UNPACKED_MB: u64 = 256;
/// How many zips may lie within one another in a student's files.
const MAX_NESTING: usize = 3;

const OTHER_ARCHIVES: [&str; 7] = [".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz"];

#[derive(Clone)]
pub struct Student {
    pub identity: Identity,
    pub files: Tree,
    /// What a person should know about the choice of these files.
    pub attention: Vec<Attention>,
}

/// A student's files, with each zip opened as a folder of the same name.
#[derive(Default)]
pub struct Work {
    pub files: BTreeMap<String, Content>,
    /// What could not be opened.
    pub attention: Vec<Attention>,
    /// The real folder that holds this student's files and nobody else's, if there is one.
    pub folder: Option<PathBuf>,
    /// The file that a person has named, if the others are only what lies beside it.
    pub named: Option<String>,
    zipped_files: usize,
    unpacked_bytes: u64,
}

pub fn is_archive(name: &str) -> bool {
    has_ending(name, &[".zip"]) || has_ending(name, &OTHER_ARCHIVES)
}

impl Student {
    /// A student whose files are what a folder holds, or else a single file.
    pub fn new(identity: Identity, name: &str, node: &Node) -> Self {
        let files = if let Node::Folder(tree) = node {
            tree.clone()
        } else {
            Tree::of(name, node.clone())
        };
        Self {
            files,
            ..Self::without_files(identity)
        }
    }

    pub fn without_files(identity: Identity) -> Self {
        Self {
            identity,
            files: Tree::default(),
            attention: Vec::new(),
        }
    }

    /// A student of whom nothing is known but the name of their folder or file.
    pub fn named_after(name: &str, node: &Node) -> Self {
        let endings = [".replay.yaml", ".yaml", ".html", ".htm", ".zip", ".tar.gz"]
            .into_iter()
            .chain(OTHER_ARCHIVES);
        let ending = endings
            .filter(|_| !matches!(node, Node::Folder(_)))
            .find(|ending| has_ending(name, &[ending]));
        let stem = ending
            .and_then(|ending| name.get(..name.len().checked_sub(ending.len())?))
            .unwrap_or(name);
        Self::new(
            Identity {
                name: stem.into(),
                folder: Some(stem.into()),
                ..Identity::default()
            },
            name,
            node,
        )
    }

    /// Adds more of this student's files.
    pub(super) fn add(&mut self, other: &Self) {
        if self.files.entries.is_empty() {
            self.files = other.files.clone();
        } else if !other.files.entries.is_empty() {
            for (name, node) in &other.files.entries {
                // Two files of one name are two copies, and neither may hide the other.
                let (stem, endings) = name.split_at(name.find('.').unwrap_or(name.len()));
                let numbered = (1_u64..).map(|number| format!("{stem} ({number}){endings}"));
                let mut names = std::iter::once(name.clone()).chain(numbered);
                let free = names
                    .find(|name| !self.files.entries.contains_key(name))
                    .unwrap_or_default();
                self.files.entries.insert(free, node.clone());
            }
            self.files.path = None;
        }
        self.identity.late = self.identity.late.max(other.identity.late);
    }

    pub fn open(&self) -> Work {
        let attention = self
            .identity
            .attention()
            .into_iter()
            .chain(self.attention.clone())
            .collect();
        let mut work = Work {
            folder: self.files.path.clone(),
            attention,
            ..Work::default()
        };
        if let Err(why) = work.add(&self.files, "", 0) {
            work.flag(format!("The submission was not opened: {why}."));
        }
        work
    }
}

impl Work {
    /// Adds the files of a tree that lies within `nesting` zips. An error says why none of them was
    /// added.
    fn add(&mut self, tree: &Tree, prefix: &str, nesting: usize) -> Result<(), String> {
        let leaves = tree.leaves();
        self.count_zipped(&leaves)?;
        for (path, node) in leaves {
            let path = format!("{prefix}{path}");
            match node {
                Node::File(content) if is_archive(&path) => {
                    if let Err(why) = self.add_archive(content, &path, nesting + 1) {
                        self.flag(format!("{path} was not opened: {why}."));
                    }
                }
                Node::File(content) => drop(self.files.insert(path, content.clone())),
                Node::Unreadable(why) => self.flag(format!("{path} was not opened: {why}.")),
                Node::Folder(_) | Node::Special => {}
            }
        }
        Ok(())
    }

    fn add_archive(&mut self, content: &Content, path: &str, nesting: usize) -> Result<(), String> {
        if !has_ending(path, &[".zip"]) {
            return Err("gridplay opens no other archive than a zip".into());
        }
        if nesting > MAX_NESTING {
            return Err(format!(
                "at most {MAX_NESTING} zips may lie within one another"
            ));
        }
        let tree = content.read("it").and_then(|bytes| zip::open(bytes, "it"));
        self.add(
            &tree.map_err(|problem| problem.message.clone())?,
            &format!("{path}/"),
            nesting,
        )
    }

    fn count_zipped(&mut self, leaves: &[(String, &Node)]) -> Result<(), String> {
        let (mut files, mut bytes) = (self.zipped_files, self.unpacked_bytes);
        for (_, node) in leaves {
            if let Node::File(Content::Zipped(zipped)) = node {
                if let Some(obstacle) = zipped.obstacle {
                    return Err(obstacle.into());
                }
                files += 1;
                bytes = bytes.saturating_add(zipped.size);
            }
        }
        if files > MAX_FILES {
            return Err(format!(
                "it passes the limit of {MAX_FILES} zipped files for a student"
            ));
        }
        if bytes > UNPACKED_MB << 20 {
            return Err(format!(
                "unpacked, it passes the limit of {UNPACKED_MB} MB for a student"
            ));
        }
        (self.zipped_files, self.unpacked_bytes) = (files, bytes);
        Ok(())
    }

    /// Notes what could not be opened. A few such notes are enough to make a person look.
    fn flag(&mut self, message: String) {
        if self.attention.len() < 5 {
            self.attention.push(Attention {
                code: AttentionCode::NotOpened,
                message,
            });
        }
    }
}
