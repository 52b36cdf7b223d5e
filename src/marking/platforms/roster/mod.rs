//! A platform's sheet of students, and filling in their marks.

mod matching;
mod report;

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::layout::{Layout, title};
use super::sheet::{Position, Sheet, number_in, value_of};
use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::words::{listed, quoted};
use crate::marking::platforms::{Class, Platform, Student};
use crate::marking::reports::Item;
use crate::marking::{Attention, AttentionCode, Mark, parse_worth};
use crate::view::StyledText;
use matching::Match;

/// What Canvas and Blackboard have in place of the mark of a student who need not hand in.
const EXCUSED: [&str; 3] = ["ex", "excused", "exempt"];
/// How Moodle's status of a draft begins, in the languages whose headings are known.
const DRAFT: [&str; 5] = [
    "Draft (",
    "Entwurf (",
    "Brouillon (",
    "Borrador (",
    "Bozza (",
];

/// The size of a roster. That is a hundred marks for each of 10,000 students.
const ROSTER_MB: usize = 8;

/// A roster whose rows have been matched with a class.
pub struct Roster {
    sheet: Sheet,
    layout: Layout,
    /// One for each student of the class, in its order.
    matches: Vec<Match>,
    /// The rows of all who have handed in, whether or not they are marked now.
    handed_in: BTreeSet<usize>,
    /// The column that students were matched by.
    id_column: usize,
}

/// What becomes of the cell of a student who has handed in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Filled,
    Excused,
    Incomplete,
    MayBeOurFault,
}

fn unusable(message: String) -> Problem {
    Problem::new(Cause::UnusableInput, message)
}

