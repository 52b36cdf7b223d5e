//! The verdict on one test.

use serde::{Deserialize, Serialize};

use super::exercise::group_in;

#[derive(Clone, Serialize, Deserialize)]
pub struct Point {
    pub name: String,
    pub outcome: PointOutcome,
    pub remark: String,
    /// What led to a verdict that is no pass, such as the clicks on a page.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PointOutcome {
    Earned,
    Lost,
    /// The point does not count, and the mark is incomplete.
    Undecided,
    /// It was undecided, but the lecturer's scheme or decisions have left no need to decide it.
    Waived,
}

impl PointOutcome {
    pub fn earned_if(is_earned: bool) -> Self {
        if is_earned { Self::Earned } else { Self::Lost }
    }
}

impl Point {
    pub fn new(name: impl Into<String>, outcome: PointOutcome, remark: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            outcome,
            remark: remark.into(),
            evidence: Vec::new(),
        }
    }

    pub fn group(&self) -> Option<&str> {
        group_in(&self.name)
    }

    pub fn is_earned(&self) -> bool {
        self.outcome == PointOutcome::Earned
    }
}
