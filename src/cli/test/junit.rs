//! Test results as JUnit XML.

use std::path::Path;
use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::files::{Files, Overwrite, check_name};
use crate::host::{Disk, outputs};
use crate::testing::{FileReport, TestResult};
use crate::view::printable;

/// How every report begins, after the XML declaration.
const ROOT_TAG: &str = "<testsuites name=\"gridplay\"";

pub fn check_target(path: &Path, force: bool) -> Result<(), Problem> {
    let refusal = || {
        Problem::new(
            Cause::WouldLose,
            format!(
                "{} is no test report, and was left as it is",
                path.display()
            ),
        )
        .with_help("`--junit` takes the name of the report first; `--force` overwrites any file")
    };
    outputs::prepare_report(
        path,
        force,
        |start| start.starts_with("<?xml") && start.contains(ROOT_TAG),
        refusal,
    )
}

pub fn write(
    path: &Path,
    timed_reports: &[(FileReport, Duration)],
    force: bool,
) -> Result<(), Problem> {
    // The path is checked again because it may be a file that the scripts have just read or
    // written.
    check_target(path, force)?;
    check_name(path, ".xml")?;
    Disk.write(path, junit(timed_reports)?.as_bytes(), Overwrite::Force)
}

fn junit(timed_reports: &[(FileReport, Duration)]) -> Result<String, Problem> {
    let mut suite = TestSuite::new("gridplay");
    for (file_report, time) in timed_reports {
        // Only whole files are timed, so each test gets an equal share of its file's time.
        let share = *time / file_report.cases.len().max(1) as u32;
        suite.add_test_cases(
            file_report
                .cases
                .iter()
                .map(|case| test_case(&file_report.path, case, share)),
        );
    }
    let mut report = Report::new("gridplay");
    report.add_test_suite(suite);
    report.to_string().map_err(|error| {
        Problem::new(
            Cause::File,
            format!("cannot write the JUnit report: {error}"),
        )
    })
}

fn test_case(path: &Path, case: &TestResult, time: Duration) -> TestCase {
    let mut status = TestCaseStatus::success();
    if let Some(first) = case.problems.first() {
        status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status
            .set_type(first.code().name())
            .set_message(xml_safe(&printable(&first.message)))
            .set_description(xml_safe(case.details().as_str()));
    }
    if let Some(why) = &case.undecided {
        status = TestCaseStatus::skipped();
        status
            .set_type("undecided")
            .set_message(xml_safe(&printable(&why.message)))
            .set_description(xml_safe(case.details().as_str()));
    }
    let path = path.to_string_lossy();
    let (class, name) = match case.name.as_deref() {
        Some(name) => (&*path, name),
        None => ("gridplay", &*path),
    };
    let mut reported = TestCase::new(xml_safe(&printable(name)), status);
    reported
        .set_classname(xml_safe(&printable(class)))
        .set_time(time);
    reported
}

/// Replaces U+FFFE and U+FFFF, which XML forbids even when they are escaped.
fn xml_safe(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
