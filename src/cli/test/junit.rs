//! Test results as JUnit XML.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::testing::Verdict;
use crate::view::{diagnostic, printable};

pub fn junit(verdicts: &[(Verdict, Duration)]) -> Result<String, Problem> {
    let mut suite = TestSuite::new("gridplay");
    suite.add_test_cases(verdicts.iter().map(test_case));
    let mut report = Report::new("gridplay");
    report.add_test_suite(suite);
    report
        .to_string()
        .map_err(|error| Problem::new(ErrorCode::Io, format!("cannot write the JUnit report: {error}")))
}

fn test_case((verdict, time): &(Verdict, Duration)) -> TestCase {
    let mut status = TestCaseStatus::success();
    if let Some(first) = verdict.problems.first() {
        let details: String =
            verdict.problems.iter().map(|problem| diagnostic::problem(problem).as_str().to_owned()).collect();
        status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status
            .set_type(first.code.name())
            .set_message(in_xml(&printable(&first.message)))
            .set_description(in_xml(&details));
    }
    let mut case = TestCase::new(in_xml(&printable(&verdict.path.to_string_lossy())), status);
    case.set_classname("gridplay").set_time(*time);
    case
}

/// XML forbids these two characters, even escaped.
fn in_xml(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
