//! Tokens: the pieces of a script's text, each with the role that the grammar gave it.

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
    /// A sign with a space on neither side: `,`, `..`, the `>` of a step, and the bracket that
    /// opens a call or an index.
    TightInfix,
    /// A sign with no space after it: `(`, `[`, and a `-` that negates.
    Prefix,
    /// A sign with no space before it: `)`, `]`, and a comma between values.
    Suffix,
    OpenBrace,
    CloseBrace,
    Semicolon,
    LineEnd,
    /// Text that the parser skipped, from a syntax error to the end of its statement.
    Skipped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub role: Role,
    pub span: Span,
    /// Whether the token is inside a quoted text, where the blanks before it are part of the text.
    pub is_quoted: bool,
}

impl Role {
    pub fn is_punctuation(self) -> bool {
        use Role::*;
        matches!(
            self,
            Operator | TightInfix | Prefix | Suffix | OpenBrace | CloseBrace | Semicolon | LineEnd
        )
    }
}
