//! `replay`, `resume` and `export`.

use std::path::{Path, PathBuf};

use super::args::{Batch, ExportArgs, Saving};
use super::{usable, usage_error};
use crate::base::problem::Problem;
use crate::base::words::counted;
use crate::export::{self, Story};
use crate::files::{Overwrite, write_atomically};
use crate::interp::{Answer, Body, Frontend, Interpreter, Stop};
use crate::lang::load::{FileKind, Script};
use crate::recording::{Autosave, Recorder, Replay, Resumed};
use crate::session::Journal;
use crate::terminal::console::Console;
use crate::terminal::prompt::is_interactive;
use crate::terminal::shell::Shell;
use crate::view::{json, printable};

pub fn replay(path: &Path, console: &mut Console) -> Result<(), Stop> {
    let mut replay = Replay::open(path)?;
    while let Some(step) = replay.next_step()? {
        if console.format.quiet {
            continue;
        }
        let (command, line) = (step.entry.action.typed(), &|| step.line());
        let body = match step.result.clone().map_err(Problem::from) {
            Ok(effect) => Body::Applied(&step.entry.action, effect),
            Err(mut problem) if console.format.json => {
                problem.command = Some((command.to_string(), line()));
                console.print(&json::recorded_refusal(&problem))?;
                continue;
            }
            Err(problem) => Body::Refused(problem),
        };
        console.answer(&Answer { command, line, body, session: &replay.session, steps: replay.steps })?;
    }
    replay.cut_warning().into_iter().for_each(|warning| console.warning(warning));
    console.remark(&format!("Verified {}.", counted(replay.steps, "step")))
}

/// A recording's steps, all verified.
pub fn load_journal(path: &Path, console: &mut Console) -> Result<Journal, Problem> {
    let mut replay = Replay::open(path)?;
    let journal = replay.journal()?;
    replay.cut_warning().into_iter().for_each(|warning| console.warning(warning));
    Ok(journal)
}

pub fn resume(path: Option<PathBuf>, batch: Batch, saving: Saving, shell: &mut Shell) -> Result<(), Stop> {
    let is_own_autosave = path.is_none() && is_interactive();
    let path = path.map_or_else(Autosave::latest, Ok)?;
    let Resumed { recorder, session, journal, warning } = Recorder::resume(&path)?;
    warning.into_iter().for_each(|warning| shell.warning(warning));
    let steps = counted(journal.entries().len(), "step");
    shell.console.remark(&format!("Resumed {} after {steps}.", printable(&path.to_string_lossy())))?;
    // A session that saved itself goes on doing so, whatever `record` does meanwhile.
    let (recorder, autosave) =
        if is_own_autosave { (None, Autosave::On(recorder)) } else { (Some(recorder), saving.autosave()) };
    let mut interpreter = Interpreter::continuing(session, journal, recorder);
    interpreter.max_steps = batch.limit.max_steps;
    if !is_interactive() {
        return shell.run_pipe(&mut interpreter, batch.on_failure());
    }
    interpreter.autosave = autosave;
    shell.console.show(interpreter.session().games())?;
    shell.repl(&mut interpreter)
}

pub fn export(args: &ExportArgs, console: &mut Console) -> Result<(), Stop> {
    let is_page = match args.output.extension().map(|ending| ending.to_ascii_lowercase()) {
        Some(ending) if ending == "html" || ending == "htm" => true,
        Some(ending) if ending == "grid" => false,
        _ => usage_error("OUT has to end in .grid for a script, or in .html for a page"),
    };
    if (args.live && is_page) || (args.review && !is_page) {
        usage_error("--live is for a script (.grid), and --review is for a page (.html)");
    }
    let story = match FileKind::of(&args.file) {
        FileKind::Recording => Story::of_journal(load_journal(&args.file, console)?),
        _ => {
            Story::of_script(&usable(Script::load(&args.file), console)?, |warning| console.warning(warning))?
        }
    };
    let story = if args.clean { story.cleaned() } else { story };
    let watch = &|| console.watch();
    let text = if is_page {
        export::page(&story, &title(&args.file), args.review, watch)?
    } else {
        export::script(&story, args.live, watch)?
    };
    write_atomically(&args.output, text.as_bytes(), Overwrite::when(args.force))?;
    console.remark(&format!("Wrote {}.", printable(&args.output.to_string_lossy())))
}

/// A file's name without its folder and its endings.
pub fn title(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.strip_suffix(".replay").unwrap_or(&stem).to_owned()
}
