//! Output that is kept, for a front end to show later.

use super::{Toned, diagnostic};
use crate::base::limits::{INPUT_BYTES, too_large};
use crate::base::problem::{Problem, Warning};
use crate::interp::Stop;

#[derive(Clone, Debug)]
pub enum Said {
    Text(Toned),
    Problem(Problem),
    Warning(Warning),
}

impl Said {
    pub fn into_text(self) -> Toned {
        match self {
            Self::Text(text) => text,
            Self::Problem(problem) => diagnostic::problem(&problem),
            Self::Warning(warning) => diagnostic::warning(&warning),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Transcript {
    pub said: Vec<Said>,
    bytes: usize,
}

impl Transcript {
    pub fn text(&mut self, text: Toned) {
        self.bytes += text.as_str().len();
        self.said.push(Said::Text(text));
    }

    pub fn check_size(&self) -> Result<(), Stop> {
        check_output_size(self.bytes)
    }
}

/// Ends a run that would fill the memory with the output that is kept of it.
pub fn check_output_size(bytes: usize) -> Result<(), Stop> {
    if bytes > INPUT_BYTES { Err(Stop::Fatal(too_large("the output"))) } else { Ok(()) }
}
