//! The built-in functions.

use super::{Intent, Run, Stop};
use crate::base::code::ErrorCode;
use crate::base::grid::Direction;
use crate::base::problem::Problem;
use crate::base::rng::{Purpose, Rng};
use crate::lang::{Expr, Function, Operator, Scope, ScriptValue, cell_at};
use crate::session::Refusal;
use crate::space::{Cause, Cell, Cells, Glyph, Outcome, UserMove};

impl Run<'_> {
    /// Evaluates a built-in function. The caller has checked the number of arguments.
    pub(super) fn function(
        &mut self,
        function: Function,
        arguments: &[Expr],
    ) -> Result<ScriptValue, Stop> {
        let game = |run: &Self| *run.interpreter.state.session.game();
        if matches!(
            function,
            Function::Best | Function::Solution | Function::MazeBest | Function::MazeSolution
        ) {
            self.check_permitted(Intent::Search)?;
        }
        Ok(match function {
            Function::Ship => game(self).board().user().map(Cell::coord).into(),
            Function::Cells => {
                let glyph: Glyph = arguments[0].evaluate_as(self)?;
                let game = game(self);
                Cells::ALL
                    .iter()
                    .filter(|&cell| game.board().glyph(cell) == glyph)
                    .map(Cell::coord)
                    .collect()
            }
            Function::Glyph => {
                let at = match arguments {
                    [row, col] => (row.number(self)?, col.number(self)?),
                    _ => arguments[0].evaluate_as(self)?,
                };
                game(self)
                    .board()
                    .glyph(cell_at(at).map_err(|flaw| flaw.refusal())?)
                    .name()
                    .into()
            }
            Function::Legal => game(self)
                .legal_moves()
                .into_iter()
                .filter(|&legal| legal != UserMove::Pass)
                .map(UserMove::name)
                .collect(),
            Function::Best => self
                .interpreter
                .hint(&|| self.frontend.watch())?
                .map(|hint| hint.user_move.name())
                .into(),
            Function::Solution => {
                let solution = self.interpreter.solution(&|| self.frontend.watch())?;
                solution
                    .moves
                    .into_iter()
                    .flatten()
                    .map(UserMove::name)
                    .collect()
            }
            Function::Outcome => game(self).outcome().map_or("none", Outcome::name).into(),
            Function::Cause => game(self).cause().map_or("none", Cause::name).into(),
            Function::Player => {
                let player = self.player(&arguments[0])?;
                self.maze()?.position(player).map_err(Refusal::from)?.into()
            }
            Function::Goal => self.maze()?.goal().into(),
            Function::MazeBest => self.maze_solution()?.next().into(),
            Function::MazeSolution => self.maze_solution()?.collect(),
            Function::Random => {
                let (first, last) = (arguments[0].number(self)?, arguments[1].number(self)?);
                if first > last {
                    return Err(Problem::new(
                        ErrorCode::Syntax,
                        format!("there is no number from {first} up to {last}"),
                    )
                    .into());
                }
                self.next_rng().between(first, last).into()
            }
            Function::Pick => {
                let list = arguments[0].evaluate(self)?;
                let items = list
                    .as_list()
                    .filter(|items| !items.is_empty())
                    .ok_or_else(|| list.type_error("a list with something to pick"))?;
                items[self.next_rng().below(items.len())].clone()
            }
            Function::Len => {
                let value = arguments[0].evaluate(self)?;
                let length = if let Some(items) = value.as_list() {
                    items.len()
                } else if let Some(text) = value.as_text() {
                    text.chars().count()
                } else {
                    return Err(value.type_error("a list or a text").into());
                };
                (length as i64).into()
            }
            Function::Abs => match arguments[0].number(self)? {
                negative @ ..0 => Operator::Subtract.apply(&0.into(), &negative.into())?,
                number => number.into(),
            },
            Function::Min => self.numbers(arguments)?.into_iter().min().into(),
            Function::Max => self.numbers(arguments)?.into_iter().max().into(),
        })
    }

    fn maze_solution(&self) -> Result<impl Iterator<Item = &'static str> + use<>, Stop> {
        let solution = self.maze()?.solve(&|| self.frontend.watch())?;
        Ok(solution
            .moves
            .into_iter()
            .flatten()
            .map(Direction::maze_letter))
    }

    /// The random numbers for the next `random` or `pick`. They are separate from those of the
    /// generators and the strategies, so calling these functions does not change a game.
    fn next_rng(&mut self) -> Rng {
        self.interpreter.state.draws += 1;
        Rng::new(
            self.interpreter.state.session.seed(),
            Purpose::Script,
            [self.interpreter.state.draws],
        )
    }

    /// Evaluates the arguments of `min` or `max`: several numbers, or one list of them.
    fn numbers(&mut self, arguments: &[Expr]) -> Result<Vec<i64>, Stop> {
        let [only] = arguments else {
            return arguments
                .iter()
                .map(|argument| argument.number(self))
                .collect();
        };
        let value = only.evaluate(self)?;
        let number = |item: &ScriptValue| {
            if let ScriptValue::Number(number) = item {
                Some(*number)
            } else {
                None
            }
        };
        let items = value.as_list().unwrap_or(std::slice::from_ref(&value));
        items
            .iter()
            .map(number)
            .collect::<Option<_>>()
            .ok_or_else(|| self.blame(value.type_error("numbers, or a list of them"), only.span))
    }
}
