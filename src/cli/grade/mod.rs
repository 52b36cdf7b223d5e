//! `gridplay grade`.

mod reports;
mod solutions;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::marking_args::GradeArgs;
use super::usage_error;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::words::joined;
use crate::files::{Files, MemoryFiles, io_problem};
use crate::host::{Disk, outputs};
use crate::interp::{Frontend, Stop};
use crate::lang::load::Script;
use crate::lesson::{Examiner, HandIn, Lesson};
use crate::marking::{Mark, summary};
use crate::recording::Replay;
use crate::terminal::console::Console;
use crate::view::{Tone, json, printable};
use reports::Reports;
use solutions::{mark_solutions, show_case};

pub fn grade(args: &GradeArgs, console: &mut Console) -> Result<(), Stop> {
    if args.gradescope.is_some() && args.submissions.len() > 1 {
        usage_error("--gradescope is for one submission");
    }
    for path in &args.submissions {
        path.metadata().map_err(|error| io_problem("read", path, &error))?;
        outputs::note_input(path);
    }
    let names = names_of(&args.submissions);
    if let Some(case) = &args.case {
        return show_case(case, args, &names, console);
    }
    let reports = Reports::new(args, &names)?;
    let marks = match &args.lesson {
        Some(lesson) => mark_hand_ins(lesson, &args.submissions, &names, console)?,
        None => mark_solutions(args, &names, console)?,
    };
    if !marks.iter().all(Mark::is_full) {
        console.status = console.status.max(1);
    }
    // A report that lacks some of the class could be taken for the whole.
    let written = check_all_are_marked(&marks, &names).and_then(|()| reports.write(&marks));
    let printed = match &marks[..] {
        _ if args.json => marks.iter().try_for_each(|mark| console.print(&json::line(&mark.as_json()))),
        [] => Ok(()),
        [only] if names.len() == 1 => console.print_styled(&only.feedback_with_heading()),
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

/// Names the submissions that Ctrl-C left without a mark.
fn check_all_are_marked(marks: &[Mark], names: &[String]) -> Result<(), Problem> {
    let missing: Vec<&String> =
        names.iter().filter(|&name| marks.iter().all(|mark| mark.name != *name)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let message = format!("stopped by Ctrl-C, so there is no mark for {}", joined(missing, ", "));
    Err(Problem::new(ErrorCode::Interrupted, printable(&message)).with_help("no report was written"))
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
