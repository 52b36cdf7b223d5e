//! One student's result, for a maze solution, a web page or a lesson's hand-in.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::assessment::{Assessment, Question};
use super::platforms::{Identity, Student, Work};
use super::reports::feedback::BEGINNING;
use super::{Attention, AttentionCode, Point, PointOutcome};
use crate::base::problem::Problem;
use crate::base::words::{counted, listed};
use crate::view::{StyledText, Tone, printable};

/// How many of the files that were marked the feedback names.
const FILES_TO_NAME: usize = 12;

/// What every report calls a mark of which something is undecided.
pub const INCOMPLETE: &str = "incomplete";

/// A plain fact about the wrong answers in one part of an exercise.
#[derive(Clone, Serialize, Deserialize)]
pub struct Finding {
    pub part: u8,
    pub code: String,
    pub message: String,
}

/// A stretch of feedback.
#[derive(Clone, Serialize, Deserialize)]
pub struct Passage {
    pub text: StyledText,
    /// If the text shows an example, that example as data, so that a page can draw it.
    pub example: Option<Value>,
    /// A PNG of what the text is about, in Base64.
    pub picture: Option<String>,
    /// If it says why tests are undecided, their names.
    pub undecided: Vec<String>,
}

impl From<StyledText> for Passage {
    fn from(text: StyledText) -> Self {
        Self {
            text,
            example: None,
            picture: None,
            undecided: Vec::new(),
        }
    }
}

/// The result of marking one submission.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Mark {
    pub student: Identity,
    /// The paths of the files that were marked, within the submission.
    pub files: Vec<String>,
    pub points: Vec<Point>,
    /// What all the points together are worth, if that is not one each.
    #[serde(skip)]
    pub worth: Option<f64>,
    /// Extra columns for the class table, as heading and value. All marks of a class have the same
    /// headings.
    pub columns: Vec<(String, String)>,
    pub misreadings: Vec<String>,
    pub observations: Vec<Finding>,
    pub attention: Vec<Attention>,
    /// What is wrong with a file of the submission, for the person who marks.
    #[serde(skip)]
    pub damage: Option<Problem>,
    /// Whether the submission has copies that look like different students.
    pub may_be_class: bool,
    /// What the student is told about their work.
    pub passages: Vec<Passage>,
    /// Without one, each test is a point. It is derived, so it is never stored.
    #[serde(skip)]
    pub assessment: Option<Assessment>,
}

/// Reads what full marks are worth. Marks have two decimals, and so may this.
pub fn parse_worth(text: &str) -> Result<f64, &'static str> {
    let has_two_decimals = |worth: &f64| (worth * 100.0).round() / 100.0 == *worth;
    let worth = text
        .trim()
        .parse()
        .ok()
        .filter(|worth| (0.01..=1e6).contains(worth))
        .filter(has_two_decimals);
    worth.ok_or("it is a number from 0.01 to 1000000 with at most two decimals, such as 20 or 12.5")
}

/// To two decimals, and never `-0`.
pub fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}

/// A number for JSON, which has no decimal point if it is whole.
pub(super) fn number(value: f64) -> Value {
    if value.fract() == 0.0 {
        json!(value as i64)
    } else {
        json!(value)
    }
}

impl Mark {
    pub const COUNTING_COLUMNS: [&str; 2] = ["failed", "undecided"];

    /// Says whose mark it is, and adds what could not be opened of their work.
    pub fn given_to(mut self, student: &Student, work: &Work) -> Self {
        if self.files.is_empty() {
            self.say_what_there_is(work);
        }
        self.attention.splice(..0, work.attention.iter().cloned());
        Self {
            student: student.identity.clone(),
            ..self
        }
    }

    /// Where nothing could be marked, one note that names the student's files helps more than one
    /// for each part.
    fn say_what_there_is(&mut self, work: &Work) {
        if !self
            .attention
            .iter()
            .all(|one| one.code == AttentionCode::Missing)
        {
            return;
        }
        let others = if self.attention.len() > 1 {
            " Nor is there one for another part."
        } else {
            ""
        };
        self.attention.truncate(1);
        if let Some(first) = self.attention.first_mut() {
            first.message += others;
            if !work.files.is_empty() {
                first.message += &format!(
                    " It holds {}.",
                    listed(&Vec::from_iter(work.files.keys()), 5)
                );
            }
        }
    }

    /// The note about its copies, if they look like different students.
    pub fn copies_like_students(&mut self) -> Option<&mut Attention> {
        self.attention
            .iter_mut()
            .find(|one| self.may_be_class && one.code == AttentionCode::SeveralCopies)
    }

    /// How many points were earned.
    pub fn earned(&self) -> usize {
        self.named(PointOutcome::Earned).count()
    }

    /// The names of the points with this outcome.
    fn named(&self, outcome: PointOutcome) -> impl Iterator<Item = &str> {
        self.points
            .iter()
            .filter(move |point| point.outcome == outcome)
            .map(|point| point.name.as_str())
    }

    pub fn failed(&self) -> impl Iterator<Item = &str> {
        self.named(PointOutcome::Lost)
    }

    pub fn undecided(&self) -> impl Iterator<Item = &str> {
        self.named(PointOutcome::Undecided)
    }

