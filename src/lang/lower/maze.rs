//! The maze's letters and pictures.

use super::{Lowering, settled};
use crate::base::grid::Direction;
use crate::base::source::Span;
use crate::base::words::joined;
use crate::lang::print::Optional;
use crate::lang::program::{Expr, MazeCommand, StmtKind, Template};
use crate::lang::syntax::{PictureNode, WaysNode};
use crate::maze::emf;
use crate::session::{Action, Flaw, Moves};

impl Lowering<'_> {
    pub(super) fn maze_moves(self, ways: &WaysNode, player: Option<Expr>) -> StmtKind {
        let (command, words, moves) = match ways {
            WaysNode::From(path) => return MazeCommand::MovesFrom(path.read(self.source), player).into(),
            WaysNode::Move(words) => {
                ("maze move", words, self.one_way(words).map_or_else(|| self.list(words), Ok))
            }
            WaysNode::Moves(words) => ("maze moves", words, self.list(words)),
        };
        match (moves, player) {
            (Ok(moves), None) => Action::MazeMoves(moves, None).into(),
            (Ok(moves), Some(player)) => settled(Template::MazeMovesAs(moves, player)),
            (Err(flaw), player) => {
                let words = joined(words.iter().map(|&word| &self.source[word]), ",");
                flaw.in_command(format!("{command} {words}{}", Optional(" as", &player))).into()
            }
        }
    }

    fn one_way(self, words: &[Span]) -> Option<Moves> {
        let [only] = words else { return None };
        Direction::from_maze_word(&self.source[*only]).map(Moves::One)
    }

    /// Each word is a direction, or letters that are run together.
    fn list(self, words: &[Span]) -> Result<Moves, Flaw> {
        let mut directions = Vec::with_capacity(words.len());
        for word in words.iter().map(|&word| &self.source[word]) {
            if let Some(direction) = Direction::from_maze_word(word) {
                directions.push(direction);
                continue;
            }
            for letter in word.bytes() {
                directions.push(
                    Direction::from_maze_letter(letter).ok_or_else(|| Flaw::MazeDirection(word.into()))?,
                );
            }
        }
        Ok(Moves::List(directions.into()))
    }

    pub(super) fn maze_layout(self, picture: &PictureNode) -> StmtKind {
        match emf::from_rows(picture.rows.iter().map(|&row| (row.start(), &self.source[row]))) {
            Ok(maze) => Action::MazeLayout(Box::new(maze)).into(),
            Err(mut error) => {
                // A picture without rows has no cell to blame.
                if error.span.start < picture.braces.start() {
                    error.span = picture.braces.range();
                }
                MazeCommand::BadLayout(self.picture(picture), error).into()
            }
        }
    }
}
