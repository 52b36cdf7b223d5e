//! `run`, `check` and `test`.

use std::path::{Path, PathBuf};

use super::args::{Batch, RunArgs, Start, TestArgs};
use super::{usable, usage_error};
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::base::source::Source;
use crate::files::{Overwrite, write_atomically};
use crate::interp::{Interpreter, Run, Stop};
use crate::lang::load::{FileKind, Script};
use crate::lang::{Stmt, StmtKind, Template};
use crate::session::{Action, Flaw};
use crate::terminal::console::Console;
use crate::terminal::prompt::Input;
use crate::terminal::shell::Shell;
use crate::testing::{self, Options};
use crate::view::Tone;

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn batch_interpreter(start: &Start, batch: Batch) -> Result<Interpreter, Problem> {
    let mut interpreter = Interpreter::new(Seed(start.seed.unwrap_or_default()));
    interpreter.max_steps = batch.limit.max_steps;
    start.begin_recording(&mut interpreter)?;
    Ok(interpreter)
}

pub fn run(args: &RunArgs, shell: &mut Shell) -> Result<(), Stop> {
    let has_inline = !args.inline.is_empty();
    if args.start.record.is_some() && args.files.len() + usize::from(has_inline) > 1 {
        usage_error("--record takes one script, because each script runs in a session of its own");
    }
    let files = args.files.iter().map(|path| (!is_stdin(path)).then(|| Script::load(path)));
    let inline = has_inline.then(|| Some(Script::parse(Source::new("-e", args.inline.join("\n"), 1))));
    for script in files.chain(inline) {
        // After a failure the other scripts are still parsed, so that the worst status wins.
        let Ok(script) = script.map(|script| usable(script, &mut shell.console)).transpose() else {
            continue;
        };
        if shell.console.status == 0 || args.batch.keep_going {
            let mut interpreter = batch_interpreter(&args.start, args.batch)?;
            let result = match &script {
                Some(script) => Run::new(&mut interpreter, shell, args.batch.on_failure()).script(script),
                None => shell.run_pipe(&mut interpreter, args.batch.on_failure()),
            };
            shell.console.conclude(result);
        }
    }
    Ok(())
}

pub fn check(files: &[PathBuf], console: &mut Console) -> Result<(), Stop> {
    for path in files {
        if is_stdin(path) {
            let mut input = Input::piped();
            while let Some(source) = input.read("", console)? {
                check_source(&source, console);
            }
            continue;
        }
        match FileKind::Script.text(path) {
            Ok(source) => check_source(&source, console),
            Err(problem) => console.report(problem),
        }
    }
    Ok(())
}

fn check_source(source: &Source, console: &mut Console) {
    let parsed = crate::lang::parse(source);
    let mut problems = parsed.errors;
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

pub fn test(args: &TestArgs, console: &mut Console) -> Result<(), Stop> {
    let options =
        Options { update: args.update, jobs: args.jobs.unwrap_or_default(), max_steps: args.limit.max_steps };
    let verdicts = testing::run_all(testing::find(&args.paths)?, options)?;
    let failed = verdicts.iter().filter(|verdict| !verdict.problems.is_empty()).count();
    console.status = u8::from(failed > 0);
    let junit = args
        .junit
        .iter()
        .try_for_each(|path| write_atomically(path, testing::junit(&verdicts)?.as_bytes(), Overwrite::Force));

    let palette = console.palette;
    let mut report: String = verdicts.iter().map(|verdict| verdict.report(palette)).collect();
    let mut counts = format!("{} passed, {failed} failed", verdicts.len() - failed);
    if args.update {
        counts +=
            &format!(", {} updated", verdicts.iter().filter(|verdict| verdict.changes.is_some()).count());
    }
    report += &format!("\n{}\n", palette.paint(if failed > 0 { Tone::Bad } else { Tone::Good }, counts));
    let printed = console.print(&report);
    junit.map_err(Stop::from).and(printed)
}
