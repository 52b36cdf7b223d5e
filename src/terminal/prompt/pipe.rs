//! Standard input without a prompt, as a bot or a shell pipe feeds it.

use std::io::Read;
use std::path::Path;

use crate::base::code::ErrorCode;
use crate::base::limits::too_large;
use crate::base::limits::{INPUT_BYTES, NESTING};
use crate::base::source::Source;
use crate::files::lines::LineReader;
use crate::files::{check_text, io_problem};
use crate::interp::Stop;
use crate::lang::open_braces;
use crate::terminal::console::Console;

pub const STDIN_NAME: &str = "<stdin>";

pub struct Pipe {
    lines: LineReader<Box<dyn Read>>,
    lines_read: usize,
    bytes_read: usize,
}

impl Default for Pipe {
    fn default() -> Self {
        Self {
            lines: LineReader::new(Box::new(DecodedStdin::Unopened)),
            lines_read: 0,
            bytes_read: 0,
        }
    }
}

impl Pipe {
    pub fn read(&mut self, console: &mut Console) -> Result<Option<Source>, Stop> {
        let mut bytes = Vec::new();
        let mut open = 0;
        let mut first_line = self.lines_read + 1;
        loop {
            if self.lines.may_wait() {
                console.flush()?;
            }
            let start = bytes.len();
            let line = self.lines.read(&mut bytes, INPUT_BYTES);
            let Some(line_end) = line
                .map_err(|error| Stop::Fatal(io_problem("read", Path::new(STDIN_NAME), &error)))?
            else {
                break;
            };
            self.lines_read += 1;
            self.bytes_read += bytes.len() - start + line_end;
            if self.bytes_read > INPUT_BYTES {
                return Err(Stop::Fatal(too_large("the script on standard input")));
            }
            if matches!(bytes.trim_ascii_start().first(), None | Some(b'#')) {
                bytes.clear();
                first_line += 1;
                continue;
            }
            open = open_braces(&String::from_utf8_lossy(&bytes[start..]), open);
            // Blocks may nest `NESTING` deep, plus one for a picture's braces. Anything deeper goes
            // to the parser at once, which refuses it.
            if open == 0 || open > NESTING + 1 {
                break;
            }
            bytes.push(b'\n');
        }
        let (text, has_bad_bytes) = encoding_rs::UTF_8.decode_without_bom_handling(&bytes);
        let source = Source::new(STDIN_NAME, text, first_line);
        check_text(&source, has_bad_bytes, ErrorCode::Syntax)?;
        Ok((!bytes.is_empty()).then_some(source))
    }
}

/// Standard input as UTF-8. The decoder waits for three bytes to see if they are a BOM. A bot whose
/// first command is `w` would hang, so only a stream whose first byte is not ASCII goes through the
/// decoder.
enum DecodedStdin {
    Unopened,
    Opened(Box<dyn Read>),
}

impl Read for DecodedStdin {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        use std::io::BufRead;
        if let Self::Opened(stream) = self {
            return stream.read(buffer);
        }
        let stdin = std::io::stdin();
        let is_plain = stdin.lock().fill_buf()?.first().is_none_or(u8::is_ascii);
        *self = Self::Opened(if is_plain {
            Box::new(stdin)
        } else {
            Box::new(crate::files::decoded(stdin))
        });
        self.read(buffer)
    }
}
