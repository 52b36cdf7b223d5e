//! The files that a program may `require`: those in its own folder, with no link followed.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::base::limits::INPUT_BYTES;
use crate::files::{decoded, io_problem};
use crate::host::outputs::note_input;

/// Folders that lie deeper are not looked in.
const MAX_DEPTH: usize = 6;

pub struct Modules {
    folder: PathBuf,
    /// The files' texts by relative path, with `/` between the names. Each is read when it is first wanted.
    texts: BTreeMap<String, OnceLock<Result<String, String>>>,
}

impl Modules {
    pub fn in_folder(folder: &Path) -> Self {
        let mut texts = BTreeMap::new();
        let mut waiting = vec![String::new()];
        while let Some(subfolder) = waiting.pop() {
            for entry in std::fs::read_dir(folder.join(&subfolder)).into_iter().flatten().flatten() {
                let name = entry.file_name().to_string_lossy().into_owned();
                let is_module =
                    [".js", ".cjs", ".json"].iter().any(|ending| name.to_lowercase().ends_with(ending));
                match entry.file_type() {
                    _ if name.starts_with('.') || name == "node_modules" => {}
                    Ok(kind) if kind.is_dir() && subfolder.matches('/').count() < MAX_DEPTH => {
                        waiting.push(format!("{subfolder}{name}/"))
                    }
                    Ok(kind) if kind.is_file() && is_module => {
                        texts.insert(format!("{subfolder}{name}"), OnceLock::new());
                    }
                    _ => {}
                }
            }
        }
        Self { folder: folder.into(), texts }
    }

    /// The least deep of the files with this name, in any letter case.
    pub fn named(&self, wanted: &str) -> Vec<&str> {
        let has_name =
            |path: &&str| path.rsplit('/').next().is_some_and(|name| name.eq_ignore_ascii_case(wanted));
        let depth = |path: &str| path.matches('/').count();
        let least = self.files().filter(has_name).map(depth).min();
        self.files().filter(has_name).filter(|path| Some(depth(path)) == least).collect()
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
        let exact = spellings.iter().find(|path| self.texts.contains_key(*path));
        exact
            .or_else(|| {
                spellings.iter().find_map(|path| self.texts.keys().find(|key| key.eq_ignore_ascii_case(path)))
            })
            .cloned()
    }

    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.texts.keys().map(String::as_str)
    }

    pub fn has(&self, file: &str) -> bool {
        self.texts.contains_key(file)
    }

    /// The text of a file. Invalid UTF-8 is replaced, as in Node, so that it does no harm in a comment.
    pub fn text(&self, file: &str) -> Result<&str, String> {
        let path = self.folder.join(file);
        let read = || {
            note_input(&path);
            let mut bytes = Vec::new();
            let read = std::fs::File::open(&path)
                .and_then(|stream| decoded(stream).take(INPUT_BYTES as u64).read_to_end(&mut bytes));
            read.map(|_| String::from_utf8_lossy(&bytes).into_owned())
                .map_err(|error| io_problem("read", &path, &error).message.clone())
        };
        let text =
            self.texts.get(file).ok_or_else(|| format!("{} is not there, or is a link", path.display()))?;
        text.get_or_init(read).as_deref().map_err(Clone::clone)
    }
}
