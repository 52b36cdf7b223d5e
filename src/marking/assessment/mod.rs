//! A person's judgement is kept apart from gridplay's, and added to it here.
//!
//! The `scheme` says what each item is worth, and the `decisions` have the lecturer's points and
//! comments. Both are `rows` of a spreadsheet, and `stamps` tell which decisions are outdated. The
//! `assessor` derives an [`Assessment`] from all this and a student's verdicts.

mod assessor;
pub mod decisions;
mod rows;
mod scheme;
mod stamps;

use serde_json::{Value, json};

use super::mark::number;
use super::rounded;
use crate::view::{StyledText, Tone, printable};
pub use assessor::assess;
pub use decisions::{Decision, Subject};
pub use rows::in_row;
pub use scheme::{Marker, Scheme};
pub use stamps::{Basis, Stamp};

/// What a scheme and a lecturer's decisions make of one student's verdicts. The points are the
/// scheme's, whatever the mark is scaled to.
#[derive(Clone, Default)]
pub struct Assessment {
    pub points: f64,
    pub out_of: f64,
    /// Whether the adjustments would have taken the points below 0 or above full marks.
    is_capped: bool,
    items: Vec<ItemPoints>,
    changes: Vec<Change>,
    /// The mark is incomplete while it has any.
    pub questions: Vec<Question>,
    /// The rows of the decisions whose points a wider decision has replaced, each with its row.
    pub overridden_rows: Vec<(usize, usize)>,
    pub is_identity_confirmed: bool,
}

#[derive(Clone)]
struct ItemPoints {
    name: String,
    by: Marker,
    /// `None` while a person has yet to give them.
    points: Option<f64>,
    out_of: f64,
}

/// What the lecturer has said on one subject.
#[derive(Clone)]
struct Change {
    name: String,
    points: Option<f64>,
    /// `None` if the points are added to the mark.
    out_of: Option<f64>,
    /// What gridplay had given, if it had decided.
    before: Option<f64>,
    comments: Vec<String>,
    is_outdated: bool,
}

/// Something that a person has yet to decide.
#[derive(Clone)]
pub struct Question {
    pub topic: Topic,
    pub subject: Subject,
    pub item: String,
    pub out_of: Option<f64>,
    pub reason: String,
    /// The cells of an outdated decision, so that nobody has to type them again.
    pub points: String,
    pub comment: String,
}

/// Questions are listed in this order, and those with the same topic stand together.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    OutdatedDecision,
    Doubt(&'static str),
    /// The reason, and the test's index.
    Test(String, usize),
    /// An item for a person, by its index in the scheme.
    Item(usize),
}

impl Change {
    fn description(&self) -> String {
        let mut text = self.name.trim_end_matches('.').to_owned();
        text += &match (self.points.map(rounded), self.out_of.map(rounded)) {
            (Some(points), Some(out_of)) => format!(": {points} of {out_of}"),
            (Some(0.0), None) => ": the mark stands".into(),
            (Some(points), None) => format!(": {points:+}"),
            (None, _) => String::new(),
        };
        if let Some(before) = self.before.filter(|&before| Some(before) != self.points) {
            text += &format!(", in place of {}", rounded(before));
        }
        if self.is_outdated {
            text += " (decided on an earlier version, and not yet confirmed)";
        }
        text
    }
}

impl Assessment {
    /// The start of the feedback on a mark that is scaled to `out_of`. It is empty if the mark is
    /// simply the number of tests that were passed.
    pub fn feedback(&self, passed: usize, tests: usize, out_of: f64) -> StyledText {
        let mut text = StyledText::default();
        let is_plain = (self.points, self.out_of) == (passed as f64, tests as f64);
        if is_plain && self.changes.is_empty() {
            return text;
        }
        let (points, full) = (rounded(self.points), rounded(self.out_of));
        text.show(Tone::Strong, format_args!("Points: {points} of {full}"));
        if rounded(out_of) != full {
            text.show(
                Tone::Strong,
                format_args!(", scaled to a mark out of {out_of}"),
            );
        }
        text.end_line();
        for ItemPoints {
            name,
            points,
            out_of,
            ..
        } in &self.items
        {
            let name = printable(name.trim_end_matches('.'));
            let out_of = rounded(*out_of);
            match points.map(rounded) {
                Some(points) => {
                    text.line(Tone::Plain, format_args!("  {name}: {points} of {out_of}"))
                }
                None => text.line(Tone::Caution, format_args!("  {name}: not marked yet")),
            }
        }
        if !self.changes.is_empty() {
            text.line(Tone::Strong, "\nFrom the lecturer:");
        }
        for change in &self.changes {
            text.line(
                Tone::Plain,
                format_args!("  {}", printable(&change.description())),
            );
            for line in change.comments.iter().flat_map(|comment| comment.lines()) {
                text.line(Tone::Accent, format_args!("    {}", printable(line)));
            }
        }
        if self.is_capped {
            text.line(Tone::Plain, "  A mark stays between 0 and full marks.");
        }
        text.line(Tone::Strong, "\nWhat gridplay found by itself:");
        text
    }

    /// The keys that it adds to a mark's JSON.
    pub fn as_json(&self) -> [(&'static str, Value); 3] {
        let shown = |points: Option<f64>| points.map(|points| number(rounded(points)));
        let item = |item: &ItemPoints| {
            json!({
                "item": item.name, "by": item.by.name(),
                "points": shown(item.points), "out_of": shown(Some(item.out_of)),
            })
        };
        let change = |change: &Change| {
            json!({
                "item": change.name, "points": shown(change.points), "before": shown(change.before),
                "comment": change.comments.join("\n"), "outdated": change.is_outdated,
            })
        };
        let question = |one: &Question| json!({"item": one.item, "reason": one.reason});
        [
            ("items", self.items.iter().map(item).collect()),
            ("decisions", self.changes.iter().map(change).collect()),
            ("to_decide", self.questions.iter().map(question).collect()),
        ]
    }
}
