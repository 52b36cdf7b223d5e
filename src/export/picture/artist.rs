//! Lays out a board with its numbers and its caption, as the app's `board.js` does.

use std::fmt::Write;

use super::drawing::{Drawing, Layer};
use super::pen::Pen;
use super::style::{Rgb, theme};
use crate::base::code::ErrorCode;
use crate::base::grid::Coord;
use crate::base::problem::Problem;
use crate::base::words::joined;
use crate::maze::Maze;
use crate::view::{Scene, Trail, printable};

// All lengths are in pixels.
const LEFT: i32 = 44;
const TOP: i32 = 40;
const RIGHT: i32 = 16;
const CAPTION: i32 = 140;
const LEAST_WIDTH: i32 = 720;
/// The width and the height that a board may take.
const ROOM: (i32, i32) = (1220, 660);
const LARGEST_CELL: i32 = 66;
const SMALLEST_CELL: i32 = 8;
/// However small the cells are, a player and the goal are drawn this wide.
const SMALLEST_PIECE: i32 = 18;
/// In smaller cells than this, a trail gets no thinner.
const SMALLEST_TRAIL: i32 = 44;
const NUMBER_SIZE: i32 = 20;
const NOTE_SIZE: i32 = 24;
const NOTE_LINE: i32 = 32;
const NOTE_LINES: usize = 6;

/// The words under a board.
#[derive(Clone, Default)]
pub struct Caption {
    pub command: String,
    pub status: String,
    pub ending: Option<String>,
    pub note: Option<String>,
}

/// Where the cells of a board of some size are.
#[derive(Clone, Copy)]
struct Grid {
    rows: i32,
    cols: i32,
    cell: i32,
}

impl Grid {
    fn of(scene: &Scene) -> Result<Self, Problem> {
        let (rows, cols) = (scene.size().0 as i32, scene.size().1 as i32);
        let cell = LARGEST_CELL.min(ROOM.0 / cols).min(ROOM.1 / rows);
        if cell >= SMALLEST_CELL {
            return Ok(Self { rows, cols, cell });
        }
        let message = format!(
            "a maze of {rows} x {cols} is too large to read in a picture, which has room for {} x {}",
            ROOM.1 / SMALLEST_CELL,
            ROOM.0 / SMALLEST_CELL
        );
        Err(Problem::new(ErrorCode::Limit, message).with_help(
            "choose steps without it, with `--from N` and `--to N`, or export a page (.html), which can be zoomed",
        ))
    }

    fn centre(self, Coord { row, col }: Coord) -> (i32, i32) {
        let middle = |index: usize| index as i32 * self.cell - self.cell / 2;
        (LEFT + middle(col), TOP + middle(row))
    }

    fn bottom(self) -> i32 {
        TOP + self.rows * self.cell
    }

    fn picture_width(self) -> i32 {
        LEAST_WIDTH.max(LEFT + self.cols * self.cell + RIGHT)
    }
}

pub struct Artist {
    pen: Pen,
    /// The last board's floor, walls and numbers, with its maze if it is one.
    ground: Option<(Option<Maze>, Vec<Layer>)>,
    /// The theme's colours for words: strong, faint, and that of an outcome.
    inks: [Rgb; 3],
    /// Whether the cells that a robot threatens are marked. In an animation they would flicker.
    marks_threats: bool,
    /// A character that the font lacks, for which a note was left out.
    pub missing: Option<char>,
}

impl Artist {
    pub fn new(marks_threats: bool) -> Self {
        Self {
            pen: Pen::new(),
            ground: None,
            inks: ["--ink", "--faint", "--ship"].map(theme),
            marks_threats,
            missing: None,
        }
    }

    pub fn draw(&mut self, scene: &Scene, caption: &Caption) -> Result<Drawing, Problem> {
        let grid = Grid::of(scene)?;
        self.ground(scene, grid);
        match scene.maze() {
            Some(maze) => self.maze_pieces(scene, maze, grid),
            None => self.space_pieces(scene, grid),
        }
        let height = self.caption(caption, grid);
        let words = [&caption.command, &caption.status]
            .into_iter()
            .chain(&caption.ending)
            .chain(&caption.note);
        Ok(Drawing {
            size: (grid.picture_width(), height),
            background: theme("--panel"),
            layers: std::mem::take(&mut self.pen.layers),
            description: printable(&joined(words.filter(|words| !words.is_empty()), " / "))
                .replace(['\u{fffe}', '\u{ffff}'], ""),
        })
    }

