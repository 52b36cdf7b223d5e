//! The spaceship's letters and pictures.

use super::{Lowering, settled};
use crate::base::grid::Direction;
use crate::base::source::Span;
use crate::lang::print::Dictation;
use crate::lang::program::{Stmt, StmtKind, Template};
use crate::lang::syntax::{PairNode, PictureNode};
use crate::session::{Action, Flaw};
use crate::space::{Board, Kind, UserMove};

impl Lowering<'_> {
    pub(super) fn ship_move(
        self,
        way: Span,
        bare: bool,
        robots: Option<&[(PairNode, PairNode)]>,
    ) -> StmtKind {
        let word = &self.source[way];
        // `move pass` lets a bot play whatever `hint` or `solve` names.
        let passing = || word.eq_ignore_ascii_case("pass").then_some(UserMove::Pass);
        let steps: Option<Vec<_>> =
            robots.map(|steps| steps.iter().map(|(from, to)| (self.pair(from), self.pair(to))).collect());
        let refused = |command| Flaw::ShipDirection(word.to_owned()).in_command(command).into();
        match (Direction::from_ship_word(word).map(UserMove::Go).or_else(passing), steps) {
            (Some(user_move), None) => StmtKind::Move { user_move, bare },
            (Some(user_move), Some(steps)) => settled(Template::Dictated(user_move, steps)),
            (None, None) => refused(format!("move {word}")),
            (None, Some(steps)) => refused(format!("move {word} {}", Dictation(&steps))),
        }
    }

    /// The first is placed at its whole command, and each further one at its letter.
    pub(super) fn several_moves(
        self,
        command: Span,
        ways: &[Span],
        bare: bool,
    ) -> impl Iterator<Item = Stmt> {
        ways.iter().enumerate().map(move |(index, &way)| Stmt {
            span: if index == 0 { command.to(way) } else { way },
            kind: self.ship_move(way, bare, None),
        })
    }

    pub(super) fn place(self, kind: Span, at: &PairNode) -> StmtKind {
        let word = &self.source[kind];
        settled(Template::Place(Kind::from_word(word).ok_or_else(|| word.to_owned()), self.pair(at)))
    }

    pub(super) fn layout(self, picture: &PictureNode) -> StmtKind {
        let picture = self.picture(picture);
        StmtKind::Act(match Board::from_picture(&picture.rows, picture.fill) {
            Ok(board) => Action::Layout(Box::new(board)),
            Err(error) => {
                Flaw::Layout(error).in_command(std::fmt::from_fn(|f| picture.print_after("layout", f)))
            }
        })
    }
}
