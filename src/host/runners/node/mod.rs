//! Runs a submission in the installed Node, once for each case.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::base::cause::Cause;
use crate::base::limits::INPUT_BYTES;
use crate::base::problem::Problem;
use crate::host::cleanup::{CleanupGuard, temp_folder};
use crate::host::runners::case_output::OutputReader;
use crate::host::runners::confinement::{Access, Confinement};
use crate::host::runners::process::{Process, ProcessLimits};
use crate::marking::exercises::maze::javascript::{Modules, Outcome, QUESTION_JS, question};
use crate::marking::exercises::maze::{Case, CaseResult, Effort, PRINTED_LINES, Run, Submission};

pub struct NodeSubmission<'a> {
    confinement: Option<&'a Confinement>,
    folder: PathBuf,
    modules: Arc<Modules>,
    limits: ProcessLimits,
    output: OutputReader,
}

/// What `driver.cjs` writes.
#[derive(Deserialize)]
struct Output {
    #[serde(flatten)]
    outcome: Outcome,
    /// The student's files that were loaded.
    files: Vec<String>,
}

pub fn check_node_is_installed() -> Result<(), Problem> {
    Command::new("node")
        .arg("--version")
        .output()
        .map(drop)
        .map_err(|error| {
            Problem::new(Cause::System, format!("cannot start node: {error}"))
                .with_help("install Node, or leave out `--node`")
        })
}

impl<'a> NodeSubmission<'a> {
    /// `folder` holds the files of `modules`.
    pub fn new(
        folder: &Path,
        modules: Arc<Modules>,
        limits: ProcessLimits,
        confinement: Option<&'a Confinement>,
    ) -> Self {
        Self {
            confinement,
            folder: folder.into(),
            modules,
            limits,
            output: OutputReader::default(),
        }
    }

    /// A temporary folder with the driver and its input.
    fn prepare(&self, question: &Value) -> io::Result<(PathBuf, CleanupGuard)> {
        let input = json!({
            "folder": self.folder.to_string_lossy(), "files": self.modules.by_real_name(),
            "question": question.to_string(), "asker": QUESTION_JS,
        });
        temp_folder(&[
            ("input.json".into(), input.to_string()),
            ("driver.cjs".into(), include_str!("driver.cjs").into()),
        ])
    }

    fn try_run(&self, case: &Case, effort: Effort) -> Result<Run, CaseResult> {
        if (self.limits.is_interrupted)() {
            return Err(CaseResult::Missing("It was interrupted.".into()));
        }
        let question = question(case, &self.modules)?;
        let not_started =
            |error| CaseResult::Missing(format!("gridplay cannot start node: {error}."));
        let (scratch, _remove_on_drop) = self.prepare(&question).map_err(not_started)?;
        let mut command = Command::new("node");
        command.arg("driver.cjs").current_dir(&scratch);
        let access = self.confinement.map(|confinement| Access {
            confinement,
            submission: &self.folder,
            scratch: &scratch,
        });
        let mut process = Process::start(command, access).map_err(not_started)?;
        let printed = self.output.read(&mut process, self.limits, effort)?;
        // The program could have left a link to a file that only gridplay may read, or a pipe that
        // never ends.
        let path = scratch.join("output.json");
        let is_plain = path
            .symlink_metadata()
            .is_ok_and(|file| file.is_file() && file.len() <= INPUT_BYTES as u64);
        let output = is_plain
            .then(|| std::fs::read(path).ok())
            .flatten()
            .unwrap_or_default();
        let Output { outcome, files } = serde_json::from_slice(&output).map_err(|_| {
            CaseResult::Failed(
                process
                    .failure()
                    .unwrap_or("It ended before it gave an answer.".into()),
            )
        })?;
        files
            .iter()
            .filter(|file| self.modules.has(file))
            .for_each(|file| self.modules.note_loaded(file));
        Ok(Run {
            printed: printed.into_iter().take(PRINTED_LINES + 1).collect(),
            ..outcome.into_run(case, &self.modules)
        })
    }
}

impl Submission for NodeSubmission<'_> {
    fn run(&self, case: &Case, effort: Effort) -> Run {
        self.try_run(case, effort).unwrap_or_else(Run::from)
    }

    fn files(&self) -> Vec<String> {
        self.modules.loaded()
    }
}
