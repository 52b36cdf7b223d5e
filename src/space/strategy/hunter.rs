//! `hunter`: the nearest robot chases, and the others guard the mine that the user is nearest to.
//!
//! The robots choose one by one, each looking one move ahead. Their answers are promised never to
//! change, so neither may the costs below nor the order of the choices.

use crate::space::cell::SLOTS;
use crate::space::turn::{Underway, choose_turn};
use crate::space::{Board, Cell, Cells, RobotStep};

/// The user has no safe move after this turn. It outweighs everything.
const TRAP: i64 = -10_000_000;
/// The user's next move can activate a mine whose blast holds the robot, or all that it must take.
const LURED: i64 = 1_000_000;
/// The robot takes the last mine, and so ends the game in a draw.
const TAKES_LAST_MINE: i64 = 200_000;
/// Its next step would have to be into the blast zone.
const DOOMED: i64 = 5000;
/// Its next step would have to be onto the last mine.
const NEARS_LAST_MINE: i64 = 3000;
// The rest are weights that did best against `autoplay cautious` on seeded boards.
const PER_ESCAPE: i64 = 20;
const CHASE: i64 = 13;
const GUARD: i64 = 28;
/// A guard next to its mine has to take it, and so loses its post.
const LEAVES_POST: i64 = 18;

pub fn turn(board: &Board) -> Vec<RobotStep> {
    let Some(user) = board.user else {
        return Vec::new();
    };
    let hunt = Hunt::new(board, user);
    let mut order: Vec<Cell> = board.robots.iter().collect();
    order.sort_by_key(|&robot| hunt.user.remoteness(robot));
    choose_turn(board, &order, |turn, step| hunt.cost(turn, step))
}

/// What all the robots know at the start of their turn.
struct Hunt {
    /// Where the user can be after the next move.
    exits: Cells,
    user: Beacon,
    /// The inactive mine that the user can reach first.
    mine: Option<Beacon>,
}

impl Hunt {
    fn new(board: &Board, user: Cell) -> Self {
        let exits = if board.exits().is_empty() { user.into() } else { board.exits() };
        let mut walk = Cells::from(user).rings(board.open(), Cells::beside);
        let mine = walk.find_map(|ring| (ring & board.mines).first()).filter(|_| board.robots.len() > 1);
        Self { exits, user: Beacon::new(board, user), mine: mine.map(|mine| Beacon::new(board, mine)) }
    }

    fn cost(&self, turn: &Underway, step: RobotStep) -> i64 {
        let (after, to) = (turn.after(step), step.to);
        let when = |holds: bool, cost: i64| if holds { cost } else { 0 };
        let mines_around = to.around() & after.mines;
        let is_in_blast_of = |mine: Cell| {
            let is_baited =
                !mines_around.is_empty() && (mines_around - mine.around() - after.zone).is_empty();
            mines_around.contains(mine) || is_baited
        };
        let is_first = turn.robots == turn.waiting;
        let post = self.mine.as_ref().filter(|_| !is_first);
        when(self.can_be_trapped(&after), TRAP)
            + when((self.exits & after.mines).iter().any(is_in_blast_of), LURED)
            + when(after.mines.is_empty(), TAKES_LAST_MINE)
            + when(after.zone.meets(after.targets(to)), DOOMED)
            + when(after.mines.len() == 1 && !mines_around.is_empty(), NEARS_LAST_MINE)
            + PER_ESCAPE * self.escapes(&after).len() as i64
            + CHASE * self.user.remoteness(to)
            + post.map_or(0, |mine| {
                GUARD * mine.remoteness(to) + when(mines_around.contains(mine.cell), LEAVES_POST)
            })
    }

    /// The exits that the robots who have moved leave open. An inactive mine is always one.
    fn escapes(&self, turn: &Underway) -> Cells {
        let settled = turn.robots - turn.waiting;
        self.exits - ((settled | settled.around()) - turn.mines)
    }

    /// Whether the robots who have yet to move can close every escape.
    fn can_be_trapped(&self, turn: &Underway) -> bool {
        let escapes = self.escapes(turn);
        let Some(escape) = escapes.first() else {
            return !turn.mines.is_empty();
        };
        let closing = escape.around() | escape;
        (escapes - turn.waiting.around().around()).is_empty()
            && (turn.waiting & closing.around()).iter().any(|robot| {
                let mut afters = turn
                    .steps_of(robot)
                    .filter(|step| closing.contains(step.to))
                    .map(|step| turn.after(step));
                afters.any(|after| !self.escapes(&after).contains(escape) && self.can_be_trapped(&after))
            })
    }
}

/// A cell that robots head for, with the way there round asteroids and the blast zone.
struct Beacon {
    cell: Cell,
    /// Robot steps from each cell that a robot can reach this turn; 0 where there is no way.
    steps: [u8; SLOTS],
}

impl Beacon {
    fn new(board: &Board, cell: Cell) -> Self {
        // The way may end in the zone, so that robots wait at its edge for a ship that hides in it.
        let passable = board.open() - (board.blast_zone() - cell.around().around());
        let mut wanted = (board.robots | board.robots.around()) & passable;
        let mut steps = [0; SLOTS];
        for (ring, distance) in Cells::from(cell).rings(passable, Cells::around).zip(0..) {
            (ring & wanted).iter().for_each(|near| steps[near.index()] = distance);
            wanted -= ring;
            if wanted.is_empty() {
                break;
            }
        }
        Self { cell, steps }
    }

    /// The square of the straight-line distance, plus enough for a detour that it pays to take it.
    fn remoteness(&self, from: Cell) -> i64 {
        let (here, there) = (from.coord(), self.cell.coord());
        let unhindered = here.row.abs_diff(there.row).max(here.col.abs_diff(there.col));
        let detour = usize::from(self.steps[from.index()]).pow(2).saturating_sub(unhindered.pow(2));
        (from.distance_squared(self.cell) + 2 * detour) as i64
    }
}
