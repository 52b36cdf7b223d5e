//! Numbers, pictures and conditions.

use super::Lowering;
use crate::base::limits::MAZE_SIDE;
use crate::lang::program::{Comparison, Cond, Expr, Operator, Pair};
use crate::lang::syntax::{CondNode, CondShape, ExprNode, ExprShape, PairNode, PictureNode};
use crate::session::Picture;

impl Lowering<'_> {
    pub(super) fn expr(self, node: &ExprNode) -> Expr {
        match &node.value {
            ExprShape::Integer(number) => Expr::Number(*number),
            ExprShape::Variable => {
                Expr::Variable(Box::new((self.source[node.span][1..].to_owned(), node.span)))
            }
            ExprShape::Bracketed(inner) => self.expr(inner),
            ExprShape::Negated(inner) => {
                Expr::Chain(Box::new((Expr::Number(0), vec![(Operator::Subtract, self.expr(inner))])))
            }
            ExprShape::Chain(chain) => {
                let links = chain.1.iter().map(|(operator, operand)| (*operator, self.expr(operand)));
                Expr::Chain(Box::new((self.expr(&chain.0), links.collect())))
            }
        }
    }

    pub(super) fn optional(self, node: &Option<ExprNode>) -> Option<Expr> {
        node.as_ref().map(|node| self.expr(node))
    }

    pub(super) fn pair(self, node: &PairNode) -> Pair {
        Pair(self.expr(&node.0), self.expr(&node.1))
    }

    /// One row more than any board can have is enough to refuse it.
    pub(super) fn picture(self, node: &PictureNode) -> Picture {
        let rows = node.rows.iter().take(MAZE_SIDE + 1).map(|&row| node.read_row(row, self.source));
        Picture { fill: node.fill, rows: rows.collect() }
    }

    pub(super) fn cond(self, node: &CondNode) -> Cond {
        let each = |nodes: &[CondNode]| nodes.iter().map(|node| self.cond(node)).collect();
        match &node.value {
            CondShape::Stage(stage) => Cond::Stage(stage.value),
            CondShape::Outcome(outcome) => Cond::Outcome(outcome.value),
            CondShape::BoxedIn => Cond::BoxedIn,
            CondShape::Count(counter, how, number) => {
                Cond::Count(*counter, how.unwrap_or(Comparison::Equal), self.expr(number))
            }
            CondShape::Compare(left, how, right) => Cond::Compare(self.expr(left), *how, self.expr(right)),
            CondShape::User(at) => Cond::User(self.pair(at)),
            CondShape::Cell(at, glyph) => Cond::Cell(self.pair(at), glyph.value),
            CondShape::Board(picture) => Cond::Board(self.picture(picture)),
            CondShape::Proper => Cond::Proper,
            CondShape::Value(value) => Cond::Value(value.value),
            CondShape::MazeSolved => Cond::MazeSolved,
            CondShape::MazeTurn(player) => Cond::MazeTurn(self.expr(player)),
            CondShape::MazeWinner(player) => Cond::MazeWinner(self.optional(&player.value)),
            CondShape::MazePlayer(player, at) => Cond::MazePlayer(self.expr(player), self.pair(at)),
            CondShape::MazeBoard(picture) => Cond::MazeBoard(self.picture(picture)),
            CondShape::Not(inner) => Cond::Not(Box::new(self.cond(inner))),
            CondShape::Bracketed(inner) => self.cond(inner),
            CondShape::All(parts) => Cond::All(each(parts)),
            CondShape::Any(parts) => Cond::Any(each(parts)),
        }
    }
}
