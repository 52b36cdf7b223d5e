//! Draws a scene as large as it fits, and finds the cell under a click.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Modifier, Style};

use super::device::Theme;
use super::sprites::{SCALES, cell_width, sprite};
use crate::base::grid::{Coord, Direction};
use crate::view::{Scene, Tile, Tone, Window};

/// The part of a scene that is shown, and the size of its cells.
pub struct BoardLayout {
    window: Window,
    cell: Size,
    /// The width of the column of row numbers.
    label_width: u16,
}

/// Where a scene was drawn.
pub struct DrawnBoard {
    cells: Rect,
    layout: BoardLayout,
}

impl DrawnBoard {
    pub fn cell_at(&self, click: Position) -> Option<Coord> {
        let BoardLayout { window, cell, .. } = &self.layout;
        self.cells.contains(click).then(|| {
            let down = (click.y - self.cells.y) / cell.height;
            let across = (click.x - self.cells.x) / cell.width;
            Coord::new(
                window.rows.start() + usize::from(down),
                window.cols.start() + usize::from(across),
            )
        })
    }
}

impl BoardLayout {
    pub fn new(scene: &Scene, focus: Coord, available: Size) -> Self {
        let (rows, cols) = scene.size();
        let label_width = rows.to_string().len().max(2) as u16 + 1;
        let size = |scale| {
            Size::new(
                if scene.maze().is_some() {
                    2 * scale
                } else {
                    cell_width(scale)
                },
                scale,
            )
        };
        let shown = |cell: Size| {
            (
                usize::from(available.height.saturating_sub(1) / cell.height),
                usize::from(available.width.saturating_sub(label_width) / cell.width),
            )
        };
        let scale = SCALES
            .into_iter()
            .find(|&scale| shown(size(scale)).0 >= rows && shown(size(scale)).1 >= cols)
            .unwrap_or(1);
        Self {
            window: Window::around(focus, scene.size(), shown(size(scale))),
            cell: size(scale),
            label_width,
        }
    }

    pub fn size(&self) -> Size {
        let rows = self.window.rows.clone().count() as u16;
        let cols = self.window.cols.clone().count() as u16;
        Size::new(
            self.label_width + cols * self.cell.width,
            1 + rows * self.cell.height,
        )
    }

    pub fn shows_all(&self, scene: &Scene) -> bool {
        self.window.shows_all(scene.size())
    }

    pub fn draw(
        self,
        buffer: &mut Buffer,
        corner: Position,
        scene: &Scene,
        cursor: Option<Coord>,
        theme: Theme,
    ) -> DrawnBoard {
        let Self {
            window,
            cell,
            label_width,
        } = &self;
        let size = self.size();
        let faint = theme.style(Tone::Faint);
        let cells = Rect::new(
            corner.x + label_width,
            corner.y + 1,
            size.width - label_width,
            size.height - 1,
        );
        let area = |down: usize, across: usize| {
            Rect::new(
                cells.x + across as u16 * cell.width,
                cells.y + down as u16 * cell.height,
                cell.width,
                cell.height,
            )
        };
        for (across, col) in window
            .cols
            .clone()
            .enumerate()
            .filter(|&(_, col)| cell.width > 2 || col % 5 == 0)
        {
            draw_centred(
                buffer,
                Rect {
                    y: corner.y,
                    height: 1,
                    ..area(0, across)
                },
                &[col.to_string()],
                faint,
            );
        }
        for (down, row) in window.rows.clone().enumerate() {
            draw_centred(
                buffer,
                Rect {
                    x: corner.x,
                    width: label_width - 1,
                    ..area(down, 0)
                },
                &[format!("{row:>0$}", usize::from(label_width - 1))],
                faint,
            );
            for (across, col) in window.cols.clone().enumerate() {
                let at = Coord::new(row, col);
                let area = area(down, across);
                let (lines, style) = if scene.maze().is_some() {
                    maze_cell(scene.tile(at), area, theme)
                } else {
                    space_cell(scene, at, area, theme)
                };
                let style = if cursor == Some(at) {
                    cursor_style(style, theme)
                } else {
                    style
                };
                buffer.set_style(area, style);
                draw_centred(buffer, area, &lines, style);
                if scene.chosen.contains(&at) {
                    let edge = Rect { width: 1, ..area };
                    draw_centred(
                        buffer,
                        edge,
                        &["?".into()],
                        style.add_modifier(Modifier::BOLD | Modifier::REVERSED),
                    );
                }
            }
        }
        DrawnBoard {
            cells,
            layout: self,
        }
    }
}

/// Centres lines in an area. What lies beyond the screen is left out.
fn draw_centred(buffer: &mut Buffer, area: Rect, lines: &[String], style: Style) {
    for (y, line) in (area.y + area.height.saturating_sub(lines.len() as u16) / 2..).zip(lines) {
        let x = area.x + area.width.saturating_sub(line.chars().count() as u16) / 2;
        if buffer.area.contains(Position::new(x, y)) {
            buffer.set_string(x, y, line, style);
        }
    }
}

/// A style from the 256-colour palette. It sets the background too, so that the board looks the
/// same on a light and a dark terminal.
fn coloured(foreground: u8, background: u8, theme: Theme) -> Style {
    if theme.has_colour() {
        Style::new()
            .fg(Color::Indexed(foreground))
            .bg(Color::Indexed(background))
    } else {
        Style::new()
    }
}

fn cursor_style(style: Style, theme: Theme) -> Style {
    if theme.has_colour() {
        style.bg(Color::Indexed(25))
    } else {
        style.add_modifier(Modifier::REVERSED)
    }
}

