//! A second recording, which an interactive session keeps without being asked.

use std::path::Path;

use super::Recorder;
use crate::base::problem::{Problem, Warning};
use crate::files::Files;
use crate::session::{Effect, Games, Journal, Refusal};

/// The state of a session's automatic recording.
#[derive(Default)]
pub enum Autosave {
    #[default]
    Off,
    /// No file exists yet. The function creates it at the first accepted step, so that a session in
    /// which nothing was done is never the one that is resumed.
    Waiting(fn(&Journal) -> Result<Recorder, Problem>),
    On(Recorder),
}

impl Autosave {
    /// Saves the journal's last entry. After a failure it stays off.
    pub fn save(
        &mut self,
        files: &dyn Files,
        journal: &Journal,
        result: &Result<Effect, Refusal>,
        games: &Games,
    ) -> Option<Warning> {
        let saved = match self {
            Self::Off => Ok(None),
            Self::Waiting(_) if result.is_err() => Ok(None),
            Self::Waiting(begin) => begin(journal).map(|recorder| {
                *self = Self::On(recorder);
                None
            }),
            Self::On(recorder) => recorder.append(files, journal, result, games),
        };
        saved.unwrap_or_else(|problem| Some(self.give_up(&problem)))
    }

    /// Its file, which is made now if there is none yet. A session without steps gets none.
    pub fn begun(&mut self, journal: &Journal) -> Result<Option<&Path>, Problem> {
        if let Self::Waiting(begin) = *self
            && journal.entries().iter().any(|entry| !entry.refused)
        {
            *self = Self::Off;
            *self = Self::On(begin(journal)?);
        }
        Ok(match self {
            Self::On(recorder) => Some(&recorder.path),
            Self::Off | Self::Waiting(_) => None,
        })
    }

    fn give_up(&mut self, cause: &Problem) -> Warning {
        *self = Self::Off;
        Warning::new(format!(
            "this session is not saved by itself: {}; `record FILE` saves it elsewhere",
            cause.message
        ))
    }
}
