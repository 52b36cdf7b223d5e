//! Boards as lines of text, with row and column numbers.

use std::fmt::Write;

use super::{Scene, StyledText, Tone, Window, printable};
use crate::base::grid::Coord;
use crate::base::problem::Boards;
use crate::base::words::counted;

/// The most rows and columns of a maze that are shown after a move. They fit a terminal of 80
/// columns.
pub const CROPPED_SIZE: (usize, usize) = (31, 37);
pub const FULL_SIZE: (usize, usize) = (usize::MAX, usize::MAX);
/// Two boards of this many rows and columns fit side by side.
const SIDE_BY_SIDE_SIZE: (usize, usize) = (31, 17);

pub fn draw(text: &mut StyledText, scene: &Scene, max_size: (usize, usize)) {
    let window = scene.window(max_size);
    let cell_width = scene.cell_width();
    let labels = label_width(&window);
    text.line(
        Tone::Faint,
        format_args!("{:labels$}{}", "", ruler(&window, cell_width)),
    );
    for row in window.rows.clone() {
        text.show(Tone::Faint, format_args!("{row:labels$}"));
        for col in window.cols.clone() {
            let (symbol, tone) = scene.tile(Coord::new(row, col)).plain();
            text.push_cell(tone, cell_width - 1, symbol);
        }
        text.end_line();
    }
    if !window.shows_all(scene.size()) {
        let (rows, cols) = scene.size();
        text.line(
            Tone::Faint,
            format_args!("(part of {rows} x {cols}; `maze show` shows it all)"),
        );
    }
}

/// The expected board beside the actual one. A `>` marks each cell that differs.
pub fn side_by_side(text: &mut StyledText, boards: &Boards) {
    let cells = |rows: &[String]| -> Vec<Vec<char>> {
        rows.iter().map(|row| row.chars().collect()).collect()
    };
    let sides = [cells(&boards.expected), cells(&boards.actual)];
    let height = sides.iter().map(Vec::len).max().unwrap_or_default();
    let symbol = |side: usize, at: Coord| sides[side].get(at.row - 1)?.get(at.col - 1).copied();
    let differs = |at: &Coord| symbol(0, *at) != symbol(1, *at);
    let width_of = |row: usize| {
        sides
            .iter()
            .filter_map(|side| side.get(row - 1))
            .map(Vec::len)
            .max()
            .unwrap_or_default()
    };
    let mut differing = (1..=height)
        .flat_map(|row| (1..=width_of(row)).map(move |col| Coord::new(row, col)))
        .filter(differs);
    let first = differing.next();
    let size = (height, (1..=height).map(width_of).max().unwrap_or_default());
    let window = Window::around(first.unwrap_or(Coord::new(1, 1)), size, SIDE_BY_SIDE_SIZE);

    let cell_width = if size.1 <= 10 { 3 } else { 2 };
    let labels = label_width(&window);
    let width = labels + window.cols.clone().count() * cell_width;
    let panel = width.max("expected".len());
    let heading = format!("{:labels$}{}", "", ruler(&window, cell_width));
    text.line(
        Tone::Plain,
        format_args!("  {:panel$}    actual", "expected"),
    );
    text.line(
        Tone::Faint,
        format!("  {heading:panel$}    {heading}").trim_end(),
    );
    for row in window.rows.clone() {
        for (side, gap) in [(0, 2), (1, panel - width + 4)] {
            text.show(Tone::Faint, format_args!("{:gap$}{row:labels$}", ""));
            for at in window.cols.clone().map(|col| Coord::new(row, col)) {
                let (mark, tone) = if differs(&at) {
                    ('>', Tone::Marked)
                } else {
                    (' ', Tone::Plain)
                };
                text.push_cell(Tone::Plain, cell_width - 2, mark);
                text.push(
                    tone,
                    &printable(&symbol(side, at).unwrap_or(' ').to_string()),
                );
            }
        }
        text.trim_end();
        text.end_line();
    }
    let count = counted(1 + differing.count(), "differing cell");
    match first {
        Some(first) => text.line(
            Tone::Plain,
            format_args!("  > marks {count}, the first at {first}"),
        ),
        None => text.line(Tone::Plain, "  the boards are alike"),
    }
}

fn label_width(window: &Window) -> usize {
    window.rows.end().to_string().len().max(2)
}

/// The column numbers over cells of this width: every one where they fit, or else every fifth.
pub fn ruler(window: &Window, cell_width: usize) -> String {
    let digits = |number: usize| number.checked_ilog10().map_or(1, |log| log as usize + 1);
    let all_fit = digits(*window.cols.end()) < cell_width;
    let mut ruler = String::with_capacity(80);
    for (index, col) in window.cols.clone().enumerate() {
        let room = (index + 1) * cell_width - ruler.len();
        if (all_fit || col == 1 || col % 5 == 0) && digits(col) <= room {
            let _ = write!(ruler, "{col:>room$}");
        }
    }
    ruler
}
