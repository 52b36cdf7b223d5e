//! Reads statements. A statement's first word picks its rule from the table, so nothing backtracks.

mod condition;
pub(super) mod control;
mod cursor;
pub(super) mod maze;
mod number;
pub(super) mod session;
pub(super) mod space;

use super::ast::{Stmt, StmtKind};
use super::table::{self, Entry, Group};
use super::tokens::{self, TokenKind};
use crate::base::code::ErrorCode;
use crate::base::grid::Direction;
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::base::words::{brief, joined, nearest, quoted};
pub(super) use cursor::Parser;

/// After so many errors the text is no script, and more of them help nobody.
const MOST_ERRORS: usize = 1000;

type Parse<T> = Result<T, Problem>;

/// Reads what follows a command's word.
pub(super) type Rule = fn(&mut Parser) -> Parse<StmtKind>;

pub struct Parsed {
    /// The statements that are free of errors.
    pub statements: Vec<Stmt>,
    /// Each with the offset of its statement, in order.
    pub errors: Vec<(usize, Problem)>,
}

/// Reads a whole text. After an error it goes on with the next statement, to find every one.
pub fn parse(source: &Source) -> Parsed {
    let mut parser = Parser::new(source);
    let mut statements = parser.statements();
    while !parser.rest.is_empty() {
        let start = parser.offset();
        let stray = parser.error_at_token("this `}` closes no block");
        parser.sign("}");
        parser.report(start, stray);
        statements.extend(parser.statements());
    }
    parser.errors.sort_by_key(|&(offset, _)| offset);
    Parsed { statements, errors: parser.errors }
}

/// Reads a text that should be one command of a game or of the session. None if it is anything
/// more, which is then not read, however long it is.
pub fn parse_one(source: &Source) -> Result<Option<StmtKind>, Problem> {
    let mut parser = Parser::new(source);
    parser.skip_gaps();
    if parser.peek(tokens::keyword).and_then(|word| Group::Scripting.find(word)).is_some() {
        return Ok(None);
    }
    let (_, rule) = parser.command_words();
    let kind = rule(&mut parser)?;
    parser.skip_gaps();
    Ok(parser.rest.is_empty().then_some(kind))
}

