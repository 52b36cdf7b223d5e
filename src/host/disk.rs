//! The real files.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::{log, outputs, platform, replace};
use crate::base::problem::Problem;
use crate::files::{
    Files, Folders, InitialContent, Log, Overwrite, PathKind, folder_of, io_problem,
};

/// How many symbolic links are followed, as on Linux. A longer chain is taken to be a loop.
const MAX_LINKS: usize = 40;

pub struct Disk;

impl Files for Disk {
    fn find(&self, path: &Path) -> PathKind {
        match fs::metadata(path) {
            Err(_) => PathKind::Nothing,
            Ok(found) if found.is_file() => PathKind::File,
            Ok(found) if found.is_dir() => PathKind::Folder,
            Ok(_) => PathKind::Stream,
        }
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        resolved(path, MAX_LINKS).unwrap_or_else(|| path.into())
    }

    fn has_several_names(&self, path: &Path) -> bool {
        !platform::count_links(path).is_ok_and(|links| links == 1)
    }

    fn home(&self) -> Option<PathBuf> {
        std::env::home_dir()
    }

    fn open(&self, path: &Path) -> Result<Box<dyn Read>, Problem> {
        // Windows says of a folder only that access is denied.
        let explained = |error| {
            if path.is_dir() {
                ErrorKind::IsADirectory.into()
            } else {
                error
            }
        };
        let file = File::open(path).map_err(|error| io_problem("read", path, &explained(error)))?;
        outputs::note_input(path);
        Ok(Box::new(file))
    }

    fn check_writable(&self, path: &Path, overwrite: Overwrite) -> Result<(), Problem> {
        replace::check_writable(path, overwrite)
    }

    fn create_folder(&self, folder: &Path) -> Result<(), Problem> {
        fs::create_dir_all(folder).map_err(|error| io_problem("make the folder", folder, &error))
    }

    fn write(&self, path: &Path, bytes: &[u8], overwrite: Overwrite) -> Result<(), Problem> {
        replace::write_whole(path, &|out| out.write_all(bytes), overwrite)
    }

    fn begin_log(
        &self,
        path: &Path,
        beginning: InitialContent,
        overwrite: Overwrite,
    ) -> Result<Box<dyn Log>, Problem> {
        log::begin(path, beginning, overwrite)
    }

    fn continue_log(&self, path: &Path) -> Result<Box<dyn Log>, Problem> {
        log::resume(path)
    }
}

impl Folders for Disk {
    fn size(&self, path: &Path) -> u64 {
        path.metadata().map_or(0, |file| file.len())
    }

    fn list(&self, folder: &Path) -> Result<Vec<(PathBuf, PathKind)>, Problem> {
        let describe = |entry: std::io::Result<fs::DirEntry>| {
            let entry = entry?;
            let kind = match entry.file_type()? {
                found if found.is_symlink() => PathKind::Nothing,
                found if found.is_file() => PathKind::File,
                found if found.is_dir() => PathKind::Folder,
                _ => PathKind::Stream,
            };
            Ok((entry.path(), kind))
        };
        let listed = fs::read_dir(folder).and_then(|entries| entries.map(describe).collect());
        listed.map_err(|error| io_problem("read", folder, &error))
    }
}

/// Like `canonicalize`, but also follows a link to a file that does not exist yet.
fn resolved(path: &Path, links_left: usize) -> Option<PathBuf> {
    if let Ok(real) = path.canonicalize() {
        return Some(real);
    }
    let folder = folder_of(path).canonicalize().ok()?;
    match fs::read_link(path) {
        Ok(target) => resolved(&folder.join(target), links_left.checked_sub(1)?),
        Err(_) => Some(folder.join(path.file_name()?)),
    }
}
