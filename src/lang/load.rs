//! Loads scripts, mazes and moves, and says so when a file is of another kind.

use std::path::Path;
use std::rc::Rc;

use crate::base::code::ErrorCode;
use crate::base::grid::Direction;
use crate::base::problem::{Problem, Warning};
use crate::base::source::Source;
use crate::base::words::lines_with_offsets;
use crate::files::{Files, PathKind, read_text};
use crate::lang::lower;
use crate::lang::program::Stmt;
use crate::maze::{Maze, MazeError, emf};

/// The name of the format in a recording's header.
pub const RECORDING_FORMAT: &str = "gridplay-recording";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Recording,
    Script,
    Maze,
    Moves,
}

impl FileKind {
    /// The kind that the ending of a file's name indicates.
    pub fn by_name(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let endings = [
            (".replay.yaml", Self::Recording),
            (".replay.yml", Self::Recording),
            (".grid", Self::Script),
        ];
        endings
            .into_iter()
            .find(|(ending, _)| name.ends_with(ending))
            .map(|(_, kind)| kind)
    }

    /// The kind of a file, by its name or else by its content. The default is a script.
    pub fn of(files: &dyn Files, path: &Path) -> Self {
        let by_content = || {
            // A pipe can be read only once, so it is not looked into.
            if files.find(path) != PathKind::File {
                return None;
            }
            let source = Self::Script.text(files, path).ok()?;
            [Self::Recording, Self::Script, Self::Maze]
                .into_iter()
                .find(|kind| kind.accepts(&source))
        };
        let by_extension = || match path.extension()?.to_ascii_lowercase().to_str()? {
            "yaml" | "yml" => Some(Self::Recording),
            "emf" => Some(Self::Maze),
            _ => None,
        };
        Self::by_name(path)
            .or_else(by_extension)
            .or_else(by_content)
            .unwrap_or(Self::Script)
    }

    /// Whether the text is valid as this kind.
    fn accepts(self, source: &Source) -> bool {
        let text = &source.text;
        match self {
            Self::Recording => lines_with_offsets(text).take(50).any(|(_, line)| {
                line.strip_prefix("format:")
                    .is_some_and(|value| value.contains(RECORDING_FORMAT))
            }),
            Self::Script => {
                let parsed = lower::parse(source);
                parsed.errors.is_empty()
                    && !parsed.statements.is_empty()
                    && emf::read_moves(text).is_err()
            }
            Self::Maze => emf::read_maze(text).is_ok_and(|read| read.value.width() > 1),
            Self::Moves => emf::read_moves(text)
                .is_ok_and(|read| read.warnings.is_empty() && !read.value.is_empty()),
        }
    }

    /// For a text that failed to load as this kind: the error that says which other kind it is, if
    /// it is one.
    pub fn wrong_kind_error(self, source: &Source) -> Option<Problem> {
        let kinds = [Self::Recording, Self::Maze, Self::Moves, Self::Script];
        let actual = kinds
            .into_iter()
            .find(|&kind| kind != self && kind.accepts(source))?;
        let help = match actual {
            Self::Recording => {
                "`gridplay replay FILE` plays it back, and `gridplay export` turns it into a script"
            }
            Self::Script => "`gridplay run FILE` or `source FILE` runs it",
            Self::Maze => {
                "`maze load FILE` loads it; `gridplay emf` takes the maze first, then the moves"
            }
            Self::Moves => {
                "`maze moves from FILE` plays it; `gridplay emf` takes the maze first, then the moves"
            }
        };
        Some(
            Problem::new(
                self.error_code(),
                format!("{} is {}, not {}", source.name, actual.name(), self.name()),
            )
            .with_help(help),
        )
    }

    fn name(self) -> &'static str {
        match self {
            Self::Recording => "a recording",
            Self::Script => "a script",
            Self::Maze => "a maze",
            Self::Moves => "a moves file",
        }
    }

    /// Reads the text of a file that should be of this kind.
    pub fn text(self, files: &dyn Files, path: &Path) -> Result<Source, Problem> {
        read_text(files.open(path)?, path, self.error_code())
    }

    /// The code for a file that cannot be used as this kind.
    pub fn error_code(self) -> ErrorCode {
        match self {
            Self::Recording => ErrorCode::BadRecording,
            Self::Script => ErrorCode::Syntax,
            Self::Maze | Self::Moves => ErrorCode::BadMaze,
        }
    }
}

/// A script that is free of syntax errors.
pub struct Script {
    /// Shared, since a procedure outlives its script and needs the source for its error messages.
    pub source: Rc<Source>,
    pub statements: Vec<Stmt>,
    /// The names of its variables and procedures, by slot.
    pub names: Vec<Rc<str>>,
}

impl Script {
    pub fn parse(source: Source) -> Result<Self, Vec<Problem>> {
        let parsed = lower::parse(&source);
        if parsed.errors.is_empty() {
            return Ok(Self {
                source: Rc::new(source),
                statements: parsed.statements,
                names: parsed.names,
            });
        }
        if source.path.is_some()
            && let Some(wrong_kind) = FileKind::Script.wrong_kind_error(&source)
        {
            return Err(vec![wrong_kind]);
        }
        Err(parsed
            .errors
            .into_iter()
            .map(|error| error.problem)
            .collect())
    }

    pub fn load(files: &dyn Files, path: &Path) -> Result<Self, Vec<Problem>> {
        Self::parse(
            FileKind::Script
                .text(files, path)
                .map_err(|problem| vec![problem])?,
        )
    }
}

pub fn load_maze(files: &dyn Files, path: &Path) -> Result<(Maze, Vec<Warning>), Problem> {
    maze_in(&FileKind::Maze.text(files, path)?)
}

pub fn load_moves(
    files: &dyn Files,
    path: &Path,
) -> Result<(Vec<Direction>, Vec<Warning>), Problem> {
    moves_in(&FileKind::Moves.text(files, path)?)
}

pub fn maze_in(source: &Source) -> Result<(Maze, Vec<Warning>), Problem> {
    read_emf(source, FileKind::Maze, emf::read_maze)
}

pub fn moves_in(source: &Source) -> Result<(Vec<Direction>, Vec<Warning>), Problem> {
    read_emf(source, FileKind::Moves, emf::read_moves)
}

fn read_emf<T>(
    source: &Source,
    kind: FileKind,
    read: fn(&str) -> Result<emf::Read<T>, MazeError>,
) -> Result<(T, Vec<Warning>), Problem> {
    let read = read(&source.text).map_err(|MazeError { fault, span }| {
        if fault.code() != ErrorCode::Limit
            && !emf::holds_both(&source.text)
            && let Some(wrong_kind) = kind.wrong_kind_error(source)
        {
            return wrong_kind;
        }
        Problem::from(fault).at(source, span)
    })?;
    let located = |warning: emf::Warning| Warning::at(source.place(warning.span), warning.message);
    Ok((read.value, read.warnings.into_iter().map(located).collect()))
}