    fn ground(&mut self, scene: &Scene, grid: Grid) {
        let is_same = |known: &Option<Maze>| match (known, scene.maze()) {
            (Some(known), Some(maze)) => known.has_walls_of(maze),
            (known, maze) => known.is_none() && maze.is_none(),
        };
        if let Some((_, layers)) = self.ground.as_ref().filter(|(known, _)| is_same(known)) {
            return self.pen.layers.clone_from(layers);
        }
        let Grid { rows, cols, cell } = grid;
        let across = (0..=rows).map(|row| format!("M0 {row}h{cols}"));
        let down = (0..=cols).map(|col| format!("M{col} 0v{rows}"));
        self.pen
            .path(&joined(across.chain(down), ""), "lines", (LEFT, TOP), cell);
        if let Some(maze) = scene.maze() {
            self.pen.path(&walls(maze), "wall", (LEFT, TOP), cell);
        }
        let every = if cell >= 28 { 1 } else { 5 };
        for number in (every..=rows.max(cols)).step_by(every as usize) {
            let (x, y) = grid.centre(Coord::new(number as usize, number as usize));
            let places = [
                (number <= rows, (LEFT / 2, y)),
                (number <= cols, (x, TOP / 2)),
            ];
            for (_, at) in places.into_iter().filter(|&(is_there, _)| is_there) {
                self.pen
                    .centred(&number.to_string(), at, NUMBER_SIZE, self.inks[1]);
            }
        }
        self.ground = Some((scene.maze().cloned(), self.pen.layers.clone()));
    }

    fn space_pieces(&mut self, scene: &Scene, grid: Grid) {
        let cells = crate::space::Cells::ALL.iter().map(|cell| cell.coord());
        let tiles: Vec<_> = cells.map(|at| (scene.tile(at), grid.centre(at))).collect();
        for &(tile, centre) in tiles.iter().filter(|(tile, _)| tile.symbol != 'a') {
            if tile.in_zone {
                self.pen.shape('~', centre, grid.cell);
            }
            if tile.threatened && self.marks_threats && tile.symbol != 'r' {
                self.pen.shape('!', centre, grid.cell);
            }
        }
        self.trails(scene, grid);
        for (tile, centre) in tiles {
            let glyphs = if tile.symbol == '@' {
                &['*', 'u'][..]
            } else {
                &[tile.symbol]
            };
            for &glyph in glyphs {
                self.pen.shape(glyph, centre, grid.cell);
            }
        }
        for &at in &scene.wrecks {
            self.pen.shape('†', grid.centre(at), grid.cell);
        }
        for (number, trail) in (1..).zip(scene.robot_trails().filter(|_| scene.is_numbered)) {
            if let [from, to] = trail.cells[..] {
                let (from, to) = (grid.centre(from), grid.centre(to));
                let near = |from: i32, to: i32| from + (to - from).signum() * grid.cell * 3 / 10;
                let at = (near(from.0, to.0), near(from.1, to.1));
                self.pen.shape('n', at, grid.cell / 2);
                self.pen.centred(
                    &number.to_string(),
                    at,
                    grid.cell * 3 / 10,
                    theme("--panel"),
                );
            }
        }
    }

    fn maze_pieces(&mut self, scene: &Scene, maze: &Maze, grid: Grid) {
        let size = grid.cell.max(SMALLEST_PIECE);
        self.trails(scene, grid);
        if let Some(goal) = maze.goal().filter(|_| !maze.is_solved()) {
            self.pen.shape('g', grid.centre(goal), size);
        }
        for (player, at) in maze.players() {
            let centre = grid.centre(at);
            if player == maze.turn() && maze.players().count() > 1 && !maze.is_solved() {
                self.pen.shape('o', centre, size);
            }
            self.pen.player(player.symbol(), centre, size);
        }
        if let Some((_, from, closed)) = scene.blocked {
            let (from, closed) = (grid.centre(from), grid.centre(closed));
            self.pen.shape(
                '×',
                ((from.0 + closed.0) / 2, (from.1 + closed.1) / 2),
                grid.cell,
            );
        }
    }

