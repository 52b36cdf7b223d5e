//! A platform's sheet of students, and filling in their marks.

mod report;

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use super::layout::{Layout, title};
use super::sheet::{Position, Sheet};
use crate::base::code::ErrorCode;
use crate::base::encoding::Encoding;
use crate::base::problem::Problem;
use crate::base::words::{listed, quoted};
use crate::files::decoded;
use crate::marking::Mark;
use crate::marking::class::{Class, Identity, Platform};
use crate::view::StyledText;
pub use report::titled_list;

/// The size of a roster. That is a hundred marks for each of 10,000 students.
const ROSTER_MB: usize = 8;

/// A roster whose rows have been matched with a class.
pub struct Roster {
    sheet: Sheet,
    encoding: Encoding,
    layout: Layout,
    /// The rows of each student of the class, in its order. A team has several, and some students have none.
    rows: Vec<Vec<usize>>,
    /// The column that students were matched by.
    id_column: usize,
    /// The rows that more than one submission claims. They get no mark.
    contested: BTreeSet<usize>,
}

fn unusable(message: String) -> Problem {
    Problem::new(ErrorCode::Io, message)
}

/// Reads a sheet with whichever delimiter gives it the headings of a roster.
fn parse(bytes: &[u8]) -> Option<(Sheet, Layout)> {
    let mut text = Vec::new();
    decoded(bytes).read_to_end(&mut text).ok()?;
    b",;\t".iter().find_map(|&delimiter| {
        let sheet = Sheet::parse(&text, delimiter);
        Layout::of(&sheet).map(|layout| (sheet, layout))
    })
}

pub fn is_roster(bytes: &[u8]) -> bool {
    bytes.len() <= ROSTER_MB << 20 && parse(bytes).is_some()
}

impl Roster {
    /// Errors call the roster `name`.
    pub fn new(bytes: &[u8], name: &str, class: &Class) -> Result<Self, Problem> {
        if bytes.len() > ROSTER_MB << 20 {
            return Err(Problem::new(
                ErrorCode::Limit,
                format!("{name} is larger than the limit of {ROSTER_MB} MB for a roster"),
            ));
        }
        let (sheet, layout) = parse(bytes).ok_or_else(|| {
            let is_workbook = bytes.starts_with(b"PK") || bytes.starts_with(b"\xd0\xcf");
            let help = if is_workbook {
                "save the workbook as CSV"
            } else {
                "give the gradebook or worksheet that the platform exports"
            };
            unusable(format!("{name} is no roster: its first row names no column of ids")).with_help(help)
        })?;
        let id_column = match (class.platform, layout.platform) {
            (Some(ours), Some(theirs)) if ours != theirs => layout.student_number.filter(|_| ours == Platform::Gradescope).ok_or_else(|| {
                unusable(format!("{name} is from {theirs} and the download is from {ours}, so their ids do not go together"))
            })?,
            _ => layout.id,
        };
        let mut roster = Self {
            sheet,
            encoding: Encoding::of(bytes),
            layout,
            rows: Vec::new(),
            id_column,
            contested: BTreeSet::new(),
        };
        roster.match_rows(class);
        if roster.rows.iter().all(Vec::is_empty) {
            let students: Vec<String> =
                class.students.iter().map(|student| student.identity.described()).collect();
            let message = format!(
                "{name} has none of these students in its column {}: {}",
                quoted(roster.heading(id_column)),
                listed(&students, 3)
            );
            return Err(unusable(message).with_help("export the sheet of the same course and assignment"));
        }
        Ok(roster)
    }

    fn match_rows(&mut self, class: &Class) {
        let rows = || self.layout.heading_row + 1..self.sheet.height();
        let index = |key_of: &dyn Fn(usize) -> Option<String>| {
            let mut index = BTreeMap::<String, Vec<usize>>::new();
            for (key, row) in rows().filter_map(|row| Some((key_of(row).filter(|key| !key.is_empty())?, row)))
            {
                index.entry(key).or_default().push(row);
            }
            index
        };
        let by_id = index(&|row| Some(self.id(row).to_lowercase()));
        let by_email = index(&|row| Some(self.sheet.cell((row, self.layout.email?)).to_lowercase()));
        // Moodle writes a space for each `_` in the name of a folder.
        let by_folder = index(&|row| Some(self.sheet.cell((row, self.layout.folder?)).replace('_', " ")));
        let rows_of = |student: &Identity| {
            // The id of a team's folder in Moodle is the group's, and may by chance be some participant's too.
            let team = match class.platform {
                Some(Platform::Moodle) => Some(&student.name),
                Some(Platform::Classroom) => student.folder.as_ref(),
                _ => None,
            };
            team.and_then(|team| by_folder.get(&team.replace('_', " "))).or_else(|| {
                let id = student
                    .id
                    .as_ref()
                    .or(student.folder.as_ref().filter(|_| class.platform.is_none()))?
                    .to_lowercase();
                // Excel drops the zeros that a number begins with.
                let as_number = || by_id.get(&id.parse::<u64>().ok()?.to_string());
                by_id.get(&id).or_else(as_number).or(by_email.get(&id))
            })
        };
        self.rows = class
            .students
            .iter()
            .map(|student| rows_of(&student.identity).cloned().unwrap_or_default())
            .collect();
        let mut claimed = BTreeSet::new();
        self.contested = self.rows.iter().flatten().copied().filter(|&row| !claimed.insert(row)).collect();
    }

