//! Where each platform's sheet has its students' ids, their names and their marks.

use super::sheet::Sheet;
use crate::marking::platforms::Platform;

/// How many rows of titles may stand above the headings.
const MAX_TITLE_ROWS: usize = 20;

/// Moodle writes its headings in the site's language. For a language that is not here, a person names the column.
const MOODLE_IDENTIFIER: [&str; 5] = ["Identifier", "ID", "Identifiant", "Identificador", "Identificativo"];
const MOODLE_NAME: [&str; 6] =
    ["Full name", "Name", "Vollständiger Name", "Nom complet", "Nombre completo", "Nome completo"];
const MOODLE_GROUP: [&str; 5] = ["Group", "Gruppe", "Groupe", "Grupo", "Gruppo"];
const MOODLE_GRADE: [&str; 5] = ["Grade", "Bewertung", "Note", "Calificación", "Valutazione"];
const MOODLE_MAXIMUM: [&str; 4] = ["Maximum grade", "Bestwertung", "Note maximale", "Calificación máxima"];
const MOODLE_SCALE: [&str; 5] = ["Scale", "Skala", "Barème", "Escala", "Scala"];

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
    maximum: Option<usize>,
    /// For a platform that imports every cell of a sheet, the columns that name a student, in its order.
    pub naming: Option<Vec<usize>>,
}

/// A row that may be the one with the headings.
struct Headings<'a> {
    sheet: &'a Sheet,
    row: usize,
}

impl Headings<'_> {
    fn all(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<usize> {
        self.sheet
            .row(self.row)
            .enumerate()
            .filter(|(_, heading)| is_wanted(heading))
            .map(|(at, _)| at)
            .collect()
    }

    /// The columns with these headings, in the order of `names`.
    fn named(&self, names: &[&str]) -> Vec<usize> {
        names
            .iter()
            .flat_map(|name| self.all(|heading| heading.to_lowercase() == name.to_lowercase()))
            .collect()
    }

    fn first(&self, names: &[&str]) -> Option<usize> {
        self.named(names).first().copied()
    }

    /// What all sheets have in common.
    fn layout(&self, platform: Option<Platform>, id: usize) -> Layout {
        Layout {
            platform,
            heading_row: self.row,
            id,
            student_number: self.first(&["SIS User ID", "Student ID", "ID number"]),
            email: self.first(&["Email", "Email address"]),
            names: self.named(&["Student", "Name", "First Name", "FirstName", "Last Name", "LastName"]),
            ..Layout::default()
        }
    }
}

fn canvas(headings: &Headings) -> Option<Layout> {
    headings.first(&["Student", "LastName"])?;
    let naming = [
        "Student",
        "LastName",
        "FirstName",
        "ID",
        "SIS User ID",
        "SIS Login ID",
        "Integration ID",
        "Root Account",
        "Section",
    ];
    Some(Layout {
        marks: headings.all(|heading| canvas_title(heading).is_some()),
        naming: Some(headings.named(&naming)),
        ..headings.layout(Some(Platform::Canvas), headings.first(&["ID"])?)
    })
}

fn classroom(headings: &Headings) -> Option<Layout> {
    Some(Layout {
        folder: headings.first(&["student_repository_name"]),
        names: headings.named(&["roster_identifier"]),
        marks: headings.named(&["points_awarded"]),
        maximum: headings.first(&["points_available"]),
        ..headings.layout(Some(Platform::Classroom), headings.first(&["github_username"])?)
    })
}

fn gradescope(headings: &Headings) -> Option<Layout> {
    Some(Layout {
        marks: headings.named(&["Total Score"]),
        maximum: headings.first(&["Max Points"]),
        ..headings.layout(Some(Platform::Gradescope), headings.first(&["SID"])?)
    })
}

fn blackboard(headings: &Headings) -> Option<Layout> {
    headings.all(|heading| blackboard_title(heading).is_some()).first()?;
    // In any language, the sheet begins with the last name, the first name and the username.
    let (id, names) = match headings.first(&["Username"]) {
        Some(id) => (id, headings.named(&["Last Name", "First Name"])),
        None => (2, vec![0, 1]),
    };
    Some(Layout {
        marks: headings.all(|heading| blackboard_title(heading).is_some() && !heading.contains(": up to ")),
        naming: Some([names.clone(), vec![id], headings.named(&["Student ID"])].concat()),
        names: names.into_iter().rev().collect(),
        ..headings.layout(Some(Platform::Blackboard), id)
    })
}

