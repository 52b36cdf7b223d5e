//! A robots' turn that is partly played.

use crate::space::{Board, Cell, Cells, RobotStep};

/// The board in the middle of a turn without a capture.
#[derive(Clone, Copy)]
pub struct PartialTurn {
    /// The robots that have not moved. A cluster lists only its own.
    pub waiting: Cells,
    /// Where all the robots stand now.
    pub robots: Cells,
    pub mines: Cells,
    /// The cells without an asteroid.
    pub open: Cells,
    /// The blast zone.
    pub zone: Cells,
}

impl PartialTurn {
    pub fn begin(board: &Board) -> Self {
        let Board { robots, mines, .. } = *board;
        Self {
            waiting: robots,
            robots,
            mines,
            open: board.open(),
            zone: board.blast_zone(),
        }
    }

    /// Where rules 1, 2 and 5 let a robot at this cell go.
    pub fn targets(&self, robot: Cell) -> Cells {
        let or_else = |first: Cells, second| if first.is_empty() { second } else { first };
        let offered = or_else(
            robot.around() & self.mines,
            robot.around() & (self.open - self.robots),
        );
        or_else(offered - self.zone, offered)
    }

    pub fn steps_of(&self, from: Cell) -> impl Iterator<Item = RobotStep> + use<> {
        self.targets(from)
            .iter()
            .map(move |to| RobotStep { from, to })
    }

    /// Every step that can come next.
    pub fn steps(&self) -> impl Iterator<Item = RobotStep> {
        self.waiting.iter().flat_map(|robot| self.steps_of(robot))
    }

    pub fn after(mut self, RobotStep { from, to }: RobotStep) -> Self {
        self.waiting -= from;
        self.robots = (self.robots - from) | (Cells::from(to) - self.zone);
        self.mines -= to;
        self
    }

    /// The cells that the waiting robots stand on or could yet move to.
    pub fn reach(&self) -> Cells {
        self.reach_of(self.waiting)
    }

    /// The waiting robots, in groups that cannot affect one another.
    pub fn clusters(self) -> impl Iterator<Item = Self> {
        // Any number of robots can die in one empty zone cell, so it ties none of them together.
        let shared = Cells::ALL - (self.zone - self.mines);
        let mut left = self.waiting;
        std::iter::from_fn(move || {
            let mut cluster = Cells::from(left.first()?);
            loop {
                let grown = cluster | (self.reach_of(cluster) & shared).around() & left;
                if grown == cluster {
                    left -= cluster;
                    return Some(Self {
                        waiting: cluster,
                        ..self
                    });
                }
                cluster = grown;
            }
        })
    }

    fn reach_of(&self, robots: Cells) -> Cells {
        let settled = self.robots - self.waiting;
        robots | robots.around() & (self.open - settled)
    }
}
