//! How solutions are run: by `--run`, in Node, or in the embedded engine.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::cli::marking_args::GradeArgs;
use crate::files::tree::{Content, has_ending};
use crate::host::runners::command::{ExternalCommand, ExternalSubmission};
use crate::host::runners::confinement::Confinement;
use crate::host::runners::js::QuickJs;
use crate::host::runners::node::{NodeSubmission, check_node_is_installed};
use crate::host::runners::process::ProcessLimits;
use crate::host::runners::unpack::WorkFolder;
use crate::marking::copies::common_folder;
use crate::marking::exercises::maze::javascript::{self, JsSubmission, Modules};
use crate::marking::exercises::maze::{Exam, Submission};
use crate::marking::platforms::Work;

pub type AnySubmission<'a> = Box<dyn Submission + Sync + 'a>;

pub enum Runner {
    Command {
        command: ExternalCommand,
        /// Set if the command cannot be run, through no fault of a student's.
        unusable: OnceLock<String>,
    },
    /// The embedded engine finds the files to run in Node too.
    Node(QuickJs, ProcessLimits, Option<Confinement>),
    Embedded(QuickJs),
}

/// The copies of one student's solution, ready to run.
pub struct Copies<'a> {
    /// There is at least one.
    pub submissions: Vec<(String, AnySubmission<'a>)>,
    /// They run in this folder, which has to last as long as they do.
    pub folder: Option<WorkFolder>,
}

impl Runner {
    pub fn new(args: &GradeArgs) -> Result<Self, Problem> {
        let confinement = |named: &[PathBuf]| {
            let private = [&args.class, &args.roster, &args.csv, &args.feedback].into_iter().flatten();
            let private: Vec<&PathBuf> = private.chain(&args.submissions).collect();
            args.confinement.confinement(named, &Vec::from_iter(&args.cases), &private)
        };
        if let Some(line) = &args.run {
            let mut command = ExternalCommand::new(line, args.timeout.bounds())?;
            command.confinement = confinement(&command.named_paths())?;
            return Ok(Self::Command { command, unusable: OnceLock::new() });
        }
        if args.node {
            check_node_is_installed()?;
            return Ok(Self::Node(
                QuickJs::new(args.timeout.bounds())?,
                args.timeout.bounds(),
                confinement(&["node".into()])?,
            ));
        }
        Ok(Self::Embedded(QuickJs::new(args.timeout.engine_bounds())?))
    }

    /// `is_in_class` is false for a folder that the command line names, which a command then gets as it is.
    pub fn copies<'a>(&'a self, work: &Work, exam: &Exam, is_in_class: bool) -> Result<Copies<'a>, Problem> {
        let mut zipped = work.files.iter().filter(|(_, content)| matches!(content, Content::Zipped(_)));
        let in_javascript = |engine, start: &dyn Fn(Arc<Modules>) -> AnySubmission<'a>| {
            let copies = javascript::copies(work, exam, engine).into_iter();
            copies.map(|(path, modules)| (path, start(modules))).collect()
        };
        Ok(match self {
            Self::Embedded(engine) => {
                let submissions =
                    in_javascript(engine, &|modules| Box::new(JsSubmission::new(*engine, modules)));
                Copies { submissions, folder: None }
            }
            Self::Node(engine, limits, confinement) => {
                let folder =
                    WorkFolder::new(work, !zipped.any(|(path, _)| has_ending(path, &[".js", ".cjs"])))?;
                let submissions = in_javascript(engine, &|modules| {
                    Box::new(NodeSubmission::new(&folder.path, modules, *limits, confinement.as_ref()))
                });
                Copies { submissions, folder: Some(folder) }
            }
            Self::Command { command, unusable } => {
                let folder = WorkFolder::new(work, !is_in_class || zipped.next().is_none())?;
                let files: Vec<String> = work.files.keys().cloned().collect();
                // The zip's own name, and a folder that holds all of it, are not part of what the command expects.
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
                Copies { submissions: vec![(String::new(), Box::new(submission))], folder: Some(folder) }
            }
        })
    }

    pub fn check_usable(&self) -> Result<(), Problem> {
        match self {
            Self::Command { unusable, .. } if let Some(reason) = unusable.get() => {
                Err(Problem::new(ErrorCode::Io, reason))
            }
            _ => Ok(()),
        }
    }
}
