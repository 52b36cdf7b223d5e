//! What the marking has to know of an exercise.

use serde::{Deserialize, Serialize};

use super::Mark;
use super::names::{folded, unknown};
use super::platforms::{Class, Student, Work};
use crate::base::problem::Problem;

/// Tells a progress bar of one more step.
pub type Tick<'a> = &'a (dyn Fn() + Sync);

/// What earns one point: a case of the maze exercise, a task of a lesson, or a test of a page.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Test {
    pub name: String,
    /// Such as `part 1` or `setup`.
    pub group: Option<String>,
}

impl Test {
    /// A test whose group stands before a colon, as in `setup: u places the user's ship`.
    pub fn named(name: String) -> Self {
        let group = group_in(&name).map(String::from);
        Self { name, group }
    }

    /// The index of the test that a person means. The only test of a group, as in `Task 1`, goes by
    /// the group's name too.
    pub fn find(tests: &[Self], word: &str) -> Result<usize, Problem> {
        let is_meant = |name: &String| folded(name) == folded(word);
        let in_group = (0..tests.len()).filter(|&at| tests[at].group.iter().any(is_meant));
        let by_name = tests.iter().position(|test| is_meant(&test.name));
        match (by_name, &Vec::from_iter(in_group)[..]) {
            (Some(index), _) | (None, &[index]) => Ok(index),
            _ => Err(unknown("case", word, tests.iter().map(|test| &*test.name))),
        }
    }
}

pub(super) fn group_in(name: &str) -> Option<&str> {
    Some(name.split_once(": ")?.0)
}

pub trait Exercise {
    /// In the order of [`Mark::points`].
    fn tests(&self) -> Vec<Test>;

    /// Says that only the test with this index is wanted. A slow exercise may then leave the others
    /// undecided.
    fn narrow(&mut self, _test: usize) {}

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
