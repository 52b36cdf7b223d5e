//! Creates the interpreter that `--seed`, `--record` and `--robots` ask for.

use std::rc::Rc;

use super::args::{BatchArgs, StartArgs};
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::files::Overwrite;
use crate::host::{Disk, outputs, random_seed};
use crate::interp::Interpreter;

/// Without marking there is no `--robots`.
#[cfg(not(feature = "marking"))]
impl super::args::OpponentArgs {
    pub fn join(&self, _: &mut Interpreter) -> Result<(), Problem> {
        Ok(())
    }
}

impl StartArgs {
    /// An interpreter for a batch run, already recording if `--record` is given. The seed defaults
    /// to 0.
    pub fn batch_interpreter(&self, batch: BatchArgs) -> Result<Interpreter, Problem> {
        let mut interpreter = Interpreter::new(Seed(self.seed.unwrap_or_default()), Rc::new(Disk));
        interpreter.max_steps = batch.limit.max_steps;
        self.prepare(&mut interpreter)?;
        Ok(interpreter)
    }

    /// An interpreter for a person to play with. The seed defaults to a random one.
    pub fn interactive_interpreter(&self) -> Interpreter {
        Interpreter::new(self.seed.map_or_else(random_seed, Seed), Rc::new(Disk))
    }

    /// Starts the robots of `--robots`, and the recording of `--record`.
    pub fn prepare(&self, interpreter: &mut Interpreter) -> Result<(), Problem> {
        self.opponent.join(interpreter)?;
        match &self.record {
            Some(path) => outputs::prepare(path)
                .and_then(|()| interpreter.record(path, Overwrite::when(self.force))),
            None => Ok(()),
        }
    }
}
