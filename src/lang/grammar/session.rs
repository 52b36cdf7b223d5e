//! The session's commands, each from after its word.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cond, opt, verify};
use nom::sequence::terminated;

use super::error::Fault;
use super::number::number;
use super::rest::Rest;
use super::terminal::{any_keyword, meant, offering, spanned, statement_end, token};
use super::text::{path, target, text};
use super::{Parse, lexeme};
use crate::base::limits::NOTE_CHARS;
use crate::lang::syntax::{CommandNode, ExprNode, Plain, Role, TextNode};
use crate::lang::table;

pub fn undo(rest: Rest) -> Parse<CommandNode> {
    how_many.map(CommandNode::Undo).parse(rest)
}

pub fn redo(rest: Rest) -> Parse<CommandNode> {
    how_many.map(CommandNode::Redo).parse(rest)
}

fn how_many(rest: Rest) -> Parse<Option<ExprNode>> {
    alt((statement_end.map(|()| None), number("how many commands").map(Some))).parse(rest)
}

pub fn seed(rest: Rest) -> Parse<CommandNode> {
    number("a number").map(CommandNode::Seed).parse(rest)
}

pub fn note(rest: Rest) -> Parse<CommandNode> {
    let words = |text| verify(lexeme::rest_of_line, |line: &str| !line.is_empty()).parse(text);
    let line = token(Role::Text, words, "the text of the note").map(TextNode::Bare);
    // A note that only begins with curly quotes is the rest of its line.
    let is_curly = rest.after_blanks().text.starts_with('“');
    let quoted = terminated(text, cond(is_curly, statement_end));
    let (rest, note) = spanned(alt((quoted, line))).parse(rest)?;
    if note.value.read(rest.notes.source).chars().count() > NOTE_CHARS {
        return Err(Fault::LongNote(note.span).broken(rest));
    }
    Ok((rest, CommandNode::Note(note.value)))
}

pub fn record(rest: Rest) -> Parse<CommandNode> {
    // The whole word, since `stop.yaml` is a file.
    let is_stop = |word: &str| word.eq_ignore_ascii_case("stop").then_some(Plain::RecordStop);
    let stop = offering(|| ["stop"], meant(Role::Keyword, lexeme::word, is_stop, Fault::Missing("stop")));
    alt((stop.map(|stop| CommandNode::Plain(stop.value)), target.map(CommandNode::Record))).parse(rest)
}

pub fn source(rest: Rest) -> Parse<CommandNode> {
    path.map(CommandNode::Source).parse(rest)
}

pub fn help(rest: Rest) -> Parse<CommandNode> {
    opt((offering(table::topics, any_keyword), opt(any_keyword)))
        .map(|words| {
            CommandNode::Help(
                words.into_iter().flat_map(|(first, second)| [Some(first), second]).flatten().collect(),
            )
        })
        .parse(rest)
}
