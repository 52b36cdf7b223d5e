//! `gridplay check`.

use super::args::CheckArgs;
use super::scripts::{load, scripts_under};
use crate::host::Disk;
use crate::interp::{Frontend, Stop};
use crate::lang::check::{self, Finding};
use crate::lang::load::FileKind;
use crate::terminal::console::Console;
use crate::view::json;

pub fn check(args: &CheckArgs, console: &mut Console) -> Result<(), Stop> {
    let mut sources = Vec::new();
    let mut unreadable = Vec::new();
    for path in scripts_under(&args.paths, console)? {
        match load(FileKind::Script, &path) {
            Ok(source) => sources.push(source),
            Err(problem) => unreadable.push((sources.len(), problem)),
        }
    }
    let mut findings = check::check(&sources, &Disk);
    for (index, problem) in unreadable.into_iter().rev() {
        findings.insert(
            index,
            vec![Finding {
                problem,
                is_error: true,
            }],
        );
    }
    for Finding { problem, is_error } in findings.into_iter().flatten() {
        if is_error {
            console.report(problem);
            continue;
        }
        if args.strict {
            console.status = console.status.max(1);
        }
        // `--json` prints only failures, and a warning is a failure only under `--strict`.
        if args.strict && args.json {
            console.print(&json::failure(&problem))?;
        }
        console.warning(problem.into());
    }
    Ok(())
}
