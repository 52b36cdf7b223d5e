//! The learner's progress, in the state folder.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::Disk;
use super::state::state_folder;
use crate::base::problem::Warning;
use crate::files::{Files, Overwrite, folder_of};
use crate::lesson::Progress;

#[derive(Default)]
pub struct SavedProgress {
    /// None once saving has failed, or where the file is one that must not be overwritten.
    path: Option<PathBuf>,
    /// As it was last loaded or saved.
    pub progress: Progress,
}

fn read(path: &Path) -> Result<Progress, String> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Progress::default()),
        text => text.map_err(|error| error.to_string()).and_then(|text| Progress::from_json(&text)),
    }
    .map_err(|why| format!("{} cannot be used: {why}", path.display()))
}

impl SavedProgress {
    pub fn load() -> (Self, Option<Warning>) {
        let path = state_folder()
            .map(|folder| folder.join("progress.json"))
            .map_err(|problem| problem.message.clone());
        match path.and_then(|path| Ok(Self { progress: read(&path)?, path: Some(path) })) {
            Ok(saved) => (saved, None),
            Err(why) => (Self::default(), Some(unsaved(&why))),
        }
    }

    pub fn save(&mut self, now: &Progress) -> Option<Warning> {
        let before = std::mem::replace(&mut self.progress, now.clone());
        let path = self.path.as_ref().filter(|_| before != *now)?;
        let saved = read(path).and_then(|mut stored| {
            stored.take_changes(&before, now);
            fs::create_dir_all(folder_of(path))
                .map_err(|error| format!("cannot make {}: {error}", folder_of(path).display()))?;
            Disk.write(path, stored.to_json().as_bytes(), Overwrite::Force)
                .map_err(|problem| problem.message.clone())
        });
        let why = saved.err()?;
        self.path = None;
        Some(unsaved(&why))
    }
}

fn unsaved(why: &str) -> Warning {
    Warning::new(format!("your progress is not saved: {why}"))
}
