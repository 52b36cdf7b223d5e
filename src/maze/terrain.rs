//! The walls and the goal, which never change, and the rule of one slide.

use crate::base::grid::{Coord, Direction};

/// A cell, numbered in reading order.
pub type CellIndex = u32;

/// A set of directions, one bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exits(u8);

impl Exits {
    pub fn has(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    pub fn without(self, direction: Direction) -> Self {
        Self(self.0 & !(1 << direction as u8))
    }

    pub fn iter(self) -> impl Iterator<Item = Direction> {
        Direction::ALL
            .into_iter()
            .filter(move |&direction| self.has(direction))
    }

    /// The way on, where there is exactly one.
    fn only(self) -> Option<Direction> {
        self.0
            .is_power_of_two()
            .then(|| Direction::ALL[self.0.trailing_zeros() as usize % 4])
    }
}

/// The parts of a maze that no move changes: its walls and its goal.
#[derive(Debug, PartialEq, Eq)]
pub struct Terrain {
    pub width: usize,
    pub goal: Option<CellIndex>,
    /// For each floor cell, the neighbours that are floor too. A wall is [`WALL`].
    exits: Vec<Exits>,
    /// What a step in each direction adds to a cell's index.
    strides: [i32; 4],
}

const WALL: Exits = Exits(1 << 4);

impl Terrain {
    /// From whether each cell is floor, in reading order.
    pub fn new(width: usize, floor: &[bool], goal: Option<CellIndex>) -> Self {
        let mut exits = Vec::with_capacity(floor.len());
        for row_start in (0..floor.len()).step_by(width) {
            exits.extend((0..width).map(|col| {
                let at = row_start + col;
                let up = at >= width && floor[at - width];
                let left = col > 0 && floor[at - 1];
                let down = floor.get(at + width) == Some(&true);
                let right = col + 1 < width && floor[at + 1];
                let open =
                    u8::from(up) | u8::from(left) << 1 | u8::from(down) << 2 | u8::from(right) << 3;
                if floor[at] { Exits(open) } else { WALL }
            }));
        }
        Self {
            width,
            goal,
            exits,
            strides: [-(width as i32), -1, width as i32, 1],
        }
    }

    pub fn cells(&self) -> usize {
        self.exits.len()
    }

    pub fn height(&self) -> usize {
        self.cells() / self.width
    }

    pub fn is_wall(&self, cell: CellIndex) -> bool {
        self.exits[cell as usize] == WALL
    }

    pub fn coord(&self, cell: CellIndex) -> Coord {
        Coord::new(
            cell as usize / self.width + 1,
            cell as usize % self.width + 1,
        )
    }

    pub fn cell_index(&self, Coord { row, col }: Coord) -> Option<CellIndex> {
        let inside = (1..=self.height()).contains(&row) && (1..=self.width).contains(&col);
        inside.then(|| ((row - 1) * self.width + col - 1) as CellIndex)
    }

    /// The next cell through one of a cell's exits.
    pub fn next(&self, cell: CellIndex, direction: Direction) -> CellIndex {
        cell.wrapping_add_signed(self.strides[direction as usize])
    }

    /// The ways out of a cell that neither a wall nor one of `players` closes. The player who
    /// began at `start` has left that cell, so it closes nothing.
    pub fn exits(&self, cell: CellIndex, players: &[CellIndex], start: CellIndex) -> Exits {
        let mut exits = self.exits[cell as usize];
        for &player in players {
            // Players seldom meet, so this one branch is all that most steps pay for them.
            let gap = player.abs_diff(cell) as usize;
            if ((gap == 1) | (gap == self.width)) & (player != start) {
                exits = self.closed_by(player, cell, exits);
            }
        }
        exits
    }

    #[cold]
    fn closed_by(&self, player: CellIndex, cell: CellIndex, exits: Exits) -> Exits {
        exits
            .iter()
            .filter(|&direction| self.next(cell, direction) == player)
            .fold(exits, Exits::without)
    }

    /// Slides the player at `start`, shows `visit` each cell entered, and returns where it stops.
    pub fn slide(
        &self,
        start: CellIndex,
        mut heading: Direction,
        players: &[CellIndex],
        mut visit: impl FnMut(CellIndex),
    ) -> CellIndex {
        if !self.exits(start, players, start).has(heading) {
            return start;
        }
        let mut cell = start;
        loop {
            cell = self.next(cell, heading);
            visit(cell);
            match self
                .exits(cell, players, start)
                .without(heading.opposite())
                .only()
            {
                Some(onward) if cell != start && Some(cell) != self.goal => heading = onward,
                _ => return cell,
            }
        }
    }
}
