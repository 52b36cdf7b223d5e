//! The parser's place in the text, and the pieces that many commands share.

use std::fmt::Display;
use std::ops::Range;

use super::{Parse, suggestion};
use crate::base::code::ErrorCode;
use crate::base::limits::NESTING;
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::base::words::{Named, alternatives, quoted};
use crate::files::Overwrite;
use crate::lang::ast::Target;
use crate::lang::tokens::{self, Lexed, is_blank, is_line_end};
use crate::session::Picture;
use crate::space::Glyph;

#[derive(Clone, Copy)]
pub enum Nesting {
    Blocks,
    Brackets,
    Conditions,
}

pub struct Parser<'a> {
    pub(super) source: &'a Source,
    pub(super) rest: &'a str,
    /// Where the last token that was taken ends.
    pub(super) token_end: usize,
    pub(super) errors: Vec<(usize, Problem)>,
    /// 1 while an error has left a picture open.
    pub(super) open_pictures: usize,
    pub(super) is_too_deep: bool,
    pub(super) has_given_up: bool,
    depths: [usize; 3],
}

impl<'a> Parser<'a> {
    pub(super) fn new(source: &'a Source) -> Self {
        let (rest, errors) = (source.text.as_str(), Vec::new());
        Self {
            source,
            rest,
            token_end: 0,
            errors,
            open_pictures: 0,
            is_too_deep: false,
            has_given_up: false,
            depths: [0; 3],
        }
    }

    pub(super) fn offset(&self) -> usize {
        self.source.text.len() - self.rest.len()
    }

    /// Passes over blanks, and returns the offset of what follows.
    pub(super) fn next_offset(&mut self) -> usize {
        self.rest = self.rest.trim_start_matches(is_blank);
        self.offset()
    }

    /// Passes over everything between statements.
    pub(super) fn skip_gaps(&mut self) {
        loop {
            self.rest = self
                .rest
                .trim_start_matches(|symbol| is_line_end(symbol) || symbol == ';' || is_blank(symbol));
            let Ok((rest, _)) = tokens::comment(self.rest) else { return };
            self.rest = rest;
        }
    }

    pub(super) fn at_statement_end(&mut self) -> bool {
        self.next_offset();
        matches!(self.rest.as_bytes().first(), None | Some(b'\n' | b'\r' | b';' | b'#' | b'}'))
    }

    pub(super) fn peek(&mut self, token: impl Fn(&'a str) -> Lexed<'a>) -> Option<&'a str> {
        self.next_offset();
        token(self.rest).ok().map(|(_, found)| found)
    }

    pub(super) fn take(&mut self, token: impl Fn(&'a str) -> Lexed<'a>) -> Option<&'a str> {
        self.next_offset();
        let (rest, found) = token(self.rest).ok()?;
        self.rest = rest;
        self.token_end = self.offset();
        Some(found)
    }

    pub(super) fn require(&mut self, token: impl Fn(&'a str) -> Lexed<'a>, what: &str) -> Parse<&'a str> {
        self.take(token).ok_or_else(|| self.expected(what))
    }

    /// Takes this punctuation, if it is next.
    pub(super) fn sign(&mut self, sign: &str) -> bool {
        self.take(|input| nom::bytes::complete::tag(sign)(input)).is_some()
    }

    /// Takes this word, if it is next.
    pub(super) fn keyword(&mut self, word: &str) -> bool {
        let is_next = self.peek(tokens::keyword).is_some_and(|found| found.eq_ignore_ascii_case(word));
        is_next && self.take(tokens::keyword).is_some()
    }

    /// Takes this word or punctuation, which has to be next.
    pub(super) fn literal(&mut self, literal: &str) -> Parse<()> {
        let is_word = literal.starts_with(char::is_alphabetic);
        let found = if is_word { self.keyword(literal) } else { self.sign(literal) };
        if found { Ok(()) } else { Err(self.expected(format!("`{literal}`"))) }
    }

    /// Takes a word of this vocabulary, if one is next.
    pub(super) fn maybe<T: Named>(&mut self) -> Option<T> {
        let found = T::from_name(self.peek(tokens::keyword)?)?;
        self.take(tokens::keyword).map(|_| found)
    }

    pub(super) fn named<T: Named>(&mut self) -> Parse<T> {
        self.maybe().ok_or_else(|| self.expected_one_of(&alternatives(&T::names()), T::names()))
    }

