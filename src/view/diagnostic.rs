//! Problems and warnings as text, with their place underlined.

use textwrap::core::display_width;

use super::{StyledText, Tone, board, printable};
use crate::base::problem::{Problem, Warning};
use crate::base::source::Place;
use crate::base::words::joined;

/// The most entries of a problem's trail that are shown. The middle of a longer trail is left out.
const SHOWN_TRAIL: usize = 12;

/// The sign before a message, and its tone.
type Severity = (char, Tone);
const ERROR: Severity = ('×', Tone::Bad);
const WARNING: Severity = ('⚠', Tone::Caution);

pub fn problem(problem: &Problem) -> StyledText {
    in_full(
        ERROR,
        &format!("error[{}]: {}", problem.code(), problem.message),
        problem,
    )
}

/// Why a test has neither passed nor failed.
pub fn undecided(problem: &Problem) -> StyledText {
    in_full(WARNING, &problem.message, problem)
}

fn in_full(severity: Severity, message: &str, problem: &Problem) -> StyledText {
    let mut text = render(
        severity,
        message,
        problem.help.as_deref(),
        problem.place.as_ref(),
    );
    text.append(&context(problem));
    text
}

/// A problem's trail and its boards.
pub fn context(problem: &Problem) -> StyledText {
    let mut text = StyledText::default();
    let hidden = SHOWN_TRAIL / 2..problem.trail.len().saturating_sub(SHOWN_TRAIL / 2);
    for (index, context) in problem.trail.iter().enumerate() {
        if !hidden.contains(&index) {
            text.line(Tone::Plain, format_args!("  {}", printable(context)));
        } else if index == hidden.start {
            text.line(Tone::Plain, format_args!("  … and {} more", hidden.len()));
        }
    }
    if !problem.position.is_empty() {
        let ruler = joined(
            (1..=problem.position.len()).map(|col| format!("{col:3}")),
            "",
        );
        text.figure(|text| {
            text.line(Tone::Faint, format_args!("    {ruler}"));
            for (number, row) in (1..).zip(&problem.position) {
                text.show(Tone::Faint, format_args!("{number:4}  "));
                text.line(Tone::Plain, joined(row.chars(), "  "));
            }
        });
    }
    if let Some(boards) = &problem.boards {
        text.figure(|text| board::side_by_side(text, boards));
    }
    text
}

/// A refusal at the prompt, where the command is still in view.
pub fn refusal(problem: &Problem) -> StyledText {
    let message = format!("error[{}]: {}", problem.code(), problem.message);
    let help = problem.help.iter().map(|help| format!("; {help}"));
    render(ERROR, &(message + &String::from_iter(help)), None, None)
}

/// A problem in one line, for when there are very many.
pub fn terse(problem: &Problem) -> StyledText {
    let mut text = StyledText::default();
    if let Some(Place {
        file, line, column, ..
    }) = &problem.place
    {
        text.show(
            Tone::Faint,
            format_args!("{}:{line}:{column}: ", printable(file)),
        );
    }
    text.line(
        Tone::Bad,
        format_args!("error[{}]: {}", problem.code(), printable(&problem.message)),
    );
    text
}

pub fn warning(warning: &Warning) -> StyledText {
    render(
        WARNING,
        &format!("warning: {}", warning.message),
        warning.help.as_deref(),
        warning.place.as_ref(),
    )
}

fn render(
    (sign, tone): Severity,
    message: &str,
    help: Option<&str>,
    place: Option<&Place>,
) -> StyledText {
    let mut text = StyledText::of_line(tone, format_args!("  {sign} {}", printable(message)));
    if let Some(Place {
        file,
        line,
        column,
        excerpt,
        ..
    }) = place
    {
        let [before, at, after] = excerpt
            .each_ref()
            .map(|part| printable(part).replace('\t', " "));
        let margin = " ".repeat(line.to_string().len() + 2);
        let (indent, underline) = (
            " ".repeat(display_width(&before)),
            "─".repeat(display_width(&at).max(1)),
        );
        text.figure(|text| {
            text.line(
                Tone::Faint,
                format_args!("{margin}╭─[{}:{line}:{column}]", printable(file)),
            );
            // The space at the end gives a place at the end of the line something to underline.
            text.line(Tone::Plain, format_args!(" {line} │ {before}{at}{after} "));
            text.line(tone, format_args!("{margin}· {indent}{underline}"));
            text.line(Tone::Faint, format_args!("{margin}╰────"));
        });
    }
    help.into_iter()
        .for_each(|help| text.line(Tone::Plain, format_args!("  help: {}", printable(help))));
    text
}
