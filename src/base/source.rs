//! A text that was read, and places in it.

use std::ops::{Index, Range};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::base::code::ErrorCode;
use crate::base::encoding::Encoding;
use crate::base::limits::{INPUT_BYTES, too_large};
use crate::base::problem::Problem;
use crate::base::words::lines_with_offsets;

/// A long line is shown only this many bytes to either side of the place.
const EXCERPT_BYTES: usize = 60;

/// A range of bytes. Two `u32` keep a statement small, and no input is longer than 64 MB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    /// From its start to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self {
            start: self.start,
            end: last.end,
        }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self {
            start: range.start as u32,
            end: range.end as u32,
        }
    }
}

/// Which statements a text may hold. What a person types may hold more than a script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Script,
    /// Typed at a prompt that shows the spaceship game.
    SpaceshipPrompt,
    /// Typed at a prompt that shows the maze.
    MazePrompt,
}

/// The text of a script or another input, with what is needed to point at a place in it.
pub struct Source {
    /// The name that messages use for it.
    pub name: String,
    pub text: String,
    /// The file that it came from.
    pub path: Option<PathBuf>,
    pub encoding: Encoding,
    pub dialect: Dialect,
    /// The number of the text's first line. It is above 1 if the text is a later piece of a stream.
    pub first_line: usize,
    line_starts: OnceLock<Vec<u32>>,
}

/// A place in a text, with enough of its line to show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    pub line: usize,
    pub column: usize,
    /// The place's line in three pieces: the text before the place, the place itself, and the text
    /// after it.
    pub excerpt: [String; 3],
}

impl Index<Span> for Source {
    type Output = str;

    fn index(&self, span: Span) -> &str {
        &self.text[span.range()]
    }
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>, first_line: usize) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
            path: None,
            encoding: Encoding::Utf8,
            dialect: Dialect::Script,
            first_line,
            line_starts: OnceLock::new(),
        }
    }

    /// Like [`Self::new`], but checks the size limit, for a text that was not checked while it was
    /// read.
    pub fn within_limit(name: &str, text: &str) -> Result<Self, Problem> {
        if text.len() > INPUT_BYTES {
            Err(too_large(name))
        } else {
            Ok(Self::new(name, text, 1))
        }
    }

    pub fn of_file(path: &Path, text: String, encoding: Encoding) -> Self {
        Self {
            path: Some(path.to_owned()),
            encoding,
            ..Self::new(path.display().to_string(), text, 1)
        }
    }

    pub fn in_dialect(self, dialect: Dialect) -> Self {
        Self { dialect, ..self }
    }

    /// The folder at which relative paths in this text start.
    pub fn folder(&self) -> &Path {
        self.path
            .as_deref()
            .and_then(Path::parent)
            .unwrap_or(Path::new(""))
    }

    /// A source with the same name, path, encoding and dialect, but another text.
    pub fn rewritten(&self, text: String) -> Self {
        Self {
            path: self.path.clone(),
            encoding: self.encoding,
            dialect: self.dialect,
            ..Self::new(&self.name, text, self.first_line)
        }
    }

    /// The error for the first conflict that git has left within `range`, if there is one.
    pub fn merge_conflict(&self, range: Range<usize>, code: ErrorCode) -> Option<Problem> {
        const MARKERS: [&str; 3] = ["<<<<<<<", "=======", ">>>>>>>"];
        let text = &self.text[range.clone()];
        memchr::memchr(b'<', text.as_bytes())?;
        let mut lines = lines_with_offsets(text);
        let [first, _, last] =
            MARKERS.map(|marker| lines.find(|(_, line)| line.starts_with(marker)));
        let ((offset, line), _) = first.zip(last)?;
        let start = range.start + offset;
        let problem = Problem::new(code, "this is a merge conflict that git has left");
        Some(
            problem
                .at(self, start..start + line.len())
                .with_help("keep one side, and remove the three markers"),
        )
    }

    pub fn line_at(&self, offset: usize) -> usize {
        self.first_line + self.line_index(offset)
    }

    /// The place of a range. One that runs over several lines is cut to its first.
    pub fn place(&self, range: Range<usize>) -> Place {
        let start = self.text.floor_char_boundary(range.start);
        let line_start = self.line_starts()[self.line_index(start)] as usize;
        let window_end = self.text.floor_char_boundary(start + 2 * EXCERPT_BYTES);
        let line_end = self.text[start..window_end]
            .find(['\n', '\r'])
            .map(|length| start + length);
        let to = line_end.unwrap_or(window_end);
        let from = self
            .text
            .floor_char_boundary(start.saturating_sub(EXCERPT_BYTES))
            .max(line_start);
        let end = self.text.floor_char_boundary(range.end).clamp(start, to);
        let ellipsis = |is_cut: bool| if is_cut { "…" } else { "" };
        Place {
            file: self.name.clone(),
            line: self.line_at(start),
            column: self.text[line_start..start].chars().count() + 1,
            excerpt: [
                format!("{}{}", ellipsis(from > line_start), &self.text[from..start]),
                self.text[start..end].to_owned(),
                format!(
                    "{}{}",
                    &self.text[end..to],
                    ellipsis(line_end.is_none() && to < self.text.len())
                ),
            ],
        }
    }

    /// The byte range of a place that [`Self::place`] made from this source.
    pub fn range_of(&self, place: &Place) -> Range<usize> {
        let line = self.line_start(place.line.saturating_sub(self.first_line));
        let start = line
            + self.text[line..]
                .chars()
                .take(place.column - 1)
                .map(char::len_utf8)
                .sum::<usize>();
        start
            ..self
                .text
                .floor_char_boundary(start + place.excerpt[1].len())
    }

    /// The offset of the line with this index, counted from 0. Past the last line it is the text's
    /// length.
    pub fn line_start(&self, index: usize) -> usize {
        self.line_starts()
            .get(index)
            .map_or(self.text.len(), |&start| start as usize)
    }

    pub fn line_index(&self, offset: usize) -> usize {
        self.line_starts()
            .partition_point(|&start| start as usize <= offset)
            - 1
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            lines_with_offsets(&self.text)
                .map(|(start, _)| start as u32)
                .collect()
        })
    }
}
