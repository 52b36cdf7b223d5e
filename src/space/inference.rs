//! From the board after a robots' turn, back to its steps.

use rustc_hash::FxHashSet;

use super::referee::{check_step, safer_cell};
use super::{Board, Cell, Cells, Foul, Glyph, RobotStep, Rule, check_correct, check_legal};

/// A search that has seen so many positions gives up. It takes over a dozen robots to get there.
const POSITIONS: usize = 200_000;

/// Why no legal turn gives a board.
pub struct WrongBoard {
    pub rule: Rule,
    pub message: String,
    /// The steps that were most likely meant.
    pub steps: Vec<RobotStep>,
}

/// A turn after which the board shows these glyphs: a correct one if there is any, or else a legal one.
pub fn steps_giving(board: &Board, glyphs: &[Glyph]) -> Result<Vec<RobotStep>, WrongBoard> {
    let robots: Cells = Cells::ALL
        .iter()
        .zip(glyphs)
        .filter(|&(_, &glyph)| glyph == Glyph::Robot)
        .map(|(cell, _)| cell)
        .collect();
    let found = [true, false].into_iter().find_map(|is_strict| {
        let mut search = Search {
            start: board,
            glyphs,
            ends: robots | board.blast_zone(),
            is_strict,
            steps: Vec::new(),
            seen: FxHashSet::default(),
        };
        search.reaches(*board, board.robots).then_some(search.steps)
    });
    found.ok_or_else(|| blame(board, glyphs, robots))
}

struct Search<'a> {
    start: &'a Board,
    glyphs: &'a [Glyph],
    /// Where a step can end: on a robot of the answer, or in the blast zone.
    ends: Cells,
    is_strict: bool,
    steps: Vec<RobotStep>,
    seen: FxHashSet<(Board, Cells)>,
}

impl Search<'_> {
    fn reaches(&mut self, now: Board, waiting: Cells) -> bool {
        if self.seen.len() > POSITIONS || !self.seen.insert((now, waiting)) {
            return false;
        }
        let check = if self.is_strict { check_correct } else { check_legal };
        if Cells::ALL.iter().zip(self.glyphs).all(|(cell, &glyph)| now.glyph(cell) == glyph)
            && check(self.start, &self.steps).is_ok()
        {
            return true;
        }
        let ends = self.ends;
        for step in waiting
            .iter()
            .flat_map(|from| (from.around() & ends).iter().map(move |to| RobotStep { from, to }))
        {
            if check_step(&now, waiting, step).is_ok()
                && !(self.is_strict && safer_cell(&now, step).is_some())
            {
                self.steps.push(step);
                if self.reaches(now.after_robots(&[step]), waiting - step.from) {
                    return true;
                }
                self.steps.pop();
            }
        }
        false
    }
}

/// Takes each robot that has left its cell to the nearest new one, and judges that turn.
fn blame(board: &Board, glyphs: &[Glyph], robots: Cells) -> WrongBoard {
    let (mut left, mut arrived, mut steps) = (board.robots - robots, robots - board.robots, Vec::new());
    let pairs = |left: Cells, arrived: Cells| {
        left.iter().flat_map(move |from| arrived.iter().map(move |to| RobotStep { from, to }))
    };
    while let Some(step) = pairs(left, arrived)
        .min_by_key(|step| (step.from.distance_squared(step.to) > 2, (step.to.around() & left).len()))
    {
        (left, arrived) = (left - step.from, arrived - step.to);
        steps.push(step);
    }
    // One that is gone has died in the blast zone, or shares a cell with another.
    let end_of = |from: Cell| {
        (from.around() & (board.blast_zone() - board.asteroids)).first().or((from.around() & robots).first())
    };
    steps.extend(left.iter().filter_map(|from| Some(RobotStep { from, to: end_of(from)? })));
    steps.sort_by_key(|step| Some(step.to) == board.user);
    let has_ship = glyphs.iter().any(|glyph| matches!(glyph, Glyph::User | Glyph::UserOnMine));
    let unkept = board.capturers().first().filter(|_| has_ship).map(Foul::MustCapture);
    let (rule, message) = match (
        unkept.or(check_legal(board, &steps).err()),
        (robots & (board.blast_zone() - board.asteroids)).first(),
    ) {
        (None | Some(Foul::LeftStanding(_) | Foul::Blocked(_)), Some(robot)) => {
            (Rule::Three, format!("rule 3: the robot at {robot} is in the blast zone, and so destroyed"))
        }
        (Some(foul), _) => (foul.rule(), foul.to_string()),
        (None, None) => (Rule::Step, "no order of steps gives the board that was answered".into()),
    };
    WrongBoard { rule, message, steps }
}
