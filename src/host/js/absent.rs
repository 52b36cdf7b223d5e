//! Stands in for the `js` module in a build without the feature `js`. Every call is an error.

use std::path::Path;

use super::process::ProcessLimits;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::marking::Submission;
use crate::marking::matches::Program;

fn absent() -> Problem {
    Problem::new(ErrorCode::Io, "this gridplay was built without the feature `js`")
        .with_help("give a command that runs the program")
}

pub fn submission(_: &Path, _: ProcessLimits) -> Result<Box<dyn Submission + Sync>, Problem> {
    Err(absent())
}

pub use submission as submission_in_node;

pub fn player(_: &Path, _: &str, _: ProcessLimits) -> Result<Box<Program>, Problem> {
    Err(absent())
}
