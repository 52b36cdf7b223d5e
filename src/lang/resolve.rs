//! Works out numbers, and with them turns a template into an action.

use super::program::{Comparison, Counter, Expr, Operator, Pair, Template};
use crate::base::code::ErrorCode;
use crate::base::grid::Coord;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::base::source::Span;
use crate::base::words::{Named, brief, nearest};
use crate::maze::Player;
use crate::session::{Action, Flaw, Moves};
use crate::space::{Cell, RobotStep};

pub trait Variables {
    fn value(&self, name: &str, span: Span) -> Result<i64, Problem>;
}

/// Where no variable exists, as in a recording.
pub struct Constants;

impl Variables for Constants {
    fn value(&self, name: &str, _: Span) -> Result<i64, Problem> {
        Err(Problem::new(ErrorCode::Syntax, format!("${name} has no value here")))
    }
}

pub fn unknown_variable<'a>(name: &str, set: impl Iterator<Item = &'a str>) -> Problem {
    let mut known: Vec<&str> = set.collect();
    known.extend(Counter::names());
    known.sort_unstable();
    let name = brief(name, 40);
    let help = match nearest(&name, known) {
        Some(meant) => format!("did you mean `${meant}`?"),
        None => format!("set it first: `let {name} = 0`"),
    };
    Problem::new(ErrorCode::Syntax, format!("unknown variable `${name}`")).with_help(help)
}

impl Expr {
    pub fn evaluate(&self, variables: &impl Variables) -> Result<i64, Problem> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Variable(variable) => variables.value(&variable.0, variable.1),
            Self::Chain(chain) => {
                chain.1.iter().try_fold(chain.0.evaluate(variables)?, |left, (operator, right)| {
                    operator.apply(left, right.evaluate(variables)?)
                })
            }
        }
    }

    /// Its value as a number of things.
    pub fn count(&self, variables: &impl Variables) -> Result<u64, Problem> {
        let value = self.evaluate(variables)?;
        value.try_into().map_err(|_| {
            Problem::new(ErrorCode::Syntax, format!("a count cannot be negative, and this is {value}"))
        })
    }
}

impl Operator {
    pub fn apply(self, left: i64, right: i64) -> Result<i64, Problem> {
        let result = match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Remainder => (right != 0).then(|| left.wrapping_rem(right)),
        };
        let why =
            if right == 0 { "divides by zero" } else { "overflows: numbers are limited to signed 64 bits" };
        result.ok_or_else(|| Problem::new(ErrorCode::Limit, format!("{left} {self} {right} {why}")))
    }
}

impl Comparison {
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
        }
    }
}

impl Pair {
    pub fn evaluate(&self, variables: &impl Variables) -> Result<(i64, i64), Problem> {
        Ok((self.0.evaluate(variables)?, self.1.evaluate(variables)?))
    }

    /// The cell of the spaceship's board that it names, or why there is none.
    pub fn cell(&self, variables: &impl Variables) -> Result<Result<Cell, Flaw>, Problem> {
        let (row, col) = self.evaluate(variables)?;
        Ok(Coord::from_numbers(row, col).and_then(Cell::at).ok_or(Flaw::OffGrid(row, col)))
    }

    fn constant(&self, variables: &impl Variables) -> Result<Self, Problem> {
        self.evaluate(variables).map(|(row, col)| Self(Expr::Number(row), Expr::Number(col)))
    }
}

impl Template {
    pub fn resolve(&self, variables: &impl Variables) -> Result<Action, Problem> {
        Ok(match self {
            Self::Place(kind, at) => match (kind.clone().map_err(Flaw::Kind), at.cell(variables)?) {
                (Ok(kind), Ok(cell)) => Action::Place(kind, cell),
                (Err(flaw), _) | (_, Err(flaw)) => {
                    flaw.in_command(Self::Place(kind.clone(), at.constant(variables)?))
                }
            },
            Self::Remove(at) => match at.cell(variables)? {
                Ok(cell) => Action::Remove(cell),
                Err(flaw) => flaw.in_command(Self::Remove(at.constant(variables)?)),
            },
            Self::Dictated(user_move, steps) => {
                let step = |(from, to): &(Pair, Pair)| -> Result<_, Problem> {
                    let cells = from.cell(variables)?.ok().zip(to.cell(variables)?.ok());
                    Ok(cells.map(|(from, to)| RobotStep { from, to }))
                };
                let constant =
                    |(from, to): &(Pair, Pair)| Ok((from.constant(variables)?, to.constant(variables)?));
                match steps.iter().map(step).collect::<Result<_, _>>()? {
                    Some(steps) => Action::Round(*user_move, steps),
                    None => {
                        let steps = steps.iter().map(constant).collect::<Result<_, Problem>>()?;
                        Flaw::RobotOffGrid.in_command(Self::Dictated(*user_move, steps))
                    }
                }
            }
            Self::MazeMovesAs(moves, player) => moves_as(moves.clone(), player.evaluate(variables)?),
            Self::Undo(count) => Action::Undo(count.count(variables)?),
            Self::Redo(count) => Action::Redo(count.count(variables)?),
            Self::Seed(seed) => Action::Seed(Seed(seed.evaluate(variables)?)),
        })
    }
}

fn moves_as(moves: Moves, number: i64) -> Action {
    match Player::new(number) {
        Some(player) => Action::MazeMoves(moves, Some(player)),
        None => Flaw::Player(number).in_command(Template::MazeMovesAs(moves, Expr::Number(number))),
    }
}
