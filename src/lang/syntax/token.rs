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
    /// The name after `def`.
    Procedure,
    /// The name in a call.
    Call,
    Text,
    Path,
    Row,
    Comment,
    /// A sign with a space on either side.
    Operator,
    /// A sign with a space on neither side: `,`, `..`, the `>` of a step, and the bracket that opens a call or an index.
    Joint,
    /// A sign that clings to what follows: `(`, `[`, and a `-` that negates.
    Prefix,
    /// A sign that clings to what precedes: `)`, `]`, and a comma between values.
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

impl Role {
    pub fn is_punctuation(self) -> bool {
        use Role::*;
        matches!(self, Operator | Joint | Prefix | Suffix | OpenBrace | CloseBrace | Semicolon | LineEnd)
    }
}
