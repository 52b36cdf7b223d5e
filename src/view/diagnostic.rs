//! Problems and warnings as text, with their place underlined by miette.

use std::fmt::Display;

use miette::{
    Diagnostic, GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    Severity, SourceCode, SourceSpan, SpanContents, ThemeCharacters, ThemeStyles,
};

use super::{StyledText, Tone, board, printable};
use crate::base::problem::{Problem, Warning};
use crate::base::source::Place;

/// The most entries of a problem's trail that are shown. The middle of a longer trail is left out.
const SHOWN_TRAIL: usize = 12;

pub fn problem(problem: &Problem) -> StyledText {
    in_full(Severity::Error, &format!("error[{}]: {}", problem.code, problem.message), problem)
}

/// Why a test has neither passed nor failed.
pub fn undecided(problem: &Problem) -> StyledText {
    in_full(Severity::Warning, &problem.message, problem)
}

fn in_full(severity: Severity, message: &str, problem: &Problem) -> StyledText {
    let mut text = render(severity, message, problem.help.as_deref(), problem.place.as_ref());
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
    if let Some(boards) = &problem.boards {
        text.figure(|text| board::side_by_side(text, boards));
    }
    text
}

/// A problem in one line, for when there are very many.
pub fn terse(problem: &Problem) -> StyledText {
    let mut text = StyledText::default();
    if let Some(Place { file, line, column, .. }) = &problem.place {
        text.show(Tone::Faint, format_args!("{}:{line}:{column}: ", printable(file)));
    }
    text.line(Tone::Bad, format_args!("error[{}]: {}", problem.code, printable(&problem.message)));
    text
}

pub fn warning(warning: &Warning) -> StyledText {
    render(
        Severity::Warning,
        &format!("warning: {}", warning.message),
        warning.help.as_deref(),
        warning.place.as_ref(),
    )
}

fn render(severity: Severity, message: &str, help: Option<&str>, place: Option<&Place>) -> StyledText {
    let safe = |text: &str| printable(text).into_owned();
    let report =
        Report { severity, message: safe(message), help: help.map(safe), excerpt: place.map(Excerpt::new) };
    let theme = GraphicalTheme { characters: ThemeCharacters::unicode(), styles: ThemeStyles::none() };
    let mut drawn = String::new();
    if GraphicalReportHandler::new_themed(theme)
        .with_wrap_lines(false)
        .render_report(&mut drawn, &report)
        .is_err()
    {
        drawn = report.message;
    }

    // miette draws the message on one line, then four lines for a place (its name, the source line, the
    // underline and the bottom of the frame), then the help. Each line gets its tone by its position.
    let severity_tone = if severity == Severity::Error { Tone::Bad } else { Tone::Caution };
    let excerpt = place.into_iter().flat_map(|_| [Tone::Faint, Tone::Plain, severity_tone, Tone::Faint]);
    let tones = std::iter::once(severity_tone).chain(excerpt).chain(std::iter::repeat(Tone::Plain));
    let mut text = StyledText::default();
    for (index, (line, tone)) in drawn.trim_start_matches('\n').lines().zip(tones).enumerate() {
        if place.is_some() && (1..=4).contains(&index) {
            text.figure(|text| text.line(tone, line))
        } else {
            text.line(tone, line)
        }
    }
    text
}

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Report {
    severity: Severity,
    message: String,
    help: Option<String>,
    excerpt: Option<Excerpt>,
}

/// The source line of a problem, shortened and made printable. miette is not given the real source, because
/// it panics on a very long line and passes control characters through.
#[derive(Debug)]
struct Excerpt {
    file: String,
    line: usize,
    column: usize,
    text: String,
    underlined: SourceSpan,
}

impl Excerpt {
    fn new(place: &Place) -> Self {
        let [before, at, after] = place.excerpt.each_ref().map(|part| printable(part).replace('\t', " "));
        // The space at the end gives a place at the end of the line something to underline.
        let text = format!("{before}{at}{after} ");
        let length = at.len().max(text[before.len()..].chars().next().map_or(0, char::len_utf8));
        let underlined = (before.len(), length).into();
        Self {
            file: printable(&place.file).into(),
            line: place.line - 1,
            column: place.column - 1,
            text,
            underlined,
        }
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let name = self.file.clone();
        let whole = (0, self.text.len()).into();
        Ok(Box::new(MietteSpanContents::new_named(
            name,
            self.text.as_bytes(),
            whole,
            self.line,
            self.column,
            1,
        )))
    }
}

impl Diagnostic for Report {
    fn severity(&self) -> Option<Severity> {
        Some(self.severity)
    }

    fn help<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        Some(Box::new(self.help.as_ref()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.excerpt.as_ref()?)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(std::iter::once(LabeledSpan::underline(self.excerpt.as_ref()?.underlined))))
    }
}
