//! A student's files as a real folder, for a program that runs outside gridplay.

use std::io;
use std::path::{Component, Path, PathBuf};

use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::files::Files;
use crate::host::cleanup::{CleanupGuard, temp_folder};
use crate::marking::file_names::real_names;
use crate::marking::platforms::Work;

/// A folder that holds a student's files. One that was made for the purpose is removed when this is
/// dropped.
pub struct WorkFolder {
    pub path: PathBuf,
    pub is_temporary: bool,
    _guard: Option<CleanupGuard>,
}

impl WorkFolder {
    /// The student's own folder if they have one and `may_use_own`, and otherwise a temporary one.
    pub fn new(work: &Work, may_use_own: bool) -> Result<Self, Problem> {
        if let Some(folder) = work.folder.as_ref().filter(|_| may_use_own) {
            return Ok(Self {
                path: crate::host::Disk.real_path(folder),
                is_temporary: false,
                _guard: None,
            });
        }
        let (path, guard) = temp_folder(&[]).map_err(|error| {
            Problem::new(
                Cause::File,
                format!("cannot make a temporary folder: {error}"),
            )
        })?;
        for (name, content) in &work.files {
            let Ok(bytes) = content.read(name) else {
                continue;
            };
            // A command knows a file only by its real name.
            let missing = real_names(name).filter(|real| !work.files.contains_key(real));
            for name in missing.chain([name.clone()]) {
                // A name that this system refuses costs only that file, which the program then
                // reports as missing.
                let _ = write_within(&path, Path::new(&name), &bytes);
            }
        }
        Ok(Self {
            path: crate::host::Disk.real_path(&path),
            is_temporary: true,
            _guard: Some(guard),
        })
    }
}

fn write_within(folder: &Path, name: &Path, bytes: &[u8]) -> io::Result<()> {
    // On Windows a name such as `C:` would lead out of the folder.
    if !name
        .components()
        .all(|component| matches!(component, Component::Normal(_)))
    {
        return Err(io::ErrorKind::InvalidFilename.into());
    }
    std::fs::create_dir_all(folder.join(name.parent().unwrap_or(Path::new(""))))?;
    std::fs::write(folder.join(name), bytes)
}
