//! Names a slow submission in the progress bar.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressState};

use crate::view::printable;

/// The progress bar names a submission that has taken this long.
const SLOW: Duration = Duration::from_secs(1);

/// The submissions that are being marked, each with the time when its marking began.
#[derive(Clone, Default)]
pub struct Running(Arc<Mutex<BTreeMap<String, Instant>>>);

impl Running {
    pub fn shown_in(bar: &ProgressBar) -> Self {
        let running = Self::default();
        let shown = running.clone();
        let name_slowest = move |_: &ProgressState, line: &mut dyn Write| {
            if let Some((name, began)) = shown.lock().iter().min_by_key(|&(_, began)| began)
                && began.elapsed() > SLOW
            {
                let _ = write!(line, "{} has taken {} s", printable(name), began.elapsed().as_secs());
            }
        };
        bar.set_style(bar.style().with_key("remark", name_slowest));
        bar.enable_steady_tick(SLOW / 4);
        running
    }

    fn lock(&self) -> std::sync::MutexGuard<'_, BTreeMap<String, Instant>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn during<T>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        self.lock().insert(name.into(), Instant::now());
        let done = work();
        self.lock().remove(name);
        done
    }
}
