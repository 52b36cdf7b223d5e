//! A position: where everything stands, and what follows from that alone.

use super::{Cause, Cell, Cells, Glyph, Outcome, RobotStep, UserMove};
use crate::base::grid::Direction;

/// A position that can exist: one object a cell, and no robot in the blast zone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) asteroids: Cells,
    pub(super) mines: Cells,
    pub(super) active: Cells,
    pub(super) robots: Cells,
    pub(super) user: Option<Cell>,
}

impl Board {
    /// The asteroids.
    pub fn asteroids(&self) -> Cells {
        self.asteroids
    }

    /// The inactive mines.
    pub fn mines(&self) -> Cells {
        self.mines
    }

    /// The active mines.
    pub fn active_mines(&self) -> Cells {
        self.active
    }

    /// The robots.
    pub fn robots(&self) -> Cells {
        self.robots
    }

    /// The user's ship, unless it is destroyed or not placed yet.
    pub fn user(&self) -> Option<Cell> {
        self.user
    }

    /// Every cell around an active mine.
    pub fn blast_zone(&self) -> Cells {
        self.active.around()
    }

    /// The cells where a robot would capture a ship that moved there now.
    pub fn threatened(&self) -> Cells {
        // On an inactive mine the ship is safe: the blast takes every robot that could capture it.
        self.robots.around() - self.asteroids - self.mines
    }

    /// What this cell holds.
    pub fn glyph(&self, cell: Cell) -> Glyph {
        match (self.user == Some(cell), self.active.contains(cell)) {
            (true, true) => Glyph::UserOnMine,
            (true, false) => Glyph::User,
            (false, true) => Glyph::ActiveMine,
            _ if self.robots.contains(cell) => Glyph::Robot,
            _ if self.mines.contains(cell) => Glyph::Mine,
            _ if self.asteroids.contains(cell) => Glyph::Asteroid,
            _ => Glyph::Empty,
        }
    }

    /// Replaces whatever the cell holds.
    pub(super) fn set(&mut self, cell: Cell, glyph: Glyph) {
        for layer in [
            &mut self.asteroids,
            &mut self.mines,
            &mut self.active,
            &mut self.robots,
        ] {
            *layer -= cell;
        }
        self.user.take_if(|user| *user == cell);
        match glyph {
            Glyph::Asteroid => self.asteroids |= cell,
            Glyph::Mine => self.mines |= cell,
            Glyph::Robot => self.robots |= cell,
            Glyph::ActiveMine | Glyph::UserOnMine => self.active |= cell,
            Glyph::Empty | Glyph::User => {}
        }
        if matches!(glyph, Glyph::User | Glyph::UserOnMine) {
            self.user = Some(cell);
        }
    }

    /// The cells without an asteroid.
    pub(super) fn open(&self) -> Cells {
        Cells::ALL - self.asteroids
    }

    /// The cells that the user's ship can move to.
    pub(super) fn exits(&self) -> Cells {
        Cells::from(self.user).beside() - self.asteroids
    }

    /// What the user may play: the possible moves in the order `w a s d`, or else `pass`.
    pub(super) fn user_moves(&self) -> impl Iterator<Item = UserMove> + use<> {
        let (user, exits) = (self.user, self.exits());
        let leads_out =
            move |&way: &Direction| exits.intersects(user.and_then(|at| at.step(way)).into());
        let moves = Direction::ALL
            .into_iter()
            .filter(leads_out)
            .map(UserMove::Go);
        moves.chain(exits.is_empty().then_some(UserMove::Pass))
    }

    /// Where one of [`Self::user_moves`] takes the ship.
    pub(super) fn destination(&self, user_move: UserMove) -> Option<Cell> {
        match user_move {
            UserMove::Go(direction) => self.user?.step(direction),
            UserMove::Pass => self.user,
        }
    }

    /// The position after one of [`Self::user_moves`], before the robots reply.
    pub(super) fn after_user(self, user_move: UserMove) -> Self {
        self.with_user_at(self.destination(user_move))
    }

    /// The position once the ship has arrived at a cell: it may ram a robot or activate a mine.
    pub(super) fn with_user_at(mut self, cell: Option<Cell>) -> Self {
        self.user = cell.filter(|&to| !self.robots.contains(to));
        if let Some(mine) = self.user.filter(|&to| self.mines.contains(to)) {
            self.mines -= mine;
            self.active |= mine;
            self.robots -= mine.around();
        }
        self
    }

    /// The position after robot steps that are known to be legal.
    pub(crate) fn after_robots(mut self, steps: &[RobotStep]) -> Self {
        let zone = self.blast_zone();
        for &RobotStep { from, to } in steps {
            self.robots = (self.robots - from) | (Cells::from(to) - zone);
            self.mines -= to;
            self.user.take_if(|user| *user == to);
        }
        self
    }

    /// The robots that are next to the user's ship.
    pub(super) fn capturers(&self) -> Cells {
        self.user.map_or(Cells::NONE, Cell::around) & self.robots
    }

    /// Why play ends in this position, if it does. A lost ship counts as captured.
    pub(super) fn end_cause(&self) -> Option<Cause> {
        if self.user.is_none() {
            Some(Cause::Captured)
        } else if self.robots.is_empty() {
            Some(Cause::NoRobots)
        } else if self.mines.is_empty() {
            Some(Cause::NoMines)
        } else {
            let robots_can_move = || self.robots.around().intersects(self.open() - self.robots);
            (self.exits().is_empty() && !robots_can_move()).then_some(Cause::Stalemate)
        }
    }

    /// The outcome if play ends in this position.
    pub(super) fn outcome_if_ended(&self) -> Outcome {
        match (self.user.is_some(), !self.robots.is_empty()) {
            (true, false) => Outcome::User,
            (false, true) => Outcome::Computer,
            _ => Outcome::Draw,
        }
    }

    /// The outcome, if this position ends play by itself.
    pub(crate) fn decided(&self) -> Option<Outcome> {
        self.end_cause().map(|_| self.outcome_if_ended())
    }

    /// The position as numbers that are the same on every platform, to seed choices with.
    pub(super) fn fingerprint(&self) -> impl Iterator<Item = u64> + use<> {
        [
            self.asteroids,
            self.mines,
            self.active,
            self.robots,
            self.user.into(),
        ]
        .into_iter()
        .flat_map(Cells::to_u64s)
    }
}
