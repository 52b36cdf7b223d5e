//! A recording as a test.

use std::io::Cursor;
use std::path::Path;
use std::rc::Rc;

use super::tester::nothing_asked;
use super::{FileReport, Options, OutsideProgram, TestResult};
use crate::base::code::ErrorCode;
use crate::base::edits::{diff, edited};
use crate::base::problem::{Problem, Warning};
use crate::base::source::{Dialect, Source};
use crate::files::{Files, MemoryFiles, rewrite};
use crate::interp::{Answer, Frontend, Interpreter, OnFailure, Run, Watcher};
use crate::lang::load::{FileKind, Script};
use crate::recording::{Mended, Replay, mend};
use crate::session::{Action, Journal, Session};
use crate::view::text;

pub fn test_recording(
    files: Rc<dyn Files>,
    options: Options,
    program: Option<&mut dyn OutsideProgram>,
    report: &mut FileReport,
) -> Result<(), Problem> {
    if let Some(why) = program
        .as_ref()
        .and_then(|program| program.refuses_recordings())
    {
        report.cases.push(TestResult {
            undecided: Some(why),
            ..TestResult::default()
        });
        return Ok(());
    }
    let steps = match verified(Replay::open(&*files, &report.path)?) {
        Err(_) if options.update => update(&*files, report)?,
        verified => verified?,
    };
    let mut result = TestResult::default();
    if let Some(program) = program {
        result = played_on(program, files, &report.path)?;
    } else if steps == 0 {
        let message = format!("{} passes, but it has no step", report.path.display());
        result.warnings.push(Warning::new(message));
    }
    report.cases.push(result);
    Ok(())
}

fn played_on(
    program: &mut dyn OutsideProgram,
    files: Rc<dyn Files>,
    path: &Path,
) -> Result<TestResult, Problem> {
    let mut replay = Replay::open(&*files, path)?;
    let mut interpreter = Interpreter::new(replay.session.seed(), files);
    let mut place = None;
    program.begin_script();
    while !program.is_decided()
        && let Some(step) = replay.next_step()?
    {
        let refusal = interpreter.try_apply(step.entry.clone(), &mut drop)?.err();
        program.after_step(&mut interpreter, refusal.as_ref());
        place = program.is_decided().then(|| step.place());
    }
    let mut result = TestResult::default();
    let missing = program.missing();
    result
        .warnings
        .extend(missing.map(|missing| nothing_asked(&path.to_string_lossy(), missing)));
    result.add_verdict(program.conclude(None));
    for problem in &mut result.problems {
        problem.place.clone_from(&place);
    }
    Ok(result)
}

/// Returns the number of steps.
fn verified(mut replay: Replay) -> Result<usize, Problem> {
    while replay.next_step()?.is_some() {}
    let Some(place) = replay.cut_short else {
        return Ok(replay.steps);
    };
    let message = format!("step {}, the last, was cut short", replay.steps + 1);
    let mut problem = Problem::new(ErrorCode::BadRecording, message);
    problem.place = Some(place);
    Err(problem.with_help(
        "if you wrote it, close it with a `...` line; otherwise `gridplay resume FILE` drops it",
    ))
}

fn update(files: &dyn Files, report: &mut FileReport) -> Result<usize, Problem> {
    let path: &Path = &report.path;
    let source = FileKind::Recording.text(files, path)?;
    let Mended { edits, remarks } = mend(&source, ask_again)?;
    let text = edited(&source.text, &edits);
    let steps = verified(Replay::new(Cursor::new(text.clone()), path)?)?;
    rewrite(files, path, &source, &text)?;
    report.changes = Some(diff(&source.text, &edits));
    report.remarks = remarks;
    Ok(steps)
}

/// The note that a question leaves when it is typed at a prompt. A recording may come from anyone,
/// so the question sees no file.
fn ask_again(session: &Session, journal: &Journal, question: &str) -> Option<Action> {
    struct Prompt;
    impl Watcher for Prompt {}
    impl Frontend for Prompt {
        fn wording(&self) -> Option<fn(&Answer) -> Vec<String>> {
            Some(text::sentences)
        }
    }
    let source = Source::new("", question, 1).in_dialect(Dialect::SpaceshipPrompt);
    let script = Script::parse(source).ok()?;
    let files = Rc::new(MemoryFiles::default());
    let mut interpreter = Interpreter::continuing(session.clone(), journal.clone(), None, files);
    // An expectation that fails leaves its note too.
    let _ = Run::new(&mut interpreter, &mut Prompt, OnFailure::Stop).script(&script);
    let note = interpreter.journal().last()?;
    note.asked.is_some().then(|| note.action.clone())
}
