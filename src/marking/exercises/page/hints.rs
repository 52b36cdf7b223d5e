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

    /// The outcomes whose words the text holds. Words within longer ones do not count.
    pub fn outcomes_in(&self, text: &str) -> Vec<Outcome> {
        let text = text.to_lowercase();
        let found: Vec<(Outcome, String)> = [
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
        .collect();
        let is_within_another = |phrase: &String| {
            found
                .iter()
                .any(|(_, other)| other != phrase && other.contains(phrase))
        };
        let mut outcomes: Vec<_> = found
            .iter()
            .filter(|(_, phrase)| !is_within_another(phrase))
            .map(|(outcome, _)| *outcome)
            .collect();
        outcomes.dedup();
        outcomes
    }
}
