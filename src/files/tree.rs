//! The files under a folder or in a zip. All the names are known at once, and a file is read when
//! it is wanted.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[cfg(feature = "marking")]
use super::zip::Zipped;
use super::{Folders, PathKind, io_problem};
use crate::base::limits::{INPUT_BYTES, too_large};
use crate::base::problem::Problem;

/// Folders that lie deeper are not looked in.
const MAX_DEPTH: usize = 10;

/// What a folder holds, by name. It leaves out what [`is_clutter`].
#[derive(Clone, Default)]
pub struct Tree {
    pub entries: BTreeMap<String, Node>,
    /// Where the folder is, if it is a real one.
    pub path: Option<PathBuf>,
}

#[derive(Clone)]
pub enum Node {
    File(Content),
    Folder(Tree),
    /// A symbolic link, a pipe or a device. A link could lead to another student's files, so none
    /// is followed.
    Special,
    /// A folder that cannot be listed, with the reason.
    Unreadable(String),
}

/// Where the bytes of a file are.
#[derive(Clone)]
pub enum Content {
    InMemory(Arc<[u8]>),
    Stored(&'static dyn Folders, PathBuf),
    #[cfg(feature = "marking")]
    Zipped(Zipped),
}

/// Whether a file or a folder is one that systems and tools leave behind.
fn is_clutter(name: &str) -> bool {
    name.starts_with('.')
        || ["__MACOSX", "node_modules", "Thumbs.db", "desktop.ini"].contains(&name)
}

impl Node {
    /// The folder or the file that a person has named. A link at `path` itself is followed.
    pub fn at(files: &'static dyn Folders, path: &Path) -> Result<Self, Problem> {
        Ok(match files.find(path) {
            PathKind::Folder => Self::Folder(Tree::of_folder(files, path)?),
            _ => Self::File(Content::Stored(files, path.into())),
        })
    }
}

impl Tree {
    pub fn of_folder(files: &'static dyn Folders, folder: &Path) -> Result<Self, Problem> {
        Self::list(files, folder, MAX_DEPTH)
    }

    fn list(
        files: &'static dyn Folders,
        folder: &Path,
        depth_left: usize,
    ) -> Result<Self, Problem> {
        let mut entries = BTreeMap::new();
        for (path, kind) in files.list(folder)? {
            let name = exact_name(path.file_name().unwrap_or_default());
            let node = match kind {
                _ if is_clutter(&name) => continue,
                PathKind::Folder if depth_left == 0 => continue,
                PathKind::Folder => Self::list(files, &path, depth_left - 1).map_or_else(
                    |problem| Node::Unreadable(problem.message.clone()),
                    Node::Folder,
                ),
                PathKind::File => Node::File(Content::Stored(files, path)),
                PathKind::Nothing | PathKind::Stream => Node::Special,
            };
            entries.insert(name, node);
        }
        Ok(Self {
            entries,
            path: Some(folder.into()),
        })
    }

    /// A tree of one entry.
    pub fn of(name: &str, node: Node) -> Self {
        Self {
            entries: [(name.into(), node)].into(),
            path: None,
        }
    }

    /// Adds a node and the folders that lead to it. Zips from Windows may have `\` between the
    /// names.
    pub fn insert(&mut self, path: &str, node: Node) {
        let names: Vec<&str> = path
            .split(['/', '\\'])
            .filter(|name| !matches!(*name, "" | "."))
            .collect();
        let Some((last, folders)) = names.split_last() else {
            return;
        };
        if folders.len() > MAX_DEPTH {
            return;
        }
        let mut tree = self;
        for name in folders {
            if is_clutter(name) {
                return;
            }
            let entry = tree
                .entries
                .entry((*name).into())
                .or_insert_with(|| Node::Folder(Self::default()));
            let Node::Folder(inner) = entry else { return };
            tree = inner;
        }
        let is_known_folder = matches!(node, Node::Folder(_)) && tree.entries.contains_key(*last);
        if !is_clutter(last) && !is_known_folder {
            tree.entries.insert((*last).into(), node);
        }
    }

    /// Everything in it that is no folder, at any depth, by its path with `/` between the names.
    pub fn leaves(&self) -> Vec<(String, &Node)> {
        let mut leaves = Vec::new();
        for (name, node) in &self.entries {
            match node {
                Node::Folder(inner) => leaves.extend(
                    inner
                        .leaves()
                        .into_iter()
                        .map(|(path, leaf)| (format!("{name}/{path}"), leaf)),
                ),
                _ => leaves.push((name.clone(), node)),
            }
        }
        leaves
    }

    /// Its files at any depth, by path.
    pub fn files(&self) -> BTreeMap<String, Content> {
        let file = |(path, node): (String, &Node)| match node {
            Node::File(content) => Some((path, content.clone())),
            _ => None,
        };
        self.leaves().into_iter().filter_map(file).collect()
    }
}

impl Content {
    /// Where the file is, if it is one of these paths.
    pub fn named_among(&self, paths: &[PathBuf]) -> Option<(&'static dyn Folders, &Path)> {
        match self {
            Self::Stored(files, path) if paths.contains(path) => Some((*files, path)),
            _ => None,
        }
    }

    /// The bytes, of which there may be at most [`INPUT_BYTES`]. An error calls the file `name`.
    pub fn read(&self, name: &str) -> Result<Arc<[u8]>, Problem> {
        self.read_within(INPUT_BYTES, name)?
            .ok_or_else(|| too_large(name))
    }

    /// The bytes, or `None` if there are more than `limit`.
    pub fn read_within(&self, limit: usize, name: &str) -> Result<Option<Arc<[u8]>>, Problem> {
        let bytes = match self {
            Self::InMemory(bytes) => Ok(Arc::clone(bytes)),
            #[cfg(feature = "marking")]
            Self::Zipped(zipped) if zipped.size > limit as u64 => return Ok(None),
            #[cfg(feature = "marking")]
            Self::Zipped(zipped) => zipped.read().map(Arc::from),
            Self::Stored(files, path) if files.size(path) > limit as u64 => return Ok(None),
            Self::Stored(files, path) => {
                let mut bytes = Vec::new();
                files
                    .open(path)?
                    .take(limit as u64 + 1)
                    .read_to_end(&mut bytes)
                    .map(|_| bytes.into())
            }
        };
        let bytes = bytes.map_err(|error| io_problem("read", Path::new(name), &error))?;
        Ok((bytes.len() <= limit).then_some(bytes))
    }
}

/// A name as text. A byte that is no UTF-8 is written as in `%FC`, so that two names never become
/// one.
pub fn exact_name(name: &OsStr) -> String {
    let mut text = String::new();
    for chunk in name.as_encoded_bytes().utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    text
}

/// The last name of a path in a tree.
pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// What comes before the last name of a path in a tree: nothing, or folders that each end in `/`.
pub fn folder_part(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

/// Whether a name ends in one of `endings`, which are in lower case, in any letter case.
pub fn has_ending(name: &str, endings: &[&str]) -> bool {
    let name = name.to_lowercase();
    endings.iter().any(|ending| name.ends_with(ending))
}
