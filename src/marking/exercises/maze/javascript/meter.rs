//! Measures a program while it runs, and says when it has to stop.

use std::time::Duration;

use super::reply::Reply;

/// The limit for one case or one turn. A call or a round of a loop is one operation.
pub const MAX_OPERATIONS: u64 = 20_000_000;
/// The operations that `meter.js` adds to a call of a built-in function. They are not the
/// student's.
const OPERATIONS_PER_METERED_CALL: u64 = 5;
/// Reading the clock takes as long as many operations.
const WORK_PER_CHECK: u64 = 2_000;
/// A run that may do this much work has all of the timeout, and a run that may do less has its
/// share.
const WORK_PER_TIMEOUT: f64 = 10e6;
const MIN_TIME: Duration = Duration::from_millis(20);

/// What ends a run, besides its operations.
#[derive(Clone, Copy)]
pub struct Limits {
    pub timeout: Duration,
    /// The time since any fixed moment. CPU time is best, so that a busy machine takes nobody's
    /// points.
    pub clock: fn() -> Duration,
    pub is_interrupted: fn() -> bool,
}

pub struct Meter {
    limits: Limits,
    /// A limit on the operations and the work of built-in functions together.
    allowed_work: Option<u64>,
    began: Duration,
    /// All operations, with those of `meter.js`.
    operations: u64,
    metered_calls: u64,
    built_in_work: u64,
    next_check: u64,
    /// Why the program was stopped. A program that catches the error stays stopped.
    pub verdict: Option<Reply>,
}

impl Meter {
    pub fn new(limits: Limits, allowed_work: Option<u64>) -> Self {
        Self {
            limits,
            allowed_work,
            began: (limits.clock)(),
            operations: 0,
            metered_calls: 0,
            built_in_work: 0,
            next_check: 0,
            verdict: None,
        }
    }

    pub fn restart(&mut self) {
        *self = Self::new(self.limits, self.allowed_work);
    }

    pub fn work(&self) -> u64 {
        self.operations + self.built_in_work
    }

    pub fn count_built_ins(&mut self, work: u64, calls: u64) {
        self.built_in_work += work;
        self.metered_calls += calls;
    }

    /// Returns whether the program has to stop.
    pub fn count_operations(&mut self, operations: u64) -> bool {
        self.operations += operations;
        if self.verdict.is_none() && self.work() >= self.next_check {
            self.next_check = self.work() + WORK_PER_CHECK;
            self.verdict = self.passed_limit();
        }
        self.verdict.is_some()
    }

    pub fn has_used_half(&self) -> bool {
        2 * self.operations > MAX_OPERATIONS
            || self
                .allowed_work
                .is_some_and(|allowed| 2 * self.work() > allowed)
    }

    fn allowed_time(&self) -> Duration {
        let share = self
            .allowed_work
            .map(|work| work as f64 / WORK_PER_TIMEOUT)
            .filter(|&share| share < 1.0);
        share.map_or(self.limits.timeout, |share| {
            self.limits.timeout.mul_f64(share).max(MIN_TIME)
        })
    }

    fn passed_limit(&self) -> Option<Reply> {
        let Limits {
            clock,
            is_interrupted,
            ..
        } = self.limits;
        if self.operations > MAX_OPERATIONS + OPERATIONS_PER_METERED_CALL * self.metered_calls {
            Some(Reply::RanOut(
                "It ran out of operations, as an endless loop does.".into(),
            ))
        } else if self
            .allowed_work
            .is_some_and(|allowed| self.work() > allowed)
        {
            let why = "It ran out of operations, as an endless loop does. After the first such case the limit is lower.";
            Some(Reply::RanOut(why.into()))
        } else if clock().saturating_sub(self.began) > self.allowed_time() {
            Some(Reply::TimedOut(
                "It ran out of time, as an endless loop does.".into(),
            ))
        } else {
            is_interrupted().then(|| Reply::Missing("It was interrupted.".into()))
        }
    }
}
