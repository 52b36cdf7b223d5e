//! The scripting language, from text to the program that the interpreter runs.
//!
//! It has six stages, and a stage imports only from those before it:
//!
//! 1. `syntax`: the tokens, the syntax tree, and the vocabulary that all stages share.
//! 2. `grammar`: the parsers that read text into that tree, and the `table` of commands, which
//!    picks a command's parser by its first word.
//! 3. `program`: the lowered statements, expressions and values, and how they are printed. It
//!    imports only `syntax`, and neither the grammar nor the table.
//! 4. `lower`: turns the tree into the program. [`parse`] runs the grammar and lowers the result.
//! 5. `load`: reads scripts, mazes and moves from files.
//! 6. `tools`: checking, formatting, highlighting, completion and usage hints. They come after
//!    `load` because `check` opens the files that a script names.
//!
//! The re-exports below are for the rest of the crate. A file inside `lang` imports a name from the
//! stage that owns it. `stage_tests` enforces both rules.

mod grammar;
pub mod load;
mod lower;
mod program;
pub mod syntax;
mod tools;

#[cfg(test)]
mod grammar_tests;
#[cfg(test)]
mod stage_tests;

pub use grammar::{open_braces, table, tree};
pub use lower::{
    Slots, assignment, parse, parse_user_move, push_maze_directions, recorded_command,
};
pub use program::*;
pub use syntax::{Comparison, Counter, ExportOptions, Function, Operator, is_plain_path};
pub use tools::{Highlight, KnownNames, check, complete, format, highlights, usage_hint};
