//! Best play: exact from a table where the position is small enough, and otherwise from a bounded
//! search that says "unknown" for what it cannot prove.

mod analysis;
mod hint;
mod holding_out;
mod numbering;
mod review;
mod row;
mod score;
pub(super) mod search;
mod shortest;
mod table;

use super::Board;
use crate::base::budget::{Interrupted, Watch, unless_exhausted};
pub use analysis::{Analysis, MoveValue, Value};
pub use hint::{Hint, Reason};
pub use review::{Mistake, PlayedMove, Review, Reviewer};
use row::ScoreRow;
pub use score::Score;
pub use table::Table;

/// Answers questions about best play. It keeps its last table, which saves time between the moves
/// of a game and never changes an answer.
///
/// ```
/// use gridplay::UNWATCHED;
/// use gridplay::space::{Board, Game, Glyph, Solver, Value};
///
/// let mut game = Game::with_layout(Board::from_picture(&["umr"], Some(Glyph::Empty))?);
/// game.start()?;
/// assert_eq!(Solver::default().analyze(&game, UNWATCHED)?.value, Value::User);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Solver {
    table: Option<Table>,
    /// The work spent on tables so far.
    table_work: u64,
}

impl Solver {
    /// The table for a board in play, unless the board is too large for one.
    pub(super) fn table(
        &mut self,
        board: &Board,
        watch: Watch,
    ) -> Result<Option<&Table>, Interrupted> {
        let Some(work) = Table::work(board) else {
            return Ok(None);
        };
        self.table.take_if(|table| !table.covers(board));
        if self.table.is_none() {
            self.table = unless_exhausted(Table::solve(board, watch))?;
            self.table_work += work as u64;
        }
        Ok(self.table.as_ref())
    }
}
