//! Answers and failures as JSON, one object a line. `docs/json.md` describes every key.

mod answer;
mod event;
mod failure;
mod state;

use std::fmt::{Display, Write};

use serde::{Serialize, Serializer};

use super::printable::is_terminal_control;
use crate::base::grid::Coord;
use crate::space::Cell;
pub use answer::answer;
pub use failure::{ErrorObject, failure};
#[cfg(feature = "cli")]
pub use state::MazeObject;

/// A cell, as `[row, col]`.
#[derive(Clone, Copy, Serialize)]
pub struct RowCol(usize, usize);

impl From<Coord> for RowCol {
    fn from(at: Coord) -> Self {
        Self(at.row, at.col)
    }
}

impl From<Cell> for RowCol {
    fn from(cell: Cell) -> Self {
        cell.coord().into()
    }
}

/// Serializes a value as the string that it displays as.
struct Printed<'a>(&'a dyn Display);

impl Serialize for Printed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self.0)
    }
}

pub fn line(object: &impl Serialize) -> String {
    let mut text = escaped(object, is_terminal_control);
    text.push('\n');
    text
}

/// An object's line, with the key `script` added.
pub fn with_script(object: &str, script: &str) -> String {
    let (open, name) = (
        object.trim_end().strip_suffix('}'),
        escaped(&script, is_terminal_control),
    );
    format!("{},\"script\":{name}}}\n", open.unwrap_or_default())
}

/// `object` as JSON, with each character that `needs_escape` accepts written as `\uXXXX`. It must
/// accept only characters that occur nowhere but inside strings.
pub fn escaped(object: &impl Serialize, needs_escape: impl Fn(char) -> bool) -> String {
    // Writing plain values to memory cannot fail.
    let json = serde_json::to_string(object).unwrap_or_default();
    if !json.contains(&needs_escape) {
        return json;
    }
    let mut text = String::with_capacity(json.len());
    for symbol in json.chars() {
        if needs_escape(symbol) {
            let _ = write!(text, "\\u{:04x}", symbol as u32);
        } else {
            text.push(symbol);
        }
    }
    text
}
