//! The built-in functions.

use super::{Intent, Run, Stop, value_functions};
use crate::base::code::ErrorCode;
use crate::base::grid::{Coord, Direction};
use crate::base::problem::Problem;
use crate::base::rng::{Purpose, Rng};
use crate::lang::{Expr, Function, Operator, Scope, ScriptValue, cell_at};
use crate::maze::Player;
use crate::session::Refusal;
use crate::space::{Analysis, Cause, Cell, Cells, Glyph, MoveValue, Outcome, UserMove};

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
            Function::Best
                | Function::Analysis
                | Function::Solution
                | Function::MazeBest
                | Function::MazeSolution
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
                let at = self.cell_in(arguments)?;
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
            Function::Rows => list_of_texts(&game(self).board().rows()),
            Function::RobotSteps => {
                let turn = &self.interpreter.session().games().space.last_turn;
                let steps = turn.iter().flat_map(|turn| &turn.steps);
                steps
                    .map(|step| ScriptValue::from_iter([step.from.coord(), step.to.coord()]))
                    .collect()
            }
            Function::Analysis => as_map(&self.interpreter.analysis(&|| self.frontend.watch())?),
            Function::CurrentStage => game(self).stage().name().into(),
            Function::CurrentStrategy => self.interpreter.session().strategy().name().into(),
            Function::CurrentSeed => self.interpreter.session().seed().0.into(),
            Function::MazeRows => list_of_texts(&self.maze()?.rows()).within_limits()?,
            Function::MazeSize => Coord::new(self.maze()?.height(), self.maze()?.width()).into(),
            Function::MazeGlyph => {
                let (row, col) = self.cell_in(arguments)?;
                let maze = self.maze()?;
                let symbol = Coord::from_numbers(row, col).and_then(|at| maze.symbol(at));
                symbol
                    .map(|symbol| ScriptValue::from(&*symbol.encode_utf8(&mut [0; 4])))
                    .into()
            }
            Function::MazePlayers => self
                .maze()?
                .players()
                .map(|(player, _)| number_of(player))
                .collect(),
            Function::MazeTurn => number_of(self.maze()?.turn()).into(),
            Function::MazeWinner => self.maze()?.winner().map(number_of).into(),
            Function::MazeLegal => self
                .maze()?
                .open_ways()
                .map(Direction::maze_letter)
                .collect(),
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
            Function::Len => self.made_of(arguments, value_functions::len)?,
            Function::Sort => self.made_of(arguments, value_functions::sort)?,
            Function::Reverse => self.made_of(arguments, value_functions::reverse)?,
            Function::Text => self.made_of(arguments, value_functions::text)?,
            Function::Number => self.made_of(arguments, value_functions::number)?,
            Function::Keys => self.made_of(arguments, value_functions::keys)?,
            Function::Map => self.made_of(arguments, value_functions::map)?,
            Function::Join => self.made_with_text(arguments, value_functions::join)?,
            Function::Split => self.made_with_text(arguments, value_functions::split)?,
            Function::Absolute => {
                let path: String = arguments[0].evaluate_as(self)?;
                (&*self.files().real_path(path.as_ref()).to_string_lossy()).into()
            }
            Function::Abs => match arguments[0].number(self)? {
                negative @ ..0 => Operator::Subtract.apply(&0.into(), &negative.into())?,
                number => number.into(),
            },
            Function::Min => self.numbers(arguments)?.into_iter().min().into(),
            Function::Max => self.numbers(arguments)?.into_iter().max().into(),
        })
    }

    /// A row and a column, or one cell.
    fn cell_in(&mut self, arguments: &[Expr]) -> Result<(i64, i64), Stop> {
        match arguments {
            [row, col] => Ok((row.number(self)?, col.number(self)?)),
            _ => arguments[0].evaluate_as(self),
        }
    }

    /// Calls a function of one value. Where that is optional, it is `[]`.
    fn made_of(
        &mut self,
        arguments: &[Expr],
        make: fn(&ScriptValue) -> Result<ScriptValue, Problem>,
    ) -> Result<ScriptValue, Stop> {
        let value = arguments.first().map(|value| value.evaluate(self));
        Ok(make(&value.transpose()?.into())?.within_limits()?)
    }

    /// Calls a function of a value and an optional text.
    fn made_with_text(
        &mut self,
        arguments: &[Expr],
        make: fn(&ScriptValue, &str) -> Result<ScriptValue, Problem>,
    ) -> Result<ScriptValue, Stop> {
        let value = arguments[0].evaluate(self)?;
        let text: Option<String> = arguments
            .get(1)
            .map(|text| text.evaluate_as(self))
            .transpose()?;
        Ok(make(&value, &text.unwrap_or_default())?.within_limits()?)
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

fn list_of_texts(rows: &[String]) -> ScriptValue {
    rows.iter().map(String::as_str).collect()
}

fn number_of(player: Player) -> i64 {
    player.number().into()
}

fn as_map(analysis: &Analysis) -> ScriptValue {
    let option = |option: &MoveValue| {
        ScriptValue::map([
            ("move", option.user_move.name().into()),
            ("value", option.value.name().into()),
            ("in", option.moves.map(|moves| moves as i64).into()),
        ])
    };
    ScriptValue::map([
        ("value", analysis.value.name().into()),
        ("options", analysis.options.iter().map(option).collect()),
    ])
}
