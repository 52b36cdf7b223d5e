//! The maze exercise.
//!
//! `generate` makes the test cases and a [`Submission`] answers them. `diagnosis` then compares
//! wrong answers with those of `model`, a copy of the rules with a switch for each common
//! misreading. Where none fits, `observation` says what is plainly wrong with the answers. `shrink`
//! reduces a failing case to a small `example`, and `feedback` puts it all in words.

mod cap;
mod carving;
mod case;
pub mod case_files;
mod coverage;
mod diagnosis;
mod draft;
mod example;
mod feedback;
mod generate;
pub mod javascript;
mod misreading;
mod model;
mod observation;
mod printed;
mod shrink;
mod step_check;
mod submission;

pub use case::Case;
pub use coverage::coverage;
pub use diagnosis::Exam;
pub use example::Example;
pub use generate::{COURSE_COUNTS, cases};
pub use printed::last_maze;
pub use step_check::SolutionCheck;
pub use submission::{CaseResult, Effort, PRINTED_LINES, Run, Submission};

use std::rc::Rc;

use crate::base::problem::Problem;
use crate::marking::platforms::{Class, Work};
use crate::marking::{Exercise, Scored, Test, Tick, WorkCopy};
use crate::maze::Part;

/// What runs solutions: an embedded engine, Node, or a command.
pub trait Runner: Sync {
    /// What has to last as long as a student's programs do, such as the folder that they run in.
    type Guard;
    type Program<'a>: Submission
    where
        Self: 'a;

    /// Each copy of the solution in `work` with its path. There is at least one.
    fn programs(
        &self,
        work: &Work,
        exam: &Exam,
        class: &Class,
    ) -> Result<Programs<'_, Self>, Problem>;

    /// The runs, in the order of the exam's cases. It fails if no student's program could be run.
    fn run_cases(
        &self,
        exam: &Exam,
        program: &Self::Program<'_>,
        tick: Tick,
    ) -> Result<Vec<Run>, Problem> {
        Ok(exam.run_in_order(program, tick))
    }
}

pub type Programs<'a, R> = (
    Vec<(String, <R as Runner>::Program<'a>)>,
    <R as Runner>::Guard,
);

pub struct MazeExercise<R> {
    pub exam: Exam,
    pub runner: R,
}

impl<R: Runner> Exercise for MazeExercise<R> {
    fn tests(&self) -> Vec<Test> {
        let test = |case: &Case| Test {
            name: case.name.clone(),
            group: Some(diagnosis::heading(case.part)),
        };
        self.exam.cases.iter().map(test).collect()
    }

    fn headings(&self) -> Vec<String> {
        Part::ALL.map(diagnosis::heading).into()
    }

    fn steps(&self) -> usize {
        self.exam.cases.len()
    }

    fn copies<'a>(&'a self, work: &'a Work, class: &Class) -> Result<Vec<WorkCopy<'a>>, Problem> {
        let Self { exam, runner } = self;
        let (programs, guard) = runner.programs(work, exam, class)?;
        let guard = Rc::new(guard);
        let copy = |(path, program): (String, R::Program<'a>)| {
            let guard = Rc::clone(&guard);
            let try_out = move |tick: Tick| {
                let runs = runner.run_cases(exam, &program, tick)?;
                let score = exam.score(&runs);
                let mark = move || {
                    let mark = exam.mark(&program, &runs);
                    drop((program, guard));
                    mark
                };
                Ok(Scored {
                    score,
                    mark: Box::new(mark),
                })
            };
            WorkCopy {
                path,
                try_out: Box::new(try_out),
            }
        };
        Ok(programs.into_iter().map(copy).collect())
    }

    fn for_threads(&self) -> Option<&(dyn Exercise + Sync)> {
        Some(self)
    }
}
