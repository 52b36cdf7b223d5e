//! Turns a template into an action.

use super::argument::{Arg, Pair, cell_at};
use super::expr::{Expr, Scope};
use super::statement::{RobotSteps, Template};
use crate::base::code::ErrorCode;
use crate::base::limits::NOTE_CHARS;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::lang::syntax::LONG_NOTE;
use crate::maze::Player;
use crate::session::{Action, Flaw, Moves, Picture};
use crate::space::{Board, RobotStep, UserMove};

impl Template {
    pub fn resolve<S: Scope>(&self, scope: &mut S) -> Result<Action, S::Error> {
        Ok(match self {
            Self::Place(kind, at) => {
                let at = at.evaluate(scope)?;
                match (kind.clone().map_err(Flaw::Kind), cell_at(at)) {
                    (Ok(kind), Ok(cell)) => Action::Place(kind, cell),
                    (Err(flaw), _) | (_, Err(flaw)) => {
                        flaw.in_command(Self::Place(kind.clone(), Pair::of(at)))
                    }
                }
            }
            Self::Remove(at) => {
                let at = at.evaluate(scope)?;
                cell_at(at).map_or_else(
                    |flaw| flaw.in_command(Self::Remove(Pair::of(at))),
                    Action::Remove,
                )
            }
            Self::Layout(drawing) => layout(&*drawing.get(scope)?),
            Self::Dictated(user_move, steps) => dictated(*user_move, steps, scope)?,
            Self::MazeMovesAs(moves, player) => moves_as(moves.clone(), player.number(scope)?),
            Self::Undo(count) => Action::Undo(count.count(scope)?),
            Self::Redo(count) => Action::Redo(count.count(scope)?),
            Self::Seed(seed) => Action::Seed(Seed(seed.number(scope)?)),
            Self::Strategy(strategy) => Action::Strategy(strategy.get(scope)?),
            Self::Note(text) => {
                let text = text.get(scope)?;
                if text.chars().count() > NOTE_CHARS {
                    return Err(Problem::new(ErrorCode::Limit, LONG_NOTE).into());
                }
                Action::Note(text.into())
            }
        })
    }
}

fn layout(picture: &Picture) -> Action {
    match Board::from_picture(&picture.rows, picture.fill) {
        Ok(board) => Action::Layout(Box::new(board)),
        Err(error) => {
            Flaw::Layout(error).in_command(std::fmt::from_fn(|f| picture.print_after("layout", f)))
        }
    }
}

fn dictated<S: Scope>(
    user_move: UserMove,
    steps: &RobotSteps,
    scope: &mut S,
) -> Result<Action, S::Error> {
    let computed;
    let steps = match steps {
        Arg::Written(steps) => steps,
        Arg::Computed(_) => {
            computed = steps.get(scope)?;
            &computed
        }
    };
    let mut numbers = Vec::with_capacity(steps.len());
    for (from, to) in steps {
        numbers.push((from.evaluate(scope)?, to.evaluate(scope)?));
    }
    let on_board = numbers.iter().map(|&(from, to)| {
        Some(RobotStep {
            from: cell_at(from).ok()?,
            to: cell_at(to).ok()?,
        })
    });
    Ok(match on_board.collect() {
        Some(steps) => Action::Round(user_move, steps),
        None => {
            let steps = numbers
                .into_iter()
                .map(|(from, to)| (Pair::of(from), Pair::of(to)))
                .collect();
            Flaw::RobotOffGrid.in_command(Template::Dictated(user_move, Arg::Written(steps)))
        }
    })
}

fn moves_as(moves: Moves, number: i64) -> Action {
    match Player::new(number) {
        Some(player) => Action::MazeMoves(moves, Some(player)),
        None => {
            Flaw::Player(number).in_command(Template::MazeMovesAs(moves, Expr::constant(number)))
        }
    }
}
