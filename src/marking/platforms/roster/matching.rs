//! Finds the rows of a roster that each submission belongs to, and doubts a submission rather than
//! guess.

use std::collections::{BTreeMap, BTreeSet};

use super::Roster;
use crate::base::words::{joined, quoted};
use crate::marking::platforms::identity::composed;
use crate::marking::platforms::{Class, Identity, Platform};

/// Where a submission's mark goes.
#[derive(Clone, Default)]
pub struct Match {
    /// A team has several, and a student who is not on the roster has none.
    pub rows: Vec<usize>,
    /// Why the rows may be somebody else's. They then get no mark.
    pub doubt: Option<String>,
    /// Whether the rows were found by the name of a team in Moodle.
    pub is_team: bool,
}

impl Match {
    fn sure(rows: &[usize]) -> Self {
        Self {
            rows: rows.into(),
            ..Self::default()
        }
    }

    fn doubtful(rows: &[usize], why: impl Into<String>) -> Self {
        Self {
            rows: rows.into(),
            doubt: Some(why.into()),
            is_team: false,
        }
    }
}

/// The rows that have each key.
#[derive(Default)]
struct Index(BTreeMap<String, Vec<usize>>);

impl Index {
    fn of(roster: &Roster, key_of: impl Fn(usize) -> String) -> Self {
        let mut index = Self::default();
        roster
            .student_rows()
            .for_each(|row| index.0.entry(key_of(row)).or_default().push(row));
        index.0.remove("");
        index
    }

    fn rows(&self, key: &str) -> &[usize] {
        self.0.get(key).map_or(&[], Vec::as_slice)
    }
}

struct Matcher<'a> {
    roster: &'a Roster,
    by_id: Index,
    by_email: Index,
    by_folder: Index,
    /// For a worksheet whose column of teams is not known by its heading, each column that could be
    /// it.
    unknown_columns: Vec<(usize, Index)>,
}

/// A match for each student of the class, in its order.
pub fn matches(roster: &Roster, class: &Class) -> Vec<Match> {
    let Roster { sheet, layout, .. } = roster;
    let is_moodle = class.platform == Some(Platform::Moodle) && layout.platform == class.platform;
    let index = |column: Option<usize>, key_of: fn(&str) -> String| {
        column.map_or_else(Index::default, |column| {
            Index::of(roster, |row| key_of(sheet.cell((row, column))))
        })
    };
    let unknown = roster
        .writable_columns()
        .filter(|_| is_moodle && layout.folder.is_none());
    let matcher = Matcher {
        roster,
        by_id: Index::of(roster, |row| folded(roster.id(row))),
        by_email: index(layout.email, folded),
        by_folder: index(
            layout.folder,
            if is_moodle {
                as_in_moodle_folder
            } else {
                folded
            },
        ),
        unknown_columns: unknown
            .map(|column| (column, index(Some(column), as_in_moodle_folder)))
            .collect(),
    };
    let find = |student: &Identity| {
        let found = match (class.platform, &student.folder) {
            _ if is_moodle && student.is_named_by_id() => matcher.lecturers_folder(student),
            _ if is_moodle => matcher.participant_or_team(student),
            (Some(Platform::Classroom), Some(repository)) => {
                matcher.repository(repository, student)
            }
            (None, folder) => matcher.student(student.id.as_ref().or(folder.as_ref()), student),
            _ => matcher.student(student.id.as_ref(), student),
        };
        Match {
            doubt: student
                .doubt
                .clone()
                .or(found.doubt)
                .or_else(|| matcher.repeated_id(&found.rows)),
            ..found
        }
    };
    let mut matches: Vec<Match> = class
        .students
        .iter()
        .map(|student| find(&student.identity))
        .collect();
    if is_moodle {
        take_members_out_of_teams(&mut matches, class);
    }
    let mut claimed = BTreeSet::new();
    let claims = matches.iter().flat_map(|found| found.rows.clone());
    let contested: BTreeSet<usize> = claims.filter(|&row| !claimed.insert(row)).collect();
    for found in matches
        .iter_mut()
        .filter(|found| found.rows.iter().any(|row| contested.contains(row)))
    {
        found
            .doubt
            .get_or_insert("Another submission belongs to the same row of the roster.".into());
    }
    matches
}

/// A member of a team for whom the lecturer has made a folder gets the mark of that, once the
/// lecturer has said so. The folder may only have stood in for a team that had not yet handed in.
fn take_members_out_of_teams(matches: &mut [Match], class: &Class) {
    const WHY: &str = "This member's team has handed in too. Its work, and the decisions on that, \
        do not count for a member with a folder of their own.";
    let all = matches.iter_mut().zip(&class.students);
    let (own, mut others): (Vec<_>, Vec<_>) =
        all.partition(|(found, student)| student.identity.is_named_by_id() && !found.is_team);
    for (member, _) in own {
        for (team, _) in others.iter_mut().filter(|(found, _)| found.is_team) {
            if team.rows.iter().any(|row| member.rows.contains(row)) {
                team.rows.retain(|row| !member.rows.contains(row));
                member.doubt.get_or_insert(WHY.into());
            }
        }
    }
}

