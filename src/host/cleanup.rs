//! Ends child processes and removes temporary folders, even if the program ends without dropping
//! their owners.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};

type Action = Box<dyn FnOnce() + Send>;

/// Held for reading while something is made or cleaned up, so that [`before_exit`] misses nothing.
static STILL_RUNNING: RwLock<()> = RwLock::new(());

/// The actions that have not run yet, oldest first.
fn pending() -> MutexGuard<'static, BTreeMap<u64, Action>> {
    static PENDING: Mutex<BTreeMap<u64, Action>> = Mutex::new(BTreeMap::new());
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs an action when it is dropped, or else in [`before_exit`].
pub struct CleanupGuard(u64);

impl CleanupGuard {
    /// Calls `make`, which returns what it has made and the action that cleans that up.
    pub fn new<T, F: FnOnce() + Send + 'static>(
        make: impl FnOnce() -> io::Result<(T, F)>,
    ) -> io::Result<(T, Self)> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let _running = STILL_RUNNING.read();
        let (made, action) = make()?;
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        pending().insert(id, Box::new(action));
        Ok((made, Self(id)))
    }
}

impl Drop for CleanupGuard {
    fn drop(&mut self) {
        let _running = STILL_RUNNING.read();
        let action = pending().remove(&self.0);
        if let Some(action) = action {
            action();
        }
    }
}

/// A temporary folder that holds these files, each given as its name and its text.
pub fn temp_folder(files: &[(String, String)]) -> io::Result<(PathBuf, CleanupGuard)> {
    CleanupGuard::new(|| {
        let folder = tempfile::tempdir()?;
        files
            .iter()
            .try_for_each(|(name, text)| std::fs::write(folder.path().join(name), text))?;
        Ok((folder.path().to_owned(), move || drop(folder)))
    })
}

/// Runs every pending action, newest first, so that a process ends before its folder is removed.
///
/// From now on a thread that makes or drops a guard waits for ever. So nothing new is started, and
/// no student is marked on a process that was killed here.
pub fn before_exit() {
    let stopped = STILL_RUNNING.write();
    let actions = std::mem::take(&mut *pending());
    actions.into_values().rev().for_each(|action| action());
    std::mem::forget(stopped);
}
