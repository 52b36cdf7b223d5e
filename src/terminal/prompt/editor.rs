//! The line editor and its history.

use std::fs::{self, File};
use std::path::PathBuf;

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config};

use super::helper::Helper;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::host::state::state_folder;
use crate::interp::Stop;
use crate::lang::open_braces;
use crate::terminal::console::Console;
use crate::terminal::signals;

const HISTORY_LINES: usize = 5000;

pub struct Editor {
    editor: rustyline::Editor<Helper, FileHistory>,
    history: Option<PathBuf>,
}

impl Editor {
    pub fn new(console: &Console) -> Result<Self, Problem> {
        signals::guard_terminal();
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .max_history_size(HISTORY_LINES)
            .map_err(unreadable)?;
        let mut editor = rustyline::Editor::with_config(config.build()).map_err(unreadable)?;
        editor.set_helper(Some(Helper::new(console.palette)));
        // Where the folder cannot be written the autosave says so, and once is enough.
        let history = history_file();
        if let Some(path) = &history {
            let _ = editor.load_history(path);
        }
        Ok(Self { editor, history })
    }

    pub fn read(&mut self, prompt: &str, console: &mut Console) -> Result<Option<Source>, Stop> {
        console.flush()?;
        let mut text = String::new();
        // Where the terminal allows no editing, a block comes one line at a time.
        while text.is_empty() || open_braces(&text, 0) > 0 {
            match self.editor.readline(if text.is_empty() { prompt } else { "... " }) {
                Ok(line) if text.is_empty() => text = line,
                Ok(line) => text = text + "\n" + &line,
                Err(ReadlineError::Interrupted) => text.clear(),
                Err(ReadlineError::Eof) => return Ok(None),
                Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                    return Err(Problem::new(ErrorCode::Syntax, "this is not UTF-8 text").into());
                }
                Err(error) => return Err(Stop::Fatal(unreadable(error))),
            }
        }
        signals::forget_interrupt();
        if self.editor.add_history_entry(&text).is_ok_and(|is_new| is_new) {
            self.history.take_if(|path| self.editor.append_history(path).is_err());
        }
        Ok(Some(Source::new("input", text, 1)))
    }
}

/// It has to exist before two processes can safely append to it.
fn history_file() -> Option<PathBuf> {
    let folder = state_folder().ok()?;
    fs::create_dir_all(&folder).ok()?;
    let path = folder.join("history");
    File::options().append(true).create(true).open(&path).ok().map(|_| path)
}

fn unreadable(error: ReadlineError) -> Problem {
    Problem::new(ErrorCode::Io, format!("cannot read from the terminal: {error}"))
}
