//! The lecturer's decisions: points and comments on the items of a student's mark.

use std::collections::BTreeMap;

use super::rows::{self, Row, points_in, unusable};
use super::stamps::Version;
use super::{Basis, Marker, Scheme, Stamp};
use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::base::words::{Named, fnv1a, joined, quoted};
use crate::marking::names::{folded, unknown};
use crate::marking::platforms::StudentIndex;
use crate::marking::platforms::sheet::number_in;
use crate::marking::reports::to_decide;
use crate::marking::{AttentionCode, rounded};

pub const HEADINGS: [&str; 4] = ["student", "item", "points", "comment"];
pub const ADJUSTMENT: &str = "adjustment";
pub const TOTAL: &str = "total";

/// What a decision is about.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// By its index in the scheme. An item that is one test of gridplay's is a [`Self::Test`].
    Item(usize),
    Test(usize),
    /// Its points are added to the mark.
    Doubt(AttentionCode),
    Adjustment,
    Total,
}

impl Subject {
    fn in_every_scheme() -> impl Iterator<Item = Self> {
        let doubts = AttentionCode::ALL.iter().filter(|code| code.is_doubt());
        let doubts = doubts.map(|&code| Self::Doubt(code));
        [Self::Adjustment, Self::Total].into_iter().chain(doubts)
    }

    pub fn is_reserved(name: &str) -> bool {
        let is_doubt = AttentionCode::from_name(name).is_some_and(AttentionCode::is_doubt);
        is_doubt || [ADJUSTMENT, TOTAL].contains(&name)
    }

    /// Each subject by its folded name.
    fn all(scheme: &Scheme) -> BTreeMap<String, Self> {
        let is_test = |name| scheme.tests.iter().any(|test| test.name == name);
        let items = scheme.items.iter().enumerate();
        let items = items.filter(|(_, item)| item.by == Marker::Person || !is_test(&*item.name));
        // Of two with the same name, the later one stays.
        (0..scheme.tests.len())
            .map(Self::Test)
            .chain(items.map(|(index, _)| Self::Item(index)))
            .chain(Self::in_every_scheme())
            .map(|subject| (folded(subject.name(scheme)), subject))
            .collect()
    }

    pub fn name(self, scheme: &Scheme) -> &str {
        match self {
            Self::Item(index) => &scheme.items[index].name,
            Self::Test(index) => &scheme.tests[index].name,
            Self::Doubt(code) => code.name(),
            Self::Adjustment => ADJUSTMENT,
            Self::Total => TOTAL,
        }
    }

    /// The most points that it can get. `None` if they are added to the mark, or taken off it.
    pub fn worth(self, scheme: &Scheme) -> Option<f64> {
        match self {
            Self::Item(index) => Some(scheme.items[index].points),
            Self::Test(index) => Some(scheme.worths[index]),
            Self::Total => Some(scheme.total()),
            Self::Doubt(_) | Self::Adjustment => None,
        }
    }

    /// Whether other cases or checks would make it another question.
    pub fn depends_on_tests(self, scheme: &Scheme) -> bool {
        match self {
            Self::Item(index) => scheme.items[index].by == Marker::Gridplay,
            Self::Doubt(code) => code != AttentionCode::UnclearIdentity,
            Self::Test(_) | Self::Total => true,
            Self::Adjustment => false,
        }
    }

    /// `50%` is half of what it is worth, or of full marks if it is added.
    fn points_in(self, cell: &str, scheme: &Scheme) -> Result<f64, Problem> {
        let most = self.worth(scheme).unwrap_or(scheme.total());
        let least = self.worth(scheme).map_or(-most, |_| 0.0);
        let points = match cell.strip_suffix('%') {
            Some(share) => points_in(share)? * most / 100.0,
            None => points_in(cell)?,
        };
        // A third of a point is shown, and so typed, as 0.33.
        if rounded(points) == rounded(most) && points != 0.0 {
            return Ok(most);
        }
        if !(least..=most).contains(&points) {
            let (name, least, most) = (self.name(scheme), rounded(least), rounded(most));
            let message = format!(
                "`{name}` takes {least} to {most} points, and not {}",
                quoted(cell)
            );
            return Err(unusable(message).with_help("`100%` stands for all of its points"));
        }
        Ok(points)
    }
}

#[derive(Clone)]
pub struct Decision {
    pub row: usize,
    pub subject: Subject,
    pub points: Option<f64>,
    /// The cell of the points, as it is written.
    pub written_points: String,
    pub comment: String,
    /// A row that was pasted from the list to decide has one.
    pub(super) named_version: Option<Version>,
    pub stamp: Stamp,
    /// What the stamp's version would be, if the decision were made now.
    pub present_version: String,
}

/// It stays the same when a spreadsheet saves the cells, even in an encoding that lacks some letters.
pub fn fingerprint(cells: &[&str]) -> u64 {
    let plain = |cell: &&str| match number_in(cell.trim_end_matches('%').trim()) {
        Some(number) => format!("{number}{}", if cell.ends_with('%') { "%" } else { "" }),
        None => cell
            .to_lowercase()
            .replace(|symbol: char| !symbol.is_ascii_alphanumeric(), ""),
    };
    fnv1a(joined(cells.iter().map(plain), "\0").into_bytes())
}

