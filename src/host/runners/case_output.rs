//! Waits for a process that answers one case, for `--run` and for `--node`.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::process::{Process, ProcessLimits};
use crate::marking::exercises::maze::{CaseResult, Effort};

const MIN_BRIEF_TIMEOUT: Duration = Duration::from_millis(500);

/// Reads the output of one submission's processes.
#[derive(Default)]
pub struct OutputReader {
    /// The longest run so far, from which the timeout for [`Effort::Brief`] follows.
    slowest_micros: AtomicU64,
}

impl OutputReader {
    /// Every line that the process prints until it ends. An error says which limit it passed.
    pub fn read(
        &self,
        process: &mut Process,
        mut limits: ProcessLimits,
        effort: Effort,
    ) -> Result<Vec<String>, CaseResult> {
        let since = Instant::now();
        if effort == Effort::Brief {
            let slowest = Duration::from_micros(self.slowest_micros.load(Ordering::Relaxed));
            limits.timeout = limits.timeout.min(MIN_BRIEF_TIMEOUT.max(10 * slowest));
        }
        let cut_off = |why| {
            if since.elapsed() >= limits.timeout {
                CaseResult::TimedOut(why)
            } else {
                CaseResult::RanOut(why)
            }
        };
        process.close_input();
        let mut lines = Vec::new();
        while let Some(line) = process.next_line(since, limits).map_err(cut_off)? {
            lines.push(line);
        }
        self.slowest_micros
            .fetch_max(since.elapsed().as_micros() as u64, Ordering::Relaxed);
        Ok(lines)
    }
}
