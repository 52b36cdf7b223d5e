//! Finds the files that paths name or hold.

use std::path::{Path, PathBuf};

use super::Disk;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::files::Files;

/// Each file once, in a fixed order. Within folders, only the wanted ones whose names begin with no dot.
pub fn files_under(paths: &[PathBuf], is_wanted: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>, Problem> {
    let is_hidden =
        |entry: &walkdir::DirEntry| entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with('.');
    let mut found = Vec::new();
    for path in paths {
        for entry in walkdir::WalkDir::new(path)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|entry| !is_hidden(entry))
        {
            let entry = entry.map_err(|error| {
                let unreadable = error.path().unwrap_or(path).to_owned();
                let cause = error.into_io_error().unwrap_or_else(|| std::io::ErrorKind::Other.into());
                Problem::new(ErrorCode::Io, format!("cannot read {}: {cause}", unreadable.display()))
            })?;
            if (entry.depth() == 0 || is_wanted(entry.path())) && !entry.path().is_dir() {
                found.push(entry.into_path());
            }
        }
    }
    let mut seen = rustc_hash::FxHashSet::default();
    found.retain(|path| seen.insert(Disk.real_path(path)));
    Ok(found)
}
