//! Writes a recording: the session so far, then each step before its answer is shown.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::ending::{Ending, Style};
use super::format::{Header, Step, document};
use crate::base::limits::{INPUT_BYTES, INPUT_SIZE};
use crate::base::problem::Problem;
use crate::files::{Files, Log, Overwrite};
use crate::session::{Effect, Entry, Games, Journal, Refusal};

pub struct Recorder {
    log: Box<dyn Log>,
    pub path: PathBuf,
    style: Style,
}

impl Recorder {
    /// Starts a file with the whole session so far.
    pub fn create(
        files: &dyn Files,
        path: &Path,
        overwrite: Overwrite,
        journal: &Journal,
    ) -> Result<Self, Problem> {
        let log = files.begin_log(path, &|out| write_journal(out, journal), overwrite)?;
        Ok(Self { log, path: path.into(), style: Style::default() })
    }

    /// Carries on a log that holds a recording up to this ending.
    pub fn after(ending: &Ending, mut log: Box<dyn Log>, path: &Path) -> io::Result<Self> {
        log.append(&ending.style.encode(ending.lacks))?;
        Ok(Self { log, path: path.into(), style: ending.style })
    }

    pub fn append(
        &mut self,
        entry: &Entry,
        result: &Result<Effect, Refusal>,
        games: &Games,
    ) -> io::Result<()> {
        self.log.append(&self.style.encode(&step_text(entry, result, games)?))
    }
}

fn step_text(entry: &Entry, result: &Result<Effect, Refusal>, games: &Games) -> io::Result<String> {
    let text = document(&Step::new(entry, result, games))?;
    if text.len() > INPUT_BYTES {
        return Err(io::Error::other(format!("a step is larger than the limit of {INPUT_SIZE}")));
    }
    Ok(text)
}

fn write_journal(out: &mut dyn Write, journal: &Journal) -> io::Result<()> {
    out.write_all(document(&Header::new(journal.first_seed))?.as_bytes())?;
    journal.replay(|entry, result, session| {
        out.write_all(step_text(entry, &result, session.games())?.as_bytes())
    })?;
    Ok(())
}
