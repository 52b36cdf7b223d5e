//! The usage lines that help, hints and error messages show.

/// One way to write a command or a condition, and what it means.
///
/// In `usage`, capitals stand for values, `[ ]` is optional, and `|` separates alternatives.
#[derive(Clone, Copy)]
pub struct Form {
    pub usage: &'static str,
    pub summary: &'static str,
}