fn parse(bytes: &[u8]) -> Option<(Sheet, Layout)> {
    Sheet::read(bytes, Layout::of)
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
            unusable(format!(
                "{name} is no roster: it has no heading for a column of ids"
            ))
            .with_help(help)
        })?;
        let id_column = match (class.platform, layout.platform) {
            (Some(ours), Some(theirs)) if ours != theirs => layout.student_number.filter(|_| ours == Platform::Gradescope).ok_or_else(|| {
                unusable(format!("{name} is from {theirs} and the download is from {ours}, so their ids do not go together"))
            })?,
            _ => layout.id,
        };
        let mut roster = Self {
            sheet,
            layout,
            matches: Vec::new(),
            handed_in: BTreeSet::new(),
            id_column,
        };
        roster.matches = matching::matches(&roster, class);
        if roster
            .matches
            .iter()
            .all(|found| found.rows.is_empty() && found.doubt.is_none())
        {
            let students: Vec<String> = class
                .students
                .iter()
                .map(|student| student.identity.described())
                .collect();
            let message = format!(
                "{name} has none of these students in its column {}: {}",
                quoted(roster.heading(id_column)),
                listed(&students, 3)
            );
            return Err(
                unusable(message).with_help("export the sheet of the same course and assignment")
            );
        }
        let rows = roster.matches.iter().flat_map(|found| &found.rows);
        roster.handed_in = rows.copied().collect();
        Ok(roster)
    }

    /// For each student of the class, whether they are a team whose number is also a participant's.
    /// Moodle counts teams and participants apart.
    pub fn shared_numbers(&self, class: &Class) -> Vec<bool> {
        let ids = BTreeSet::from_iter(self.student_rows().map(|row| self.id(row)));
        let is_shared = |(student, found): (&Student, &Match)| {
            found.is_team
                && student
                    .identity
                    .id
                    .as_deref()
                    .is_some_and(|id| ids.contains(id))
        };
        class
            .students
            .iter()
            .zip(&self.matches)
            .map(is_shared)
            .collect()
    }

    /// Takes marks for only the students with these indices. The others have still been matched,
    /// since one of them may claim the same row.
    pub fn narrow(&mut self, chosen: &[usize]) {
        self.matches = chosen.iter().map(|&at| self.matches[at].clone()).collect();
    }

    fn student_rows(&self) -> Range<usize> {
        self.layout.heading_row + 1..self.sheet.height()
    }

    /// Whether a row is a student's, and no blank or further heading.
    fn has_student(&self, row: usize) -> bool {
        let has_email = self
            .layout
            .email
            .is_some_and(|column| self.sheet.cell((row, column)).contains('@'));
        has_email
            || !self
                .layout
                .id_in(self.sheet.cell((row, self.layout.id)))
                .is_empty()
    }

    fn id(&self, row: usize) -> &str {
        let cell = self.sheet.cell((row, self.id_column));
        if self.id_column == self.layout.id {
            self.layout.id_in(cell)
        } else {
            cell
        }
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
        columns
            .into_iter()
            .map(|column| self.heading(column))
            .collect()
    }

    fn writable_columns(&self) -> impl Iterator<Item = usize> {
        let says_who = |column: usize| {
            let Layout {
                id,
                student_number,
                email,
                folder,
                names,
                naming,
                ..
            } = &self.layout;
            column == *id
                || [*student_number, *email, *folder].contains(&Some(column))
                || names
                    .iter()
                    .chain(naming.iter().flatten())
                    .any(|&other| other == column)
        };
        (0..self.sheet.row(self.layout.heading_row).count())
            .filter(move |&column| !says_who(column))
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
            (&[only], _) if super::moodle::has_scale(&self.layout, &self.sheet, only) => {
                return Err(unusable(
                    "the worksheet has a scale, and Moodle would pass over every number in it".into(),
                )
                .with_help(
                    "set the assignment's type of grade to points, and download the worksheet again",
                ));
            }
            (&[only], _) => return Ok(only),
            ([], Some(wanted)) => format!(
                "the roster has no column for marks called {}",
                quoted(wanted)
            ),
            _ => "it is not clear which column of the roster is for these marks".into(),
        };
        let choices: Vec<String> = self
            .choices()
            .iter()
            .map(|heading| format!("`{heading}`"))
            .collect();
        Err(unusable(message).with_shell_help(format!(
            "choose one with `--column`: {}",
            listed(&choices, 30)
        )))
    }

    /// What the sheet says that full marks are in this column.
    pub fn worth(&self, column: usize) -> Option<f64> {
        let row = self.matches.iter().find_map(|found| found.rows.first())?;
        parse_worth(&value_of(self.layout.maximum(&self.sheet, (*row, column))?)).ok()
    }

    /// Adds to `marks`, which are in the order of the class, what only the roster shows.
    pub fn flag(&self, marks: &mut [Mark]) {
        let is_draft = |&row: &usize| {
            let mut cells = self
                .writable_columns()
                .map(|column| self.sheet.cell((row, column)));
            self.layout.platform == Some(Platform::Moodle)
                && cells.any(|cell| DRAFT.iter().any(|draft| cell.starts_with(draft)))
        };
        for (mark, found) in marks.iter_mut().zip(&self.matches) {
            match &found.doubt {
                Some(_) if mark.student.doubt.is_some() => {}
                Some(message) => {
                    mark.student.doubt = Some(message.clone());
                    mark.attention.insert(
                        0,
                        Attention {
                            code: AttentionCode::UnclearIdentity,
                            message: message.clone(),
                        },
                    );
                }
                None if found.rows.iter().any(is_draft) => {
                    let message = "It is a draft, which has not been submitted.".into();
                    mark.attention.insert(
                        0,
                        Attention {
                            code: AttentionCode::Draft,
                            message,
                        },
                    );
                }
                None => {}
            }
        }
    }

    /// For each mark, whether its rows are surely its own. A person can say so of one row, if they
    /// do not say so of another submission too.
    fn certainty(&self, marks: &[Mark]) -> Vec<bool> {
        let is_confirmed =
            |mark: &Mark| mark.assessment.iter().any(|one| one.is_identity_confirmed);
        let all = || marks.iter().zip(&self.matches);
        let is_certain = |(mark, found): (&Mark, &Match)| match found.rows[..] {
            _ if found.doubt.is_none() => true,
            [row] if is_confirmed(mark) => {
                all()
                    .filter(|(mark, found)| is_confirmed(mark) && found.rows.contains(&row))
                    .count()
                    == 1
            }
            _ => false,
        };
        all().map(is_certain).collect()
    }

    /// Each row whose submission is known, with its mark.
    fn fates<'a>(&self, marks: &'a [Mark], column: usize) -> Vec<(usize, &'a Mark, Fate)> {
        let fate = |row: usize, mark: &Mark| match self.sheet.cell((row, column)).to_lowercase() {
            old if EXCUSED.contains(&old.as_str()) => Fate::Excused,
            _ if mark.is_incomplete() => Fate::Incomplete,
            _ if mark.may_be_our_fault() => Fate::MayBeOurFault,
            _ => Fate::Filled,
        };
        let all = marks.iter().zip(&self.matches).zip(self.certainty(marks));
        let known = all.filter_map(|(one, is_certain)| is_certain.then_some(one));
        known
            .flat_map(|(mark, found)| {
                found
                    .rows
                    .iter()
                    .map(move |&row| (row, mark, fate(row, mark)))
            })
            .collect()
    }

    /// The sheet with `marks`, which are in the order of the class, and what to know before
    /// importing it.
    pub fn fill(&self, marks: &[Mark], column: usize) -> (Vec<u8>, StyledText) {
        let point = if self.has_decimal_comma() { "," } else { "." };
        let filled = self
            .fates(marks, column)
            .into_iter()
            .filter(|&(.., fate)| fate == Fate::Filled);
        let numbers: BTreeMap<Position, String> = filled
            .map(|(row, mark, _)| ((row, column), mark.score().to_string().replace('.', point)))
            .collect();
        // An import would put back each old cell, and so undo whatever has been marked since the
        // export.
        let columns = self
            .layout
            .naming
            .as_ref()
            .map(|naming| [naming, &[column][..]].concat());
        let is_written = |&row: &usize| match row.cmp(&self.layout.heading_row) {
            // No platform imports a title.
            Ordering::Less => self.layout.platform.is_none() || self.sheet.names_delimiter(row),
            Ordering::Equal => true,
            Ordering::Greater => {
                columns.is_none() || !self.has_student(row) || numbers.contains_key(&(row, column))
            }
        };
        let rows = (0..self.sheet.height()).filter(is_written);
        (
            self.sheet.rewritten(rows, columns.as_deref(), &numbers),
            self.report(marks, column, &numbers),
        )
    }

    /// Each cell of a sheet that has something in it, or both a student and a heading. `None` if it
    /// is no roster.
    pub fn items(filled: &[u8]) -> Option<Vec<Item>> {
        let (sheet, layout) = parse(filled)?;
        let mut items = Vec::new();
        for row in 0..sheet.height() {
            let student = value_of(sheet.cell((row, layout.id)));
            for (column, cell) in sheet.row(row).enumerate() {
                let heading = sheet.cell((layout.heading_row, column));
                if !cell.is_empty() || !(student.is_empty() || heading.is_empty()) {
                    items.push(Item::of_cell(&student, heading, cell, row));
                }
            }
        }
        Some(items)
    }

    /// Describes each mark of an earlier sheet whose student has no submission now.
    pub fn losses(&self, earlier: &[u8], column: usize) -> Option<Vec<String>> {
        let (sheet, layout) = parse(earlier)?;
        let old_column = sheet
            .row(layout.heading_row)
            .position(|heading| heading == self.heading(column));
        let Some(old_column) = old_column else {
            return Some(vec!["the marks of another column".into()]);
        };
        let id = |sheet: &Sheet, at| value_of(sheet.cell(at));
        let matched = self.matches.iter().flat_map(|found| &found.rows);
        let matched: BTreeSet<String> = matched
            .map(|&row| id(&self.sheet, (row, self.layout.id)))
            .collect();
        let mark_of = |row| {
            (
                id(&self.sheet, (row, self.layout.id)),
                value_of(self.sheet.cell((row, column))),
            )
        };
        let unchanged: BTreeSet<_> = self.student_rows().map(mark_of).collect();
        let lost = (layout.heading_row + 1..sheet.height()).filter(|&row| {
            let old = (
                id(&sheet, (row, layout.id)),
                value_of(sheet.cell((row, old_column))),
            );
            !old.0.is_empty()
                && !old.1.is_empty()
                && !matched.contains(&old.0)
                && !unchanged.contains(&old)
        });
        Some(
            lost.map(|row| {
                format!(
                    "{} in row {}",
                    quoted(sheet.cell((row, old_column))),
                    row + 1
                )
            })
            .collect(),
        )
    }

    /// The sheet's own numbers decide. Without any, a semicolon between the cells means a comma in
    /// numbers.
    fn has_decimal_comma(&self) -> bool {
        let cells = (0..self.sheet.height()).flat_map(|row| self.sheet.row(row));
        let mut fractions =
            cells.filter(|cell| number_in(cell).is_some() && cell.contains(['.', ',']));
        fractions
            .next()
            .map_or(self.sheet.delimiter == b';', |cell| cell.contains(','))
    }
}
