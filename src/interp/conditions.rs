//! Whether a condition holds.

use super::{Intent, Run, Stop};
use crate::base::grid::Coord;
use crate::lang::{
    Arg, Cond, Drawing, Expr, FromScriptValue, Pair, Scope, ScriptValue, cell_at, is_none,
};
use crate::maze::Player;
use crate::session::Picture;
use crate::space::{self, Board, Cell, Cells, Foul, RobotStep, Stage, check_correct, check_proper};

impl Run<'_> {
    /// Whether `cond` is true. Comparisons are handled inline, because they are the usual condition
    /// in a hot loop.
    #[inline(always)]
    pub(super) fn holds(&mut self, cond: &Cond) -> Result<bool, Stop> {
        let Cond::Compare(left, how, right) = cond else {
            return self.non_comparison_holds(cond);
        };
        how.holds(&left.evaluate(self)?, &right.evaluate(self)?)
            .map_err(|problem| self.blame(problem, left.span.to(right.span)))
    }

    /// Evaluates any condition but a comparison. Its arguments are evaluated before the game is
    /// read, because a call among them may change the game.
    fn non_comparison_holds(&mut self, cond: &Cond) -> Result<bool, Stop> {
        let game = |run: &Self| *run.interpreter.state.session.game();
        let has_number = |player: Player, number: i64| i64::from(player.number()) == number;
        Ok(match cond {
            Cond::Compare(..) => self.holds(cond)?,
            Cond::True(number) => number.number(self)? != 0,
            Cond::Stage(stage) => stage.get(self)? == game(self).stage(),
            Cond::Outcome(outcome) => outcome.get(self)? == game(self).outcome(),
            Cond::BoxedIn => game(self).is_boxed_in(),
            Cond::Count(counter, how, number) => {
                let number = number.number(self)?;
                how.holds(&self.counter(*counter)?.into(), &number.into())?
            }
            Cond::User(at) => cell_at(at.evaluate(self)?)
                .is_ok_and(|cell| game(self).board().user() == Some(cell)),
            Cond::Cell(at, glyph) => {
                let cell = self.cell(at)?;
                let glyph = glyph.get(self)?;
                game(self).board().glyph(cell) == glyph
            }
            Cond::Board(drawing) => {
                let picture = drawing.get(self)?;
                let game = game(self);
                let shown = Cells::ALL.iter().map(|cell| game.board().glyph(cell));
                space::fill_picture(&picture.rows, picture.fill)
                    .is_ok_and(|glyphs| shown.eq(glyphs))
            }
            Cond::Proper | Cond::Correct => {
                match &self.interpreter.state.session.games().space.last_turn {
                    Some(turn) => referee_of(cond)(&turn.board, &turn.steps).is_ok(),
                    // A first move that ends the game leaves the robots no turn to get wrong.
                    None => game(self).stage() == Stage::End,
                }
            }
            Cond::Value(value) => {
                self.check_permitted(Intent::Search)?;
                value.get(self)? == self.interpreter.analysis(&|| self.frontend.watch())?.value
            }
            Cond::MazeSolved => self.maze()?.is_solved(),
            Cond::MazeTurn(number) => {
                let number = number.number(self)?;
                has_number(self.maze()?.turn(), number)
            }
            Cond::MazeWinner(winner) => {
                match winner
                    .as_ref()
                    .map(|winner| winner.evaluate(self))
                    .transpose()?
                {
                    Some(ScriptValue::Number(number)) => self
                        .maze()?
                        .winner()
                        .is_some_and(|winner| has_number(winner, number)),
                    Some(wrong) if !is_none(&wrong) => {
                        return Err(wrong.type_error("a player's number, or \"none\"").into());
                    }
                    _ => self.maze()?.winner().is_none(),
                }
            }
            Cond::MazePlayer(number, at) => {
                let player = self.player(number)?;
                let (row, col) = at.evaluate(self)?;
                self.maze()?.position(player).ok() == Coord::from_numbers(row, col)
            }
            Cond::MazeBoard(drawing) => {
                normalized_maze_rows(&*drawing.get(self)?) == self.maze()?.rows()
            }
            Cond::Not(cond) => !self.holds(cond)?,
            Cond::All(parts) | Cond::Any(parts) => {
                // The first true part decides an `or`, and the first false part decides an `and`.
                let decisive = matches!(cond, Cond::Any(_));
                for part in parts {
                    if self.holds(part)? == decisive {
                        return Ok(decisive);
                    }
                }
                !decisive
            }
        })
    }

    /// Returns whether `cond` holds, and a pinned copy of the parts that were evaluated: one in
    /// which each expression is replaced by its value. A failure is explained from that copy, so
    /// that no procedure is called twice.
    pub(super) fn evaluate_and_pin(&mut self, cond: &Cond) -> Result<(bool, Cond), Stop> {
        let pinned = match cond {
            Cond::Not(inner) => {
                return self
                    .evaluate_and_pin(inner)
                    .map(|(holds, inner)| (!holds, Cond::Not(Box::new(inner))));
            }
            Cond::All(parts) => {
                return self
                    .evaluate_and_pin_until(false, parts)
                    .map(|(holds, parts)| (holds, Cond::All(parts)));
            }
            Cond::Any(parts) => {
                return self
                    .evaluate_and_pin_until(true, parts)
                    .map(|(holds, parts)| (holds, Cond::Any(parts)));
            }
            Cond::BoxedIn
            | Cond::Proper
            | Cond::Correct
            | Cond::MazeSolved
            | Cond::MazeWinner(None) => cond.clone(),
            Cond::Stage(stage) => Cond::Stage(self.pin(stage)?),
            Cond::Outcome(outcome) => Cond::Outcome(self.pin(outcome)?),
            Cond::Value(value) => Cond::Value(self.pin(value)?),
            Cond::Count(counter, how, number) => {
                Cond::Count(*counter, *how, number.to_constant(self)?)
            }
            Cond::Compare(left, how, right) => {
                Cond::Compare(left.to_constant(self)?, *how, right.to_constant(self)?)
            }
            Cond::True(number) => Cond::True(number.to_constant(self)?),
            Cond::User(at) => Cond::User(Pair::of(at.evaluate(self)?)),
            Cond::Cell(at, glyph) => Cond::Cell(Pair::of(at.evaluate(self)?), self.pin(glyph)?),
            Cond::Board(drawing) => Cond::Board(Drawing::Written(drawing.get(self)?)),
            Cond::MazeBoard(drawing) => Cond::MazeBoard(Drawing::Written(drawing.get(self)?)),
            Cond::MazeTurn(number) => Cond::MazeTurn(number.to_constant(self)?),
            Cond::MazeWinner(Some(number)) => Cond::MazeWinner(Some(number.to_constant(self)?)),
            Cond::MazePlayer(number, at) => Cond::MazePlayer(
                Expr::to_constant(number, self)?,
                Pair::of(at.evaluate(self)?),
            ),
        };
        Ok((self.holds(&pinned)?, pinned))
    }

    /// Evaluates and pins `parts` until one comes to `decisive`, which is false for `and` and true
    /// for `or`.
    fn evaluate_and_pin_until(
        &mut self,
        decisive: bool,
        parts: &[Cond],
    ) -> Result<(bool, Vec<Cond>), Stop> {
        let mut pinned_parts = Vec::new();
        for part in parts {
            let (holds, pinned) = self.evaluate_and_pin(part)?;
            pinned_parts.push(pinned);
            if holds == decisive {
                return Ok((decisive, pinned_parts));
            }
        }
        Ok((!decisive, pinned_parts))
    }

    /// The condition with the arguments of each `cell` replaced by their values. One that fails
    /// stays as it is, since it may never be reached.
    pub(super) fn with_cells_pinned(&mut self, cond: &Cond) -> Cond {
        let mut each = |parts: &[Cond]| {
            parts
                .iter()
                .map(|part| self.with_cells_pinned(part))
                .collect()
        };
        match cond {
            Cond::All(parts) => Cond::All(each(parts)),
            Cond::Any(parts) => Cond::Any(each(parts)),
            Cond::Not(inner) => Cond::Not(Box::new(self.with_cells_pinned(inner))),
            Cond::Cell(..) if let Ok((_, pinned)) = self.evaluate_and_pin(cond) => pinned,
            _ => cond.clone(),
        }
    }

    /// Replaces a computed argument by its value.
    fn pin<T: FromScriptValue + Clone>(&mut self, argument: &Arg<T>) -> Result<Arg<T>, Stop> {
        argument.get(self).map(Arg::Written)
    }

    pub(super) fn cell(&mut self, at: &Pair) -> Result<Cell, Stop> {
        Ok(cell_at(at.evaluate(self)?).map_err(|flaw| flaw.refusal())?)
    }
}

/// A maze's picture as the maze itself prints: in lower case, and without commas.
pub(super) fn normalized_maze_rows(picture: &Picture) -> Vec<String> {
    picture
        .rows
        .iter()
        .map(|row| row.replace(',', "").to_ascii_lowercase())
        .collect()
}

/// The check that `proper` or `correct` stands for.
pub(super) fn referee_of(cond: &Cond) -> fn(&Board, &[RobotStep]) -> Result<(), Foul> {
    if matches!(cond, Cond::Proper) {
        check_proper
    } else {
        check_correct
    }
}
