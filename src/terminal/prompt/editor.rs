//! The line editor and its history.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, IsTerminal, stdout};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{Behavior, CompletionType, Config};

use super::helper::Helper;
use super::{is_dumb, plain};
use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::problem::{Problem, Warning};
use crate::base::source::Source;
use crate::files::{Files, Overwrite};
use crate::host::Disk;
use crate::host::storage::state_folder;
use crate::interp::{Frontend, Stop};
use crate::lang::{KnownNames, open_braces};
use crate::terminal::console::Console;
use crate::terminal::signals;

const HISTORY_LINES: usize = 5000;

/// Reads commands that a person types, with line editing, completion and a saved history.
pub struct Editor {
    editor: rustyline::Editor<Helper, FileHistory>,
    history: Option<PathBuf>,
}

impl Editor {
    pub fn new() -> Result<Self, Problem> {
        signals::guard_terminal();
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .behavior(if stdout().is_terminal() {
                Behavior::Stdio
            } else {
                Behavior::PreferTerm
            })
            .max_history_size(HISTORY_LINES)
            .map_err(unreadable)?;
        let mut editor = rustyline::Editor::with_config(config.build()).map_err(unreadable)?;
        #[cfg(unix)]
        editor.bind_sequence(
            rustyline::KeyEvent::ctrl('Z'),
            rustyline::EventHandler::Conditional(Box::new(Suspend)),
        );
        // A state folder that cannot be written gets no warning here, because the autosave gives
        // one.
        let history = history_file();
        if let Some(path) = &history
            && repair_history(path).is_ok()
        {
            let _ = editor.load_history(path);
        }
        Ok(Self { editor, history })
    }

    pub fn read(
        &mut self,
        prompt: &str,
        known: KnownNames,
        console: &mut Console,
    ) -> Result<Option<Source>, Stop> {
        let dialect = known.dialect;
        self.editor.set_helper(Some(Helper {
            palette: console.palette,
            known,
        }));
        console.flush()?;
        if !stdout().is_terminal() {
            // Gives a program such as `tee` time to show the last answer before the prompt appears.
            std::thread::sleep(Duration::from_millis(30));
        }
        let mut text = String::new();
        // Where the terminal allows no editing, a block comes one line at a time.
        while text.is_empty() || open_braces(&text, 0) > 0 {
            match self.read_line(if text.is_empty() { prompt } else { "... " }) {
                Ok(line) if text.is_empty() && line.is_empty() => break,
                Ok(line) if text.is_empty() => text = line,
                Ok(line) => text = text + "\n" + &line,
                Err(ReadlineError::Interrupted) => text.clear(),
                Err(ReadlineError::Eof) => return Ok(None),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    return Err(Problem::new(ErrorCode::Syntax, "this is not UTF-8 text").into());
                }
                Err(error) => return Err(Stop::Fatal(unreadable(error))),
            }
        }
        signals::clear_interrupt();
        if self
            .editor
            .add_history_entry(&text)
            .is_ok_and(|is_new| is_new)
        {
            self.save_history(console);
        }
        Ok(Some(Source::new("input", text, 1).in_dialect(dialect)))
    }

    fn read_line(&mut self, prompt: &str) -> Result<String, ReadlineError> {
        if is_dumb() {
            return plain::read_line(prompt);
        }
        signals::set_terminal_changed(true);
        let line = self.editor.readline(prompt);
        signals::set_terminal_changed(false);
        line
    }

    fn save_history(&mut self, console: &mut Console) {
        let Some(path) = &self.history else { return };
        let saved = self.editor.append_history(path);
        if let Err(error) =
            saved.or_else(|_| repair_history(path).and_then(|()| self.editor.append_history(path)))
        {
            console.warning(Warning::new(format!(
                "the history is not saved: cannot write {}: {error}",
                path.display()
            )));
            self.history = None;
        }
    }
}

/// Replaces invalid UTF-8 in the history file, since rustyline rejects the whole file for one bad
/// byte.
fn repair_history(history: &Path) -> Result<(), ReadlineError> {
    if let Cow::Owned(text) = String::from_utf8_lossy(&fs::read(history)?) {
        Disk.write(history, text.as_bytes(), Overwrite::Force)
            .map_err(|problem| io::Error::other(problem.message.clone()))?;
    }
    Ok(())
}

/// Handles Ctrl-Z. The shell gets the terminal back, so a fatal signal must no longer try to
/// restore it.
#[cfg(unix)]
struct Suspend;

#[cfg(unix)]
impl rustyline::ConditionalEventHandler for Suspend {
    fn handle(
        &self,
        _: &rustyline::Event,
        _: rustyline::RepeatCount,
        _: bool,
        _: &rustyline::EventContext,
    ) -> Option<rustyline::Cmd> {
        signals::set_terminal_changed(false);
        Some(rustyline::Cmd::Suspend)
    }
}

/// Creates the history file if need be: it has to exist before two processes can safely append to
/// it.
fn history_file() -> Option<PathBuf> {
    let folder = state_folder().ok()?;
    fs::create_dir_all(&folder).ok()?;
    let path = folder.join("history");
    File::options().append(true).create(true).open(&path).ok()?;
    Some(path)
}

fn unreadable(error: ReadlineError) -> Problem {
    Problem::new(
        Cause::System,
        format!("cannot read from the terminal: {error}"),
    )
}
