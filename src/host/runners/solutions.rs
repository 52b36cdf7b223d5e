//! How solutions are run: by `--run`, in Node, or in the embedded engine.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::files::tree::{Content, has_ending};
use crate::host::runners::command::{ExternalCommand, ExternalSubmission};
use crate::host::runners::confinement::Confinement;
use crate::host::runners::js::QuickJs;
use crate::host::runners::node::{NodeSubmission, check_node_is_installed};
use crate::host::runners::process::ProcessLimits;
use crate::host::runners::unpack::WorkFolder;
use crate::marking::Tick;
use crate::marking::copies::common_folder;
use crate::marking::exercises::maze::javascript::{self, JsSubmission, Modules};
use crate::marking::exercises::maze::{Effort, Exam, Programs, Run, Runner, Submission};
use crate::marking::platforms::{Class, Work};

pub type AnySubmission<'a> = Box<dyn Submission + Sync + 'a>;

pub enum HostRunner {
    Command {
        command: ExternalCommand,
        /// Set if the command cannot be run, through no fault of a student's.
        unusable: OnceLock<String>,
    },
    /// The embedded engine finds the files to run in Node too.
    Node(QuickJs, ProcessLimits, Option<Confinement>),
    Embedded(QuickJs),
}

type Confined = Result<Option<Confinement>, Problem>;

impl HostRunner {
    /// `confine` gets the program, and the paths that the command names.
    pub fn command(
        line: &str,
        limits: ProcessLimits,
        confine: impl Fn(&[PathBuf]) -> Confined,
    ) -> Result<Self, Problem> {
        let mut command = ExternalCommand::new(line, limits)?;
        command.confinement = confine(&command.named_paths())?;
        Ok(Self::Command {
            command,
            unusable: OnceLock::new(),
        })
    }

    pub fn node(
        limits: ProcessLimits,
        confine: impl Fn(&[PathBuf]) -> Confined,
    ) -> Result<Self, Problem> {
        check_node_is_installed()?;
        Ok(Self::Node(
            QuickJs::new(limits)?,
            limits,
            confine(&["node".into()])?,
        ))
    }

    pub fn embedded(limits: ProcessLimits) -> Result<Self, Problem> {
        Ok(Self::Embedded(QuickJs::new(limits)?))
    }

    pub fn check_usable(&self) -> Result<(), Problem> {
        match self {
            Self::Command { unusable, .. } if let Some(reason) = unusable.get() => {
                Err(Problem::new(Cause::System, reason))
            }
            _ => Ok(()),
        }
    }
}

impl Runner for HostRunner {
    type Guard = Option<WorkFolder>;
    type Program<'a> = AnySubmission<'a>;

    fn programs<'a>(
        &'a self,
        work: &Work,
        exam: &Exam,
        class: &Class,
    ) -> Result<Programs<'a, Self>, Problem> {
        // A command gets a folder that the command line names as it is.
        let is_in_class = class.is_whole;
        let mut zipped = work
            .files
            .iter()
            .filter(|(_, content)| matches!(content, Content::Zipped(_)));
        let in_javascript = |engine, start: &dyn Fn(Arc<Modules>) -> AnySubmission<'a>| {
            let copies = javascript::copies(work, exam, engine).into_iter();
            copies
                .map(|(path, modules)| (path, start(modules)))
                .collect()
        };
        Ok(match self {
            Self::Embedded(engine) => {
                let submissions = in_javascript(engine, &|modules| {
                    Box::new(JsSubmission::new(*engine, modules))
                });
                (submissions, None)
            }
            Self::Node(engine, limits, confinement) => {
                let folder = WorkFolder::new(
                    work,
                    !zipped.any(|(path, _)| has_ending(path, &[".js", ".cjs"])),
                )?;
                let submissions = in_javascript(engine, &|modules| {
                    Box::new(NodeSubmission::new(
                        &folder.path,
                        modules,
                        *limits,
                        confinement.as_ref(),
                    ))
                });
                (submissions, Some(folder))
            }
            Self::Command { command, unusable } => {
                let folder = WorkFolder::new(work, !is_in_class || zipped.next().is_none())?;
                let files: Vec<String> = work.files.keys().cloned().collect();
                // The zip's own name, and a folder that holds all of it, are not part of what the
                // command expects.
                let inner = if folder.is_temporary || is_in_class {
                    common_folder(files.iter().map(String::as_str))
                } else {
                    ""
                };
                let path = folder.path.join(inner).components().collect();
                let submission = ExternalSubmission {
                    words: command,
                    folder: path,
                    files,
                    unusable,
                    output: Default::default(),
                };
                (vec![(String::new(), Box::new(submission))], Some(folder))
            }
        })
    }

    fn run_cases(
        &self,
        exam: &Exam,
        program: &AnySubmission,
        tick: Tick,
    ) -> Result<Vec<Run>, Problem> {
        if program.needs_cases_in_order() {
            return Ok(exam.run_in_order(program, tick));
        }
        let run = |&index: &usize| (index, program.run(&exam.cases[index], Effort::Full));
        let runs: BTreeMap<_, _> = exam
            .order
            .par_iter()
            .with_max_len(1)
            .map(run)
            .inspect(|_| tick())
            .collect();
        self.check_usable().map(|()| runs.into_values().collect())
    }
}
