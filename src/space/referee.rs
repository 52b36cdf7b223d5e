//! Judges a given robots' turn, rule by rule. It states the rules apart from `turn`, which
//! generates turns.
//!
//! A turn is *legal* if it keeps the capture rule and rules 1 to 4, *correct* if it also keeps
//! rules 5 and 6, and *proper* if, besides that, a capture is its only step.

use super::turn::turn_with_most_moves;
use super::{Board, Cell, Cells, RobotStep};
use crate::base::words::vocabulary;

/// The rule that a robots' turn breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Foul {
    /// A step starts where no robot is.
    #[error("no robot stands at {0}")]
    NoRobot(Cell),
    /// A robot steps a second time.
    #[error("the robot at {0} has moved already, and each moves at most once")]
    MovedTwice(Cell),
    /// A step is not to one of the 8 neighbours.
    #[error("a robot moves exactly one cell, and {0} does not")]
    NotOneCell(RobotStep),
    /// A step follows the end of the game.
    #[error("the game has ended by then, and no robot moves after that")]
    AfterTheEnd,
    /// A robot next to the user goes elsewhere, or nobody captures.
    #[error(
        "capture rule: the robot at {0} is next to the user's ship, and its one move is onto it"
    )]
    MustCapture(Cell),
    /// Rule 1.
    #[error("rule 1: the robot at {0} has an inactive mine around it, and must move onto one")]
    MustTakeMine(Cell),
    /// Rule 2.
    #[error("rule 2: {0} goes to a cell that holds an asteroid or a robot")]
    Blocked(RobotStep),
    /// Rule 2, for a cell that the board does not have.
    #[error("rule 2: a robot moves between cells on the grid")]
    OffGrid,
    /// Rule 4.
    #[error("rule 4: the robot at {0} has not moved, and still could")]
    LeftStanding(Cell),
    /// Rule 5. The turn is legal, but not proper.
    #[error("rule 5: {0} enters the blast zone although {1} is on offer")]
    NeedlessDeath(RobotStep, Cell),
    /// Rule 6. The turn is legal, but not proper.
    #[error("rule 6: it moves {moved} of the robots where {possible} can move")]
    TooFewMoved {
        /// How many robots the turn moves.
        moved: usize,
        /// How many another turn moves.
        possible: usize,
    },
    /// Other robots move before a capture. The turn is legal, but not proper.
    #[error("capture rule: in a proper turn the capture is the only step")]
    CaptureNotAlone,
}

vocabulary! {
    /// What a foul is against, as JSON names it.
    pub enum Rule {
        One = "1",
        Two = "2",
        Three = "3",
        Four = "4",
        Five = "5",
        Six = "6",
        Capture = "capture",
        /// Each robot makes at most one step, of one cell, while the game is on.
        Step = "step",
    }
}

impl Foul {
    pub(crate) fn rule(self) -> Rule {
        match self {
            Self::NoRobot(_) | Self::MovedTwice(_) | Self::NotOneCell(_) | Self::AfterTheEnd => {
                Rule::Step
            }
            Self::MustCapture(_) | Self::CaptureNotAlone => Rule::Capture,
            Self::MustTakeMine(_) => Rule::One,
            Self::Blocked(_) | Self::OffGrid => Rule::Two,
            Self::LeftStanding(_) => Rule::Four,
            Self::NeedlessDeath(..) => Rule::Five,
            Self::TooFewMoved { .. } => Rule::Six,
        }
    }
}

/// Checks the capture rule and rules 1 to 4, on the board that the robots face.
pub fn check_legal(board: &Board, steps: &[RobotStep]) -> Result<(), Foul> {
    let mut now = *board;
    let mut waiting = board.robots;
    for &step in steps {
        check_step(&now, waiting, step)?;
        waiting -= step.from;
        now = now.after_robots(&[step]);
    }
    if now.user.is_none() {
        return Ok(());
    }
    if let Some(robot) = board.capturers().first() {
        return Err(Foul::MustCapture(robot));
    }
    match waiting
        .iter()
        .find(|&robot| !offered(&now, robot).is_empty())
    {
        Some(robot) => Err(Foul::LeftStanding(robot)),
        None => Ok(()),
    }
}

/// Checks all the rules. Rule 6 is exact for clusters of up to 10 robots.
pub fn check_proper(board: &Board, steps: &[RobotStep]) -> Result<(), Foul> {
    if !board.capturers().is_empty() && steps.len() > 1 {
        return check_legal(board, steps).and(Err(Foul::CaptureNotAlone));
    }
    check_correct(board, steps)
}

/// Like [`check_proper`], but allows a capture after steps that keep rules 1 to 3 and 5, as the
/// exercise does.
pub fn check_correct(board: &Board, steps: &[RobotStep]) -> Result<(), Foul> {
    check_legal(board, steps)?;
    let mut now = *board;
    for &step in steps {
        if let Some(safe) = safer_cell(&now, step) {
            return Err(Foul::NeedlessDeath(step, safe));
        }
        now = now.after_robots(&[step]);
    }
    if now.user.is_none() {
        // Rule 6 does not apply to a turn that captures the ship.
        return Ok(());
    }
    let moved = steps.len();
    let possible = turn_with_most_moves(board).len();
    if moved < possible {
        Err(Foul::TooFewMoved { moved, possible })
    } else {
        Ok(())
    }
}

/// The cell that rule 5 would have had a robot take instead.
pub(super) fn safer_cell(board: &Board, RobotStep { from, to }: RobotStep) -> Option<Cell> {
    let zone = board.blast_zone();
    if zone.contains(to) && board.user != Some(to) {
        (offered(board, from) - zone).first()
    } else {
        None
    }
}

/// Checks that one step is legal. `waiting` holds the robots that have not moved in this turn.
pub(crate) fn check_step(board: &Board, waiting: Cells, step: RobotStep) -> Result<(), Foul> {
    let RobotStep { from, to } = step;
    let user = board.user.ok_or(Foul::AfterTheEnd)?;
    let require = |holds: bool, foul| if holds { Ok(()) } else { Err(foul) };
    require(board.robots.contains(from), Foul::NoRobot(from))?;
    require(waiting.contains(from), Foul::MovedTwice(from))?;
    require(from.around().contains(to), Foul::NotOneCell(step))?;
    if from.around().contains(user) {
        require(to == user, Foul::MustCapture(from))
    } else if from.around().intersects(board.mines) {
        require(board.mines.contains(to), Foul::MustTakeMine(from))
    } else {
        require(offered(board, from).contains(to), Foul::Blocked(step))
    }
}

/// The cells that rules 1 and 2 offer a robot.
pub(super) fn offered(board: &Board, robot: Cell) -> Cells {
    let mines = robot.around() & board.mines;
    if mines.is_empty() {
        robot.around() - board.asteroids - board.robots
    } else {
        mines
    }
}
