//! The JSON line for a statement that failed.

use serde::Serialize;

use crate::base::problem::Problem;

#[derive(Serialize)]
struct FailureLine<'a> {
    ok: bool,
    command: Option<&'a str>,
    line: Option<usize>,
    error: ErrorObject<'a>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    recorded: bool,
}

#[derive(Serialize)]
pub struct ErrorObject<'a> {
    code: &'static str,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<PlaceObject<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    trail: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    actual: Option<&'a [String]>,
}

#[derive(Serialize)]
struct PlaceObject<'a> {
    file: &'a str,
    line: usize,
    column: usize,
}

impl<'a> From<&'a Problem> for ErrorObject<'a> {
    fn from(problem: &'a Problem) -> Self {
        Self {
            code: problem.code().name(),
            message: &problem.message,
            rule: problem.rule,
            help: problem.help.as_deref(),
            place: problem.place.as_ref().map(|place| PlaceObject {
                file: &place.file,
                line: place.line,
                column: place.column,
            }),
            trail: &problem.trail,
            expected: problem
                .boards
                .as_ref()
                .map(|boards| boards.expected.as_slice()),
            actual: problem
                .boards
                .as_ref()
                .map(|boards| boards.actual.as_slice())
                .or(Some(&problem.position[..]).filter(|rows| !rows.is_empty())),
        }
    }
}

pub fn failure(problem: &Problem) -> String {
    let (command, line) = problem
        .command
        .as_ref()
        .map(|(command, line)| (command.as_str(), *line))
        .unzip();
    let line = line.or(problem.place.as_ref().map(|place| place.line));
    super::line(&FailureLine {
        ok: false,
        command,
        line,
        error: problem.into(),
        recorded: false,
    })
}

/// A step that was refused in a replay just as it was when it was recorded.
pub fn recorded_refusal(command: &str, line: usize, problem: &Problem) -> String {
    super::line(&FailureLine {
        ok: false,
        command: Some(command),
        line: Some(line),
        error: problem.into(),
        recorded: true,
    })
}
