//! What an editor asks about a script, beside checking, formatting, highlighting and completion.

mod definition;
mod explain;
mod preview;

pub use definition::{Definition, definition};
pub use explain::explain;
pub use preview::{Preview, preview};

use crate::lang::syntax::{Token, Tree};

/// The token that the cursor is on, or else the one that it has just left.
fn token_at(tree: &Tree, offset: usize) -> Option<usize> {
    let index = tree
        .tokens
        .partition_point(|token| token.span.end() <= offset);
    let is_word = |token: &Token| !token.role.is_punctuation();
    match tree.tokens.get(index) {
        Some(token) if token.span.start() <= offset && is_word(token) => Some(index),
        _ => index
            .checked_sub(1)
            .filter(|&last| tree.tokens[last].span.end() == offset),
    }
}
