//! The kinds of generated case, and random drafts of each kind. `generate` keeps the useful drafts.

use std::mem::take;
use std::ops::RangeInclusive;

use super::Case;
use super::cap::Cap;
use super::carving::{carve, straight_corridor, winding_corridor};
use super::case::Pieces;
use super::model::Model;
use crate::base::grid::Direction::{Down, Left, Right, Up};
use crate::base::grid::{Coord, Direction};
use crate::base::rng::Rng;
use crate::maze::Part;
use crate::maze::random_maze;

// These sizes exceed those in `Cap` by a few, since programs differ in where they begin to count.
const LONG_SIDE: RangeInclusive<usize> = 74..=78;
const STRAIGHT_CELLS: usize = 71;
/// The first row of a tall maze, or column of a wide one, in which a piece may start.
const FAR_END: usize = 68;
/// How many cells at the end of a corridor may hold the goal or another player.
const CORRIDOR_END: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// Like the course's cases: a random maze, and a few moves.
    Ordinary,
    /// An ordinary maze in which the move is blocked. That catches no misreading, but other faults.
    Blocked,
    /// Player 1 begins with a slide of a few dozen cells.
    Winding,
    /// Player 1 begins with a slide round more than a hundred corners.
    VeryWinding,
    /// Player 1 begins by sliding the length of a wide or tall maze.
    Straight(Direction),
    ManyMoves,
    VeryManyMoves,
    /// Four players in a small maze, of whom the last is in the way of another.
    Crowded,
    /// The pieces are at the right end of a wide maze.
    Wide,
    /// The pieces are at the bottom of a tall maze.
    Tall,
    /// Player 1 is in this corner of a small maze and the goal in the opposite one, where a search
    /// that is off by one misses them.
    Corner(Direction, Direction),
}

impl Shape {
    /// The layout of a part's case, by its number from 1. Ordinary cases come first because they
    /// catch the most misreadings at once, which a part with few cases needs.
    pub fn of_case(part: Part, number: usize) -> Self {
        use Shape::*;
        #[rustfmt::skip]
        const ONE_MOVE: [Shape; 20] = [
            Ordinary, Ordinary, Crowded, VeryWinding, Wide,
            Straight(Left), Winding, Tall, Straight(Up), Blocked,
            Ordinary, Winding, Straight(Right), Crowded, VeryWinding,
            Straight(Down), Ordinary, Winding, Ordinary, Blocked,
        ];
        #[rustfmt::skip]
        const MANY_MOVES: [Shape; 20] = [
            Ordinary, Ordinary, Crowded, VeryWinding, VeryManyMoves,
            Wide, Winding, Tall, ManyMoves, Corner(Up, Left),
            Straight(Right), Corner(Down, Right), VeryManyMoves, Straight(Up), Corner(Up, Right),
            Winding, Straight(Left), Corner(Down, Left), ManyMoves, Straight(Down),
        ];
        let cycle = if part.has_many_moves() {
            MANY_MOVES
        } else {
            ONE_MOVE
        };
        match cycle[(number - 1) % cycle.len()] {
            Crowded if !part.has_many_players() => Ordinary,
            layout => layout,
        }
    }

    /// The caps that a case with this layout is there to catch.
    pub fn caps(self) -> &'static [Cap] {
        match self {
            Self::Ordinary | Self::Blocked | Self::Corner(..) => &[],
            Self::Winding => &[Cap::FEW_CELLS, Cap::FEW_CORNERS],
            Self::VeryWinding => &[Cap::MANY_CELLS, Cap::MANY_CORNERS],
            Self::Straight(_) => &[Cap::STRAIGHT],
            Self::ManyMoves => &[Cap::FEW_MOVES],
            Self::VeryManyMoves => &[Cap::MANY_MOVES],
            Self::Crowded => &[Cap::PLAYERS],
            Self::Wide => &[Cap::COLUMNS],
            Self::Tall => &[Cap::ROWS],
        }
    }

    /// The ranges of the numbers of rows and of columns.
    fn sides(self) -> [RangeInclusive<usize>; 2] {
        match self {
            Self::Ordinary | Self::Blocked => [10..=30, 10..=30],
            Self::Winding | Self::ManyMoves | Self::VeryManyMoves => [12..=22, 12..=22],
            Self::VeryWinding => [24..=30, 24..=30],
            Self::Wide | Self::Straight(Left | Right) => [7..=10, LONG_SIDE],
            Self::Tall | Self::Straight(Up | Down) => [LONG_SIDE, 7..=10],
            Self::Crowded => [7..=12, 7..=12],
            Self::Corner(..) => [5..=9, 5..=9],
        }
    }

    fn move_counts(self) -> RangeInclusive<usize> {
        match self {
            Self::ManyMoves => 35..=70,
            Self::VeryManyMoves => 110..=140,
            _ => 8..=16,
        }
    }
}

/// A maze with a layout, on which pieces and moves are tried out.
pub struct Draft {
    case: Case,
    layout: Shape,
    /// The corridor that player 1 slides along first. It is empty if the layout has none.
    corridor: Vec<Coord>,
    /// The cells that the layout prescribes for player 1 and for the goal.
    start: Option<Coord>,
    goal: Option<Coord>,
    /// The cells for the other pieces, sorted.
    places: Vec<Coord>,
}

