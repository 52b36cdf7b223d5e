//! `gridplay grade`.

mod inputs;
mod pages;
mod progress;
mod reports;
mod runner;
mod solutions;
mod written;

use std::path::Path;
use std::rc::Rc;

use super::marking_args::GradeArgs;
use super::usage_error;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::words::joined;
use crate::files::MemoryFiles;
use crate::files::tree::Content;
use crate::host::Disk;
use crate::interp::{Frontend, Stop};
use crate::lang::load::Script;
use crate::lesson::Lesson;
use crate::marking::exercises::lesson::Examiner;
use crate::marking::exercises::page::is_page;
use crate::marking::platforms::{Class, Student};
use crate::marking::reports::gradescope::Privacy;
use crate::marking::reports::summary;
use crate::marking::{AttentionCode, Mark};
use crate::recording::Replay;
use crate::terminal::console::Console;
use crate::view::{StyledText, Tone, json, printable};
use reports::Reports;
use solutions::{mark_solutions, show_case};

pub fn grade(args: &GradeArgs, console: &mut Console) -> Result<(), Stop> {
    if args.gradescope.is_some() && args.submissions.len() > 1 {
        usage_error("--gradescope is for one submission");
    }
    let class = inputs::read_class(args)?;
    if class.is_whole {
        console.notice(&StyledText::of_line(
            Tone::Plain,
            format_args!("{}\n", printable(&class.description())),
        ))?;
    }
    if args.run.is_some() || args.node {
        console.warnings(Vec::from_iter(args.confinement.warning()));
    }
    if let Some(case) = &args.case {
        return show_case(case, args, &class, console);
    }
    let reports = Reports::new(args, &class)?;
    let mut marks = match &args.lesson {
        Some(lesson) => mark_hand_ins(lesson, &class, console)?,
        None if args.page => pages::mark_pages(args, &class, console)?,
        None => mark_solutions(args, args.cases.as_deref(), &class, console)?,
    };
    marks.iter_mut().for_each(|mark| mark.worth = reports.worth());
    let privacy = match (&args.gradescope, &args.cases, &args.checks) {
        (Some(_), Some(_), _) => {
            Privacy::Private(mark_solutions(args, None, &class, console)?.pop().map(Box::new))
        }
        (_, _, Some(_)) => Privacy::Private(None),
        _ => Privacy::Public,
    };
    if !class.is_whole && args.gradescope.is_none() {
        marks.iter_mut().try_for_each(|mark| suggest_class(mark, console))?;
    }
    if !args.page && args.lesson.is_none() {
        suggest_page(&marks, &class, console)?;
    }
    if !marks.iter().all(Mark::is_full) {
        console.status = console.status.max(1);
    }
    // A report that lacks some of the class could be taken for the whole.
    let (remarks, problems) = match check_all_are_marked(&marks, &class) {
        Ok(()) => {
            reports.flag(&mut marks);
            reports.write(&marks, &privacy)
        }
        Err(problem) => (StyledText::default(), vec![problem]),
    };
    let printed = match &marks[..] {
        _ if args.json => marks.iter().try_for_each(|mark| console.print(&json::line(&mark.as_json()))),
        [] => Ok(()),
        [only] if class.students.len() == 1 && !class.is_whole => {
            console.print_styled(&only.feedback_with_heading())
        }
        _ => console.print_styled(&summary(&marks)),
    };
    let printed =
        printed.and_then(|()| console.notice(&advice(&marks))).and_then(|()| console.notice(&remarks));
    problems.into_iter().for_each(|problem| console.report(problem));
    printed
}

/// The flags that help with what needs attention.
fn advice(marks: &[Mark]) -> StyledText {
    let mut text = StyledText::default();
    for (code, advice) in [
        (
            AttentionCode::EngineLacks,
            "To run a program that needs more than the embedded engine, use `--node`.",
        ),
        (AttentionCode::TimedOut, "To give a slow program more time, raise `--timeout`."),
    ] {
        if marks.iter().flat_map(|mark| &mark.attention).any(|one| one.code == code) {
            text.line(Tone::Plain, advice);
        }
    }
    text
}

/// One mark for a whole class's folder would pass for the mark of everyone in it.
fn suggest_class(mark: &mut Mark, console: &mut Console) -> Result<(), Stop> {
    let Some(attention) = mark.copies_like_students() else { return Ok(()) };
    let advice = "To mark each of them, use `--class`.";
    attention.message += &format!(" They look like different students. {advice}");
    let name = printable(&mark.student.name);
    let warning =
        format!("{name} seems to hold several students, and this is the mark of only the best. {advice}\n");
    console.notice(&StyledText::of_line(Tone::Caution, warning))
}

/// Web pages that are marked as solutions of the maze exercise all get nothing.
fn suggest_page(marks: &[Mark], class: &Class, console: &mut Console) -> Result<(), Stop> {
    let has_page = |student: &Student| student.open().files.keys().any(|path| is_page(path));
    if marks.iter().any(|mark| !mark.files.is_empty()) || !class.students.iter().any(has_page) {
        return Ok(());
    }
    let advice = "No solution of the maze exercise was found. To mark web pages of the spaceship exercise, use `--page`.\n";
    console.notice(&StyledText::of_line(Tone::Caution, advice))
}

/// Names the submissions that Ctrl-C left without a mark.
fn check_all_are_marked(marks: &[Mark], class: &Class) -> Result<(), Problem> {
    let names = class.students.iter().map(|student| &student.identity.name);
    let missing: Vec<&String> =
        names.filter(|&name| marks.iter().all(|mark| mark.student.name != *name)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let message = format!("stopped by Ctrl-C, so there is no mark for {}", joined(missing, ", "));
    Err(Problem::new(ErrorCode::Interrupted, printable(&message)).with_help("no report was written"))
}

/// A hand-in that is damaged is reported, and marked as far as it can be read.
fn mark_hand_ins(lesson: &Path, class: &Class, console: &mut Console) -> Result<Vec<Mark>, Stop> {
    let lesson = Lesson::own(console.ok_or_report(Script::load(&Disk, lesson))?);
    let examiner = Examiner::new(&lesson, Rc::new(MemoryFiles::over(Rc::new(Disk))))
        .inspect_err(|_| console.status = 2)?;
    let mut marks = Vec::new();
    for student in &class.students {
        let work = student.open();
        let (mark, damage) = match work.files.first_key_value() {
            // A student who is only one file has that as their hand-in, whatever it is called.
            Some((name, Content::Stored(files, path)))
                if work.folder.is_none() && work.files.len() == 1 && !class.is_whole =>
            {
                examiner.mark_recording(name, Replay::open(*files, path))
            }
            _ => examiner.mark_work(&work),
        };
        if let Some(mut problem) = damage {
            if class.is_whole {
                problem.message = format!("{}: {}", student.identity.name, problem.message);
            }
            console.status = 2;
            console.warning(problem.into());
        }
        marks.push(mark.given_to(student, &work));
    }
    Ok(marks)
}
