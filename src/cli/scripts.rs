//! The scripts that a command line names.

use std::path::{Path, PathBuf};

use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::files::read_text;
use crate::host::Disk;
use crate::host::walk::Walk;
use crate::interp::Frontend;
use crate::lang::load::FileKind;
use crate::terminal::console::Console;
use crate::terminal::prompt::STDIN_NAME;

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The paths, with each folder replaced by the scripts in it.
pub fn scripts_under(paths: &[PathBuf], console: &mut Console) -> Result<Vec<PathBuf>, Problem> {
    let mut walk = Walk::default();
    for path in paths {
        if is_stdin(path) || !path.is_dir() {
            walk.files.push(path.clone());
        } else {
            walk.add(path, |path| {
                FileKind::by_name(path) == Some(FileKind::Script)
            })?;
        }
    }
    console.warnings(walk.warnings);
    if walk.files.is_empty() {
        return Err(Problem::new(Cause::NothingFound, "no scripts were found")
            .with_help("scripts end in .grid"));
    }
    Ok(walk.files)
}

/// A whole text, from a file or from standard input.
pub fn load(kind: FileKind, path: &Path) -> Result<Source, Problem> {
    if !is_stdin(path) {
        return kind.text(&Disk, path);
    }
    let mut source = read_text(std::io::stdin(), Path::new(STDIN_NAME), kind.error_code())?;
    source.path = None;
    Ok(source)
}
