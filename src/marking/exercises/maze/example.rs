//! One case with a program's answer to it, as a student is shown them.

use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use super::shrink::shrink;
use super::{Case, CaseResult, Effort, PRINTED_LINES, Run, Submission};
use crate::base::words::brief;
use crate::marking::Passage;
use crate::view::{StyledText, Tone, printable};

/// Three mazes that would be wider than this side by side are drawn under each other.
const MAX_WIDTH: usize = 100;

/// The maze, the expected answer and the program's answer.
#[derive(Clone, Serialize, Deserialize)]
pub struct Example {
    pub part: u8,
    pub maze: Vec<String>,
    pub moves: Vec<String>,
    pub expected: Vec<String>,
    pub got: Option<Vec<String>>,
    error: Option<String>,
    source_line: Option<String>,
    printed: Vec<String>,
    first_wrong_move: Option<usize>,
    /// A gridplay script that plays the case by the rules.
    script: String,
}

/// In a list of moves, the number of the first one after which the program's maze is wrong.
pub fn first_wrong_move(
    case: &Case,
    answer: &CaseResult,
    submission: &dyn Submission,
) -> Option<usize> {
    let count = case.played_moves().len();
    if count < 2 || answer.is_right_for(case) {
        return None;
    }
    let mut number = count;
    for played in 1..count {
        let shorter = case.with_first_moves(played);
        let result = submission.run(&shorter, Effort::Brief).result;
        // A brief run may be cut short although the program is right, so it proves nothing then.
        if result.has_run_out() && !answer.has_run_out() {
            return None;
        }
        if !result.is_right_for(&shorter) {
            number = played;
            break;
        }
    }
    // A program that gives no maze even for one move may not have got as far as the moves.
    (number > 1 || matches!(answer, CaseResult::Maze(_))).then_some(number)
}

/// Whether two answers fail in the same way: both as a wrong maze, by running out, or with the same
/// error.
pub fn is_same_failure(one: &CaseResult, other: &CaseResult) -> bool {
    match (one, other) {
        // What follows the place of an error often names a row or a cell, which differs from case
        // to case.
        (CaseResult::Failed(one), CaseResult::Failed(other)) => gist(one) == gist(other),
        _ => discriminant(one) == discriminant(other) || (one.has_run_out() && other.has_run_out()),
    }
}

/// The place of an error, as in `play.js:7`, or else its first two words.
fn gist(message: &str) -> Vec<&str> {
    message.split_whitespace().take(2).collect()
}

impl Example {
    /// Shrinks a failed case. Shrinking runs with a low limit, so if the small case does not also
    /// fail in the same way with the full limit, the example is the original case.
    pub fn smallest(case: &Case, run: &Run, submission: &dyn Submission) -> Self {
        let fails_alike = |case: &Case, got: &Run| {
            is_same_failure(&got.result, &run.result) && !got.result.is_right_for(case)
        };
        let small = shrink(case, |smaller| {
            fails_alike(smaller, &submission.run(smaller, Effort::Brief))
        });
        let got = submission.run(&small, Effort::Full);
        if fails_alike(&small, &got) {
            Self::new(&small, &got, submission)
        } else {
            Self::new(case, run, submission)
        }
    }

    pub fn new(case: &Case, run: &Run, submission: &dyn Submission) -> Self {
        let maze = case.rows();
        let moves = Case::letters(case.played_moves());
        let (rows, cols) = case.size();
        let mover = match case.pieces.players[..] {
            [(first, _), _, ..] if !case.part.has_turns() => format!(" as {first}"),
            _ => String::new(),
        };
        let script = format!(
            "maze layout {{ {} }}; maze moves {}{mover}",
            maze.join(" "),
            moves.join(",")
        );
        // An answer that is far larger than the maze is cut short.
        let got = match &run.result {
            CaseResult::Maze(got) => Some(
                got.iter()
                    .take(2 * rows)
                    .map(|row| brief(row, 2 * cols + 20).into())
                    .collect(),
            ),
            _ => None,
        };
        let mut printed: Vec<String> = run
            .printed
            .iter()
            .take(PRINTED_LINES)
            .map(|line| brief(line, 160).into())
            .collect();
        if run.printed.len() > PRINTED_LINES {
            printed.push("…".into());
        }
        Self {
            part: case.part.number(),
            expected: case.expected(),
            got,
            error: run.result.error_message().map(String::from),
            source_line: run.source_line.clone(),
            printed,
            first_wrong_move: first_wrong_move(case, &run.result, submission),
            maze,
            moves: moves.into_iter().map(String::from).collect(),
            script,
        }
    }

