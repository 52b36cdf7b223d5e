//! Lowered conditions, and the comparison of values.

use super::argument::{Arg, Drawing, Pair};
use super::expr::Expr;
use super::script_value::ScriptValue;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::lang::syntax::{Comparison, Counter};
use crate::space::{Glyph, Outcome, Stage, Value};

/// A condition, as in `if`, `while` and `expect`.
#[derive(Clone, Debug)]
pub enum Cond {
    Stage(Arg<Stage>),
    Outcome(Arg<Option<Outcome>>),
    BoxedIn,
    Count(Counter, Comparison, Expr),
    Compare(Expr, Comparison, Expr),
    /// Holds if the number is not 0.
    True(Expr),
    User(Pair),
    Cell(Pair, Arg<Glyph>),
    Board(Drawing),
    Proper,
    Correct,
    Value(Arg<Value>),
    MazeSolved,
    MazeTurn(Expr),
    MazeWinner(Option<Expr>),
    MazePlayer(Expr, Pair),
    MazeBoard(Drawing),
    Not(Box<Cond>),
    All(Vec<Cond>),
    Any(Vec<Cond>),
}

impl Comparison {
    #[inline(always)]
    pub fn holds(self, left: &ScriptValue, right: &ScriptValue) -> Result<bool, Problem> {
        let (ScriptValue::Number(a), ScriptValue::Number(b)) = (left, right) else {
            return self.holds_for_values(left, right);
        };
        Ok(match self {
            Self::Equal => a == b,
            Self::NotEqual => a != b,
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Greater => a > b,
            Self::AtLeast => a >= b,
            Self::In => return self.holds_for_values(left, right),
        })
    }

    /// The general case of [`Self::holds`]: `in`, or operands that are not both numbers.
    fn holds_for_values(self, left: &ScriptValue, right: &ScriptValue) -> Result<bool, Problem> {
        match self {
            Self::Equal => Ok(left == right),
            Self::NotEqual => Ok(left != right),
            Self::In if let Some(map) = right.as_map() => Ok(map.contains_key(left)),
            Self::In => right
                .as_list()
                .map(|items| items.contains(left))
                .ok_or_else(|| right.type_error("a list after `in`")),
            Self::Less | Self::AtMost | Self::Greater | Self::AtLeast => {
                let message = format!(
                    "`{self}` compares two numbers, but this is {} {self} {}",
                    left.shown(),
                    right.shown()
                );
                Err(Problem::new(ErrorCode::Syntax, message))
            }
        }
    }
}
