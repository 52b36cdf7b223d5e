//! Draws a scene on the screen, and finds the cell under a click.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Paragraph};

use super::device::Theme;
use crate::base::grid::Coord;
use crate::view::board::ruler;
use crate::view::{Scene, Tile, Tone, Window};

/// Where a scene was drawn.
pub struct Drawn {
    cells: Rect,
    cell_width: usize,
    window: Window,
}

impl Drawn {
    pub fn cell_at(&self, click: Position) -> Option<Coord> {
        self.cells.contains(click).then(|| {
            let (down, across) = (usize::from(click.y - self.cells.y), usize::from(click.x - self.cells.x));
            Coord::new(self.window.rows.start() + down, self.window.cols.start() + across / self.cell_width)
        })
    }
}

fn label_width(scene: &Scene) -> usize {
    scene.size().0.to_string().len().max(2) + 1
}

/// The width and height that show the whole scene, with its border.
pub fn wanted_size(scene: &Scene) -> (u16, u16) {
    let (rows, cols) = scene.size();
    ((label_width(scene) + cols * scene.cell_width() + 3) as u16, rows as u16 + 3)
}

pub fn draw(frame: &mut Frame, area: Rect, scene: &Scene, cursor: Option<Coord>, theme: Theme) -> Drawn {
    let (cell_width, labels) = (scene.cell_width(), label_width(scene));
    let inner = Block::bordered().inner(area);
    let room = (
        usize::from(inner.height).saturating_sub(1),
        usize::from(inner.width).saturating_sub(labels + 1) / cell_width,
    );
    let window = Window::around(cursor.unwrap_or(scene.focus), scene.size(), room);
    let faint = theme.style(Tone::Faint);

    let mut lines =
        vec![Line::styled(format!("{:1$}{2}", "", labels - 1, ruler(&window, cell_width)), faint)];
    for row in window.rows.clone() {
        let cells = window.cols.clone().map(|col| Coord::new(row, col)).map(|at| {
            let (text, style) = if scene.maze().is_some() {
                maze_cell(scene.tile(at), theme)
            } else {
                space_cell(scene, at, theme)
            };
            if cursor == Some(at) {
                Span::styled(format!("[{}]", text.trim()), Style::new().add_modifier(Modifier::REVERSED))
            } else {
                Span::styled(text, style)
            }
        });
        lines.push(
            std::iter::once(Span::styled(format!("{row:0$} ", labels - 1), faint)).chain(cells).collect(),
        );
    }
    let (rows, cols) = scene.size();
    let part =
        if window.shows_all(scene.size()) { String::new() } else { format!(" part of {rows} x {cols} ") };
    frame.render_widget(
        Paragraph::new(lines).block(Block::bordered().border_style(faint).title_bottom(part)),
        area,
    );

    let (width, height) = (window.cols.clone().count() * cell_width, window.rows.clone().count());
    Drawn {
        cells: Rect::new(inner.x + labels as u16, inner.y + 1, width as u16, height as u16),
        cell_width,
        window,
    }
}

/// Every mark is a character, so that nothing is lost without colour.
fn space_cell(scene: &Scene, at: Coord, theme: Theme) -> (String, Style) {
    let tile = scene.tile(at);
    let (symbol, tone) = tile.plain();
    let tone = if tile.symbol == '.' && tile.threatened { Tone::Bad } else { tone };
    let middle = match (tile.symbol, tile.arrow) {
        ('.', _) if scene.wrecks.contains(&at) => 'x',
        ('.', Some(arrow)) => arrow,
        ('.', None) if tile.threatened => '!',
        _ => symbol,
    };
    let left = if tile.in_zone && middle != '~' { '~' } else { ' ' };
    let right = if tile.threatened && tile.symbol == '.' && middle != '!' { '!' } else { ' ' };
    let style =
        if middle == '!' { theme.style(tone).remove_modifier(Modifier::BOLD) } else { theme.style(tone) };
    (format!("{left}{middle}{right}"), style)
}

fn maze_cell(tile: Tile, theme: Theme) -> (String, Style) {
    let (symbol, tone) = tile.plain();
    match (symbol, tile.arrow) {
        ('x', _) => ("██".into(), theme.style(tone)),
        ('-', arrow) => (format!("{} ", arrow.unwrap_or(' ')), theme.style(tone)),
        _ => (format!("{symbol} "), theme.style(tone).add_modifier(Modifier::REVERSED)),
    }
}

pub const LEGEND: [&str; 4] = [
    "u you      r robot   a asteroid",
    "m mine     * active  @ you on it",
    "~ blast zone         x destroyed",
    "! threatened         ↘ last step",
];
