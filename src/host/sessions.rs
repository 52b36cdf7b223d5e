//! The recordings that interactive sessions keep of themselves, and the order in which they were
//! played.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::Disk;
use super::storage::{StateFolder, state_folder};
use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::files::{Files, Overwrite, folder_of, io_problem};
use crate::interp::{Interpreter, SavedBindings};
use crate::lang::load::FileKind;
use crate::lesson::Storage;
use crate::recording::Recorder;
use crate::session::Journal;

const KEPT_SESSIONS: usize = 20;

const ORDER_FILE: &str = "sessions.json";
const ORDER_VERSION: u32 = 1;
const BINDINGS_VERSION: u32 = 1;

/// The order is stored, because files' times change with the clock and with every copy.
#[derive(Serialize, Deserialize)]
struct Order {
    version: u32,
    /// The names of the files, the one that was played last at the end.
    played: Vec<String>,
}

fn sessions_folder() -> Result<PathBuf, Problem> {
    Ok(state_folder()?.join("sessions"))
}

fn listed_in(order: Option<&str>) -> Vec<String> {
    let order = order.and_then(|text| serde_json::from_str::<Order>(text).ok());
    order
        .filter(|order| order.version == ORDER_VERSION)
        .map(|order| order.played)
        .unwrap_or_default()
}

fn stored_order() -> Vec<String> {
    listed_in(StateFolder.read(ORDER_FILE).ok().flatten().as_deref())
}

/// The recordings in the folder, the one that was played last at the end. Those that `order` lacks
/// come first, by their times.
fn sessions(folder: &Path, order: &[String]) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let mut paths: Vec<PathBuf> = paths
        .filter(|path| FileKind::by_name(path) == Some(FileKind::Recording))
        .collect();
    paths.sort_by_cached_key(|path| {
        let time = path.metadata().and_then(|file| file.modified()).ok();
        (
            order.iter().position(|name| path.ends_with(name)),
            time,
            path.clone(),
        )
    });
    paths
}

pub fn is_saved_session(path: &Path) -> bool {
    sessions_folder()
        .is_ok_and(|folder| Disk.real_path(&folder) == folder_of(&Disk.real_path(path)))
}

/// Makes a saved session the last one. If the order cannot be stored, the session itself is still
/// safe.
pub(super) fn note_played(path: &Path) {
    if stored_order()
        .last()
        .is_some_and(|last| path.ends_with(last))
    {
        return;
    }
    let _ = StateFolder.update(ORDER_FILE, &mut |order| {
        let mut paths = sessions(folder_of(path), &listed_in(order));
        paths.sort_by_key(|other| other.file_name() == path.file_name());
        let played = paths
            .iter()
            .filter_map(|path| Some(path.file_name()?.to_str()?.into()))
            .collect();
        serde_json::to_string(&Order {
            version: ORDER_VERSION,
            played,
        })
        .map_err(|error| error.to_string())
    });
}

/// Starts the recording of a session, and removes the oldest ones.
pub fn begin_session(journal: &Journal) -> Result<Recorder, Problem> {
    let folder = sessions_folder()?;
    fs::create_dir_all(&folder).map_err(|error| io_problem("make", &folder, &error))?;
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let name = format!("{}-{}.replay.yaml", now.as_millis(), std::process::id());
    let recorder = Recorder::create(&Disk, &folder.join(name), Overwrite::Never, journal)?;
    note_played(&recorder.path);
    for old in sessions(&folder, &stored_order())
        .iter()
        .rev()
        .skip(KEPT_SESSIONS)
    {
        let is_closed = Disk.check_writable(old, Overwrite::Force).is_ok();
        if is_closed {
            // If it cannot be removed, keeping one more old session does no harm.
            let _ = fs::remove_file(old);
            let _ = fs::remove_file(bindings_file(old));
        }
    }
    Ok(recorder)
}

/// The saved sessions, the one that was played last first. That one has the number 1.
pub fn saved_sessions() -> Result<Vec<PathBuf>, Problem> {
    let mut paths = sessions(&sessions_folder()?, &stored_order());
    paths.reverse();
    if paths.is_empty() {
        return Err(
            Problem::new(Cause::NothingFound, "there is no earlier session")
                .with_help("`gridplay` starts one; for another recording, give its name"),
        );
    }
    Ok(paths)
}

/// The file that an argument means: itself, or the saved session of that number. Without one, it is
/// the last session.
pub fn recording_named(named: Option<&Path>) -> Result<PathBuf, Problem> {
    let number = match named {
        Some(path) => match path.to_string_lossy().parse::<usize>() {
            Ok(number) if !path.is_file() => number,
            _ => return Ok(path.into()),
        },
        None => 1,
    };
    saved_sessions()?
        .into_iter()
        .nth(number.wrapping_sub(1))
        .ok_or_else(|| {
            Problem::new(
                Cause::NothingFound,
                format!("there is no saved session {number}"),
            )
            .with_help("`gridplay resume --list` lists them")
        })
}

/// A session's variables and procedures, in a file beside its recording.
#[derive(Serialize, Deserialize)]
struct StoredBindings {
    version: u32,
    #[serde(flatten)]
    bindings: SavedBindings,
    draws: u64,
}

fn bindings_file(session: &Path) -> PathBuf {
    session.with_extension("json")
}

pub fn store_bindings(interpreter: &mut Interpreter) -> Result<(), Problem> {
    let bindings = interpreter.bindings.saved();
    if bindings.names.is_empty() && bindings.defined_in.is_empty() && interpreter.state.draws == 0 {
        return Ok(());
    }
    let journal = interpreter.journal().clone();
    let Some(session) = interpreter.outputs.autosave.begun(&journal)? else {
        return Ok(());
    };
    let stored = StoredBindings {
        version: BINDINGS_VERSION,
        bindings,
        draws: interpreter.state.draws,
    };
    let text = serde_json::to_vec(&stored).map_err(|error| Problem::new(Cause::File, error))?;
    let path = bindings_file(session);
    if fs::read(&path).is_ok_and(|old| old == text) {
        return Ok(());
    }
    Disk.write(&path, &text, Overwrite::Force)
}

/// Gives a resumed session its variables and procedures. A recording that `record` wrote finds them
/// through the saved session that has the same bytes.
pub fn restore_bindings(recording: &Path, interpreter: &mut Interpreter) -> Result<(), Problem> {
    let size = |path: &Path| path.metadata().map(|file| file.len()).ok();
    let is_twin = |saved: &PathBuf| {
        size(saved) == size(recording) && fs::read(saved).ok() == fs::read(recording).ok()
    };
    let session = match is_saved_session(recording) {
        true => Some(recording.into()),
        false => saved_sessions()
            .unwrap_or_default()
            .into_iter()
            .find(is_twin),
    };
    let Some(path) = session
        .map(|session| bindings_file(&session))
        .filter(|path| path.exists())
    else {
        return Ok(());
    };
    let bytes = fs::read(&path).map_err(|error| io_problem("read", &path, &error))?;
    let stored = serde_json::from_slice::<StoredBindings>(&bytes).ok();
    let stored = stored.filter(|stored| stored.version == BINDINGS_VERSION).ok_or_else(|| {
        let message = format!("the session's variables and procedures are not restored, since {} is damaged or from a newer gridplay", path.display());
        Problem::new(Cause::UnusableInput, message)
    })?;
    stored.bindings.restore(interpreter);
    interpreter.state.draws = stored.draws;
    Ok(())
}
