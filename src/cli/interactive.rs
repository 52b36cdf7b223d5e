//! The commands that a person sits at: the REPL, `play`, the viewer and `tutorial`.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use super::args::{Batch, Saving, Start};
use super::recordings::{load_journal, title};
use super::scripts::batch_interpreter;
use super::usable;
use crate::base::rng::Seed;
use crate::interp::{Frontend, Interpreter, OnFailure, Run, Stop};
use crate::lang::load::{FileKind, Script, load_maze};
use crate::recording::{Autosave, Timeline};
use crate::session::Action;
use crate::terminal::console::Console;
use crate::terminal::prompt::is_interactive;
use crate::terminal::shell::Shell;
use crate::terminal::{screen, tutorial};

/// Drawn seeds stay below this, so that one is easy to type again.
const DRAWN_SEEDS: u64 = 1_000_000;

fn seed_to_play(start: &Start) -> Seed {
    Seed(start.seed.unwrap_or_else(|| (RandomState::new().hash_one(()) % DRAWN_SEEDS) as i64))
}

pub fn repl(start: &Start, saving: Saving, batch: Batch, shell: &mut Shell) -> Result<(), Stop> {
    if !is_interactive() {
        return shell.run_pipe(&mut batch_interpreter(start, batch)?, batch.on_failure());
    }
    let mut interpreter = Interpreter::new(seed_to_play(start));
    (interpreter.autosave, interpreter.max_steps) = (saving.autosave(), batch.limit.max_steps);
    start.begin_recording(&mut interpreter)?;
    shell.greet(&interpreter)?;
    shell.repl(&mut interpreter)
}

pub fn play(file: Option<&Path>, start: &Start, saving: Saving, console: &mut Console) -> Result<(), Stop> {
    screen::check_available()?;
    let mut interpreter = Interpreter::new(seed_to_play(start));
    match file.map(|path| (path, FileKind::of(path))) {
        None => {}
        Some((path, FileKind::Recording)) => {
            interpreter = Interpreter::after(load_journal(path, console)?);
            start.seed.map(|seed| interpreter.apply(Action::Seed(Seed(seed)), drop)).transpose()?;
        }
        Some((path, FileKind::Maze | FileKind::Moves)) => {
            let (maze, warnings) = load_maze(path)?;
            warnings.into_iter().for_each(|warning| console.warning(warning));
            interpreter.apply(Action::MazeLayout(Box::new(maze)), drop)?;
        }
        Some((path, FileKind::Script)) => {
            let script = usable(Script::load(path), console)?;
            // A script was written for the seed of a batch run.
            interpreter = Interpreter::new(Seed(start.seed.unwrap_or_default()));
            console.format.quiet = true;
            match Run::new(&mut interpreter, console, OnFailure::Stop).script(&script) {
                Ok(()) | Err(Stop::Quit) => console.format.quiet = false,
                failed => return failed,
            }
        }
    }
    start.begin_recording(&mut interpreter)?;
    play_on(interpreter, saving, console)
}

fn play_on(mut interpreter: Interpreter, saving: Saving, console: &mut Console) -> Result<(), Stop> {
    interpreter.autosave = saving.autosave();
    console.flush()?;
    screen::play(&mut interpreter)?.into_iter().for_each(|warning| console.warning(warning));
    match interpreter.autosave {
        Autosave::On(_) => console.remark("`gridplay resume` carries on from here."),
        Autosave::Off | Autosave::Waiting => Ok(()),
    }
}

pub fn view(path: &Path, saving: Saving, console: &mut Console) -> Result<(), Stop> {
    let journal = load_journal(path, console)?;
    match screen::view(&Timeline::new(&journal), &title(path))? {
        Some(steps) => play_on(Interpreter::after(journal.filtered(|index| index < steps)), saving, console),
        None => Ok(()),
    }
}

pub fn tutorial(file: Option<&Path>, Shell { console, input }: &mut Shell) -> Result<(), Stop> {
    match file {
        Some(path) => tutorial::own(&usable(Script::load(path), console)?, console, input),
        None => tutorial::built_in(console, input),
    }
}
