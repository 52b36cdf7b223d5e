//! Lowers the maze's moves and pictures.

use super::{Lowering, resolve_if_constant};
use crate::base::grid::Direction;
use crate::base::words::joined;
use crate::lang::program::print::OptionalClause;
use crate::lang::program::{ComputedArgument, Expr, MazeCommand, StmtKind, Template};
use crate::lang::syntax::{ArgNode, PictureNode, WordArgNode};
use crate::maze::emf;
use crate::session::{Action, Flaw, Moves, Picture};

/// Appends the directions that a word stands for: one name, or letters run together as in `lrd`.
/// Returns `None` if the word is neither.
pub fn push_maze_directions(word: &str, directions: &mut Vec<Direction>) -> Option<()> {
    match Direction::from_maze_word(word) {
        Some(direction) => directions.push(direction),
        None if word.is_empty() => return None,
        None => {
            for letter in word.bytes() {
                directions.push(Direction::from_maze_letter(letter)?);
            }
        }
    }
    Some(())
}

impl Lowering<'_> {
    pub(super) fn maze_moves(
        self,
        is_plural: bool,
        ways: &[WordArgNode],
        player: Option<Expr>,
    ) -> StmtKind {
        let word = |way: &WordArgNode| {
            if let ArgNode::Written(word) = way {
                Some(&self.source[*word])
            } else {
                None
            }
        };
        let moves = match ways {
            [only]
                if !is_plural
                    && let Some(direction) = word(only).and_then(Direction::from_maze_word) =>
            {
                Moves::One(direction)
            }
            _ if ways.iter().all(|way| word(way).is_some()) => {
                let words = ways.iter().filter_map(word);
                let mut directions = Vec::with_capacity(ways.len());
                if let Some(wrong) = words
                    .clone()
                    .find(|word| push_maze_directions(word, &mut directions).is_none())
                {
                    let command = if is_plural { "maze moves" } else { "maze move" };
                    let player = OptionalClause(" as", &player);
                    return Flaw::MazeDirection(wrong.into())
                        .in_command(format!("{command} {}{player}", joined(words, ",")))
                        .into();
                }
                Moves::List(directions.into())
            }
            _ => {
                let value = |way: &WordArgNode| match way {
                    ArgNode::Written(word) => Expr::constant(&self.source[*word]),
                    ArgNode::Computed(value) => self.expr(value),
                };
                return ComputedArgument::MazeMoves {
                    is_single: !is_plural,
                    ways: ways.iter().map(value).collect(),
                    player,
                }
                .into();
            }
        };
        match player {
            None => Action::MazeMoves(moves, None).into(),
            Some(player) => resolve_if_constant(Template::MazeMovesAs(moves, player)),
        }
    }

    pub(super) fn maze_layout(self, picture: &PictureNode) -> StmtKind {
        let ArgNode::Written(node) = &picture.rows else {
            return MazeCommand::ComputedLayout(self.drawing(picture)).into();
        };
        match emf::from_rows(
            node.rows
                .iter()
                .map(|&row| (row.start(), &self.source[row])),
        ) {
            Ok(maze) => Action::MazeLayout(Box::new(maze)).into(),
            Err(mut error) => {
                // A picture without rows has no cell to point at, so the error points at the
                // braces.
                if error.span.start < node.braces.start() {
                    error.span = node.braces.range();
                }
                MazeCommand::BadLayout(Picture::whole(self.rows(node)), error).into()
            }
        }
    }
}
