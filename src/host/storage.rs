//! The user's state folder, which holds their history, their sessions and their work on lessons.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::PathBuf;
use std::rc::Rc;

use super::Disk;
use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::files::{Files, Overwrite, folder_of, read_text};
use crate::lesson::{Change, Storage, Store};

/// The store of the user who runs the program.
pub fn learner_store() -> Rc<Store> {
    Rc::new(Store::new(Rc::new(StateFolder)))
}

pub fn state_folder() -> Result<PathBuf, Problem> {
    let base = dirs::state_dir().or_else(dirs::data_local_dir);
    base.map(|base| base.join("gridplay"))
        .ok_or_else(|| Problem::new(Cause::System, "there is no home folder"))
}

pub(super) struct StateFolder;

fn path_to(name: &str) -> Result<PathBuf, String> {
    Ok(state_folder()
        .map_err(|problem| problem.message.clone())?
        .join(name))
}

impl Storage for StateFolder {
    fn read(&self, name: &str) -> Result<Option<String>, String> {
        let path = path_to(name)?;
        match File::open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error.to_string()),
            Ok(file) => Ok(Some(
                read_text(file, &path, ErrorCode::Io)
                    .map_err(|problem| problem.message.clone())?
                    .text,
            )),
        }
    }

    fn update(&self, name: &str, change: Change) -> Result<(), String> {
        let path = path_to(name)?;
        fs::create_dir_all(folder_of(&path)).map_err(|error| error.to_string())?;
        // The lock is on a file of its own, because the stored file is replaced. It is released
        // when `lock` is dropped.
        let lock = File::create(path_to("lock")?).map_err(|error| error.to_string())?;
        // A network drive may have no locks, and that is no reason not to write.
        let _ = lock.lock();
        let text = change(self.read(name)?.as_deref())?;
        Disk.write(&path, text.as_bytes(), Overwrite::Force)
            .map_err(|problem| problem.message.clone())
    }

    fn path_of(&self, name: &str) -> Option<String> {
        Some(path_to(name).ok()?.display().to_string())
    }
}
