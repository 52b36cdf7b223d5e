//! Marks solutions of the maze exercise, a class at a time or one case at a time.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressState};
use rayon::prelude::*;
use serde_json::json;

use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::base::words::quoted;
use crate::cli::cases;
use crate::cli::jobs::in_parallel;
use crate::cli::marking_args::GradeArgs;
use crate::files::Files;
use crate::host::external::{ExternalCommand, ExternalSubmission};
use crate::host::{Disk, js};
use crate::interp::Stop;
use crate::marking::{COURSE_COUNTS, Effort, Exam, Example, Mark, Run, Submission};
use crate::terminal::console::Console;
use crate::terminal::signals::is_interrupted;
use crate::view::{StyledText, Tone, json, printable};

/// The progress bar names a submission that has taken this long.
const SLOW: Duration = Duration::from_secs(1);

/// How the submissions are run: by `--run`, in Node, or in the embedded engine.
struct Runner<'a> {
    args: &'a GradeArgs,
    command: Option<ExternalCommand>,
    /// Set if the command cannot be run, through no fault of a student's.
    unusable: OnceLock<String>,
}

impl<'a> Runner<'a> {
    fn new(args: &'a GradeArgs) -> Result<Self, Problem> {
        if let Some(file) = args.submissions.iter().find(|path| !path.is_dir()) {
            let problem = Problem::new(ErrorCode::Io, format!("{} is no folder", file.display()));
            return Err(problem
                .with_help("a submission is the folder with its files; a hand-in needs `--lesson FILE`"));
        }
        let command =
            args.run.as_ref().map(|line| ExternalCommand::new(line, args.timeout.bounds())).transpose()?;
        Ok(Self { args, command, unusable: OnceLock::new() })
    }

    fn submission(&self, folder: &Path) -> Result<Box<dyn Submission + Sync + '_>, Problem> {
        match &self.command {
            Some(words) => Ok(Box::new(ExternalSubmission {
                words,
                folder: Disk.real_path(folder),
                unusable: &self.unusable,
                output: Default::default(),
            })),
            None if self.args.node => js::submission_in_node(folder, self.args.timeout.bounds()),
            None => js::submission(folder, self.args.timeout.engine_bounds()),
        }
    }

    fn check_usable(&self) -> Result<(), Problem> {
        self.unusable.get().map_or(Ok(()), |reason| Err(Problem::new(ErrorCode::Io, reason)))
    }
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

/// The marks, in the order of the submissions. After Ctrl-C, only those that were finished before it.
pub fn mark_solutions(
    args: &GradeArgs,
    names: &[String],
    console: &mut Console,
) -> Result<Vec<Mark>, Problem> {
    let runner = Runner::new(args)?;
    let exam = exam(args.cases.as_deref(), console)?;
    let marks = in_parallel(0, names.len() * exam.cases.len(), |bar| {
        let running = Running::shown_in(bar);
        let mark = |(folder, name): (&PathBuf, &String)| {
            if is_interrupted() {
                return Ok(None);
            }
            let submission = runner.submission(folder)?;
            let mark =
                running.during(name, || exam.mark(name, &*submission, &run_cases(&exam, &*submission, bar)));
            Ok((!is_interrupted()).then_some(mark))
        };
        args.submissions.par_iter().zip(names).with_max_len(1).map(mark).collect::<Result<Vec<_>, Problem>>()
    })?;
    runner.check_usable()?;
    Ok(marks?.into_iter().flatten().collect())
}

/// The runs, in the order of the exam's cases.
fn run_cases(exam: &Exam, submission: &(dyn Submission + Sync), bar: &ProgressBar) -> Vec<Run> {
    let run = |&index: &usize| {
        let run = submission.run(&exam.cases[index], Effort::Full);
        bar.inc(1);
        (index, run)
    };
    let runs: BTreeMap<usize, Run> = if submission.needs_cases_in_order() {
        exam.order.iter().map(run).collect()
    } else {
        exam.order.par_iter().with_max_len(1).map(run).collect()
    };
    runs.into_values().collect()
}

/// The submissions that are being marked, each with the time when its marking began.
#[derive(Clone, Default)]
struct Running(Arc<Mutex<BTreeMap<String, Instant>>>);

impl Running {
    fn shown_in(bar: &ProgressBar) -> Self {
        let running = Self::default();
        let shown = running.clone();
        let name_slowest = move |_: &ProgressState, line: &mut dyn Write| {
            if let Some((name, began)) = shown.lock().iter().min_by_key(|&(_, began)| began)
                && began.elapsed() > SLOW
            {
                let _ = write!(line, "{} has taken {} s", printable(name), began.elapsed().as_secs());
            }
        };
        bar.set_style(bar.style().with_key("remark", name_slowest));
        bar.enable_steady_tick(SLOW / 4);
        running
    }

    fn lock(&self) -> std::sync::MutexGuard<'_, BTreeMap<String, Instant>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn during<T>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        self.lock().insert(name.into(), Instant::now());
        let done = work();
        self.lock().remove(name);
        done
    }
}

/// `--case`: shows each submission's answer to one case, beside the expected one.
pub fn show_case(
    wanted: &str,
    args: &GradeArgs,
    names: &[String],
    console: &mut Console,
) -> Result<(), Stop> {
    let runner = Runner::new(args)?;
    let exam = exam(args.cases.as_deref(), console)?;
    let case = exam.cases.iter().find(|case| case.name.eq_ignore_ascii_case(wanted)).ok_or_else(|| {
        let ends = exam.cases.first().zip(exam.cases.last());
        let help = ends.map(|(first, last)| format!("the cases go from {} to {}", first.name, last.name));
        Problem::new(ErrorCode::Io, format!("there is no case {}", quoted(wanted)))
            .with_help(help.unwrap_or_default())
    })?;
    for (folder, name) in args.submissions.iter().zip(names) {
        let submission = runner.submission(folder)?;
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
            for one in run.all_attention(case) {
                text.line(Tone::Caution, printable(&one.message));
            }
            console.print_styled(&text)?;
        }
    }
    Ok(())
}
