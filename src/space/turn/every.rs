//! All the proper turns of a position, for the solver.

use arrayvec::ArrayVec;
use rustc_hash::FxHashSet;

use super::{Underway, captures};
use crate::base::budget::SearchStop;
use crate::space::{Board, Cells, RobotStep};

/// No more turns than this are listed, and no more half-played ones are visited on the way.
const MOST_TURNS: usize = 40_000;
const MOST_STEPS: usize = 14;

/// One proper turn, with the robots and inactive mines that it leaves.
#[derive(Clone)]
pub struct RobotsTurn {
    pub robots: Cells,
    pub mines: Cells,
    pub steps: ArrayVec<RobotStep, MOST_STEPS>,
}

impl RobotsTurn {
    fn at(turn: &Underway, steps: ArrayVec<RobotStep, MOST_STEPS>) -> Self {
        Self { robots: turn.robots, mines: turn.mines, steps }
    }
}

/// One proper turn for each position that the robots can bring about, unless there are too many.
pub fn every_proper_turn(board: &Board) -> Result<Vec<RobotsTurn>, SearchStop> {
    let start = Underway::begin(board);
    if !board.capturers().is_empty() {
        let alone = |step| RobotsTurn::at(&start.after(step), ArrayVec::from_iter([step]));
        return Ok(captures(board).map(alone).collect());
    }
    let mut replies = vec![RobotsTurn::at(&start, ArrayVec::new())];
    for cluster in start.clusters() {
        let own = cluster_turns(&cluster)?;
        let step_count = replies[0].steps.len() + own[0].steps.len();
        if replies.len() * own.len() > MOST_TURNS || step_count > MOST_STEPS {
            return Err(SearchStop::Exhausted);
        }
        let others = board.robots - cluster.waiting;
        let mut combined = Vec::with_capacity(replies.len() * own.len());
        for earlier in &replies {
            combined.extend(own.iter().map(|turn| {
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

/// Plays one step at a time, every way. The last level that is reached moves the most robots.
fn cluster_turns(cluster: &Underway) -> Result<Vec<RobotsTurn>, SearchStop> {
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
            if seen.len() > MOST_TURNS {
                return Err(SearchStop::Exhausted);
            }
        }
        if next.is_empty() {
            return Ok(level.into_iter().map(|(turn, steps)| RobotsTurn::at(&turn, steps)).collect());
        }
        level = next;
    }
}
