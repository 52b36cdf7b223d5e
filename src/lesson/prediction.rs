//! The right answer to a task that asks for a prediction, and how a learner's is compared with it.
//!
//! An answer is only ever read as words and numbers. It is never evaluated, so it cannot compute.

use std::fmt;

use crate::base::words::{Named, alternatives, plain_signs};
use crate::lang::{Expr, ExprKind, Function, ScriptValue};
use crate::space::{Cause, Outcome, Stage};

pub const FIRST_ANSWER_COUNTS: &str = "Only a first answer counts.";

/// What kind of answer is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerKind {
    Number,
    Cell,
    Cells,
    Other,
}

pub struct Prediction {
    right: ScriptValue,
    pub kind: AnswerKind,
    /// Whether the items of a list may come in any order.
    is_unordered: bool,
    /// The only words that it can be, if it is one of a few.
    choices: Vec<&'static str>,
}

impl Prediction {
    pub fn new(asked: &Expr, right: ScriptValue) -> Self {
        let function = match &asked.kind {
            ExprKind::Call(call) => call.built_in,
            _ => None,
        };
        // An empty list tells nothing of its kind, and the way to answer must not give it away.
        let kind = match (function, right.as_list()) {
            (Some(Function::Legal | Function::Solution | Function::MazeSolution), _) => {
                AnswerKind::Other
            }
            (Some(Function::Ship), _) => AnswerKind::Cell,
            _ if right.as_cell().is_some() => AnswerKind::Cell,
            (_, Some(items)) if items.iter().all(|item| item.as_cell().is_some()) => {
                AnswerKind::Cells
            }
            _ if matches!(right, ScriptValue::Number(_)) => AnswerKind::Number,
            _ => AnswerKind::Other,
        };
        let is_unordered = kind == AnswerKind::Cells || function == Some(Function::Legal);
        let choices = match function {
            Some(Function::Outcome) => [Outcome::names(), vec!["none"]].concat(),
            Some(Function::Cause) => [Cause::names(), vec!["none"]].concat(),
            Some(Function::CurrentStage) => Stage::names(),
            _ => Vec::new(),
        };
        Self {
            choices,
            right,
            kind,
            is_unordered,
        }
    }

    /// `None` if it is no answer of this kind, so that a slip of the finger does not count.
    pub fn is_right(&self, answer: &str) -> Option<bool> {
        let mut given = words(answer);
        let says_nothing = given == ["none"] || (given.is_empty() && answer.contains('['));
        if says_nothing && self.right.as_text().is_none() {
            given.clear();
        }
        let are_numbers = given.iter().all(|word| word.parse::<i64>().is_ok());
        let fits = match (self.kind, given.len()) {
            (AnswerKind::Number, count) => count == 1 && are_numbers,
            (_, 0) => says_nothing,
            (AnswerKind::Cell, count) => count == 2 && are_numbers,
            (AnswerKind::Cells, count) => count % 2 == 0 && are_numbers,
            (AnswerKind::Other, _) => {
                self.choices.is_empty() || self.choices.contains(&&*given.join(" "))
            }
        };
        fits.then(|| self.items(&given) == self.items(&words(&self.right.to_string())))
    }

    fn items<'a>(&self, words: &'a [String]) -> Vec<&'a [String]> {
        let mut items: Vec<_> = words
            .chunks(if self.kind == AnswerKind::Cells { 2 } else { 1 })
            .collect();
        if self.is_unordered {
            items.sort();
            items.dedup();
        }
        items
    }

    pub fn is(&self, value: &ScriptValue) -> bool {
        self.is_right(&value.to_string()) == Some(true)
    }

    pub fn how_to_answer(&self) -> String {
        String::from(match self.kind {
            _ if !self.choices.is_empty() => {
                return format!("`answer` and {}", alternatives(&self.choices));
            }
            AnswerKind::Number => "`answer NUMBER`",
            AnswerKind::Cell => "`answer ROW,COL`",
            AnswerKind::Cells => "`answer ROW,COL ROW,COL ...` or `answer none`",
            AnswerKind::Other => "`answer` and your answer",
        })
    }
}

/// The right answer, as a learner would type it.
impl fmt::Display for Prediction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.right.as_answer())
    }
}

/// Brackets, commas, quotes, a full stop, capitals and leading zeros make no difference.
fn words(text: &str) -> Vec<String> {
    let text = plain_signs(text).to_lowercase();
    let words = text
        .trim_end_matches('.')
        .split(|symbol: char| symbol.is_whitespace() || "[](),;\"'“”".contains(symbol));
    let plain = |word: &str| {
        word.parse::<i64>()
            .map_or_else(|_| word.into(), |number| number.to_string())
    };
    words
        .filter(|word| !word.is_empty() && *word != "and")
        .map(plain)
        .collect()
}

#[test]
fn an_answer_is_read_as_people_write_it() {
    let cell = |row: i64, col: i64| ScriptValue::from_iter([row, col]);
    let cells = ScriptValue::from_iter([cell(1, 2), cell(3, 4)]);
    for (right, answer, verdict) in [
        (cell(3, 4), "(3, 04)", Some(true)),
        (cell(3, 4), "4 3", Some(false)),
        (cell(3, 4), "none", Some(false)),
        (cell(3, 4), "3", None),
        (cell(3, 4), "player(1)", None),
        (cells.clone(), "3,4 and 1,2", Some(true)),
        (cells.clone(), "2,1 4,3", Some(false)),
        (cells, "1,2 3", None),
        (ScriptValue::nothing(), "[]", Some(true)),
        (ScriptValue::nothing(), "", None),
        ("none".into(), "\"None\".", Some(true)),
        (ScriptValue::from_iter(["l", "r"]), "r,l", Some(false)),
        (2.into(), "1 + 1", None),
    ] {
        assert_eq!(
            Prediction::new(&Expr::constant(0), right).is_right(answer),
            verdict,
            "{answer}"
        );
    }
}
