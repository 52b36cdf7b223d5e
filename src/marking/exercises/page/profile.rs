//! All that has been learned about one page.

use std::collections::BTreeSet;

use super::looks::Looks;
use super::operator::{Input, Target};
use super::snapshot::Snapshot;
use super::{Hints, outcome, status, words};
use crate::space::Outcome;

/// A known line of up to this many words can still announce the outcome, as "Draw" does beside a
/// legend that has it too.
const HEADLINE_WORDS: usize = 4;

#[derive(Default)]
pub struct Profile {
    /// The button that leads to the grid, if that is not in view at first.
    pub opener: Option<Target>,
    /// What follows the click on a cell, to place a piece there.
    pub placing: Vec<Input>,
    /// The button that starts play, and the inputs that make a move. `None` if no game could be
    /// started and played.
    pub playing: Option<(Target, Vec<Input>)>,
    /// The first error that the page's scripts had while it was learned.
    pub script_error: Option<String>,
    pub end: EndButton,
    pub looks: Looks,
    /// In the order of `Counter::ALL`.
    pub status: [status::Source; 3],
    pub text: UsualText,
}

#[derive(Default)]
pub enum EndButton {
    Found(Target),
    /// During play the page has no button that could be it.
    Absent,
    #[default]
    Unknown,
}

/// The lines that a page shows while nothing is wrong, each as its pattern. They are no messages.
#[derive(Default)]
pub struct UsualText {
    /// What stands in the page when it is loaded, when a cell is selected, and when play begins.
    instructions: BTreeSet<String>,
    /// What the page writes in steps that it accepts.
    commentary: BTreeSet<String>,
}

impl UsualText {
    pub fn add_instructions(&mut self, snapshot: &Snapshot) {
        self.instructions.extend(
            snapshot
                .lines
                .iter()
                .map(|line| &line.text)
                .chain(&snapshot.appeared)
                .map(|line| words::pattern(line)),
        );
    }

    pub fn add_commentary(&mut self, snapshot: &Snapshot) {
        self.commentary
            .extend(snapshot.written().map(|line| words::pattern(line)));
    }

    /// What the page has said in this step, and does not say in an accepted one.
    pub fn messages_in<'a>(&self, snapshot: &'a Snapshot) -> Vec<&'a String> {
        snapshot
            .written()
            .filter(|line| !self.commentary.contains(&words::pattern(line)))
            .collect()
    }

    /// Whether a line begins as one of an accepted step does, and says nothing against the step.
    pub fn sounds_accepted(&self, line: &str) -> bool {
        let opening = |pattern: &str| {
            pattern
                .split(' ')
                .take(2)
                .filter(|word| word.len() > 1)
                .map(String::from)
                .collect::<Vec<_>>()
        };
        let own = opening(&words::pattern(line));
        let is_variant =
            own.len() == 2 && self.commentary.iter().any(|known| opening(known) == own);
        // "Placed undefined" is the usual line, written for a letter that the page did not expect.
        (is_variant || words::mentions(line, &["undefined"])) && !words::may_object(line)
    }

    /// A line of this step that can only be an error.
    pub fn error_in<'a>(&self, snapshot: &'a Snapshot) -> Option<&'a String> {
        snapshot.appeared.iter().find(|line| {
            words::is_plainly_error(line) && !self.instructions.contains(&words::pattern(line))
        })
    }

    /// The lines that have come up in this step, and were never seen while the page was learned.
    pub fn news_in<'a>(&self, snapshot: &'a Snapshot) -> Vec<&'a str> {
        snapshot
            .appeared
            .iter()
            .filter(|line| !self.is_known(line))
            .map(String::as_str)
            .collect()
    }

    fn is_known(&self, line: &str) -> bool {
        let pattern = words::pattern(line);
        self.instructions.contains(&pattern) || self.commentary.contains(&pattern)
    }

    /// The lines of this step that may announce an outcome.
    pub fn announcements_in<'a>(&self, snapshot: &'a Snapshot) -> Vec<&'a str> {
        let may_announce = |line: &&String| {
            !self.is_known(line)
                || (words::tokens(line).len() <= HEADLINE_WORDS
                    && !self.commentary.contains(&words::pattern(line)))
        };
        snapshot
            .appeared
            .iter()
            .filter(may_announce)
            .map(String::as_str)
            .collect()
    }

    /// The outcome that the page has announced in this step.
    pub fn outcome_in(&self, snapshot: &Snapshot, hints: &Hints) -> Option<Outcome> {
        let told = |lines: &[&str]| match hints.outcomes_in(&lines.join(" "))[..] {
            [] => outcome::outcome_in(lines),
            [only] => Some(only),
            _ => None,
        };
        let lines = self.announcements_in(snapshot);
        // A page may write one outcome over another, and a player sees only the last.
        let has_stayed = |line: &&str| {
            let in_view = snapshot.lines.iter().map(|line| &line.text);
            in_view.chain(&snapshot.dialogs).any(|other| other == line)
        };
        told(&Vec::from_iter(lines.iter().copied().filter(has_stayed))).or_else(|| told(&lines))
    }
}
