//! Lowers conditions.

use super::Lowering;
use crate::lang::program::Cond;
use crate::lang::syntax::{Comparison, CondNode, CondNodeKind};

impl Lowering<'_> {
    pub(super) fn cond(self, node: &CondNode) -> Cond {
        let each = |nodes: &[CondNode]| nodes.iter().map(|node| self.cond(node)).collect();
        self.state.nested(|| match &node.value {
            CondNodeKind::Stage(stage) => Cond::Stage(self.arg(stage, |stage| stage.value)),
            CondNodeKind::Outcome(outcome) => {
                Cond::Outcome(self.arg(outcome, |outcome| outcome.value))
            }
            CondNodeKind::BoxedIn => Cond::BoxedIn,
            CondNodeKind::Count(counter, comparison, number) => Cond::Count(
                *counter,
                comparison.unwrap_or(Comparison::Equal),
                self.expr(number),
            ),
            CondNodeKind::Compare(left, comparison, right) => {
                Cond::Compare(self.expr(left), *comparison, self.expr(right))
            }
            CondNodeKind::True(number) => Cond::True(self.expr(number)),
            CondNodeKind::User(at) => Cond::User(self.pair(at)),
            CondNodeKind::Cell(at, glyph) => {
                Cond::Cell(self.pair(at), self.arg(glyph, |glyph| glyph.value))
            }
            CondNodeKind::Board(picture) => Cond::Board(self.drawing(picture)),
            CondNodeKind::Proper => Cond::Proper,
            CondNodeKind::Correct => Cond::Correct,
            CondNodeKind::Value(value) => Cond::Value(self.arg(value, |value| value.value)),
            CondNodeKind::MazeSolved => Cond::MazeSolved,
            CondNodeKind::MazeTurn(player) => Cond::MazeTurn(self.expr(player)),
            CondNodeKind::MazeWinner(player) => {
                Cond::MazeWinner(self.optional(player.value.as_ref()))
            }
            CondNodeKind::MazePlayer(player, at) => {
                Cond::MazePlayer(self.expr(player), self.pair(at))
            }
            CondNodeKind::MazeBoard(picture) => Cond::MazeBoard(self.drawing(picture)),
            CondNodeKind::Not(inner) => Cond::Not(Box::new(self.cond(inner))),
            CondNodeKind::Bracketed(inner) => self.cond(inner),
            CondNodeKind::All(parts) => Cond::All(each(parts)),
            CondNodeKind::Any(parts) => Cond::Any(each(parts)),
        })
    }
}
