//! The register of a folder of marks: what the class is marked on, who is in it, and which work is
//! each student's latest. It is stored in one step before any marking, so that whatever stops a
//! run, the next one can tell which results are missing.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::hashes::Setup;
use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::cli::grade::reports::read_roster;
use crate::cli::grade::wanted_reports::WantedReports;
use crate::cli::marking_args::ExerciseArgs;
use crate::marking::Test;
use crate::marking::assessment::{Basis, Decision, Stamp};
use crate::marking::platforms::{Class, Identity, Platform, Student, StudentIndex, tell_apart};
use crate::marking::reports::feedback::file_stem;

/// The name of its own file among the results, without the ending.
pub const STEM: &str = "assignment";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Register {
    pub flags: ExerciseArgs,
    pub reports: WantedReports,
    pub setup: Setup,
    pub tests: Vec<Test>,

    pub platform: Option<Platform>,
    /// In the order of their names.
    pub students: Vec<Entry>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub identity: Identity,
    /// The name of the student's files among the results, without an ending.
    pub stem: String,
    /// The hash of the latest work.
    pub work: Option<String>,
    /// The hashes of the work that it has replaced.
    pub earlier_work: Vec<String>,
    /// Of the decisions on this student.
    pub stamps: Vec<Stamp>,
}

impl Register {
    pub fn index(&self) -> StudentIndex<'_> {
        StudentIndex::new(self.students.iter().map(|entry| &entry.identity))
    }

    /// The class, without its files.
    pub fn class(&self) -> Class {
        let student = |entry: &Entry| Student::without_files(entry.identity.clone());
        Class {
            platform: self.platform,
            is_whole: true,
            students: self.students.iter().map(student).collect(),
            strays: Vec::new(),
        }
    }

    /// For each student of a class, whether they are a team with a participant's number. A roster
    /// that cannot be used is refused later, with the reports.
    fn shared_numbers(&self, class: &Class) -> Vec<bool> {
        let path = self.reports.roster.as_ref();
        path.filter(|_| class.platform == Some(Platform::Moodle))
            .and_then(|path| read_roster(path, class).ok())
            .map_or_else(
                || vec![false; class.students.len()],
                |roster| roster.shared_numbers(class),
            )
    }

    /// Keeps what is meant for a participant from reaching a team that has the same number.
    pub fn note_shared_numbers(&mut self) {
        let shared = self.shared_numbers(&self.class());
        for (entry, is_shared) in self.students.iter_mut().zip(shared) {
            entry.identity.has_shared_number = is_shared;
        }
    }

    /// What decisions on each student are made on, if the tests have the hash `tests`.
    pub fn bases<'a>(&'a self, tests: &'a str) -> Vec<Basis<'a>> {
        let basis = |entry: &'a Entry| Basis {
            work: entry.work.as_deref().unwrap_or_default(),
            tests,
            stamps: &entry.stamps,
        };
        self.students.iter().map(basis).collect()
    }

    /// Keeps the stamps of each student's decisions. Those on a newcomer wait for their work.
    pub fn keep_stamps(&mut self, decisions: &[Vec<Decision>]) {
        for (entry, decisions) in self.students.iter_mut().zip(decisions) {
            let decisions = decisions.iter().filter(|_| entry.work.is_some());
            entry.stamps = decisions.map(|decision| decision.stamp.clone()).collect();
        }
    }

    /// Adds those of a class who are new, and returns the index of each student's entry.
    pub fn enrol(&mut self, class: &Class) -> Result<Vec<usize>, Problem> {
        if let Some((known, new)) = self
            .platform
            .zip(class.platform)
            .filter(|(one, two)| one != two)
        {
            let message = format!("the marks are of a {known} download, and this is from {new}");
            return Err(Problem::new(Cause::UnusableInput, message)
                .with_help("give each assignment a folder of its own"));
        }
        self.platform = self.platform.or(class.platform);
        let mut taken =
            BTreeSet::from_iter(self.students.iter().map(|entry| entry.stem.to_lowercase()));
        taken.insert(STEM.into());
        let mut stems = Vec::new();
        for (student, known) in class.students.iter().zip(self.entries_of(class)) {
            let mut identity = student.identity.clone();
            let is_by_hand = self.platform.is_some() && is_only_a_name(&identity);
            // So the roster and a later download can know a folder that is named after an id.
            identity.id = identity
                .id
                .or_else(|| is_by_hand.then(|| identity.name.clone()));
            match known.map(|index| &mut self.students[index]) {
                Some(entry) if is_by_hand => stems.push(entry.stem.clone()),
                Some(entry) => {
                    entry.identity = identity;
                    stems.push(entry.stem.clone());
                }
                None => {
                    let stem = file_stem(&identity, &mut taken);
                    stems.push(stem.clone());
                    self.students.push(Entry {
                        identity,
                        stem,
                        work: None,
                        earlier_work: Vec::new(),
                        stamps: Vec::new(),
                    });
                }
            }
        }
        // Namesakes may have come in different downloads.
        for Entry { identity, .. } in &mut self.students {
            identity.name = identity.plain_name().into();
        }
        self.note_shared_numbers();
        tell_apart(
            self.students
                .iter_mut()
                .map(|entry| &mut entry.identity)
                .collect(),
        );
        self.students
            .sort_by_cached_key(|entry| entry.identity.name.to_lowercase());
        let indices = BTreeMap::from_iter(self.students.iter().map(|entry| &entry.stem).zip(0..));
        Ok(stems.iter().map(|stem| indices[stem]).collect())
    }

    /// For each student of a class, the entry that is theirs. No entry is given twice.
    fn entries_of(&self, class: &Class) -> Vec<Option<usize>> {
        let key = |one: &Identity| (one.id.clone(), one.plain_name().to_owned());
        let mut by_key = BTreeMap::from_iter(
            self.students
                .iter()
                .map(|entry| key(&entry.identity))
                .zip(0..),
        );
        let students = || class.students.iter().map(|student| &student.identity);
        let mut found = Vec::from_iter(students().map(|student| by_key.remove(&key(student))));
        let mut claimed = BTreeSet::from_iter(found.iter().flatten().copied());
        let (index, newcomers) = (self.index(), class.index());
        for ((student, is_shared), found) in students()
            .zip(self.shared_numbers(class))
            .zip(&mut found)
            .filter(|(_, found)| found.is_none())
        {
            let entry = match &student.id {
                Some(id) if student.doubt.is_none() => {
                    let known = |at: usize| &self.students[at].identity;
                    // A student can change their name on a platform.
                    let by_id = index
                        .get(id)
                        .filter(|_| !is_shared)
                        .filter(|&at| known(at).id.as_ref().unwrap_or(&known(at).name) == id);
                    // They may also have sent their work by email first.
                    let by_name = || {
                        let name = student.plain_name();
                        newcomers.get(name)?;
                        index.get(name).filter(|&at| known(at).is_named_by_id())
                    };
                    by_id.or_else(by_name)
                }
                // Work that came by email is in a folder called after its student.
                None if self.platform.is_some() && is_only_a_name(student) => {
                    index.get(&student.name)
                }
                _ => None,
            };
            *found = entry.filter(|&entry| claimed.insert(entry));
        }
        found
    }
}

fn is_only_a_name(student: &Identity) -> bool {
    student.id.is_none() && student.doubt.is_none() && student.folder.is_some()
}
