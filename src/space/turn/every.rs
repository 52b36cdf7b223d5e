//! All the proper turns of a position, for the solver.

use arrayvec::ArrayVec;
use rustc_hash::FxHashSet;

use super::{PartialTurn, captures};
use crate::base::budget::SearchStop;
use crate::space::{Board, Cells, RobotStep};

/// No more turns than this are listed, and no more half-played ones are visited on the way.
const MAX_TURNS: usize = 40_000;
const MAX_STEPS: usize = 14;

/// One proper turn, with the robots and inactive mines that it leaves.
#[derive(Clone)]
pub struct RobotsTurn {
    pub robots: Cells,
    pub mines: Cells,
    pub steps: ArrayVec<RobotStep, MAX_STEPS>,
}

impl RobotsTurn {
    fn at(turn: &PartialTurn, steps: ArrayVec<RobotStep, MAX_STEPS>) -> Self {
        Self {
            robots: turn.robots,
            mines: turn.mines,
            steps,
        }
    }
}

/// One proper turn for each position that the robots can bring about, unless there are too many.
pub fn every_proper_turn(board: &Board) -> Result<Vec<RobotsTurn>, SearchStop> {
    let start = PartialTurn::begin(board);
    if !board.capturers().is_empty() {
        let alone = |step| RobotsTurn::at(&start.after(step), ArrayVec::from_iter([step]));
        return Ok(captures(board).map(alone).collect());
    }
    let mut replies = vec![RobotsTurn::at(&start, ArrayVec::new())];
    for cluster in start.clusters() {
        let cluster_replies = cluster_turns(&cluster)?;
        let step_count = replies[0].steps.len() + cluster_replies[0].steps.len();
        if replies.len() * cluster_replies.len() > MAX_TURNS || step_count > MAX_STEPS {
            return Err(SearchStop::Exhausted);
        }
        let others = board.robots - cluster.waiting;
        let mut combined = Vec::with_capacity(replies.len() * cluster_replies.len());
        for earlier in &replies {
            combined.extend(cluster_replies.iter().map(|turn| {
                let mut reply = earlier.clone();
                reply.robots = (earlier.robots - cluster.waiting) | (turn.robots - others);
                reply.mines = earlier.mines & turn.mines;
                reply.steps.extend(turn.steps.iter().copied());
                reply
            }));
        }
        replies = combined;
    }
    Ok(replies)
}

/// The proper turns of one cluster, found breadth-first with a level for each step. The turns in
/// the last level move the most robots, as rule 6 demands.
fn cluster_turns(cluster: &PartialTurn) -> Result<Vec<RobotsTurn>, SearchStop> {
    let mut level = vec![(*cluster, ArrayVec::new())];
    let mut seen = FxHashSet::default();
    let is_alone = cluster.waiting.len() == 1;
    loop {
        let mut next = Vec::new();
        for (turn, steps) in &level {
            for step in turn.steps() {
                let (after, mut steps) = (turn.after(step), steps.clone());
                if is_alone || seen.insert([after.waiting, after.robots, after.mines]) {
                    steps.try_push(step).map_err(|_| SearchStop::Exhausted)?;
                    next.push((after, steps));
                }
            }
            if seen.len() > MAX_TURNS {
                return Err(SearchStop::Exhausted);
            }
        }
        if next.is_empty() {
            return Ok(level
                .into_iter()
                .map(|(turn, steps)| RobotsTurn::at(&turn, steps))
                .collect());
        }
        level = next;
    }
}
