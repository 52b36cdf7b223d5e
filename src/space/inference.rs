//! From the board after a robots' turn, back to its steps.

use rustc_hash::FxHashSet;

use super::referee::{check_step, safer_cell};
use super::{Board, Cell, Cells, Foul, Glyph, RobotStep, Rule, check_correct, check_legal};

/// A search that has seen this many positions gives up. It takes over a dozen robots to get there.
const MAX_POSITIONS: usize = 200_000;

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
    let found = [true, false].into_iter().find_map(|must_be_correct| {
        let mut search = StepSearch {
            start: board,
            glyphs,
            ends: robots | board.blast_zone(),
            must_be_correct,
            steps: Vec::new(),
            seen: FxHashSet::default(),
        };
        search.reaches(*board, board.robots).then_some(search.steps)
    });
    found.ok_or_else(|| explain_wrong_board(board, glyphs, robots))
}

/// A depth-first search for steps that lead from `start` to the board that `glyphs` shows.
struct StepSearch<'a> {
    start: &'a Board,
    glyphs: &'a [Glyph],
    /// Where a step can end: on a robot of the answer, or in the blast zone.
    ends: Cells,
    must_be_correct: bool,
    steps: Vec<RobotStep>,
    seen: FxHashSet<(Board, Cells)>,
}

impl StepSearch<'_> {
    fn reaches(&mut self, now: Board, waiting: Cells) -> bool {
        if self.seen.len() > MAX_POSITIONS || !self.seen.insert((now, waiting)) {
            return false;
        }
        let check = if self.must_be_correct { check_correct } else { check_legal };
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
                && !(self.must_be_correct && safer_cell(&now, step).is_some())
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

/// Guesses the turn that was meant, by pairing each vacated cell with a nearby newly taken one, and
/// names the rule that this turn breaks.
fn explain_wrong_board(board: &Board, glyphs: &[Glyph], robots: Cells) -> WrongBoard {
    let mut left = board.robots - robots;
    let mut arrived = robots - board.robots;
    let mut steps = Vec::new();
    let pairs = |left: Cells, arrived: Cells| {
        left.iter().flat_map(move |from| arrived.iter().map(move |to| RobotStep { from, to }))
    };
    while let Some(step) = pairs(left, arrived)
        .min_by_key(|step| (step.from.distance_squared(step.to) > 2, (step.to.around() & left).len()))
    {
        left -= step.from;
        arrived -= step.to;
        steps.push(step);
    }
    // A robot that is still unpaired has died in the blast zone, or shares a cell with another.
    let end_of = |from: Cell| {
        (from.around() & (board.blast_zone() - board.asteroids)).first().or((from.around() & robots).first())
    };
    steps.extend(left.iter().filter_map(|from| Some(RobotStep { from, to: end_of(from)? })));
    steps.sort_by_key(|step| Some(step.to) == board.user);
    let has_ship = glyphs.iter().any(|glyph| matches!(glyph, Glyph::User | Glyph::UserOnMine));
    let missed_capture = if has_ship { board.capturers().first().map(Foul::MustCapture) } else { None };
    let foul = missed_capture.or(check_legal(board, &steps).err());
    let robot_in_zone = (robots & (board.blast_zone() - board.asteroids)).first();
    let (rule, message) = match (foul, robot_in_zone) {
        (None | Some(Foul::LeftStanding(_) | Foul::Blocked(_)), Some(robot)) => {
            (Rule::Three, format!("rule 3: the robot at {robot} is in the blast zone, and so destroyed"))
        }
        (Some(foul), _) => (foul.rule(), foul.to_string()),
        (None, None) => (Rule::Step, "no order of steps gives the board that was answered".into()),
    };
    WrongBoard { rule, message, steps }
}
