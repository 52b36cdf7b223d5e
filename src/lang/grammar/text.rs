//! Texts, paths and pictures.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::multi::many0;
use nom::sequence::terminated;

use super::error::Fault;
use super::lexeme::{self, Lexed};
use super::number::variable;
use super::rest::{Awaited, Rest};
use super::script::{closing, gaps};
use super::terminal::{keyword, optional, or_else, sign, token};
use super::{Parse, Rule};
use crate::base::source::Span;
use crate::lang::syntax::{PictureNode, PieceNode, Role, TargetNode, TextNode};
use crate::space::Glyph;

pub fn text(rest: Rest) -> Parse<TextNode> {
    quoted(Role::Text).map(TextNode::Quoted).parse(rest)
}

fn quoted<'a>(role: Role) -> impl Rule<'a, Span> {
    move |rest: Rest<'a>| match token(role, lexeme::quoted, "text in quotes").parse(rest) {
        Err(_) if rest.after_blanks().text.starts_with('"') => Err(Fault::OpenQuote.broken(rest)),
        parsed => parsed,
    }
}

/// A text in which each `$NAME` stands for its value. Any other `$` is itself.
pub fn text_with_variables(rest: Rest) -> Parse<Vec<PieceNode>> {
    quoted(Role::Text).parse(rest)?;
    let (rest, _) = sign(Role::Text, "\"").parse(rest)?;
    let piece = alt((verbatim(lexeme::plain_text).map(PieceNode::Text), variable.map(PieceNode::Value)));
    rest.notes.is_quoted.set(true);
    let pieces = terminated(many0(piece), sign(Role::Text, "\"")).parse(rest);
    rest.notes.is_quoted.set(false);
    pieces
}

/// A piece of a text, in which blanks count.
fn verbatim<'a>(lexeme: fn(&str) -> Lexed) -> impl Rule<'a, Span> {
    move |rest: Rest<'a>| match lexeme(rest.text) {
        Ok((after, _)) => Ok(rest.accept(Role::Text, after)),
        Err(_) => Err(Fault::Expected("text").absent(rest)),
    }
}

pub fn path(rest: Rest) -> Parse<TextNode> {
    rest.awaits(|| [Awaited::Path]);
    alt((
        quoted(Role::Path).map(TextNode::Quoted),
        token(Role::Path, lexeme::word, "a file name").map(TextNode::Bare),
    ))
    .parse(rest)
}

pub fn target(rest: Rest) -> Parse<TargetNode> {
    (path, opt(keyword("force")))
        .map(|(path, force)| TargetNode { path, is_forced: force.is_some() })
        .parse(rest)
}

pub fn picture(rest: Rest) -> Parse<PictureNode> {
    let filler = alt((keyword("a").map(|_| Glyph::Asteroid), sign(Role::Word, ".").map(|_| Glyph::Empty)));
    (optional("fill", or_else(Fault::Expected("`a` or `.`"), filler)), rows)
        .map(|(fill, rows)| PictureNode { fill, ..rows })
        .parse(rest)
}

pub fn rows(start: Rest) -> Parse<PictureNode> {
    let row = terminated(token(Role::Row, lexeme::word, "a row"), gaps);
    let (rest, (open, (), rows)) = (sign(Role::OpenBrace, "{"), gaps, many0(row)).parse(start)?;
    match closing(open).parse(rest) {
        Ok((rest, close)) => Ok((rest, PictureNode { fill: None, braces: open.to(close), rows })),
        // Something in it is no row. To find its end, the braces have to be gone through again.
        Err(_) if !rest.after_blanks().text.is_empty() => Err(Fault::OpenBrace(open).broken(start)),
        Err(error) => Err(error),
    }
}
