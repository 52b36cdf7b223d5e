//! Whose a submission is.
//!
//! A student is a platform's id, or else the exact name of a folder. Where the files leave that
//! open, the identity has a `doubt`: the work is marked, but the mark is given to nobody.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

use crate::marking::{Attention, AttentionCode};

/// A name with each accented letter as one character. macOS spells `ö` as an `o` and two dots.
pub fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() {
        name.into()
    } else {
        name.nfc().collect()
    }
}

/// Whose a submission is.
#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Identity {
    pub name: String,
    /// The platform's own id for the student. In Moodle it may be a team's, which only the roster
    /// shows.
    pub id: Option<String>,
    /// Whether the id is a team's number that the roster also has for a participant.
    #[serde(skip)]
    pub has_shared_number: bool,
    /// What else the id could be. A roster that has one of these makes it doubtful.
    pub other_ids: Vec<String>,
    /// `None` if the platform's download does not say.
    pub late: Option<bool>,
    /// What the student's folder is called, where a roster or a zip of feedback goes by that.
    pub folder: Option<String>,
    /// Why it is not known whose this is, as a sentence. It names nobody else, since it is part of
    /// the feedback.
    pub doubt: Option<String>,
}

impl Identity {
    /// Files are one submission only if all of this is the same for them.
    pub(super) fn as_written(&self) -> (Option<String>, String, Option<String>) {
        (self.id.clone(), self.name.clone(), self.folder.clone())
    }

    /// The id, unless a person who writes it may mean somebody else.
    pub fn own_id(&self) -> Option<&String> {
        self.id.as_ref().filter(|_| !self.has_shared_number)
    }

    /// What tells this student from all others, also in a later run.
    pub fn key(&self) -> String {
        match (&self.id, &self.doubt) {
            (Some(id), None) => format!("id {id}"),
            _ => format!("name {}", self.name),
        }
    }

    /// Its doubt, as a reason for a person to look.
    pub fn attention(&self) -> Option<Attention> {
        Some(Attention {
            code: AttentionCode::UnclearIdentity,
            message: self.doubt.clone()?,
        })
    }

    /// Whether the work is in a plain folder that is called by its student's id.
    pub fn is_named_by_id(&self) -> bool {
        self.id.is_some() && self.id == self.folder
    }

    /// The name without the id that tells namesakes apart.
    pub fn plain_name(&self) -> &str {
        let id = self.id.as_ref();
        let plain = id.and_then(|id| self.name.strip_suffix(&format!(" ({id})")));
        plain.unwrap_or(&self.name)
    }

    /// The name with the id, for a person.
    pub fn described(&self) -> String {
        match &self.id {
            Some(id) if !self.name.contains(id) => format!("{} ({id})", self.name),
            _ => self.name.clone(),
        }
    }
}

/// Doubts each id that several submissions have, and gives each submission a name of its own.
pub fn tell_apart(mut identities: Vec<&mut Identity>) {
    let count = |key_of: fn(&Identity) -> Option<String>| {
        let mut counts = BTreeMap::<String, usize>::new();
        identities
            .iter()
            .filter_map(|one| key_of(one))
            .for_each(|key| *counts.entry(key).or_default() += 1);
        counts
    };
    let (ids, names) = (
        count(|one| one.own_id().cloned()),
        count(|one| Some(one.name.to_lowercase())),
    );
    let mut taken = BTreeSet::new();
    for identity in &mut identities {
        if let Some(id) = &identity.id {
            if identity.own_id().is_some_and(|id| ids[id] > 1) {
                identity.doubt = Some(format!("Another submission has the same id, {id}."));
            }
            if names[&identity.name.to_lowercase()] > 1 {
                identity.name += &format!(" ({id})");
            }
        }
        identity.name = free_name(&identity.name, &mut taken);
    }
}

/// `name`, or else `name (2)` and so on: the first that is not `taken` in any letter case. It is
/// then taken too.
pub fn free_name(name: &str, taken: &mut BTreeSet<String>) -> String {
    let numbered = (2_u64..).map(|number| format!("{name} ({number})"));
    let mut names = std::iter::once(name.to_owned()).chain(numbered);
    names
        .find(|name| taken.insert(composed(name).to_lowercase()))
        .unwrap_or_default()
}
