//! Texts, paths and pictures.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::combinator::{opt, recognize, verify};
use nom::multi::many0;
use nom::sequence::{preceded, terminated};

use super::error::SyntaxErrorKind;
use super::lexeme;
use super::parser_input::{Candidate, ParserInput};
use super::script::{closing, separators};
use super::terminal::{keyword, optional, sign, token, with_error};
use super::value::{argument, bracketed, computed, variable};
use super::{GrammarRule, Parse};
use crate::base::source::{Source, Span};
use crate::lang::syntax::{
    ExprNode, ExprNodeKind, InterpolatedNode, PictureNode, Role, RowsNode, TargetNode, TextNode,
    TextPartNode, inside_quotes, is_line_end,
};
use crate::space::Glyph;

/// A text, or a value in its place.
pub fn text(rest: ParserInput) -> Parse<TextNode> {
    let quoted_or_computed = |value: Box<ExprNode>| match value.value {
        ExprNodeKind::Text => TextNode::Quoted(value.span),
        _ => TextNode::Computed(value),
    };
    with_error(
        SyntaxErrorKind::Expected("text in quotes"),
        computed.map(quoted_or_computed),
    )
    .parse(rest)
}

/// A text in quotes, with or without an `f`.
pub fn literal<'a>(role: Role) -> impl GrammarRule<'a, TextNode> {
    alt((
        interpolated_text.map(|text| TextNode::Computed(Box::new(text))),
        quoted(role).map(TextNode::Quoted),
    ))
}

/// `f"at $row, $(EXPR)"`.
pub fn interpolated_text(start: ParserInput) -> Parse<ExprNode> {
    let opening = |text| alt((tag("f\""), tag("f“"))).parse(text);
    let (rest, open) = verify(token(Role::Text, opening, "text in quotes"), |_| {
        !start.state.is_recording
    })
    .parse(start)?;
    let closing = if rest.spelling(open).ends_with('"') {
        '"'
    } else {
        '”'
    };
    let plain = |rest| {
        as_text(rest, lexeme::interpolated_piece(rest.text, closing))
            .map(|(rest, span)| (rest, TextPartNode::Text(span)))
    };
    let in_brackets = preceded(sign(Role::Prefix, "$"), bracketed);
    let was_quoted = rest.state.is_quoted.replace(true);
    let closed = many0(alt((
        plain,
        alt((variable, in_brackets)).map(TextPartNode::Value),
    )))
    .parse(rest)
    .and_then(|(rest, pieces)| {
        let after = rest
            .text
            .strip_prefix(closing)
            .ok_or_else(|| SyntaxErrorKind::OpenQuote.into_failure(start))?;
        let (rest, close) = rest.accept(Role::Text, after);
        Ok((
            rest,
            ExprNode {
                span: open.to(close),
                value: ExprNodeKind::Interpolated(Box::new(InterpolatedNode(pieces))),
            },
        ))
    });
    rest.state.is_quoted.set(was_quoted);
    closed
}

/// In straight or curly quotes.
pub fn quoted<'a>(role: Role) -> impl GrammarRule<'a, Span> {
    let either_kind = |text| alt((recognize(lexeme::quoted), lexeme::curly_quoted)).parse(text);
    move |rest: ParserInput<'a>| match token(role, either_kind, "text in quotes").parse(rest) {
        Err(_) if rest.after_blanks().text.starts_with('"') => {
            Err(SyntaxErrorKind::OpenQuote.into_failure(rest))
        }
        parsed => parsed,
    }
}

/// A text in which each `$NAME` stands for its value. Any other `$` is itself.
pub fn text_with_variables(start: ParserInput) -> Parse<Vec<TextPartNode>> {
    let (after, whole) = quoted(Role::Text).parse(start)?;
    let inner = inside_quotes(whole, start.state.source);
    let rest = up_to(start.after_blanks(), inner.start());
    rest.state.is_quoted.set(true);
    let pieces = many0(alt((
        verbatim(inner.end()).map(TextPartNode::Text),
        variable.map(TextPartNode::Value),
    )))
    .parse(rest);
    let closed = pieces.map(|(rest, pieces)| (up_to(rest, after.offset()), pieces));
    rest.state.is_quoted.set(false);
    closed
}

/// Consumes the input up to the offset `end` as one text token.
fn up_to(rest: ParserInput, end: usize) -> ParserInput {
    rest.accept(Role::Text, &rest.text[end - rest.offset()..]).0
}

