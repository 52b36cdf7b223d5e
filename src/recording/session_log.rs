//! A session that nobody plays in. It is only told steps, so that they can be recorded.

use std::path::Path;
use std::rc::Rc;

use super::{Recorder, Resumed};
use crate::base::problem::{Problem, Warning};
use crate::files::{Files, Overwrite};
use crate::session::{Action, Entry, Journal, Session, TryTag};

/// A learner's tries, one after the other. Each try is played in a session of its own, but a
/// recording holds one session.
pub struct SessionLog {
    session: Session,
    pub journal: Journal,
    pub recorder: Option<Recorder>,
    /// How many of the journal's entries the recorder has written.
    pub recorded_entries: usize,
    files: Rc<dyn Files>,
}

impl SessionLog {
    pub fn new(files: Rc<dyn Files>) -> Self {
        Self {
            session: Session::default(),
            journal: Journal::default(),
            recorder: None,
            recorded_entries: 0,
            files,
        }
    }

    /// Begins a recording that a person has asked for.
    pub fn create(
        files: Rc<dyn Files>,
        path: &Path,
        overwrite: Overwrite,
    ) -> Result<Self, Problem> {
        let recorder = Recorder::create(
            files.unguarded(path).unwrap_or(&*files),
            path,
            overwrite,
            &Journal::default(),
        )?;
        Ok(Self {
            recorder: Some(recorder),
            ..Self::new(files)
        })
    }

    /// Continues a recording that a person has named.
    pub fn resume(files: Rc<dyn Files>, path: &Path) -> Result<Self, Problem> {
        let Resumed {
            recorder,
            session,
            journal,
            ..
        } = Recorder::resume(files.unguarded(path).unwrap_or(&*files), path)?;
        Ok(Self {
            session,
            recorded_entries: journal.entries().len(),
            journal,
            recorder: Some(recorder),
            files,
        })
    }

    /// The number of the last try at a task, or 0 if there is none.
    pub fn last_try_number(&self, lesson: &str, task: usize) -> usize {
        let mut tags = (0..self.journal.entries().len())
            .rev()
            .filter_map(|index| self.journal.tag_at(index));
        tags.find(|tag| *tag.lesson == *lesson && tag.task == task)
            .map_or(0, |tag| tag.try_number)
    }

    /// A failure to write ends the recording.
    pub fn append(
        &mut self,
        tag: TryTag,
        action: Action,
        generated: bool,
    ) -> Result<Option<Warning>, Problem> {
        let result = self.session.apply(&action);
        self.journal.set_tag(Some(tag));
        self.journal.push(Entry {
            refused: result.is_err(),
            generated,
            ..Entry::of(action)
        });
        let Some(recorder) = &mut self.recorder else {
            return Ok(None);
        };
        let written = recorder.append(&*self.files, &self.journal, &result, self.session.games());
        match written {
            Ok(_) => self.recorded_entries = self.journal.entries().len(),
            Err(_) => self.recorder = None,
        }
        written.map_err(|mut problem| {
            problem.message += "; the recording has stopped before this command";
            problem.with_help("`record FILE` writes all the tries of this sitting to another file")
        })
    }
}
