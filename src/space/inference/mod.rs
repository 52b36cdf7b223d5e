//! From the board after a robots' turn, back to its steps.

mod wrong_board;

use rustc_hash::FxHashSet;

use super::referee::{check_step, safer_cell};
use super::{Board, Cells, Glyph, RobotStep, Rule, check_correct, check_legal};

/// A search that has seen this many positions gives up. It takes over a dozen robots to get there.
const MAX_POSITIONS: usize = 200_000;

/// Why no legal turn gives a board.
pub struct WrongBoard {
    pub rule: Rule,
    pub message: String,
    /// The steps that explain the board with the fewest faults.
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
    found.ok_or_else(|| wrong_board::explain(board, glyphs))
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