impl Matcher<'_> {
    fn student(&self, id: Option<&String>, student: &Identity) -> Match {
        let Some(id) = id.map(|id| folded(id)) else {
            return Match::default();
        };
        // Excel drops the zeros that numbers begin with. A sheet that still has some has not been
        // through that.
        let has_zeros = self
            .by_id
            .0
            .keys()
            .next()
            .is_some_and(|first| first.starts_with('0'));
        let as_number = id
            .parse::<u64>()
            .ok()
            .filter(|_| !has_zeros)
            .unwrap_or_default()
            .to_string();
        let found = [
            self.by_id.rows(&id),
            self.by_id.rows(as_number.trim_start_matches('0')),
            self.by_email.rows(&id),
        ];
        let rows = found
            .into_iter()
            .find(|rows| !rows.is_empty())
            .unwrap_or_default();
        match student
            .other_ids
            .iter()
            .find(|other| !self.by_id.rows(&folded(other)).is_empty())
        {
            Some(other) => Match::doubtful(
                rows,
                format!("By the files' names, the id can be {id} or {other}."),
            ),
            None if rows.len() > 1 => {
                Match::doubtful(rows, format!("The roster has the id {id} on several rows."))
            }
            None => Match::sure(rows),
        }
    }

    /// A sheet that names the repositories decides by them, since one can be called after somebody
    /// else.
    fn repository(&self, name: &str, student: &Identity) -> Match {
        let rows = self.by_folder.rows(&folded(name));
        if !rows.is_empty() {
            return Match::sure(rows);
        }
        let found = self.student(student.id.as_ref(), student);
        let Roster { sheet, layout, .. } = self.roster;
        let has_other = |&row: &usize| {
            layout
                .folder
                .is_some_and(|column| !sheet.cell((row, column)).is_empty())
        };
        if found.rows.iter().any(has_other) {
            return Match::doubtful(
                &found.rows,
                "The roster has another repository for this username.",
            );
        }
        found
    }

    /// The number in a team's folder is the group's, and may be some participant's too. So the name
    /// decides.
    fn participant_or_team(&self, student: &Identity) -> Match {
        let Roster { sheet, layout, .. } = self.roster;
        let (folder, id) = (
            student.folder.as_deref().unwrap_or_default(),
            student.id.as_deref().unwrap_or_default(),
        );
        let name = as_in_moodle_folder(folder.strip_suffix(id).unwrap_or(folder));
        if let (Some(column), rows @ [_, ..]) = (layout.folder, self.by_folder.rows(&name)) {
            return self.team(&name, column, rows);
        }
        let own_rows = self.by_id.rows(id);
        let has_name = |&row: &usize| {
            // With anonymous marking, a folder has the word of the identifier in place of a name.
            let word = sheet.cell((row, layout.id)).strip_suffix(id);
            let names = layout.names.iter().map(|&column| sheet.cell((row, column)));
            names
                .chain(word)
                .any(|written| as_in_moodle_folder(written) == name)
        };
        let teams = self
            .unknown_columns
            .iter()
            .map(|(column, index)| (*column, index.rows(&name)));
        let teams: Vec<_> = teams.filter(|(_, rows)| !rows.is_empty()).collect();
        let unclear = format!(
            "The worksheet does not show whether {} is a team.",
            quoted(&name)
        );
        match (own_rows.iter().any(has_name), &teams[..]) {
            (true, []) => Match::sure(own_rows),
            (false, []) if own_rows.is_empty() => Match::default(),
            (false, []) => Match::doubtful(
                &[],
                format!("Participant {id} has another name, and no team has this one."),
            ),
            (false, &[(column, rows)]) if !rows.iter().any(|row| own_rows.contains(row)) => {
                self.team(&name, column, rows)
            }
            (false, &[(_, rows), ..]) => Match::doubtful(rows, unclear),
            (true, _) => Match::doubtful(own_rows, unclear),
        }
    }

    /// A folder that the lecturer has made is called after a participant's number, or after a team.
    fn lecturers_folder(&self, student: &Identity) -> Match {
        let found = self.student(student.id.as_ref(), student);
        let name = as_in_moodle_folder(student.folder.as_deref().unwrap_or_default());
        match (self.roster.layout.folder, self.by_folder.rows(&name)) {
            (Some(column), rows @ [_, ..]) if found.rows.is_empty() => {
                self.team(&name, column, rows)
            }
            _ => found,
        }
    }

    /// The `rows` are those whose `column` gives a folder this name.
    fn team(&self, name: &str, column: usize, rows: &[usize]) -> Match {
        let team_of = |&row: &usize| self.roster.sheet.cell((row, column));
        let are_several = rows.iter().any(|row| team_of(row) != team_of(&rows[0]));
        Match {
            rows: rows.into(),
            doubt: are_several
                .then(|| format!("Several teams have a folder called {}.", quoted(name))),
            is_team: true,
        }
    }

    fn repeated_id(&self, rows: &[usize]) -> Option<String> {
        let id = rows
            .iter()
            .map(|&row| self.roster.id(row))
            .find(|id| self.by_id.rows(&folded(id)).len() > 1)?;
        Some(format!("The roster has the id {id} on several rows."))
    }
}

fn folded(id: &str) -> String {
    // A table of data writes the ids as decimals if one of them is missing.
    composed(
        id.strip_suffix(".0")
            .filter(|whole| whole.parse::<u64>().is_ok())
            .unwrap_or(id),
    )
    .to_lowercase()
}

/// A name as Moodle writes it in the name of a folder.
fn as_in_moodle_folder(name: &str) -> String {
    let name = composed(name)
        .replace(|symbol| "&<>\"`|':\\/".contains(symbol), "")
        .replace('_', " ");
    joined(name.split_whitespace(), " ")
}
