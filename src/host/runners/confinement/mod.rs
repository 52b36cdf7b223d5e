//! Keeps a student's program away from the expected answers, the other submissions and the
//! lecturer's files.

#[cfg(target_os = "linux")]
mod linux;
mod readable;

use std::io;
use std::path::{Path, PathBuf};

use crate::base::cause::Cause;
use crate::base::problem::{Problem, Warning};
use crate::files::io_problem;
#[cfg(target_os = "linux")]
use linux::restrict_this_thread;
use readable::{system_and_tools, without};

/// What the programs of one call may read.
#[derive(Clone)]
pub struct Confinement {
    readable: Vec<PathBuf>,
    /// What stays unreadable even within a submission.
    secret: Vec<PathBuf>,
}

/// What one process may use.
pub struct Access<'a> {
    pub confinement: &'a Confinement,
    pub submission: &'a Path,
    pub scratch: &'a Path,
}

impl Confinement {
    /// `named` are the program and the paths that its command names, and `allowed` those of
    /// `--allow`. The `secret` and the `private` ones are kept from it even where they lie among
    /// the system's files.
    pub fn new(
        named: &[PathBuf],
        allowed: &[PathBuf],
        secret: &[&PathBuf],
        private: &[&PathBuf],
    ) -> Result<Self, Problem> {
        on_own_thread(|| restrict_this_thread(&[], None)).map_err(|_| {
            Problem::new(
                Cause::Unavailable,
                "a program cannot be confined here, so it could read and change all your files",
            )
            .with_help("that needs Linux 6.2 or later, with Landlock; to run it all the same, add `--trust`")
        })?;
        let real = |paths: &[&PathBuf]| {
            paths
                .iter()
                .filter_map(|path| path.canonicalize().ok())
                .collect::<Vec<_>>()
        };
        let usual = [
            std::env::current_dir().ok(),
            std::env::home_dir(),
            Some(std::env::temp_dir()),
        ];
        let usual: Vec<&PathBuf> = usual.iter().flatten().collect();
        let mut readable = system_and_tools(named, &real(&[secret, private, &usual].concat()));
        for path in allowed {
            let path = path
                .canonicalize()
                .map_err(|error| io_problem("read", path, &error))?;
            readable.extend(without(&path, &real(secret)));
        }
        Ok(Self {
            readable,
            secret: real(secret),
        })
    }

    /// The warning for a system that confines files, but not the network.
    pub fn warning() -> Option<Warning> {
        let confines_tcp = on_own_thread(|| restrict_this_thread(&[], None)).ok()?;
        (!confines_tcp)
            .then(|| Warning::new("before Linux 6.7, a student's program can open TCP connections"))
    }
}

impl Access<'_> {
    /// Calls `start` on a confined thread. A child process inherits that, and the rest of gridplay
    /// stays free.
    pub fn confine<T: Send>(&self, start: impl FnOnce() -> io::Result<T> + Send) -> io::Result<T> {
        let Confinement { readable, secret } = self.confinement;
        let readable = [
            readable.clone(),
            without(&self.submission.canonicalize()?, secret),
        ]
        .concat();
        on_own_thread(|| restrict_this_thread(&readable, Some(self.scratch)).and_then(|_| start()))
    }
}

fn on_own_thread<T: Send>(work: impl FnOnce() -> io::Result<T> + Send) -> io::Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().spawn_scoped(scope, work)?;
        thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

#[cfg(not(target_os = "linux"))]
fn restrict_this_thread(_readable: &[PathBuf], _scratch: Option<&Path>) -> io::Result<bool> {
    Err(io::ErrorKind::Unsupported.into())
}
