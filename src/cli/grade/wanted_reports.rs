//! Which reports a lecturer has asked for. A folder of marks stores this.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::cli::marking_args::GradeArgs;
use crate::files::Files;
use crate::host::Disk;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct WantedReports {
    /// gridplay's own table.
    pub table: Option<PathBuf>,
    pub roster: Option<PathBuf>,
    pub column: Option<String>,
    /// Where the roster goes with its marks.
    pub sheet: Option<PathBuf>,
    pub feedback: Option<PathBuf>,
    pub out_of: Option<f64>,
}

impl WantedReports {
    /// Each of the flags takes the place of what was wanted before.
    pub fn with_flags(mut self, args: &GradeArgs) -> Self {
        self.roster = args.roster.clone().or(self.roster);
        self.column = args.column.clone().or(self.column);
        self.feedback = args.feedback.clone().or(self.feedback);
        self.out_of = args.results.out_of.or(self.out_of);
        if let Some(path) = &args.csv {
            let is_same = |other: &PathBuf| Disk.real_path(other) == Disk.real_path(path);
            let is_known_table = self.table.as_ref().is_some_and(is_same);
            // Once the roster has its sheet, `--csv` with another name is the way to get a table.
            let is_for_roster = self.roster.is_some() && self.sheet.as_ref().is_none_or(is_same);
            if args.roster.is_some() || (is_for_roster && !is_known_table) {
                self.sheet = Some(path.clone());
                self.table.take_if(|_| is_known_table);
            } else {
                self.table = Some(path.clone());
            }
        }
        self
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.table, &self.roster, &self.sheet, &self.feedback]
            .into_iter()
            .flatten()
    }

    pub fn paths_mut(&mut self) -> [&mut Option<PathBuf>; 4] {
        [
            &mut self.table,
            &mut self.roster,
            &mut self.sheet,
            &mut self.feedback,
        ]
    }
}
