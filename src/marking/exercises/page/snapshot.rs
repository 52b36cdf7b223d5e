//! What the probe has seen of a page after one step.

use serde::Deserialize;

use crate::space::{Cell, Cells};

/// How a cell looks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Look {
    /// Its text and its pictures, without digits.
    pub content: String,
    /// Its colours, borders and the like, each as a property with its value.
    pub paint: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Line {
    pub text: String,
    /// In a table, the heading of the line's column.
    pub heading: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Snapshot {
    looks: Vec<Look>,
    /// For each cell in reading order, an index into `looks`. `None` if no grid is in view.
    cells: Option<Vec<usize>>,
    /// The text that is in view outside the grid.
    pub lines: Vec<Line>,
    /// The lines that have come into view during the step, those of dialogs included. They may be
    /// gone again.
    pub appeared: Vec<String>,
    #[serde(skip)]
    pub dialogs: Vec<String>,
    /// The lines that were in view before, and were written anew.
    pub rewritten: Vec<String>,
    pub buttons: Vec<String>,
    /// The text of each element that the hints name for the status.
    pub counters: Vec<Option<String>>,
    pub has_box: bool,
    pub has_canvas: bool,
    /// Whether something lies over the middle of the grid, as a dialog does.
    pub is_covered: bool,
    /// Whether a `prompt()` has taken the step's letter.
    pub was_asked: bool,
}

impl Snapshot {
    pub fn has_grid(&self) -> bool {
        self.cells.is_some()
    }

    pub fn look(&self, cell: Cell) -> Option<&Look> {
        let index = Cells::ALL.iter().position(|other| other == cell)?;
        self.looks.get(*self.cells.as_ref()?.get(index)?)
    }

    /// Each cell with its look.
    pub fn all_looks(&self) -> impl Iterator<Item = (Cell, &Look)> {
        Cells::ALL.iter().zip(
            self.cells
                .iter()
                .flatten()
                .filter_map(|&index| self.looks.get(index)),
        )
    }

    /// The looks that more than `count` cells have.
    pub fn looks_of_more_than(&self, count: usize) -> impl Iterator<Item = &Look> {
        let cells_with = |index| {
            self.cells
                .iter()
                .flatten()
                .filter(|&&own| own == index)
                .count()
        };
        self.looks
            .iter()
            .enumerate()
            .filter(move |&(index, _)| cells_with(index) > count)
            .map(|(_, look)| look)
    }

    /// The lines that the page has put up during the step.
    pub fn written(&self) -> impl Iterator<Item = &String> {
        self.appeared.iter().chain(&self.rewritten)
    }
}
