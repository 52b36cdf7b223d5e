//! Stands in for the `js` module in a build without the feature `js`. Nothing in it can be started.

use std::path::Path;
use std::rc::Rc;

use super::process::ProcessLimits;
use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::marking::exercises::maze::javascript::{Ending, Engine, Host, Limits};
use crate::marking::matches::Program;

fn absent() -> Problem {
    Problem::new(
        Cause::Unavailable,
        "this gridplay was built without the feature `js`",
    )
    .with_help("give a command that runs the program")
}

#[derive(Clone, Copy)]
pub enum QuickJs {}

impl QuickJs {
    pub fn new(_: ProcessLimits) -> Result<Self, Problem> {
        Err(absent())
    }
}

impl Engine for QuickJs {
    fn ask(&self, _: Rc<Host>, _: &str) -> Ending {
        match *self {}
    }

    fn limits(&self) -> Limits {
        match *self {}
    }
}

pub fn player(_: &Path, _: &str, _: ProcessLimits) -> Result<Box<Program>, Problem> {
    Err(absent())
}
