//! Turns the results of a page's tests into a mark, with feedback. Each test is a point.

use data_encoding::BASE64;

use super::fault;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::words::{counted, joined, listed};
use crate::marking::platforms::Work;
use crate::marking::reports::feedback::Attachment;
use crate::marking::{Attention, AttentionCode, Mark, Passage, Point, PointOutcome};
use crate::testing::TestResult;
use crate::view::{StyledText, Tone, printable};

/// How many different things that were not found the attention names.
const MAX_GAPS: usize = 6;
/// How many of the tests that are undecided for one reason the feedback names.
const TESTS_TO_NAME: usize = 4;
const NOT_REACHED: &str = "The test was not reached.";

/// A point's name, and the result of its test if that was reached.
type Tested<'a> = (String, Option<&'a TestResult>);

/// The tests that one fault has cost, or that are undecided for one reason.
struct Group<'a> {
    heading: &'a str,
    tests: Vec<&'a Tested<'a>>,
}

fn problem_of<'a>((_, result): &Tested<'a>) -> Option<&'a Problem> {
    result.and_then(|result| result.problems.first().or(result.undecided.as_ref()))
}

fn outcome_of((_, result): &Tested) -> PointOutcome {
    match result {
        Some(result) if result.undecided.is_none() => PointOutcome::earned_if(result.has_passed()),
        _ => PointOutcome::Undecided,
    }
}

fn reason_of<'a>(test: &Tested<'a>) -> &'a str {
    problem_of(test).map_or(NOT_REACHED, |problem| &problem.message)
}

/// The steps on the page that led to a problem, without the lines of the checks.
fn steps_to(problem: &Problem) -> impl Iterator<Item = &String> {
    problem.trail.iter().filter(|line| !line.starts_with("in "))
}

fn grouped<'a>(tests: &'a [Tested], outcome: PointOutcome) -> Vec<Group<'a>> {
    let mut groups: Vec<Group> = Vec::new();
    for test in tests.iter().filter(|test| outcome_of(test) == outcome) {
        let fault = problem_of(test).and_then(|problem| problem.fault);
        let heading = fault
            .filter(|_| outcome == PointOutcome::Lost)
            .unwrap_or(reason_of(test));
        // Wrong cells have nothing in common.
        match groups
            .iter_mut()
            .find(|group| group.heading == heading && heading != fault::CELL)
        {
            Some(group) => group.tests.push(test),
            None => groups.push(Group {
                heading,
                tests: vec![test],
            }),
        }
    }
    groups
}

impl Group<'_> {
    fn names(&self) -> Vec<String> {
        self.tests
            .iter()
            .map(|(name, _)| format!("\"{name}\""))
            .collect()
    }

    /// The test that takes the fewest clicks stands for all.
    fn passage(&self, heading: String, tone: Tone, tests: String) -> Passage {
        let length =
            |test: &&&Tested| problem_of(test).map(|problem| problem.trail.last().map(String::len));
        let example = self.tests.iter().min_by_key(length);
        let mut text = StyledText::of_line(tone, printable(&heading));
        if let Some(problem) = example.and_then(|test| problem_of(test)) {
            let message = [&problem.message]
                .into_iter()
                .filter(|message| *message != self.heading);
            for line in message.chain(steps_to(problem)) {
                text.line(Tone::Plain, format_args!("   {}", printable(line)));
            }
        }
        text.line(Tone::Faint, format_args!("   {}\n", printable(&tests)));
        let picture =
            example.and_then(|(_, result)| (*result)?.evidence.as_ref()?.picture.as_ref());
        let undecided = self
            .tests
            .iter()
            .filter(|test| outcome_of(test) == PointOutcome::Undecided);
        Passage {
            undecided: undecided.map(|(name, _)| name.clone()).collect(),
            picture: picture.map(|png| BASE64.encode(png)),
            ..text.into()
        }
    }
}

/// `lacking` is a file that the exercise asks for and that was not handed in.
pub fn of_page(page: &str, tests: &[Tested], lacking: Option<&str>) -> Mark {
    let point = |test: &Tested| Point {
        name: test.0.clone(),
        outcome: outcome_of(test),
        remark: match outcome_of(test) {
            PointOutcome::Earned => String::new(),
            PointOutcome::Lost => reason_of(test).into(),
            PointOutcome::Undecided | PointOutcome::Waived => {
                format!("Undecided. {}", reason_of(test))
            }
        },
        evidence: problem_of(test)
            .into_iter()
            .flat_map(steps_to)
            .cloned()
            .collect(),
    };
    let mut mark = Mark {
        files: vec![page.into()],
        points: tests.iter().map(point).collect(),
        ..Mark::default()
    };
    for (number, group) in (1..).zip(grouped(tests, PointOutcome::Lost)) {
        let cost = format!(
            "costs {}: {}",
            counted(group.tests.len(), "test"),
            joined(group.names(), ", ")
        );
        mark.passages
            .push(group.passage(format!("{number}. {}", group.heading), Tone::Bad, cost));
    }
    for group in grouped(tests, PointOutcome::Undecided) {
        let names = format!("concerns {}", listed(&group.names(), TESTS_TO_NAME));
        mark.passages.push(group.passage(
            format!("Undecided: {}", group.heading),
            Tone::Caution,
            names,
        ));
        if mark.attention.len() < MAX_GAPS {
            let (code, message) = (AttentionCode::Unreadable, group.heading.into());
            mark.attention.push(Attention { code, message });
        }
    }
    mark.passages.push(what_works(&mark.points, lacking).into());
    if tests
        .iter()
        .filter_map(problem_of)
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

fn what_works(points: &[Point], lacking: Option<&str>) -> StyledText {
    let earned = |points: &[Point]| points.iter().filter(|point| point.is_earned()).count();
    let groups = points.chunk_by(|one, next| one.group() == next.group());
    let groups = groups.filter_map(|points| {
        let group = points[0].group()?;
        Some(format!("{group} {} of {}", earned(points), points.len()))
    });
    let groups = Some(joined(groups, ", ")).filter(|groups| !groups.is_empty());
    let groups = groups
        .map(|groups| format!(": {groups}"))
        .unwrap_or_default();
    let passes = format!(
        "The page passes {} of {}{groups}.",
        earned(points),
        counted(points.len(), "test")
    );
    let mut text = StyledText::of_line(Tone::Plain, printable(&passes));
    if let Some(name) = lacking {
        text.line(
            Tone::Caution,
            format_args!(
                "The readable {name} is missing. The exercise asks for it, but no test does."
            ),
        );
    }
    text
}

/// The mark of a submission that has no page. One may be in what could not be opened, and then
/// nothing is decided.
pub fn without_page(tests: &[Tested], work: &Work) -> Mark {
    const MISSING: &str = "There is no .html file.";
    let is_undecided = work
        .attention
        .iter()
        .any(|one| one.code == AttentionCode::NotOpened);
    let outcome = if is_undecided {
        PointOutcome::Undecided
    } else {
        PointOutcome::Lost
    };
    let point = |(name, _): &Tested| Point::new(name, outcome, MISSING);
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

fn with_columns(mut mark: Mark) -> Mark {
    mark.columns = Mark::COUNTING_COLUMNS
        .map(|heading| (heading.into(), String::new()))
        .into();
    mark.recount_columns();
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
