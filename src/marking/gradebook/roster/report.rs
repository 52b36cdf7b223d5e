//! What a person is told about a roster that has been filled in, and about an earlier one that it replaces.

use std::collections::{BTreeMap, BTreeSet};

use super::{Roster, number_in, parse};
use crate::base::encoding::Encoding;
use crate::base::words::{counted, joined, quoted};
use crate::marking::Mark;
use crate::marking::class::Platform;
use crate::marking::gradebook::sheet::Position;
use crate::view::{StyledText, Tone, printable};

impl Roster {
    pub(super) fn report(
        &self,
        marks: &[Mark],
        column: usize,
        numbers: &BTreeMap<Position, String>,
        scaler: &str,
    ) -> StyledText {
        let heading = printable(self.heading(column));
        let mut text = StyledText::of_line(
            Tone::Plain,
            format_args!("\nFilled in {} under `{heading}`.", counted(numbers.len(), "mark")),
        );
        let maximum = numbers.keys().next().and_then(|&at| number_in(self.layout.maximum(&self.sheet, at)?));
        if let Some((maximum, mark)) =
            maximum.zip(marks.first()).filter(|(maximum, mark)| *maximum > 0.0 && *maximum != mark.out_of())
        {
            let advice = format!(
                "The column is out of {maximum}, but the marks are out of {}. To scale them, set {scaler} to {maximum}.",
                mark.out_of()
            );
            text.line(Tone::Caution, advice);
        }
        let mut list = |what: &str, items: Vec<String>| text.append(&titled_list(what, &items));
        let matched: BTreeSet<&usize> = self.rows.iter().flatten().collect();
        let is_student = |&row: &usize| {
            let has_email =
                self.layout.email.is_some_and(|column| self.sheet.cell((row, column)).contains('@'));
            has_email || !self.layout.id_in(self.sheet.cell((row, self.layout.id))).is_empty()
        };
        let absent = (self.layout.heading_row + 1..self.sheet.height())
            .filter(is_student)
            .filter(|row| !matched.contains(row));
        list("No submission, so the mark is left as it was:", absent.map(|row| self.who(row)).collect());
        let incomplete = self.marked_rows().filter(|&(student, _)| marks[student].is_incomplete());
        list(
            "The mark is incomplete, so the cell is left as it was:",
            incomplete.map(|(_, row)| self.who(row)).collect(),
        );
        let unlisted = marks.iter().zip(&self.rows).filter(|(_, rows)| rows.is_empty());
        list(
            "Not on the roster:",
            unlisted
                .map(|(mark, _)| {
                    format!(
                        "{}, with {}{}",
                        mark.student.described(),
                        mark.score(),
                        if mark.is_incomplete() { ", incomplete" } else { "" }
                    )
                })
                .collect(),
        );
        list(
            "Several submissions have this id, so the mark is left as it was:",
            self.contested.iter().map(|&row| self.who(row)).collect(),
        );
        let replaced = numbers.iter().filter_map(|(&at, new)| self.change(at.0, self.sheet.cell(at), new));
        list("Had another mark:", replaced.collect());
        if self.layout.platform == Some(Platform::Canvas)
            && (self.sheet.delimiter == b'\t'
                || matches!(self.encoding, Encoding::Utf16Le | Encoding::Utf16Be))
        {
            text.line(Tone::Caution, "The sheet keeps its format, which Canvas may refuse. If it does, save the sheet as CSV in UTF-8.");
        }
        text
    }

    fn who(&self, row: usize) -> String {
        let names = self.layout.names.iter().map(|&column| self.sheet.cell((row, column)));
        let id = Some(self.id(row)).filter(|id| !id.is_empty()).map(|id| format!("({id})"));
        joined(names.chain(id.as_deref()), " ").trim().into()
    }

    /// Describes each cell of an earlier sheet that this one would not have, but for those that get a mark.
    /// `None` if that sheet is no roster.
    /// `marks` is empty while they are not known yet.
    pub fn losses(&self, earlier: &[u8], column: usize, marks: &[Mark]) -> Option<Vec<String>> {
        let (earlier, _) = parse(earlier)?;
        let filled: BTreeSet<Position> = self
            .marked_rows()
            .filter(|&(student, _)| !marks.get(student).is_some_and(Mark::is_incomplete))
            .map(|(_, row)| (row, column))
            .collect();
        let is_lost = |&at: &Position| {
            let (old, new) = (earlier.cell(at), self.sheet.cell(at));
            // A spreadsheet writes numbers in its own way when it saves.
            let is_kept = old == new || number_in(old).is_some_and(|old| Some(old) == number_in(new));
            !old.is_empty() && !is_kept && !filled.contains(&at)
        };
        let cells = (0..earlier.height())
            .flat_map(|row| (0..earlier.row(row).count()).map(move |column| (row, column)));
        Some(
            cells
                .filter(is_lost)
                .map(|at| format!("{} in row {}", quoted(earlier.cell(at)), at.0 + 1))
                .collect(),
        )
    }

    /// Describes each mark of an earlier sheet that differs in a later one. A person may have set it by hand.
    pub fn changed_marks(&self, earlier: &[u8], later: &[u8], column: usize) -> Vec<String> {
        let (Some((earlier, _)), Some((later, _))) = (parse(earlier), parse(later)) else {
            return Vec::new();
        };
        self.marked_rows()
            .filter_map(|(_, row)| self.change(row, earlier.cell((row, column)), later.cell((row, column))))
            .collect()
    }

    fn change(&self, row: usize, old: &str, new: &str) -> Option<String> {
        // Blackboard has this in place of a mark that is still to come.
        let is_mark = !old.is_empty() && !old.starts_with("Needs ");
        (is_mark && number_in(old) != number_in(new))
            .then(|| format!("{}: {old} is now {new}", self.who(row)))
    }
}

/// Nothing if there is no item.
pub fn titled_list(title: &str, items: &[String]) -> StyledText {
    let mut text = StyledText::default();
    if !items.is_empty() {
        text.line(Tone::Caution, printable(title));
    }
    items.iter().for_each(|item| text.line(Tone::Plain, format_args!("  {}", printable(item))));
    text
}
