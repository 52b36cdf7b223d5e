//! What `grade` has written, so that marking again replaces nothing that a person has changed.
//!
//! Each folder of reports has a hidden file with the fingerprints of their items. A spreadsheet can
//! save a table again without changing those.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::files::tree::exact_name;
use crate::files::{Files, Overwrite};
use crate::host::Disk;

const FILE_NAME: &str = ".gridplay-reports.json";
const VERSION: u32 = 1;

pub type Fingerprints = BTreeSet<u64>;

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    /// By the name of the report.
    reports: BTreeMap<String, Fingerprints>,
}

/// The records that have been read, by their paths.
#[derive(Default)]
pub struct Written {
    records: BTreeMap<PathBuf, Record>,
    changed: BTreeSet<PathBuf>,
}

fn name_of(report: &Path) -> String {
    exact_name(report.file_name().unwrap_or_default())
}

impl Written {
    fn beside(&mut self, report: &Path) -> &mut Record {
        self.records
            .entry(report.with_file_name(FILE_NAME))
            .or_insert_with_key(|path| {
                let stored = std::fs::read(path)
                    .ok()
                    .and_then(|bytes| serde_json::from_slice::<Record>(&bytes).ok());
                stored
                    .filter(|record| record.version == VERSION)
                    .unwrap_or(Record {
                        version: VERSION,
                        reports: BTreeMap::new(),
                    })
            })
    }

    /// `None` if nothing is known of the report.
    pub fn fingerprints(&mut self, report: &Path) -> Option<&Fingerprints> {
        self.beside(report).reports.get(&name_of(report))
    }

    /// Each report of a folder of which something is known.
    pub fn reports_in(&mut self, dir: &Path) -> Vec<(PathBuf, Fingerprints)> {
        let reports = self.beside(&dir.join(FILE_NAME)).reports.iter();
        // The record is a file like any other, and must not lead out of its folder.
        let reports = reports.filter(|(name, _)| name_of(Path::new(name)) == **name);
        reports
            .map(|(name, known)| (dir.join(name), known.clone()))
            .collect()
    }

    pub fn note(&mut self, report: &Path, fingerprints: Fingerprints) {
        if self.fingerprints(report) == Some(&fingerprints) {
            return;
        }
        self.beside(report)
            .reports
            .insert(name_of(report), fingerprints);
        self.changed.insert(report.with_file_name(FILE_NAME));
    }

    /// A record that cannot be stored loses nothing: the next run then replaces less.
    pub fn store(self) {
        for (path, record) in self
            .records
            .iter()
            .filter(|(path, _)| self.changed.contains(*path))
        {
            let _ =
                serde_json::to_vec(record).map(|bytes| Disk.write(path, &bytes, Overwrite::Force));
        }
    }
}
