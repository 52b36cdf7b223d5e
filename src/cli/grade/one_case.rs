//! `grade --case`: one test, with what led to its verdict.

use serde_json::json;

use super::progress::mark_class;
use super::wanted_reports::WantedReports;
use super::{exercises, inputs};
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::cli::marking_args::GradeArgs;
use crate::host::runners::HostRunner;
use crate::interp::Stop;
use crate::marking::copies::best_of;
use crate::marking::exercises::maze::{Effort, Example, MazeExercise, Runner};
use crate::marking::platforms::{Class, Work};
use crate::marking::{Attention, AttentionCode, Exercise, Mark, Point, PointOutcome, Test};
use crate::terminal::console::Console;
use crate::terminal::signals::is_interrupted;
use crate::view::{StyledText, Tone, json, printable};

/// Runs the test called `wanted` for each of the chosen students.
pub fn run(
    wanted: &str,
    args: &GradeArgs,
    reports: &WantedReports,
    console: &mut Console,
) -> Result<(), Stop> {
    let choose = |exercise: &dyn Exercise, console: &mut Console| {
        let test = Test::find(&exercise.tests(), wanted)?;
        let class = inputs::read_class(args, reports, exercise, console)?;
        Ok::<_, Stop>((test, class.narrowed(&class.index().choose(&args.only)?)))
    };
    if !args.exercise.page && args.exercise.lesson.is_none() {
        let exercise = exercises::maze(args, console)?;
        let (case, class) = choose(&exercise, console)?;
        return show_mazes(case, &exercise, &class, console);
    }
    let mut exercise = exercises::assignment(args, console)?.exercise;
    let (test, class) = choose(&*exercise, console)?;
    exercise.narrow(test);
    for mark in mark_class(&*exercise, &class, &|_, _| Ok(()))? {
        show_verdict(test, &mark, console)?;
    }
    check_is_not_stopped()
}

fn check_is_not_stopped() -> Result<(), Stop> {
    if is_interrupted() {
        return Err(Problem::new(ErrorCode::Interrupted, "stopped by Ctrl-C").into());
    }
    Ok(())
}

/// Shows the verdict that a mark has on the test with this index.
pub fn show_verdict(test: usize, mark: &Mark, console: &mut Console) -> Result<(), Stop> {
    let point = &mark.points[test];
    // These are about tests, and perhaps about others than this one.
    let attention = mark
        .attention
        .iter()
        .filter(|one| one.code != AttentionCode::Unreadable);
    show(&mark.student.name, point, None, attention.cloned(), console)
}

fn show(
    student: &str,
    point: &Point,
    example: Option<Example>,
    attention: impl Iterator<Item = Attention>,
    console: &mut Console,
) -> Result<(), Stop> {
    console.status = console.status.max(u8::from(!point.is_earned()));
    if console.format.json {
        return console.print(&json::line(&json!({
            "name": student, "case": point.name, "earned": point.is_earned(),
            "undecided": point.outcome == PointOutcome::Undecided,
            "remark": point.remark, "evidence": point.evidence, "example": example,
        })));
    }
    let (tone, verb) = match point.outcome {
        PointOutcome::Earned => (Tone::Good, "passes"),
        PointOutcome::Lost => (Tone::Bad, "fails"),
        PointOutcome::Undecided | PointOutcome::Waived => (Tone::Caution, "has no verdict on"),
    };
    let heading = format!("{student} {verb} {}.", point.name.trim_end_matches('.'));
    let mut text = StyledText::of_line(tone, printable(&heading));
    match example {
        Some(example) => example.draw(&mut text),
        None => {
            let lines = [&point.remark].into_iter().chain(&point.evidence);
            for line in lines.filter(|line| !line.is_empty()) {
                text.line(Tone::Plain, format_args!("  {}", printable(line)));
            }
        }
    }
    attention.for_each(|one| text.line(Tone::Caution, printable(&one.message)));
    console.print_styled(&text)
}

/// Shows each submission's answer to the case with this index, beside the expected one.
fn show_mazes(
    case: usize,
    exercise: &MazeExercise<HostRunner>,
    class: &Class,
    console: &mut Console,
) -> Result<(), Stop> {
    let MazeExercise { exam, runner } = exercise;
    let case = &exam.cases[case];
    for student in &class.students {
        let (name, work) = (&student.identity.name, student.open());
        let (mut submissions, _folder) = runner.programs(&work, exam, class)?;
        let (index, several_copies) = best_copy(exercise, &work, submissions.len(), class)?;
        let (_, submission) = submissions.swap_remove(index);
        let run = submission.run(case, Effort::Full);
        let example = Example::new(case, &run, &*submission);
        runner.check_usable()?;
        check_is_not_stopped()?;
        let attention = work.attention.iter().cloned().chain(several_copies);
        let attention = attention.chain(run.all_attention(case));
        show(name, &run.point(case), Some(example), attention, console)?;
    }
    Ok(())
}

/// The index of the copy that gives a student's mark, of `count` copies. They are started anew for
/// this, since running them lowers their limits.
fn best_copy(
    MazeExercise { exam, runner }: &MazeExercise<HostRunner>,
    work: &Work,
    count: usize,
    class: &Class,
) -> Result<(usize, Option<Attention>), Problem> {
    if count == 1 {
        return Ok((0, None));
    }
    let (submissions, _folder) = runner.programs(work, exam, class)?;
    let numbered = submissions
        .into_iter()
        .enumerate()
        .map(|(index, (path, copy))| (path, (index, copy)))
        .collect();
    let best = best_of(numbered, |(index, copy)| {
        Ok((exam.score(&exam.run_in_order(&copy, || {})), index))
    })?;
    Ok(best.map_or((0, None), |best| (best.marked, best.attention)))
}
