//! A script as it is written. The tree holds no text of its own, only spans of its source.
//!
//! The vocabulary that the grammar and the lowered program both need is here too: character
//! classes, operators and the names of the built-in functions.

mod chars;
mod export_options;
mod form;
mod function;
mod node;
mod operator;
mod token;

pub use chars::{is_blank, is_line_end, is_name_char, is_plain_path, is_word_char};
pub use export_options::ExportOptions;
pub use form::Form;
pub use function::Function;
pub use node::*;
pub use operator::{Comparison, Counter, Operator};
pub use token::{Role, Token};

use crate::base::problem::Problem;
use crate::base::source::Span;

/// The message for a `note` that is too long. The parser reports a literal note, and the
/// interpreter a computed one.
pub const LONG_NOTE: &str = "this note is longer than the limit of 4,096 characters";

/// The syntax tree of a whole script.
pub struct Tree {
    /// The statements that are free of errors.
    pub statements: Vec<StmtNode>,
    /// All of the text but its blanks, including comments and statements with errors.
    pub tokens: Vec<Token>,
    pub errors: Vec<SyntaxProblem>,
}

/// A syntax error, and the offset of the statement that it is in.
#[derive(Debug)]
pub struct SyntaxProblem {
    pub offset: usize,
    pub problem: Problem,
}

impl Tree {
    /// The statement with this span, however deeply it is nested in blocks.
    pub fn statement_at(&self, span: Span) -> Option<&StmtNode> {
        find(&self.statements, span)
    }
}

fn find(statements: &[StmtNode], span: Span) -> Option<&StmtNode> {
    let around = statements
        .get(statements.partition_point(|statement| statement.span.end() < span.end()))?;
    if around.span == span {
        return Some(around);
    }
    around
        .command
        .blocks()
        .into_iter()
        .find_map(|block| find(block, span))
}
