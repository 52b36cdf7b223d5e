//! Where a platform's sheet has its students' ids, their names and their marks.

use super::sheet::{Position, Sheet};
use super::{PLATFORMS, Platform, blackboard, canvas, moodle};

/// How many rows of titles may stand above the headings.
const MAX_TITLE_ROWS: usize = 20;

type Maximum = for<'a> fn(&Layout, &'a Sheet, Position) -> Option<&'a str>;

/// The meaning of a sheet's rows and columns.
#[derive(Default)]
pub struct Layout {
    /// `None` for a sheet of a lecturer's own, with a column `id`.
    pub platform: Option<Platform>,
    pub heading_row: usize,
    pub id: usize,
    /// The institution's own number for a student, which Gradescope has too.
    pub student_number: Option<usize>,
    /// Gradescope knows a student who has no such number by this.
    pub email: Option<usize>,
    /// The name of a team in Moodle, or of a repository in GitHub Classroom.
    pub folder: Option<usize>,
    pub names: Vec<usize>,
    /// The columns that may be meant for the marks.
    pub marks: Vec<usize>,
    /// The column that says what full marks are.
    pub maximum_column: Option<usize>,
    /// For a platform that says it in another way.
    pub own_maximum: Option<Maximum>,
    /// For a platform that imports every cell of a sheet, the columns that name a student, in its
    /// order.
    pub naming: Option<Vec<usize>>,
}

/// A row that may be the one with the headings.
pub struct Headings<'a> {
    pub sheet: &'a Sheet,
    pub row: usize,
}

impl Headings<'_> {
    pub fn all(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<usize> {
        self.sheet
            .row(self.row)
            .enumerate()
            .filter(|(_, heading)| is_wanted(heading))
            .map(|(at, _)| at)
            .collect()
    }

    /// The columns with these headings, in the order of `names`.
    pub fn named(&self, names: &[&str]) -> Vec<usize> {
        names
            .iter()
            .flat_map(|name| self.all(|heading| heading.to_lowercase() == name.to_lowercase()))
            .collect()
    }

    pub fn first(&self, names: &[&str]) -> Option<usize> {
        self.named(names).first().copied()
    }

    /// What all sheets have in common.
    pub fn layout(&self, platform: Option<Platform>, id: usize) -> Layout {
        Layout {
            platform,
            heading_row: self.row,
            id,
            student_number: self.first(&["SIS User ID", "Student ID", "ID number"]),
            email: self.first(&["Email", "Email address"]),
            names: self.named(&[
                "Student",
                "Name",
                "First Name",
                "FirstName",
                "Last Name",
                "LastName",
            ]),
            ..Layout::default()
        }
    }
}

fn own(headings: &Headings) -> Option<Layout> {
    let marks = headings.named(&["mark", "grade", "score"]);
    Some(Layout {
        marks,
        ..headings.layout(None, headings.first(&["id", "username"])?)
    })
}

impl Layout {
    /// `None` if the sheet is no roster.
    pub fn of(sheet: &Sheet) -> Option<Self> {
        let rows = (0..=MAX_TITLE_ROWS).filter(|&row| sheet.row(row).count() >= 2);
        rows.map(|row| Headings { sheet, row })
            .find_map(|headings| {
                PLATFORMS
                    .iter()
                    .rev()
                    .find_map(|(_, gradebook)| gradebook(&headings))
                    .or_else(|| own(&headings))
            })
    }

    /// The id in a cell. Moodle writes a word before the number.
    pub fn id_in<'a>(&self, cell: &'a str) -> &'a str {
        if self.platform == Some(Platform::Moodle) {
            moodle::participant_id(cell).unwrap_or_default()
        } else {
            cell
        }
    }

    /// What the sheet says that full marks are, as it is written, for the cell of a mark.
    pub fn maximum<'a>(&self, sheet: &'a Sheet, (row, column): Position) -> Option<&'a str> {
        match self.own_maximum {
            Some(maximum) => maximum(self, sheet, (row, column)),
            None => self
                .maximum_column
                .filter(|_| self.marks == [column])
                .map(|at| sheet.cell((row, at))),
        }
    }
}

/// A heading without what the platform adds to the assignment's name.
pub fn title(heading: &str) -> &str {
    canvas::title(heading)
        .or(blackboard::title(heading))
        .unwrap_or(heading)
}