    pub(super) fn text(&mut self) -> Parse<String> {
        match self.take(tokens::quoted) {
            Some(text) => Ok(text.replace("\"\"", "\"")),
            None if self.rest.starts_with('"') => Err(self
                .error_at_token("this quote is not closed on its line")
                .with_help("within quotes, `\"\"` is one quote")),
            None => Err(self.expected("text in quotes")),
        }
    }

    pub(super) fn at_quote(&mut self) -> bool {
        self.next_offset();
        self.rest.starts_with('"')
    }

    pub(in crate::lang) fn path(&mut self) -> Parse<String> {
        if self.at_quote() {
            self.text()
        } else {
            self.require(tokens::word, "a file name").map(String::from)
        }
    }

    pub(in crate::lang) fn target(&mut self) -> Parse<Target> {
        Ok(Target { path: self.path()?, overwrite: Overwrite::when(self.keyword("force")) })
    }

    /// `[fill a|.] { ROWS }`.
    pub(super) fn picture(&mut self) -> Parse<Picture> {
        let fill = match self.keyword("fill") {
            true if self.keyword("a") => Some(Glyph::Asteroid),
            true if self.sign(".") => Some(Glyph::Empty),
            true => return Err(self.expected("`a` or `.`")),
            false => None,
        };
        Ok(Picture { fill, rows: self.rows()?.map(|(_, row)| row.to_owned()).collect() })
    }

    /// The rows between braces, each with its offset.
    pub(super) fn rows(&mut self) -> Parse<impl Iterator<Item = (usize, &'a str)> + Clone + use<'a>> {
        let open = self.open_brace()?;
        let mut rows = Vec::new();
        self.skip_gaps();
        while let Some(row) = self.take(tokens::word) {
            if rows.len() <= crate::base::limits::MAZE_SIDE {
                rows.push((self.offset() - row.len(), row));
            }
            self.skip_gaps();
        }
        self.close_brace(open).inspect_err(|_| self.open_pictures = 1)?;
        Ok(rows.into_iter())
    }

    pub(super) fn open_brace(&mut self) -> Parse<usize> {
        self.literal("{").map(|()| self.offset() - 1)
    }

    pub(super) fn close_brace(&mut self, open: usize) -> Parse<()> {
        if self.sign("}") {
            return Ok(());
        }
        let help = "end it with `}`; a `note` without quotes takes the rest of its line, `}` included";
        Err(self.error("this `{` is never closed", open..open + 1).with_help(help))
    }

    pub(super) fn nested<T>(
        &mut self,
        nesting: Nesting,
        inner: impl FnOnce(&mut Self) -> Parse<T>,
    ) -> Parse<T> {
        if self.depths[nesting as usize] == NESTING {
            self.is_too_deep = true;
            let what = ["blocks", "brackets", "conditions"][nesting as usize];
            let problem = Problem::new(
                ErrorCode::Limit,
                format!("{what} are nested deeper than the limit of {NESTING}"),
            );
            return Err(problem.at(self.source, self.token_end - 1..self.token_end));
        }
        self.depths[nesting as usize] += 1;
        let result = inner(self);
        self.depths[nesting as usize] -= 1;
        result
    }

    pub(super) fn error(&self, message: impl Display, range: Range<usize>) -> Problem {
        Problem::new(ErrorCode::Syntax, message).at(self.source, range)
    }

    pub(super) fn error_at_token(&mut self, message: impl Display) -> Problem {
        let start = self.next_offset();
        self.error(message, start..start + self.next_token().len())
    }

    pub(super) fn expected(&mut self, what: impl Display) -> Problem {
        if self.at_statement_end() {
            return self.error(
                format!("expected {what}, but the command ends here"),
                self.token_end..self.token_end,
            );
        }
        let message = format!("expected {what}, but found {}", quoted(self.next_token()));
        self.error_at_token(message)
    }

    /// Like [`Self::expected`], and suggests the known word that may have been meant.
    pub(super) fn expected_one_of(
        &mut self,
        what: &str,
        known: impl IntoIterator<Item = &'static str>,
    ) -> Problem {
        let mut problem = self.expected(what);
        problem.help = suggestion(self.next_token(), known);
        problem
    }

    fn next_token(&self) -> &'a str {
        tokens::tokens(self.rest).next().map_or("", |token| &self.rest[token.range])
    }
}
