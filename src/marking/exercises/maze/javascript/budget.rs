//! Shares out work among the cases of one submission, so that an endless loop is paid for in full
//! only once. It counts work and not time, so that a mark is the same on every machine.

use std::collections::BTreeSet;

use crate::marking::exercises::maze::{Case, CaseResult, Effort};
use crate::maze::Part;

/// What a case may use right after the first one has run out.
const SECOND_CHANCE_WORK: u64 = 8_000_000;
/// What even the smallest case may use.
const MIN_WORK: u64 = 20_000;
/// How many times the work of the finished cases a later case may use.
const MARGIN: f64 = 5.0;
/// A program that is slow and also loops would waste much more, so past this the margin is
/// narrower.
const MAX_WASTE: u64 = 60_000_000;
const NARROW_MARGIN: f64 = 2.0;

#[derive(Default)]
pub struct Budget {
    parts_run_out: BTreeSet<Part>,
    cases_run_out: usize,
    has_timed_out: bool,
    /// The most work that a finished case needed, as a multiple of that case's [`floor`].
    most_needed: f64,
    /// The work of the cases that did not finish.
    waste: u64,
}

/// The work that a case may always use. It grows with the case, as an ordinary program's work does.
fn floor(case: &Case) -> u64 {
    MIN_WORK + case.weight()
}

impl Budget {
    /// The work that a run may do, or `None` if only the full limits hold.
    pub fn allowed(&self, case: &Case, effort: Effort) -> Option<u64> {
        let margin = if self.waste < MAX_WASTE {
            MARGIN
        } else {
            NARROW_MARGIN
        };
        let reduced = (floor(case) as f64 * (margin * self.most_needed).max(1.0)) as u64;
        match effort {
            Effort::Brief => Some(reduced),
            Effort::Full if self.cases_run_out == 0 => None,
            Effort::Full => Some(reduced.max(self.second_chance(case.part))),
        }
    }

    /// A slow program that loops on its first cases has not yet shown what it needs. Halving the
    /// allowance after each failure gives it a few chances in each part, at a bounded cost.
    fn second_chance(&self, part: Part) -> u64 {
        let failures = if self.parts_run_out.contains(&part) {
            self.cases_run_out
        } else {
            self.parts_run_out.len()
        };
        // Work that a clock had to end is dear, and a person will look at the mark in any case.
        let halvings = failures - 1 + if self.has_timed_out { 3 } else { 0 };
        SECOND_CHANCE_WORK >> halvings.min(63)
    }

    pub fn record(&mut self, case: &Case, effort: Effort, result: &CaseResult, work: u64) {
        if result.has_run_out() {
            self.waste += work;
            if effort == Effort::Full {
                self.parts_run_out.insert(case.part);
                self.cases_run_out += 1;
                self.has_timed_out |= matches!(result, CaseResult::TimedOut(_));
            }
        } else if effort == Effort::Full {
            self.most_needed = self.most_needed.max(work as f64 / floor(case) as f64);
        }
    }
}
