//! Boards as lines of text, with row and column numbers.

use super::{Palette, Scene, Tone, Window, printable};
use crate::base::grid::Coord;
use crate::base::problem::Boards;
use crate::base::words::counted;

/// The rows and columns of a maze that are shown after a move. They fit 80 columns.
pub const GLIMPSE: (usize, usize) = (31, 37);
pub const WHOLE: (usize, usize) = (usize::MAX, usize::MAX);
/// Two boards of this many rows and columns fit side by side.
const COMPARED: (usize, usize) = (31, 17);

pub fn draw(scene: &Scene, room: (usize, usize), palette: Palette) -> String {
    let window = scene.window(room);
    let cell_width = scene.cell_width();
    let mut lines = grid(&window, cell_width, palette, |at| {
        let (symbol, tone) = scene.tile(at).plain();
        " ".repeat(cell_width - 1) + &palette.paint(tone, symbol)
    });
    if !window.shows_all(scene.size()) {
        let (rows, cols) = scene.size();
        lines
            .push(palette.paint(Tone::Faint, format!("(part of {rows} x {cols}; `maze show` shows it all)")));
    }
    lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect()
}

/// The expected board beside the actual one. A `>` marks each cell that differs.
pub fn side_by_side(boards: &Boards, palette: Palette) -> String {
    let cells =
        |rows: &[String]| -> Vec<Vec<char>> { rows.iter().map(|row| row.chars().collect()).collect() };
    let sides = [cells(&boards.expected), cells(&boards.actual)];
    let height = sides.iter().map(Vec::len).max().unwrap_or_default();
    let symbol = |side: usize, at: Coord| sides[side].get(at.row - 1)?.get(at.col - 1).copied();
    let differs = |at: &Coord| symbol(0, *at) != symbol(1, *at);
    let width_of = |row: usize| {
        sides.iter().filter_map(|side| side.get(row - 1)).map(Vec::len).max().unwrap_or_default()
    };
    let mut differing =
        (1..=height).flat_map(|row| (1..=width_of(row)).map(move |col| Coord::new(row, col))).filter(differs);
    let first = differing.next();
    let size = (height, (1..=height).map(width_of).max().unwrap_or_default());
    let window = Window::around(first.unwrap_or(Coord::new(1, 1)), size, COMPARED);

    let cell_width = if size.1 <= 10 { 3 } else { 2 };
    let [left, right] = [0, 1].map(|side| {
        grid(&window, cell_width, palette, |at| {
            let shown = printable(&symbol(side, at).unwrap_or(' ').to_string()).into_owned();
            let marked = if differs(&at) {
                format!(">{}", palette.paint(Tone::Marked, shown))
            } else {
                format!(" {shown}")
            };
            " ".repeat(cell_width - 2) + &marked
        })
    });
    let panel = (label_width(&window) + window.cols.clone().count() * cell_width).max("expected".len());
    let mut text = format!("{:panel$}    actual\n", "expected");
    for (left, right) in left.iter().zip(right) {
        let padding = " ".repeat(panel.saturating_sub(textwrap::core::display_width(left)));
        text += format!("{left}{padding}    {right}").trim_end();
        text += "\n";
    }
    text + &match first {
        Some(first) => {
            format!("> marks {}, the first at {first}\n", counted(1 + differing.count(), "differing cell"))
        }
        None => "the boards are alike\n".into(),
    }
}

fn label_width(window: &Window) -> usize {
    window.rows.end().to_string().len().max(2)
}

/// The column numbers over cells of this width: every one where they fit, or else every fifth.
pub fn ruler(window: &Window, cell_width: usize) -> String {
    let all_fit = window.cols.end().to_string().len() < cell_width;
    let mut ruler = String::new();
    for (index, col) in
        window.cols.clone().enumerate().filter(|&(_, col)| all_fit || col == 1 || col % 5 == 0)
    {
        let (number, room) = (col.to_string(), (index + 1) * cell_width - ruler.len());
        if number.len() <= room {
            ruler += &format!("{number:>room$}");
        }
    }
    ruler
}

fn grid(window: &Window, cell_width: usize, palette: Palette, cell: impl Fn(Coord) -> String) -> Vec<String> {
    let labels = label_width(window);
    let heading = palette.paint(Tone::Faint, format!("{:labels$}{}", "", ruler(window, cell_width)));
    let row = |row: usize| {
        let cells: String = window.cols.clone().map(|col| cell(Coord::new(row, col))).collect();
        palette.paint(Tone::Faint, format!("{row:labels$}")) + &cells
    };
    std::iter::once(heading).chain(window.rows.clone().map(row)).collect()
}
