//! Rule 6: how many robots of a cluster can move, and in which order.

use rustc_hash::FxHashMap;

use super::PartialTurn;
use crate::space::cell::SLOTS;
use crate::space::{Cell, Cells, RobotStep};

/// Clusters of up to this many robots are searched to the end.
const EXACT_CLUSTER: usize = 10;
/// In a larger one, the search stops trying alternatives after this many positions.
const NODE_BUDGET: usize = 2000;

/// The waiting robots, and the free cells and mines within their reach: all that matters to them.
type Key = [Cells; 3];

/// The most robots of a cluster that can move, and a first step that achieves it.
#[derive(Clone, Copy, Default)]
struct Best {
    count: usize,
    first: Option<RobotStep>,
}

/// A memoized search for the order of steps that moves the most robots.
pub struct MostMoves {
    known: FxHashMap<Key, Best>,
    budget: usize,
}

impl MostMoves {
    pub fn new(cluster: &PartialTurn) -> Self {
        let budget = if cluster.waiting.len() <= EXACT_CLUSTER {
            usize::MAX
        } else {
            NODE_BUDGET
        };
        Self {
            known: FxHashMap::default(),
            budget,
        }
    }

    /// How many more robots can move. Past the budget the count may be too low, but some turn
    /// achieves it.
    pub fn count(&mut self, turn: &PartialTurn) -> usize {
        turn.clusters()
            .map(|cluster| self.best(&cluster).count)
            .sum()
    }

    /// Steps that move [`Self::count`] robots.
    pub fn turn(&mut self, turn: &PartialTurn) -> Vec<RobotStep> {
        let mut steps = Vec::new();
        let mut clusters: Vec<PartialTurn> = turn.clusters().collect();
        while let Some(cluster) = clusters.pop() {
            if let Some(step) = self.best(&cluster).first {
                steps.push(step);
                clusters.extend(cluster.after(step).clusters());
            }
        }
        steps
    }

    /// Like [`Self::turn`], but it takes the cheapest steps for as long as the budget lasts.
    pub fn cheapest_turn(
        &mut self,
        mut turn: PartialTurn,
        order: &[Cell],
        cost: &mut impl FnMut(&PartialTurn, RobotStep) -> i64,
    ) -> Vec<RobotStep> {
        let mut steps = Vec::new();
        loop {
            let needed = self.count(&turn);
            let mut choices: Vec<RobotStep> = turn.steps().collect();
            let rank = |robot| order.iter().position(|&other| other == robot);
            choices.sort_by_cached_key(|&step| {
                (
                    turn.zone.contains(step.to),
                    rank(step.from),
                    cost(&turn, step),
                )
            });
            let keeps_count = |&step: &RobotStep| {
                self.has_budget() && 1 + self.count(&turn.after(step)) >= needed
            };
            let Some(step) = choices.into_iter().find(keeps_count) else {
                steps.extend(self.turn(&turn));
                return steps;
            };
            steps.push(step);
            turn = turn.after(step);
        }
    }

    fn has_budget(&self) -> bool {
        self.known.len() < self.budget
    }

    fn best(&mut self, cluster: &PartialTurn) -> Best {
        let reach = cluster.reach();
        let key = [cluster.waiting, reach, reach & cluster.mines];
        if let Some(&best) = self.known.get(&key) {
            return best;
        }
        let mut best = Best::default();
        let mut bound = None;
        for step in promising_first(cluster) {
            let count = 1 + self.count(&cluster.after(step));
            if count > best.count {
                best = Best {
                    count,
                    first: Some(step),
                };
            }
            let everyone_moves = best.count == cluster.waiting.len();
            if everyone_moves
                || !self.has_budget()
                || best.count == *bound.get_or_insert_with(|| upper_bound(cluster))
            {
                break;
            }
        }
        self.known.insert(key, best);
        best
    }
}

/// The robot with the fewest ways out goes first, to the cell that the fewest others want.
/// On a packed board this is Warnsdorff's rule, which finds long paths without backtracking.
fn promising_first(cluster: &PartialTurn) -> Vec<RobotStep> {
    let reach = cluster.reach();
    let mut steps: Vec<RobotStep> = cluster.steps().collect();
    steps.sort_by_cached_key(|step| {
        let waiting_around = |cell: Cell| (cell.around() & cluster.waiting).len();
        // A robot with no neighbour to follow it would close the only gap for good.
        let strands_others = waiting_around(step.from) == 0 && waiting_around(step.to) > 1;
        (
            strands_others,
            (step.from.around() & reach).len(),
            waiting_around(step.to),
        )
    });
    steps
}

/// The size of a largest matching of robots to cells. It would be exact if robots could swap.
fn upper_bound(cluster: &PartialTurn) -> usize {
    fn assign(
        robot: Cell,
        cells: Cells,
        tried: &mut Cells,
        holder: &mut [Option<Cell>; SLOTS],
    ) -> bool {
        while let Some(cell) = (robot.around() & (cells - *tried)).first() {
            *tried |= cell;
            if holder[cell.index()].is_none_or(|other| assign(other, cells, tried, holder)) {
                holder[cell.index()] = Some(robot);
                return true;
            }
        }
        false
    }
    let cells = cluster.reach();
    let mut holder = [None; SLOTS];
    let finds_a_cell = |robot: &Cell| {
        let mut tried = Cells::NONE;
        robot.around().intersects(cells & cluster.zone)
            || assign(*robot, cells, &mut tried, &mut holder)
    };
    cluster.waiting.iter().filter(finds_a_cell).count()
}
