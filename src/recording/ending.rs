//! Where a recording that is resumed goes on, and in what spelling.

use std::io::{self, BufRead, BufReader, Read};

use super::Replay;
use crate::base::encoding::Encoding;

/// How a resumed file was saved, so that what is appended matches it.
#[derive(Clone, Copy, Default)]
pub struct Style {
    encoding: Encoding,
    crlf: bool,
}

impl Style {
    pub fn encode(self, text: &str) -> Vec<u8> {
        if self.crlf { self.encoding.encode(&text.replace('\n', "\r\n")) } else { self.encoding.encode(text) }
    }
}

pub struct Ending {
    /// The bytes of the whole steps.
    pub length: u64,
    /// What has to follow them before another step can.
    pub(super) lacks: &'static str,
    pub(super) style: Style,
}

impl Ending {
    /// The ending of the bytes that `replay` has read to their end.
    pub fn of(stream: impl Read, replay: &Replay) -> io::Result<Self> {
        let cut_line = replay.cut_short.as_ref().map(|place| place.line);
        let mut reader = BufReader::new(stream);
        let encoding = Encoding::of(reader.fill_buf()?);
        let (cr, lf) = (encoding.encode("\r"), encoding.encode("\n"));
        let (mut unit, mut previous) = (lf.clone(), lf.clone());
        let (mut line, mut length, mut crlf) = (1, 0, false);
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
        let lacks = if previous == lf || previous == cr { "" } else { "\n" };
        Ok(Self { length, lacks, style: Style { encoding, crlf } })
    }
}

/// Fills `unit`, unless the file ends first.
fn read_unit(reader: &mut impl Read, unit: &mut [u8]) -> io::Result<bool> {
    match reader.read_exact(unit) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
        read => read.map(|()| true),
    }
}
