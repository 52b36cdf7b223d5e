//! One student's result, for a maze solution, a web page or a lesson's hand-in.

use serde_json::{Value, json};

use super::Part;
use super::class::{Identity, Student, Work};
use super::example::Example;
use super::gradebook::feedback::{Attachment, BEGINNING};
use super::observation::Observation;
use crate::base::words::{counted, listed, vocabulary};
use crate::view::{StyledText, Tone, printable};

/// How many of the files that were marked the feedback names.
const FILES_TO_NAME: usize = 12;

/// What every report calls a mark with undecided points.
pub const INCOMPLETE: &str = "incomplete";

/// One point that a student can earn: a case of the maze exercise, a task of a lesson, or a test of a page.
#[derive(Clone)]
pub struct Point {
    pub name: String,
    pub is_earned: bool,
    /// Whether it is not known if the point was earned. It then does not count, and the mark is incomplete.
    pub is_undecided: bool,
    pub remark: String,
}

vocabulary! {
    /// Why a person should look at a submission before its mark is given out.
    pub enum AttentionCode {
        EngineLacks = "engine-lacks",
        Missing = "missing",
        DoesNotLoad = "does-not-load",
        StandInHelpers = "stand-in-helpers",
        SeveralCopies = "several-copies",
        TimedOut = "timed-out",
        OtherWording = "other-wording",
        WrongName = "wrong-name",
        NotOpened = "not-opened",
        BrowserLimit = "browser-limit",
        Unreadable = "unreadable",
        UnclearIdentity = "unclear-identity",
        Draft = "draft",
        NeverAnswered = "never-answered",
    }
}

