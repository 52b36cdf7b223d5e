//! A script as it is written. The tree holds no text of its own, only spans of its source.

mod node;
mod token;

pub use node::*;
pub use token::{Role, Token};

use crate::base::problem::Problem;
use crate::base::source::Span;

pub struct Tree {
    /// The statements that are free of errors.
    pub statements: Vec<StmtNode>,
    /// The leaves: all of the text but its blanks, with comments and broken statements too.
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
    /// The statement with this span, however deep in blocks it is.
    pub fn statement_at(&self, span: Span) -> Option<&StmtNode> {
        find(&self.statements, span)
    }
}

fn find(statements: &[StmtNode], span: Span) -> Option<&StmtNode> {
    let around = statements.get(statements.partition_point(|statement| statement.span.end() < span.end()))?;
    if around.span == span {
        return Some(around);
    }
    around.command.blocks().into_iter().find_map(|block| find(block, span))
}
