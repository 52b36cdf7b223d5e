//! Submissions and players in any language, as commands.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Instant;

use serde_json::{Value, json};

use super::case_output::OutputReader;
use super::command_line;
use super::confinement::{Access, Confinement};
use super::process::{Process, ProcessLimits};
use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::words::quoted;
use crate::host::cleanup::{self, CleanupGuard};
use crate::marking::exercises::maze::{Case, CaseResult, Effort, Run, Submission, last_maze};
use crate::marking::matches::Bot;
use crate::marking::{Attention, AttentionCode};
use crate::maze::emf::write_moves;

/// A command line, split as a shell would but run without one.
#[derive(Clone)]
pub struct ExternalCommand {
    program: String,
    arguments: Vec<String>,
    bounds: ProcessLimits,
    /// `None` if the programs are trusted.
    pub confinement: Option<Confinement>,
}

impl ExternalCommand {
    pub fn new(line: &str, bounds: ProcessLimits) -> Result<Self, Problem> {
        match command_line::split(line).as_deref() {
            Some([program, arguments @ ..]) => Ok(Self {
                program: program.clone(),
                arguments: arguments.to_vec(),
                bounds,
                confinement: None,
            }),
            _ => Err(Problem::new(
                ErrorCode::Syntax,
                format!(
                    "{} is no command: it is empty, or a quote is not closed",
                    quoted(line)
                ),
            )),
        }
    }

    /// The files that a command line names from the current folder, such as a lecturer's driver.
    pub fn local_files(line: &str) -> Vec<PathBuf> {
        let words = command_line::split(line).unwrap_or_default().into_iter();
        let local = words.filter(|word| Path::new(word).is_relative());
        local.filter_map(|word| file_called(&word)).collect()
    }

    /// The program, and each argument that is a file or a whole path.
    pub fn named_paths(&self) -> Vec<PathBuf> {
        let arguments = self.arguments.iter().filter_map(|word| {
            file_called(word).or(Some(PathBuf::from(word)).filter(|path| path.is_absolute()))
        });
        [file_called(&self.program).unwrap_or(self.program.clone().into())]
            .into_iter()
            .chain(arguments)
            .collect()
    }

    /// Starts it in `folder`.
    fn start(
        &self,
        substitute: impl Fn(&str) -> String,
        folder: &Path,
        submission: &Path,
        scratch: &Path,
    ) -> Result<Process, Problem> {
        let program = substitute(&self.program);
        let mut command = Command::new(&program);
        command
            .args(self.arguments.iter().map(|word| substitute(word)))
            .current_dir(folder);
        Process::start(
            command,
            self.confinement.as_ref().map(|confinement| Access {
                confinement,
                submission,
                scratch,
            }),
        )
        .map_err(|error| Problem::new(Cause::System, format!("cannot start {program}: {error}")))
    }

    /// Starts the command as a player. The one process answers every turn of a game.
    pub fn bot(&self) -> Result<Bot<'static>, Problem> {
        let (scratch, guard) = cleanup::temp_folder(&[]).map_err(|error| {
            Problem::new(
                Cause::File,
                format!("cannot make a temporary folder: {error}"),
            )
        })?;
        // The process is dropped before its folder.
        let mut running = (
            self.start(str::to_owned, Path::new("."), Path::new("."), &scratch)?,
            guard,
        );
        let bounds = self.bounds;
        Ok(Box::new(move |board, round| {
            // Naming the whole pair keeps the guard in the closure too.
            let running = &mut running;
            let process = &mut running.0;
            process.send_line(&json!({"board": board.rows(), "round": round}).to_string());
            let line = process.next_line(Instant::now(), bounds)?.ok_or_else(|| {
                process
                    .failure()
                    .unwrap_or("It ended without an answer.".into())
            })?;
            Ok(serde_json::from_str(&line).unwrap_or_else(|_| Value::from(line.trim())))
        }))
    }
}

/// The whole path of the file that a word names in the current folder.
fn file_called(word: &str) -> Option<PathBuf> {
    std::path::absolute(word).ok().filter(|path| path.is_file())
}

