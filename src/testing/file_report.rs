//! How the tests of one file came out.

use std::path::PathBuf;

use super::{Evidence, Verdict};
use crate::base::problem::{Problem, Warning};
use crate::view::{StyledText, Tone, diagnostic, json, printable};

/// The results of testing one script or recording.
#[derive(Default)]
pub struct FileReport {
    pub path: PathBuf,
    /// A result for each named test, then one for the file itself if it has no named tests or fails
    /// outside them.
    pub cases: Vec<TestResult>,
    /// What `--update` changed, as a diff.
    pub changes: Option<String>,
    /// What a person should know about those changes.
    pub remarks: Vec<String>,
}

/// The result of a named test, or of a file as a whole if `name` is `None`.
#[derive(Default)]
pub struct TestResult {
    pub name: Option<String>,
    /// Empty unless it fails.
    pub problems: Vec<Problem>,
    /// Why it is not known whether an outside program passes it.
    pub undecided: Option<Problem>,
    /// What shows how an outside program did, unless that passed.
    pub evidence: Option<Evidence>,
    pub has_expectation: bool,
    pub warnings: Vec<Warning>,
    /// The last lines that it printed.
    pub printed: Vec<String>,
}

impl TestResult {
    pub fn of_file(problems: Vec<Problem>) -> Self {
        Self {
            problems,
            ..Self::default()
        }
    }

    pub fn has_passed(&self) -> bool {
        self.problems.is_empty() && self.undecided.is_none()
    }

    pub(super) fn add_verdict(&mut self, concluded: Option<(Verdict, Evidence)>) {
        let Some((verdict, evidence)) = concluded else {
            return;
        };
        self.evidence = Some(evidence);
        match verdict {
            Verdict::Failed(problem) => self.problems.push(problem),
            Verdict::Undecided(problem) => self.undecided = Some(problem),
        }
    }

    /// Why it fails or is undecided, and what it printed.
    pub fn details(&self) -> StyledText {
        let mut text = self
            .undecided
            .as_ref()
            .map(diagnostic::undecided)
            .unwrap_or_default();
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
    /// Whether no expectation and no named test ran in it, as in a file of procedures.
    pub fn checks_nothing(&self) -> bool {
        matches!(
            &self.cases[..],
            [TestResult {
                name: None,
                has_expectation: false,
                ..
            }]
        )
    }

    fn shown(&self, is_quiet: bool) -> impl Iterator<Item = &TestResult> {
        self.cases
            .iter()
            .filter(move |case| !(is_quiet && case.has_passed()))
    }

    /// A line of JSON for each test.
    pub fn as_json(&self, is_quiet: bool) -> String {
        let line = |case: &TestResult| {
            json::line(&serde_json::json!({
                "ok": case.has_passed(),
                "file": self.path.to_string_lossy(),
                "test": case.name,
                "errors": Vec::from_iter(case.problems.iter().map(json::ErrorObject::from)),
                "undecided": case.undecided.as_ref().map(json::ErrorObject::from),
                "warnings": Vec::from_iter(case.warnings.iter().map(|warning| &warning.message)),
                "printed": case.printed,
                "updated": self.changes.is_some(),
            }))
        };
        self.shown(is_quiet).map(line).collect()
    }

    /// What was changed, then a line for each test with why it fails.
    pub fn report(&self, is_quiet: bool) -> StyledText {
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
        for remark in &self.remarks {
            text.line(Tone::Caution, format_args!("  {remark}"));
        }
        for case in self.shown(is_quiet) {
            match (case.problems.is_empty(), &case.name) {
                _ if case.undecided.is_some() => text.push(Tone::Caution, "UNDECIDED"),
                (true, None) if self.changes.is_some() => continue,
                (true, _) => text.push(Tone::Good, "ok     "),
                (false, _) => text.push(Tone::Bad, "FAILED "),
            }
            let name = case
                .name
                .as_ref()
                .map(|name| format!(": {name}"))
                .unwrap_or_default();
            text.line(
                Tone::Plain,
                format_args!(" {}{}", printable(&path), printable(&name)),
            );
            text.append(&case.details());
        }
        text
    }
}
