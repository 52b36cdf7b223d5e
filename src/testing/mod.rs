//! Runs a script or a recording as a test.

mod file_report;
mod outside;
mod recording;
#[cfg(feature = "marking")]
mod step_check;
mod tester;
mod update;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use crate::base::code::ErrorCode;
use crate::base::edits::{Edit, diff, edited};
use crate::base::limits::STEPS;
use crate::base::problem::{Problem, Warning};
use crate::base::rng::Seed;
use crate::files::{Files, Guard, MemoryFiles, Replaces, rewrite};
use crate::lang::load::{FileKind, Script};
use crate::lang::{Command, Control, Stmt, StmtKind};
pub use file_report::{FileReport, TestResult};
pub use outside::{Evidence, OutsideProgram, Verdict};
use recording::test_recording;
#[cfg(feature = "marking")]
pub use step_check::{StepByStep, StepCheck};
use tester::Tester;
use update::{Edits, Scope};

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub update: bool,
    /// Warnings are failures.
    pub strict: bool,
    /// Scripts write wherever they like.
    pub trust: bool,
    /// The real paths of all the tests of this call, which no script may replace.
    pub tests: &'a Arc<BTreeSet<PathBuf>>,
    /// Only tests whose names contain this text are run. A file without named tests is matched by
    /// its path.
    pub filter: &'a str,
    /// The variables to set first, each as `NAME=VALUE`.
    pub variables: &'a [String],
    pub seed: Seed,
    pub max_steps: u64,
}

impl<'a> Options<'a> {
    /// For a script whose files are all in memory, so that it needs no guard.
    pub fn trusting(tests: &'a Arc<BTreeSet<PathBuf>>) -> Self {
        Self {
            update: false,
            strict: false,
            trust: true,
            tests,
            filter: "",
            variables: &[],
            seed: Seed::default(),
            max_steps: STEPS,
        }
    }
}

/// With a `program`, the file is played on that too.
pub fn test_file(
    files: Rc<dyn Files>,
    path: &Path,
    options: Options,
    program: Option<&mut dyn OutsideProgram>,
) -> FileReport {
    let mut file_report = FileReport {
        path: path.into(),
        ..FileReport::default()
    };
    let is_wanted = path.to_string_lossy().contains(options.filter);
    let result = match FileKind::of(&*files, path) {
        FileKind::Recording if is_wanted => {
            test_recording(files, options, program, &mut file_report)
                .map_err(|problem| vec![problem])
        }
        FileKind::Recording => Ok(()),
        _ => test_script(files, options, program, is_wanted, &mut file_report),
    };
    file_report
        .cases
        .extend(result.err().map(TestResult::of_file));
    for case in &mut file_report.cases {
        case.problems = case
            .problems
            .drain(..)
            .map(|problem| explain_not_updated(problem, options))
            .collect();
        if options.strict {
            case.problems
                .extend(case.warnings.drain(..).map(as_failure));
        }
    }
    file_report
}

fn as_failure(warning: Warning) -> Problem {
    let mut problem = Problem::new(ErrorCode::Expectation, warning.message);
    problem.help = warning.help;
    problem.place = warning.place;
    problem
        .trail
        .push("`--strict` makes this warning a failure".into());
    problem
}

/// Under `--update`, adds to a failed expectation why it was not rewritten.
fn explain_not_updated(mut problem: Problem, options: Options) -> Problem {
    if options.update && problem.code() == ErrorCode::Expectation {
        let why = "`--update` rewrites only plain values in the chosen tests, outside loops, procedures, tasks and sourced files";
        problem.trail.push(format!("not updated: {why}"));
    }
    problem
}

