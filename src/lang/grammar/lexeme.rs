//! The rules that the EBNF gives in prose: which characters make a word, a number or a text.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_while, take_while1};
use nom::character::complete::{char, digit1, none_of, one_of, satisfy};
use nom::combinator::{not, opt, recognize};
use nom::multi::{many0_count, many1_count};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Input, Parser};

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

/// It leaves the blanks at the line's end.
pub fn rest_of_line(input: &str) -> Lexed<'_> {
    let (_, line) = take_till(is_line_end).parse_complete(input)?;
    Ok(input.take_split(line.trim_end_matches(is_blank).len()))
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

/// Any one thing short of a brace or a statement's end. An open quote takes the rest of its line.
pub fn debris(input: &str) -> Lexed<'_> {
    alt((word, recognize(quoted), recognize((char('"'), rest_of_line)))).parse_complete(input)
}

pub fn line_end(input: &str) -> Lexed<'_> {
    alt((tag("\n"), tag("\r\n"), tag("\r"))).parse_complete(input)
}

/// Whether a statement ends before this text, which begins with no blank.
pub fn ends_statement(input: &str) -> bool {
    matches!(input.as_bytes().first(), None | Some(b'\n' | b'\r' | b';' | b'#' | b'}'))
}

pub fn one_sign(input: &str) -> Lexed<'_> {
    recognize(satisfy(|sign| sign.is_ascii_punctuation())).parse_complete(input)
}

/// Text within quotes, up to a variable or the closing quote.
pub fn plain_text(input: &str) -> Lexed<'_> {
    let ordinary = preceded(not(variable), recognize(none_of("\"")));
    recognize(many1_count(alt((tag("\"\""), ordinary)))).parse_complete(input)
}

pub fn comparison(input: &str) -> Lexed<'_> {
    recognize((one_of("=!<>"), opt(char('=')))).parse_complete(input)
}
