//! Runs a script or a recording as a test.

mod update;
mod verdict;

use std::path::Path;
use std::rc::Rc;

use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::files::{Files, Memory, Overwrite};
use crate::interp::{Frontend, Interpreter, Mismatch, OnFailure, Run, Stop, Watcher};
use crate::lang::Stmt;
use crate::lang::load::{FileKind, Script};
use crate::recording::Replay;
use update::Edits;
pub use verdict::Verdict;

#[derive(Clone, Copy)]
pub struct Options {
    pub update: bool,
    pub max_steps: u64,
}

pub fn test_file(files: Rc<dyn Files>, path: &Path, options: Options) -> Verdict {
    let mut changes = None;
    let result = match FileKind::of(&*files, path) {
        FileKind::Recording => test_recording(&*files, path, options).map_err(|problem| vec![problem]),
        _ => test_script(files, path, options, &mut changes),
    };
    Verdict { path: path.into(), problems: result.err().unwrap_or_default(), changes }
}

fn test_recording(files: &dyn Files, path: &Path, options: Options) -> Result<(), Problem> {
    let mut replay = Replay::open(files, path)?;
    while replay.next_step().map_err(|problem| not_updated(problem, options))?.is_some() {}
    let Some(place) = replay.cut_short else { return Ok(()) };
    let mut problem =
        Problem::new(ErrorCode::BadRecording, format!("step {}, the last, was cut short", replay.steps + 1));
    problem.place = Some(place);
    Err(problem.with_help("`gridplay resume FILE` drops it and mends the file"))
}

fn not_updated(mut problem: Problem, options: Options) -> Problem {
    if options.update && matches!(problem.code, ErrorCode::Expectation | ErrorCode::Diverged) {
        problem.trail.push("not updated: `--update` rewrites only plain values in a script, outside loops, tasks and sourced files".into());
    }
    problem
}

fn test_script(
    files: Rc<dyn Files>,
    path: &Path,
    options: Options,
    changes: &mut Option<String>,
) -> Result<(), Vec<Problem>> {
    let script = Script::load(&*files, path)?;
    let Some(text) = options.update.then(|| updated_text(&script, &files, options)).flatten() else {
        return Tester::run(&script, files, options, None).outcome(options);
    };
    let updated = Script::parse(script.source.rewritten(text)).map_err(|_| vec![unsettled(path)])?;
    let mut second_run = Tester::run(&updated, Rc::clone(&files), options, Some(Edits::new(&updated.source)));
    if second_run.edits.take().and_then(Edits::applied).is_some() {
        return Err(vec![unsettled(path)]);
    }
    let (old, new) = (&script.source.text, &updated.source.text);
    match files.write(path, &script.source.encoding.file(new), Overwrite::Force) {
        Ok(()) => {
            let diff = similar::TextDiff::from_lines(old, new);
            *changes = Some(diff.unified_diff().context_radius(1).missing_newline_hint(false).to_string());
        }
        Err(problem) => second_run.problems.push(problem),
    }
    second_run.outcome(options)
}

/// The script with true expectations, unless it has them already. This run leaves no file behind,
/// so that the one after it finds them as this one did.
fn updated_text(script: &Script, files: &Rc<dyn Files>, options: Options) -> Option<String> {
    let trial_files = Rc::new(Memory::over(Rc::clone(files)));
    Tester::run(script, trial_files, options, Some(Edits::new(&script.source))).edits?.applied()
}

fn unsettled(path: &Path) -> Problem {
    Problem::new(
        ErrorCode::Expectation,
        format!("{} was left as it is: once updated, it would still not pass", path.display()),
    )
    .with_help("run it without `--update` to see what fails")
}

struct Tester<'a> {
    edits: Option<Edits<'a>>,
    problems: Vec<Problem>,
}

/// An update goes on past so many expectations that it cannot mend.
const MOST_UNMENDED: usize = 10;

impl<'a> Tester<'a> {
    fn run(script: &Script, files: Rc<dyn Files>, options: Options, edits: Option<Edits<'a>>) -> Self {
        let mut interpreter = Interpreter::new(Seed::default(), files);
        interpreter.max_steps = options.max_steps;
        let mut tester = Self { edits, problems: Vec::new() };
        let on_failure = if options.update { OnFailure::KeepGoing } else { OnFailure::Stop };
        let result = Run::new(&mut interpreter, &mut tester, on_failure).script(script);
        tester.problems.extend(result.err().and_then(Stop::into_problem));
        tester
    }

    fn outcome(self, options: Options) -> Result<(), Vec<Problem>> {
        if self.problems.is_empty() {
            return Ok(());
        }
        Err(self.problems.into_iter().map(|problem| not_updated(problem, options)).collect())
    }
}

impl Watcher for Tester<'_> {}

impl Frontend for Tester<'_> {
    /// A failed expectation changes nothing, so those after it can still be updated. After any
    /// other failure the game is not what the script means.
    fn failure(&mut self, problem: Problem) -> Result<(), Stop> {
        let is_harmless = problem.code == ErrorCode::Expectation && !problem.spoils_games;
        if !is_harmless || self.problems.len() == MOST_UNMENDED {
            return Err(Stop::Fatal(problem));
        }
        self.problems.push(problem);
        Ok(())
    }

    fn mend(&mut self, stmt: &Stmt, mismatch: &Mismatch) -> bool {
        match (&mut self.edits, &mismatch.truth) {
            (Some(edits), Some(truth)) => edits.rewrite(stmt.span, truth),
            _ => false,
        }
    }
}
