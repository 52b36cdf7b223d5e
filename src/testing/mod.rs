//! Runs a script or a recording as a test.

mod update;
mod verdict;

use std::path::Path;
use std::rc::Rc;

use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::files::{Files, Overwrite};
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
    let mut interpreter = Interpreter::new(Seed::default(), Rc::clone(&files));
    interpreter.max_steps = options.max_steps;
    let mut tester =
        Tester { edits: options.update.then(|| Edits::new(&script.source.text)), problems: Vec::new() };
    let on_failure = if options.update { OnFailure::KeepGoing } else { OnFailure::Stop };
    let result = Run::new(&mut interpreter, &mut tester, on_failure).script(&script);
    tester.problems.extend(result.err().and_then(Stop::into_problem));
    if let Some((updated, diff)) = tester.edits.and_then(Edits::applied) {
        match files.write(path, &script.source.encoding.file(&updated), Overwrite::Force) {
            Ok(()) => *changes = Some(diff),
            Err(problem) => tester.problems.push(problem),
        }
    }
    if tester.problems.is_empty() {
        Ok(())
    } else {
        Err(tester.problems.into_iter().map(|problem| not_updated(problem, options)).collect())
    }
}

impl Watcher for Tester<'_> {}

struct Tester<'a> {
    edits: Option<Edits<'a>>,
    problems: Vec<Problem>,
}

/// An update goes on past so many expectations that it cannot mend.
const MOST_UNMENDED: usize = 10;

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
        self.edits
            .as_mut()
            .zip(mismatch.truth.as_ref())
            .is_some_and(|(edits, truth)| edits.rewrite(stmt.span.range(), truth))
    }
}
