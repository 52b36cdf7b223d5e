//! From the flags to the exercise that they mean. Nothing after this asks which it is.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::cli::cases;
use crate::cli::marking_args::{GradeArgs, TimeoutArgs};
use crate::cli::pages::Pages;
use crate::files::MemoryFiles;
use crate::host::runners::HostRunner;
use crate::host::runners::confinement::Confinement;
use crate::host::{Disk, outputs};
use crate::interp::{Frontend, Stop};
use crate::lang::load::Script;
use crate::lesson::Lesson;
use crate::marking::Exercise;
use crate::marking::exercises::lesson::Examiner;
use crate::marking::exercises::maze::{COURSE_COUNTS, Case, Exam, MazeExercise};
use crate::marking::exercises::page::{BUILT_IN_CHECKS, OwnChecks, PageExam, PageExercise};
use crate::terminal::console::Console;

pub struct Assignment {
    pub exercise: Box<dyn Exercise>,
    /// Whether students must not see the cases or the checks.
    pub is_private: bool,
    /// The same exercise on what students may see, where the results are for Gradescope.
    pub practice: Option<Box<dyn Exercise>>,
    /// The texts of the cases, the checks or the lesson.
    pub sources: Vec<Vec<u8>>,
}

pub fn assignment(args: &GradeArgs, console: &mut Console) -> Result<Assignment, Stop> {
    let (flags, named) = (&args.exercise, args.submissions.clone());
    let mut practice: Option<Box<dyn Exercise>> = None;
    let (exercise, sources): (Box<dyn Exercise>, _) = if let Some(lesson) = &flags.lesson {
        let (examiner, sources) = with_sources(|| {
            let lesson = Lesson::own(console.ok_or_report(Script::load(&Disk, lesson))?);
            let files = Rc::new(MemoryFiles::over(Rc::new(Disk)));
            Ok::<_, Stop>(Examiner::new(&lesson, files).inspect_err(|_| console.status = 2)?)
        });
        let mut examiner = examiner?;
        examiner.named = named;
        (Box::new(examiner), sources)
    } else if flags.page {
        let checks = flags.checks.clone().map(|path| OwnChecks {
            path,
            disk: || Rc::new(Disk),
        });
        let wants_pictures = args.feedback.is_some() || args.marks.is_some();
        let (exam, mut sources) = with_sources(|| PageExam::new(checks, wants_pictures));
        sources.extend(flags.checks.is_none().then(|| BUILT_IN_CHECKS.into()));
        let exercise = PageExercise {
            exam: exam.inspect_err(|_| console.status = 2)?,
            tabs: Pages::new(&flags.browser, flags.timeout, console)?,
            named,
        };
        (Box::new(exercise), sources)
    } else {
        if args.gradescope.is_some() && flags.cases.is_some() {
            practice = Some(Box::new(MazeExercise {
                runner: runner_for(args)?,
                exam: exam(None, console)?,
            }));
        }
        let exercise = maze(args, console)?;
        let source = |case: &Case| format!("{} {}", case.name, case.tuple_file()).into();
        let sources = exercise.exam.cases.iter().map(source).collect();
        (Box::new(exercise), sources)
    };
    Ok(Assignment {
        exercise,
        is_private: flags.cases.is_some() || flags.checks.is_some(),
        practice,
        sources,
    })
}

/// What `load` gives, and the bytes of each file that it reads. A script can read others.
fn with_sources<T>(load: impl FnOnce() -> T) -> (T, Vec<Vec<u8>>) {
    let (loaded, paths) = outputs::with_its_inputs(load);
    let files = paths.into_iter().filter(|path| path.is_file());
    (
        loaded,
        files.filter_map(|path| std::fs::read(path).ok()).collect(),
    )
}

pub fn maze(args: &GradeArgs, console: &mut Console) -> Result<MazeExercise<HostRunner>, Problem> {
    let flags = &args.exercise;
    if flags.run.is_some() || flags.node {
        console.warnings(Vec::from_iter(flags.confinement.warning()));
    }
    Ok(MazeExercise {
        runner: runner_for(args)?,
        exam: exam(flags.cases.as_deref(), console)?,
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
    let flags = &args.exercise;
    // The results hold expected answers, and everybody's marks.
    let secret = Vec::from_iter(flags.cases.iter().chain(&args.marks));
    let confinement = |named: &[_]| flags.confinement.confinement(named, &secret, &private);
    runner(flags.run.as_deref(), flags.node, flags.timeout, confinement)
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