/// A worksheet has a column with the same word and a number in most rows. In an unknown language it is
/// known by its width, and by having that column first.
fn moodle(headings: &Headings) -> Option<Layout> {
    let Headings { sheet, row } = *headings;
    let id = headings.first(&MOODLE_IDENTIFIER).or((sheet.row(row).count() >= 7).then_some(0))?;
    let cells = (row + 1..sheet.height()).map(|row| sheet.cell((row, id))).filter(|cell| !cell.is_empty());
    let mut words: Vec<&str> =
        cells.clone().filter_map(|cell| cell.strip_suffix(participant_id(cell)?)).collect();
    let are_most = 2 * words.len() > cells.count();
    words.dedup();
    // A word of a letter or two, as in `s1024`, is part of an institution's own ids.
    if !are_most || !matches!(words[..], [word] if word.len() > 3) {
        return None;
    }
    let (folder, marks) = (headings.first(&MOODLE_GROUP), headings.named(&MOODLE_GRADE));
    // With anonymous marking there is no name, and the status follows the id.
    let is_known =
        |column| [headings.first(&["Status"]), folder, marks.first().copied()].contains(&Some(column));
    let name = headings.first(&MOODLE_NAME).or(Some(id + 1).filter(|&column| !is_known(column)));
    Some(Layout {
        folder,
        names: Vec::from_iter(name),
        maximum: headings.first(&MOODLE_MAXIMUM),
        marks,
        ..headings.layout(Some(Platform::Moodle), id)
    })
}

fn own(headings: &Headings) -> Option<Layout> {
    let marks = headings.named(&["mark", "grade", "score"]);
    Some(Layout { marks, ..headings.layout(None, headings.first(&["id", "username"])?) })
}

impl Layout {
    /// `None` if the sheet is no roster.
    pub fn of(sheet: &Sheet) -> Option<Self> {
        let rows = (0..=MAX_TITLE_ROWS).filter(|&row| sheet.row(row).count() >= 2);
        rows.map(|row| Headings { sheet, row }).find_map(|headings| {
            [canvas, classroom, gradescope, blackboard, moodle, own].iter().find_map(|read| read(&headings))
        })
    }

    /// The id in a cell. Moodle writes a word before the number.
    pub fn id_in<'a>(&self, cell: &'a str) -> &'a str {
        if self.platform == Some(Platform::Moodle) { participant_id(cell).unwrap_or_default() } else { cell }
    }

    /// What the sheet says that full marks are, as it is written, for the cell of a mark.
    pub fn maximum<'a>(&self, sheet: &'a Sheet, (row, column): (usize, usize)) -> Option<&'a str> {
        let written = match self.platform? {
            Platform::Canvas => {
                let has_points = |&row: &usize| sheet.row(row).any(|cell| cell == "Points Possible");
                sheet.cell(((self.heading_row..sheet.height()).find(has_points)?, column))
            }
            Platform::Blackboard => {
                let (_, points) =
                    sheet.cell((self.heading_row, column)).rsplit_once('[')?.1.split_once(": ")?;
                points.split([' ', ']']).next()?
            }
            Platform::Moodle if self.marks.is_empty() || self.marks == [column] => {
                sheet.cell((row, self.maximum.unwrap_or(column + 1)))
            }
            Platform::Gradescope | Platform::Classroom if self.marks == [column] => {
                sheet.cell((row, self.maximum?))
            }
            Platform::Moodle | Platform::Gradescope | Platform::Classroom => return None,
        };
        Some(written)
    }

    /// Whether Moodle takes words of a scale for this column, and no numbers. In place of the maximum it
    /// then lists them, one on a line.
    pub fn has_scale(&self, sheet: &Sheet, column: usize) -> bool {
        let headings = Headings { sheet, row: self.heading_row };
        let maximum = self.maximum(sheet, (self.heading_row + 1, column));
        self.platform == Some(Platform::Moodle)
            && (headings.first(&MOODLE_SCALE).is_some() || maximum.is_some_and(|cell| cell.contains('\n')))
    }
}

/// A heading without what the platform adds to the assignment's name.
pub fn title(heading: &str) -> &str {
    canvas_title(heading).or(blackboard_title(heading)).unwrap_or(heading)
}

/// `Maze` for `Maze (5012)`.
fn canvas_title(heading: &str) -> Option<&str> {
    let (title, id) = heading.strip_suffix(')')?.rsplit_once(" (")?;
    id.parse::<u64>().is_ok().then_some(title)
}

/// `Maze` for `Maze [Total Pts: 20 Score] |664617`.
fn blackboard_title(heading: &str) -> Option<&str> {
    let (title, id) = heading.rsplit_once('|')?;
    id.parse::<u64>().is_ok().then(|| title.rsplit_once('[').map_or(title, |(title, _)| title).trim())
}

/// `123` for `Participant 123` and for `Teilnehmer/in123`.
fn participant_id(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    (!word.is_empty() && word.len() < cell.len()).then(|| &cell[word.len()..])
}