/// A path to `folder` that `sh -c` reads as one word, whatever its student is called.
fn plainly_named(folder: &Path, scratch: &Path) -> std::io::Result<PathBuf> {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "/._-".contains(symbol);
    if cfg!(not(unix))
        || folder
            .to_str()
            .is_some_and(|path| path.chars().all(is_plain))
    {
        return Ok(folder.into());
    }
    let link = scratch.join(".submission");
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder, &link)?;
    Ok(link)
}

/// A folder that is marked by running a command once for each case.
pub struct ExternalSubmission<'a> {
    pub words: &'a ExternalCommand,
    pub folder: PathBuf,
    /// All the submission's files, since gridplay cannot tell which of them the command uses.
    pub files: Vec<String>,
    /// Set if the command cannot be run, through no fault of the student's.
    pub unusable: &'a OnceLock<String>,
    pub output: OutputReader,
}

impl ExternalSubmission<'_> {
    /// Writes the case's files to a temporary folder, which lasts as long as the guard, and starts
    /// the command there. The outer error is from writing, and the inner one from starting.
    fn start(&self, case: &Case) -> std::io::Result<(Result<Process, Problem>, CleanupGuard)> {
        let file = |ending: &str, text| (format!("part{}.{ending}", case.part), text);
        let files = [
            file("maze.emf", case.maze_file()),
            file("moves.emf", write_moves(&case.moves)),
            file("emf", case.tuple_file()),
        ];
        let (scratch, guard) = cleanup::temp_folder(&files)?;
        let mut values = vec![("{part}", case.part.to_string())];
        for (placeholder, (name, _)) in ["{maze}", "{moves}", "{both}"].into_iter().zip(&files) {
            values.push((placeholder, scratch.join(name).to_string_lossy().into()));
        }
        values.push((
            "{dir}",
            plainly_named(&self.folder, &scratch)?
                .to_string_lossy()
                .into(),
        ));
        // The command runs in another folder, and must still find the files that it names.
        let substitute = |word: &str| match file_called(word) {
            Some(path) => path.to_string_lossy().into(),
            None => values
                .iter()
                .fold(word.to_owned(), |word, (placeholder, value)| {
                    word.replace(placeholder, value)
                }),
        };
        Ok((
            self.words
                .start(substitute, &scratch, &self.folder, &scratch),
            guard,
        ))
    }

    fn answer(&self, case: &Case, effort: Effort) -> Result<CaseResult, CaseResult> {
        if (self.words.bounds.is_interrupted)() {
            return Err(CaseResult::Missing("It was interrupted.".into()));
        }
        let unusable = |why: String| CaseResult::Missing(self.unusable.get_or_init(|| why).clone());
        let (started, _scratch) = self.start(case).map_err(|error| {
            unusable(format!(
                "cannot write a case to a temporary folder: {error}"
            ))
        })?;
        let mut process = started.map_err(|problem| {
            if self.words.program.contains("{dir}") {
                CaseResult::Missing(format!("gridplay {}.", problem.message))
            } else {
                unusable(problem.message.clone())
            }
        })?;
        let lines = self.output.read(&mut process, self.words.bounds, effort)?;
        match (
            last_maze(&lines, case.size()).map(CaseResult::Maze),
            process.failure(),
        ) {
            (Some(answer), failure) if failure.is_none() || answer.is_right_for(case) => Ok(answer),
            (_, failure) => Err(CaseResult::Failed(
                failure.unwrap_or("It printed no maze.".into()),
            )),
        }
    }
}

impl Submission for ExternalSubmission<'_> {
    fn run(&self, case: &Case, effort: Effort) -> Run {
        self.answer(case, effort).map_or_else(Run::from, Run::from)
    }

    fn files(&self) -> Vec<String> {
        self.files.clone()
    }

    fn if_never_answered(&self) -> Option<Attention> {
        let message = "The command failed in every case, which may be because it was confined. It can write \
                       only to the folder that it starts in, and `--allow` lets it read more.";
        let attention = Attention {
            code: AttentionCode::NeverAnswered,
            message: message.into(),
        };
        (self.words.confinement.is_some() && !self.files.is_empty()).then_some(attention)
    }
}