    /// Whether a student would see the same maze, moves and answer in both.
    pub fn repeats(&self, other: &Self) -> bool {
        (&self.maze, &self.moves, &self.got, &self.error)
            == (&other.maze, &other.moves, &other.got, &other.error)
    }

    pub fn passage(&self) -> Passage {
        let mut text = StyledText::default();
        self.draw(&mut text);
        Passage {
            picture: None,
            undecided: Vec::new(),
            text,
            example: serde_json::to_value(self).ok(),
        }
    }

    pub fn draw(&self, text: &mut StyledText) {
        text.append(&self.moves_text());
        text.end_line();
        text.figure(|text| self.draw_mazes(text));
        text.append(&self.failure_text());
        text.figure(|text| {
            text.line(
                Tone::Accent,
                format_args!("\n  gridplay run -e '{}'\n", self.script),
            )
        });
    }

    /// What comes before the mazes.
    pub fn moves_text(&self) -> StyledText {
        let mut text = StyledText::of_line(
            Tone::Plain,
            format_args!("\n  Moves: {}", self.moves.join(",")),
        );
        if let Some(number) = self.first_wrong_move {
            let letter = &self.moves[number - 1];
            text.line(
                Tone::Plain,
                format_args!("  The program is first wrong after move {number} ({letter})."),
            );
        }
        text
    }

    /// What comes after the mazes: the program's error, and what it printed.
    pub fn failure_text(&self) -> StyledText {
        let mut text = StyledText::default();
        if let Some(error) = &self.error {
            text.line(Tone::Bad, format_args!("\n  {}", printable(error)));
        }
        if !self.printed.is_empty() || self.source_line.is_some() {
            text.figure(|text| self.draw_source_and_output(text));
        }
        text
    }

    fn draw_source_and_output(&self, text: &mut StyledText) {
        if let Some(line) = &self.source_line {
            text.line(Tone::Plain, format_args!("    {}", printable(line)));
        }
        if !self.printed.is_empty() {
            text.line(Tone::Plain, "\n  It printed:");
        }
        for line in &self.printed {
            text.line(Tone::Plain, format!("    {}", printable(line)).trim_end());
        }
    }

    fn draw_mazes(&self, text: &mut StyledText) {
        let width = self.maze.first().map_or(0, String::len).max(8) + 3;
        let got = self.got.as_deref().unwrap_or_default();
        let row_of = |rows: &[String], index: usize| {
            rows.get(index)
                .map_or(String::new(), |row| printable(row).into())
        };
        let tone_of = |index| {
            if got.get(index) == self.expected.get(index) {
                Tone::Plain
            } else {
                Tone::Bad
            }
        };
        if 3 * width > MAX_WIDTH {
            let mut draw = |heading: &str, rows: &[String], tone_of: &dyn Fn(usize) -> Tone| {
                text.line(Tone::Strong, heading);
                for (index, row) in rows.iter().enumerate() {
                    text.line(tone_of(index), format_args!("  {}", printable(row)));
                }
            };
            draw("  maze", &self.maze, &|_| Tone::Plain);
            draw("\n  expected", &self.expected, &|_| Tone::Plain);
            draw("\n  got", got, &tone_of);
            return;
        }
        text.line(
            Tone::Strong,
            format_args!("  {:<width$}{:<width$}got", "maze", "expected"),
        );
        for index in 0..self.maze.len().max(got.len()) {
            let [before, expected, got] =
                [&self.maze, &self.expected, got].map(|rows| row_of(rows, index));
            text.show(
                Tone::Plain,
                format_args!("  {before:<width$}{expected:<width$}"),
            );
            text.show(tone_of(index), got);
            text.trim_end();
            text.end_line();
        }
    }
}
