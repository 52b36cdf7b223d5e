//! Finds the files that paths name or hold.

use std::fs;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::Disk;
use crate::base::problem::{Problem, Warning};
use crate::files::{Files, PathKind, io_problem};

#[derive(Default)]
pub struct Walk {
    /// Each file once, in a fixed order.
    pub files: Vec<PathBuf>,
    pub warnings: Vec<Warning>,
    /// Real paths of files and folders, so that links cause nothing to be visited twice.
    seen: FxHashSet<PathBuf>,
}

impl Walk {
    /// Adds a file, or the wanted files under a folder. Names that begin with a dot are passed
    /// over.
    pub fn add(&mut self, path: &Path, is_wanted: fn(&Path) -> bool) -> Result<(), Problem> {
        let mut waiting = vec![path.to_owned()];
        while let Some(next) = waiting.pop() {
            match Disk.find(&next) {
                PathKind::Nothing | PathKind::File | PathKind::Stream
                    if next != path && !is_wanted(&next) => {}
                _ if !self.seen.insert(Disk.real_path(&next)) => {}
                PathKind::Folder => waiting.extend(visible_in(&next)?.into_iter().rev()),
                PathKind::Stream if next != path => {
                    let message = format!(
                        "passed over {}: it is a pipe or a device, not a file",
                        next.display()
                    );
                    self.warnings.push(Warning::new(message));
                }
                PathKind::Nothing | PathKind::File | PathKind::Stream => self.files.push(next),
            }
        }
        Ok(())
    }
}

fn visible_in(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let unreadable = |error| io_problem("read", folder, &error);
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}
