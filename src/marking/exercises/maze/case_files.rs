//! Cases as files: `NAME.maze.emf`, `NAME.moves.emf` and `NAME.solution`.

use std::path::PathBuf;

use super::{Case, Exam};
use crate::base::code::ErrorCode;
use crate::base::problem::{Problem, Warning};
use crate::files::{Files, PathKind};
use crate::lang::load::{load_maze, load_moves};
use crate::maze::Part;
use crate::maze::emf::write_moves;

pub const MAZE_SUFFIX: &str = ".maze.emf";

/// A folder has a file of this name while cases are written into it.
pub const UNFINISHED: &str = "unfinished.txt";

/// The files of a case, each as its name and its text.
pub fn files_of(case: &Case) -> [(String, String); 3] {
    let texts = [
        (MAZE_SUFFIX, case.maze_file()),
        (".moves.emf", write_moves(&case.moves)),
        (".solution", case.expected().join("\n") + "\n"),
    ];
    texts.map(|(suffix, text)| (format!("{}{suffix}", case.name), text))
}

/// Cases that have been read from files.
#[derive(Default)]
pub struct CaseFiles {
    pub cases: Vec<Case>,
    /// A problem for each wrong `.solution` file. That file is optional.
    pub wrong_solutions: Vec<Problem>,
    pub warnings: Vec<Warning>,
}

impl CaseFiles {
    /// Reads the case of each path in `mazes`, all of which end in [`MAZE_SUFFIX`].
    pub fn read(files: &dyn Files, mazes: &[PathBuf]) -> Result<Self, Problem> {
        let mut read = Self::default();
        let unusable = |message| Problem::new(ErrorCode::BadMaze, message);
        for path in mazes {
            let marker = path.with_file_name(UNFINISHED);
            if files.find(&marker) != PathKind::Nothing {
                return Err(unusable(format!(
                    "the writing of these cases was cut short, as {} shows",
                    marker.display()
                ))
                .with_shell_help("run the same `gridplay cases` again"));
            }
            let file = path.file_name().unwrap_or_default().to_string_lossy();
            let name = &file[..file.len() - MAZE_SUFFIX.len()];
            let part = Part::in_name(name).ok_or_else(|| {
                unusable(format!(
                    "{} names no part, as part01test01{MAZE_SUFFIX} does",
                    path.display()
                ))
            })?;
            let [moves_path, solution] = ["moves.emf", "solution"]
                .map(|suffix| path.with_file_name(format!("{name}.{suffix}")));
            let (maze, warnings) = load_maze(files, path)?;
            let (moves, more_warnings) = load_moves(files, &moves_path)?;
            read.warnings.extend([warnings, more_warnings].concat());
            if moves.is_empty() && !part.has_many_moves() {
                return Err(unusable(format!(
                    "{} has no move, and this part needs one",
                    moves_path.display()
                )));
            }
            let case = Case::new(name.into(), part, &maze, moves);
            if files.find(&solution) != PathKind::Nothing {
                let problem = Problem::new(
                    ErrorCode::Expectation,
                    format!("{} is wrong", solution.display()),
                );
                match load_maze(files, &solution).map(|(maze, _)| maze.rows()) {
                    Ok(rows) if rows == case.expected() => {}
                    Ok(rows) => read
                        .wrong_solutions
                        .push(problem.with_boards(case.expected(), rows)),
                    Err(unreadable) => read
                        .wrong_solutions
                        .push(problem.with_help(&unreadable.message)),
                }
            }
            read.cases.push(case);
        }

        read.cases.sort_by_key(|case| case.part);
        Ok(read)
    }

    /// Refuses cases that have a wrong solution, since students may have been shown it.
    pub fn into_exam(self) -> Result<Exam, Problem> {
        match self.wrong_solutions.first() {
            Some(first) => Err(Problem::new(ErrorCode::BadMaze, &first.message)
                .with_shell_help("`gridplay cases --check DIR` shows every wrong one")),
            None => Ok(Exam::new(self.cases)),
        }
    }
}
