//! One line of an .emf file, and the cells in it.

use std::ops::Range;

use super::Warning;
use crate::base::limits::MAZE_SIDE;
use crate::base::words::lines_with_offsets;
use crate::maze::rows::is_symbol;
use crate::maze::{MazeError, MazeFault};

/// How many lines of prose may be skipped as titles. A file with more is taken not to be a maze.
const MAX_TITLES: usize = 5;

pub fn is_separator(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '\t')
}

/// Spaces and quotes, typographic ones too, and the invisible marks that editors leave.
fn is_padding(symbol: char) -> bool {
    matches!(
        symbol,
        '"' | '\'' | '“' | '”' | '‘' | '’' | '\u{feff}' | '\u{200b}' | '\u{1a}'
    ) || (symbol.is_whitespace() && symbol != '\t')
}

/// Whatever may stand between cells or moves.
pub fn is_filler(symbol: char) -> bool {
    is_separator(symbol) || is_padding(symbol)
}

/// A line with something in it, without the filler at its ends.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub offset: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn new(offset: usize, text: &'a str) -> Option<Self> {
        let rest = text.trim_start_matches(is_filler);
        let line = Self {
            offset: offset + text.len() - rest.len(),
            text: rest.trim_end_matches(is_filler),
        };
        (!line.text.is_empty()).then_some(line)
    }

    pub fn all(text: &'a str) -> impl Iterator<Item = Self> + Clone {
        // Excel's `sep=;` names the separator, and is no content.
        Self::with_names(text)
            .filter_map(Self::without_name)
            .filter(|line| line.text != "sep=")
    }

    pub fn with_names(text: &'a str) -> impl Iterator<Item = Self> + Clone {
        lines_with_offsets(text).filter_map(|(offset, line)| Self::new(offset, line))
    }

    /// The file name that the line begins with. The exercise's figures have one before each file's
    /// content.
    pub fn name(self) -> Option<&'a str> {
        const MAX_NAME: usize = 255;
        let word = self.text[..self.text.floor_char_boundary(MAX_NAME)]
            .split(is_filler)
            .next()?;
        let (_, ending) = word
            .trim_end_matches(':')
            .rsplit_once('.')
            .filter(|_| !self.is_comment())?;
        ["emf", "solution"]
            .iter()
            .any(|known| ending.eq_ignore_ascii_case(known))
            .then_some(word)
    }

    fn without_name(self) -> Option<Self> {
        let length = self.name().map_or(0, str::len);
        Self::new(self.offset + length, &self.text[length..])
    }

    pub fn span(&self) -> Range<usize> {
        self.offset..self.offset + self.text.len()
    }

    pub fn is_comment(&self) -> bool {
        self.text.starts_with('#')
    }

    /// Its symbols with their offsets. Two separators in a row enclose an empty cell, `None`.
    pub fn cells(self) -> impl Iterator<Item = (usize, Option<char>)> {
        // Beside commas or semicolons, a tab is only a stray space.
        let tabs_separate = !self.text.contains([',', ';']);
        let mut after_separator = false;
        self.text.char_indices().filter_map(move |(index, symbol)| {
            let offset = self.offset + index;
            if !is_filler(symbol) {
                after_separator = false;
                Some((offset, Some(symbol)))
            } else if is_separator(symbol) && (symbol != '\t' || tabs_separate) {
                std::mem::replace(&mut after_separator, true).then_some((offset, None))
            } else {
                None
            }
        })
    }

    pub fn is_mostly_symbols(&self) -> bool {
        let balance = |symbol| if is_symbol(symbol) { 1 } else { -1 };
        self.text
            .chars()
            .filter(|&symbol| !is_filler(symbol))
            .take(MAZE_SIDE)
            .map(balance)
            .sum::<i64>()
            > 0
    }

    /// How wide it would be as a row: its fields, or without separators its symbols.
    pub fn apparent_width(&self) -> usize {
        if self.text.contains(is_separator) {
            self.text.split(is_separator).count()
        } else {
            self.cells().count()
        }
    }

    /// The parts between spaces.
    pub fn words(self) -> impl Iterator<Item = Self> + Clone {
        self.split(|symbol| symbol.is_whitespace() && symbol != '\t')
    }

    /// The parts between the characters that `is_delimiter` accepts.
    pub fn split(self, is_delimiter: fn(char) -> bool) -> impl Iterator<Item = Self> + Clone {
        let offset_of = move |part: &str| self.offset + nom::Offset::offset(self.text, part);
        self.text
            .split(is_delimiter)
            .filter_map(move |part| Self::new(offset_of(part), part))
    }

    /// Its words, put together until they have at least `width` cells.
    pub fn rows(self, width: usize) -> impl Iterator<Item = Self> + Clone {
        let mut words = self.words();
        std::iter::from_fn(move || {
            let first = words.next()?;
            let (mut cells, mut end) = (first.cells().count(), first.span().end);
            while cells < width
                && let Some(word) = words.next()
            {
                (cells, end) = (cells + word.cells().count(), word.span().end);
            }
            Self::new(
                first.offset,
                &self.text[first.offset - self.offset..end - self.offset],
            )
        })
    }
}

pub fn skip_title(line: Line, warnings: &mut Vec<Warning>) -> Result<(), MazeError> {
    if warnings.len() == MAX_TITLES {
        return Err(MazeFault::Expected("a row of the maze").at(line.span()));
    }
    warnings.push(Warning::title(line));
    Ok(())
}
