//! The smallest pieces of the language, as nom parsers, and a rough reading of any text with them.

use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_while, take_while1};
use nom::character::complete::{char, digit1, one_of, satisfy};
use nom::combinator::{not, opt, recognize};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

pub type Lexed<'a> = IResult<&'a str, &'a str, ()>;

pub fn is_line_end(symbol: char) -> bool {
    symbol == '\n' || symbol == '\r'
}

/// White space within a line. A BOM counts, because joining two files leaves one in the middle.
pub fn is_blank(symbol: char) -> bool {
    symbol == ' '
        || (symbol.is_whitespace() && !is_line_end(symbol))
        || symbol == '\u{feff}'
        || symbol == '\u{200b}'
}

pub fn is_word_char(symbol: char) -> bool {
    symbol.is_ascii_alphanumeric()
        || !(is_blank(symbol) || is_line_end(symbol) || matches!(symbol, ';' | '#' | '{' | '}' | '"'))
}

/// Whether a path can be written without quotes.
pub fn is_plain_path(path: &str) -> bool {
    !path.is_empty() && path.chars().all(is_word_char) && !path.eq_ignore_ascii_case("stop")
}

pub fn is_name_char(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_'
}

pub fn rest_of_line(input: &str) -> Lexed<'_> {
    take_till(is_line_end).parse_complete(input)
}

pub fn comment(input: &str) -> Lexed<'_> {
    recognize((char('#'), rest_of_line)).parse_complete(input)
}

/// Everything up to white space or punctuation that ends or nests statements.
pub fn word(input: &str) -> Lexed<'_> {
    take_while1(is_word_char).parse_complete(input)
}

/// One item of a list with commas.
pub fn item(input: &str) -> Lexed<'_> {
    take_while1(|symbol| symbol != ',' && is_word_char(symbol)).parse_complete(input)
}

/// A word of the language, such as `boxed-in`. It ends at any other sign, so `round<9` is three tokens.
pub fn keyword(input: &str) -> Lexed<'_> {
    take_while1(|symbol| is_name_char(symbol) || symbol == '-').parse_complete(input)
}

pub fn name(input: &str) -> Lexed<'_> {
    recognize((satisfy(|first| first.is_alphabetic() || first == '_'), take_while(is_name_char)))
        .parse_complete(input)
}

pub fn variable(input: &str) -> Lexed<'_> {
    preceded(char('$'), name).parse_complete(input)
}

pub fn integer(input: &str) -> Lexed<'_> {
    terminated(recognize((opt(one_of("+-")), digit1)), not(satisfy(is_name_char))).parse_complete(input)
}

/// What stands between quotes, with `""` still doubled.
pub fn quoted(input: &str) -> Lexed<'_> {
    let piece = alt((tag("\"\""), take_till1(|symbol| symbol == '"' || is_line_end(symbol))));
    delimited(char('"'), recognize(many0_count(piece)), char('"')).parse_complete(input)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// The first word of a statement, or of a picture's line.
    Head,
    Word,
    Text,
    Comment,
    Open,
    Close,
    /// `;` or a line end.
    End,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub range: Range<usize>,
}

/// Reads any text, however broken, well enough to colour it and to find where its blocks end.
pub fn tokens(text: &str) -> impl Iterator<Item = Token> {
    let (mut rest, mut at_head, mut after_note) = (text, true, false);
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_blank);
        let length = |lexed: Lexed| lexed.ok().map(|(after, _)| rest.len() - after.len());
        let (kind, length) = match rest.chars().next()? {
            '\n' | '\r' => (TokenKind::End, 1),
            '"' => (TokenKind::Text, length(quoted(rest)).or_else(|| length(rest_of_line(rest)))?),
            _ if after_note => (TokenKind::Text, length(rest_of_line(rest))?),
            '#' => (TokenKind::Comment, length(comment(rest))?),
            ';' => (TokenKind::End, 1),
            '{' => (TokenKind::Open, 1),
            '}' => (TokenKind::Close, 1),
            _ => (if at_head { TokenKind::Head } else { TokenKind::Word }, length(word(rest))?),
        };
        let start = text.len() - rest.len();
        at_head = matches!(kind, TokenKind::End | TokenKind::Open);
        after_note = kind == TokenKind::Head && rest[..length].eq_ignore_ascii_case("note");
        rest = &rest[length..];
        Some(Token { kind, range: start..start + length })
    })
}

/// How many braces are open after `text`, if `already_open` were before it.
pub fn open_braces(text: &str, already_open: usize) -> usize {
    tokens(text).fold(already_open, |open, token| match token.kind {
        TokenKind::Open => open + 1,
        TokenKind::Close => open.saturating_sub(1),
        _ => open,
    })
}
