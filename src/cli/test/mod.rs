//! `gridplay test`.

mod junit;

use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::args::TestArgs;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::files::{Files, Overwrite};
use crate::host::Disk;
use crate::host::walk::files_under;
use crate::interp::Stop;
use crate::lang::load::FileKind;
use crate::terminal::console::Console;
use crate::testing::{Options, Verdict, test_file};
use crate::view::{Tone, Toned};

/// Enough for 64 nested blocks in each of 64 sourced files.
const STACK_BYTES: usize = 16 << 20;

pub fn test(args: &TestArgs, console: &mut Console) -> Result<(), Stop> {
    let paths = files_under(&args.paths, |path| FileKind::by_name(path).is_some())?;
    if paths.is_empty() {
        let problem = Problem::new(ErrorCode::Io, "no tests were found");
        return Err(problem.with_help("scripts end in .grid, and recordings in .replay.yaml").into());
    }
    let verdicts = run_all(&paths, args)?;
    let count =
        |is_counted: fn(&Verdict) -> bool| verdicts.iter().filter(|(verdict, _)| is_counted(verdict)).count();
    let failed = count(|verdict| !verdict.problems.is_empty());
    console.status = u8::from(failed > 0);
    let written = match &args.junit {
        Some(path) => Disk.write(path, junit::junit(&verdicts)?.as_bytes(), Overwrite::Force),
        None => Ok(()),
    };

    let mut report = Toned::default();
    for (verdict, _) in &verdicts {
        verdict.report(&mut report);
    }
    let mut counts = format!("{} passed, {failed} failed", verdicts.len() - failed);
    if args.update {
        counts += &format!(", {} updated", count(|verdict| verdict.changes.is_some()));
    }
    report.end_line();
    report.line(if failed > 0 { Tone::Bad } else { Tone::Good }, counts);
    let printed = console.print_toned(&report);
    written.map_err(Stop::from).and(printed)
}

fn run_all(paths: &[PathBuf], args: &TestArgs) -> Result<Vec<(Verdict, Duration)>, Problem> {
    let options = Options { update: args.update, max_steps: args.limit.max_steps };
    // No number of jobs, or 0, is one for each core.
    let jobs = args.jobs.unwrap_or_default().min(paths.len());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).stack_size(STACK_BYTES).build();
    let pool =
        pool.map_err(|error| Problem::new(ErrorCode::Io, format!("cannot start the test jobs: {error}")))?;
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len}").unwrap_or(ProgressStyle::default_bar());
    let bar = ProgressBar::new(paths.len() as u64).with_style(style);
    let timed = |path: &PathBuf| {
        let start = Instant::now();
        let verdict = test_file(Rc::new(Disk), path, options);
        bar.inc(1);
        (verdict, start.elapsed())
    };
    let verdicts = pool.install(|| paths.par_iter().map(timed).collect());
    bar.finish_and_clear();
    Ok(verdicts)
}
