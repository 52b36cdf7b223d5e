//! A recording as a test.

use std::io::Cursor;
use std::path::Path;
use std::rc::Rc;

use super::{FileReport, Options, OutsideProgram, TestResult};
use crate::base::code::ErrorCode;
use crate::base::problem::{Problem, Warning};
use crate::files::{Files, rewrite};
use crate::lang::load::FileKind;
use crate::recording::{Mended, Replay, mend};

pub fn test_recording(
    files: Rc<dyn Files>,
    options: Options,
    program: Option<&mut dyn OutsideProgram>,
    report: &mut FileReport,
) -> Result<(), Problem> {
    if let Some(why) = program.and_then(|program| program.refuses_recordings()) {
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
    if steps == 0 {
        let message = format!("{} passes, but it has no step", report.path.display());
        result.warnings.push(Warning::new(message));
    }
    report.cases.push(result);
    Ok(())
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
    let Mended { text, remarks } = mend(&source)?;
    let steps = verified(Replay::new(Cursor::new(text.clone()), path)?)?;
    rewrite(files, path, &source, &text)?;
    report.note_changes(&source.text, &text);
    report.remarks = remarks;
    Ok(steps)
}
