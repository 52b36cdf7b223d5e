//! Starts `.grid` scripts as players, with the disk and a clock.

use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::host::Disk;
use crate::interp::Watcher;
use crate::lang::load::{FileKind, Script};
use crate::marking::matches::{Bot, Program, ScriptBot};

/// A player that calls the procedure `name` of a script. Each game has a run of the script to
/// itself.
pub fn player(
    path: &Path,
    name: &'static str,
    seed: Seed,
    timeout: Duration,
) -> Result<Box<Program>, Problem> {
    let source = FileKind::Script.text(&Disk, path)?;
    // A parsed script cannot be shared between threads, so each game parses the text anew.
    let start = move || {
        let script = Script::parse(source.rewritten(source.text.clone()))
            .map_err(|mut problems| problems.swap_remove(0))?;
        ScriptBot::new(
            &script,
            name,
            seed,
            Rc::new(Disk),
            &TimeLimit::from_now(timeout),
        )
    };
    start()?;
    Ok(Box::new(move || -> Bot {
        let mut started = start().map_err(|problem| problem.message.clone());
        Box::new(move |board, round| {
            started.as_mut().map_err(|why| why.clone())?.answer(
                board,
                round,
                &TimeLimit::from_now(timeout),
            )
        })
    }))
}

struct TimeLimit {
    began: Instant,
    allowed: Duration,
}

impl TimeLimit {
    fn from_now(allowed: Duration) -> Self {
        Self {
            began: Instant::now(),
            allowed,
        }
    }
}

impl Watcher for TimeLimit {
    fn is_interrupted(&self) -> bool {
        self.began.elapsed() > self.allowed
    }
}
