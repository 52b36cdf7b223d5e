//! Marks as the page shows them, and the files that it offers.

use std::path::Path;

use serde::Deserialize;

use super::protocol::{Download, ShownClass, ShownExample, ShownMark, ShownPassage};
use crate::app::protocol::StyledLine;
use crate::app::viewing::journal_of;
use crate::base::budget::UNWATCHED;

use crate::base::problem::Problem;
use crate::base::words::listed;
use crate::export::AnnotatedSession;
use crate::export::steps::steps;
use crate::files::tree::file_name;
use crate::marking::exercises::maze::Example;
use crate::marking::platforms::Class;
use crate::marking::platforms::Roster;
use crate::marking::reports::{feedback, table};
use crate::marking::{Mark, Passage};
use crate::maze::{Part, emf};
use crate::view::{StyledText, Tone, printable};

/// A problem as a sentence.
pub fn sentence(problem: &Problem) -> Vec<StyledLine> {
    let mut problem = problem.clone();
    problem.drop_shell_help();
    let place = problem
        .place
        .as_ref()
        .map(|place| format!("{}, line {}: ", place.file, place.line))
        .unwrap_or_default();
    let help = problem
        .help
        .as_ref()
        .map(|help| format!("; {help}"))
        .unwrap_or_default();
    StyledText::of_line(
        Tone::Bad,
        printable(&format!("Error: {place}{}{help}.", problem.message)),
    )
    .lines()
}

/// Says what is left of the solution from before, since these files may be another student's.
pub fn fixes(fixes: &[String], mark: &Mark) -> StyledText {
    let names = |paths: &[String], others: &[String]| {
        let only: Vec<&str> = paths
            .iter()
            .filter(|path| !others.contains(path))
            .map(|path| file_name(path))
            .collect();
        (!only.is_empty()).then(|| printable(&listed(&only, 6)).into_owned())
    };
    let mut text = StyledText::default();
    if let Some(unused) = names(fixes, &mark.files) {
        text.line(
            Tone::Caution,
            format_args!("The solution does not use {unused}."),
        );
    }
    if let Some(kept) = names(&mark.files, fixes) {
        text.line(
            Tone::Plain,
            format_args!(
                "Kept from before: {kept}. To check another solution, first press “Start again”."
            ),
        );
    }
    text
}

pub fn mark(mark: &Mark) -> ShownMark {
    let passage = |passage: &Passage| match passage
        .example
        .as_ref()
        .and_then(|data| Example::deserialize(data).ok())
    {
        Some(one) => ShownPassage::Example(example(&one)),
        None => ShownPassage::Text(passage.text.lines()),
    };
    ShownMark {
        name: printable(&mark.student.name).into(),
        heading: mark.heading(),
        score: format!("{}/{}", mark.score(), mark.out_of()),
        cases: mark.points.len(),
        is_full: mark.is_full(),
        columns: mark.columns.clone(),
        remarks: mark.remarks().into_iter().map(String::from).collect(),
        attention: mark
            .attention
            .iter()
            .map(|one| printable(&one.message).into())
            .collect(),
        passages: mark
            .passages
            .iter()
            .map(passage)
            .chain([ShownPassage::Text(mark.closing().lines())])
            .collect(),
    }
}

fn steps_of(example: &Example) -> Option<String> {
    let maze = emf::from_rows(example.maze.iter().map(|row| (0, row.as_str()))).ok()?;
    let moves = emf::read_moves(&example.moves.join(",")).ok()?.value;
    let played = AnnotatedSession::of_journal(journal_of(maze, moves, Part::new(example.part)?));
    steps(
        String::new(),
        &played,
        "The example, by the rules",
        false,
        UNWATCHED,
    )
    .ok()
}

fn example(example: &Example) -> ShownExample {
    ShownExample {
        moves: example.moves_text().lines(),
        maze: example.maze.clone(),
        expected: example.expected.clone(),
        got: example.got.clone(),
        failure: example.failure_text().lines(),
        steps: steps_of(example).unwrap_or_default(),
    }
}

/// Scales and flags `marks` as the roster says, which is a file's name and its bytes.
pub fn class(
    class: &Class,
    marks: &mut [Mark],
    roster: Option<(&str, &[u8])>,
    column: Option<&str>,
) -> ShownClass {
    let mut shown = ShownClass::default();
    let sheet = match roster {
        Some((name, bytes)) => Roster::new(bytes, name, class)
            .and_then(|roster| filled(&roster, name, marks, column, &mut shown)),
        None => table::to_csv(marks).map(|bytes| {
            Some(Download {
                name: "marks.csv".into(),
                bytes,
            })
        }),
    };
    let name = "feedback.zip";
    let feedback = feedback::to_zip(
        marks,
        class.platform,
        feedback::Format::Text,
        Path::new(name),
    )
    .map(|bytes| Download {
        name: name.into(),
        bytes,
    });
    shown.sheet = sheet
        .inspect_err(|problem| shown.report.extend(sentence(problem)))
        .ok()
        .flatten();
    shown.feedback = feedback
        .inspect_err(|problem| shown.report.extend(sentence(problem)))
        .ok();
    shown
}

/// `None` if the person has yet to choose the column.
fn filled(
    roster: &Roster,
    name: &str,
    marks: &mut [Mark],
    wanted: Option<&str>,
    shown: &mut ShownClass,
) -> Result<Option<Download>, Problem> {
    roster.flag(marks);
    shown.choices = roster.choices().into_iter().map(String::from).collect();
    // The choice may have been made for an earlier roster.
    let wanted = wanted.filter(|wanted| roster.choices().contains(wanted));
    if wanted.is_none() && shown.choices.len() != 1 {
        shown.report =
            StyledText::of_line(Tone::Caution, "Choose the roster's column for these marks.")
                .lines();
        return Ok(None);
    }
    let column = roster.column(wanted.or(shown.choices.first().map(String::as_str)))?;
    marks
        .iter_mut()
        .for_each(|mark| mark.worth = mark.worth.or(roster.worth(column)));
    let (bytes, report) = roster.fill(marks, column);
    shown.column = Some(roster.heading(column).into());
    shown.report = report.lines();
    Ok(Some(Download {
        name: format!("marked-{name}"),
        bytes,
    }))
}
