//! What each decision was made on, so that it is flagged once that has been replaced.
//!
//! gridplay never writes to the decisions. It stamps a row when it first reads it, and keeps the
//! stamp with the results.

use serde::{Deserialize, Serialize};

use super::{Decision, Scheme};
use crate::base::words::fnv1a;
use crate::marking::rounded;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    /// Of the row. A reworded comment does not change it, if the row has points.
    pub fingerprint: u64,
    /// A short hash of what the decision was made on.
    pub version: String,
    /// What its subject was worth then, if the decision is a number of points out of that.
    pub worth: Option<f64>,
}

/// What one student's decisions are made on now, and the stamps of those that were read before.
pub struct Basis<'a> {
    /// The hashes of the work and of the tests.
    pub work: &'a str,
    pub tests: &'a str,
    pub stamps: &'a [Stamp],
}

impl Basis<'_> {
    fn new_stamp(&self, decision: &Decision, scheme: &Scheme) -> Stamp {
        let Decision {
            subject,
            points,
            written_points,
            ..
        } = decision;
        // 15 of 20 must not become 15 of 40 unseen, while 0 and a percentage keep their meaning.
        let is_number = points.is_some_and(|points| points > 0.0) && !written_points.ends_with('%');
        let worth = subject.worth(scheme).filter(|_| is_number);
        let tests = if subject.depends_on_tests(scheme) {
            self.tests
        } else {
            ""
        };
        let basis = format!(
            "{} {tests} {}",
            self.work,
            rounded(worth.unwrap_or_default())
        );
        Stamp {
            fingerprint: decision.stamp.fingerprint,
            version: format!("{:08x}", fnv1a(basis.into_bytes()) >> 32),
            worth,
        }
    }

    /// Gives each of a student's decisions its stamp. A row is new if it names the present version,
    /// or if there are now more rows like it than there were.
    pub fn stamp(&self, decisions: &mut [Decision], scheme: &Scheme) {
        let mut unused = self.stamps.to_vec();
        for decision in decisions.iter_mut() {
            decision.stamp = self.new_stamp(decision, scheme);
            decision.present_version = decision.stamp.version.clone();
        }
        let (confirmed, mut others): (Vec<_>, Vec<_>) = decisions
            .iter_mut()
            .partition(|one| one.other_cells.contains(&one.present_version));
        for decision in confirmed {
            if let Some(at) = unused.iter().position(|stamp| *stamp == decision.stamp) {
                unused.remove(at);
            }
        }
        others.sort_by_key(|one| one.stamp.fingerprint);
        for rows in others.chunk_by_mut(|one, next| one.stamp.fingerprint == next.stamp.fingerprint)
        {
            let present = rows[0].stamp.clone();
            let known = unused
                .iter()
                .filter(|stamp| stamp.fingerprint == present.fingerprint);
            let mut known = Vec::from_iter(known);
            // If some of these rows have been deleted, those are taken to be the outdated ones.
            known.sort_by_key(|stamp| stamp.version == present.version);
            let deleted = known.len().saturating_sub(rows.len());
            for (row, &stamp) in rows.iter_mut().zip(&known[deleted..]) {
                row.stamp = stamp.clone();
            }
        }
    }
}
