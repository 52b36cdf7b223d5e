//! The CSV of a class's marks, and what would be lost by writing it over an earlier one.

use std::collections::BTreeSet;

use crate::base::words::{joined, quoted};
use crate::marking::class::Identity;
use crate::marking::{INCOMPLETE, Mark};
use crate::view::printable;

const FIRST_HEADINGS: [&str; 3] = ["name", "score", "out_of"];
const LAST_HEADINGS: [&str; 2] = ["misreadings", "attention"];
/// A table has these last if its students come from a platform.
const PLATFORM_HEADINGS: [&str; 2] = ["id", "late"];
/// The headings of [`Mark::columns`] for solutions. A table has those of the parts that had cases.
const PART_HEADINGS: [&str; 4] = ["part 1", "part 2", "part 3", "part 4"];
/// The headings of [`Mark::columns`] for hand-ins of a lesson.
const LESSON_HEADINGS: [&str; 2] = ["helped", "shown"];
/// The headings of [`Mark::columns`] for web pages.
const PAGE_HEADINGS: [&str; 2] = ["failed", "undecided"];

pub fn to_csv(marks: &[Mark]) -> csv::Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    let headings = marks.iter().take(1).flat_map(|mark| &mark.columns).map(|(heading, _)| heading.as_str());
    let has_ids = marks.iter().any(|mark| mark.student.id.is_some());
    let platform_headings = PLATFORM_HEADINGS.into_iter().filter(|_| has_ids);
    table.write_record(
        FIRST_HEADINGS.into_iter().chain(headings).chain(LAST_HEADINGS).chain(platform_headings),
    )?;
    for mark in marks {
        let first = [name_cell(&mark.student.name), mark.score().to_string(), mark.out_of().to_string()];
        let attention: BTreeSet<&str> = mark
            .attention
            .iter()
            .map(|one| one.code.name())
            .chain(mark.is_incomplete().then_some(INCOMPLETE))
            .collect();
        let mut last = vec![mark.misreadings.join(" "), joined(attention, " ")];
        if has_ids {
            let late = mark.student.late.map_or("", |is_late| if is_late { "yes" } else { "no" });
            last.extend([name_cell(mark.student.id.as_deref().unwrap_or_default()), late.into()]);
        }
        table.write_record(first.iter().chain(mark.columns.iter().map(|(_, value)| value)).chain(&last))?;
    }
    let bytes = table.into_inner().map_err(|error| error.into_error())?;
    // Without a byte order mark, Excel reads the file in the computer's legacy encoding.
    Ok(if bytes.is_ascii() { bytes } else { ["\u{feff}".as_bytes(), &bytes].concat() })
}

fn name_cell(name: &str) -> String {
    // A spreadsheet would run a name that starts with one of these signs as a formula.
    let escape = if name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{escape}{}", printable(name))
}

/// A table that `grade` wrote, and that a spreadsheet may have saved again.
pub struct EarlierTable {
    headings: csv::StringRecord,
    rows: Vec<csv::StringRecord>,
}

impl EarlierTable {
    /// `None` if the bytes are no table of marks.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        // A byte order mark overrides either encoding. Excel's plain "CSV" is in Windows-1252 in the West.
        let is_utf8 = str::from_utf8(bytes).is_ok();
        let (text, ..) = if is_utf8 { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 }.decode(bytes);
        b",;\t".iter().find_map(|&delimiter| {
            let mut reader =
                csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(text.as_bytes());
            let headings = reader.headers().ok()?.clone();
            if !headings.iter().take(FIRST_HEADINGS.len()).eq(FIRST_HEADINGS) {
                return None;
            }
            Some(Self { headings, rows: reader.records().collect::<Result<_, _>>().ok()? })
        })
    }

    /// Describes each row and column that a new table, with a row for each of `students`, would not have.
    pub fn losses(&self, students: &[&Identity]) -> Vec<String> {
        let has_ids = students.iter().any(|student| student.id.is_some());
        [self.lost_rows(students), self.added_columns(has_ids)].concat()
    }

    fn lost_rows(&self, students: &[&Identity]) -> Vec<String> {
        let mut new_rows: Vec<String> = students.iter().map(|student| name_cell(&student.name)).collect();
        let mut lost = Vec::new();
        for row in self.rows.iter().filter(|row| row.iter().any(is_filled)) {
            let name = row.get(0).unwrap_or_default();
            // A spreadsheet may drop the apostrophe of `name_cell` when it saves.
            match new_rows.iter().position(|new| new == name || *new == name_cell(name)) {
                Some(index) => drop(new_rows.remove(index)),
                None if is_filled(name) => lost.push(format!("the row {}", quoted(name))),
                None => lost.push("a row without a name".into()),
            }
        }
        lost
    }

    fn added_columns(&self, has_ids: bool) -> Vec<String> {
        // The first of these headings tells what was marked.
        let kinds: [&[&str]; 3] = [&PART_HEADINGS, &LESSON_HEADINGS, &PAGE_HEADINGS];
        let kind_of = |heading| kinds.into_iter().find(|kind| kind.contains(&heading));
        let middle = self.headings.iter().find_map(kind_of).unwrap_or_default();
        let mut unseen = [&FIRST_HEADINGS[..], middle, &LAST_HEADINGS].concat();
        if has_ids {
            unseen.extend(PLATFORM_HEADINGS);
        }
        let width = self.rows.iter().map(csv::StringRecord::len).fold(self.headings.len(), usize::max);
        let mut added = Vec::new();
        for column in 0..width {
            let heading = self.headings.get(column).unwrap_or_default();
            if let Some(index) = unseen.iter().position(|&own| own == heading) {
                unseen.remove(index);
            } else if is_filled(heading) {
                added.push(format!("the column {}", quoted(heading)));
            } else if self.rows.iter().filter_map(|row| row.get(column)).any(is_filled) {
                added.push(format!("what is written in column {}", column + 1));
            }
        }
        added
    }
}

fn is_filled(cell: &str) -> bool {
    !cell.trim().is_empty()
}
