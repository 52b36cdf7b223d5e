//! Programs that follow the rules only up to some size, as one with `for (i = 0; i < 100; i++)`
//! does.

use std::fmt;

use super::Case;
use super::case::Pieces;
use super::model::Model;
use crate::base::grid::Coord;
use crate::maze::Part;

/// The size beyond which a faulty program gives up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cap {
    /// A slide stops after this many cells.
    Cells(usize),
    /// A slide turns this many corners, and stops at the next one.
    Corners(usize),
    /// A slide stops after this many cells in a straight line.
    Straight(usize),
    /// Only this many moves are played.
    Moves(usize),
    /// No player moves in the rows below this one.
    Rows(usize),
    /// No player moves in the columns to the right of this one.
    Columns(usize),
    /// Only this many players are in the way of the others.
    Players(usize),
}

impl Cap {
    pub const FEW_CELLS: Self = Self::Cells(10);
    pub const MANY_CELLS: Self = Self::Cells(100);
    pub const FEW_CORNERS: Self = Self::Corners(3);
    pub const MANY_CORNERS: Self = Self::Corners(100);
    pub const STRAIGHT: Self = Self::Straight(64);
    pub const FEW_MOVES: Self = Self::Moves(20);
    pub const MANY_MOVES: Self = Self::Moves(100);
    pub const ROWS: Self = Self::Rows(64);
    pub const COLUMNS: Self = Self::Columns(64);
    pub const PLAYERS: Self = Self::Players(3);

    /// The caps that the generated cases go beyond.
    pub const ALL: [Self; 10] = [
        Self::FEW_CELLS,
        Self::MANY_CELLS,
        Self::FEW_CORNERS,
        Self::MANY_CORNERS,
        Self::STRAIGHT,
        Self::FEW_MOVES,
        Self::MANY_MOVES,
        Self::ROWS,
        Self::COLUMNS,
        Self::PLAYERS,
    ];

    pub fn affects(self, part: Part) -> bool {
        match self {
            Self::Moves(_) => part.has_many_moves(),
            Self::Players(_) => part.has_many_players(),
            _ => true,
        }
    }

    /// Whether a program with this cap fails the case. A long slide or list of moves is not enough
    /// for that, because later moves can bring the player to the right cell after all.
    pub fn fails(self, case: &Case) -> bool {
        Some(self.play(case)) != Model::CORRECT.play(case).end
    }

    fn play(self, case: &Case) -> Pieces {
        // In `next_move` the player whose turn it is comes first, so that the model moves that one.
        let mut next_move = case.clone();
        for (moves_before, &way) in case.played_moves().iter().enumerate() {
            next_move.moves = vec![way];
            let mut path = self.first_slide(&next_move);
            let Pieces { goal, players } = &mut next_move.pieces;
            let Some((_, at)) = players.first_mut() else {
                break;
            };
            path.insert(0, *at);
            let cells = (1..path.len())
                .take_while(|&end| self.allows(&path[..=end], moves_before))
                .count();
            *at = path[cells];
            goal.take_if(|goal| goal == at);
            if case.part.has_turns() {
                players.rotate_left(1);
            }
        }
        next_move.pieces.players.sort_by_key(|&(digit, _)| digit);
        next_move.pieces
    }

    /// The cells that the first player enters in a case with one move, before `allows` cuts them
    /// short.
    fn first_slide(self, case: &Case) -> Vec<Coord> {
        let Self::Players(most) = self else {
            return Model::CORRECT.play(case).trail;
        };
        let mut seen = case.clone();
        let mover = case.pieces.players.first();
        let digits = || ('1'..).take(most);
        seen.pieces
            .players
            .retain(|player| Some(player) == mover || digits().any(|digit| digit == player.0));
        Model::CORRECT.play(&seen).trail
    }

    /// Whether the program takes the last step of `path`, which begins with the player's own cell.
    fn allows(self, path: &[Coord], moves_before: usize) -> bool {
        match self {
            Self::Cells(most) => path.len() - 1 <= most,
            Self::Corners(most) => corners(path) <= most,
            Self::Straight(most) => {
                path.len() - 1 <= most || corners(&path[path.len() - most - 2..]) > 0
            }
            Self::Moves(most) => moves_before < most,
            Self::Rows(most) => path.iter().all(|cell| cell.row <= most),
            Self::Columns(most) => path.iter().all(|cell| cell.col <= most),
            Self::Players(_) => true,
        }
    }
}

/// The heading of the cap's row in the table of `gridplay cases`.
impl fmt::Display for Cap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Cells(most) => write!(f, "{most} cells a slide"),
            Self::Corners(most) => write!(f, "{most} corners a slide"),
            Self::Straight(most) => write!(f, "{most} cells in a line"),
            Self::Moves(most) => write!(f, "{most} moves"),
            Self::Rows(most) => write!(f, "{most} rows"),
            Self::Columns(most) => write!(f, "{most} columns"),
            Self::Players(most) => write!(f, "{most} players"),
        }
    }
}

/// How often a path of neighbouring cells turns.
pub fn corners(path: &[Coord]) -> usize {
    path.windows(3)
        .filter(|cells| cells[0].row != cells[2].row && cells[0].col != cells[2].col)
        .count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::grid::Direction::{self, Down, Left, Right};

    fn case(moves: &[Direction]) -> Case {
        let maze = "xxxxxxx\nx1---xx\nxxxx--x\nxgxxxxx\nxxxxxxx"
            .parse()
            .unwrap();
        Case::new(String::new(), Part::ALL[1], &maze, moves.to_vec())
    }

    #[test]
    fn a_cap_fails_a_case_that_needs_one_more() {
        let case = case(&[Left, Right]);
        let needs = [
            (Cap::Cells as fn(usize) -> Cap, 5),
            (Cap::Corners, 2),
            (Cap::Straight, 3),
            (Cap::Moves, 2),
            (Cap::Rows, 3),
            (Cap::Columns, 6),
        ];
        for (cap, needed) in needs {
            assert!(
                cap(needed - 1).fails(&case) && !cap(needed).fails(&case),
                "{}",
                cap(needed)
            );
        }
    }

    #[test]
    fn a_cap_on_players_overlooks_the_later_ones() {
        let maze = "xxxxxxx\nx1--3-x\nxxxxxxx\nxg2xxxx\nxxxxxxx"
            .parse()
            .unwrap();
        let case = Case::new(String::new(), Part::ALL[2], &maze, vec![Right]);
        assert!(Cap::Players(2).fails(&case) && !Cap::Players(3).fails(&case));
    }

    #[test]
    fn a_cap_passes_a_case_whose_later_moves_make_up_for_it_or_do_nothing() {
        assert!(!Cap::Cells(3).fails(&case(&[Right, Down])));
        assert!(!Cap::Moves(1).fails(&case(&[Right, Down])));
    }
}