fn test_script(
    disk: Rc<dyn Files>,
    options: Options,
    program: Option<&mut dyn OutsideProgram>,
    is_wanted: bool,
    file_report: &mut FileReport,
) -> Result<(), Vec<Problem>> {
    let path = file_report.path.clone();
    let source = FileKind::Script
        .text(&*disk, &path)
        .map_err(|problem| vec![problem])?;
    let is_mentioned = is_wanted || source.text.contains(options.filter);
    let script = match Script::parse(source) {
        Err(_) if !is_mentioned => return Ok(()),
        Ok(script) if !is_mentioned && !may_hold_tests(&script.statements) => return Ok(()),
        parsed => parsed?,
    };
    let conclude = |run: Tester, file: TestResult, file_report: &mut FileReport| {
        file_report.cases = run.cases;
        let has_failed = !file.has_passed() && (is_wanted || run.has_tests || is_mentioned);
        match file_report.cases.last_mut() {
            Some(last) if !has_failed => last.warnings.extend(file.warnings),
            _ if has_failed || (is_wanted && !run.has_tests) => file_report.cases.push(file),
            _ => {}
        }
        Ok(())
    };
    let files: Rc<dyn Files> = if options.trust {
        Rc::clone(&disk)
    } else {
        Rc::new(Guard::new(
            Rc::clone(&disk),
            &path,
            Replaces::GameFilesExcept(Arc::clone(options.tests)),
        ))
    };
    let update = if options.update {
        corrections(&script, &files, options, is_wanted)
    } else {
        None
    };
    let Some((edits, scope)) = update else {
        let (run, file) = Tester::run(
            &script,
            files,
            options,
            None,
            program.map(|program| program as _),
        );
        return conclude(run, file, file_report);
    };
    let text = edited(&script.source.text, &edits);
    let updated =
        Script::parse(script.source.rewritten(text)).map_err(|_| vec![still_failing(&path)])?;
    let (mut second_run, mut file) = Tester::run(
        &updated,
        files,
        options,
        Some(Edits::new(&updated.source, scope)),
        None,
    );
    if second_run.edits.take().and_then(Edits::collected).is_some() {
        return Err(vec![still_failing(&path)]);
    }
    match rewrite(&*disk, &path, &script.source, &updated.source.text) {
        Ok(()) => file_report.changes = Some(diff(&script.source.text, &edits)),
        Err(problem) => file.problems.push(problem),
    }
    conclude(second_run, file, file_report)
}

fn may_hold_tests(statements: &[Stmt]) -> bool {
    statements.iter().any(|stmt| match &stmt.kind {
        StmtKind::Control(control) => {
            matches!(**control, Control::Test(..) | Control::Source(_))
                || control.blocks().into_iter().any(may_hold_tests)
        }
        StmtKind::Command(command) => {
            matches!(&**command, Command::Define(procedure) if may_hold_tests(&procedure.body))
        }
        _ => false,
    })
}

/// The edits that correct the script's failed expectations, or `None` if there is nothing to
/// correct. This trial run writes only to memory, so that the run after it starts from the same
/// files.
fn corrections(
    script: &Script,
    files: &Rc<dyn Files>,
    options: Options,
    is_wanted: bool,
) -> Option<(Vec<Edit>, Scope)> {
    let trial = |scope| {
        let trial_files = Rc::new(MemoryFiles::over(Rc::clone(files)));
        Tester::run(
            script,
            trial_files,
            options,
            Some(Edits::new(&script.source, scope)),
            None,
        )
        .0
    };
    let mut tester = trial(if is_wanted {
        Scope::WholeFile
    } else {
        Scope::NamedTests
    });
    // A path chooses only a file without named tests, and only running a file tells whether it has
    // any.
    if is_wanted && tester.has_tests && !options.filter.is_empty() {
        tester = trial(Scope::NamedTests);
    }
    let edits = tester.edits?;
    let scope = edits.scope;
    Some((edits.collected()?, scope))
}

/// The error for a script that would still need updating after an update.
fn still_failing(path: &Path) -> Problem {
    let message = format!(
        "{} was left as it is: once updated, it would still not pass",
        path.display()
    );
    Problem::new(ErrorCode::Expectation, message)
        .with_help("run it without `--update` to see what fails")
}