fn piece_style(glyph: char, background: u8, theme: Theme) -> Style {
    match glyph {
        'a' => coloured(240, background, theme),
        'r' => coloured(203, background, theme).add_modifier(Modifier::BOLD),
        'm' => coloured(220, background, theme).add_modifier(Modifier::BOLD),
        '*' => coloured(214, background, theme).add_modifier(Modifier::BOLD),
        _ => coloured(51, background, theme).add_modifier(Modifier::BOLD),
    }
}

/// The lines and style of a cell of the spaceship game. Each marker is a character, so it shows
/// without colour.
fn space_cell(scene: &Scene, at: Coord, area: Rect, theme: Theme) -> (Vec<String>, Style) {
    let tile = scene.tile(at);
    let is_odd = (at.row + at.col) % 2 == 1;
    let is_threatened = tile.threatened && tile.symbol != 'r';
    let background = if tile.in_zone {
        94
    } else if is_threatened {
        52
    } else {
        234 + u8::from(is_odd)
    };
    if tile.symbol == 'a' {
        return asteroid(scene, at, area, theme);
    }
    if tile.symbol != '.' {
        return (
            sprite(tile.symbol, area.height),
            piece_style(tile.symbol, background, theme),
        );
    }
    let last_step = if scene.wrecks.contains(&at) {
        Some('x')
    } else {
        tile.arrow
    };
    let mut marks: String = [
        tile.in_zone.then_some('~'),
        last_step,
        is_threatened.then_some('!'),
    ]
    .into_iter()
    .flatten()
    .collect();
    if let Some((number, arrow)) = scene.number_at(at).zip(tile.arrow) {
        marks = format!("{number}{arrow}");
    }
    match marks.as_str() {
        "" => (vec!["·".into()], coloured(240, background, theme)),
        _ => (
            vec![marks],
            coloured(
                if last_step.is_some() { 255 } else { 217 },
                background,
                theme,
            ),
        ),
    }
}

/// Draws an asteroid. One with two or more asteroids beside it is a solid block, so that open cells
/// stand out.
fn asteroid(scene: &Scene, at: Coord, area: Rect, theme: Theme) -> (Vec<String>, Style) {
    let is_joined = Direction::ALL
        .iter()
        .filter(|&&direction| scene.tile(at.step(direction)).symbol == 'a')
        .count()
        >= 2;
    let lines = match (theme.has_colour(), is_joined) {
        (true, false) => sprite('a', area.height),
        (true, true) => vec!["█".repeat(area.width.into()); area.height.into()],
        (false, _) => vec!["░".repeat(area.width.into()); area.height.into()],
    };
    (lines, piece_style('a', 234, theme))
}

fn maze_cell(tile: Tile, area: Rect, theme: Theme) -> (Vec<String>, Style) {
    const PLAYER_COLOURS: [u8; 9] = [51, 213, 220, 119, 209, 147, 231, 37, 180];
    let badge = |foreground| {
        coloured(foreground, 16, theme).add_modifier(Modifier::BOLD | Modifier::REVERSED)
    };
    match tile.symbol {
        'x' => (
            vec![
                (if theme.has_colour() { "█" } else { "▒" }).repeat(area.width.into());
                area.height.into()
            ],
            coloured(60, 60, theme),
        ),
        '-' => (
            tile.arrow.iter().map(char::to_string).collect(),
            coloured(51, 234, theme),
        ),
        'g' => (
            vec![if area.width < 4 { "<>" } else { "GOAL" }.into()],
            badge(41),
        ),
        digit => (
            vec![digit.to_string()],
            badge(PLAYER_COLOURS[digit.to_digit(10).unwrap_or(1) as usize - 1]),
        ),
    }
}

fn legend_scale(width: u16, drawn: &DrawnBoard) -> u16 {
    drawn.layout.cell.height.min(if width < 44 { 2 } else { 4 })
}

pub fn legend_height(width: u16, drawn: &DrawnBoard) -> u16 {
    legend_scale(width, drawn) + 3
}

/// Draws each piece above its name, and explains the markers.
pub fn draw_legend(buffer: &mut Buffer, area: Rect, drawn: &DrawnBoard, theme: Theme) {
    let scale = legend_scale(area.width, drawn);
    let pitch = (area.width.saturating_sub(10) / 3).min(11);
    let faint = theme.style(Tone::Faint);
    let top = area.bottom().saturating_sub(scale + 3);
    for (x, (glyph, name)) in (area.x..).step_by(pitch.max(1).into()).zip([
        ('u', "u you"),
        ('r', "r robot"),
        ('m', "m mine"),
        ('a', "a asteroid"),
    ]) {
        let cell = Rect::new(x, top, cell_width(scale), scale);
        let style = piece_style(glyph, 234, theme);
        buffer.set_style(cell, style);
        let lines = if glyph == 'a' && !theme.has_colour() {
            vec!["░".repeat(cell.width.into()); scale.into()]
        } else {
            sprite(glyph, scale)
        };
        draw_centred(buffer, cell, &lines, style);
        draw_centred(
            buffer,
            Rect::new(x, top + scale, 0, 1),
            &[name.into()],
            faint,
        );
    }
    for (y, line) in
        (top + scale + 1..).zip(["~ blast zone  ! capture there", "x destroyed   ↘ last step"])
    {
        draw_centred(buffer, Rect::new(area.x, y, 0, 1), &[line.into()], faint);
    }
}
