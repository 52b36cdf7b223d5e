//! Reading and writing .emf files, in every spelling that the course and spreadsheets use.
//!
//! ```
//! use gridplay::maze::emf;
//!
//! let both = r#"("rl", ["xxxxx", "x1-gx", "xxxxx"])"#;
//! assert_eq!(emf::read_moves(both)?.value.len(), 2);
//! assert_eq!(emf::write_maze(&emf::read_maze(both)?.value), "x,x,x,x,x\nx,1,-,g,x\nx,x,x,x,x\n");
//! # Ok::<(), gridplay::maze::MazeError>(())
//! ```

mod combined;
mod line;
mod moves;
mod pasted;

use std::borrow::Cow;
use std::ops::Range;
use std::str::FromStr;

use super::rows::Builder;
use super::{Maze, MazeError};
use crate::base::grid::Direction;
use crate::base::words::{joined, plain_signs};
use line::Line;

/// The warning for moves that are read for a maze which is solved from the start.
pub(crate) const NO_GOAL: &str = "the maze has no goal, so it counts as solved and nobody moves";

/// What was read from a file, and what was passed over on the way.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Read<T> {
    /// The maze or the moves.
    pub value: T,
    /// Guesses that the user should know of.
    pub warnings: Vec<Warning>,
}

/// A guess that reading had to make.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// What was guessed.
    pub message: &'static str,
    /// The bytes of the text that it is about.
    pub span: Range<usize>,
}

impl Warning {
    fn title(line: Line) -> Self {
        Self {
            message: "skipped this line as a title",
            span: line.span(),
        }
    }
}

/// Reads the maze of a maze file, or of a file that holds both maze and moves.
pub fn read_maze(text: &str) -> Result<Read<Maze>, MazeError> {
    with_plain_signs(text, |text| match combined::split(text)? {
        Some(parts) => Ok(Read {
            value: from_rows(parts.rows()?)?,
            warnings: parts.titles,
        }),
        None => from_lines(Line::all(
            &text[..moves::after_maze(text).unwrap_or(text.len())],
        )),
    })
}

/// Reads the moves of a moves file, or of a file that holds both maze and moves.
pub fn read_moves(text: &str) -> Result<Read<Vec<Direction>>, MazeError> {
    with_plain_signs(text, |text| match combined::split(text)? {
        Some(parts) => Ok(Read {
            value: moves::from_list(parts.moves()?)?,
            warnings: parts.titles,
        }),
        None => {
            let start = moves::after_maze(text).unwrap_or_default();
            moves::from_lines(Line::all(text).skip_while(|line| line.offset < start))
        }
    })
}

/// Whether the text is meant to hold both a maze and its moves.
pub(crate) fn holds_both(text: &str) -> bool {
    moves::after_maze(text).is_some()
        || combined::split(text).is_ok_and(|parts| parts.is_some_and(|parts| parts.moves().is_ok()))
}

/// The name that a figure of the exercise gives to its maze, such as `part01test01.maze.emf`.
pub(crate) fn pasted_name(text: &str) -> Option<&str> {
    Line::with_names(text).find_map(Line::name)
}

/// Reads typographic dashes and stars as plain ones. Spans are mapped back to the original text.
fn with_plain_signs<T>(
    text: &str,
    read: fn(&str) -> Result<Read<T>, MazeError>,
) -> Result<Read<T>, MazeError> {
    let Cow::Owned(plain) = plain_signs(text) else {
        return read(text);
    };
    let offset = |at: usize| {
        let before = plain[..plain.floor_char_boundary(at)].chars().count();
        text.char_indices()
            .nth(before)
            .map_or(text.len(), |(offset, _)| offset)
    };
    let placed = |span: &Range<usize>| offset(span.start)..offset(span.end);
    let mut read = read(&plain).map_err(|error| error.fault.at(placed(&error.span)))?;
    for warning in &mut read.warnings {
        warning.span = placed(&warning.span);
    }
    Ok(read)
}

/// A maze file: a row a line, with commas between cells.
pub fn write_maze(maze: &Maze) -> String {
    maze.rows()
        .iter()
        .map(|row| joined(row.chars(), ",") + "\n")
        .collect()
}

/// A moves file: one list, such as `l,r,d`.
pub fn write_moves(moves: &[Direction]) -> String {
    joined(moves.iter().map(|direction| direction.maze_letter()), ",") + "\n"
}

/// Reads a maze as [`read_maze`] does, and drops the warnings.
impl FromStr for Maze {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        Ok(read_maze(text)?.value)
    }
}

/// A maze from pieces of text that are all known to be rows, each with its offset.
pub(crate) fn from_rows<'a>(
    rows: impl Iterator<Item = (usize, &'a str)> + Clone,
) -> Result<Maze, MazeError> {
    from_row_lines(rows.filter_map(|(offset, text)| Line::new(offset, text)))
}

fn from_row_lines<'a>(mut rows: impl Iterator<Item = Line<'a>> + Clone) -> Result<Maze, MazeError> {
    let mut builder = Builder::new(rows.clone().map(|row| row.cells().count()));
    rows.try_for_each(|row| builder.row(row.span(), row.cells()))?;
    builder.finish()
}

fn from_lines<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Result<Read<Maze>, MazeError> {
    let sure_rows = lines.clone().filter(Line::is_mostly_symbols);
    let pasted_width = pasted::row_width(sure_rows.clone())?;
    let rows_of = |line: Line<'a>| {
        let rows = pasted_width
            .filter(|_| line.is_mostly_symbols())
            .map(|width| line.rows(width));
        rows.is_none()
            .then_some(line)
            .into_iter()
            .chain(rows.into_iter().flatten())
    };

    let mut builder = Builder::new(sure_rows.flat_map(rows_of).map(|row| row.cells().count()));
    let mut warnings = Vec::new();
    for line in lines {
        let looks_like_row = line.is_mostly_symbols() || line.apparent_width() == builder.width();
        let is_above_maze = !builder.has_rows() && builder.width() > 0;
        match (looks_like_row, line.is_comment(), is_above_maze) {
            (false, true, _) => {}
            (false, false, true) => line::skip_title(line, &mut warnings)?,
            _ => rows_of(line).try_for_each(|row| builder.row(row.span(), row.cells()))?,
        }
    }

    Ok(Read {
        value: builder.finish()?,
        warnings,
    })
}
