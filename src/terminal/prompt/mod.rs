//! Where typed or piped commands come from, a whole statement or block at a time.

mod editor;
mod helper;
mod pipe;

use std::io::IsTerminal;

use crate::base::source::Source;
use crate::interp::Stop;
use crate::terminal::console::Console;
use editor::Editor;
use pipe::Pipe;
pub use pipe::STDIN_NAME;

/// Standard input. It is opened at the first read, so that a batch run never touches it.
#[derive(Default)]
pub struct Input(Option<Reader>);

enum Reader {
    Typed(Box<Editor>),
    Piped(Pipe),
}

/// Whether a person is at both ends.
pub fn is_interactive() -> bool {
    std::io::stdin().is_terminal() && std::io::stdout().is_terminal()
}

impl Input {
    /// Reads without prompts or line editing, even from a terminal.
    pub fn piped() -> Self {
        Self(Some(Reader::Piped(Pipe::default())))
    }

    /// The next lines, up to one that leaves no block open. None at the end of the input.
    pub fn read(&mut self, prompt: &str, console: &mut Console) -> Result<Option<Source>, Stop> {
        let reader = match &mut self.0 {
            Some(reader) => reader,
            None if is_interactive() => self.0.insert(Reader::Typed(Box::new(Editor::new(console)?))),
            None => self.0.insert(Reader::Piped(Pipe::default())),
        };
        match reader {
            Reader::Typed(editor) => editor.read(prompt, console),
            Reader::Piped(pipe) => pipe.read(console),
        }
    }
}
