//! What "Check a solution" asks, and what it is told. `web/app/protocol.ts` has these types too.

use serde::{Deserialize, Serialize};

use crate::app::protocol::StyledLine;

/// What has happened to a check, beside the drops. The page keeps them all, so that a new worker
/// can catch up.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum CheckEvent {
    /// The files that were just offered are one drop.
    Drop,
    /// Takes the present files as a plain class's folder.
    MarkEach,
    Remove(InputKind),
    /// Says what an ambiguous drop is.
    UseAs(InputKind),
    /// Forgets an ambiguous drop.
    Decline,
    /// The next student's mark, as JSON.
    Marked(String),
    /// The page has had to end the next student's program.
    Overran,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum InputKind {
    Work,
    Cases,
    Roster,
}

/// Asks for the marks of all that has been dropped so far.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CheckRequest {
    /// Whether to mark nobody else.
    pub is_stopped: bool,
    /// What full marks are worth, as it was typed. It may be empty.
    pub out_of: String,
    /// The heading of the roster's column for the marks.
    pub column: Option<String>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CheckResponse {
    /// What is being marked and with what, each as a label, a description, and its kind if it can
    /// be removed.
    pub inputs: Vec<(&'static str, String, Option<InputKind>)>,
    pub notices: Vec<StyledLine>,
    pub marks: Vec<ShownMark>,
    /// The buttons that answer the notices, each with its label.
    pub choices: Vec<(&'static str, CheckEvent)>,
    /// Whether somebody has no mark yet.
    pub is_unfinished: bool,
    pub class: Option<ShownClass>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ShownMark {
    pub name: String,
    pub heading: String,
    pub score: String,
    pub cases: usize,
    pub is_full: bool,
    pub columns: Vec<(String, String)>,
    pub remarks: Vec<String>,
    pub attention: Vec<String>,
    pub passages: Vec<ShownPassage>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ShownPassage {
    Text(Vec<StyledLine>),
    Example(ShownExample),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShownExample {
    pub moves: Vec<StyledLine>,
    pub maze: Vec<String>,
    pub expected: Vec<String>,
    pub got: Option<Vec<String>>,
    pub failure: Vec<StyledLine>,
    /// The viewer's data for the example played by the rules, as JSON.
    pub steps: String,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShownClass {
    /// The headings of the roster's columns that can take the marks.
    pub choices: Vec<String>,
    pub column: Option<String>,
    /// What to know before importing the sheet, or why there is none.
    pub report: Vec<StyledLine>,
    pub sheet: Option<Download>,
    pub feedback: Option<Download>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Download {
    pub name: String,
    pub bytes: Vec<u8>,
}
