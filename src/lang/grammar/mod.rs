//! `grammar/language.ebnf` as nom parsers, a function for each rule.
//!
//! A rule returns nom's `Error` where it does not begin, so that another can be tried, and
//! `Failure` where it begins and then goes wrong. A statement's first word picks its rule from the
//! table.

mod char_class;
mod condition;
mod error;
mod lexeme;
mod maze;
mod near_miss;
mod parser_input;
mod procedure;
mod prompt;
mod script;
mod scripting;
mod session;
mod space;
pub mod table;
mod terminal;
mod text;
mod value;

use nom::Parser;
use nom::sequence::preceded;

use super::syntax::{CommandNode, Role, StmtNode, SyntaxProblem, Token, Tree};
use crate::base::problem::Problem;
use crate::base::source::Source;
use error::SyntaxError;
pub use parser_input::{Candidate, ParserInput};
use parser_input::{Collect, ParserState};
use table::Group;

pub type Parse<'a, T> = nom::IResult<ParserInput<'a>, T, SyntaxError<'a>>;

/// Reads what follows a command's word.
pub type CommandRule = for<'a> fn(ParserInput<'a>) -> Parse<'a, CommandNode>;

/// A parser of the language.
pub trait GrammarRule<'a, T>: Parser<ParserInput<'a>, Output = T, Error = SyntaxError<'a>> {}

impl<'a, T, P: Parser<ParserInput<'a>, Output = T, Error = SyntaxError<'a>>> GrammarRule<'a, T>
    for P
{
}

/// Passes each statement to `each` as soon as it is read, so that a long script never needs its
/// whole tree. After an error it goes on with the next statement, to find every error.
pub fn each_statement(source: &Source, each: impl FnMut(StmtNode)) -> Vec<SyntaxProblem> {
    read(source, Collect::Nothing, each).errors.into_inner()
}

/// The tokens and the syntax errors of a text, without its statements.
pub fn tokens(source: &Source) -> (Vec<Token>, Vec<SyntaxProblem>) {
    let state = read(source, Collect::Tokens, drop);
    (state.tokens.into_inner(), state.errors.into_inner())
}

/// Parses a whole text, keeping its statements, tokens and errors.
pub fn tree(source: &Source) -> Tree {
    let mut statements = Vec::new();
    let state = read(source, Collect::Tokens, |statement| {
        statements.push(statement)
    });
    Tree {
        statements,
        tokens: state.tokens.into_inner(),
        errors: state.errors.into_inner(),
    }
}

/// What the grammar would accept at the end of the text.
pub fn completion_candidates(source: &Source) -> Vec<Candidate> {
    read(source, Collect::Candidate, drop)
        .candidates
        .into_inner()
}

/// How many braces are open after `text`, if `already_open` were before it.
pub fn open_braces(text: &str, already_open: usize) -> usize {
    if already_open == 0 && !text.contains('{') {
        return 0;
    }
    let mut open = already_open;
    for token in tokens(&Source::new("", text, 1)).0 {
        match token.role {
            Role::OpenBrace => open += 1,
            Role::CloseBrace => open = open.saturating_sub(1),
            _ => {}
        }
    }
    open
}

/// Reads a step of a recording: one command of a game or of the session, in which only numbers are
/// computed. Returns `None` for anything else. A scripting statement is turned down by its first
/// word, so that a long one is never parsed.
pub fn one_command(source: &Source) -> Result<Option<StmtNode>, Problem> {
    let state = ParserState::for_recording(source);
    let start = ParserInput::new(&state);
    let first_word = preceded(script::separators, terminal::any_keyword).parse(start);
    if first_word.is_ok_and(|(_, word)| Group::Scripting.find(&source[word]).is_some()) {
        return Ok(None);
    }
    match (script::separators, script::statement, script::separators).parse(start) {
        Ok((rest, ((), statement, ()))) => {
            let is_single = rest.text.is_empty() && !statement.command.is_move_list();
            Ok(is_single.then_some(statement))
        }
        Err(error) => Err(SyntaxError::of(error, start).into_problem()),
    }
}

fn read(source: &Source, collect: Collect, each: impl FnMut(StmtNode)) -> ParserState<'_> {
    let state = ParserState::new(source, collect);
    script::file(ParserInput::new(&state), each).drop_tokens_ahead();
    state.errors.borrow_mut().sort_by_key(|error| error.offset);
    state
}
