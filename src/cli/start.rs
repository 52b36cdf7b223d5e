//! The session that the flags ask for.

use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;

use super::args::{BatchArgs, StartArgs};
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::files::Overwrite;
use crate::host::{Disk, outputs};
use crate::interp::Interpreter;

/// Drawn seeds stay below this, so that one is easy to type again.
const RANDOM_SEED_LIMIT: u64 = 1_000_000;

pub fn random_seed() -> Seed {
    Seed((RandomState::new().hash_one(()) % RANDOM_SEED_LIMIT) as i64)
}

impl StartArgs {
    /// A session with seed 0, unless another is given.
    pub fn batch_interpreter(&self, batch: BatchArgs) -> Result<Interpreter, Problem> {
        let mut interpreter = Interpreter::new(Seed(self.seed.unwrap_or_default()), Rc::new(Disk));
        interpreter.max_steps = batch.limit.max_steps;
        self.begin_recording(&mut interpreter)?;
        Ok(interpreter)
    }

    /// A session with a drawn seed, unless one is given.
    pub fn interactive_interpreter(&self) -> Interpreter {
        Interpreter::new(self.seed.map_or_else(random_seed, Seed), Rc::new(Disk))
    }

    pub fn begin_recording(&self, interpreter: &mut Interpreter) -> Result<(), Problem> {
        match &self.record {
            Some(path) => {
                outputs::prepare(path).and_then(|()| interpreter.record(path, Overwrite::when(self.force)))
            }
            None => Ok(()),
        }
    }
}
