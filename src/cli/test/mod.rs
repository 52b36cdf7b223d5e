//! `gridplay test`.

mod junit;
#[cfg(feature = "marking")]
pub mod outside;
mod sourced;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::args::TestArgs;
use super::jobs::in_parallel;
use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::base::words::quoted;
use crate::files::{Files, io_problem};
use crate::host::threads::relay_fatal_signals;
use crate::host::walk::Walk;
use crate::host::{Disk, outputs};
use crate::interp::{Frontend, Stop};
use crate::lang::load::FileKind;
use crate::terminal::console::{Console, OutputFormat};
use crate::testing::{FileReport, Options, test_file};
use crate::view::{StyledText, Tone};

/// A file's results, and how long they took.
type Timed = (FileReport, Duration);

pub fn test(args: &TestArgs, console: &mut Console) -> Result<(), Stop> {
    let Walk {
        files: paths,
        warnings,
        ..
    } = find_tests(args)?;
    console.status = u8::from(args.strict && !warnings.is_empty());
    console.warnings(warnings);
    if let Some(report) = &args.junit {
        for path in &paths {
            outputs::note_input(path);
        }
        junit::check_target(report, args.force)?;
    }
    if paths.is_empty() {
        let problem = Problem::new(Cause::NothingFound, "no tests were found");
        return Err(problem
            .with_help("scripts end in .grid, and recordings in .replay.yaml")
            .into());
    }
    let timed_reports = run_all(&paths, args, console)?;
    let cases = || {
        timed_reports
            .iter()
            .flat_map(|(file_report, _)| &file_report.cases)
    };
    if cases().next().is_none() {
        return Err(Problem::new(
            Cause::NothingFound,
            format!("no test has {} in its name", quoted(&args.filter)),
        )
        .into());
    }
    let total = cases().count();
    let failed = cases().filter(|case| !case.problems.is_empty()).count();
    let undecided = cases().filter(|case| case.undecided.is_some()).count();
    console.status |= u8::from(failed + undecided > 0);
    let written = match &args.junit {
        Some(path) => junit::write(path, &timed_reports, args.force),
        None => Ok(()),
    };

    let mut printed = Ok(());
    for (file_report, _) in &timed_reports {
        printed = printed.and(print_file(file_report, console));
    }
    let mut report = StyledText::default();
    let mut counts = format!("{} passed, {failed} failed", total - failed - undecided);
    if undecided > 0 {
        counts += &format!(", {undecided} undecided");
    }
    if args.update {
        counts += &format!(
            ", {} updated",
            timed_reports
                .iter()
                .filter(|(file_report, _)| file_report.changes.is_some())
                .count()
        );
    }
    report.end_line();
    let tone = match (failed, undecided) {
        (0, 0) => Tone::Good,
        (0, _) => Tone::Caution,
        _ => Tone::Bad,
    };
    report.line(tone, counts);
    #[cfg(feature = "marking")]
    let written = written.and(
        args.outside
            .write_evidence(&timed_reports, args.force, &mut report),
    );
    let printed = printed.and_then(|()| console.styled_remark(&report));
    written?;
    printed
}

fn print_file(report: &FileReport, console: &mut Console) -> Result<(), Stop> {
    let warnings = report.cases.iter().flat_map(|case| case.warnings.clone());
    let warnings = warnings.collect();
    let printed = match console.format {
        OutputFormat { json: true, quiet } => console.print(&report.as_json(quiet)),
        OutputFormat { quiet, .. } => console.print_styled(&report.report(quiet)),
    };
    console.warnings(warnings);
    printed
}

fn find_tests(args: &TestArgs) -> Result<Walk, Problem> {
    let is_test: fn(&Path) -> bool = match () {
        #[cfg(feature = "marking")]
        () if args.outside.wants_only_scripts() => {
            |path| FileKind::by_name(path) == Some(FileKind::Script)
        }
        () => |path| FileKind::by_name(path).is_some(),
    };
    let mut walk = Walk::default();
    for path in &args.paths {
        path.metadata()
            .map_err(|error| io_problem("read", path, &error))?;
        walk.add(path, is_test)?;
    }
    Ok(walk)
}

fn run_all(
    paths: &[PathBuf],
    args: &TestArgs,
    console: &mut Console,
) -> Result<Vec<Timed>, Problem> {
    let options = Options {
        update: args.update,
        strict: args.strict,
        trust: args.trust.trust,
        tests: &Arc::new(paths.iter().map(|path| Disk.real_path(path)).collect()),
        filter: &args.filter,
        variables: &args.variables.assignments,
        seed: Seed(args.seed),
        max_steps: args.limit.max_steps,
    };
    #[cfg(feature = "marking")]
    if let Some(reports) = args.outside.run(paths, options, console) {
        return reports;
    }
    relay_fatal_signals();
    in_parallel(
        args.jobs.unwrap_or_default().min(paths.len()),
        paths.len(),
        |bar| {
            let timed = |path: &PathBuf| {
                let start = Instant::now();
                let file_report = test_file(Rc::new(Disk), path, options, None);
                bar.inc(1);
                (file_report, start.elapsed())
            };
            let mut reports = paths.par_iter().map(timed).collect();
            sourced::drop_helpers(&mut reports);
            reports
        },
    )
}
