//! What the built-in functions give.

use super::{Intent, Run, Stop};
use crate::base::code::ErrorCode;
use crate::base::grid::Direction;
use crate::base::problem::Problem;
use crate::base::rng::{Purpose, Rng};
use crate::lang::{Expr, Function, Operator, Scope, ScriptValue, cell_at};
use crate::session::Refusal;
use crate::space::{Cause, Cell, Cells, Glyph, Outcome, UserMove};

impl Run<'_> {
    /// There are as many arguments as the function takes.
    pub(super) fn function(&mut self, function: Function, arguments: &[Expr]) -> Result<ScriptValue, Stop> {
        let game = |run: &Self| *run.interpreter.session.game();
        if matches!(
            function,
            Function::Best | Function::Solution | Function::MazeBest | Function::MazeSolution
        ) {
            self.intend(Intent::Search)?;
        }
        Ok(match function {
            Function::Ship => game(self).board().user().map(Cell::coord).into(),
            Function::Cells => {
                let (glyph, game): (Glyph, _) = (arguments[0].evaluate_as(self)?, game(self));
                Cells::ALL.iter().filter(|&cell| game.board().glyph(cell) == glyph).map(Cell::coord).collect()
            }
            Function::Glyph => {
                let at = match arguments {
                    [row, col] => (row.number(self)?, col.number(self)?),
                    _ => arguments[0].evaluate_as(self)?,
                };
                game(self).board().glyph(cell_at(at).map_err(|flaw| flaw.refusal())?).name().into()
            }
            Function::Legal => game(self)
                .legal_moves()
                .into_iter()
                .filter(|&legal| legal != UserMove::Pass)
                .map(UserMove::name)
                .collect(),
            Function::Best => {
                self.interpreter.hint(&|| self.frontend.watch())?.map(|hint| hint.user_move.name()).into()
            }
            Function::Solution => self
                .interpreter
                .solution(&|| self.frontend.watch())?
                .moves
                .into_iter()
                .flatten()
                .map(UserMove::name)
                .collect(),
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
                self.draw().between(first, last).into()
            }
            Function::Pick => {
                let list = arguments[0].evaluate(self)?;
                let items = list
                    .as_list()
                    .filter(|items| !items.is_empty())
                    .ok_or_else(|| list.mistaken("a list with something to pick"))?;
                items[self.draw().below(items.len())].clone()
            }
            Function::Len => {
                let value = arguments[0].evaluate(self)?;
                let length =
                    value.as_list().map(<[_]>::len).or_else(|| Some(value.as_text()?.chars().count()));
                (length.ok_or_else(|| value.mistaken("a list or a text"))? as i64).into()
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
        Ok(self
            .maze()?
            .solve(&|| self.frontend.watch())?
            .moves
            .into_iter()
            .flatten()
            .map(Direction::maze_letter))
    }

    /// The stream for the next random choice. No command draws from it.
    fn draw(&mut self) -> Rng {
        self.interpreter.draws += 1;
        Rng::new(self.interpreter.session.seed(), Purpose::Script, [self.interpreter.draws])
    }

    /// Several numbers, or one list of them.
    fn numbers(&mut self, arguments: &[Expr]) -> Result<Vec<i64>, Stop> {
        let [only] = arguments else {
            return arguments.iter().map(|argument| argument.number(self)).collect();
        };
        let value = only.evaluate(self)?;
        let number =
            |item: &ScriptValue| if let ScriptValue::Number(number) = item { Some(*number) } else { None };
        let items = value.as_list().unwrap_or(std::slice::from_ref(&value));
        items
            .iter()
            .map(number)
            .collect::<Option<_>>()
            .ok_or_else(|| self.blame(value.mistaken("numbers, or a list of them"), only.span))
    }
}
