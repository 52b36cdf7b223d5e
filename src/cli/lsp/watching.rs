//! Notices changes on the disk to the files that open scripts read. Not every editor would report
//! them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::workspace::Workspace;
use crate::lang::check::files_read_by;

/// When a file was last changed, and its size. `None` if it is not there.
type Stamp = Option<(Option<SystemTime>, u64)>;

#[derive(Default)]
pub struct WatchedFiles(BTreeMap<PathBuf, Stamp>);

fn stamp(path: &Path) -> Stamp {
    path.metadata()
        .ok()
        .map(|found| (found.modified().ok(), found.len()))
}

impl WatchedFiles {
    pub fn read_by(workspace: &Workspace) -> Self {
        let files = workspace.files();
        let paths = workspace
            .sources
            .iter()
            .flat_map(|source| files_read_by(source, &files));
        Self(
            paths
                .map(|(path, _)| (path.clone(), stamp(&path)))
                .collect(),
        )
    }

    pub fn have_changed(&self) -> bool {
        self.0.iter().any(|(path, known)| stamp(path) != *known)
    }
}
