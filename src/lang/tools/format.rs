//! Prints a script's tokens again, with the standard blanks between them.

use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::base::words::line_end_of;
use crate::lang::grammar;
use crate::lang::syntax::{Role, Token};

const INDENT: &str = "  ";

/// Formats a script. Line breaks stay where they are, but a run of empty lines becomes one.
pub fn format(source: &Source) -> Result<String, Vec<Problem>> {
    let (tokens, errors) = grammar::tokens(source);
    if !errors.is_empty() {
        return Err(errors.into_iter().map(|error| error.problem).collect());
    }
    let mut text = String::with_capacity(source.text.len());
    let mut depth = 0;
    let mut paragraph_break = None;
    for line in tokens.split_inclusive(|token| token.role == Role::LineEnd) {
        let (words, line_end) = match line {
            [words @ .., last] if last.role == Role::LineEnd => (words, &source[last.span]),
            words => (words, line_end_of(&source.text)),
        };
        if words.is_empty() {
            paragraph_break = (!text.is_empty()).then_some(line_end);
            continue;
        }
        if let Some(empty_line) = paragraph_break.take() {
            text += empty_line;
        }
        let closed = words
            .iter()
            .take_while(|token| token.role == Role::CloseBrace)
            .count();
        text.extend(std::iter::repeat_n(INDENT, depth - closed));
        for (index, token) in words.iter().enumerate() {
            if index > 0 {
                text += blanks_between(&words[index - 1], token, source);
            }
            text += &source[token.span];
            depth = depth + usize::from(token.role == Role::OpenBrace)
                - usize::from(token.role == Role::CloseBrace);
        }
        text += line_end;
    }
    Ok(text)
}

fn blanks_between<'a>(left: &Token, right: &Token, source: &'a Source) -> &'a str {
    match (left.role, right.role) {
        _ if right.is_quoted => &source.text[left.span.end()..right.span.start()],
        (_, Role::Comment) => "  ",
        // Joined to its digits, the `-` would become part of the number.
        (Role::Prefix, Role::Number) if !matches!(&source[left.span], "(" | "[") => " ",
        (Role::Prefix | Role::TightInfix, _)
        | (_, Role::TightInfix | Role::Suffix | Role::Semicolon) => "",
        _ => " ",
    }
}
