//! The files of the system and of its tools, which a program needs in order to run.

use std::path::{Path, PathBuf};

const SYSTEM: [&str; 18] = [
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/usr",
    "/etc",
    "/opt",
    "/nix",
    "/snap",
    "/gnu",
    "/proc",
    "/sys",
    "/var/lib/ghc",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/run/current-system",
];
/// These have tools in `bin`, and beside it their owner's data or passwords.
const SHARED_PREFIXES: [&str; 2] = [".local", ".cargo"];

/// The real paths that hold the system, the tools on the PATH and the `named` ones, but nothing
/// `private`.
pub fn system_and_tools(named: &[PathBuf], private: &[PathBuf]) -> Vec<PathBuf> {
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    let on_path: Vec<PathBuf> = std::env::split_paths(&search_path)
        .filter(|folder| folder.is_absolute())
        .collect();
    // A program on the PATH is often a link into an installation elsewhere.
    let found = named
        .iter()
        .take(1)
        .flat_map(|program| on_path.iter().map(move |folder| folder.join(program)));
    let programs = found
        .chain(named.iter().cloned())
        .flat_map(|path| [path.canonicalize().ok(), Some(path)])
        .flatten();
    let programs: Vec<PathBuf> = programs
        .filter(|path| path.is_absolute() && path.exists())
        .collect();
    let tool_folders = on_path
        .iter()
        .map(PathBuf::as_path)
        .chain(programs.iter().filter_map(|path| path.parent()));
    let installations: Vec<PathBuf> = tool_folders
        .filter_map(|folder| installation_of(folder, private))
        .collect();
    let rustup = std::env::var_os("RUSTUP_HOME")
        .map(PathBuf::from)
        .or(std::env::home_dir().map(|home| home.join(".rustup")));
    let others = [
        rustup,
        std::env::var_os("JAVA_HOME").map(PathBuf::from),
        std::env::current_exe().ok(),
    ];
    let all = SYSTEM
        .map(PathBuf::from)
        .into_iter()
        .chain(others.into_iter().flatten());
    let real = all
        .chain(on_path)
        .chain(programs)
        .chain(installations)
        .filter_map(|path| path.canonicalize().ok());
    let mut readable: Vec<PathBuf> = real.flat_map(|path| without(&path, private)).collect();
    readable.sort();
    readable.dedup_by(|inner, outer| inner.starts_with(outer));
    readable
}

/// Where the libraries of the tools in `folder` are.
fn installation_of(folder: &Path, private: &[PathBuf]) -> Option<PathBuf> {
    let prefix = folder
        .parent()
        .filter(|_| folder.ends_with("bin") || folder.ends_with("shims"))?
        .canonicalize()
        .ok()?;
    let is_shared = SHARED_PREFIXES.iter().any(|name| prefix.ends_with(name))
        || private.iter().any(|path| path.starts_with(&prefix));
    Some(if is_shared {
        prefix.join("lib")
    } else {
        prefix
    })
}

/// The paths that make up `path` without the `private` ones in it. A rule can only allow a folder
/// whole.
pub fn without(path: &Path, private: &[PathBuf]) -> Vec<PathBuf> {
    if !private.iter().any(|inner| inner.starts_with(path)) {
        return vec![path.into()];
    }
    let entries = path
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .filter(|_| !private.iter().any(|same| same == path));
    entries
        .map(|entry| entry.path())
        .filter(|inner| !inner.is_symlink())
        .flat_map(|inner| without(&inner, private))
        .collect()
}
