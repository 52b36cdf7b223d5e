//! Prints expressions, arguments and conditions.

use std::fmt::{Display, Formatter, Result};

use super::OptionalClause;
use crate::base::words::joined;
use crate::lang::program::{Arg, Cond, Drawing, Expr, ExprKind, Pair, ScriptValue, TextPart};
use crate::lang::syntax::{Comparison, is_name_char};
use crate::session::Quoted;

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match &self.kind {
            ExprKind::Constant(value) => write!(f, "{value}"),
            ExprKind::Variable(name) => write!(f, "${}", name.text),
            ExprKind::Counter(counter) => write!(f, "${counter}"),
            ExprKind::Chain(first, links) => {
                write!(f, "({first}")?;
                for (operator, operand) in links {
                    write!(f, " {operator} {operand}")?;
                }
                f.write_str(")")
            }
            ExprKind::List(items) => write!(f, "[{}]", joined(items, ", ")),
            ExprKind::Indexed(whole, indices) => write!(f, "{whole}[{}]", joined(indices, "][")),
            ExprKind::Range(ends) => write!(f, "{}..{}", ends[0], ends[1]),
            ExprKind::Call(call) => {
                write!(f, "{}({})", call.name.text, joined(&call.arguments, ", "))
            }
            ExprKind::Interpolated(parts) => write!(f, "f\"{}\"", InterpolatedText(parts)),
        }
    }
}

/// What stands between the quotes of a text with values in it.
pub struct InterpolatedText<'a>(pub &'a [TextPart]);

impl Display for InterpolatedText<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        for (index, part) in self.0.iter().enumerate() {
            let is_followed_by_name = matches!(self.0.get(index + 1), Some(TextPart::Text(next)) if next.starts_with(is_name_char));
            match part {
                TextPart::Text(text) => f.write_str(&text.replace('"', "\"\""))?,
                TextPart::Value(value) => match value.kind {
                    ExprKind::Variable(_) | ExprKind::Counter(_) if !is_followed_by_name => {
                        write!(f, "{value}")?
                    }
                    ExprKind::Chain(..) => write!(f, "${value}")?,
                    _ => write!(f, "$({value})")?,
                },
            }
        }
        Ok(())
    }
}

/// A computed argument. A number is put in brackets, since it would otherwise be parsed as a
/// written argument.
pub struct AsArgument<'a>(pub &'a Expr);

impl Display for AsArgument<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let mut first = self.0;
        while let ExprKind::Indexed(whole, _) = &first.kind {
            first = whole;
        }
        if let Some(ScriptValue::Number(_)) = first.as_constant() {
            write!(f, "({})", self.0)
        } else {
            write!(f, "{}", self.0)
        }
    }
}

impl<T> Arg<T> {
    /// Displays the argument, using `written` if it is written out.
    pub(super) fn display_with(
        &self,
        written: impl Fn(&T, &mut Formatter) -> Result,
    ) -> impl Display {
        std::fmt::from_fn(move |f| match self {
            Self::Written(value) => written(value, f),
            Self::Computed(value) => AsArgument(value).fmt(f),
        })
    }
}

impl<T: Display> Display for Arg<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        self.display_with(T::fmt).fmt(f)
    }
}

impl Arg<String> {
    pub(super) fn in_quotes(&self) -> impl Display {
        self.display_with(|text, f| Quoted(text).fmt(f))
    }
}

/// `{:#}` puts a comma between the row and the column.
impl Display for Pair {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match &self.1 {
            Some(col) => write!(
                f,
                "{}{}{col}",
                self.0,
                if f.alternate() { ',' } else { ' ' }
            ),
            None => AsArgument(&self.0).fmt(f),
        }
    }
}

impl Drawing {
    pub(super) fn print_after(&self, words: &str, f: &mut Formatter) -> Result {
        match self {
            Self::Written(picture) => picture.print_after(words, f),
            Self::Computed { fill, rows } => {
                let rows = rows.display_with(|rows, f| write!(f, "{{ {} }}", joined(rows, " ")));
                write!(f, "{words}{} {rows}", OptionalClause(" fill", fill))
            }
        }
    }
}

impl Display for Cond {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let operand = |cond: &Self| match (self, cond) {
            (Self::Not(_), Self::All(_)) | (Self::Not(_) | Self::All(_), Self::Any(_)) => {
                format!("({cond})")
            }
            _ => cond.to_string(),
        };
        match self {
            Self::Stage(stage) => write!(f, "stage {stage}"),
            Self::Outcome(outcome) => {
                write!(
                    f,
                    "outcome {}",
                    outcome
                        .display_with(|outcome, f| f
                            .write_str(outcome.map_or("none", |outcome| outcome.name())))
                )
            }
            Self::BoxedIn => f.write_str("boxed-in"),
            Self::Count(counter, Comparison::Equal, number) => write!(f, "{counter} {number}"),
            Self::Count(counter, comparison, number) => {
                write!(f, "{counter} {comparison} {number}")
            }
            Self::Compare(left, comparison, right) => write!(f, "{left} {comparison} {right}"),
            Self::True(number) => write!(f, "{number}"),
            Self::User(at) => write!(f, "user {at}"),
            Self::Cell(at, glyph) => write!(f, "cell {at} {glyph}"),
            Self::Board(picture) => picture.print_after("board", f),
            Self::Proper => f.write_str("proper"),
            Self::Correct => f.write_str("correct"),
            Self::Value(value) => write!(f, "value {value}"),
            Self::MazeSolved => f.write_str("maze solved"),
            Self::MazeTurn(player) => write!(f, "maze turn {player}"),
            Self::MazeWinner(Some(player)) => write!(f, "maze winner {player}"),
            Self::MazeWinner(None) => f.write_str("maze winner none"),
            Self::MazePlayer(player, at) => write!(f, "maze player {player} {at}"),
            Self::MazeBoard(picture) => picture.print_after("maze board", f),
            Self::Not(cond) => write!(f, "not {}", operand(cond)),
            Self::All(conds) => f.write_str(&joined(conds.iter().map(operand), " and ")),
            Self::Any(conds) => f.write_str(&joined(conds.iter().map(operand), " or ")),
        }
    }
}