/// The rows that have points or a comment.
pub fn filled_rows(bytes: &[u8], file: &str) -> Result<Vec<Row<4>>, Problem> {
    let mut rows = rows::read(bytes, file, HEADINGS, to_decide::is_row)?;
    rows.retain(|row| row.cells[2..].iter().any(|cell| !cell.is_empty()));
    Ok(rows)
}

/// Adds advice after the nearest spelling.
fn with_more_help(problem: Problem, advice: &str) -> Problem {
    let nearest = problem.help.clone().unwrap_or_default();
    problem.with_help(format!("{nearest}; {advice}"))
}

/// The decisions on each of the `students`, who each have one of the `bases`. Errors call the
/// decisions `file`.
pub fn read(
    bytes: &[u8],
    file: &str,
    scheme: &Scheme,
    students: &StudentIndex,
    bases: &[Basis],
) -> Result<Vec<Vec<Decision>>, Vec<Problem>> {
    let rows = rows::read(bytes, file, HEADINGS, to_decide::is_row).map_err(|problem| [problem])?;
    let subjects = Subject::all(scheme);
    let mut all = vec![Vec::<Decision>::new(); bases.len()];
    let mut places = BTreeMap::new();
    rows::take_each(&rows, file, |row| {
        let [student, item, points, comment] = &row.cells;
        if item.is_empty() && student.contains([',', ';', '\t']) {
            return Err(unusable("it is all in one cell")
                .with_help("put the same sign between its cells as between the headings"));
        }
        let is_only_comment = item.is_empty() && points.is_empty() && !comment.is_empty();
        let item = if is_only_comment { TOTAL } else { item };
        if student.is_empty() || item.is_empty() {
            return Err(unusable("it needs both a student and an item"));
        }
        let index = students
            .find(student)
            .map_err(|problem| match problem.cause {
                Cause::NothingFound => {
                    with_more_help(problem, "to add somebody, mark a folder called by their id")
                }
                _ => problem,
            })?;
        let subject = *subjects.get(&folded(item)).ok_or_else(|| {
            let problem = unknown("item", item, subjects.values().map(|one| one.name(scheme)));
            with_more_help(
                problem,
                &format!("a penalty or a bonus is an `{ADJUSTMENT}`"),
            )
        })?;
        if !points.is_empty() || !comment.is_empty() {
            places.insert(row.number, (index, all[index].len()));
            all[index].push(Decision::new(row, subject, scheme)?);
        }
        Ok(())
    })?;
    for (decisions, basis) in all.iter_mut().zip(bases) {
        basis.stamp(decisions, scheme);
    }
    rows::take_each(&rows, file, |row| {
        let Some(&(student, at)) = places.get(&row.number) else {
            return Ok(());
        };
        let (earlier, decision) = (&all[student][..at], &all[student][at]);
        earlier
            .iter()
            .find(|other| other.contradicts(decision))
            .map_or(Ok(()), |other| {
                let (name, student) = (decision.subject.name(scheme), quoted(&row.cells[0]));
                Err(unusable(format!(
                    "it disagrees with row {} on `{name}` of {student}",
                    other.row
                ))
                .with_help("give each item its points once, and add adjustments up"))
            })
    })?;
    Ok(all)
}

impl Decision {
    fn new(row: &Row<4>, subject: Subject, scheme: &Scheme) -> Result<Self, Problem> {
        let [.., points, comment] = &row.cells;
        let content = if points.is_empty() { comment } else { points };
        Ok(Self {
            row: row.number,
            subject,
            points: (!points.is_empty())
                .then(|| subject.points_in(points, scheme))
                .transpose()?,
            written_points: points.clone(),
            comment: comment.clone(),
            named_version: Version::in_text(&row.other_cells),
            stamp: Stamp {
                // The name is hashed first, since a fingerprint keeps only its ASCII letters.
                fingerprint: fingerprint(&[content])
                    ^ fnv1a(folded(subject.name(scheme)).into_bytes()),
                ..Stamp::default()
            },
            present_version: String::new(),
        })
    }

    /// Whether it was made on other work, on other tests, or out of other points.
    pub fn is_outdated(&self) -> bool {
        self.stamp.version != self.present_version
    }

    /// The cell of the points that would say the same now.
    pub fn points_to_confirm(&self, scheme: &Scheme) -> String {
        let earlier = self
            .stamp
            .worth
            .filter(|&worth| Some(rounded(worth)) != self.subject.worth(scheme).map(rounded));
        match earlier.zip(number_in(&self.written_points)) {
            Some((worth, points)) if rounded(worth) == rounded(points) => "100%".into(),
            Some((worth, points)) => format!("{}%", (1e6 * points / worth).round() / 1e4),
            None => self.written_points.clone(),
        }
    }

    fn contradicts(&self, other: &Self) -> bool {
        let are_current = !self.is_outdated() && !other.is_outdated();
        let points = self.points.zip(other.points);
        self.subject == other.subject && are_current && points.is_some_and(|(one, two)| one != two)
    }

    /// Whether this decision has taken the place of an outdated one.
    pub fn supersedes(&self, other: &Self) -> bool {
        let is_newer = other.is_outdated() && (!self.is_outdated() || self.row > other.row);
        self.subject == other.subject
            && is_newer
            && (self.points.is_some() || other.points.is_none())
    }
}
