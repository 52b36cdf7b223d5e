//! Where typed or piped commands come from, a whole statement or block at a time.

mod editor;
mod helper;
pub mod paths;
mod pipe;
mod plain;

use std::io::{IsTerminal, stderr, stdin, stdout};

use crate::base::source::Source;
use crate::interp::Stop;
use crate::lang::KnownNames;
use crate::terminal::console::Console;
use editor::Editor;
use pipe::Pipe;
pub use pipe::STDIN_NAME;

/// Standard input. It is opened at the first read, so that a batch run never touches it.
#[derive(Default)]
pub struct StdinReader {
    reader: Option<Reader>,
    /// The names to complete, and the dialect of what is typed. Piped input is always read as a
    /// script.
    pub known: KnownNames,
}

enum Reader {
    Typed(Box<Editor>),
    Piped(Pipe),
}

/// Whether a person types the input, and sees the output or at least the errors.
pub fn is_interactive() -> bool {
    stdin().is_terminal() && (stdout().is_terminal() || stderr().is_terminal())
}

/// Whether the terminal cannot move its cursor.
pub fn is_dumb() -> bool {
    std::env::var("TERM")
        .is_ok_and(|name| ["dumb", "cons25", "emacs"].contains(&name.to_lowercase().as_str()))
}

impl StdinReader {
    /// Reads without prompts or line editing, even from a terminal.
    pub fn piped() -> Self {
        Self {
            reader: Some(Reader::Piped(Pipe::default())),
            ..Self::default()
        }
    }

    /// The next lines, up to one that leaves no block open. None at the end of the input.
    pub fn read(&mut self, prompt: &str, console: &mut Console) -> Result<Option<Source>, Stop> {
        loop {
            match self.read_allowing_empty(prompt, console)? {
                Some(typed) if typed.text.is_empty() => {}
                read => return Ok(read),
            }
        }
    }

    /// Whether the commands are typed by a person rather than piped.
    pub fn is_typed(&self) -> bool {
        self.reader
            .as_ref()
            .map_or_else(is_interactive, |reader| matches!(reader, Reader::Typed(_)))
    }

    /// Like [`Self::read`], but Enter by itself gives an empty text.
    pub fn read_allowing_empty(
        &mut self,
        prompt: &str,
        console: &mut Console,
    ) -> Result<Option<Source>, Stop> {
        let reader = match &mut self.reader {
            Some(reader) => reader,
            None if is_interactive() => self.reader.insert(Reader::Typed(Box::new(Editor::new()?))),
            None => self.reader.insert(Reader::Piped(Pipe::default())),
        };
        match reader {
            Reader::Typed(editor) => editor.read(prompt, self.known.clone(), console),
            Reader::Piped(pipe) => pipe.read(console),
        }
    }
}
