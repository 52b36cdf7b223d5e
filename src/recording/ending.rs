//! Finds where to append to a resumed recording, and with which encoding and line ends.

use std::io::{self, BufRead, BufReader, Read};

use super::Replay;
use crate::base::encoding::Encoding;

/// How a resumed file was saved, so that what is appended matches it.
#[derive(Clone, Copy, Default)]
pub struct TextFormat {
    encoding: Encoding,
    crlf: bool,
}

impl TextFormat {
    pub fn encode(self, text: &str) -> Vec<u8> {
        if self.crlf {
            self.encoding.encode(&text.replace('\n', "\r\n"))
        } else {
            self.encoding.encode(text)
        }
    }
}

/// The end of the last whole step in a recording.
pub struct Ending {
    /// The length of the file in bytes, without a last step that was cut short.
    pub length: u64,
    /// The line end to append before another step, or nothing if the file ends in one.
    pub(super) missing_line_end: &'static str,
    pub(super) style: TextFormat,
}

impl Ending {
    /// Scans `stream`, which must hold the same bytes that `replay` has already read to the end.
    pub fn of(stream: impl Read, replay: &Replay) -> io::Result<Self> {
        let cut_line = replay.cut_short.as_ref().map(|place| place.line);
        let mut reader = BufReader::new(stream);
        let encoding = Encoding::of(reader.fill_buf()?);
        let (cr, lf) = (encoding.encode("\r"), encoding.encode("\n"));
        // The file is read one code unit at a time, and a line feed is one code unit long.
        let mut unit = lf.clone();
        let mut previous = lf.clone();
        let mut line = 1;
        let mut length = 0;
        let mut crlf = false;
        while read_unit(&mut reader, &mut unit)? {
            let completes_crlf = unit == lf && previous == cr;
            if Some(line) == cut_line && !completes_crlf {
                break;
            }
            crlf |= completes_crlf;
            line += usize::from(unit == cr || (unit == lf && !completes_crlf));
            length += unit.len() as u64;
            previous.copy_from_slice(&unit);
        }
        let missing_line_end = if previous == lf || previous == cr {
            ""
        } else {
            "\n"
        };
        Ok(Self {
            length,
            missing_line_end,
            style: TextFormat { encoding, crlf },
        })
    }
}

/// Fills `unit`, unless the file ends first.
fn read_unit(reader: &mut impl Read, unit: &mut [u8]) -> io::Result<bool> {
    match reader.read_exact(unit) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
        read => read.map(|()| true),
    }
}
