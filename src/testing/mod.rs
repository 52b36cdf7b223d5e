//! Runs a script or a recording as a test.

mod tester;
mod update;
mod verdict;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::base::code::ErrorCode;
use crate::base::problem::{Problem, Warning};
use crate::files::{Files, Guard, Memory, Overwrite, Replaces};
use crate::lang::load::{FileKind, Script};
use crate::recording::Replay;
use tester::Tester;
use update::Edits;
pub use verdict::Verdict;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub update: bool,
    /// Warnings are failures.
    pub strict: bool,
    /// Scripts write wherever they like.
    pub trust: bool,
    /// The paths that the call names, which no script replaces.
    pub named: &'a [PathBuf],
    pub max_steps: u64,
}

pub fn test_file(files: Rc<dyn Files>, path: &Path, options: Options) -> Verdict {
    let mut verdict = Verdict { path: path.into(), ..Verdict::default() };
    let result = match FileKind::of(&*files, path) {
        FileKind::Recording => test_recording(&*files, &mut verdict).map_err(|problem| vec![problem]),
        _ => test_script(files, options, &mut verdict),
    };
    let problems = result.err().unwrap_or_default();
    verdict.problems = problems.into_iter().map(|problem| not_updated(problem, options)).collect();
    if options.strict {
        verdict.problems.extend(verdict.warnings.drain(..).map(as_failure));
    }
    verdict
}

fn as_failure(warning: Warning) -> Problem {
    let mut problem = Problem::new(ErrorCode::Expectation, warning.message);
    (problem.help, problem.place) = (warning.help, warning.place);
    problem.trail.push("`--strict` makes this warning a failure".into());
    problem
}

fn test_recording(files: &dyn Files, verdict: &mut Verdict) -> Result<(), Problem> {
    let mut replay = Replay::open(files, &verdict.path)?;
    while replay.next_step()?.is_some() {}
    if let Some(place) = replay.cut_short {
        let message = format!("step {}, the last, was cut short", replay.steps + 1);
        let mut problem = Problem::new(ErrorCode::BadRecording, message);
        problem.place = Some(place);
        return Err(problem.with_help("`gridplay resume FILE` drops it and mends the file"));
    }
    if replay.steps == 0 {
        verdict.warnings.push(Warning::new(format!("{} passes, but it has no step", verdict.path.display())));
    }
    Ok(())
}

fn not_updated(mut problem: Problem, options: Options) -> Problem {
    if options.update && matches!(problem.code, ErrorCode::Expectation | ErrorCode::Diverged) {
        let why = "`--update` rewrites only plain values in a script, outside loops, tasks and sourced files";
        problem.trail.push(format!("not updated: {why}"));
    }
    problem
}

fn test_script(disk: Rc<dyn Files>, options: Options, verdict: &mut Verdict) -> Result<(), Vec<Problem>> {
    let path = verdict.path.clone();
    let script = Script::load(&*disk, &path)?;
    let files: Rc<dyn Files> = match options.trust {
        true => Rc::clone(&disk),
        false => Rc::new(Guard::new(Rc::clone(&disk), &path, Replaces::GameFilesBut(options.named))),
    };
    let Some(text) = options.update.then(|| updated_text(&script, &files, options)).flatten() else {
        return conclude(Tester::run(&script, files, options, None), verdict);
    };
    let updated = Script::parse(script.source.rewritten(text)).map_err(|_| vec![unsettled(&path)])?;
    let mut second_run = Tester::run(&updated, files, options, Some(Edits::new(&updated.source)));
    if second_run.edits.take().and_then(Edits::applied).is_some() {
        return Err(vec![unsettled(&path)]);
    }
    let (old, new) = (&script.source.text, &updated.source.text);
    match disk.write(&path, &script.source.encoding.file(new), Overwrite::Force) {
        Ok(()) => {
            let diff = similar::TextDiff::from_lines(old, new);
            verdict.changes =
                Some(diff.unified_diff().context_radius(1).missing_newline_hint(false).to_string());
        }
        Err(problem) => second_run.problems.push(problem),
    }
    conclude(second_run, verdict)
}

fn conclude(run: Tester, verdict: &mut Verdict) -> Result<(), Vec<Problem>> {
    verdict.warnings = run.warnings;
    if run.problems.is_empty() { Ok(()) } else { Err(run.problems) }
}

/// The script with true expectations, unless it has them already. This run leaves no file behind,
/// so that the one after it finds them as this one did.
fn updated_text(script: &Script, files: &Rc<dyn Files>, options: Options) -> Option<String> {
    let trial_files = Rc::new(Memory::over(Rc::clone(files)));
    Tester::run(script, trial_files, options, Some(Edits::new(&script.source))).edits?.applied()
}

fn unsettled(path: &Path) -> Problem {
    let message = format!("{} was left as it is: once updated, it would still not pass", path.display());
    Problem::new(ErrorCode::Expectation, message).with_help("run it without `--update` to see what fails")
}
