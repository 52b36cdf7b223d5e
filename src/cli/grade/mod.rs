//! `gridplay grade`.

mod exercises;
mod inputs;
mod marks_folder;
mod one_case;
mod progress;
mod reports;
mod wanted_reports;
mod written;

pub use exercises::runner;

use super::marking_args::GradeArgs;
use super::usage_error;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::words::joined;
use crate::interp::{Frontend, Stop};
use crate::marking::exercises::page::is_page;
use crate::marking::platforms::{Class, Student};
use crate::marking::reports::gradescope::Privacy;
use crate::marking::reports::summary;
use crate::marking::{AttentionCode, Mark};
use crate::terminal::console::Console;
use crate::view::{StyledText, Tone, json, printable};
use exercises::Assignment;
use progress::mark_class;
use reports::Reports;
use wanted_reports::WantedReports;

pub fn grade(args: GradeArgs, console: &mut Console) -> Result<(), Stop> {
    if args.gradescope.is_some() && args.submissions.len() > 1 {
        usage_error("--gradescope is for one submission");
    }
    inputs::check_are_there(&args)?;
    let wanted = WantedReports::default().with_flags(&args);
    match (args.marks.clone(), &args.case) {
        (Some(dir), _) => marks_folder::grade(args, &dir, console),
        (None, Some(case)) => one_case::run(case, &args, &wanted, console),
        (None, None) => grade_once(&args, &wanted, console),
    }
}

/// Marks the submissions, and keeps nothing but the reports.
fn grade_once(args: &GradeArgs, wanted: &WantedReports, console: &mut Console) -> Result<(), Stop> {
    let Assignment {
        exercise,
        is_private,
        practice,
        ..
    } = exercises::assignment(args, console)?;
    let everyone = inputs::read_class(args, wanted, &*exercise, console)?;
    let chosen = everyone.index().choose(&args.only)?;
    let reports = Reports::new(args, wanted, &everyone, &chosen, Some(exercise.headings()))?;
    let class = everyone.narrowed(&chosen);
    let mark = |exercise| mark_class(exercise, &class, &|_, _| Ok(()));
    let mut marks = mark(&*exercise)?;
    marks
        .iter_mut()
        .for_each(|mark| mark.worth = reports.worth());
    let privacy = match &practice {
        Some(practice) => Privacy::Private(mark(&**practice)?.pop().map(Box::new)),
        None if is_private => Privacy::Private(None),
        None => Privacy::Public,
    };
    warn_of_mistakes(&mut marks, &class, args, console)?;
    // A report that lacks some of the class could be taken for the whole.
    let (remarks, problems) = match check_all_are_marked(&marks, &class) {
        Ok(()) => {
            reports.flag(&mut marks);
            reports.write(&marks, &privacy)
        }
        Err(problem) => (StyledText::default(), vec![problem]),
    };
    let is_one_student = class.students.len() == 1 && (!class.is_whole || !args.only.is_empty());
    show(&marks, is_one_student, &remarks, problems, console)
}

/// Prints the marks, and then what there is to say of the reports.
fn show(
    marks: &[Mark],
    is_one_student: bool,
    remarks: &StyledText,
    problems: Vec<Problem>,
    console: &mut Console,
) -> Result<(), Stop> {
    if !marks.iter().all(Mark::is_full) {
        console.status = console.status.max(1);
    }
    let printed = match marks {
        _ if console.format.json => marks
            .iter()
            .try_for_each(|mark| console.print(&json::line(&mark.as_json()))),
        [] => Ok(()),
        [only] if is_one_student => console.print_styled(&only.feedback_with_heading()),
        _ => console.print_styled(&summary(marks)),
    };
    let printed = printed
        .and_then(|()| console.notice(&advice(marks)))
        .and_then(|()| console.notice(remarks));
    problems
        .into_iter()
        .for_each(|problem| console.report(problem));
    printed
}

/// Says what the new marks show of damaged files, and of a flag that was forgotten.
fn warn_of_mistakes(
    marks: &mut [Mark],
    class: &Class,
    args: &GradeArgs,
    console: &mut Console,
) -> Result<(), Stop> {
    for mark in marks.iter_mut() {
        warn_of_damage(mark, class, console);
        if !class.is_whole && args.gradescope.is_none() {
            suggest_class(mark, console)?;
        }
    }
    suggest_page(marks, class, console)
}

/// The flags that help with what needs attention.
fn advice(marks: &[Mark]) -> StyledText {
    let mut text = StyledText::default();
    for (code, advice) in [
        (
            AttentionCode::EngineLacks,
            "To run a program that needs more than the embedded engine, use `--node`.",
        ),
        (
            AttentionCode::Unreadable,
            "Where a page could not be read, `--hints` can name its parts and its words.",
        ),
        (
            AttentionCode::TimedOut,
            "To give a slow program more time, raise `--timeout`.",
        ),
    ] {
        if marks
            .iter()
            .flat_map(|mark| &mark.attention)
            .any(|one| one.code == code)
        {
            text.line(Tone::Plain, advice);
        }
    }
    text
}

/// One mark for a whole class's folder would pass for the mark of everyone in it.
fn suggest_class(mark: &mut Mark, console: &mut Console) -> Result<(), Stop> {
    let Some(attention) = mark.copies_like_students() else {
        return Ok(());
    };
    let advice = "To mark each of them, use `--class`.";
    attention.message += &format!(" They look like different students. {advice}");
    let name = printable(&mark.student.name);
    let warning = format!(
        "{name} seems to hold several students, and this is the mark of only the best. {advice}\n"
    );
    console.notice(&StyledText::of_line(Tone::Caution, warning))
}

/// Web pages that are marked as another exercise all get nothing.
fn suggest_page(marks: &[Mark], class: &Class, console: &mut Console) -> Result<(), Stop> {
    let has_page = |student: &Student| student.open().files.keys().any(|path| is_page(path));
    if marks.iter().any(|mark| !mark.files.is_empty()) || !class.students.iter().any(has_page) {
        return Ok(());
    }
    let advice =
        "Nothing to mark was found. To mark web pages of the spaceship exercise, use `--page`.\n";
    console.notice(&StyledText::of_line(Tone::Caution, advice))
}

/// Names the submissions that Ctrl-C left without a mark.
fn check_all_are_marked(marks: &[Mark], class: &Class) -> Result<(), Problem> {
    let names = class.students.iter().map(|student| &student.identity.name);
    let missing: Vec<&String> = names
        .filter(|&name| marks.iter().all(|mark| mark.student.name != *name))
        .collect();
    if missing.is_empty() {
        return Ok(());
    }
    let message = format!(
        "stopped by Ctrl-C, so there is no mark for {}",
        joined(missing, ", ")
    );
    Err(Problem::new(ErrorCode::Interrupted, printable(&message))
        .with_help("no report was written"))
}

fn warn_of_damage(mark: &mut Mark, class: &Class, console: &mut Console) {
    let Some(mut problem) = mark.damage.take() else {
        return;
    };
    if class.is_whole {
        problem.message = format!("{}: {}", mark.student.name, problem.message);
    }
    console.status = 2;
    console.warning(problem.into());
}