impl Draft {
    /// A random maze without pieces. `None` if it turns out not to suit the layout.
    pub fn new(part: Part, layout: Shape, rng: &mut Rng) -> Option<Self> {
        let [rows, cols] = layout.sides().map(|range| pick_in(range, rng));
        let mut case = Case::new(
            String::new(),
            part,
            &random_maze(rows, cols, 1, rng).ok()?,
            Vec::new(),
        );
        let corridor = match layout {
            Shape::Winding => winding_corridor(&case, pick_in(10..=30, rng), rng)?,
            Shape::VeryWinding => winding_corridor(&case, pick_in(106..=115, rng), rng)?,
            Shape::Straight(way) => straight_corridor(&case, way, STRAIGHT_CELLS, rng)?,
            _ => Vec::new(),
        };
        carve(&mut case, &corridor);
        let corner = |vertical, horizontal| {
            let row = if vertical == Up { 2 } else { rows - 1 };
            let cell = Coord::new(row, if horizontal == Left { 2 } else { cols - 1 });
            case.is_floor(cell).then_some(cell)
        };
        let (start, goal) = match layout {
            Shape::Corner(vertical, horizontal) => (
                Some(corner(vertical, horizontal)?),
                Some(corner(vertical.opposite(), horizontal.opposite())?),
            ),
            _ => (corridor.first().copied(), None),
        };
        let mut kept_clear = corridor[..corridor.len().saturating_sub(CORRIDOR_END)].to_vec();
        kept_clear.extend(start.iter().chain(&goal));
        kept_clear.sort();
        let is_place = |&cell: &Coord| match layout {
            Shape::Wide => cell.col >= FAR_END,
            Shape::Tall => cell.row >= FAR_END,
            _ => kept_clear.binary_search(&cell).is_err(),
        };
        let places = case
            .cells()
            .filter(|&cell| case.is_floor(cell))
            .filter(is_place)
            .collect();
        Some(Self {
            case,
            layout,
            corridor,
            start,
            goal,
            places,
        })
    }

    /// How often `randomize` is worth trying. A corridor fixes the first slide, so tries differ
    /// less.
    pub fn tries(&self) -> usize {
        if self.corridor.is_empty() { 60 } else { 10 }
    }

    /// Picks new pieces and moves. `None` if there was no room for the pieces.
    pub fn randomize(&mut self, rng: &mut Rng) -> Option<&Case> {
        // Without a goal nobody moves. One in the corner, which is a wall, lets all the moves be
        // played.
        self.case.pieces = Pieces {
            goal: Some(Coord::new(1, 1)),
            players: self.pick_players(rng)?,
        };
        self.case.moves = self.pick_moves(rng);
        self.case.pieces.goal = Some(self.goal.or_else(|| self.pick_goal(rng))?);
        Some(&self.case)
    }

    /// Players near one another, or near the end of the corridor, so that they get in each other's
    /// way.
    fn pick_players(&self, rng: &mut Rng) -> Option<Vec<(char, Coord)>> {
        let count = match self.layout {
            Shape::Crowded => 4,
            _ if self.case.part.has_many_players() => pick_in(2..=4, rng),
            _ => 1,
        };
        let middle = self
            .corridor
            .last()
            .copied()
            .or_else(|| rng.pick(&self.places))?;
        let radius = pick_in(3..=8, rng);
        let is_near =
            |cell: &Coord| cell.row.abs_diff(middle.row) + cell.col.abs_diff(middle.col) <= radius;
        let mut near: Vec<Coord> = self.places.iter().copied().filter(is_near).collect();
        let mut start = self.start;
        ('1'..)
            .take(count)
            .map(|digit| Some((digit, start.take().or_else(|| rng.take(&mut near))?)))
            .collect()
    }

    fn pick_moves(&self, rng: &mut Rng) -> Vec<Direction> {
        let into_corridor = match self.corridor[..] {
            [first, second, ..] => Direction::ALL
                .into_iter()
                .find(|&way| first.step(way) == second),
            _ => None,
        };
        let count = pick_in(self.layout.move_counts(), rng);
        into_corridor
            .into_iter()
            .chain(std::iter::from_fn(|| rng.pick(&Direction::ALL)))
            .take(count)
            .collect()
    }

    /// Half the time a cell that the players reach late, so that most moves are played before the
    /// goal.
    fn pick_goal(&self, rng: &mut Rng) -> Option<Coord> {
        let mut reached = Model::CORRECT.play(&self.case).trail;
        // Only the first visit to a place counts, since the goal would end the game there.
        let mut is_new = vec![true; self.places.len()];
        reached.retain(|cell| {
            self.places
                .binary_search(cell)
                .is_ok_and(|place| take(&mut is_new[place]))
        });
        let cells = if reached.is_empty() || rng.percent(50) {
            &self.places
        } else {
            &reached[reached.len() / 2..]
        };
        rng.pick(cells)
            .filter(|&goal| !self.case.pieces.has_player_at(goal))
    }
}

fn pick_in(range: RangeInclusive<usize>, rng: &mut Rng) -> usize {
    range.start() + rng.below(range.end() - range.start() + 1)
}
