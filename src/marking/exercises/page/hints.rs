//! A lecturer's selectors and words, for what cannot be learned from a page.

use serde::Deserialize;

use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::space::Outcome;

const VERSION: u64 = 1;

/// A selector that matches nothing in a page is ignored there, so that one file can serve a class.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hints {
    version: Option<u64>,
    pub cells: Option<String>,
    pub start: Option<String>,
    pub end: Option<String>,
    round: Option<String>,
    mines: Option<String>,
    robots: Option<String>,
    user_wins: Vec<String>,
    computer_wins: Vec<String>,
    draw: Vec<String>,
}

impl Hints {
    pub fn parse(source: &Source) -> Result<Self, Problem> {
        let hints: Self = serde_json::from_str(&source.text).map_err(|error| {
            let at = source.line_start(error.line().saturating_sub(1))
                + error.column().saturating_sub(1);
            let at = at.min(source.text.len());
            Problem::new(ErrorCode::Syntax, format!("these are no hints: {error}"))
                .at(source, at..at + 1)
                .with_help(r##"write JSON such as {"start": "#go", "draw": ["Unentschieden"]}"##)
        })?;
        match hints.version {
            None | Some(VERSION) => Ok(hints),
            Some(other) => Err(Problem::new(
                ErrorCode::Syntax,
                format!(
                    "{} has version {other}, and this gridplay reads version {VERSION}",
                    source.name
                ),
            )),
        }
    }

    /// The selectors of the status, in the order of `Counter::ALL`.
    pub fn counters(&self) -> [&Option<String>; 3] {
        [&self.round, &self.mines, &self.robots]
    }

    pub fn selectors(&self) -> Vec<&String> {
        [&self.cells, &self.start, &self.end]
            .into_iter()
            .chain(self.counters())
            .flatten()
            .collect()
    }

    /// The outcome whose words the text holds. Of several the longest counts, since it may hold the
    /// shorter.
    pub fn outcome_in(&self, text: &str) -> Option<Outcome> {
        let text = text.to_lowercase();
        [
            (Outcome::User, &self.user_wins),
            (Outcome::Computer, &self.computer_wins),
            (Outcome::Draw, &self.draw),
        ]
        .into_iter()
        .flat_map(|(outcome, phrases)| {
            phrases
                .iter()
                .map(move |phrase| (outcome, phrase.trim().to_lowercase()))
        })
        .filter(|(_, phrase)| !phrase.is_empty() && text.contains(phrase))
        .max_by_key(|(_, phrase)| phrase.len())
        .map(|(outcome, _)| outcome)
    }
}
