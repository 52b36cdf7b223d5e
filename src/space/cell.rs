//! Cells of the 10 x 10 board, and sets of them as bitboards.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use crate::base::grid::{Coord, Direction};

pub const SIDE: usize = 10;
/// Each row has a spare bit at its end, so that a sideways shift never wraps into the next row.
pub const STRIDE: usize = SIDE + 1;
/// The length of an array that [`Cell::index`] indexes.
pub const SLOTS: usize = SIDE * STRIDE;

/// A cell that is on the board.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(u8);

impl Cell {
    /// The cell at this place, unless it is off the grid.
    pub fn at(Coord { row, col }: Coord) -> Option<Self> {
        let on_grid = (1..=SIDE).contains(&row) && (1..=SIDE).contains(&col);
        on_grid.then(|| Self(((row - 1) * STRIDE + col - 1) as u8))
    }

    /// Its row and column.
    pub fn coord(self) -> Coord {
        Coord::new(self.index() / STRIDE + 1, self.index() % STRIDE + 1)
    }

    /// The next cell that way, unless it is off the grid.
    pub fn step(self, direction: Direction) -> Option<Self> {
        Self::at(self.coord().step(direction))
    }

    /// Its up to 8 neighbours.
    pub fn around(self) -> Cells {
        static AROUND: [Cells; SLOTS] = {
            let mut table = [Cells::NONE; SLOTS];
            let mut index = 0;
            while index < SLOTS {
                table[index] = Cells(1 << index).around();
                index += 1;
            }
            table
        };
        AROUND[self.index()]
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    /// The square of the straight-line distance.
    pub(crate) fn distance_squared(self, other: Self) -> usize {
        let (a, b) = (self.coord(), other.coord());
        a.row.abs_diff(b.row).pow(2) + a.col.abs_diff(b.col).pow(2)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.coord().fmt(f)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of cells. It iterates in reading order, and combines with `|`, `&` and `-`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cells(u128);

impl Cells {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// The whole board.
    pub const ALL: Self = {
        let (mut bits, mut row) = (0, 0);
        while row < SIDE {
            bits |= ((1 << SIDE) - 1) << (row * STRIDE);
            row += 1;
        }
        Self(bits)
    };

    /// Whether it holds this cell.
    pub fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.0 & 1 == 1
    }

    /// Whether it holds no cell.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many cells it holds.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Its cells, in reading order.
    pub fn iter(self) -> impl Iterator<Item = Cell> + Clone {
        let mut left = self;
        std::iter::from_fn(move || {
            let cell = left.first()?;
            left.0 &= left.0 - 1;
            Some(cell)
        })
    }

    pub(crate) fn first(self) -> Option<Cell> {
        (!self.is_empty()).then(|| Cell(self.0.trailing_zeros() as u8))
    }

    pub(crate) fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Every cell that is one robot step from one of these.
    pub(crate) const fn around(self) -> Self {
        let sideways = self.0 << 1 | self.0 >> 1;
        let band = sideways | self.0;
        Self((sideways | band << STRIDE | band >> STRIDE) & Self::ALL.0)
    }

    /// Every cell that is one ship move from one of these.
    pub(crate) fn beside(self) -> Self {
        Self((self.0 << 1 | self.0 >> 1 | self.0 << STRIDE | self.0 >> STRIDE) & Self::ALL.0)
    }

    /// These cells, then those at distance 1, 2 and so on, spreading through `passable`.
    pub(crate) fn rings(
        self,
        passable: Self,
        spread: impl Fn(Self) -> Self,
    ) -> impl Iterator<Item = Self> {
        let mut seen = Self::NONE;
        std::iter::successors(Some(self), move |&ring| {
            seen |= ring;
            Some((spread(ring) & passable) - seen).filter(|next| !next.is_empty())
        })
    }

    /// The set as two numbers that are the same on every platform.
    pub(crate) fn to_u64s(self) -> [u64; 2] {
        [self.0 as u64, (self.0 >> 64) as u64]
    }
}

impl From<Cell> for Cells {
    fn from(cell: Cell) -> Self {
        Self(1 << cell.0)
    }
}

impl From<Option<Cell>> for Cells {
    fn from(cell: Option<Cell>) -> Self {
        cell.map_or(Self::NONE, Self::from)
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

impl<T: Into<Self>> BitOr<T> for Cells {
    type Output = Self;
    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl BitAnd for Cells {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<T: Into<Self>> Sub<T> for Cells {
    type Output = Self;
    fn sub(self, other: T) -> Self {
        Self(self.0 & !other.into().0)
    }
}

impl<T: Into<Self>> BitOrAssign<T> for Cells {
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}

impl<T: Into<Self>> SubAssign<T> for Cells {
    fn sub_assign(&mut self, other: T) {
        *self = *self - other;
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
