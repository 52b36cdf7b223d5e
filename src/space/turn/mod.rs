//! The generator of proper robots' turns, for the strategies and the solver.

mod every;
mod most_moves;
mod partial;

use std::fmt;

use super::{Board, Cell, Cells};
pub use every::every_proper_turn;
use most_moves::MostMoves;
pub use partial::PartialTurn;

/// One robot's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RobotStep {
    /// The cell that it leaves.
    pub from: Cell,
    /// The cell that it enters.
    pub to: Cell,
}

/// Prints as in the language: `7,7>6,6`.
impl fmt::Display for RobotStep {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}>{}", self.from, self.to)
    }
}

/// A turn as it is written after `robots`.
pub fn spell_turn(steps: &[impl fmt::Display]) -> String {
    if steps.is_empty() {
        "none".into()
    } else {
        crate::base::words::joined(steps, " ")
    }
}

/// A proper turn, in which each robot takes the cheapest step that keeps the turn proper.
///
/// This is all that a strategy needs: it only has to say which steps it likes.
///
/// ```
/// use gridplay::space::{Board, Glyph, check_proper, proper_turn_by};
///
/// let board = Board::from_picture(&["u....r", "m....."], Some(Glyph::Empty))?;
/// let leftwards = proper_turn_by(&board, |step| step.to.coord().col as i64);
/// assert_eq!(leftwards[0].to_string(), "1,6>1,5");
/// assert_eq!(check_proper(&board, &leftwards), Ok(()));
/// # Ok::<(), gridplay::space::LayoutError>(())
/// ```
pub fn proper_turn_by(board: &Board, mut cost: impl FnMut(RobotStep) -> i64) -> Vec<RobotStep> {
    let order: Vec<Cell> = board.robots.iter().collect();
    choose_turn(board, &order, |_, step| cost(step))
}

/// Like [`proper_turn_by`], but the robots choose in `order`, and see the steps made before theirs.
pub fn choose_turn(
    board: &Board,
    order: &[Cell],
    mut cost: impl FnMut(&PartialTurn, RobotStep) -> i64,
) -> Vec<RobotStep> {
    let start = PartialTurn::begin(board);
    if let Some(capture) = captures(board).min_by_key(|&step| cost(&start, step)) {
        return vec![capture];
    }
    // Nearly always every robot can simply move, and then no turn moves more.
    let mut steps = Vec::with_capacity(order.len());
    let mut turn = start;
    while let Some(step) = order
        .iter()
        .find_map(|&robot| cheapest(&turn, robot, &mut cost))
    {
        steps.push(step);
        turn = turn.after(step);
    }
    if turn.waiting.is_empty() {
        return steps;
    }
    let mut proper = Vec::with_capacity(order.len());
    for cluster in start.clusters() {
        let simple: Vec<_> = steps
            .iter()
            .filter(|step| cluster.waiting.contains(step.from))
            .collect();
        let mut search = MostMoves::new(&cluster);
        if simple.len() == cluster.waiting.len() || simple.len() >= search.count(&cluster) {
            proper.extend(simple);
        } else {
            proper.extend(search.cheapest_turn(cluster, order, &mut cost));
        }
    }
    proper
}

/// A turn without a capture that keeps rules 1 to 5 and moves the most robots.
pub fn turn_with_most_moves(board: &Board) -> Vec<RobotStep> {
    let clusters = PartialTurn::begin(board).clusters();
    clusters
        .flat_map(|cluster| MostMoves::new(&cluster).turn(&cluster))
        .collect()
}

fn captures(board: &Board) -> impl Iterator<Item = RobotStep> + use<> {
    let user = Cells::from(board.user);
    board
        .capturers()
        .iter()
        .flat_map(move |from| user.iter().map(move |to| RobotStep { from, to }))
}

fn cheapest(
    turn: &PartialTurn,
    robot: Cell,
    cost: &mut impl FnMut(&PartialTurn, RobotStep) -> i64,
) -> Option<RobotStep> {
    if !turn.waiting.contains(robot) {
        return None;
    }
    turn.steps_of(robot).min_by_key(|&step| cost(turn, step))
}
