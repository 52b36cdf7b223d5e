//! A command's arguments, each of which may be written out or computed.

use std::rc::Rc;

use super::expr::{Expr, Scope};
use super::script_value::ScriptValue;
use crate::base::grid::Coord;
use crate::base::words::{Named, alternatives, plain_signs};
use crate::lang::syntax::is_word_char;
use crate::session::{Flaw, Picture};
use crate::space::{Cell, Glyph, Outcome};

/// An argument that is either written out in the script or computed at run time.
#[derive(Clone, Debug)]
pub enum Arg<T> {
    Written(T),
    Computed(Box<Expr>),
}

/// A type that a computed argument can be converted to.
pub trait FromScriptValue: Sized {
    /// The error says what was expected.
    fn from_value(value: &ScriptValue) -> Result<Self, String>;
}

impl<T: FromScriptValue + Clone> Arg<T> {
    pub fn get<S: Scope>(&self, scope: &mut S) -> Result<T, S::Error> {
        match self {
            Self::Written(value) => Ok(value.clone()),
            Self::Computed(expr) => expr.evaluate_as(scope),
        }
    }
}

impl Expr {
    pub fn evaluate_as<T: FromScriptValue, S: Scope>(&self, scope: &mut S) -> Result<T, S::Error> {
        let value = self.evaluate(scope)?;
        T::from_value(&value).map_err(|wanted| scope.blame(value.type_error(&wanted), self.span))
    }
}

impl<T: Named> FromScriptValue for T {
    fn from_value(value: &ScriptValue) -> Result<Self, String> {
        let names = || {
            T::names()
                .into_iter()
                .map(|name| format!("\"{name}\""))
                .collect::<Vec<_>>()
        };
        value
            .as_text()
            .and_then(|text| T::from_name(&plain_signs(text)))
            .ok_or_else(|| alternatives(&names()))
    }
}

impl FromScriptValue for Option<Outcome> {
    fn from_value(value: &ScriptValue) -> Result<Self, String> {
        if is_none(value) {
            Ok(None)
        } else {
            Outcome::from_value(value).map(Some)
        }
    }
}

/// Whether a value means `none`: it is that text, or the empty list.
pub fn is_none(value: &ScriptValue) -> bool {
    value
        .as_text()
        .is_some_and(|text| text.eq_ignore_ascii_case("none"))
        || value.as_list().is_some_and(<[_]>::is_empty)
}

impl FromScriptValue for String {
    fn from_value(value: &ScriptValue) -> Result<Self, String> {
        value
            .as_text()
            .map(String::from)
            .ok_or_else(|| "a text".into())
    }
}

impl FromScriptValue for (i64, i64) {
    fn from_value(value: &ScriptValue) -> Result<Self, String> {
        value
            .as_cell()
            .ok_or_else(|| "a cell, as in [3, 4], or a row and a column".into())
    }
}

/// The rows of a picture.
impl FromScriptValue for Vec<String> {
    fn from_value(value: &ScriptValue) -> Result<Self, String> {
        // A recording writes each row as a bare word, so a row has to be one.
        let row = |item: &ScriptValue| {
            item.as_text()
                .filter(|row| !row.is_empty() && row.chars().all(is_word_char))
                .map(String::from)
        };
        value
            .as_list()
            .and_then(|rows| rows.iter().map(row).collect())
            .ok_or_else(|| "a list of rows, as in [\"u.r\", \".m.\"]".into())
    }
}

/// The robots' steps.
impl FromScriptValue for Vec<(Pair, Pair)> {
    fn from_value(value: &ScriptValue) -> Result<Self, String> {
        let step = |item: &ScriptValue| match item.as_list()? {
            [from, to] => Some((Pair::of(from.as_cell()?), Pair::of(to.as_cell()?))),
            _ => None,
        };
        value
            .as_list()
            .and_then(|steps| steps.iter().map(step).collect())
            .ok_or_else(|| "a list of steps, as in [[[7, 7], [6, 6]]]".into())
    }
}

/// A row and a column, or one cell.
#[derive(Clone, Debug)]
pub struct Pair(pub Expr, pub Option<Expr>);

impl Pair {
    pub fn of((row, col): (i64, i64)) -> Self {
        Self(Expr::constant(row), Some(Expr::constant(col)))
    }

    pub fn evaluate<S: Scope>(&self, scope: &mut S) -> Result<(i64, i64), S::Error> {
        match &self.1 {
            Some(col) => Ok((self.0.number(scope)?, col.number(scope)?)),
            None => self.0.evaluate_as(scope),
        }
    }

    pub fn is_constant(&self) -> bool {
        self.0.as_constant().is_some()
            && self
                .1
                .as_ref()
                .is_none_or(|col| col.as_constant().is_some())
    }
}

/// The cell of the spaceship's board at a row and a column. It fails if they are off the grid.
pub fn cell_at((row, col): (i64, i64)) -> Result<Cell, Flaw> {
    Coord::from_numbers(row, col)
        .and_then(Cell::at)
        .ok_or(Flaw::OffGrid(row, col))
}

/// A picture, or the arguments that make one.
#[derive(Clone, Debug)]
pub enum Drawing {
    Written(Rc<Picture>),
    Computed {
        fill: Option<Arg<Glyph>>,
        rows: Arg<Vec<String>>,
    },
}

impl Drawing {
    pub fn get<S: Scope>(&self, scope: &mut S) -> Result<Rc<Picture>, S::Error> {
        let (fill, rows) = match self {
            Self::Written(picture) => return Ok(Rc::clone(picture)),
            Self::Computed { fill, rows } => (fill, rows),
        };
        let glyph = fill.as_ref().map(|fill| fill.get(scope)).transpose()?;
        if let (Some(Arg::Computed(expr)), Some(wrong)) = (
            fill,
            glyph.filter(|glyph| !matches!(glyph, Glyph::Empty | Glyph::Asteroid)),
        ) {
            return Err(scope.blame(
                ScriptValue::from(wrong.name()).type_error("\"a\" or \".\""),
                expr.span,
            ));
        }
        Ok(Rc::new(Picture {
            fill: glyph,
            rows: rows.get(scope)?,
        }))
    }
}

impl From<Picture> for Drawing {
    fn from(picture: Picture) -> Self {
        Self::Written(Rc::new(picture))
    }
}
