//! Lowers conditions.

use super::Lowering;
use crate::lang::program::Cond;
use crate::lang::syntax::{Comparison, CondNode, CondShape};

impl Lowering<'_> {
    pub(super) fn cond(self, node: &CondNode) -> Cond {
        let each = |nodes: &[CondNode]| nodes.iter().map(|node| self.cond(node)).collect();
        self.state.nested(|| match &node.value {
            CondShape::Stage(stage) => Cond::Stage(self.arg(stage, |stage| stage.value)),
            CondShape::Outcome(outcome) => Cond::Outcome(self.arg(outcome, |outcome| outcome.value)),
            CondShape::BoxedIn => Cond::BoxedIn,
            CondShape::Count(counter, comparison, number) => {
                Cond::Count(*counter, comparison.unwrap_or(Comparison::Equal), self.expr(number))
            }
            CondShape::Compare(left, comparison, right) => {
                Cond::Compare(self.expr(left), *comparison, self.expr(right))
            }
            CondShape::True(number) => Cond::True(self.expr(number)),
            CondShape::User(at) => Cond::User(self.pair(at)),
            CondShape::Cell(at, glyph) => Cond::Cell(self.pair(at), self.arg(glyph, |glyph| glyph.value)),
            CondShape::Board(picture) => Cond::Board(self.drawing(picture)),
            CondShape::Proper => Cond::Proper,
            CondShape::Correct => Cond::Correct,
            CondShape::Value(value) => Cond::Value(self.arg(value, |value| value.value)),
            CondShape::MazeSolved => Cond::MazeSolved,
            CondShape::MazeTurn(player) => Cond::MazeTurn(self.expr(player)),
            CondShape::MazeWinner(player) => Cond::MazeWinner(self.optional(player.value.as_ref())),
            CondShape::MazePlayer(player, at) => Cond::MazePlayer(self.expr(player), self.pair(at)),
            CondShape::MazeBoard(picture) => Cond::MazeBoard(self.drawing(picture)),
            CondShape::Not(inner) => Cond::Not(Box::new(self.cond(inner))),
            CondShape::Bracketed(inner) => self.cond(inner),
            CondShape::All(parts) => Cond::All(each(parts)),
            CondShape::Any(parts) => Cond::Any(each(parts)),
        })
    }
}
