//! The language.
//!
//! `grammar/` reads text into the tree of `syntax/`, and `lower/` turns that into the `program` that
//! runs. Checking, formatting, highlighting and completion read the tree.

mod argument;
pub mod check;
mod complete;
mod condition;
mod expr;
mod format;
mod function;
mod grammar;
mod highlight;
pub mod load;
mod lower;
mod print;
mod program;
mod resolve;
mod script_value;
pub mod syntax;
pub mod table;
mod usage;

#[cfg(test)]
mod grammar_tests;

pub use argument::{Arg, Drawing, FromScriptValue, Pair, cell_at, is_none};
pub use complete::{KnownNames, complete};
pub use condition::{Comparison, Cond};
pub use expr::*;
pub use format::format;
pub use function::{Function, unknown_procedure, wrong_arity};
pub use grammar::{is_plain_path, open_braces, tree};
pub use highlight::{Highlight, highlights};
pub use lower::{Slots, assignment, maze_ways, parse, recorded_command, ship_way};
pub use program::*;
pub use script_value::ScriptValue;
pub use usage::usage_hint;