    /// Fills in the columns that count tests, if it has them.
    pub fn recount_columns(&mut self) {
        let counts = [self.failed().count(), self.undecided().count()];
        for (heading, value) in &mut self.columns {
            if let Some(at) = Self::COUNTING_COLUMNS.iter().position(|one| one == heading) {
                *value = counts[at].to_string();
            }
        }
    }

    pub fn questions(&self) -> &[Question] {
        self.assessment.as_ref().map_or(&[], |one| &one.questions)
    }

    /// Whether it only stands in for a result that is missing.
    pub fn is_unmarked(&self) -> bool {
        self.attention
            .iter()
            .any(|one| one.code == AttentionCode::NotMarked)
    }

    pub fn is_incomplete(&self) -> bool {
        self.undecided().next().is_some() || !self.questions().is_empty()
    }

    /// An assessment turns each such doubt into a question.
    pub fn may_be_our_fault(&self) -> bool {
        let is_flagged = self.attention.iter().any(|one| one.code.may_be_our_fault());
        self.assessment.is_none() && is_flagged && !self.is_full()
    }

    pub fn is_full(&self) -> bool {
        let (points, most) = self.unscaled();
        rounded(points) == rounded(most) && !self.is_incomplete()
    }

    /// Its points, and the most that it could have.
    fn unscaled(&self) -> (f64, f64) {
        match &self.assessment {
            Some(assessment) => (assessment.points, assessment.out_of),
            None => (self.earned() as f64, self.points.len() as f64),
        }
    }

    /// What its points are worth, to two decimals.
    pub fn score(&self) -> f64 {
        match self.unscaled() {
            (_, 0.0) => 0.0,
            (points, most) => (100.0 * self.out_of() * points / most).round() / 100.0 + 0.0,
        }
    }

    pub fn out_of(&self) -> f64 {
        self.worth.unwrap_or(rounded(self.unscaled().1))
    }

    /// `late` and `incomplete` if it is, and the codes of its misreadings, observations and reasons
    /// for attention, each once.
    pub fn remarks(&self) -> Vec<&str> {
        let observations = self.observations.iter().map(|one| one.code.as_str());
        let mut codes = Vec::from_iter((self.student.late == Some(true)).then_some("late"));
        codes.extend(self.is_incomplete().then_some(INCOMPLETE));
        codes.extend(self.misreadings.iter().map(String::as_str));
        for code in observations.chain(self.attention.iter().map(|one| one.code.name())) {
            if !codes.contains(&code) {
                codes.push(code);
            }
        }
        codes
    }

    fn examples(&self) -> impl Iterator<Item = &Value> {
        self.passages
            .iter()
            .filter_map(|passage| passage.example.as_ref())
    }

    pub fn heading(&self) -> String {
        let heading = format!(
            "{BEGINNING}{}: {} of {}",
            printable(&self.student.name),
            self.score(),
            self.out_of()
        );
        match self.undecided().count() {
            0 if self.is_incomplete() => format!("{heading}, {INCOMPLETE}"),
            0 => heading,
            count => format!(
                "{heading}, {INCOMPLETE} with {} undecided",
                counted(count, "test")
            ),
        }
    }

    /// What comes before the passages: the scheme's points, and what the lecturer has said.
    pub fn opening(&self) -> StyledText {
        let feedback =
            |one: &Assessment| one.feedback(self.earned(), self.points.len(), self.out_of());
        self.assessment.as_ref().map(feedback).unwrap_or_default()
    }

    /// What follows the passages: the files that were marked, and the reasons for a person to look.
    pub fn closing(&self) -> StyledText {
        let mut text = StyledText::default();
        if !self.files.is_empty() {
            let files = listed(&self.files, FILES_TO_NAME);
            text.line(Tone::Faint, format_args!("\nMarked: {}", printable(&files)));
        }
        // A passage has said what could not be read.
        let unsaid = self
            .attention
            .iter()
            .filter(|one| one.code != AttentionCode::Unreadable);
        for (index, one) in unsaid.enumerate() {
            if index == 0 {
                text.line(Tone::Caution, "\nA person should look at this mark:");
            }
            text.line(Tone::Plain, format_args!("  {}", printable(&one.message)));
        }
        text
    }

    fn feedback(&self) -> StyledText {
        let mut text = self.opening();
        self.passages
            .iter()
            .for_each(|passage| text.append(&passage.text));
        text.append(&self.closing());
        text
    }

    /// The whole text for the student: a heading with the score, then the feedback.
    pub fn feedback_with_heading(&self) -> StyledText {
        let mut text = StyledText::of_line(Tone::Strong, format_args!("{}\n", self.heading()));
        text.append(&self.feedback());
        text
    }

    pub fn as_json(&self) -> Value {
        let point = |point: &Point| json!({"name": point.name, "earned": point.is_earned(), "remark": point.remark});
        let mut json = json!({
            "name": self.student.name, "id": self.student.id, "late": self.student.late, "files": self.files,
            "score": number(self.score()), "out_of": number(self.out_of()),
            "points": self.points.iter().map(point).collect::<Value>(),
            "failed": self.failed().collect::<Value>(), "undecided": self.undecided().collect::<Value>(),
            "incomplete": self.is_incomplete(),
            "misreadings": self.misreadings,
            "observations": self.observations,
            "attention": self.attention,
            "examples": self.examples().collect::<Vec<_>>(),
            "feedback": self.feedback().as_str(),
        });
        for (key, value) in self.assessment.iter().flat_map(Assessment::as_json) {
            json[key] = value;
        }
        json
    }
}
