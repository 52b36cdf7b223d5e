//! Mazes as rows of symbols.

use std::fmt;
use std::ops::Range;

use super::terrain::{CellIndex, Terrain};
use super::{Maze, MazeError, MazeFault, Player};
use crate::base::grid::Coord;
use crate::base::limits::MAZE_SIDE;
use crate::base::words::plain_sign;

pub fn is_symbol(symbol: char) -> bool {
    matches!(symbol, 'x' | 'X' | '-' | 'g' | 'G' | '1'..='9')
}

/// Checks a maze cell by cell. Each piece comes with its place in the text, for errors.
pub struct Builder {
    width: usize,
    floor: Vec<bool>,
    goal: Option<CellIndex>,
    players: Vec<(Player, CellIndex)>,
    first_row: Option<Range<usize>>,
}

impl Builder {
    /// For a maze that is as wide as most of its rows, so that an error blames the odd one.
    pub fn new(row_widths: impl Iterator<Item = usize>) -> Self {
        let widths: Vec<usize> = row_widths.take(MAZE_SIDE + 1).collect();
        let mut counts = rustc_hash::FxHashMap::default();
        for width in &widths {
            *counts.entry(width).or_insert(0) += 1;
        }
        let width = widths
            .iter()
            .rev()
            .max_by_key(|width| counts[width])
            .copied()
            .unwrap_or_default();
        Self {
            width,
            floor: Vec::new(),
            goal: None,
            players: Vec::new(),
            first_row: None,
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn has_rows(&self) -> bool {
        self.first_row.is_some()
    }

    /// Adds a row from its symbols and their offsets. `None` is a cell that was left empty.
    pub fn row(
        &mut self,
        span: Range<usize>,
        symbols: impl Iterator<Item = (usize, Option<char>)>,
    ) -> Result<(), MazeError> {
        let row_start = self.floor.len();
        let row = row_start / self.width.max(1) + 1;
        self.first_row.get_or_insert(span.clone());
        for (col, (offset, symbol)) in (1..).zip(symbols) {
            if row.max(col) > MAZE_SIDE {
                return Err(MazeFault::TooLarge.at(offset..offset));
            }
            self.cell(symbol, Coord::new(row, col))
                .map_err(|fault| fault.at(offset..offset + symbol.map_or(1, char::len_utf8)))?;
        }
        match self.floor.len() - row_start {
            cells if cells == self.width => Ok(()),
            cells => Err(MazeFault::RaggedRow {
                row,
                cells,
                width: self.width,
            }
            .at(span)),
        }
    }

    fn cell(&mut self, symbol: Option<char>, at: Coord) -> Result<(), MazeFault> {
        let cell = self.floor.len() as CellIndex;
        let symbol = plain_sign(symbol.ok_or(MazeFault::EmptyCell(at))?);
        match symbol {
            'x' | 'X' | '-' => {}
            'g' | 'G' if self.goal.is_some() => return Err(MazeFault::SecondGoal(at)),
            'g' | 'G' => self.goal = Some(cell),
            _ => {
                let player =
                    Player::from_symbol(symbol).ok_or(MazeFault::UnknownSymbol(symbol, at))?;
                if self.players.iter().any(|&(other, _)| other == player) {
                    return Err(MazeFault::RepeatedPlayer(player, at));
                }
                self.players.push((player, cell));
            }
        }
        self.floor.push(!symbol.eq_ignore_ascii_case(&'x'));
        Ok(())
    }

    pub fn finish(self) -> Result<Maze, MazeError> {
        let first_row = self.first_row.ok_or(MazeFault::Empty.at(0..0))?;
        if self.players.is_empty() {
            return Err(MazeFault::NoPlayer.at(first_row));
        }
        Ok(Maze::new(
            Terrain::new(self.width, &self.floor, self.goal),
            self.players,
        ))
    }
}

impl Maze {
    /// The symbol at a place; none past the edge.
    pub fn symbol(&self, at: Coord) -> Option<char> {
        let cell = self.terrain().cell_index(at)?;
        let player_index = self.positions().iter().position(|&taken| taken == cell);
        let player = player_index.and_then(|player_index| self.players().nth(player_index));
        Some(player.map_or_else(|| self.ground(cell), |(player, _)| player.symbol()))
    }

    /// The maze as bare rows.
    pub fn rows(&self) -> Vec<String> {
        let mut rows = self.rows_without_players();
        for (player, at) in self.players() {
            rows[at.row - 1].replace_range(at.col - 1..at.col, &player.to_string());
        }
        rows
    }

    pub(crate) fn rows_without_players(&self) -> Vec<String> {
        let mut symbols = (0..self.terrain().cells()).map(|cell| self.ground(cell as CellIndex));
        (0..self.height())
            .map(|_| symbols.by_ref().take(self.width()).collect())
            .collect()
    }

    fn ground(&self, cell: CellIndex) -> char {
        match self.terrain() {
            terrain if terrain.goal == Some(cell) => 'g',
            terrain if terrain.is_wall(cell) => 'x',
            _ => '-',
        }
    }
}

/// Prints as bare rows, one a line.
impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.rows().iter().try_for_each(|row| writeln!(f, "{row}"))
    }
}
