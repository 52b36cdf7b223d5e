//! Where each platform's sheet has its students' ids, their names and their marks.

use super::sheet::Sheet;
use crate::marking::class::Platform;

/// Moodle writes its headings in the site's language. For a language that is not here, a person names the column.
const MOODLE_GRADE: [&str; 4] = ["Grade", "Bewertung", "Note", "Calificación"];
const MOODLE_GROUP: [&str; 4] = ["Group", "Gruppe", "Groupe", "Grupo"];
const MOODLE_IDENTIFIER: [&str; 4] = ["Identifier", "ID", "Identifiant", "Identificador"];

/// The meaning of a sheet's rows and columns.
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
}

impl Layout {
    /// `None` if the sheet is no roster.
    pub fn of(sheet: &Sheet) -> Option<Self> {
        // Excel can be told a sheet's delimiter by a first line such as `sep=;`.
        let heading_row = usize::from(sheet.cell((0, 0)).starts_with("sep="));
        let headings: Vec<&str> = sheet.row(heading_row).collect();
        let all = |is_wanted: &dyn Fn(&str) -> bool| {
            (0..headings.len()).filter(|&at| is_wanted(headings[at])).collect::<Vec<_>>()
        };
        let named =
            |names: &[&str]| all(&|heading| names.iter().any(|name| heading.eq_ignore_ascii_case(name)));
        let first = |names: &[&str]| named(names).first().copied();
        let layout = |platform, id, marks| Self {
            platform,
            heading_row,
            id,
            student_number: first(&["SIS User ID", "Student ID", "ID number"]),
            email: first(&["Email", "Email address"]),
            folder: None,
            names: named(&["Student", "Name", "First Name", "FirstName", "Last Name", "LastName"]),
            marks,
        };
        if headings.len() < 2 {
            None
        } else if let (Some(id), Some(_)) = (first(&["ID"]), first(&["Student", "LastName"])) {
            Some(layout(Some(Platform::Canvas), id, all(&|heading| canvas_title(heading).is_some())))
        } else if let Some(id) = first(&["github_username"]) {
            let layout = layout(Some(Platform::Classroom), id, named(&["points_awarded"]));
            Some(Self {
                folder: first(&["student_repository_name"]),
                names: named(&["roster_identifier"]),
                ..layout
            })
        } else if let Some(id) = first(&["SID"]) {
            Some(layout(Some(Platform::Gradescope), id, named(&["Total Score"])))
        } else if headings.iter().any(|heading| blackboard_title(heading).is_some()) {
            // In any language, the sheet begins with the last name, the first name and the username.
            let is_assignment =
                |heading: &str| blackboard_title(heading).is_some() && !heading.contains(": up to ");
            Some(Self {
                names: vec![1, 0],
                ..layout(Some(Platform::Blackboard), first(&["Username"]).unwrap_or(2), all(&is_assignment))
            })
        } else if is_from_moodle(sheet, heading_row) {
            // With anonymous marking there is no name, and the status is the second column.
            let names = if first(&["Status"]) == Some(1) { Vec::new() } else { vec![1] };
            Some(Self {
                folder: first(&MOODLE_GROUP),
                names,
                ..layout(Some(Platform::Moodle), 0, named(&MOODLE_GRADE))
            })
        } else {
            Some(layout(None, first(&["id", "username"])?, named(&["mark", "grade", "score"])))
        }
    }

    /// The id in a cell. Moodle writes a word before the number.
    pub fn id_in<'a>(&self, cell: &'a str) -> &'a str {
        if self.platform == Some(Platform::Moodle) { participant_id(cell).unwrap_or_default() } else { cell }
    }

    /// What the sheet says that full marks are, as it is written, for the cell of a mark.
    pub fn maximum<'a>(&self, sheet: &'a Sheet, (row, column): (usize, usize)) -> Option<&'a str> {
        let written = match self.platform? {
            Platform::Canvas => {
                let points_row =
                    (0..sheet.height()).find(|&row| sheet.cell((row, 0)) == "Points Possible")?;
                sheet.cell((points_row, column))
            }
            Platform::Blackboard => {
                let (_, points) =
                    sheet.cell((self.heading_row, column)).rsplit_once('[')?.1.split_once(": ")?;
                points.split([' ', ']']).next()?
            }
            Platform::Moodle | Platform::Gradescope | Platform::Classroom
                if self.marks.is_empty() || self.marks == [column] =>
            {
                sheet.cell((row, column + 1))
            }
            _ => return None,
        };
        Some(written)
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

/// A worksheet is wide, and its first column has the same word and a number in every row.
fn is_from_moodle(sheet: &Sheet, heading_row: usize) -> bool {
    let cells =
        (heading_row + 1..sheet.height()).map(|row| sheet.cell((row, 0))).filter(|cell| !cell.is_empty());
    let mut words: Vec<Option<&str>> = cells.map(|cell| cell.strip_suffix(participant_id(cell)?)).collect();
    words.dedup();
    let has_known_heading = MOODLE_IDENTIFIER.contains(&sheet.cell((heading_row, 0)));
    // A word of a letter or two, as in `s1024`, is part of an institution's own ids.
    matches!(words[..], [Some(word)] if word.len() > 3 && (has_known_heading || sheet.row(heading_row).count() >= 7))
}
