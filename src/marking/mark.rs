//! One student's result, for a maze solution or a lesson's hand-in, and the table of a whole class.

use std::cmp::Reverse;

use serde_json::{Value, json};

use super::Part;
use super::example::Example;
use super::misreading::Misreading;
use super::observation::Observation;
use crate::base::words::{counted, joined, vocabulary};
use crate::view::{StyledText, Tone, printable};

/// One point that a student can earn: a case of the maze exercise, or a task of a lesson.
pub struct Point {
    pub name: String,
    pub is_earned: bool,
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
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attention {
    pub code: AttentionCode,
    pub message: String,
}

/// The result of marking one submission.
pub struct Mark {
    pub name: String,
    pub points: Vec<Point>,
    /// Extra columns for the class table, as heading and value. All marks of a class have the same headings.
    pub columns: Vec<(String, String)>,
    pub misreadings: Vec<&'static str>,
    pub observations: Vec<(Part, Observation)>,
    pub examples: Vec<Example>,
    pub attention: Vec<Attention>,
    pub feedback: StyledText,
}

impl Mark {
    pub fn score(&self) -> usize {
        self.points.iter().filter(|point| point.is_earned).count()
    }

    pub fn is_full(&self) -> bool {
        self.score() == self.points.len()
    }

    /// The codes of its misreadings, observations and reasons for attention, each once.
    fn remarks(&self) -> Vec<&'static str> {
        let observations = self.observations.iter().map(|(_, one)| one.code.name());
        let mut codes = self.misreadings.clone();
        for code in observations.chain(self.attention.iter().map(|one| one.code.name())) {
            if !codes.contains(&code) {
                codes.push(code);
            }
        }
        codes
    }

    /// The whole text for the student: a heading with the score, then the feedback.
    pub fn feedback_with_heading(&self) -> StyledText {
        let mut text = StyledText::of_line(
            Tone::Strong,
            format_args!(
                "Feedback for {}: {} of {}\n",
                printable(&self.name),
                self.score(),
                self.points.len()
            ),
        );
        text.append(&self.feedback);
        text
    }

    pub fn as_json(&self) -> Value {
        let point =
            |point: &Point| json!({"name": point.name, "earned": point.is_earned, "remark": point.remark});
        let attention = |one: &Attention| json!({"code": one.code.name(), "message": one.message});
        let observation = |(part, one): &(Part, Observation)| json!({"part": part, "code": one.code.name(), "message": one.message});
        json!({
            "observations": self.observations.iter().map(observation).collect::<Value>(), "examples": self.examples,
            "attention": self.attention.iter().map(attention).collect::<Value>(),
            "name": self.name, "score": self.score(), "out_of": self.points.len(), "misreadings": self.misreadings, "example": self.examples.first(),
            "points": self.points.iter().map(point).collect::<Value>(), "feedback": self.feedback.as_str(),
        })
    }

    pub fn for_gradescope(&self) -> Value {
        let test = |point: &Point| json!({"name": point.name, "score": u8::from(point.is_earned), "max_score": 1, "output": point.remark});
        json!({"score": self.score(), "output": self.feedback_with_heading().as_str(), "tests": self.points.iter().map(test).collect::<Value>()})
    }
}

/// The class table: a row for each submission, how many submissions have each misreading, and whose
/// marks a person should look at.
pub fn summary(marks: &[Mark]) -> StyledText {
    let mut text = StyledText::default();
    let width = marks.iter().map(|mark| textwrap::core::display_width(&mark.name)).fold(4, usize::max);
    let row = |name: &str, score: &str, cells: Vec<&String>, last: &str| {
        let cells: String = cells.iter().map(|cell| format!("{cell:>8}")).collect();
        let gap = " ".repeat(width - textwrap::core::display_width(name));
        format!("{}{gap}{score:>9}{cells}  {last}", printable(name)).trim_end().to_owned()
    };
    text.figure(|text| {
        let headings =
            marks.iter().take(1).flat_map(|mark| &mark.columns).map(|(heading, _)| heading).collect();
        text.line(Tone::Strong, row("name", "score", headings, ""));
        for mark in marks {
            let score = format!("{}/{}", mark.score(), mark.points.len());
            let cells = mark.columns.iter().map(|(_, value)| value).collect();

            text.line(
                if mark.is_full() { Tone::Good } else { Tone::Plain },
                row(&mark.name, &score, cells, &joined(mark.remarks(), ", ")),
            );
        }
    });
    let full = marks.iter().filter(|mark| mark.is_full()).count();
    text.line(Tone::Plain, format_args!("\n{}, {full} with full marks.", counted(marks.len(), "submission")));
    let mut counts = Vec::new();
    for misreading in Misreading::ALL {
        let name = misreading.name();
        let count = marks.iter().filter(|mark| mark.misreadings.contains(&name)).count();
        if count > 0 {
            counts.push((count, name));
        }
    }
    counts.sort_by_key(|&(count, _)| Reverse(count));
    for (count, name) in counts {
        text.figure(|text| text.line(Tone::Plain, format_args!("{count:>4}  {name}")));
    }
    list_attention(marks, &mut text);
    text
}

fn list_attention(marks: &[Mark], text: &mut StyledText) {
    let flagged = marks.iter().filter(|mark| !mark.attention.is_empty()).count();
    if flagged > 0 {
        text.line(
            Tone::Caution,
            format_args!("\nA person should look at {}:", counted(flagged, "submission")),
        );
    }
    for mark in marks {
        for one in &mark.attention {
            text.line(Tone::Plain, printable(&format!("  {}: {}", mark.name, one.message)));
        }
    }
}
