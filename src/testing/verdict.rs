//! How the test of one file came out.

use std::path::PathBuf;

use crate::base::problem::{Problem, Warning};
use crate::view::{Tone, Toned, diagnostic, printable};

#[derive(Default)]
pub struct Verdict {
    pub path: PathBuf,
    /// Empty if the file passes.
    pub problems: Vec<Problem>,
    pub warnings: Vec<Warning>,
    /// What `--update` changed, as a diff.
    pub changes: Option<String>,
}

impl Verdict {
    /// Its line, then what was changed and what fails.
    pub fn report(&self, text: &mut Toned) {
        match (self.problems.is_empty(), &self.changes) {
            (false, _) => text.push(Tone::Bad, "FAILED "),
            (true, Some(_)) => text.push(Tone::Caution, "updated"),
            (true, None) => text.push(Tone::Good, "ok     "),
        }
        text.line(Tone::Plain, format_args!(" {}", printable(&self.path.to_string_lossy())));
        for line in self.changes.iter().flat_map(|diff| diff.lines()) {
            let tone = match line.as_bytes() {
                [b'-', ..] => Tone::Bad,
                [b'+', ..] => Tone::Good,
                _ => Tone::Faint,
            };
            text.line(tone, format_args!("  {}", printable(line)));
        }
        for problem in &self.problems {
            text.append(&diagnostic::problem(problem));
        }
    }
}
