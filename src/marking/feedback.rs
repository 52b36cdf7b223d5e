//! What a student is told.

use serde::Serialize;

use super::misreading::Misreading;
use super::{Case, CaseResult, Part};
use crate::base::words::brief;
use crate::view::{StyledText, Tone, printable};

/// How a submission did in one part of the exercise.
pub struct PartResult<'a> {
    pub part: Part,
    pub passed: usize,
    pub out_of: usize,
    pub misreadings: Vec<Misreading>,
    /// The failed case that is best suited to be shown, and the answer to it.
    pub failure: Option<(&'a Case, &'a CaseResult)>,
    pub example: Option<Example>,
}

/// A failing case as the student sees it: the maze, the expected answer and the program's answer.
#[derive(Serialize)]
pub struct Example {
    part: Part,
    maze: Vec<String>,
    moves: Vec<&'static str>,
    expected: Vec<String>,
    got: Option<Vec<String>>,
    error: Option<String>,
    /// A gridplay script that plays the case by the rules.
    script: String,
}

impl Example {
    pub fn new(case: &Case, answer: &CaseResult) -> Self {
        let maze = case.rows();
        let moves = Case::letters(case.played_moves());
        let (rows, cols) = case.size();
        let mover = match case.pieces.players[..] {
            [(first, _), _, ..] if !case.part.has_turns() => format!(" as {first}"),
            _ => String::new(),
        };
        let script = format!("maze layout {{ {} }}; maze moves {}{mover}", maze.join(" "), moves.join(","));
        // An answer that is far larger than the maze is cut short.
        let got = match answer {
            CaseResult::Maze(got) => {
                Some(got.iter().take(2 * rows).map(|row| brief(row, 2 * cols + 20).into()).collect())
            }
            _ => None,
        };
        Self {
            part: case.part,
            expected: case.expected(),
            got,
            error: answer.error_message().map(String::from),
            maze,
            moves,
            script,
        }
    }

    fn draw(&self, text: &mut StyledText) {
        let width = self.maze.first().map_or(0, String::len).max(8) + 3;
        let got = self.got.as_deref().unwrap_or_default();
        let row_of = |rows: &[String], index: usize| {
            rows.get(index).map_or(String::new(), |row| printable(row).into())
        };
        text.line(Tone::Plain, format_args!("\n  Moves: {}\n", self.moves.join(",")));
        text.figure(|text| {
            text.line(Tone::Strong, format_args!("  {:<width$}{:<width$}got", "maze", "expected"));
            for index in 0..self.maze.len().max(got.len()) {
                let [before, expected, got] =
                    [&self.maze, &self.expected, got].map(|rows| row_of(rows, index));
                text.show(Tone::Plain, format_args!("  {before:<width$}{expected:<width$}"));
                text.show(if got == expected { Tone::Plain } else { Tone::Bad }, got);
                text.trim_end();
                text.end_line();
            }
        });
        if let Some(error) = &self.error {
            text.line(Tone::Bad, format_args!("\n  {}", printable(error)));
        }
        text.figure(|text| text.line(Tone::Accent, format_args!("\n  gridplay run -e '{}'\n", self.script)));
    }
}

/// A line for each part, with its misreadings explained once each, and its example if it has one.
pub fn feedback(results: &[PartResult]) -> StyledText {
    let mut text = StyledText::default();
    let mut explained = Vec::new();
    for PartResult { part, passed, out_of, misreadings, failure, example } in results {
        text.show(
            if failure.is_some() { Tone::Bad } else { Tone::Good },
            format_args!("Part {}: {passed} of {out_of}.", part.number()),
        );
        let names: Vec<&str> = misreadings.iter().map(|misreading| misreading.name()).collect();
        match failure {
            None => text.end_line(),
            Some((_, CaseResult::Missing(what))) => {
                text.line(Tone::Plain, format_args!(" {}", printable(what)))
            }
            Some(_) if !names.is_empty() => {
                text.line(Tone::Plain, format_args!(" Every answer fits {}.", names.join(" with ")))
            }
            Some((_, answer)) => {
                text.line(Tone::Plain, " No known misreading fits these answers.");
                if example.is_none()
                    && let Some(error_message) = answer.error_message()
                {
                    text.line(Tone::Plain, format_args!("  {}", printable(error_message)));
                }
            }
        }
        for misreading in misreadings {
            if !explained.contains(misreading) {
                explained.push(*misreading);
                text.line(Tone::Plain, format_args!("  {}", misreading.explanation()));
            }
        }
        if let Some(example) = example {
            example.draw(&mut text);
        }
    }
    text
}