impl Parser<'_> {
    /// Reads up to the end of the text, or to a `}`.
    fn statements(&mut self) -> Vec<Stmt> {
        let mut statements = Vec::new();
        loop {
            self.skip_gaps();
            if self.rest.is_empty() || self.rest.starts_with('}') {
                return statements;
            }
            let (start, errors, count) = (self.offset(), self.errors.len(), statements.len());
            if let Err(problem) = self.statement(&mut statements) {
                self.recover(start, problem);
            }
            if self.errors.len() > errors {
                statements.truncate(count);
            }
        }
    }

    fn statement(&mut self, statements: &mut Vec<Stmt>) -> Parse<()> {
        let start = self.offset();
        let (entry, rule) = self.command_words();
        let kind = rule(self).map_err(|problem| with_usage(problem, entry))?;
        statements.push(Stmt { span: (start..self.token_end).into(), kind });
        // `move w,w,d` is three statements.
        while !self.at_statement_end() {
            let further = statements.last().map_or(Ok(None), |last| self.further_move(&last.kind))?;
            let (kind, span) =
                further.ok_or_else(|| with_usage(self.expected("the end of the command"), entry))?;
            statements.push(Stmt { span: span.into(), kind });
        }
        Ok(())
    }

    /// Takes the words that name a command, and returns the rule for what follows them.
    fn command_words(&mut self) -> (Option<&'static Entry>, Rule) {
        let before = self.rest;
        let word = self.take(tokens::keyword).unwrap_or_default();
        let (entry, bare_rule): (_, Rule) = if word.eq_ignore_ascii_case("maze") {
            let after_maze = self.rest;
            let entry = self.take(tokens::keyword).and_then(|word| Group::Maze.find(word));
            self.rest = if entry.is_some() { self.rest } else { after_maze };
            (entry, maze::bare_move)
        } else {
            let entry = table::find(word).or_else(|| synonym(word).and_then(table::find));
            self.rest = if entry.is_some() { self.rest } else { before };
            (entry, space::bare_move)
        };
        (entry, entry.map_or(bare_rule, |entry| entry.parse))
    }

    fn unknown_command(&mut self) -> Problem {
        let word = self.peek(tokens::item).unwrap_or_default();
        if word.is_empty() {
            return self.expected("a command");
        }
        let help = if word.eq_ignore_ascii_case("else") {
            "`else` stands on the line of its `}`".to_owned()
        } else if Direction::from_maze_word(word).is_some() {
            format!("the ship moves with w a s d; for the maze, type `maze {word}`")
        } else if Group::Maze.find(word).is_some() {
            format!("did you mean `maze {word}`?")
        } else {
            suggestion(word, table::first_words()).unwrap_or_else(|| "`help` lists the commands".to_owned())
        };
        self.error_at_token(format!("{} is no command", quoted(word))).with_help(help)
    }

    /// Skips the rest of a statement that has an error. Blocks in it are still searched for errors.
    fn recover(&mut self, start: usize, problem: Problem) {
        if problem.code == ErrorCode::Limit && self.is_too_deep {
            self.report(start, problem);
            return self.give_up();
        }
        let head = tokens::keyword(&self.source.text[start..]).map_or("", |(_, word)| word);
        let has_blocks = ["repeat", "for", "if", "else", "while", "task"]
            .iter()
            .any(|word| word.eq_ignore_ascii_case(head));
        let mut open = std::mem::take(&mut self.open_pictures);
        let mut problem = Some(problem);
        while let Some(token) = tokens::tokens(self.rest).next() {
            match token.kind {
                TokenKind::End | TokenKind::Close | TokenKind::Comment if open == 0 => break,
                TokenKind::Open if open == 0 && has_blocks => {
                    problem.take().into_iter().for_each(|problem| self.report(start, problem));
                    if let Err(inner) = self.block() {
                        self.report(start, inner);
                        return self.give_up();
                    }
                    continue;
                }
                TokenKind::Open => open += 1,
                TokenKind::Close => open -= 1,
                _ => {}
            }
            self.rest = &self.rest[token.range.end..];
        }
        problem.into_iter().for_each(|problem| self.report(start, problem));
    }

    fn report(&mut self, start: usize, mut problem: Problem) {
        if self.has_given_up {
            return;
        }
        let text = &self.source.text[start..self.offset().max(start)];
        let command = brief(text, 200);
        problem.command =
            Some((command.lines().next().unwrap_or_default().trim().to_owned(), self.source.line_at(start)));
        self.errors.push((start, problem));
        if self.errors.len() == MOST_ERRORS {
            let problem = Problem::new(
                ErrorCode::Limit,
                format!("stopped reading at the limit of {MOST_ERRORS} errors"),
            );
            self.errors.push((self.offset(), problem));
            self.give_up();
        }
    }

    fn give_up(&mut self) {
        self.rest = &self.rest[self.rest.len()..];
        self.has_given_up = true;
    }

    /// Statements between braces.
    fn block(&mut self) -> Parse<Vec<Stmt>> {
        let open = self.open_brace()?;
        let statements = self.nested(cursor::Nesting::Blocks, |parser| Ok(parser.statements()))?;
        self.close_brace(open)?;
        Ok(statements)
    }
}

/// Other spellings that people try first.
fn synonym(word: &str) -> Option<&'static str> {
    let known = [("exit", "quit"), ("analyse", "analyze")];
    known.into_iter().find(|(other, _)| other.eq_ignore_ascii_case(word)).map(|(_, word)| word)
}

fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    nearest(word, known).map(|meant| format!("did you mean `{meant}`?"))
}

fn with_usage(problem: Problem, entry: Option<&Entry>) -> Problem {
    match entry {
        Some(entry) if problem.help.is_none() && problem.code == ErrorCode::Syntax => {
            let forms = entry.forms.iter().map(|form| format!("`{}`", form.usage));
            problem.with_help(format!("write {}", joined(forms, " or ")))
        }
        _ => problem,
    }
}
