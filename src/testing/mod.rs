//! `gridplay test`: runs scripts and recordings as tests.

mod junit;
mod update;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::files::read_text;
use crate::interp::{Frontend, Interpreter, Mismatch, OnFailure, Run, Stop};
use crate::lang::Stmt;
use crate::lang::load::{FileKind, Script};
use crate::recording::Replay;
use crate::view::{Palette, Tone, diagnostic, printable};
pub use junit::junit;
use update::Edits;

/// Enough for 64 nested blocks in each of 64 sourced files.
const STACK_BYTES: usize = 16 << 20;

#[derive(Clone, Copy)]
pub struct Options {
    pub update: bool,
    /// 0 for one job a core.
    pub jobs: usize,
    pub max_steps: u64,
}

pub struct Verdict {
    pub path: PathBuf,
    /// Empty if the file passes.
    pub problems: Vec<Problem>,
    /// What `--update` changed, as a diff.
    pub changes: Option<String>,
    pub time: Duration,
}

/// The tests that these paths name or hold, in a fixed order.
pub fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Problem> {
    let mut found = Vec::new();
    for path in paths {
        let is_hidden = |entry: &walkdir::DirEntry| {
            entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with('.')
        };
        for entry in walkdir::WalkDir::new(path)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|entry| !is_hidden(entry))
        {
            let entry = entry.map_err(|error| {
                let unreadable = error.path().unwrap_or(path).to_owned();
                let cause = error.into_io_error().unwrap_or_else(|| std::io::ErrorKind::Other.into());
                Problem::new(ErrorCode::Io, format!("cannot read {}: {cause}", unreadable.display()))
            })?;
            if (entry.depth() == 0 || FileKind::by_name(entry.path()).is_some()) && !entry.path().is_dir() {
                found.push(entry.into_path());
            }
        }
    }
    let mut seen = rustc_hash::FxHashSet::default();
    found.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    if found.is_empty() {
        return Err(Problem::new(ErrorCode::Io, "no tests were found")
            .with_help("scripts end in .grid, and recordings in .replay.yaml"));
    }
    Ok(found)
}

pub fn run_all(paths: Vec<PathBuf>, options: Options) -> Result<Vec<Verdict>, Problem> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(options.jobs.min(paths.len()))
        .stack_size(STACK_BYTES)
        .build();
    let pool =
        pool.map_err(|error| Problem::new(ErrorCode::Io, format!("cannot start the test jobs: {error}")))?;
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len}").unwrap_or(ProgressStyle::default_bar());
    let bar = ProgressBar::new(paths.len() as u64).with_style(style);
    let verdicts = pool.install(|| {
        paths.into_par_iter().map(|path| run_one(path, options)).inspect(|_| bar.inc(1)).collect()
    });
    bar.finish_and_clear();
    Ok(verdicts)
}

fn run_one(path: PathBuf, options: Options) -> Verdict {
    let (start, mut changes) = (Instant::now(), None);
    let result = match FileKind::of(&path) {
        FileKind::Recording => test_recording(&path, options).map_err(|problem| vec![problem]),
        _ => test_script(&path, options, &mut changes),
    };
    Verdict { path, problems: result.err().unwrap_or_default(), changes, time: start.elapsed() }
}

fn test_recording(path: &Path, options: Options) -> Result<(), Problem> {
    let mut replay = Replay::open(path)?;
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

fn test_script(path: &Path, options: Options, changes: &mut Option<String>) -> Result<(), Vec<Problem>> {
    let (source, encoding) = read_text(path, ErrorCode::Syntax).map_err(|problem| vec![problem])?;
    let script = Script::parse(source)?;
    let mut interpreter = Interpreter::new(Seed::default());
    interpreter.max_steps = options.max_steps;
    let mut frontend =
        Tester { edits: options.update.then(|| Edits::new(&script.source.text)), problems: Vec::new() };
    let on_failure = if options.update { OnFailure::KeepGoing } else { OnFailure::Stop };
    if let Err(Stop::Failed(problem) | Stop::Fatal(problem)) =
        Run::new(&mut interpreter, &mut frontend, on_failure).script(&script)
    {
        frontend.problems.push(problem);
    }
    match frontend.edits.map(|edits| edits.save(path, encoding)) {
        Some(Ok(diff)) => *changes = diff,
        Some(Err(problem)) => frontend.problems.push(problem),
        None => {}
    }
    if frontend.problems.is_empty() {
        Ok(())
    } else {
        Err(frontend.problems.into_iter().map(|problem| not_updated(problem, options)).collect())
    }
}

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
        let is_harmless = problem.code == ErrorCode::Expectation
            && !problem.command.as_ref().is_some_and(|(command, _)| command.starts_with("expect error"));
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

impl Verdict {
    /// Its line, then what was changed and what fails.
    pub fn report(&self, palette: Palette) -> String {
        let (tone, word) = match (self.problems.is_empty(), &self.changes) {
            (false, _) => (Tone::Bad, "FAILED "),
            (true, Some(_)) => (Tone::Caution, "updated"),
            (true, None) => (Tone::Good, "ok     "),
        };
        let mut text = format!("{} {}\n", palette.paint(tone, word), printable(&self.path.to_string_lossy()));
        for line in self.changes.iter().flat_map(|diff| diff.lines()) {
            let tone =
                [('-', Tone::Bad), ('+', Tone::Good)].into_iter().find(|(sign, _)| line.starts_with(*sign));
            text += &format!(
                "  {}\n",
                palette.paint(tone.map_or(Tone::Faint, |(_, tone)| tone), printable(line))
            );
        }
        text + &self.problems.iter().map(|problem| diagnostic::problem(problem, palette)).collect::<String>()
    }
}
