//! What still needs a person, as rows that can be pasted into the decisions.

use std::collections::BTreeSet;

use super::feedback::Format;
use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::marking::assessment::{Basis, Decision, Question, Scheme, decisions, in_row};
use crate::marking::names::folded;
use crate::marking::platforms::StudentIndex;
use crate::marking::platforms::sheet::{self, text_cell};
use crate::marking::{Mark, rounded};
use crate::view::printable;

/// These follow the headings of the decisions.
const OWN_HEADINGS: [&str; 4] = ["out_of", "name", "reason", "evidence"];

/// Whether these are the cells of one of its rows, and not a comment that has commas. The start of
/// a row will do if it has no comment.
pub fn is_row(cells: &[&str]) -> bool {
    let is_evidence = |cell: &&str| {
        [Format::Text, Format::Page]
            .iter()
            .any(|format| cell.ends_with(format.ending()))
    };
    let width = decisions::HEADINGS.len();
    let is_whole =
        cells.len() == width + OWN_HEADINGS.len() && cells.last().is_some_and(is_evidence);
    is_whole || cells.get(width - 1) == Some(&"")
}

/// Each of the marks has a path in `evidence`, and one of the `bases`.
pub fn to_csv(
    marks: &[Mark],
    evidence: &[String],
    bases: &[Basis],
    scheme: &Scheme,
) -> Result<Vec<u8>, Problem> {
    let students = StudentIndex::new(marks.iter().map(|mark| &mark.student));
    let mut questions: Vec<(usize, &Question)> = Vec::new();
    for (index, mark) in marks.iter().enumerate() {
        questions.extend(mark.questions().iter().map(|question| (index, question)));
    }
    questions.sort_by_key(|(_, question)| &question.topic);
    let row = |(index, question): (usize, &Question)| {
        let student = &marks[index].student;
        // A spreadsheet would round a longer number.
        let is_safe = |id: &&String| id.len() < 12 || id.parse::<f64>().is_err();
        let id = student.id.as_ref().filter(is_safe);
        let id = id.filter(|id| students.get(id) == Some(index));
        let line = |text: &str| text_cell(&printable(text));
        let version = bases[index].version(question.subject, scheme);
        vec![
            line(id.unwrap_or(&student.name)),
            line(&question.item),
            question.points.clone(),
            text_cell(&question.comment),
            question
                .out_of
                .map(|points| rounded(points).to_string())
                .unwrap_or_default(),
            line(&student.name),
            line(&format!("{} {version}", question.reason)),
            line(&evidence[index]),
        ]
    };
    let headings = decisions::HEADINGS
        .into_iter()
        .chain(OWN_HEADINGS)
        .map(String::from);
    sheet::to_csv(
        [headings.collect()]
            .into_iter()
            .chain(questions.into_iter().map(row)),
    )
}

fn fingerprint(cells: &[String; 4]) -> u64 {
    decisions::fingerprint(&cells.each_ref().map(String::as_str))
}

/// The fingerprints of the rows of a list that have points or a comment.
pub fn filled_rows(bytes: &[u8]) -> BTreeSet<u64> {
    let rows = decisions::filled_rows(bytes, "").unwrap_or_default();
    rows.iter().map(|row| fingerprint(&row.cells)).collect()
}

/// Fails if somebody has typed a decision into the list called `file`, and it is not among the
/// `decisions` on that student. gridplay has itself filled in the rows that are `offered`.
pub fn check_has_no_lone_decision(
    bytes: &[u8],
    file: &str,
    scheme: &Scheme,
    students: &StudentIndex,
    decisions: &[Vec<Decision>],
    offered: &BTreeSet<u64>,
) -> Result<(), Problem> {
    for row in decisions::filled_rows(bytes, file)? {
        let [student, item, ..] = &row.cells;
        let is_copy = |one: &Decision| {
            let is_same = one.written_points == row.cells[2] && one.comment == row.cells[3];
            (is_same || !one.is_outdated()) && folded(one.subject.name(scheme)) == folded(item)
        };
        let is_copied = students
            .get(student)
            .is_some_and(|index| decisions[index].iter().any(is_copy));
        if !is_copied && !offered.contains(&fingerprint(&row.cells)) {
            let message = "this decision would be lost, so the list was left as it is";
            let problem = Problem::new(Cause::WouldLose, message).with_help(
                "copy the rows that you have filled in to the decisions, or delete this list",
            );
            return Err(in_row(file, row.number, problem));
        }
    }
    Ok(())
}
