//! The marking scheme: what each item of an assignment is worth, and who marks it.

use indexmap::IndexMap;

use super::decisions::Subject;
use super::rows::{self, Row, in_row, points_in, unusable};
use crate::base::problem::Problem;
use crate::base::words::{Named, alternatives, quoted, vocabulary};
use crate::marking::Test;
use crate::marking::names::{folded, unknown};
use crate::marking::platforms::sheet::{text_cell, to_csv};
use crate::marking::reports::table::is_fixed_heading;
use crate::view::printable;

const HEADINGS: [&str; 3] = ["item", "points", "by"];

vocabulary! {
    /// Who gives an item its points.
    pub enum Marker {
        Gridplay = "gridplay",
        Person = "person",
    }
}

pub struct Item {
    pub name: String,
    pub points: f64,
    pub by: Marker,
    /// The indices of the tests that share its points equally.
    pub tests: Vec<usize>,
    row: usize,
}

pub struct Scheme {
    pub tests: Vec<Test>,
    pub items: Vec<Item>,
    /// What each test is worth. One that the scheme leaves out is worth nothing.
    pub worths: Vec<f64>,
}

/// The item of gridplay's own scheme that has a test.
fn usual_item(test: &Test) -> &str {
    test.group.as_ref().unwrap_or(&test.name)
}

/// The name of each group, and then of each test.
fn names(tests: &[Test]) -> impl Iterator<Item = &str> + Clone {
    let groups = tests.iter().filter_map(|test| test.group.as_deref());
    groups.chain(tests.iter().map(|test| test.name.as_str()))
}

impl Scheme {
    /// The file of the scheme in which each test is one point.
    pub fn usual_file(tests: &[Test]) -> Result<Vec<u8>, Problem> {
        let mut counts = IndexMap::<_, usize>::new();
        for test in tests {
            *counts.entry(usual_item(test)).or_default() += 1;
        }
        let row = |(name, count): (&str, usize)| {
            vec![
                text_cell(&printable(name)),
                count.to_string(),
                Marker::Gridplay.to_string(),
            ]
        };
        let headings = HEADINGS.map(String::from).to_vec();
        to_csv([headings].into_iter().chain(counts.into_iter().map(row)))
    }

    /// Errors call the scheme `file`.
    pub fn read(bytes: &[u8], file: &str, tests: &[Test]) -> Result<Self, Vec<Problem>> {
        let rows = rows::read(bytes, file, HEADINGS, |_| false).map_err(|problem| [problem])?;
        let mut scheme = Self {
            tests: tests.into(),
            items: Vec::new(),
            worths: vec![0.0; tests.len()],
        };
        rows::take_each(&rows, file, |row| scheme.add(row))?;
        scheme.share_out_tests();
        let is_empty = |item: &&Item| {
            item.by == Marker::Gridplay && item.tests.is_empty() && item.points > 0.0
        };
        if let Some(item) = scheme.items.iter().find(is_empty) {
            let message = format!("each test of `{}` has a row of its own", item.name);
            let problem = unusable(message).with_help("delete this row, or those");
            return Err(vec![in_row(file, item.row, problem)]);
        }
        if scheme.total() < 0.01 {
            return Err(vec![unusable(format!("{file} has no points to give"))]);
        }
        Ok(scheme)
    }

    fn add(&mut self, row: &Row<3>) -> Result<(), Problem> {
        let [name, points, by] = &row.cells;
        if name.is_empty() {
            return Err(unusable("it has no item"));
        }
        let by = Marker::from_name(by).ok_or_else(|| {
            let markers = alternatives(&Vec::from_iter(Marker::names().into_iter().map(quoted)));
            unusable(format!("`by` has to be {markers}"))
        })?;
        let points = points_in(points)?;
        if points < 0.0 {
            return Err(unusable("an item cannot be worth less than nothing"));
        }
        let word = folded(name);
        let name = match by {
            Marker::Gridplay => names(&self.tests)
                .find(|known| folded(known) == word)
                .ok_or_else(|| unknown("part, group or test", name, names(&self.tests)))?,
            Marker::Person if Subject::is_reserved(&word) || is_fixed_heading(&word) => {
                let message = format!("{} has a meaning of its own", quoted(name));
                return Err(unusable(message).with_help("give the item another name"));
            }
            Marker::Person => name,
        };
        match self.items.iter().find(|item| folded(&item.name) == word) {
            Some(same) if (same.points, same.by) == (points, by) => {}
            Some(other) => {
                let message = format!("it disagrees with row {} on `{name}`", other.row);
                return Err(unusable(message));
            }
            None => self.items.push(Item {
                name: name.into(),
                points,
                by,
                tests: Vec::new(),
                row: row.number,
            }),
        }
        Ok(())
    }

    /// A test belongs to its own row, or else to its group's.
    fn share_out_tests(&mut self) {
        for (index, test) in self.tests.iter().enumerate() {
            let row_of = |name| {
                self.items
                    .iter()
                    .position(|item| folded(&item.name) == folded(name))
            };
            let row = row_of(&test.name).or_else(|| row_of(usual_item(test)));
            if let Some(item) = row.map(|row| &mut self.items[row]) {
                item.tests.push(index);
            }
        }
        for item in self.items.iter().filter(|item| item.by == Marker::Gridplay) {
            for &test in &item.tests {
                self.worths[test] = item.points / item.tests.len() as f64;
            }
        }
    }

    pub fn total(&self) -> f64 {
        self.items.iter().map(|item| item.points).sum()
    }

    /// The groups and the tests that have no row, and so count for nothing.
    pub fn left_out(&self) -> Vec<&str> {
        let has_row = |test: usize| self.items.iter().any(|item| item.tests.contains(&test));
        let tests = (0..self.tests.len()).filter(|&test| !has_row(test));
        let mut names = Vec::from_iter(tests.map(|test| usual_item(&self.tests[test])));
        names.dedup();
        names
    }
}
