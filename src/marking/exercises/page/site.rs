//! The files that a page may load.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::files::tree::{Content, has_ending};

/// A larger file is treated as missing.
const FILE_MB: usize = 16;

/// The types that a browser does not work out from the bytes.
const MEDIA_TYPES: [(&[&str], &str); 5] = [
    (&[".html", ".htm"], "text/html"),
    (&[".js", ".mjs"], "text/javascript"),
    (&[".css"], "text/css"),
    (&[".svg"], "image/svg+xml"),
    (&[".json"], "application/json"),
];

pub fn is_page(name: &str) -> bool {
    has_ending(name, MEDIA_TYPES[0].0)
}

/// A page, and the files of the submission that it is in.
pub struct Site {
    /// The page's path among the files.
    pub page: String,
    files: BTreeMap<String, Content>,
}

impl Site {
    /// `real_names` gives the paths that a file may have had before a platform renamed it.
    pub fn new(
        page: &str,
        files: &BTreeMap<String, Content>,
        real_names: impl Fn(&str) -> Vec<String>,
    ) -> Self {
        let renamed = files.iter().flat_map(|(path, content)| {
            real_names(path)
                .into_iter()
                .map(move |real| (real, content))
        });
        let all = renamed.chain(files.iter().map(|(path, content)| (path.clone(), content)));
        Self {
            page: page.into(),
            files: all.map(|(path, content)| (path, content.clone())).collect(),
        }
    }

    /// The bytes of a file, and its media type. An address such as `/game.js` may count from any
    /// folder that the page is in, since a zip often has one more around it.
    pub fn file(&self, path: &str) -> Option<(Arc<[u8]>, String)> {
        let folders = self
            .page
            .match_indices('/')
            .map(|(at, _)| &self.page[..=at]);
        [""].into_iter()
            .chain(folders)
            .find_map(|folder| self.file_at(&format!("{folder}{path}")))
    }

    fn file_at(&self, path: &str) -> Option<(Arc<[u8]>, String)> {
        // A page that was written on Windows or macOS may spell a name in any letter case.
        let in_any_case = || {
            self.files
                .iter()
                .find(|(name, _)| name.to_lowercase() == path.to_lowercase())
                .map(|(_, content)| content)
        };
        let bytes = self
            .files
            .get(path)
            .or_else(in_any_case)?
            .read_within(FILE_MB << 20, path)
            .ok()??;
        let media_type = MEDIA_TYPES
            .iter()
            .find(|(endings, _)| has_ending(path, endings))
            .map_or("application/octet-stream", |(_, name)| name);
        // A browser takes a file from the disk for UTF-8 if it is, but not one from a server.
        let charset = if media_type.starts_with("text/") && str::from_utf8(&bytes).is_ok() {
            "; charset=utf-8"
        } else {
            ""
        };
        Some((bytes, format!("{media_type}{charset}")))
    }
}
