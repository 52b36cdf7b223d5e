//! From the flags to the exercise that they mean. Nothing after this asks which it is.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::cli::cases;
use crate::cli::marking_args::{GradeArgs, TimeoutArgs};
use crate::cli::pages::Pages;
use crate::files::MemoryFiles;
use crate::host::Disk;
use crate::host::runners::HostRunner;
use crate::host::runners::confinement::Confinement;
use crate::interp::{Frontend, Stop};
use crate::lang::load::Script;
use crate::lesson::Lesson;
use crate::marking::Exercise;
use crate::marking::exercises::lesson::Examiner;
use crate::marking::exercises::maze::{COURSE_COUNTS, Exam, MazeExercise};
use crate::marking::exercises::page::{OwnChecks, PageExam, PageExercise};
use crate::terminal::console::Console;

pub struct Assignment {
    pub exercise: Box<dyn Exercise>,
    /// Whether students must not see the cases or the checks.
    pub is_private: bool,
    /// The same exercise on what students may see, where the results are for Gradescope.
    pub practice: Option<Box<dyn Exercise>>,
}

pub fn assignment(args: &GradeArgs, console: &mut Console) -> Result<Assignment, Stop> {
    let named = args.submissions.clone();
    let mut practice: Option<Box<dyn Exercise>> = None;
    let exercise: Box<dyn Exercise> = if let Some(lesson) = &args.lesson {
        let lesson = Lesson::own(console.ok_or_report(Script::load(&Disk, lesson))?);
        let files = Rc::new(MemoryFiles::over(Rc::new(Disk)));
        let mut examiner = Examiner::new(&lesson, files).inspect_err(|_| console.status = 2)?;
        examiner.named = named;
        Box::new(examiner)
    } else if args.page {
        let checks = args.checks.clone().map(|path| OwnChecks {
            path,
            disk: || Rc::new(Disk),
        });
        let exam =
            PageExam::new(checks, args.feedback.is_some()).inspect_err(|_| console.status = 2)?;
        Box::new(PageExercise {
            exam,
            tabs: Pages::new(&args.browser, args.timeout, console)?,
            named,
        })
    } else {
        if args.gradescope.is_some() && args.cases.is_some() {
            practice = Some(Box::new(MazeExercise {
                runner: runner_for(args)?,
                exam: exam(None, console)?,
            }));
        }
        Box::new(maze(args, console)?)
    };
    Ok(Assignment {
        exercise,
        is_private: args.cases.is_some() || args.checks.is_some(),
        practice,
    })
}

pub fn maze(args: &GradeArgs, console: &mut Console) -> Result<MazeExercise<HostRunner>, Problem> {
    if args.run.is_some() || args.node {
        console.warnings(Vec::from_iter(args.confinement.warning()));
    }
    Ok(MazeExercise {
        runner: runner_for(args)?,
        exam: exam(args.cases.as_deref(), console)?,
    })
}

fn exam(dir: Option<&Path>, console: &mut Console) -> Result<Exam, Problem> {
    let Some(dir) = dir else {
        return Ok(Exam::new(cases::generate(COURSE_COUNTS, Seed::default())));
    };
    cases::read(dir, console)?.into_exam()
}

fn runner_for(args: &GradeArgs) -> Result<HostRunner, Problem> {
    let private = [&args.class, &args.roster, &args.csv, &args.feedback]
        .into_iter()
        .flatten();
    let private: Vec<_> = private.chain(&args.submissions).collect();
    let secret = Vec::from_iter(&args.cases);
    let confinement = |named: &[_]| args.confinement.confinement(named, &secret, &private);
    runner(args.run.as_deref(), args.node, args.timeout, confinement)
}

/// What `--run` and `--node` ask for.
pub fn runner(
    command: Option<&str>,
    in_node: bool,
    timeout: TimeoutArgs,
    confine: impl Fn(&[PathBuf]) -> Result<Option<Confinement>, Problem>,
) -> Result<HostRunner, Problem> {
    match command {
        Some(line) => HostRunner::command(line, timeout.bounds(), confine),
        None if in_node => HostRunner::node(timeout.bounds(), confine),
        None => HostRunner::embedded(timeout.engine_bounds()),
    }
}
