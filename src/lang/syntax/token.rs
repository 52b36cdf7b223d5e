//! The leaves of the tree.

use crate::base::source::Span;

/// What the grammar took a piece of text for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A word that names a command.
    Command,
    /// A word within a command or a condition.
    Keyword,
    /// A direction, a kind, a glyph or a topic.
    Word,
    Number,
    /// `$NAME`.
    Variable,
    /// A name that is being set.
    Name,
    Text,
    Path,
    Row,
    Comment,
    /// A sign with a space on either side.
    Operator,
    /// A sign with a space on neither side: `,`, `..`, and the `>` of a step.
    Joint,
    /// A sign that clings to what follows: `(`, and a `-` that negates.
    Prefix,
    /// A sign that clings to what precedes: `)`.
    Suffix,
    OpenBrace,
    CloseBrace,
    Semicolon,
    LineEnd,
    /// What follows a syntax error in its statement.
    Debris,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub role: Role,
    pub span: Span,
    /// It follows an opening quote, so the blanks before it are part of the text.
    pub is_quoted: bool,
}
