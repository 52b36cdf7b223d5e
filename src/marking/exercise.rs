//! What the marking has to know of an exercise.

use super::Mark;
use super::platforms::{Class, Student, Work};
use crate::base::problem::Problem;

/// Tells a progress bar of one more step.
pub type Tick<'a> = &'a (dyn Fn() + Sync);

pub trait Exercise {
    /// Whether a file of this name is a submission by itself, as a folder or a zip always is.
    fn is_submission(&self, _name: &str) -> bool {
        false
    }

    /// The headings that [`Mark::columns`] can have.
    fn headings(&self) -> Vec<String>;

    /// How often trying one copy ticks.
    fn steps(&self) -> usize {
        1
    }

    /// The files that make a student's submission.
    fn open(&self, student: &Student) -> Result<Work, Problem> {
        Ok(student.open())
    }

    /// Each copy of the work in a submission. If it has none, there is one that says so in its
    /// mark.
    fn copies<'a>(&'a self, work: &'a Work, class: &Class) -> Result<Vec<WorkCopy<'a>>, Problem>;

    /// The same exercise, if it can mark several students at once.
    fn for_threads(&self) -> Option<&(dyn Exercise + Sync)> {
        None
    }
}

pub struct WorkCopy<'a> {
    /// Where it is in the submission. That is empty for the top folder.
    pub path: String,
    pub try_out: TryOut<'a>,
}

type TryOut<'a> = Box<dyn FnOnce(Tick) -> Result<Scored<'a>, Problem> + 'a>;

/// A copy whose score is known. Only the best gets its whole mark, since a diagnosis is slow.
pub struct Scored<'a> {
    pub score: usize,
    pub mark: Box<dyn FnOnce() -> Mark + 'a>,
}

impl<'a> WorkCopy<'a> {
    /// A copy that is marked in one step.
    pub fn new(path: &str, mark: impl FnOnce() -> Result<Mark, Problem> + 'a) -> Self {
        let try_out = move |tick: Tick| {
            let mark = mark()?;
            tick();
            Ok(Scored {
                score: mark.earned(),
                mark: Box::new(move || mark),
            })
        };
        Self {
            path: path.into(),
            try_out: Box::new(try_out),
        }
    }
}
