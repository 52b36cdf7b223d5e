//! One question of the maze exercise: a part, a maze and its moves.

use super::model::Model;
use crate::base::grid::{Coord, Direction};
use crate::base::words::joined;
use crate::maze::{Maze, Part};

/// The goal and the players: everything in a maze that moves can change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pieces {
    pub goal: Option<Coord>,
    /// Each player's digit and cell, in the order of the digits.
    pub players: Vec<(char, Coord)>,
}

impl Pieces {
    pub fn has_player_at(&self, cell: Coord) -> bool {
        self.players.iter().any(|&(_, at)| at == cell)
    }

    /// Numbers the players from 1, in their present order.
    pub fn renumber(&mut self) {
        for (player, digit) in self.players.iter_mut().zip('1'..) {
            player.0 = digit;
        }
    }
}

/// One test case for a student's program.
#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub part: Part,
    /// For each cell of each row, true for floor and false for a wall.
    pub floor: Vec<Vec<bool>>,
    pub pieces: Pieces,
    pub moves: Vec<Direction>,
}

impl Case {
    pub fn new(name: String, part: Part, maze: &Maze, moves: Vec<Direction>) -> Self {
        let floor = maze
            .rows()
            .iter()
            .map(|row| row.chars().map(|symbol| symbol != 'x').collect())
            .collect();
        let players = maze
            .players()
            .map(|(player, at)| (player.symbol(), at))
            .collect();
        Self {
            name,
            part,
            floor,
            pieces: Pieces {
                goal: maze.goal(),
                players,
            },
            moves,
        }
    }

    /// The numbers of rows and of columns.
    pub fn size(&self) -> (usize, usize) {
        (self.floor.len(), self.floor.first().map_or(0, Vec::len))
    }

    pub fn cells(&self) -> impl Iterator<Item = Coord> + use<> {
        let (rows, cols) = self.size();
        (1..=rows).flat_map(move |row| (1..=cols).map(move |col| Coord::new(row, col)))
    }

    pub fn is_floor(&self, Coord { row, col }: Coord) -> bool {
        self.floor
            .get(row.wrapping_sub(1))
            .and_then(|cells| cells.get(col.wrapping_sub(1)))
            == Some(&true)
    }

    pub fn is_border(&self, Coord { row, col }: Coord) -> bool {
        let (rows, cols) = self.size();
        row == 1 || col == 1 || row == rows || col == cols
    }

    /// The moves that are played: all of them, or only the first in a part with one move.
    pub fn played_moves(&self) -> &[Direction] {
        if self.part.has_many_moves() {
            &self.moves
        } else {
            &self.moves[..self.moves.len().min(1)]
        }
    }

    pub fn with_first_moves(&self, count: usize) -> Self {
        Self {
            moves: self.moves.iter().copied().take(count).collect(),
            ..self.clone()
        }
    }

    /// How much work the case is for a plain program, which looks at every cell a few times for
    /// each move, and once for each step of a slide.
    pub fn weight(&self) -> u64 {
        let (rows, cols) = self.size();
        (rows * cols * (5 * self.played_moves().len() + Model::CORRECT.play(self).trail.len()))
            as u64
    }

    pub fn letters(moves: &[Direction]) -> Vec<&'static str> {
        moves.iter().map(|way| way.maze_letter()).collect()
    }

    pub fn rows(&self) -> Vec<String> {
        self.rows_with(&self.pieces)
    }

    /// The maze as text, with `pieces` in place of the case's own.
    pub fn rows_with(&self, pieces: &Pieces) -> Vec<String> {
        let mut rows: Vec<Vec<char>> = self
            .floor
            .iter()
            .map(|row| {
                row.iter()
                    .map(|&is_floor| if is_floor { '-' } else { 'x' })
                    .collect()
            })
            .collect();
        let goal = pieces.goal.map(|goal| ('g', goal));
        for &(symbol, at) in goal.iter().chain(&pieces.players) {
            if self.is_floor(at) {
                rows[at.row - 1][at.col - 1] = symbol;
            }
        }
        rows.into_iter().map(String::from_iter).collect()
    }

    /// `None` if the case is no maze that the rules allow, as can happen while it is shrunk.
    pub fn maze(&self) -> Option<Maze> {
        crate::maze::emf::from_rows(self.rows().iter().map(|row| (0, row.as_str()))).ok()
    }

    /// The right answer. It comes from the engine in `crate::maze`, so no mark depends on
    /// [`Model`].
    pub fn expected(&self) -> Vec<String> {
        self.maze().map_or_else(
            || self.rows(),
            |maze| self.part.play(&maze, &self.moves).rows(),
        )
    }

    /// Names a situation in this case that the exercise leaves open, if there is one. The answer
    /// then depends on one of the rulings in `docs/maze.md`, which a student need not share.
    pub fn ruling(&self) -> Option<&'static str> {
        let Pieces { goal, players } = &self.pieces;
        let rulings = [
            (
                self.cells()
                    .any(|cell| self.is_border(cell) && self.is_floor(cell)),
                "an open border",
            ),
            (
                players
                    .iter()
                    .zip('1'..)
                    .any(|(player, digit)| player.0 != digit),
                "a gap in the players' numbers",
            ),
            (goal.is_none(), "a maze that is solved already"),
            (
                Model::CORRECT.play(self).is_ambiguous,
                "a slide that comes back to its start",
            ),
        ];
        rulings
            .into_iter()
            .find_map(|(applies, ruling)| applies.then_some(ruling))
    }

    pub fn maze_file(&self) -> String {
        self.rows()
            .iter()
            .map(|row| joined(row.chars(), ",") + "\n")
            .collect()
    }

    /// The moves and the maze in one .emf file, as in `("lr",["xxx", "x1g"])`.
    pub fn tuple_file(&self) -> String {
        format!(
            "({:?},{:?})\n",
            Self::letters(&self.moves).concat(),
            self.rows()
        )
    }
}
