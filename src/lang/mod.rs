//! The language: its table of commands, its parser and its printer.

mod ast;
mod complete;
pub mod load;
mod parser;
mod print;
mod resolve;
pub mod table;
mod tokens;

#[cfg(test)]
mod grammar_tests;

pub use ast::*;
pub use complete::{complete, usage_hint};
pub use parser::{Parsed, parse, parse_one};
pub use resolve::{Constants, Variables};
pub use tokens::{Token, TokenKind, is_plain_path, open_braces, tokens};
