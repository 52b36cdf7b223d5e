//! The CSV of a class's marks, and what would be lost by writing it over an earlier one.

use std::collections::{BTreeMap, BTreeSet};

use super::Item;
use crate::base::problem::Problem;
use crate::base::words::{joined, quoted};
use crate::marking::platforms::Identity;
use crate::marking::platforms::sheet::{self, Sheet, text_cell, text_in, value_of};
use crate::marking::{INCOMPLETE, Mark};
use crate::view::printable;

const FIRST_HEADINGS: [&str; 3] = ["name", "score", "out_of"];
const LAST_HEADINGS: [&str; 2] = ["misreadings", "attention"];
/// A table has these last if its students come from a platform.
const PLATFORM_HEADINGS: [&str; 2] = ["id", "late"];

/// Whether every table may have this heading, whatever its exercise and its scheme.
pub fn is_fixed_heading(name: &str) -> bool {
    [&FIRST_HEADINGS[..], &LAST_HEADINGS, &PLATFORM_HEADINGS]
        .concat()
        .contains(&name)
}

pub fn to_csv(marks: &[Mark]) -> Result<Vec<u8>, Problem> {
    let headings = marks
        .iter()
        .take(1)
        .flat_map(|mark| &mark.columns)
        .map(|(heading, _)| heading.as_str());
    let has_ids = marks.iter().any(|mark| mark.student.id.is_some());
    let platform_headings = PLATFORM_HEADINGS.into_iter().filter(|_| has_ids);
    let headings = FIRST_HEADINGS
        .into_iter()
        .chain(headings)
        .chain(LAST_HEADINGS)
        .chain(platform_headings);
    let mut rows = vec![headings.map(text_cell).collect()];
    for mark in marks {
        let first = [
            name_cell(&mark.student.name),
            mark.score().to_string(),
            mark.out_of().to_string(),
        ];
        let attention: BTreeSet<&str> = mark
            .attention
            .iter()
            .map(|one| one.code.name())
            .chain(mark.is_incomplete().then_some(INCOMPLETE))
            .collect();
        let mut last = vec![mark.misreadings.join(" "), joined(attention, " ")];
        if has_ids {
            let late = mark
                .student
                .late
                .map_or("", |is_late| if is_late { "yes" } else { "no" });
            last.extend([
                name_cell(mark.student.id.as_deref().unwrap_or_default()),
                late.into(),
            ]);
        }
        let columns = mark.columns.iter().map(|(_, value)| value.clone());
        rows.push(first.into_iter().chain(columns).chain(last).collect());
    }
    sheet::to_csv(rows)
}

/// A name stays on one line.
fn name_cell(name: &str) -> String {
    text_cell(&printable(name))
}

/// A table that `grade` wrote, and that a spreadsheet may have saved again.
pub struct EarlierTable(Sheet);

impl EarlierTable {
    /// `None` if the bytes are no table of marks.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let is_table = |sheet: &Sheet| {
            sheet
                .row(0)
                .take(FIRST_HEADINGS.len())
                .eq(FIRST_HEADINGS)
                .then_some(())
        };
        Sheet::read(bytes, is_table).map(|(sheet, ())| Self(sheet))
    }

    /// Describes each row and column that a new table, with a row for each of `students` and the
    /// exercise's `headings`, would not have. Without those, any column with a heading may go.
    pub fn losses(&self, students: &[&Identity], headings: Option<&[String]>) -> Vec<String> {
        let lost = self
            .owners(students)
            .into_iter()
            .filter(|(_, owner)| owner.is_none());
        let rows = lost.map(|(row, _)| match self.0.cell((row, 0)) {
            "" => "a row without a name".into(),
            name => format!("the row {}", quoted(name)),
        });
        rows.chain(self.added_columns(
            students.iter().any(|student| student.id.is_some()),
            headings,
        ))
        .collect()
    }

    /// What the table says of each of `students`.
    pub fn items(&self, students: &[&Identity]) -> Vec<Item> {
        let mut items = Vec::new();
        for (row, owner) in self.owners(students) {
            let Some(student) = owner.map(Identity::key) else {
                continue;
            };
            let headings = self
                .0
                .row(0)
                .enumerate()
                .filter(|(_, heading)| !["", "name", "id"].contains(heading));
            items.extend(headings.map(|(column, heading)| {
                Item::of_cell(&student, heading, self.0.cell((row, column)), row)
            }));
        }
        items
    }

    /// Each row that is not empty, with its student. Where there are ids, a name alone is not
    /// enough.
    fn owners<'a>(&self, students: &[&'a Identity]) -> Vec<(usize, Option<&'a Identity>)> {
        let id_column = self.0.row(0).position(|heading| heading == "id");
        // A spreadsheet may drop the apostrophe of `name_cell` when it saves, and the zeros before
        // a number.
        let plain = |cell: &str| value_of(cell.trim().trim_start_matches('\''));
        let mut unseen = BTreeMap::<_, Vec<&Identity>>::new();
        for &student in students {
            let id = plain(&name_cell(student.id.as_deref().unwrap_or_default()));
            let name = if id.is_empty() || student.doubt.is_some() {
                plain(&name_cell(&student.name))
            } else {
                String::new()
            };
            unseen.entry((id, name)).or_default().insert(0, student);
        }
        let mut owner = |row: usize| {
            let id = id_column
                .map(|column| plain(self.0.cell((row, column))))
                .unwrap_or_default();
            let keys = [
                (id.clone(), plain(self.0.cell((row, 0)))),
                (id, String::new()),
            ];
            keys.iter().find_map(|key| unseen.get_mut(key)?.pop())
        };
        let rows = (1..self.0.height()).filter(|&row| self.0.row(row).any(|cell| !cell.is_empty()));
        rows.map(|row| (row, owner(row))).collect()
    }

    fn added_columns(&self, has_ids: bool, headings: Option<&[String]>) -> Vec<String> {
        let own = headings.into_iter().flatten().map(String::as_str);
        let mut unseen: Vec<&str> = FIRST_HEADINGS
            .into_iter()
            .chain(own)
            .chain(LAST_HEADINGS)
            .collect();
        if has_ids {
            unseen.extend(PLATFORM_HEADINGS);
        }
        let width = (0..self.0.height())
            .map(|row| self.0.row(row).count())
            .max()
            .unwrap_or_default();
        let mut added = Vec::new();
        for column in 0..width {
            let heading = text_in(self.0.cell((0, column)));
            if let Some(index) = unseen.iter().position(|&own| own == heading) {
                unseen.remove(index);
            } else if !heading.is_empty() {
                added.extend(headings.map(|_| format!("the column {}", quoted(heading))));
            } else if (1..self.0.height()).any(|row| !self.0.cell((row, column)).is_empty()) {
                added.push(format!("what is written in column {}", column + 1));
            }
        }
        added
    }
}
