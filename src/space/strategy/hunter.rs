//! `hunter`: the nearest robot chases, and the others guard the mine that the user is nearest to.
//!
//! The robots choose one by one, each looking one move ahead. Their answers are promised never to
//! change, so neither may the costs below nor the order of the choices.

use crate::space::cell::SLOTS;
use crate::space::turn::{PartialTurn, choose_turn};
use crate::space::{Board, Cell, Cells, RobotStep};

/// The user has no safe move after this turn. It outweighs everything.
const TRAP: i64 = -10_000_000;
/// The user's next move can activate a mine whose blast reaches the robot, or covers every mine
/// that the robot could take next.
const LURED: i64 = 1_000_000;
/// The robot takes the last mine, and so ends the game in a draw.
const TAKES_LAST_MINE: i64 = 200_000;
/// The robot's next step would have to be into the blast zone.
const FORCED_INTO_BLAST: i64 = 5000;
/// The robot's next step would have to be onto the last mine.
const NEARS_LAST_MINE: i64 = 3000;
// The rest are weights that did best against `autoplay cautious` on seeded boards.
const PER_ESCAPE: i64 = 20;
const CHASE: i64 = 13;
const GUARD: i64 = 28;
/// A guard next to its mine has to take it, and then has nothing left to guard.
const GUARD_TAKES_MINE: i64 = 18;

pub fn turn(board: &Board) -> Vec<RobotStep> {
    let Some(user) = board.user else {
        return Vec::new();
    };
    let hunt = Hunt::new(board, user);
    let mut order: Vec<Cell> = board.robots.iter().collect();
    order.sort_by_key(|&robot| hunt.user.distance_cost(robot));
    choose_turn(board, &order, |turn, step| hunt.cost(turn, step))
}

/// What all the robots know at the start of their turn.
struct Hunt {
    /// Where the user can be after the next move.
    exits: Cells,
    user: DistanceMap,
    /// The inactive mine that the user can reach first.
    mine: Option<DistanceMap>,
}

impl Hunt {
    fn new(board: &Board, user: Cell) -> Self {
        let exits = if board.exits().is_empty() {
            user.into()
        } else {
            board.exits()
        };
        let mut walk = Cells::from(user).rings(board.open(), Cells::beside);
        let has_guards = board.robots.len() > 1;
        let mine = if has_guards {
            walk.find_map(|ring| (ring & board.mines).first())
        } else {
            None
        };
        Self {
            exits,
            user: DistanceMap::new(board, user),
            mine: mine.map(|mine| DistanceMap::new(board, mine)),
        }
    }

    fn cost(&self, turn: &PartialTurn, step: RobotStep) -> i64 {
        let after = turn.after(step);
        let to = step.to;
        let when = |holds: bool, cost: i64| if holds { cost } else { 0 };
        let mines_around = to.around() & after.mines;
        let is_in_blast_of = |mine: Cell| {
            let is_baited =
                !mines_around.is_empty() && (mines_around - mine.around() - after.zone).is_empty();
            mines_around.contains(mine) || is_baited
        };
        // The first robot to move chases, and the later ones guard.
        let is_first = turn.robots == turn.waiting;
        let guarded_mine = if is_first { None } else { self.mine.as_ref() };
        when(self.can_be_trapped(&after), TRAP)
            + when((self.exits & after.mines).iter().any(is_in_blast_of), LURED)
            + when(after.mines.is_empty(), TAKES_LAST_MINE)
            + when(after.zone.intersects(after.targets(to)), FORCED_INTO_BLAST)
            + when(
                after.mines.len() == 1 && !mines_around.is_empty(),
                NEARS_LAST_MINE,
            )
            + PER_ESCAPE * self.escapes(&after).len() as i64
            + CHASE * self.user.distance_cost(to)
            + guarded_mine.map_or(0, |mine| {
                GUARD * mine.distance_cost(to)
                    + when(mines_around.contains(mine.cell), GUARD_TAKES_MINE)
            })
    }

    /// The exits that the robots who have moved leave open. An exit onto an inactive mine is always
    /// open.
    fn escapes(&self, turn: &PartialTurn) -> Cells {
        let settled = turn.robots - turn.waiting;
        self.exits - ((settled | settled.around()) - turn.mines)
    }

    /// Whether the robots who have yet to move can close every escape.
    fn can_be_trapped(&self, turn: &PartialTurn) -> bool {
        let escapes = self.escapes(turn);
        let Some(escape) = escapes.first() else {
            return !turn.mines.is_empty();
        };
        let closing = escape.around() | escape;
        (escapes - turn.waiting.around().around()).is_empty()
            && (turn.waiting & closing.around()).iter().any(|robot| {
                let mut next_turns = turn
                    .steps_of(robot)
                    .filter(|step| closing.contains(step.to))
                    .map(|step| turn.after(step));
                next_turns.any(|after| {
                    !self.escapes(&after).contains(escape) && self.can_be_trapped(&after)
                })
            })
    }
}

/// The distances to a cell that robots head for, going round asteroids and the blast zone.
struct DistanceMap {
    cell: Cell,
    /// Robot steps from each cell that a robot can reach this turn; 0 where there is no way.
    steps: [u8; SLOTS],
}

impl DistanceMap {
    fn new(board: &Board, cell: Cell) -> Self {
        // The way may end in the zone, so that robots wait at its edge for a ship that hides in it.
        let passable = board.open() - (board.blast_zone() - cell.around().around());
        let mut wanted = (board.robots | board.robots.around()) & passable;
        let mut steps = [0; SLOTS];
        for (ring, distance) in Cells::from(cell).rings(passable, Cells::around).zip(0..) {
            (ring & wanted)
                .iter()
                .for_each(|near| steps[near.index()] = distance);
            wanted -= ring;
            if wanted.is_empty() {
                break;
            }
        }
        Self { cell, steps }
    }

    /// The square of the straight-line distance, plus a penalty for any detour. The penalty is
    /// large enough that a robot goes round an obstacle instead of waiting behind it.
    fn distance_cost(&self, from: Cell) -> i64 {
        let (here, there) = (from.coord(), self.cell.coord());
        let unhindered = here
            .row
            .abs_diff(there.row)
            .max(here.col.abs_diff(there.col));
        let detour = usize::from(self.steps[from.index()])
            .pow(2)
            .saturating_sub(unhindered.pow(2));
        (from.distance_squared(self.cell) + 2 * detour) as i64
    }
}
