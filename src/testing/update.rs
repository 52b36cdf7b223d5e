//! `test --update`: rewrites the values in failed expectations, and not a byte around them.

use std::ops::Range;

use crate::base::words::joined;
use crate::interp::Truth;
use crate::lang::{Cond, TokenKind, tokens};

type Edit = (Range<usize>, String);

pub struct Edits<'a> {
    text: &'a str,
    /// In the order of the text, because that is the order in which statements outside loops run.
    edits: Vec<Edit>,
}

impl<'a> Edits<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, edits: Vec::new() }
    }

    /// Makes the expectation at `span` say the truth. Returns whether that could be done safely.
    pub fn rewrite(&mut self, span: Range<usize>, truth: &Truth) -> bool {
        let statement = &self.text[span.clone()];
        let is_computed = || statement.contains(['$', '(']);
        let edits = match truth {
            Truth::Code(code) => word_ranges(statement).nth(2).map(|word| vec![(word, code.to_string())]),
            Truth::Cond(Cond::Board(picture) | Cond::MazeBoard(picture)) => {
                self.rows(span.clone(), &picture.rows)
            }
            Truth::Cond(_) if is_computed() => None,
            Truth::Cond(cond @ (Cond::Not(_) | Cond::BoxedIn | Cond::MazeSolved)) => word_ranges(statement)
                .nth(1)
                .map(|first| vec![(first.start..statement.len(), cond.to_string())]),
            Truth::Cond(cond) => Some(last_values(statement, cond)),
        };
        let shifted = |(range, text): Edit| (span.start + range.start..span.start + range.end, text);
        edits.map(|edits| self.edits.extend(edits.into_iter().map(shifted))).is_some()
    }

    /// Replaces a picture row by row, so that comments between the rows stay where they are.
    fn rows(&self, span: Range<usize>, rows: &[String]) -> Option<Vec<Edit>> {
        let statement = &self.text[span.clone()];
        let open = tokens(statement).find(|token| token.kind == TokenKind::Open)?.range.end;
        let old: Vec<Range<usize>> = word_ranges(statement).filter(|word| word.start >= open).collect();
        let has_commas = old.iter().any(|row| statement[row.clone()].contains(','));
        let styled = |row: &String| if has_commas { joined(row.chars(), ",") } else { row.clone() };

        let mut edits = Vec::new();
        for (index, range) in old.iter().enumerate() {
            let new = rows.get(index).map(styled);
            if new.as_ref().is_none_or(|new| !new.eq_ignore_ascii_case(&statement[range.clone()])) {
                let start = if new.is_some() {
                    range.start
                } else {
                    statement[..range.start].trim_end_matches([' ', '\t']).len()
                };
                edits.push((start..range.end, new.unwrap_or_default()));
            }
        }
        if let Some(added) = rows.get(old.len()..).filter(|added| !added.is_empty()) {
            let end = old.last().map_or(open, |last| last.end);
            let is_on_one_line = !statement.contains(['\n', '\r']);
            let line_end = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
            let gap = match old.last() {
                Some(_) if is_on_one_line => " ".to_owned(),
                Some(last) => format!("{line_end}{}", self.indent_at(span.start + last.start)),
                None => format!("{line_end}{}  ", self.indent_at(span.start)),
            };
            let text: String = added.iter().map(|row| format!("{gap}{}", styled(row))).collect();
            edits.push(match statement[end..].find(['\n', '\r']) {
                Some(rest_of_line) => (end + rest_of_line..end + rest_of_line, text),
                None if old.is_empty() && statement[end..].trim() == "}" => {
                    (end..statement.len() - 1, format!("{text}{line_end}{}", self.indent_at(span.start)))
                }
                None => (end..end, text),
            });
        }
        Some(edits)
    }

    fn indent_at(&self, offset: usize) -> &'a str {
        let line = self.text[..offset].rsplit(['\n', '\r']).next().unwrap_or_default();
        &line[..line.len() - line.trim_start().len()]
    }

    pub fn applied(self) -> Option<(String, String)> {
        if self.edits.is_empty() {
            return None;
        }
        let (mut updated, mut done) = (String::new(), 0);
        for (range, text) in &self.edits {
            updated += &self.text[done..range.start];
            updated += text;
            done = range.end;
        }
        updated += &self.text[done..];

        let diff = similar::TextDiff::from_lines(self.text, updated.as_str());
        let diff = diff.unified_diff().context_radius(1).missing_newline_hint(false).to_string();
        Some((updated, diff))
    }
}

fn word_ranges(statement: &str) -> impl Iterator<Item = Range<usize>> {
    tokens(statement)
        .filter(|token| matches!(token.kind, TokenKind::Head | TokenKind::Word))
        .map(|token| token.range)
}

/// A condition's values stand last: two for a place, and otherwise one.
fn last_values(statement: &str, truth: &Cond) -> Vec<Edit> {
    let count = if matches!(truth, Cond::User(_) | Cond::MazePlayer(..)) { 2 } else { 1 };
    let old = statement
        .rsplit(|symbol: char| symbol.is_whitespace() || symbol == ',' || symbol == '=')
        .filter(|value| !value.is_empty());
    let range_of = |value: &str| {
        let start = nom::Offset::offset(statement, value);
        start..start + value.len()
    };
    let truth = truth.to_string();
    let mut edits: Vec<Edit> =
        old.map(range_of).zip(truth.rsplit(' ').map(String::from)).take(count).collect();
    edits.reverse();
    edits
}
