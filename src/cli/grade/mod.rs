//! `gridplay grade`.

mod reports;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::jobs::in_parallel;
use super::marking_args::GradeArgs;
use super::{cases, usage_error};
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::files::{Files, MemoryFiles, io_problem};
use crate::host::external::{ExternalCommand, ExternalSubmission};
use crate::host::{Disk, js, outputs};
use crate::interp::{Frontend, Stop, Watcher};
use crate::lang::load::Script;
use crate::lesson::{Examiner, HandIn, Lesson};
use crate::marking::{COURSE_COUNTS, Effort, Exam, Mark, Submission, summary};
use crate::recording::Replay;
use crate::terminal::console::Console;
use crate::view::{Tone, json, printable};
use reports::Reports;

pub fn grade(args: &GradeArgs, console: &mut Console) -> Result<(), Stop> {
    if args.gradescope.is_some() && args.submissions.len() > 1 {
        usage_error("--gradescope is for one submission");
    }
    for path in &args.submissions {
        path.metadata().map_err(|error| io_problem("read", path, &error))?;
        outputs::note_input(path);
    }
    let names = names_of(&args.submissions);
    let reports = Reports::new(args, &names)?;
    let marks = match &args.lesson {
        Some(lesson) => mark_hand_ins(lesson, &args.submissions, &names, console)?,
        None => mark_solutions(args, &names, console)?,
    };
    if !marks.iter().all(Mark::is_full) {
        console.status = console.status.max(1);
    }
    let written = reports.write(&marks);
    let printed = match &marks[..] {
        _ if args.json => marks.iter().try_for_each(|mark| console.print(&json::line(&mark.as_json()))),
        [only] => console.print_styled(&only.feedback_with_heading()),
        _ => console.print_styled(&summary(&marks)),
    };
    written?;
    printed
}

/// Names each submission after its folder or file. Submissions that would share a name keep their whole
/// paths.
fn names_of(paths: &[PathBuf]) -> Vec<String> {
    let short = |path: &PathBuf| {
        let name = path
            .file_name()
            .map(Into::into)
            .or_else(|| Disk.real_path(path).file_name().map(std::ffi::OsStr::to_owned));
        name.unwrap_or_default().to_string_lossy().trim_end_matches(".replay.yaml").to_owned()
    };
    let names: Vec<String> = paths.iter().map(short).collect();
    let is_shared =
        |name: &String| names.iter().filter(|other| other.to_lowercase() == name.to_lowercase()).count() > 1;
    names
        .iter()
        .zip(paths)
        .map(|(name, path)| if is_shared(name) { path.to_string_lossy().into() } else { name.clone() })
        .collect()
}

fn exam(dir: Option<&Path>, console: &mut Console) -> Result<Exam, Problem> {
    let Some(dir) = dir else { return Ok(Exam::new(cases::generate(COURSE_COUNTS, Seed::default()))) };
    let (cases, wrong) = cases::read(dir, console)?;
    match wrong.first() {
        Some(first) => Err(Problem::new(ErrorCode::BadMaze, &first.message)
            .with_help("`gridplay cases --check DIR` shows every wrong one")),
        None => Ok(Exam::new(cases)),
    }
}

fn mark_solutions(args: &GradeArgs, names: &[String], console: &mut Console) -> Result<Vec<Mark>, Problem> {
    if let Some(file) = args.submissions.iter().find(|path| !path.is_dir()) {
        let problem = Problem::new(ErrorCode::Io, format!("{} is no folder", file.display()));
        return Err(
            problem.with_help("a submission is the folder with its files; a hand-in needs `--lesson FILE`")
        );
    }
    let exam = exam(args.cases.as_deref(), console)?;
    let unusable = OnceLock::new();
    let words =
        args.run.as_ref().map(|line| ExternalCommand::new(line, args.timeout.bounds())).transpose()?;
    let marks = in_parallel(0, names.len() * exam.cases.len(), |bar| {
        let mark = |(folder, name): (&PathBuf, &String)| {
            let submission: Box<dyn Submission> = match &words {
                Some(words) => Box::new(ExternalSubmission {
                    words,
                    folder: Disk.real_path(folder),
                    unusable: &unusable,
                    slowest_micros: 0.into(),
                }),
                None => js::submission(folder)?,
            };
            let answers =
                exam.cases.par_iter().with_max_len(1).map(|case| submission.answer(case, Effort::Full));
            Ok(exam.mark(name, &*submission, &answers.inspect(|_| bar.inc(1)).collect::<Vec<_>>()))
        };
        args.submissions.par_iter().zip(names).with_max_len(1).map(mark).collect()
    })?;
    if console.is_interrupted() {
        return Err(Problem::new(ErrorCode::Interrupted, "stopped by Ctrl-C, so no marks are given"));
    }
    match unusable.into_inner() {
        Some(reason) => Err(Problem::new(ErrorCode::Io, reason)),
        None => marks,
    }
}

/// A hand-in that is damaged is reported, and marked as far as it can be read.
fn mark_hand_ins(
    lesson: &Path,
    paths: &[PathBuf],
    names: &[String],
    console: &mut Console,
) -> Result<Vec<Mark>, Stop> {
    let lesson = Lesson::own(console.ok_or_report(Script::load(&Disk, lesson))?);
    let examiner = Examiner::new(&lesson, Rc::new(MemoryFiles::over(Rc::new(Disk))))
        .inspect_err(|_| console.status = 2)?;
    let mut marks = Vec::new();
    for (path, name) in paths.iter().zip(names) {
        let (journal, damage) = match Replay::open(&Disk, path) {
            Ok(replay) => replay.unverified(),
            Err(problem) => (Default::default(), Some(problem)),
        };
        let mut mark = examiner.mark(name, &HandIn::of_journal(&journal));
        if let Some(problem) = damage {
            mark.feedback.line(
                Tone::Bad,
                format_args!("The hand-in cannot be read to its end: {}.", printable(&problem.message)),
            );
            console.status = 2;
            console.warning(problem.into());
        }
        marks.push(mark);
    }
    Ok(marks)
}
