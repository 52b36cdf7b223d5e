//! Boards as rows of glyphs.

use super::cell::{SIDE, STRIDE};
use super::{Board, Cell, Cells, Glyph};
use crate::base::grid::Coord;

/// Why a position cannot be laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutError {
    /// Too many rows, or too few without a fill.
    #[error("a picture has 10 rows, and this one has {0}")]
    RowCount(usize),
    /// A row is too long, or too short without a fill.
    #[error("row {row} of the picture has {width} glyphs, not 10")]
    RowWidth {
        /// The row, from 1.
        row: usize,
        /// Its length.
        width: usize,
    },
    /// A character that is no glyph.
    #[error("`{0}` at {1} is no glyph")]
    UnknownGlyph(char, Coord),
    /// More than one user's ship.
    #[error("the picture has a second user's ship at {0}")]
    SecondUser(Cell),
    /// A robot next to an active mine.
    #[error("a robot at {0} would stand in the blast zone")]
    RobotInZone(Cell),
    /// A random board without a mine or without a robot.
    #[error("a random board needs a mine and a robot, or the game is decided before it starts")]
    Decided,
    /// More objects than the board has room for.
    #[error("no playable board was found with that many objects")]
    Crowded,
}

/// The 100 glyphs that a picture stands for, in reading order.
pub fn fill_picture(
    rows: &[impl AsRef<str>],
    fill: Option<Glyph>,
) -> Result<Vec<Glyph>, LayoutError> {
    let fits = |length| length == SIDE || (length < SIDE && fill.is_some());
    if !fits(rows.len()) {
        return Err(LayoutError::RowCount(rows.len()));
    }
    let mut glyphs = vec![fill.unwrap_or(Glyph::Empty); SIDE * SIDE];
    for (row, text) in rows.iter().enumerate() {
        let width = text.as_ref().chars().count();
        if !fits(width) {
            return Err(LayoutError::RowWidth {
                row: row + 1,
                width,
            });
        }
        for (col, symbol) in text.as_ref().chars().enumerate() {
            let unknown = LayoutError::UnknownGlyph(symbol, Coord::new(row + 1, col + 1));
            glyphs[row * SIDE + col] = Glyph::from_symbol(symbol).ok_or(unknown)?;
        }
    }
    Ok(glyphs)
}

impl Board {
    /// Reads ten rows of ten glyphs. With `fill` the picture may be smaller, and is the top left.
    pub fn from_picture(
        rows: &[impl AsRef<str>],
        fill: Option<Glyph>,
    ) -> Result<Self, LayoutError> {
        let mut board = Self::default();
        for (cell, glyph) in Cells::ALL.iter().zip(fill_picture(rows, fill)?) {
            if board.user.is_some() && matches!(glyph, Glyph::User | Glyph::UserOnMine) {
                return Err(LayoutError::SecondUser(cell));
            }
            if glyph != Glyph::Empty {
                board.set(cell, glyph);
            }
        }
        match (board.robots & board.blast_zone()).first() {
            Some(robot) => Err(LayoutError::RobotInZone(robot)),
            None => Ok(board),
        }
    }

    /// The board as ten rows of ten glyphs.
    pub fn rows(&self) -> Vec<String> {
        let mut symbols = [[b'.'; STRIDE]; SIDE];
        for cell in (self.asteroids | self.mines | self.active | self.robots | self.user).iter() {
            symbols.as_flattened_mut()[cell.index()] = self.glyph(cell).symbol() as u8;
        }
        symbols
            .iter()
            .map(|row| {
                std::str::from_utf8(&row[..SIDE])
                    .unwrap_or_default()
                    .to_owned()
            })
            .collect()
    }
}
