//! Shows on a terminal that a search is still running.

use std::cell::{Cell, OnceCell};
use std::io::IsTerminal;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// How long a search runs before the spinner appears, so that quick ones do not flicker.
const SPINNER_DELAY: Duration = Duration::from_millis(300);

pub struct Spinner {
    stdout_is_terminal: bool,
    started_at: Cell<Option<Instant>>,
    bar: OnceCell<ProgressBar>,
}

impl Default for Spinner {
    fn default() -> Self {
        Self {
            stdout_is_terminal: std::io::stdout().is_terminal(),
            started_at: Cell::new(None),
            bar: OnceCell::new(),
        }
    }
}

impl Spinner {
    /// Whether a person sees the output as it comes.
    pub fn stdout_is_terminal(&self) -> bool {
        self.stdout_is_terminal
    }

    pub fn tick(&self) {
        let started_at = self.started_at.get().unwrap_or_else(Instant::now);
        self.started_at.set(Some(started_at));
        if started_at.elapsed() > SPINNER_DELAY {
            let style =
                || ProgressStyle::with_template("{spinner} Searching, {elapsed}. Ctrl-C stops.");
            self.bar
                .get_or_init(|| {
                    ProgressBar::new_spinner()
                        .with_style(style().unwrap_or(ProgressStyle::default_spinner()))
                })
                .tick();
        }
    }

    pub fn stop(&mut self) {
        if self.started_at.take().is_some()
            && let Some(bar) = self.bar.take()
        {
            bar.finish_and_clear();
        }
    }
}