    fn id(&self, row: usize) -> &str {
        let cell = self.sheet.cell((row, self.id_column));
        if self.id_column == self.layout.id { self.layout.id_in(cell) } else { cell }
    }

    pub fn heading(&self, column: usize) -> &str {
        self.sheet.cell((self.layout.heading_row, column))
    }

    /// The headings of the columns that a person may choose for the marks.
    pub fn choices(&self) -> Vec<&str> {
        let columns = if self.layout.marks.is_empty() {
            self.writable_columns().collect()
        } else {
            self.layout.marks.clone()
        };
        columns.into_iter().map(|column| self.heading(column)).collect()
    }

    fn writable_columns(&self) -> impl Iterator<Item = usize> {
        let says_who = |column: usize| {
            let Layout { id, student_number, email, folder, names, .. } = &self.layout;
            column == *id
                || [*student_number, *email, *folder].contains(&Some(column))
                || names.contains(&column)
        };
        (0..self.sheet.row(self.layout.heading_row).count()).filter(move |&column| !says_who(column))
    }

    /// The column for the marks: the one that is `wanted`, or else the only one that there is.
    pub fn column(&self, wanted: Option<&str>) -> Result<usize, Problem> {
        let called = |name_of: fn(&str) -> &str, wanted: &str| -> Vec<usize> {
            let is_wanted = |&column: &usize| {
                name_of(self.heading(column)).to_lowercase() == wanted.trim().to_lowercase()
            };
            self.writable_columns().filter(is_wanted).collect()
        };
        let columns = wanted.map_or(self.layout.marks.clone(), |wanted| {
            Some(called(|heading| heading, wanted))
                .filter(|exact| !exact.is_empty())
                .unwrap_or_else(|| called(title, wanted))
        });
        let message = match (&columns[..], wanted) {
            (&[only], _) => return Ok(only),
            ([], Some(wanted)) => format!("the roster has no column for marks called {}", quoted(wanted)),
            _ => "it is not clear which column of the roster is for these marks".into(),
        };
        let choices: Vec<String> = self.choices().iter().map(|heading| format!("`{heading}`")).collect();
        Err(unusable(message).with_help(format!("choose one with `--column`: {}", listed(&choices, 30))))
    }

    /// Each row that gets a mark, with the index of its student.
    fn marked_rows(&self) -> impl Iterator<Item = (usize, usize)> {
        let rows = self
            .rows
            .iter()
            .enumerate()
            .flat_map(|(student, rows)| rows.iter().map(move |&row| (student, row)));
        rows.filter(|(_, row)| !self.contested.contains(row))
    }

    /// The sheet with `marks`, which are in the order of the class, and what to know before importing it.
    /// `scaler` is what the front end calls its way of scaling the marks.
    pub fn fill(&self, marks: &[Mark], column: usize, scaler: &str) -> (Vec<u8>, StyledText) {
        let point = if self.has_decimal_comma() { "," } else { "." };
        let written = |(student, row): (usize, usize)| {
            ((row, column), marks[student].score().to_string().replace('.', point))
        };
        let numbers: BTreeMap<Position, String> =
            self.marked_rows().filter(|&(student, _)| !marks[student].is_incomplete()).map(written).collect();
        let text = self.sheet.with_numbers(&numbers);
        let bytes = match self.encoding {
            Encoding::Utf8 => text,
            Encoding::Utf8WithBom => [self.encoding.file(""), text].concat(),
            Encoding::Utf16Le | Encoding::Utf16Be => self.encoding.file(&String::from_utf8_lossy(&text)),
        };
        (bytes, self.report(marks, column, &numbers, scaler))
    }

    /// The sheet's own numbers decide. Without any, a semicolon between the cells means a comma in numbers.
    fn has_decimal_comma(&self) -> bool {
        let cells = (0..self.sheet.height()).flat_map(|row| self.sheet.row(row));
        let mut fractions = cells.filter(|cell| number_in(cell).is_some() && cell.contains(['.', ',']));
        fractions.next().map_or(self.sheet.delimiter == b';', |cell| cell.contains(','))
    }
}

/// A number with either sign for its decimal point.
fn number_in(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}
