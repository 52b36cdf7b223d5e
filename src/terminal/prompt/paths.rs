//! Completes file names with the script language's quoting. rustyline's own completer escapes as a
//! shell does.

use std::path::is_separator;

use rustyline::completion::Pair;

use crate::base::source::Source;
use crate::files::Files;
use crate::host::Disk;
use crate::lang::is_plain_path;
use crate::view::printable;

pub fn complete_path(typed: &str, script: &Source) -> Vec<Pair> {
    let bare = typed.trim_matches('"').replace("\"\"", "\"");
    let (folder, start) = bare.split_at(bare.rfind(is_separator).map_or(0, |last| last + 1));
    let entries =
        std::fs::read_dir(Disk.locate(if folder.is_empty() { "." } else { folder }, script));
    let mut names = Vec::new();
    for entry in entries.into_iter().flatten().flatten() {
        if let Some(name) = entry
            .file_name()
            .to_str()
            .filter(|name| name.starts_with(start) && printable(name) == *name)
        {
            names.push(format!(
                "{name}{}",
                if entry.path().is_dir() { "/" } else { "" }
            ));
        }
    }
    names.sort();
    let needs_quotes = typed.starts_with('"')
        || names
            .iter()
            .any(|name| !is_plain_path(&format!("{folder}{name}")));
    let pair = |name: String| {
        let path = format!("{folder}{name}");
        let closing = if name.ends_with('/') { "" } else { "\"" };
        let replacement = if needs_quotes {
            format!("\"{}{closing}", path.replace('"', "\"\""))
        } else {
            path
        };
        Pair {
            display: name,
            replacement,
        }
    };
    names.into_iter().map(pair).collect()
}
