//! The hook by which a test is played on somebody else's program too.

use crate::base::problem::Problem;
use crate::interp::{Mirror, StatementObserver};

/// Another implementation of a game. It follows each step, and is judged when a test ends.
pub trait OutsideProgram: Mirror + StatementObserver {
    /// Why it cannot follow a recording, if it cannot.
    fn refuses_recordings(&self) -> Option<Problem> {
        None
    }

    fn begin_script(&mut self) {}

    /// What the running test lacks, if the program has had nothing to answer in it.
    fn missing(&self) -> Option<&'static str> {
        None
    }

    /// Returns whether the test with this name is one for this program.
    fn begin_test(&mut self, _name: &str) -> bool {
        true
    }

    /// Whether the running test need not go on.
    fn is_decided(&self) -> bool;

    /// Ends the running test, or else the script. `failure` is what the session itself has failed
    /// with. `None` means that the test passes.
    fn conclude(&mut self, failure: Option<Problem>) -> Option<(Verdict, Evidence)>;
}

#[derive(Clone)]
pub enum Verdict {
    Failed(Problem),
    Undecided(Problem),
}

impl Verdict {
    pub fn problem_mut(&mut self) -> &mut Problem {
        let (Self::Failed(problem) | Self::Undecided(problem)) = self;
        problem
    }
}

/// What shows a failure, or lets a person decide an undecided test.
#[derive(Default)]
pub struct Evidence {
    /// The program's screen as a PNG.
    pub picture: Option<Vec<u8>>,
    /// The session up to the step in question, with the verdict as a note.
    pub recording: Option<String>,
}
