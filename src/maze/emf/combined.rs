//! The course's two spellings for a maze and its moves in one file.

use super::Warning;
use super::line::{Line, is_filler, skip_title};
use crate::maze::{MazeError, MazeFault};

/// A piece of the file, with its offset.
type Piece<'a> = (usize, &'a str);

const QUOTES: [char; 3] = ['"', '“', '”'];

pub struct Parts<'a> {
    rows: Option<Piece<'a>>,
    /// What parts the rows.
    row_ends: &'static [char],
    moves: Option<Piece<'a>>,
    end: usize,
    pub titles: Vec<Warning>,
}

impl<'a> Parts<'a> {
    pub fn rows(&self) -> Result<impl Iterator<Item = Piece<'a>> + Clone + use<'a>, MazeError> {
        let (offset, text) = self.rows.ok_or_else(|| self.missing("a `@maze` section"))?;
        Ok(text.split(self.row_ends).map(move |row| (offset + nom::Offset::offset(text, row), row)))
    }

    pub fn moves(&self) -> Result<Piece<'a>, MazeError> {
        self.moves.ok_or_else(|| self.missing("a `@directions` section"))
    }

    fn missing(&self, what: &'static str) -> MazeError {
        MazeFault::Expected(what).at(self.end..self.end)
    }
}

/// Finds the two parts, if the file is in one of these spellings.
pub fn split(text: &str) -> Result<Option<Parts<'_>>, MazeError> {
    let mut titles = Vec::new();
    for line in Line::all(text).filter(|line| !line.is_comment()) {
        let mut cursor = Cursor { text, at: line.offset };
        let mut ahead = cursor;
        let is_tuple = ahead.eat("(") && (ahead.eat("[") || ahead.quote());
        if is_tuple || ahead.eat("@maze") || ahead.eat("@directions") {
            let mut parts = Parts { rows: None, row_ends: &['|'], moves: None, end: text.len(), titles };
            if is_tuple { cursor.tuple(&mut parts) } else { cursor.sections(&mut parts) }?;
            return if cursor.rest().is_empty() {
                Ok(Some(parts))
            } else {
                Err(cursor.expected("the end of the file"))
            };
        }
        if line.is_mostly_symbols() || skip_title(line, &mut titles).is_err() {
            break;
        }
    }
    Ok(None)
}

#[derive(Clone, Copy)]
struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    /// `("lrd", ["xxx", "x1g"])`, in either order.
    fn tuple(&mut self, parts: &mut Parts<'a>) -> Result<(), MazeError> {
        self.eat("(");
        parts.row_ends = &QUOTES;
        while parts.rows.is_none() || parts.moves.is_none() {
            if parts.rows.is_none() && self.eat("[") {
                parts.rows = Some(self.up_to(&["]"], "a closing `]` for the rows that begin")?);
            } else if parts.moves.is_none() && self.quote() {
                parts.moves = Some(self.up_to(&["\"", "”"], "a closing quote for the moves that begin")?);
            } else {
                return Err(self.expected("the moves in quotes and the rows in `[ ]`"));
            }
        }
        self.require(")", "`)`")
    }

    /// `@maze /* << xxx | x1g >> */` and `@directions /* // l * r --> */`, in either order.
    fn sections(&mut self, parts: &mut Parts<'a>) -> Result<(), MazeError> {
        loop {
            if parts.rows.is_none() && self.eat("@maze") {
                self.require("/*", "`/*`")?;
                self.require("<<", "`<<`")?;
                parts.rows = Some(self.up_to(&[">>"], "a closing `>>` for the rows that begin")?);
            } else if parts.moves.is_none() && self.eat("@directions") {
                self.require("/*", "`/*`")?;
                self.require("//", "`//`")?;
                parts.moves = Some(self.up_to(&["-->"], "a closing `-->` for the moves that begin")?);
            } else {
                return Ok(());
            }
            self.require("*/", "`*/`")?;
        }
    }

    /// Passes over white space, separators and comment lines, and returns what follows.
    fn rest(&mut self) -> &'a str {
        loop {
            let rest = self.text[self.at..]
                .trim_start_matches(|symbol| is_filler(symbol) && !QUOTES.contains(&symbol));
            self.at = self.text.len() - rest.len();
            if !rest.starts_with('#') {
                return rest;
            }
            self.at += rest.find(['\n', '\r']).unwrap_or(rest.len());
        }
    }

    fn eat(&mut self, token: &str) -> bool {
        let found = self.rest().get(..token.len()).is_some_and(|start| start.eq_ignore_ascii_case(token));
        self.at += if found { token.len() } else { 0 };
        found
    }

    fn quote(&mut self) -> bool {
        self.eat("\"") || self.eat("“")
    }

    fn require(&mut self, token: &str, name: &'static str) -> Result<(), MazeError> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(name)) }
    }

    fn up_to(&mut self, ends: &[&str], name: &'static str) -> Result<Piece<'a>, MazeError> {
        let (start, rest) = (self.at, &self.text[self.at..]);
        let found = ends.iter().filter_map(|end| Some((rest.find(end)?, end.len()))).min();
        let (length, end_length) = found.ok_or_else(|| self.expected(name))?;
        self.at += length + end_length;
        Ok((start, &rest[..length]))
    }

    fn expected(&self, what: &'static str) -> MazeError {
        MazeFault::Expected(what).at(self.at..self.at)
    }
}
