//! Turns the results of a page's tests into a mark, with feedback. Each test is a point.

use crate::base::code::ErrorCode;
use crate::base::words::{counted, listed};
use crate::marking::platforms::Work;
use crate::marking::reports::feedback::Attachment;
use crate::marking::{Attention, AttentionCode, Mark, Point, PointOutcome};
use crate::testing::TestResult;
use crate::view::{StyledText, Tone, diagnostic, printable};

pub const HEADINGS: [&str; 2] = ["failed", "undecided"];
/// How many different things that were not found the attention names.
const MAX_GAPS: usize = 6;
/// How many of the tests that are undecided for one reason the feedback names.
const TESTS_TO_NAME: usize = 4;

/// A point's name, and the result of its test if that was reached.
type Tested<'a> = (String, Option<&'a TestResult>);

/// Something that could not be read, and the tests that are undecided for it.
struct Gap<'a> {
    reason: &'a str,
    tests: Vec<String>,
    /// The clicks and keys, the picture and the recording of the first of those tests stand for all
    /// of them.
    context: StyledText,
    files: Vec<Attachment>,
}

pub fn of_page(page: &str, tests: &[Tested], wants_attachments: bool) -> Mark {
    let mut mark = Mark {
        files: vec![page.into()],
        ..Mark::default()
    };
    let mut text = StyledText::default();
    let mut gaps: Vec<Gap> = Vec::new();
    for (index, (name, result)) in tests.iter().enumerate() {
        let files = || {
            result
                .filter(|_| wants_attachments)
                .map(|result| attachments(index + 1, result))
                .unwrap_or_default()
        };
        let mut point = Point {
            name: name.clone(),
            outcome: PointOutcome::Lost,
            remark: String::new(),
        };
        let doubt = result.and_then(|result| result.undecided.as_ref());
        let gap = if result.is_none() {
            Some("The test was not reached.")
        } else {
            doubt.map(|doubt| &*doubt.message)
        };
        if let Some(problem) = result.and_then(|result| result.problems.first()) {
            point.remark.clone_from(&problem.message);
            text.line(Tone::Bad, format_args!("Failed: {}", printable(name)));
            text.line(
                Tone::Plain,
                format_args!("  {}", printable(&problem.message)),
            );
            text.append(&diagnostic::context(problem));
            end_passage(&mut text, &mut mark, files());
        } else if let Some(reason) = gap {
            (point.outcome, point.remark) =
                (PointOutcome::Undecided, format!("Undecided. {reason}"));
            let quoted = format!("\"{name}\"");
            match gaps.iter_mut().find(|gap| gap.reason == reason) {
                Some(gap) => gap.tests.push(quoted),
                None => {
                    let context = doubt.map(diagnostic::context).unwrap_or_default();
                    gaps.push(Gap {
                        reason,
                        tests: vec![quoted],
                        context,
                        files: files(),
                    });
                }
            }
        } else {
            point.outcome = PointOutcome::Earned;
        }
        mark.points.push(point);
    }
    for Gap {
        reason,
        tests,
        context,
        files,
    } in gaps
    {
        text.line(
            Tone::Caution,
            format_args!("Undecided: {}", printable(&listed(&tests, TESTS_TO_NAME))),
        );
        text.line(Tone::Plain, format_args!("  {}", printable(reason)));
        text.append(&context);
        end_passage(&mut text, &mut mark, files);
        if mark.attention.len() < MAX_GAPS {
            mark.attention.push(Attention {
                code: AttentionCode::Unreadable,
                message: reason.into(),
            });
        }
    }
    text.line(
        Tone::Plain,
        format_args!(
            "The page passes {} of {}.",
            mark.earned(),
            counted(tests.len(), "test")
        ),
    );
    if !mark.is_full() && !wants_attachments {
        text.line(
            Tone::Faint,
            "With `--feedback DIR`, each failure has a picture of the page and a recording.",
        );
    }
    mark.passages.push(text.into());
    if tests
        .iter()
        .filter_map(|(_, result)| *result)
        .flat_map(|result| &result.problems)
        .any(|problem| problem.code() == ErrorCode::Limit)
    {
        let message =
            "The page ran out of time in a test, so a faster machine might give another mark.";
        mark.attention.push(Attention {
            code: AttentionCode::TimedOut,
            message: message.into(),
        });
    }
    with_columns(mark)
}

/// The mark of a submission that has no page. One may be in what could not be opened, and then
/// nothing is decided.
pub fn without_page(tests: &[Tested], work: &Work) -> Mark {
    const MISSING: &str = "There is no .html file.";
    let is_undecided = work
        .attention
        .iter()
        .any(|one| one.code == AttentionCode::NotOpened);
    let point = |(name, _): &Tested| Point {
        name: name.clone(),
        outcome: if is_undecided {
            PointOutcome::Undecided
        } else {
            PointOutcome::Lost
        },
        remark: MISSING.into(),
    };
    let attention = vec![Attention {
        code: AttentionCode::Missing,
        message: MISSING.into(),
    }];
    with_columns(Mark {
        points: tests.iter().map(point).collect(),
        attention,
        ..Mark::default()
    })
}

/// Names the files that go with a passage, and attaches them to the mark.
fn end_passage(text: &mut StyledText, mark: &mut Mark, files: Vec<Attachment>) {
    if !files.is_empty() {
        let names: Vec<&str> = files.iter().map(|file| file.name.as_str()).collect();
        text.line(Tone::Faint, format_args!("  see {}", names.join(" and ")));
    }
    text.end_line();
    mark.attachments.extend(files);
}

fn with_columns(mut mark: Mark) -> Mark {
    let counts = [
        (HEADINGS[0], mark.failed().count()),
        (HEADINGS[1], mark.undecided().count()),
    ];
    mark.columns = counts
        .map(|(heading, count)| (heading.into(), count.to_string()))
        .into();
    mark
}

/// The picture and the recording of a test that has not passed. Their names hold its `number`.
pub fn attachments(number: usize, result: &TestResult) -> Vec<Attachment> {
    let Some(evidence) = &result.evidence else {
        return Vec::new();
    };
    let file = |ending, bytes| {
        Attachment::new(
            number,
            result.name.as_deref().unwrap_or("script"),
            ending,
            bytes,
        )
    };
    let picture = evidence.picture.clone().map(|bytes| file(".png", bytes));
    let recording = evidence
        .recording
        .clone()
        .map(|text| file(".replay.yaml", text.into()));
    picture.into_iter().chain(recording).collect()
}
