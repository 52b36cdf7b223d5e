//! What a person is told about a roster that has been filled in.

use std::collections::BTreeMap;

use super::matching::Match;
use super::{Fate, Roster};
use crate::base::encoding::Encoding;
use crate::base::words::{counted, joined};
use crate::marking::Mark;
use crate::marking::platforms::Platform;
use crate::marking::platforms::sheet::{Position, number_in};
use crate::view::{StyledText, Tone, printable};

impl Roster {
    pub(super) fn report(
        &self,
        marks: &[Mark],
        column: usize,
        numbers: &BTreeMap<Position, String>,
    ) -> StyledText {
        let heading = printable(self.heading(column));
        let out_of = marks.first().map(Mark::out_of).unwrap_or_default();
        let mut text = StyledText::of_line(
            Tone::Plain,
            format_args!(
                "\nFilled in {} out of {out_of} under `{heading}`.",
                counted(numbers.len(), "mark")
            ),
        );
        if let Some(worth) = self.worth(column).filter(|&worth| worth != out_of) {
            text.line(
                Tone::Caution,
                format_args!("The column is out of {worth}, but the marks are out of {out_of}."),
            );
        }
        let mut list = |title: &str, items: Vec<String>| {
            if !items.is_empty() {
                text.line(Tone::Caution, title);
            }
            items
                .iter()
                .for_each(|item| text.line(Tone::Plain, format_args!("  {}", printable(item))));
        };
        let absent = self
            .student_rows()
            .filter(|row| self.has_student(*row) && !self.handed_in.contains(row));
        list(
            "No submission, so the mark is left as it was:",
            absent.map(|row| self.who(row)).collect(),
        );
        let fates = self.fates(marks, column);
        for (fate, why) in [
            (Fate::Excused, "The student is excused"),
            (Fate::Incomplete, "The mark is incomplete"),
            (Fate::MayBeOurFault, "The mark may be gridplay's fault"),
        ] {
            let rows = fates.iter().filter(|(.., other)| *other == fate);
            let listed =
                rows.map(|&(row, mark, _)| format!("{}, with {}", self.who(row), mark.score()));
            list(
                &format!("{why}, so the cell is left as it was:"),
                listed.collect(),
            );
        }
        let submissions = |is_wanted: fn(&Match, bool) -> bool| {
            let all = marks.iter().zip(&self.matches).zip(self.certainty(marks));
            let wanted = all.filter(|((_, found), is_certain)| is_wanted(found, *is_certain));
            let described = |((mark, _), _): ((&Mark, _), _)| {
                let incomplete = if mark.is_incomplete() {
                    ", incomplete"
                } else {
                    ""
                };
                format!(
                    "{}, with {}{incomplete}",
                    mark.student.described(),
                    mark.score()
                )
            };
            wanted.map(described).collect()
        };
        list(
            "Not on the roster:",
            submissions(|found, is_certain| found.rows.is_empty() && is_certain),
        );
        list(
            "It is not clear whose work this is, so no cell is filled in:",
            submissions(|_, is_certain| !is_certain),
        );
        let replaced = numbers.iter().filter_map(|(&at, new)| self.change(at, new));
        list("Had another mark:", replaced.collect());
        let is_unusual = self.sheet.delimiter == b'\t'
            || matches!(self.sheet.encoding, Encoding::Utf16Le | Encoding::Utf16Be);
        match self.layout.platform {
            Some(Platform::Canvas) if is_unusual => text.line(
                Tone::Caution,
                "The sheet keeps its format, which Canvas may refuse. If it does, save the sheet as CSV in UTF-8.",
            ),
            Some(Platform::Moodle) => text.line(
                Tone::Plain,
                "Upload the worksheet before any feedback files. After them, Moodle passes over its marks.",
            ),
            _ => {}
        }
        text
    }

    fn who(&self, row: usize) -> String {
        let names = self
            .layout
            .names
            .iter()
            .map(|&column| self.sheet.cell((row, column)));
        let id = Some(self.id(row))
            .filter(|id| !id.is_empty())
            .map(|id| format!("({id})"));
        joined(names.chain(id.as_deref()), " ").trim().into()
    }

    fn change(&self, at: Position, new: &str) -> Option<String> {
        let old = self.sheet.cell(at);
        // Blackboard has this in place of a mark that is still to come.
        let is_mark = !old.is_empty() && !old.starts_with("Needs ");
        (is_mark && number_in(old) != number_in(new))
            .then(|| format!("{}: {old} is now {new}", self.who(at.0)))
    }
}
