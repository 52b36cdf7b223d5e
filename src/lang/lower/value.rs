//! Lowers expressions and arguments.

use super::Lowering;
use crate::base::limits::MAZE_SIDE;
use crate::base::words::Named;
use crate::lang::program::{Arg, Call, Drawing, Expr, ExprKind, Pair, ScriptValue, TextPart};
use crate::lang::syntax::{
    ArgNode, Counter, ExprNode, ExprNodeKind, Function, Operator, PairNode, PictureNode, RowsNode,
    TextNode, TextPartNode, unquoted,
};
use crate::session::Picture;

impl Lowering<'_> {
    pub(super) fn expr(self, node: &ExprNode) -> Expr {
        Expr {
            span: node.span,
            kind: self.state.nested(|| self.expr_kind(node)),
        }
    }

    fn expr_kind(self, node: &ExprNode) -> ExprKind {
        let each =
            |nodes: &[ExprNode]| nodes.iter().map(|node| self.expr(node)).collect::<Vec<_>>();
        match &node.value {
            ExprNodeKind::Integer(number) => ExprKind::Constant(ScriptValue::Number(*number)),
            ExprNodeKind::Text => {
                ExprKind::Constant(unquoted(node.span, self.source).as_str().into())
            }
            ExprNodeKind::Variable => {
                let name = &self.source[node.span][1..];
                Counter::of_variable(name).map_or_else(
                    || ExprKind::Variable(self.state.name(name)),
                    ExprKind::Counter,
                )
            }
            ExprNodeKind::Bracketed(inner) => self.expr(inner).kind,
            ExprNodeKind::Interpolated(filled) => {
                ExprKind::Interpolated(self.text_parts(&filled.0))
            }
            ExprNodeKind::List(list) => {
                let items = each(&list.0);
                let constant = items
                    .iter()
                    .map(|item| item.as_constant().cloned())
                    .collect::<Option<ScriptValue>>();
                constant
                    .and_then(|list| list.within_limits().ok())
                    .map_or(ExprKind::List(items), ExprKind::Constant)
            }
            ExprNodeKind::Call(call) => {
                let name = &self.source[call.0];
                ExprKind::Call(Box::new(Call {
                    name: self.state.name(name),
                    built_in: Function::from_name(name),
                    arguments: each(&call.1),
                }))
            }
            ExprNodeKind::Indexed(indexed) => {
                ExprKind::Indexed(Box::new(self.expr(&indexed.0)), each(&indexed.1).into())
            }
            ExprNodeKind::Range(ends) => {
                ExprKind::Range(Box::new(ends.each_ref().map(|end| self.expr(end))))
            }
            ExprNodeKind::Negated(inner) => ExprKind::Chain(
                Box::new(Expr::constant(0)),
                [(Operator::Subtract, self.expr(inner))].into(),
            ),
            ExprNodeKind::Chain(chain) => {
                let links = chain
                    .1
                    .iter()
                    .map(|(operator, operand)| (*operator, self.expr(operand)));
                ExprKind::Chain(Box::new(self.expr(&chain.0)), links.collect())
            }
        }
    }

    pub(super) fn text_parts(self, text_parts: &[TextPartNode]) -> Vec<TextPart> {
        let part = |piece: &TextPartNode| match piece {
            TextPartNode::Text(span) => TextPart::Text(self.source[*span].replace("\"\"", "\"")),
            TextPartNode::Value(value) => TextPart::Value(self.expr(value)),
        };
        text_parts.iter().map(part).collect()
    }

    pub(super) fn optional(self, node: Option<&ExprNode>) -> Option<Expr> {
        node.map(|node| self.expr(node))
    }

    pub(super) fn pair(self, node: &PairNode) -> Pair {
        Pair(self.expr(&node.0), self.optional(node.1.as_ref()))
    }

    pub(super) fn arg<N, T>(self, node: &ArgNode<N>, written: impl FnOnce(&N) -> T) -> Arg<T> {
        match node {
            ArgNode::Written(node) => Arg::Written(written(node)),
            ArgNode::Computed(value) => Arg::Computed(Box::new(self.expr(value))),
        }
    }

    pub(super) fn text(self, node: &TextNode) -> Arg<String> {
        match node {
            TextNode::Quoted(span) => Arg::Written(unquoted(*span, self.source)),
            TextNode::Bare(span) => Arg::Written(self.source[*span].to_owned()),
            TextNode::Computed(value) => Arg::Computed(Box::new(self.expr(value))),
        }
    }

    /// The rows of a picture. It keeps at most one more than any board can have, which is enough to
    /// refuse it.
    pub(super) fn rows(self, node: &RowsNode) -> Vec<String> {
        node.rows
            .iter()
            .take(MAZE_SIDE + 1)
            .map(|&row| node.read_row(row, self.source))
            .collect()
    }

    pub(super) fn drawing(self, node: &PictureNode) -> Drawing {
        match (
            node.fill
                .as_ref()
                .map(|fill| self.arg(fill, |&glyph| glyph)),
            self.arg(&node.rows, |rows| self.rows(rows)),
        ) {
            (None, Arg::Written(rows)) => Picture::whole(rows).into(),
            (Some(Arg::Written(fill)), Arg::Written(rows)) => Picture {
                fill: Some(fill),
                rows,
            }
            .into(),
            (fill, rows) => Drawing::Computed { fill, rows },
        }
    }
}
