//! The table of a whole class, for a terminal.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use indexmap::IndexMap;
use textwrap::core::display_width;

use crate::base::words::{counted, joined};
use crate::marking::Mark;
use crate::view::{StyledText, Tone, printable};

/// How many of the tests that most students fail are named.
const TESTS_TO_NAME: usize = 5;

/// The class table: a row for each submission, how many submissions have each misreading, the tests
/// that most fail, and whose marks a person should look at.
pub fn summary(marks: &[Mark]) -> StyledText {
    let mut text = StyledText::default();
    let width = marks
        .iter()
        .map(|mark| display_width(&mark.student.name))
        .fold(4, usize::max);
    let score_of = |mark: &Mark| format!("{}/{}", mark.score(), mark.out_of());
    let score_width = marks
        .iter()
        .map(|mark| score_of(mark).len() + 2)
        .fold(9, usize::max);
    let headings = || {
        marks
            .iter()
            .take(1)
            .flat_map(|mark| &mark.columns)
            .map(|(heading, _)| heading)
    };
    let widths = Vec::from_iter(headings().map(|heading| (display_width(heading) + 2).max(8)));
    let row = |name: &str, score: &str, cells: Vec<&String>, last: &str| {
        let aligned = |(cell, width): (&&String, &usize)| {
            " ".repeat(width.saturating_sub(display_width(cell)).max(1)) + &printable(cell)
        };
        let cells: String = cells.iter().zip(&widths).map(aligned).collect();
        let gap = " ".repeat(width - display_width(name));
        format!(
            "{}{gap}{score:>score_width$}{cells}  {last}",
            printable(name)
        )
        .trim_end()
        .to_owned()
    };
    text.figure(|text| {
        text.line(Tone::Strong, row("name", "score", headings().collect(), ""));
        for mark in marks {
            let score = score_of(mark);
            let cells = mark.columns.iter().map(|(_, value)| value).collect();

            text.line(
                if mark.is_full() {
                    Tone::Good
                } else {
                    Tone::Plain
                },
                row(
                    &mark.student.name,
                    &score,
                    cells,
                    &joined(mark.remarks(), ", "),
                ),
            );
        }
    });
    let full = marks.iter().filter(|mark| mark.is_full()).count();
    text.line(
        Tone::Plain,
        format_args!(
            "\n{}, {full} with full marks.",
            counted(marks.len(), "submission")
        ),
    );
    let mut counts = BTreeMap::new();
    marks
        .iter()
        .flat_map(|mark| &mark.misreadings)
        .for_each(|name| *counts.entry(name).or_insert(0) += 1);
    let mut counts: Vec<_> = counts
        .into_iter()
        .map(|(name, count)| (count, name))
        .collect();
    counts.sort_by_key(|&(count, _)| Reverse(count));
    for (count, name) in counts {
        text.figure(|text| text.line(Tone::Plain, format_args!("{count:>4}  {name}")));
    }
    list_most_failed(marks, &mut text);
    list_attention(marks, &mut text);
    text
}

/// A submission with nothing to mark says nothing about a test.
fn list_most_failed(marks: &[Mark], text: &mut StyledText) {
    let marked = || marks.iter().filter(|mark| !mark.files.is_empty());
    let mut counts = IndexMap::new();
    for test in marked().flat_map(Mark::failed) {
        *counts.entry(test).or_insert(0) += 1;
    }
    let size = marked().count();
    counts.retain(|_, count| *count > 1 && 2 * *count > size);
    if counts.is_empty() {
        return;
    }
    counts.sort_by_key(|_, &count| Reverse(count));
    text.line(
        Tone::Caution,
        "\nMost students fail these, so the test may be at fault:",
    );
    for (test, count) in counts.iter().take(TESTS_TO_NAME) {
        let test = printable(test);
        text.line(Tone::Plain, format_args!("  {count} of {size}  {test}"));
    }
    if let more @ 1.. = counts.len().saturating_sub(TESTS_TO_NAME) {
        text.line(Tone::Plain, format_args!("  and {more} more"));
    }
}

fn list_attention(marks: &[Mark], text: &mut StyledText) {
    let flagged = marks
        .iter()
        .filter(|mark| !mark.attention.is_empty())
        .count();
    if flagged > 0 {
        text.line(
            Tone::Caution,
            format_args!(
                "\nA person should look at {}:",
                counted(flagged, "submission")
            ),
        );
    }
    for mark in marks {
        for one in &mark.attention {
            text.line(
                Tone::Plain,
                printable(&format!("  {}: {}", mark.student.name, one.message)),
            );
        }
    }
}
