//! Whether a condition holds.

use super::{Interpreter, Run};
use crate::base::grid::Coord;
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::lang::{Cond, Pair};
use crate::maze::Player;
use crate::session::Picture;
use crate::space::{self, Cell, Cells, Stage, check_proper};

impl Run<'_> {
    pub(super) fn holds(&mut self, cond: &Cond, source: &Source) -> Result<bool, Problem> {
        let scope = self.scope(source);
        let state = &self.interpreter.session.games().space;
        let (game, board) = (&state.game, state.game.board());
        let is = |player: Player, number: i64| i64::from(player.number()) == number;
        Ok(match cond {
            Cond::Stage(stage) => game.stage() == *stage,
            Cond::Outcome(outcome) => game.outcome() == *outcome,
            Cond::BoxedIn => game.is_boxed_in(),
            Cond::Count(counter, comparison, number) => {
                comparison.holds(scope.counter(*counter), number.evaluate(&scope)?)
            }
            Cond::Compare(left, comparison, right) => {
                comparison.holds(left.evaluate(&scope)?, right.evaluate(&scope)?)
            }
            Cond::User(at) => at.cell(&scope)?.is_ok_and(|cell| board.user() == Some(cell)),
            Cond::Cell(at, glyph) => board.glyph(self.cell(at, source)?) == *glyph,
            Cond::Board(picture) => space::fill_picture(&picture.rows, picture.fill)
                .is_ok_and(|glyphs| Cells::ALL.iter().map(|cell| board.glyph(cell)).eq(glyphs)),
            Cond::Proper => match &state.last_turn {
                Some(turn) => check_proper(&turn.board, &turn.steps).is_ok(),
                // A first move that ends the game leaves the robots no turn to get wrong.
                None => game.stage() == Stage::End,
            },
            Cond::Value(value) => self.interpreter.analysis(&|| self.frontend.watch())?.value == *value,
            Cond::MazeSolved => self.maze()?.is_solved(),
            Cond::MazeTurn(number) => is(self.maze()?.turn(), number.evaluate(&scope)?),
            Cond::MazeWinner(None) => self.maze()?.winner().is_none(),
            Cond::MazeWinner(Some(number)) => {
                let number = number.evaluate(&scope)?;
                self.maze()?.winner().is_some_and(|winner| is(winner, number))
            }
            Cond::MazePlayer(number, at) => {
                let (row, col) = at.evaluate(&scope)?;
                self.maze()?.position(self.player(number, source)?).ok() == Coord::from_numbers(row, col)
            }
            Cond::MazeBoard(picture) => self.maze()?.rows() == bare_rows(picture),
            Cond::Not(cond) => !self.holds(cond, source)?,
            Cond::All(conds) => self.first_that(false, conds, source)?.is_none(),
            Cond::Any(conds) => self.first_that(true, conds, source)?.is_some(),
        })
    }

    /// The first condition with this truth. Those after it are not looked at.
    pub(super) fn first_that<'c>(
        &mut self,
        truth: bool,
        conds: &'c [Cond],
        source: &Source,
    ) -> Result<Option<&'c Cond>, Problem> {
        for cond in conds {
            if self.holds(cond, source)? == truth {
                return Ok(Some(cond));
            }
        }
        Ok(None)
    }

    pub(super) fn cell(&self, at: &Pair, source: &Source) -> Result<Cell, Problem> {
        Ok(at.cell(&self.scope(source))?.map_err(|flaw| flaw.refusal())?)
    }
}

impl Interpreter {
    /// Whether a condition holds, for a front end that watches for a goal.
    pub fn holds(
        &mut self,
        cond: &Cond,
        source: &Source,
        frontend: &mut dyn super::Frontend,
    ) -> Result<bool, Problem> {
        Run::new(self, frontend, super::OnFailure::Stop).holds(cond, source)
    }
}

/// A maze's picture as the maze itself prints: in lower case, and without commas.
pub(super) fn bare_rows(picture: &Picture) -> Vec<String> {
    picture.rows.iter().map(|row| row.replace(',', "").to_ascii_lowercase()).collect()
}
