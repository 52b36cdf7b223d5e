//! Lowers the spaceship's moves and `place`.

use super::{Lowering, resolve_if_constant};
use crate::base::grid::Direction;
use crate::base::source::Span;
use crate::lang::program::print::RobotsClause;
use crate::lang::program::{ComputedArgument, Stmt, StmtKind, Template};
use crate::lang::syntax::{ArgNode, PairNode, StepsNode, WordArgNode};
use crate::session::Flaw;
use crate::space::{Kind, UserMove};

/// The move that a word names. `pass` counts as one, so that a bot can play whatever `hint` or
/// `solve` names.
pub fn parse_user_move(word: &str) -> Option<UserMove> {
    Direction::from_ship_word(word)
        .map(UserMove::Go)
        .or_else(|| word.eq_ignore_ascii_case("pass").then_some(UserMove::Pass))
}

impl Lowering<'_> {
    pub(super) fn ship_move(
        self,
        way: &WordArgNode,
        bare: bool,
        robots: Option<&StepsNode>,
    ) -> StmtKind {
        let pairs = |steps: &Vec<_>| {
            steps
                .iter()
                .map(|(from, to)| (self.pair(from), self.pair(to)))
                .collect()
        };
        let steps = robots.map(|steps| self.arg(steps, pairs));
        let word = match way {
            ArgNode::Written(word) => &self.source[*word],
            ArgNode::Computed(value) => {
                return ComputedArgument::Move(self.expr(value), steps).into();
            }
        };
        match (parse_user_move(word), steps) {
            (Some(user_move), None) => StmtKind::Move { user_move, bare },
            (Some(user_move), Some(steps)) => {
                resolve_if_constant(Template::Dictated(user_move, steps))
            }
            (None, steps) => Flaw::ShipDirection(word.to_owned())
                .in_command(format!("move {word}{}", RobotsClause(steps.as_ref())))
                .into(),
        }
    }

    /// One statement for each move of a list. The first one's span starts at the command's word,
    /// and each later one spans only its direction.
    pub(super) fn several_moves(
        self,
        command: Span,
        ways: &[WordArgNode],
        bare: bool,
    ) -> impl Iterator<Item = Stmt> {
        ways.iter().enumerate().map(move |(index, way)| {
            let own = match way {
                ArgNode::Written(word) => *word,
                ArgNode::Computed(value) => value.span,
            };
            Stmt {
                span: if index == 0 { command.to(own) } else { own },
                kind: self.ship_move(way, bare, None),
            }
        })
    }

    pub(super) fn place(self, kind: &WordArgNode, at: &PairNode) -> StmtKind {
        match kind {
            ArgNode::Written(word) => {
                let word = &self.source[*word];
                resolve_if_constant(Template::Place(
                    Kind::from_word(word).ok_or_else(|| word.to_owned()),
                    self.pair(at),
                ))
            }
            ArgNode::Computed(value) => {
                ComputedArgument::Place(self.expr(value), self.pair(at)).into()
            }
        }
    }
}
