//! Writes a recording: the session so far, then each step before its answer is shown.

use std::fs::{File, TryLockError};
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::Replay;
use super::format::{Header, Step, document};
use crate::base::code::ErrorCode;
use crate::base::limits::{INPUT_BYTES, INPUT_SIZE};
use crate::base::problem::{Problem, Warning};
use crate::files::{Encoding, Overwrite, io_problem};
use crate::session::{Effect, Entry, Games, Journal, Refusal, Session};

/// Holds the file's lock for as long as it lives, so that no two processes append to one file.
pub struct Recorder {
    file: File,
    pub path: PathBuf,
    style: Style,
    /// The length of the whole steps.
    length: u64,
}

/// How a resumed file was saved, so that what is appended matches it.
#[derive(Clone, Copy, Default)]
struct Style {
    encoding: Encoding,
    crlf: bool,
}

impl Style {
    fn encode(self, text: &str) -> Vec<u8> {
        if self.crlf { self.encoding.encode(&text.replace('\n', "\r\n")) } else { self.encoding.encode(text) }
    }
}

pub struct Resumed {
    pub recorder: Recorder,
    pub session: Session,
    pub journal: Journal,
    pub warning: Option<Warning>,
}

impl Recorder {
    /// Starts a file with the whole session so far.
    pub fn create(path: &Path, overwrite: Overwrite, journal: &Journal) -> Result<Self, Problem> {
        let failed = |error: io::Error| io_problem("write", path, &error);
        let is_new = overwrite == Overwrite::Never || !path.exists();
        let mut file = File::options().append(true).create_new(is_new).open(path).map_err(failed)?;
        lock(&file, path)?;
        let length = write_journal(&mut file, journal).map_err(|error| {
            if is_new {
                // Half a recording would only stand in the way of the next try.
                let _ = std::fs::remove_file(path);
            }
            failed(error)
        })?;
        Ok(Self { file, path: path.into(), style: Style::default(), length })
    }

    /// Verifies a recording, drops a last step that was cut short, and is ready to append.
    pub fn resume(path: &Path) -> Result<Resumed, Problem> {
        let failed = |error: io::Error| io_problem("append to", path, &error);
        let mut file = File::options().read(true).append(true).open(path).map_err(failed)?;
        lock(&file, path)?;
        let mut replay = Replay::new(file.try_clone().map_err(failed)?, path)?;
        let journal = replay.journal()?;
        let (style, length) =
            mend(&mut file, replay.cut_short.as_ref().map(|place| place.line)).map_err(failed)?;
        let recorder = Self { file, path: path.into(), style, length };
        Ok(Resumed { recorder, warning: replay.cut_warning(), session: replay.session, journal })
    }

    /// Appends a step. If that fails, the file is cut back to its whole steps.
    pub fn append(
        &mut self,
        entry: &Entry,
        result: &Result<Effect, Refusal>,
        games: &Games,
    ) -> io::Result<()> {
        let bytes = self.style.encode(&step_text(entry, result, games)?);
        self.file.write_all(&bytes).inspect_err(|_| drop(self.file.set_len(self.length)))?;
        self.length += bytes.len() as u64;
        Ok(())
    }
}

fn lock(file: &File, path: &Path) -> Result<(), Problem> {
    file.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => {
            Problem::new(ErrorCode::Io, format!("{} is being recorded to already", path.display()))
                .with_help("stop that recording first, with `record stop` or by leaving its session")
        }
        TryLockError::Error(error) => io_problem("lock", path, &error),
    })
}

fn step_text(entry: &Entry, result: &Result<Effect, Refusal>, games: &Games) -> io::Result<String> {
    let text = document(&Step::new(entry, result, games))?;
    if text.len() > INPUT_BYTES {
        return Err(io::Error::other(format!("a step is larger than the limit of {INPUT_SIZE}")));
    }
    Ok(text)
}

fn write_journal(file: &mut File, journal: &Journal) -> io::Result<u64> {
    if file.metadata()?.len() > 0 {
        file.set_len(0)?;
    }
    let mut out = BufWriter::new(&*file);
    out.write_all(document(&Header::new(journal.first_seed))?.as_bytes())?;
    journal.replay(|entry, result, session| {
        out.write_all(step_text(entry, &result, session.games())?.as_bytes())
    })?;
    out.flush()?;
    Ok(file.metadata()?.len())
}

/// Cuts the file off where `cut_line` begins, and ends it with a line end. Returns how it was
/// saved, and its new length.
fn mend(file: &mut File, cut_line: Option<usize>) -> io::Result<(Style, u64)> {
    let mut start = Vec::new();
    file.rewind()?;
    (&*file).take(3).read_to_end(&mut start)?;
    let encoding = Encoding::of(&start);
    let (cr, lf) = (encoding.encode("\r"), encoding.encode("\n"));

    file.rewind()?;
    let mut reader = BufReader::new(&*file);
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

    let style = Style { encoding, crlf };
    file.set_len(length)?;
    if previous != lf && previous != cr {
        file.write_all(&style.encode("\n"))?;
    }
    Ok((style, file.metadata()?.len()))
}

/// Fills `unit`, unless the file ends first.
fn read_unit(reader: &mut impl Read, unit: &mut [u8]) -> io::Result<bool> {
    match reader.read_exact(unit) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
        read => read.map(|()| true),
    }
}
