//! The files that a program may `require`: those in its own folder, with no link followed.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use crate::files::tree::{Content, has_ending};

pub struct Modules {
    /// The files by path, each with its text, which is read when it is first wanted.
    texts: BTreeMap<String, (Content, OnceLock<Result<String, String>>)>,
}

impl Modules {
    pub fn new(files: BTreeMap<String, Content>) -> Self {
        let modules = files.into_iter().filter(|(path, _)| has_ending(path, &[".js", ".cjs", ".json"]));
        Self { texts: modules.map(|(path, content)| (path, (content, OnceLock::new()))).collect() }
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
        let (content, text) =
            self.texts.get(file).ok_or_else(|| format!("{file} is not there, or is a link"))?;
        let read = || {
            let bytes = content.read(file).map_err(|problem| problem.message.clone())?;
            Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
        };
        text.get_or_init(read).as_deref().map_err(Clone::clone)
    }
}
