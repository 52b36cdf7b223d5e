//! The language.
//!
//! `grammar/` reads text into the tree of `syntax/`, and `lower/` turns that into the `program` that
//! runs. Checking, formatting, highlighting and completion read the tree.

pub mod check;
mod complete;
mod format;
mod grammar;
mod highlight;
pub mod load;
mod lower;
mod print;
mod program;
mod resolve;
pub mod syntax;
pub mod table;
mod usage;

#[cfg(test)]
mod grammar_tests;

pub use complete::complete;
pub use format::format;
pub use grammar::{is_plain_path, one_command, open_braces, tree};
pub use highlight::{Highlight, highlights};
pub use lower::{Lowering, Parsed, parse};
pub use program::*;
pub use resolve::{Constants, Variables, unknown_variable};
pub use usage::usage_hint;