/// The literal text up to the next variable or the offset `end`, blanks included.
fn verbatim<'a>(end: usize) -> impl GrammarRule<'a, Span> {
    move |rest: ParserInput<'a>| {
        as_text(rest, lexeme::plain_text(&rest.text[..end - rest.offset()]))
    }
}

fn as_text<'a>(rest: ParserInput<'a>, lexed: lexeme::Lexed) -> Parse<'a, Span> {
    let (_, piece) = lexed.map_err(|_| SyntaxErrorKind::Expected("text").into_error(rest))?;
    Ok(rest.accept(Role::Text, &rest.text[piece.len()..]))
}

pub fn path(rest: ParserInput) -> Parse<TextNode> {
    rest.suggest(|| [Candidate::Path]);
    // `$file` is a value, but `$file.emf` and `copy(2).emf` are names.
    let start = rest.after_blanks().text;
    if lexeme::begins_computed(start)
        && !start.starts_with(['"', '“'])
        && let Ok((after, value)) = computed(rest)
        && !matches!(value.value, ExprNodeKind::Interpolated(_))
        && lexeme::word(after.text).is_err()
    {
        return Ok((after, TextNode::Computed(value)));
    }
    alt((
        literal(Role::Path),
        token(Role::Path, lexeme::word, "a file name").map(TextNode::Bare),
    ))
    .parse(rest)
}

pub fn target(rest: ParserInput) -> Parse<TargetNode> {
    (path, opt(keyword("force")))
        .map(|(path, force)| TargetNode {
            path,
            is_forced: force.is_some(),
        })
        .parse(rest)
}

pub fn picture(rest: ParserInput) -> Parse<Box<PictureNode>> {
    let filler = alt((
        keyword("a").map(|_| Glyph::Asteroid),
        sign(Role::Word, ".").map(|_| Glyph::Empty),
    ));
    (
        optional(
            "fill",
            argument(with_error(SyntaxErrorKind::Expected("`a` or `.`"), filler)),
        ),
        argument(rows),
    )
        .map(|(fill, rows)| Box::new(PictureNode { fill, rows }))
        .parse(rest)
}

pub fn maze_picture(rest: ParserInput) -> Parse<Box<PictureNode>> {
    argument(rows)
        .map(|rows| Box::new(PictureNode { fill: None, rows }))
        .parse(rest)
}

fn rows(start: ParserInput) -> Parse<RowsNode> {
    let row = terminated(token(Role::Row, lexeme::word, "a row"), separators);
    let (rest, (open, (), rows)) =
        (sign(Role::OpenBrace, "{"), separators, many0(row)).parse(start)?;
    let is_marker =
        |&&row: &&Span| ["<<<<<<<", "|||||||", "=======", ">>>>>>>"].contains(&rest.spelling(row));
    if let Some(&marker) = rows.iter().find(is_marker) {
        return Err(SyntaxErrorKind::ConflictMarker(marker).into_failure(start));
    }
    match closing(open).parse(rest) {
        Ok((rest, close)) => {
            let lines = spaced_lines(&rows, rest.state.source);
            let is_spaced = lines.is_some();
            Ok((
                rest,
                RowsNode {
                    braces: open.to(close),
                    rows: lines.unwrap_or(rows),
                    is_spaced,
                },
            ))
        }
        // Something between the braces is not a row. Fail at `start`, so that error recovery skips
        // the whole block.
        Err(_) if !rest.after_blanks().text.is_empty() => {
            Err(SyntaxErrorKind::OpenBrace(open).into_failure(start))
        }
        Err(error) => Err(error),
    }
}

/// The lines of a picture that is written as `show` prints one: several lines of equally many
/// words, each one glyph with or without a comma.
fn spaced_lines(words: &[Span], source: &Source) -> Option<Vec<Span>> {
    let is_one_glyph = |&word: &Span| source[word].trim_matches(',').chars().count() == 1;
    if !words.iter().all(is_one_glyph) {
        return None;
    }
    let on_one_line =
        |left: &Span, right: &Span| !source.text[left.end()..right.start()].contains(is_line_end);
    let lines: Vec<&[Span]> = words.chunk_by(on_one_line).collect();
    let width = lines.first()?.len();
    let rows = lines.iter().map(|line| line[0].to(line[line.len() - 1]));
    let is_even = lines.iter().all(|line| line.len() == width)
        && rows.clone().all(|row| !source[row].contains(';'));
    (lines.len() > 1 && width > 1 && is_even).then(|| rows.collect())
}
