//! Writes a recording: the session so far, then each step before its answer is shown.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Replay;
use super::documents::with_closing_lines;
use super::ending::{Ending, TextFormat};
use super::format::{Header, StepDocument, document};
use crate::base::cause::Cause;
use crate::base::limits::{INPUT_BYTES, INPUT_SIZE};
use crate::base::problem::{Problem, Warning};
use crate::files::{Files, Log, Overwrite, PathKind, check_name, io_problem};
use crate::session::{Effect, Games, Journal, Refusal, Session};

/// A recording that is open for appending.
pub struct Recorder {
    log: Box<dyn Log>,
    pub path: PathBuf,
    style: TextFormat,
}

/// A recording that was opened again, and the session that its steps rebuilt.
pub struct Resumed {
    pub recorder: Recorder,
    pub session: Session,
    pub journal: Journal,
    pub warning: Option<Warning>,
}

impl Recorder {
    /// Starts a file with the whole session so far.
    pub fn create(
        files: &dyn Files,
        path: &Path,
        overwrite: Overwrite,
        journal: &Journal,
    ) -> Result<Self, Problem> {
        check_name(path, ".replay.yaml")?;
        let is_early = overwrite == Overwrite::Force && journal.entries().is_empty();
        let log = files.begin_log(
            path,
            &|out| write_journal(out, &Header::new(journal.first_seed), journal),
            if is_early {
                Overwrite::OnAppend
            } else {
                overwrite
            },
        )?;
        Ok(Self {
            log,
            path: path.into(),
            style: TextFormat::default(),
        })
    }

    /// Verifies a recording, drops a last step that was cut short, and is ready to append.
    pub fn resume(files: &dyn Files, path: &Path) -> Result<Resumed, Problem> {
        let failed = |error: io::Error| io_problem("append to", path, &error);
        let mut replay = Replay::open(files, path)?;
        if replay.is_rewritten() {
            replay.journal()?;
            files.write(
                path,
                &with_closing_lines(files.open(path)?).map_err(failed)?,
                Overwrite::Force,
            )?;
        }
        // Lock the file before reading its steps, so that no other session appends to it in
        // between.
        let mut log = files.continue_log(path)?;
        let mut replay = Replay::open(files, path)?;
        let journal = replay.journal()?;
        let ending = Ending::of(files.open(path)?, &replay).map_err(failed)?;
        log.cut_to(ending.length)
            .and_then(|()| log.append(&ending.style.encode(ending.missing_line_end)))
            .map_err(failed)?;
        let recorder = Self {
            log,
            path: path.into(),
            style: ending.style,
        };
        Ok(Resumed {
            recorder,
            warning: replay.cut_warning(),
            session: replay.session,
            journal,
        })
    }

    /// Appends the journal's last entry, given its result and the games after it.
    pub fn append(
        &mut self,
        files: &dyn Files,
        journal: &Journal,
        result: &Result<Effect, Refusal>,
        games: &Games,
    ) -> Result<Option<Warning>, Problem> {
        if self.log.was_changed_externally() {
            // Only a file on the disk can be changed from outside, so any guard has allowed this
            // one already.
            return self
                .recover(files.unguarded(&self.path).unwrap_or(files), journal)
                .map(Some);
        }
        let appended = self.write(journal, journal.entries().len() - 1, result, games);
        appended
            .map(|()| None)
            .map_err(|error| io_problem("write", &self.path, &error))
    }

    fn write(
        &mut self,
        journal: &Journal,
        index: usize,
        result: &Result<Effect, Refusal>,
        games: &Games,
    ) -> io::Result<()> {
        self.log.append(
            &self
                .style
                .encode(&step_text(journal, index, result, games)?),
        )
    }

    /// Goes on recording after another program has changed or removed the file, without overwriting
    /// that change or losing a step.
    fn recover(&mut self, files: &dyn Files, journal: &Journal) -> Result<Warning, Problem> {
        let path = self.path.clone();
        self.log = Box::new(ClosedLog);
        let remedy = if files.find(&path) == PathKind::Nothing {
            *self = Self::create(files, &path, Overwrite::Never, journal)?;
            "it was written anew".to_owned()
        } else if self.catch_up(files, journal).is_some() {
            "the recording goes on in it, and no step is lost".to_owned()
        } else {
            *self = Self::create(
                files,
                &free_name_beside(files, &path),
                Overwrite::Never,
                journal,
            )?;
            format!(
                "it is left as it is, and the whole session is now recorded to {}",
                self.path.display()
            )
        };
        Ok(Warning::new(format!(
            "another program has changed or removed {}; {remedy}",
            path.display()
        )))
    }

    /// Appends the steps that the file lacks. Returns `None` if it does not hold the beginning of
    /// this session, or cannot be written.
    fn catch_up(&mut self, files: &dyn Files, journal: &Journal) -> Option<()> {
        let in_file = Replay::open(files, &self.path).ok()?.journal().ok()?;
        if in_file.first_seed != journal.first_seed
            || !journal
                .entries()
                .iter()
                .take(in_file.entries().len())
                .eq(in_file.entries().iter())
        {
            return None;
        }
        *self = Self::resume(files, &self.path).ok()?.recorder;
        let mut steps = 0;
        let caught_up = journal.replay(|_, result, session| {
            steps += 1;
            if steps > in_file.entries().len() {
                self.write(journal, steps - 1, &result, session.games())
            } else {
                Ok(())
            }
        });
        caught_up.ok().map(drop)
    }
}

/// A placeholder that replaces a log in order to close its file and release its lock.
struct ClosedLog;

impl Log for ClosedLog {
    fn append(&mut self, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn cut_to(&mut self, _: u64) -> io::Result<()> {
        Err(io::ErrorKind::NotFound.into())
    }
}

/// `game-2.replay.yaml` for `game.replay.yaml`.
pub fn free_name_beside(files: &dyn Files, path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (stem, endings) = name.split_at(name.find('.').unwrap_or(name.len()));
    let mut names =
        (2_u64..).map(|number| path.with_file_name(format!("{stem}-{number}{endings}")));
    names
        .find(|name| files.find(name) == PathKind::Nothing)
        .unwrap_or_default()
}

fn step_text(
    journal: &Journal,
    index: usize,
    result: &Result<Effect, Refusal>,
    games: &Games,
) -> io::Result<String> {
    let text = StepDocument::new(
        &journal.entries()[index],
        journal.tag_at(index),
        result,
        games,
    )
    .into_document()?;
    if text.len() > INPUT_BYTES {
        return Err(io::Error::other(format!(
            "a step is larger than the limit of {INPUT_SIZE}"
        )));
    }
    Ok(text)
}

/// A whole recording of a journal. The header of a hand-in may name its lesson.
pub fn to_text(journal: &Journal, lesson_name: Option<&str>) -> Result<String, Problem> {
    let header = Header {
        lesson_name: lesson_name.map(Into::into),
        ..Header::new(journal.first_seed)
    };
    let mut bytes = Vec::new();
    write_journal(&mut bytes, &header, journal)
        .map_err(|error| Problem::new(Cause::File, error))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn write_journal(out: &mut dyn Write, header: &Header, journal: &Journal) -> io::Result<()> {
    out.write_all(document(header)?.as_bytes())?;
    let mut steps = 0;
    journal.replay(|_, result, session| {
        steps += 1;
        out.write_all(step_text(journal, steps - 1, &result, session.games())?.as_bytes())
    })?;
    Ok(())
}
