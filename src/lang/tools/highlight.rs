//! Syntax highlighting, which also works on a script with errors.

use crate::base::source::{Source, Span};
use crate::lang::grammar;
use crate::lang::syntax::Role;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Highlight {
    Command,
    Keyword,
    Number,
    Variable,
    Procedure,
    Text,
    Comment,
}

/// The spans to highlight, in the order of the text. None of them crosses a line end.
pub fn highlights(source: &Source) -> impl Iterator<Item = (Span, Highlight)> {
    grammar::tokens(source).0.into_iter().filter_map(|token| {
        let highlight = match token.role {
            Role::Command => Highlight::Command,
            Role::Keyword => Highlight::Keyword,
            Role::Number => Highlight::Number,
            Role::Variable | Role::Name => Highlight::Variable,
            Role::Procedure | Role::Call => Highlight::Procedure,
            Role::Text | Role::Path => Highlight::Text,
            Role::Skipped if source[token.span].starts_with('"') => Highlight::Text,
            Role::Comment => Highlight::Comment,
            Role::Word
            | Role::Row
            | Role::Operator
            | Role::TightInfix
            | Role::Prefix
            | Role::Suffix
            | Role::OpenBrace
            | Role::CloseBrace
            | Role::Semicolon
            | Role::LineEnd
            | Role::Skipped => return None,
        };
        Some((token.span, highlight))
    })
}
