//! Files that other tests only `source`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::Timed;
use crate::files::Files;
use crate::host::Disk;
use crate::lang::check::files_read_by;
use crate::lang::load::FileKind;
use crate::testing::FileReport;

/// Takes out the scripts that check nothing and that a test sources, since they are no tests.
pub fn drop_helpers(reports: &mut Vec<Timed>) {
    let is_script =
        |report: &FileReport| FileKind::by_name(&report.path) != Some(FileKind::Recording);
    if !reports
        .iter()
        .any(|(report, _)| is_script(report) && report.checks_nothing())
    {
        return;
    }
    let sourced_by = |report: &FileReport| -> Vec<PathBuf> {
        let source = is_script(report).then(|| FileKind::Script.text(&Disk, &report.path));
        let read = source
            .into_iter()
            .flatten()
            .flat_map(|source| files_read_by(&source, &Disk));
        read.map(|(path, _)| Disk.real_path(&path)).collect()
    };
    let sourced: Vec<_> = reports
        .iter()
        .map(|(report, _)| sourced_by(report))
        .collect();
    let is_helper = |report: &FileReport, sourced: &BTreeSet<&PathBuf>| {
        report.checks_nothing() && sourced.contains(&Disk.real_path(&report.path))
    };
    // Files that only source each other have to stay, or nothing would report their cycle.
    let by_any = sourced.iter().flatten().collect();
    let tests = reports
        .iter()
        .zip(&sourced)
        .filter(|((report, _), _)| !is_helper(report, &by_any));
    let by_tests = tests.flat_map(|(_, sourced)| sourced).collect();
    reports.retain(|(report, _)| !is_helper(report, &by_tests));
}
