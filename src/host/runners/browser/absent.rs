//! Stands in for the `browser` module in a build without the feature `page`. No browser can be
//! started.

use std::path::Path;

use super::process::ProcessLimits;
use crate::base::cause::Cause;
use crate::base::problem::{Problem, Warning};
use crate::marking::exercises::page::{Site, Tab};

pub enum Browser {}

impl Browser {
    pub fn start(_: Option<&Path>, _: ProcessLimits) -> Result<(Self, Option<Warning>), Problem> {
        Err(Problem::new(
            Cause::Unavailable,
            "this gridplay was built without the feature `page`",
        ))
    }

    pub fn tab(&self, _: Site) -> Box<dyn Tab> {
        match *self {}
    }
}
