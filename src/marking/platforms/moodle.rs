//! Moodle: a folder `FULL NAME_PARTICIPANTID_assignsubmission_file` for each student, or files that
//! begin so.

use super::layout::{Headings, Layout};
use super::sheet::{Position, Sheet};
use super::{Class, Entry, Identity, Platform, Student, is_number};
use crate::files::tree::Tree;

pub fn download(tree: &Tree) -> Option<Class> {
    Class::gather(Some(Platform::Moodle), tree, |entry, node| {
        let Some((folder, rest)) = entry.split_once("_assignsubmission_") else {
            return Entry::Stray;
        };
        // The team of those who are in no group has no id.
        let (name, id) = match folder.rsplit_once('_') {
            Some((name, id)) if is_number(id) => (name, Some(id.into())),
            _ => (folder, None),
        };
        let identity = Identity {
            name: name.into(),
            id,
            folder: Some(folder.into()),
            ..Identity::default()
        };
        Entry::Of(match rest.split_once('_').unwrap_or((rest, "")) {
            ("file", file_name) => Student::new(identity, file_name, node),
            // Online text and comments hold no files to mark.
            _ => Student::without_files(identity),
        })
    })
    .if_any()
}

/// Moodle writes its headings in the site's language. For a language that is not here, a person
/// names the column.
const IDENTIFIER: [&str; 5] = [
    "Identifier",
    "ID",
    "Identifiant",
    "Identificador",
    "Identificativo",
];
const NAME: [&str; 6] = [
    "Full name",
    "Name",
    "Vollständiger Name",
    "Nom complet",
    "Nombre completo",
    "Nome completo",
];
const GROUP: [&str; 5] = ["Group", "Gruppe", "Groupe", "Grupo", "Gruppo"];
const GRADE: [&str; 5] = ["Grade", "Bewertung", "Note", "Calificación", "Valutazione"];
const MAXIMUM: [&str; 4] = [
    "Maximum grade",
    "Bestwertung",
    "Note maximale",
    "Calificación máxima",
];
const SCALE: [&str; 5] = ["Scale", "Skala", "Barème", "Escala", "Scala"];

/// A worksheet has a column with the same word and a number in most rows. In an unknown language it
/// is known by its width, and by having that column first.
pub fn gradebook(headings: &Headings) -> Option<Layout> {
    let Headings { sheet, row } = *headings;
    let id = headings
        .first(&IDENTIFIER)
        .or((sheet.row(row).count() >= 7).then_some(0))?;
    let cells = (row + 1..sheet.height())
        .map(|row| sheet.cell((row, id)))
        .filter(|cell| !cell.is_empty());
    let mut words: Vec<&str> = cells
        .clone()
        .filter_map(|cell| cell.strip_suffix(participant_id(cell)?))
        .collect();
    let are_most = 2 * words.len() > cells.count();
    words.dedup();
    // A word of a letter or two, as in `s1024`, is part of an institution's own ids.
    if !are_most || !matches!(words[..], [word] if word.len() > 3) {
        return None;
    }
    let (folder, marks) = (headings.first(&GROUP), headings.named(&GRADE));
    // With anonymous marking there is no name, and the status follows the id.
    let is_known = |column| {
        [headings.first(&["Status"]), folder, marks.first().copied()].contains(&Some(column))
    };
    let name = headings
        .first(&NAME)
        .or(Some(id + 1).filter(|&column| !is_known(column)));
    Some(Layout {
        folder,
        names: Vec::from_iter(name),
        maximum_column: headings.first(&MAXIMUM),
        marks,
        own_maximum: Some(maximum),
        ..headings.layout(Some(Platform::Moodle), id)
    })
}

/// `123` for `Participant 123` and for `Teilnehmer/in123`.
pub fn participant_id(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    (!word.is_empty() && word.len() < cell.len()).then(|| &cell[word.len()..])
}

/// In an unknown language, the maximum is in the column after the marks.
fn maximum<'a>(layout: &Layout, sheet: &'a Sheet, (row, column): Position) -> Option<&'a str> {
    let is_for_marks = layout.marks.is_empty() || layout.marks == [column];
    is_for_marks.then(|| sheet.cell((row, layout.maximum_column.unwrap_or(column + 1))))
}

/// Whether Moodle takes words of a scale for this column, and no numbers. In place of the maximum
/// it then lists them, one on a line.
pub fn has_scale(layout: &Layout, sheet: &Sheet, column: usize) -> bool {
    let headings = Headings {
        sheet,
        row: layout.heading_row,
    };
    let maximum = layout.maximum(sheet, (layout.heading_row + 1, column));
    layout.platform == Some(Platform::Moodle)
        && (headings.first(&SCALE).is_some() || maximum.is_some_and(|cell| cell.contains('\n')))
}
