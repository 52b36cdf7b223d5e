//! What can be done with a script without running it: checking, formatting, highlighting and
//! completion.

pub mod check;
mod complete;
mod format;
mod highlight;
mod usage;

pub use complete::{KnownNames, complete};
pub use format::format;
pub use highlight::{Highlight, highlights};
pub use usage::usage_hint;
