//! How the tests of one file came out.

use std::path::PathBuf;

use crate::base::problem::{Problem, Warning};
use crate::view::{StyledText, Tone, diagnostic, printable};

/// The results of testing one script or recording.
#[derive(Default)]
pub struct FileReport {
    pub path: PathBuf,
    /// A result for each named test, then one for the file itself if it has no named tests or fails outside
    /// them.
    pub cases: Vec<TestResult>,
    /// What `--update` changed, as a diff.
    pub changes: Option<String>,
}

/// The result of a named test, or of a file as a whole if `name` is `None`.
#[derive(Default)]
pub struct TestResult {
    pub name: Option<String>,
    /// Empty if it passes.
    pub problems: Vec<Problem>,
    pub warnings: Vec<Warning>,
    /// The last lines that it printed.
    pub printed: Vec<String>,
}

impl TestResult {
    pub fn of_file(problems: Vec<Problem>) -> Self {
        Self { problems, ..Self::default() }
    }

    /// Why it fails, and what it printed.
    pub fn details(&self) -> StyledText {
        let mut text = StyledText::default();
        for problem in &self.problems {
            text.append(&diagnostic::problem(problem));
        }
        if !self.problems.is_empty() && !self.printed.is_empty() {
            text.line(Tone::Faint, "  it printed:");
            for line in &self.printed {
                text.line(Tone::Plain, format_args!("    {}", printable(line)));
            }
        }
        text
    }
}

impl FileReport {
    /// What was changed, then a line for each test with why it fails.
    pub fn report(&self) -> StyledText {
        let mut text = StyledText::default();
        let path = self.path.to_string_lossy();
        if let Some(diff) = &self.changes {
            text.push(Tone::Caution, "updated");
            text.line(Tone::Plain, format_args!(" {}", printable(&path)));
            for line in diff.lines() {
                let tone = match line.as_bytes() {
                    [b'-', ..] => Tone::Bad,
                    [b'+', ..] => Tone::Good,
                    _ => Tone::Faint,
                };
                text.figure(|text| text.line(tone, format_args!("  {}", printable(line))));
            }
        }
        for case in &self.cases {
            match (case.problems.is_empty(), &case.name) {
                (true, None) if self.changes.is_some() => continue,
                (true, _) => text.push(Tone::Good, "ok     "),
                (false, _) => text.push(Tone::Bad, "FAILED "),
            }
            let name = case.name.as_ref().map(|name| format!(": {name}")).unwrap_or_default();
            text.line(Tone::Plain, format_args!(" {}{}", printable(&path), printable(&name)));
            text.append(&case.details());
        }
        text
    }
}
