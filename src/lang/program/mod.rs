//! The lowered program, which the interpreter runs: statements, expressions, conditions and values.
//!
//! It knows nothing of how a script is parsed. `print` turns it back into text.

mod argument;
mod condition;
mod expr;
mod name_errors;
pub(super) mod print;
mod resolve;
mod script_value;
mod statement;

pub use argument::{Arg, Drawing, FromScriptValue, Pair, cell_at, is_none};
pub use condition::Cond;
pub use expr::*;
pub use name_errors::{unknown_procedure, unknown_variable, wrong_arity};
pub use script_value::ScriptValue;
pub use statement::*;
