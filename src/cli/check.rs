//! `gridplay check`.

use super::scripts::is_stdin;
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::host::Disk;
use crate::interp::Stop;
use crate::lang::load::FileKind;
use crate::lang::{Stmt, StmtKind, Template};
use crate::session::{Action, Flaw};
use crate::terminal::console::Console;
use crate::terminal::prompt::Input;
use std::path::PathBuf;

pub fn check(files: &[PathBuf], console: &mut Console) -> Result<(), Stop> {
    for path in files {
        if is_stdin(path) {
            let mut input = Input::piped();
            while let Some(source) = input.read("", console)? {
                check_source(&source, console);
            }
            continue;
        }
        match FileKind::Script.text(&Disk, path) {
            Ok(source) => check_source(&source, console),
            Err(problem) => console.report(problem),
        }
    }
    Ok(())
}
fn check_source(source: &Source, console: &mut Console) {
    let parsed = crate::lang::parse(source);
    let mut problems: Vec<_> = parsed.errors.into_iter().map(|error| (error.offset, error.problem)).collect();
    if let Some(mistaken) = problems.first().and_then(|_| FileKind::Script.mistaken(source)) {
        return console.report(mistaken);
    }
    wrong_letters(&parsed.statements, source, &mut problems);
    problems.sort_by_key(|&(offset, _)| offset);
    problems.into_iter().for_each(|(_, problem)| console.report(problem));
}
/// Finds what is well formed, but would be refused in any game for one of its letters.
fn wrong_letters(statements: &[Stmt], source: &Source, problems: &mut Vec<(usize, Problem)>) {
    for stmt in statements {
        let flaw = match &stmt.kind {
            StmtKind::Act(Action::Invalid(invalid))
                if matches!(invalid.flaw, Flaw::OffGrid(..) | Flaw::RobotOffGrid | Flaw::Player(_)) =>
            {
                None
            }
            StmtKind::Act(Action::Invalid(invalid)) => Some(invalid.flaw.clone()),
            StmtKind::Template(template) if let Template::Place(Err(word), _) = &**template => {
                Some(Flaw::Kind(word.clone()))
            }
            StmtKind::Control(control) => {
                control.blocks().into_iter().for_each(|block| wrong_letters(block, source, problems));
                None
            }
            _ => None,
        };
        problems.extend(flaw.map(|flaw| {
            let (mut problem, start) =
                (Problem::from(flaw.refusal()).at(source, stmt.span.range()), stmt.span.range().start);
            problem.command = Some((stmt.to_string(), source.line_at(start)));
            (start, problem)
        }));
    }
}