impl AttentionCode {
    /// Whether gridplay, and not the student, may have lost the points.
    fn may_be_our_fault(self) -> bool {
        match self {
            Self::EngineLacks
            | Self::BrowserLimit
            | Self::TimedOut
            | Self::NotOpened
            | Self::StandInHelpers
            | Self::NeverAnswered
            | Self::OtherWording => true,
            Self::Missing
            | Self::DoesNotLoad
            | Self::SeveralCopies
            | Self::WrongName
            | Self::Unreadable
            | Self::UnclearIdentity
            | Self::Draft => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attention {
    pub code: AttentionCode,
    pub message: String,
}

/// A stretch of feedback. An example is kept apart from the text, so that a page can draw it.
#[derive(Clone)]
pub enum Passage {
    Text(StyledText),
    Example(Box<Example>),
}

/// The result of marking one submission.
#[derive(Clone, Default)]
pub struct Mark {
    pub student: Identity,
    /// The paths of the files that were marked, within the submission.
    pub files: Vec<String>,
    pub points: Vec<Point>,
    /// What all the points together are worth, if that is not one each.
    pub worth: Option<f64>,
    /// Extra columns for the class table, as heading and value. All marks of a class have the same headings.
    pub columns: Vec<(String, String)>,
    pub misreadings: Vec<&'static str>,
    pub observations: Vec<(Part, Observation)>,
    pub attention: Vec<Attention>,
    /// Whether the submission has copies that look like different students.
    pub may_be_class: bool,
    /// What the student is told about their work.
    pub passages: Vec<Passage>,
    /// The files that the passages name.
    pub attachments: Vec<Attachment>,
}

/// Reads what full marks are worth. Marks have two decimals, and so may this.
pub fn parse_worth(text: &str) -> Result<f64, &'static str> {
    let has_two_decimals = |worth: &f64| (worth * 100.0).round() / 100.0 == *worth;
    let worth =
        text.trim().parse().ok().filter(|worth| (0.01..=1e6).contains(worth)).filter(has_two_decimals);
    worth.ok_or("it is a number from 0.01 to 1000000 with at most two decimals, such as 20 or 12.5")
}

/// A number for JSON, which has no decimal point if it is whole.
pub(super) fn number(value: f64) -> Value {
    if value.fract() == 0.0 { json!(value as u64) } else { json!(value) }
}

impl Mark {
    /// Says whose mark it is, and adds what could not be opened of their work.
    pub fn given_to(mut self, student: &Student, work: &Work) -> Self {
        if self.files.is_empty() {
            self.say_what_there_is(work);
        }
        self.attention.splice(..0, work.attention.iter().cloned());
        Self { student: student.identity.clone(), ..self }
    }

    /// Where nothing could be marked, one note that names the student's files helps more than one for each part.
    fn say_what_there_is(&mut self, work: &Work) {
        if !self.attention.iter().all(|one| one.code == AttentionCode::Missing) {
            return;
        }
        let others = if self.attention.len() > 1 { " Nor is there one for another part." } else { "" };
        self.attention.truncate(1);
        if let Some(first) = self.attention.first_mut() {
            first.message += others;
            if !work.files.is_empty() {
                first.message += &format!(" It holds {}.", listed(&Vec::from_iter(work.files.keys()), 5));
            }
        }
    }

    /// The note about its copies, if they look like different students.
    pub fn copies_like_students(&mut self) -> Option<&mut Attention> {
        self.attention.iter_mut().find(|one| self.may_be_class && one.code == AttentionCode::SeveralCopies)
    }

    /// How many points were earned.
    pub fn earned(&self) -> usize {
        self.points.iter().filter(|point| point.is_earned).count()
    }

    /// The names of the points that are known to be lost.
    pub fn failed(&self) -> impl Iterator<Item = &str> {
        self.points
            .iter()
            .filter(|point| !point.is_earned && !point.is_undecided)
            .map(|point| point.name.as_str())
    }

    pub fn undecided(&self) -> impl Iterator<Item = &str> {
        self.points.iter().filter(|point| point.is_undecided).map(|point| point.name.as_str())
    }

    pub fn is_incomplete(&self) -> bool {
        self.undecided().next().is_some()
    }

    pub fn may_be_our_fault(&self) -> bool {
        !self.is_full() && self.attention.iter().any(|one| one.code.may_be_our_fault())
    }

    pub fn is_full(&self) -> bool {
        self.earned() == self.points.len()
    }

    /// What the earned points are worth, to two decimals.
    pub fn score(&self) -> f64 {
        let hundredths = 100.0 * self.out_of() * self.earned() as f64 / self.points.len().max(1) as f64;
        hundredths.round() / 100.0
    }

    pub fn out_of(&self) -> f64 {
        self.worth.unwrap_or(self.points.len() as f64)
    }

    /// `late` and `incomplete` if it is, and the codes of its misreadings, observations and reasons for attention, each once.
    pub fn remarks(&self) -> Vec<&'static str> {
        let observations = self.observations.iter().map(|(_, one)| one.code.name());
        let mut codes = Vec::from_iter((self.student.late == Some(true)).then_some("late"));
        codes.extend(self.is_incomplete().then_some(INCOMPLETE));
        codes.extend(&self.misreadings);
        for code in observations.chain(self.attention.iter().map(|one| one.code.name())) {
            if !codes.contains(&code) {
                codes.push(code);
            }
        }
        codes
    }

    fn examples(&self) -> impl Iterator<Item = &Example> {
        self.passages.iter().filter_map(|passage| match passage {
            Passage::Example(example) => Some(&**example),
            Passage::Text(_) => None,
        })
    }

    pub fn heading(&self) -> String {
        let heading =
            format!("{BEGINNING}{}: {} of {}", printable(&self.student.name), self.score(), self.out_of());
        match self.undecided().count() {
            0 => heading,
            count => format!("{heading}, {INCOMPLETE} with {} undecided", counted(count, "test")),
        }
    }

    /// What follows the passages: the files that were marked, and the reasons for a person to look.
    pub fn closing(&self) -> StyledText {
        let mut text = StyledText::default();
        if !self.files.is_empty() {
            let files = listed(&self.files, FILES_TO_NAME);
            text.line(Tone::Faint, format_args!("\nMarked: {}", printable(&files)));
        }
        if !self.attention.is_empty() {
            text.line(Tone::Caution, "\nA person should look at this mark:");
        }
        for one in &self.attention {
            text.line(Tone::Plain, format_args!("  {}", printable(&one.message)));
        }
        text
    }

    fn feedback(&self) -> StyledText {
        let mut text = StyledText::default();
        for passage in &self.passages {
            match passage {
                Passage::Text(words) => text.append(words),
                Passage::Example(example) => example.draw(&mut text),
            }
        }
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
        let point =
            |point: &Point| json!({"name": point.name, "earned": point.is_earned, "remark": point.remark});
        let attention = |one: &Attention| json!({"code": one.code.name(), "message": one.message});
        let observation = |(part, one): &(Part, Observation)| json!({"part": part, "code": one.code.name(), "message": one.message});
        json!({
            "name": self.student.name, "id": self.student.id, "late": self.student.late, "files": self.files,
            "score": number(self.score()), "out_of": number(self.out_of()),
            "points": self.points.iter().map(point).collect::<Value>(),
            "failed": self.failed().collect::<Value>(), "undecided": self.undecided().collect::<Value>(),
            "incomplete": self.is_incomplete(),
            "misreadings": self.misreadings,
            "observations": self.observations.iter().map(observation).collect::<Value>(),
            "attention": self.attention.iter().map(attention).collect::<Value>(),
            "examples": self.examples().collect::<Vec<_>>(), "example": self.examples().next(),
            "feedback": self.feedback().as_str(),
        })
    }
}
