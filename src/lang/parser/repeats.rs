//! A long script says the same few short lines over and over, so each of those is parsed once.

use rustc_hash::FxHashMap;

use super::{Parse, Parser};
use crate::lang::ast::{Stmt, StmtKind};

const LONGEST_LINE: usize = 32;
const MOST_LINES: usize = 1000;

/// What each line came to.
pub type KnownLines<'a> = FxHashMap<&'a str, StmtKind>;

impl Parser<'_> {
    /// Does what [`Self::statement`] does.
    pub(super) fn statement_or_repeat(&mut self, statements: &mut Vec<Stmt>) -> Parse<()> {
        let near = &self.rest.as_bytes()[..self.rest.len().min(LONGEST_LINE)];
        let Some(length) = memchr::memchr2(b'\n', b'\r', near) else {
            return self.statement(statements);
        };
        let (line, after) = self.rest.split_at(length);
        let whole_line = self.offset()..self.offset() + length;
        if let Some(kind) = self.known_lines.get(line) {
            (self.rest, self.token_end) = (after, whole_line.end);
            statements.push(Stmt { span: whole_line.into(), kind: kind.clone() });
            return Ok(());
        }
        self.statement(statements)?;
        // Other kinds hold places in the text, or depend on how deeply they are nested.
        if let Some(Stmt { span, kind: kind @ (StmtKind::Act(_) | StmtKind::Move { .. }) }) =
            statements.last()
            && span.range() == whole_line
            && self.known_lines.len() < MOST_LINES
        {
            self.known_lines.insert(line, kind.clone());
        }
        Ok(())
    }
}
