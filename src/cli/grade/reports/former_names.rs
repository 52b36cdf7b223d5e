//! Files of feedback that were written when their student had another name.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::{Report, Reports, read_report};
use crate::cli::grade::written::Written;
use crate::files::tree::has_ending;
use crate::marking::platforms::Identity;
use crate::marking::reports::feedback;

impl Reports<'_> {
    /// Removes what gridplay wrote under other names for `students`, who now have new feedback. It
    /// would pass for their mark. A file that somebody has changed stays.
    pub(super) fn remove_renamed_feedback(&self, students: &[&Identity], written: &mut Written) {
        let Some(dir) = self
            .wanted
            .feedback
            .as_ref()
            .filter(|_| !students.is_empty())
        else {
            return;
        };
        let current = BTreeSet::from_iter(self.files.iter().map(|(path, _)| path));
        for (path, known) in written.reports_in(dir) {
            if current.contains(&path)
                || !has_ending(&path.to_string_lossy(), &[self.format.ending()])
            {
                continue;
            }
            let text = read_report(&path);
            let owner = text.and_then(|text| feedback::written_for(&text, students, &known));
            if owner.is_some() {
                // If it cannot be removed, the next run tries again.
                let _ = std::fs::remove_file(&path);
            }
        }
    }

    /// The files from before a namesake handed in.
    pub(super) fn outdated_feedback(&self) -> BTreeSet<PathBuf> {
        let without_id = |(path, report): &(PathBuf, Report)| {
            let Report::Feedback(index) = report else {
                return None;
            };
            let id = self.students[*index].id.as_ref()?;
            let name = path
                .file_name()?
                .to_str()?
                .strip_suffix(&format!(" ({id}){}", self.format.ending()))?;
            Some(path.with_file_name(format!("{name}{}", self.format.ending())))
        };
        let is_outdated =
            |old: &PathBuf| old.is_file() && self.files.iter().all(|(path, _)| path != old);
        self.files
            .iter()
            .filter_map(without_id)
            .filter(is_outdated)
            .collect()
    }
}