    fn trails(&mut self, scene: &Scene, grid: Grid) {
        for trail in &scene.trails {
            let classes = match trail.mover {
                'u' => "ship trail".into(),
                'r' => "robot trail".into(),
                digit => format!("player-{digit} trail"),
            };
            let unit = grid.cell.max(SMALLEST_TRAIL);
            if let (Some(path), Some(&end)) = (
                arrow(trail, grid.cell as f32 / unit as f32),
                trail.cells.last(),
            ) {
                self.pen.path(&path, &classes, grid.centre(end), unit);
            }
        }
    }

    /// Returns the height of the picture.
    fn caption(&mut self, caption: &Caption, grid: Grid) -> i32 {
        let [strong, faint, accent] = self.inks;
        let room = grid.picture_width() - LEFT - RIGHT;
        let ending = caption.ending.as_deref().unwrap_or_default();
        let lines = [
            (&*caption.command, 46, 32, strong),
            (&caption.status, 84, 24, faint),
            (ending, 120, 26, accent),
        ];
        for (text, below, size, colour) in lines {
            for line in self.wrapped(text, size, room, 1).unwrap_or_default() {
                self.pen
                    .text(&line, (LEFT, grid.bottom() + below), size, colour);
            }
        }
        let note = caption.note.as_deref().unwrap_or_default().replace('`', "");
        let note = self.wrapped(&note, NOTE_SIZE, room, NOTE_LINES);
        self.missing = self.missing.or(note.as_ref().err().copied());
        let mut baseline = grid.bottom() + if ending.is_empty() { 88 } else { 124 };
        for line in note.unwrap_or_default() {
            baseline += NOTE_LINE;
            self.pen.text(&line, (LEFT, baseline), NOTE_SIZE, strong);
        }
        (grid.bottom() + CAPTION).max(baseline + 16)
    }

    /// The text in at most so many lines, of which the last ends in `…` if there is more. It fails with
    /// a character that the font lacks.
    fn wrapped(
        &mut self,
        text: &str,
        size: i32,
        room: i32,
        most_lines: usize,
    ) -> Result<Vec<String>, char> {
        let mut lines = Vec::new();
        let mut rest = text.trim();
        while !rest.is_empty() && lines.len() < most_lines {
            let (mut width, mut fitting) = (0, rest.len());
            for (at, symbol) in rest.char_indices() {
                width += self
                    .pen
                    .width(symbol.encode_utf8(&mut [0; 4]), size)
                    .ok_or(symbol)?;
                if width > room - size {
                    fitting = rest[..at].rfind([' ', ',']).map_or(at, |gap| gap + 1);
                    break;
                }
            }
            let (line, after) = rest.split_at(fitting);
            rest = after;
            let is_cut = !rest.is_empty() && lines.len() + 1 == most_lines;
            lines.push(if is_cut {
                format!("{line}…")
            } else {
                line.into()
            });
        }
        Ok(lines)
    }
}

/// One path for all the walls, so that no seam shows between them.
fn walls(maze: &Maze) -> String {
    let mut path = String::new();
    for (row, cells) in maze.rows().iter().enumerate() {
        let mut col = 0;
        for run in cells.as_bytes().chunk_by(|one, next| one == next) {
            if run[0] == b'x' {
                // Writing to a string cannot fail.
                let _ = write!(path, "M{col} {row}h{0}v1h-{0}z", run.len());
            }
            col += run.len();
        }
    }
    path
}

/// A line along a trail, with an arrowhead just short of its last cell, which is the origin.
/// `cell` is the width of a cell in the path's units.
fn arrow(trail: &Trail, cell: f32) -> Option<String> {
    let corners = trail.corners();
    let (end, earlier) = corners.split_last()?;
    let offset = |at: &Coord| {
        (
            cell * (at.col as f32 - end.col as f32),
            cell * (at.row as f32 - end.row as f32),
        )
    };
    let (x, y) = offset(earlier.last()?);
    let length = Some((x * x + y * y).sqrt()).filter(|&length| length > 0.0)?;
    let point = |back: f32, aside: f32| {
        format!(
            "{:.2} {:.2}",
            (back * x - aside * y) / length,
            (back * y + aside * x) / length
        )
    };
    let shaft = joined(
        earlier
            .iter()
            .map(offset)
            .map(|(x, y)| format!("{x:.3} {y:.3}")),
        "L",
    );
    let (tip, barbs) = (point(0.45 * cell, 0.0), 0.45 * cell + 0.17);
    Some(format!(
        "M{shaft}L{tip}M{}L{tip}L{}",
        point(barbs, 0.11),
        point(barbs, -0.11)
    ))
}
