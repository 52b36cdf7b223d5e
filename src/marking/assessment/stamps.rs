//! What each decision was made on, so that it is flagged once that has been replaced.
//!
//! gridplay never writes to the decisions. It stamps a row when it first reads it, and keeps the
//! stamp with the results. A row of the list to decide names its own version, since days may pass
//! before it is filled in and pasted.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Decision, Scheme, Subject};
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
    /// A hash of the subject and the version that a pasted row names. It tells a row whose points
    /// the lecturer has changed from an old row that has only now been pasted.
    pub origin: Option<u64>,
}

/// What a row of the list to decide asks about. It is written as `[version 1a2b3c4d/5]`.
#[derive(Clone)]
pub struct Version {
    /// Of the work and the tests.
    hash: String,
    worth: Option<f64>,
}

impl Version {
    /// Reads the last one, since a reason may quote a student's words before it.
    pub fn in_text(text: &str) -> Option<Self> {
        let (written, _) = text.rsplit_once("[version ")?.1.split_once(']')?;
        let (hash, worth) = written.split_once('/').unwrap_or((written, ""));
        Some(Self {
            hash: hash.into(),
            worth: worth.parse().ok(),
        })
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let worth = self.worth.map(|worth| format!("/{}", rounded(worth)));
        write!(f, "[version {}{}]", self.hash, worth.unwrap_or_default())
    }
}

/// What one student's decisions are made on now, and the stamps of those that were read before.
pub struct Basis<'a> {
    /// The hashes of the work and of the tests.
    pub work: &'a str,
    pub tests: &'a str,
    pub stamps: &'a [Stamp],
}

impl Basis<'_> {
    fn hash(&self, subject: Subject, worth: Option<f64>, scheme: &Scheme) -> String {
        let tests = if subject.depends_on_tests(scheme) {
            self.tests
        } else {
            ""
        };
        let worth = rounded(worth.unwrap_or_default());
        let basis = format!("{} {tests} {worth}", self.work);
        format!("{:08x}", fnv1a(basis.into_bytes()) >> 32)
    }

    pub fn version(&self, subject: Subject, scheme: &Scheme) -> Version {
        Version {
            hash: self.hash(subject, None, scheme),
            worth: subject.worth(scheme),
        }
    }

    /// The stamp of a decision that was made on a version.
    fn stamp_at(&self, version: &Version, decision: &Decision, scheme: &Scheme) -> Stamp {
        let Decision {
            subject,
            written_points,
            ..
        } = decision;
        let present = self.version(*subject, scheme);
        let points = decision.points.unwrap_or_default();
        // 15 of 20 must not become 15 of 40 unseen, while 0 and a percentage keep their meaning.
        let is_number = points > 0.0 && !written_points.ends_with('%');
        // More points than an item had then can only be out of what it has now.
        let then = version
            .worth
            .filter(|&worth| rounded(points) <= rounded(worth));
        let worth = present
            .worth
            .filter(|_| is_number)
            .map(|now| then.unwrap_or(now));
        let origin = |named: &Version| format!("{} {named}", subject.name(scheme)).into_bytes();
        Stamp {
            fingerprint: decision.stamp.fingerprint,
            version: if version.hash == present.hash {
                self.hash(*subject, worth, scheme)
            } else {
                version.hash.clone()
            },
            worth,
            origin: decision.named_version.as_ref().map(origin).map(fnv1a),
        }
    }

    /// Gives each of a student's decisions its stamp. A row is made on the present version if it
    /// names that, if it has been changed, or if it is new and names no other.
    pub fn stamp(&self, decisions: &mut [Decision], scheme: &Scheme) {
        let mut unused = self.stamps.to_vec();
        let mut others = Vec::new();
        for decision in decisions {
            let present = self.version(decision.subject, scheme);
            decision.stamp = self.stamp_at(&present, decision, scheme);
            decision.present_version = decision.stamp.version.clone();
            let named = decision.named_version.as_ref();
            match named.map(|named| self.stamp_at(named, decision, scheme)) {
                Some(named) if named.version == decision.present_version => {
                    if let Some(at) = unused.iter().position(|stamp| *stamp == decision.stamp) {
                        unused.remove(at);
                    }
                }
                Some(named) if self.stamps.iter().all(|old| old.origin != named.origin) => {
                    decision.stamp = named;
                }
                _ => others.push(decision),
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
                row.stamp = Stamp {
                    origin: row.stamp.origin,
                    ..stamp.clone()
                };
            }
        }
    }
}
