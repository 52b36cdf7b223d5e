//! The files that a program may `require`, and which of them answers each part.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::files::tree::{Content, has_ending};
use crate::marking::file_names::{is_copy_of, real_names};
use crate::maze::Part;

/// A file, and its text once that has been wanted.
type File = (Content, OnceLock<Result<String, String>>);

pub struct Modules {
    /// All the submission's modules, by path. Its copies share them.
    files: Arc<BTreeMap<String, File>>,
    parts: BTreeMap<Part, String>,
    /// Which to take, counting from 0, where a folder has both `helpers.js` and `helpers (1).js`.
    version: usize,
    loaded: Mutex<BTreeSet<String>>,
}

/// The item for a version. Where there are fewer items than versions, the last one serves the rest.
pub fn of_version<T>(items: &[T], version: usize) -> Option<&T> {
    items.get(version).or(items.last())
}

impl Modules {
    /// Modules of which none answers a part yet.
    pub fn new(files: &BTreeMap<String, Content>) -> Self {
        let modules = files
            .iter()
            .filter(|(path, _)| has_ending(path, &[".js", ".cjs", ".json"]));
        let files = modules
            .map(|(path, content)| (path.clone(), (content.clone(), OnceLock::new())))
            .collect();
        Self {
            files: Arc::new(files),
            parts: BTreeMap::new(),
            version: 0,
            loaded: Mutex::default(),
        }
    }

    pub fn with_parts(&self, parts: BTreeMap<Part, String>, version: usize) -> Arc<Self> {
        Arc::new(Self {
            files: Arc::clone(&self.files),
            parts,
            version,
            loaded: Mutex::default(),
        })
    }

    pub fn file_for(&self, part: Part) -> Option<&str> {
        self.parts.get(&part).map(String::as_str)
    }

    /// The files that are `path` or a copy of it in the same folder, the nearest to that name
    /// first.
    pub fn copies_of(&self, path: &str) -> Vec<&str> {
        let mut copies: Vec<&str> = self.files().filter(|file| is_copy_of(file, path)).collect();
        copies.sort_by_key(|file| (*file != path, file.len()));
        copies
    }

    /// What `require(wanted)` means in the file `from`. Letter case is ignored, as it is on most
    /// students' machines.
    pub fn resolve(&self, from: &str, wanted: &str) -> Option<String> {
        if !wanted.starts_with('.') {
            return None;
        }
        let mut names: Vec<&str> = from.split('/').collect();
        names.pop();
        for name in wanted.split('/').filter(|name| !matches!(*name, "" | ".")) {
            if name == ".." {
                names.pop()?;
            } else {
                names.push(name);
            }
        }
        let spellings = ["", ".js", ".json", "/index.js"].map(|ending| names.join("/") + ending);
        let exact = spellings
            .iter()
            .find(|path| self.version == 0 && self.has(path))
            .cloned();
        exact.or_else(|| {
            spellings
                .iter()
                .find_map(|path| self.file_at(path))
                .map(String::from)
        })
    }

    /// For each path that a program may ask for, as it is and in lower case, the file that it gets.
    pub fn by_real_name(&self) -> BTreeMap<String, &str> {
        let paths = self
            .files()
            .flat_map(|file| real_names(file).flat_map(|path| [path.to_lowercase(), path]));
        paths
            .filter_map(|path| Some((path.clone(), self.file_at(&path)?)))
            .collect()
    }

    /// The file that is taken for `path`.
    fn file_at(&self, path: &str) -> Option<&str> {
        of_version(&self.copies_of(path), self.version).copied()
    }

    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub fn has(&self, file: &str) -> bool {
        self.files.contains_key(file)
    }

    /// The text of a file. Invalid UTF-8 is replaced, as in Node, so that it does no harm in a
    /// comment.
    pub fn text(&self, file: &str) -> Result<&str, String> {
        let (content, text) = self
            .files
            .get(file)
            .ok_or_else(|| format!("{file} is not there"))?;
        let read = || {
            let bytes = content
                .read(file)
                .map_err(|problem| problem.message.clone())?;
            Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
        };
        text.get_or_init(read).as_deref().map_err(Clone::clone)
    }

    pub fn note_loaded(&self, file: &str) {
        self.loaded
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(file.into());
    }

    /// The files that the program has loaded so far, or tried to.
    pub fn loaded(&self) -> Vec<String> {
        self.loaded
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
            .cloned()
            .collect()
    }
}
