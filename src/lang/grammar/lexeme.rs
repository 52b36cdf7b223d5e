//! The rules that the EBNF gives in prose: which characters make a word, a number or a text.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_while};
use nom::character::complete::{anychar, char, digit1, one_of, satisfy};
use nom::combinator::{not, opt, peek, recognize, verify};
use nom::multi::{many0_count, many1_count};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Input, Parser};

use super::char_class::{BLANK, CharClass, HYPHENATED, ITEM, KEYWORD, NAME, WORD, split_while};
use crate::base::words::plain_sign;
use crate::lang::syntax::{is_blank, is_line_end, is_name_char};

pub type Lexed<'a> = IResult<&'a str, &'a str, ()>;

/// One or more characters of a class.
#[inline(always)]
fn run_of<'a>(input: &'a str, class: &CharClass) -> Lexed<'a> {
    match split_while(input, class) {
        (_, "") => Err(nom::Err::Error(())),
        run => Ok(run),
    }
}

#[inline(always)]
pub fn after_blanks(input: &str) -> &str {
    split_while(input, &BLANK).0
}

/// The rest of the line, without its trailing blanks.
pub fn rest_of_line(input: &str) -> Lexed<'_> {
    let (_, line) = take_till(is_line_end).parse_complete(input)?;
    Ok(input.take_split(line.trim_end_matches(is_blank).len()))
}

/// Everything up to white space or punctuation that ends or nests statements.
pub fn word(input: &str) -> Lexed<'_> {
    run_of(input, &WORD)
}

/// One item of a list with commas.
#[inline(always)]
pub fn item(input: &str) -> Lexed<'_> {
    run_of(input, &ITEM)
}

/// A word of the language, such as `boxed-in`. It ends at any other sign, so `round<9` is three
/// tokens.
#[inline(always)]
pub fn keyword(input: &str) -> Lexed<'_> {
    run_of(input, &KEYWORD)
}

/// A keyword that may have a dash for its hyphen.
pub fn hyphenated(input: &str) -> Lexed<'_> {
    run_of(input, &HYPHENATED)
}

/// Exactly this keyword, in any letter case.
#[inline(always)]
pub fn this_keyword<'a>(word: &str, input: &'a str) -> Lexed<'a> {
    let begins = input
        .as_bytes()
        .get(..word.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()));
    if !begins {
        return Err(nom::Err::Error(()));
    }
    verify(keyword, |found: &str| found.len() == word.len()).parse_complete(input)
}

pub fn name(input: &str) -> Lexed<'_> {
    recognize((
        satisfy(|first| first.is_alphabetic() || first == '_'),
        take_while(is_name_char),
    ))
    .parse_complete(input)
}

/// A name that is directly followed by `(`.
pub fn called_name(input: &str) -> Lexed<'_> {
    terminated(name, peek(char('('))).parse_complete(input)
}

/// Whether the text begins with the call `outcome()`, as opposed to the condition `outcome ...`.
pub fn is_outcome_call(input: &str) -> bool {
    let after_name = this_keyword("outcome", input)
        .ok()
        .and_then(|(rest, _)| rest.strip_prefix('('));
    after_name.is_some_and(|rest| after_blanks(rest).starts_with(')'))
}

/// Whether the text begins with a value other than a plain number.
#[inline(always)]
pub fn begins_computed(input: &str) -> bool {
    match split_while(input, &NAME) {
        (rest, "") => rest.starts_with(['$', '(', '[', '"', '“']),
        (rest, "f") => rest.starts_with(['(', '"', '“']),
        (rest, word) => {
            rest.starts_with('(') && !word.starts_with(|first: char| first.is_ascii_digit())
        }
    }
}

pub fn variable(input: &str) -> Lexed<'_> {
    preceded(char('$'), name).parse_complete(input)
}

pub fn integer(input: &str) -> Lexed<'_> {
    terminated(
        recognize((opt(one_of("+-−–—")), digit1)),
        not(satisfy(is_name_char)),
    )
    .parse_complete(input)
}

/// What stands between quotes, with `""` still doubled.
pub fn quoted(input: &str) -> Lexed<'_> {
    let piece = alt((
        tag("\"\""),
        take_till1(|symbol| symbol == '"' || is_line_end(symbol)),
    ));
    delimited(char('"'), recognize(many0_count(piece)), char('"')).parse_complete(input)
}

/// Text in curly quotes, which may hold pairs of them.
pub fn curly_quoted(input: &str) -> Lexed<'_> {
    let (_, line) = preceded(peek(char('“')), rest_of_line).parse_complete(input)?;
    let mut open = 0;
    let closing = line.find(|symbol| {
        open += i32::from(symbol == '“') - i32::from(symbol == '”');
        open == 0
    });
    closing
        .map(|at| input.take_split(at + '”'.len_utf8()))
        .ok_or(nom::Err::Error(()))
}

/// A word or a quoted text, for skipping after an error. An unclosed quote takes the rest of its
/// line.
pub fn any_token(input: &str) -> Lexed<'_> {
    alt((
        word,
        recognize(quoted),
        recognize((char('"'), rest_of_line)),
    ))
    .parse_complete(input)
}

/// The file name that `input` begins with, with any quotes, if it has this ending in any letter
/// case.
pub fn file_ending_in<'a>(ending: &str, input: &'a str) -> Option<&'a str> {
    let (_, file) = any_token(after_blanks(input)).ok()?;
    file.trim_end_matches('"')
        .to_lowercase()
        .ends_with(ending)
        .then_some(file)
}

/// A line end, a semicolon or a comment.
#[inline(always)]
pub fn separator(input: &str) -> Lexed<'_> {
    match input.as_bytes() {
        [b'\r', b'\n', ..] => Ok(input.take_split(2)),
        [b'\r' | b'\n' | b';', ..] => Ok(input.take_split(1)),
        [b'#', ..] => rest_of_line(input),
        _ => Err(nom::Err::Error(())),
    }
}

/// Whether a statement ends at the start of `input`. The caller has skipped the blanks.
#[inline(always)]
pub fn ends_statement(input: &str) -> bool {
    matches!(
        input.as_bytes().first(),
        None | Some(b'\n' | b'\r' | b';' | b'#' | b'}')
    )
}

pub fn one_sign(input: &str) -> Lexed<'_> {
    recognize(satisfy(|sign| plain_sign(sign).is_ascii_punctuation())).parse_complete(input)
}

/// Text up to a variable.
pub fn plain_text(input: &str) -> Lexed<'_> {
    recognize(many1_count(preceded(not(variable), anychar))).parse_complete(input)
}

/// Text up to a variable, a `$(`, the closing quote or the line's end.
pub fn interpolated_piece(input: &str, closing: char) -> Lexed<'_> {
    let ordinary = preceded(
        not(alt((variable, tag("$(")))),
        recognize(satisfy(|symbol| symbol != closing && !is_line_end(symbol))),
    );
    recognize(many1_count(alt((tag("\"\""), ordinary)))).parse_complete(input)
}

pub fn comparison(input: &str) -> Lexed<'_> {
    recognize((one_of("=!<>"), opt(char('=')))).parse_complete(input)
}
