//! From the board or the outcome after a robots' turn, back to its steps.

mod wrong_board;

use rustc_hash::FxHashSet;

use super::referee::{check_step, safer_cell};
use super::{Board, Cells, Glyph, Outcome, RobotStep, Rule, check_correct, check_legal};
use crate::base::budget::SearchStop;

/// A search that has seen this many positions gives up. It takes over a dozen robots to get there.
const MAX_POSITIONS: usize = 200_000;

/// Why no legal turn gives a board.
pub struct WrongBoard {
    pub rule: Rule,
    pub message: String,
    /// The steps that explain the board with the fewest faults.
    pub steps: Vec<RobotStep>,
}

/// A turn after which the board shows these glyphs: a correct one if there is any, or else a legal
/// one.
pub fn steps_giving(board: &Board, glyphs: &[Glyph]) -> Result<Vec<RobotStep>, WrongBoard> {
    let robots: Cells = Cells::ALL
        .iter()
        .zip(glyphs)
        .filter(|&(_, &glyph)| glyph == Glyph::Robot)
        .map(|(cell, _)| cell)
        .collect();
    let is_goal = &|now: &Board| {
        Cells::ALL
            .iter()
            .zip(glyphs)
            .all(|(cell, &glyph)| now.glyph(cell) == glyph)
    };
    let found = [true, false].into_iter().find_map(|must_be_correct| {
        let mut search = StepSearch {
            start: board,
            is_goal,
            ends: robots | board.blast_zone(),
            must_be_correct,
            steps: Vec::new(),
            seen: FxHashSet::default(),
        };
        search.reaches(*board, board.robots).then_some(search.steps)
    });
    found.ok_or_else(|| wrong_board::explain(board, glyphs))
}

/// A correct turn that ends the game with an outcome that `fits`. It fails if there are too many
/// turns to try.
pub fn correct_turn_ending(
    board: &Board,
    fits: &dyn Fn(Outcome) -> bool,
) -> Result<Option<Vec<RobotStep>>, SearchStop> {
    let mut search = StepSearch {
        start: board,
        is_goal: &|now| now.decided().is_some_and(fits),
        ends: Cells::ALL,
        must_be_correct: true,
        steps: Vec::new(),
        seen: FxHashSet::default(),
    };
    match search.reaches(*board, board.robots) {
        true => Ok(Some(search.steps)),
        false if search.seen.len() > MAX_POSITIONS => Err(SearchStop::Exhausted),
        false => Ok(None),
    }
}

/// A depth-first search for steps that lead from `start` to a board that `is_goal` accepts.
struct StepSearch<'a> {
    start: &'a Board,
    is_goal: &'a dyn Fn(&Board) -> bool,
    /// Where a step can end. For a known board that is on one of its robots, or in the blast zone.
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
        let check = if self.must_be_correct {
            check_correct
        } else {
            check_legal
        };
        if (self.is_goal)(&now) && check(self.start, &self.steps).is_ok() {
            return true;
        }
        let ends = self.ends;
        for step in waiting.iter().flat_map(|from| {
            (from.around() & ends)
                .iter()
                .map(move |to| RobotStep { from, to })
        }) {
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
