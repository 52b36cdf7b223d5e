//! The rules for the session's commands. Each starts after its command's word.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, verify};

use super::error::SyntaxErrorKind;
use super::parser_input::ParserInput;
use super::terminal::{any_keyword, map_token, spanned, statement_end, suggesting, token};
use super::text::{literal, path, target};
use super::value::{argument, no_value, value};
use super::{Parse, lexeme, table};
use crate::base::limits::NOTE_CHARS;
use crate::lang::syntax::{CommandNode, ExprNode, KeywordOnly, Role, TextNode, unquoted};

pub fn undo(rest: ParserInput) -> Parse<CommandNode> {
    how_many.map(CommandNode::Undo).parse(rest)
}

pub fn redo(rest: ParserInput) -> Parse<CommandNode> {
    how_many.map(CommandNode::Redo).parse(rest)
}

fn how_many(rest: ParserInput) -> Parse<Option<ExprNode>> {
    alt((
        no_value.map(|()| None),
        value("how many commands").map(Some),
    ))
    .parse(rest)
}

pub fn seed(rest: ParserInput) -> Parse<CommandNode> {
    value("a number").map(CommandNode::Seed).parse(rest)
}

pub fn note(rest: ParserInput) -> Parse<CommandNode> {
    let words = |text| verify(lexeme::rest_of_line, |line: &str| !line.is_empty()).parse(text);
    let line = token(Role::Text, words, "the text of the note").map(TextNode::Bare);
    let (after, note) = match spanned(literal(Role::Text)).parse(rest) {
        quoted if rest.after_blanks().text.starts_with('"') => quoted?,
        Ok((after, note)) if statement_end(after).is_ok() => (after, note),
        // Curly quotes or an `f"` that do not end the statement are part of the line.
        Err(nom::Err::Failure(error)) if !matches!(error.kind, SyntaxErrorKind::OpenQuote) => {
            return Err(nom::Err::Failure(error));
        }
        _ => spanned(line).parse(rest)?,
    };
    let length = match note.value {
        TextNode::Quoted(span) => unquoted(span, rest.state.source).chars().count(),
        TextNode::Bare(span) => rest.spelling(span).chars().count(),
        TextNode::Computed(_) => 0,
    };
    if length > NOTE_CHARS {
        return Err(SyntaxErrorKind::LongNote(note.span).into_failure(after));
    }
    Ok((after, CommandNode::Note(note.value)))
}

pub fn record(rest: ParserInput) -> Parse<CommandNode> {
    // `stop` has to be the whole word, since `stop.yaml` is a file name.
    let is_stop = |word: &str| {
        word.eq_ignore_ascii_case("stop")
            .then_some(KeywordOnly::RecordStop)
    };
    let stop = suggesting(
        || ["stop"],
        map_token(
            Role::Keyword,
            lexeme::word,
            is_stop,
            SyntaxErrorKind::Missing("stop"),
        ),
    );
    alt((
        stop.map(|stop| CommandNode::KeywordOnly(stop.value)),
        target.map(CommandNode::Record),
    ))
    .parse(rest)
}

pub fn source(rest: ParserInput) -> Parse<CommandNode> {
    path.map(CommandNode::Source).parse(rest)
}

pub fn help(rest: ParserInput) -> Parse<CommandNode> {
    let words = opt((suggesting(table::topics, any_keyword), opt(any_keyword)));
    let words = words.map(|words| {
        words
            .into_iter()
            .flat_map(|(first, second)| [Some(first), second])
            .flatten()
            .collect()
    });
    argument(words).map(CommandNode::Help).parse(rest)
}
