//! Marks solutions of the maze exercise, a class at a time or one case at a time.

use std::collections::BTreeMap;
use std::path::Path;

use indicatif::ProgressBar;
use rayon::prelude::*;
use serde_json::json;

use super::progress::Running;
use super::runner::{AnySubmission, Copies, Runner};
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::base::words::quoted;
use crate::cli::cases;
use crate::cli::jobs::in_parallel;
use crate::cli::marking_args::GradeArgs;
use crate::interp::Stop;
use crate::marking::copies::best_of;
use crate::marking::exercises::maze::{COURSE_COUNTS, Effort, Exam, Example, Run};
use crate::marking::platforms::{Class, Student, Work};
use crate::marking::{Attention, Mark};
use crate::terminal::console::Console;
use crate::terminal::signals::is_interrupted;
use crate::view::{StyledText, Tone, json, printable};

fn exam(dir: Option<&Path>, console: &mut Console) -> Result<Exam, Problem> {
    let Some(dir) = dir else { return Ok(Exam::new(cases::generate(COURSE_COUNTS, Seed::default()))) };
    cases::read(dir, console)?.into_exam()
}

/// The marks, in the order of the students. After Ctrl-C, only those that were finished before it.
pub fn mark_solutions(
    args: &GradeArgs,
    cases: Option<&Path>,
    class: &Class,
    console: &mut Console,
) -> Result<Vec<Mark>, Problem> {
    let runner = Runner::new(args)?;
    let exam = exam(cases, console)?;
    let marks = in_parallel(0, class.students.len() * exam.cases.len(), |bar| {
        let running = Running::shown_in(bar);
        let mark = |student: &Student| {
            if is_interrupted() {
                return Ok(None);
            }
            let mark = running.during(&student.identity.name, || {
                let work = student.open();
                let Copies { submissions, folder: _folder } = runner.copies(&work, &exam, class.is_whole)?;
                bar.inc_length(((submissions.len() - 1) * exam.cases.len()) as u64);
                Ok::<_, Problem>(
                    exam.mark_best(submissions, |submission| run_cases(&exam, submission, bar))
                        .given_to(student, &work),
                )
            })?;
            Ok((!is_interrupted()).then_some(mark))
        };
        class.students.par_iter().with_max_len(1).map(mark).collect::<Result<Vec<_>, Problem>>()
    })?;
    runner.check_usable()?;
    Ok(marks?.into_iter().flatten().collect())
}

/// The runs, in the order of the exam's cases.
fn run_cases(exam: &Exam, submission: &AnySubmission, bar: &ProgressBar) -> Vec<Run> {
    if submission.needs_cases_in_order() {
        return exam.run_in_order(submission, || bar.inc(1));
    }
    let run = |&index: &usize| {
        let run = submission.run(&exam.cases[index], Effort::Full);
        bar.inc(1);
        (index, run)
    };
    exam.order.par_iter().with_max_len(1).map(run).collect::<BTreeMap<_, _>>().into_values().collect()
}

/// `--case`: shows each submission's answer to one case, beside the expected one.
pub fn show_case(wanted: &str, args: &GradeArgs, class: &Class, console: &mut Console) -> Result<(), Stop> {
    let runner = Runner::new(args)?;
    let exam = exam(args.cases.as_deref(), console)?;
    let case = exam.cases.iter().find(|case| case.name.eq_ignore_ascii_case(wanted)).ok_or_else(|| {
        let ends = exam.cases.first().zip(exam.cases.last());
        let help = ends.map(|(first, last)| format!("the cases go from {} to {}", first.name, last.name));
        Problem::new(ErrorCode::Io, format!("there is no case {}", quoted(wanted)))
            .with_help(help.unwrap_or_default())
    })?;
    for student in &class.students {
        let (name, work) = (&student.identity.name, student.open());
        let Copies { mut submissions, folder: _folder } = runner.copies(&work, &exam, class.is_whole)?;
        let (index, several_copies) = best_copy(&runner, &work, &exam, submissions.len(), class)?;
        let (_, submission) = submissions.swap_remove(index);
        let run = submission.run(case, Effort::Full);
        let example = Example::new(case, &run, &*submission);
        runner.check_usable()?;
        if is_interrupted() {
            return Err(Problem::new(ErrorCode::Interrupted, "stopped by Ctrl-C").into());
        }
        let is_right = run.result.is_right_for(case);
        console.status = console.status.max(u8::from(!is_right));
        if args.json {
            console.print(&json::line(
                &json!({"name": name, "case": case.name, "earned": is_right, "example": example}),
            ))?;
        } else {
            let (tone, verb) = if is_right { (Tone::Good, "passes") } else { (Tone::Bad, "fails") };
            let mut text = StyledText::of_line(tone, printable(&format!("{name} {verb} {}.", case.name)));
            example.draw(&mut text);
            for one in work.attention.iter().cloned().chain(several_copies).chain(run.all_attention(case)) {
                text.line(Tone::Caution, printable(&one.message));
            }
            console.print_styled(&text)?;
        }
    }
    Ok(())
}

/// The index of the copy that gives a student's mark, of `count` copies. They are started anew for this,
/// since running them lowers their limits.
fn best_copy(
    runner: &Runner,
    work: &Work,
    exam: &Exam,
    count: usize,
    class: &Class,
) -> Result<(usize, Option<Attention>), Problem> {
    if count == 1 {
        return Ok((0, None));
    }
    let Copies { submissions, folder: _folder } = runner.copies(work, exam, class.is_whole)?;
    let numbered =
        submissions.into_iter().enumerate().map(|(index, (path, copy))| (path, (index, copy))).collect();
    let best = best_of(numbered, |(index, copy)| (exam.score(&exam.run_in_order(&copy, || {})), index));
    Ok(best.map_or((0, None), |best| (best.marked, best.attention)))
}
