//! Either game as glyphs and marks, for the text board, the screen and the page alike.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::Tone;
use crate::base::grid::Coord;
use crate::maze::{self, Maze};
use crate::session::{Effect, GameKind, Games};
use crate::space::{Board, Cell, Cells, Event, RobotStep, SIDE, Stage};

/// Of a long list of maze moves, only so many of the last are drawn.
const DRAWN_SLIDES: usize = 32;

/// Of a longer slide, only the end is drawn.
const DRAWN_CELLS: usize = 4096;

enum Ground {
    Space { board: Board, zone: Cells, threatened: Cells },
    Maze(Maze),
}

/// The way that one piece went in the last step.
pub struct Trail {
    /// The piece's symbol.
    pub mover: char,
    pub cells: Vec<Coord>,
}

pub struct Scene {
    ground: Ground,
    pub trails: Vec<Trail>,
    arrows: FxHashMap<Coord, char>,
    /// Where a ship or a robot was destroyed in the last step.
    pub wrecks: Vec<Coord>,
    /// What to keep in view when not everything fits.
    pub focus: Coord,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub symbol: char,
    pub in_zone: bool,
    pub threatened: bool,
    /// The way that a piece left this cell in the last step.
    pub arrow: Option<char>,
}

/// The rows and columns that are shown.
pub struct Window {
    pub rows: RangeInclusive<usize>,
    pub cols: RangeInclusive<usize>,
}

impl Window {
    /// At most `room` rows and columns of a grid of `size`, with `focus` as near the middle as fits.
    pub fn around(focus: Coord, size: (usize, usize), room: (usize, usize)) -> Self {
        let span = |centre: usize, length: usize, room: usize| {
            let first = centre.saturating_sub(room / 2).clamp(1, length.saturating_sub(room) + 1);
            first..=length.min(first.saturating_add(room) - 1)
        };
        Self { rows: span(focus.row, size.0, room.0), cols: span(focus.col, size.1, room.1) }
    }

    pub fn shows_all(&self, size: (usize, usize)) -> bool {
        self.rows == (1..=size.0) && self.cols == (1..=size.1)
    }
}

impl Scene {
    /// One of the games, with the marks of the effect that led to it. Without a maze, the ship's.
    pub fn new(games: &Games, which: GameKind, effect: Option<&Effect>) -> Self {
        let scene = match games.maze_if(which) {
            Some(maze) => Self::of_maze(maze, effect),
            None => Self::of_space(
                *games.space.game.board(),
                games.space.game.stage(),
                effect.map_or(&[], Effect::space_events),
            ),
        };
        scene.with_arrows()
    }

    /// The moments of a round before its end: the ship has moved, and then one robot after the other.
    pub fn leading_up_to(games: &Games, effect: Option<&Effect>) -> Vec<Self> {
        let events = effect.map_or(&[][..], Effect::space_events);
        let Some(turn) = &games.space.last_turn else { return Vec::new() };
        let robot_moves =
            events.iter().enumerate().filter(|(_, event)| matches!(event, Event::RobotMoved(_)));
        let before = |(moved, (told, _))| {
            Self::of_space(turn.board.after_robots(&turn.steps[..moved]), Stage::End, &events[..told])
                .with_arrows()
        };
        robot_moves.enumerate().map(before).collect()
    }

    fn with_arrows(mut self) -> Self {
        let steps = self.trails.iter().flat_map(|trail| trail.cells.windows(2));
        self.arrows = steps.map(|step| (step[0], arrow(step[0], step[1]))).collect();
        self
    }

    fn of_space(board: Board, stage: Stage, events: &[Event]) -> Self {
        let (mut trails, mut wrecks) = (Vec::new(), Vec::new());
        for event in events {
            let trail = |mover, from: Cell, to: Cell| Trail { mover, cells: vec![from.coord(), to.coord()] };
            match *event {
                Event::Moved { from, to } => trails.push(trail('u', from, to)),
                Event::RobotMoved(RobotStep { from, to }) => trails.push(trail('r', from, to)),
                Event::RobotDestroyed(at) | Event::UserDestroyed(at) => wrecks.push(at.coord()),
                _ => {}
            }
        }
        let threatened = if stage == Stage::Play { board.threatened() } else { Cells::NONE };
        let ground = Ground::Space { board, zone: board.blast_zone(), threatened };
        let focus = board.user().map_or(Coord::new(1, 1), Cell::coord);
        Self { ground, trails, arrows: FxHashMap::default(), wrecks, focus }
    }

    fn of_maze(maze: &Maze, effect: Option<&Effect>) -> Self {
        let slides = effect.and_then(Effect::slides);
        let paths = slides.into_iter().flat_map(|slides| slides.paths(DRAWN_SLIDES));
        let trails = paths
            .map(|(player, cells)| Trail {
                mover: player.symbol(),
                cells: cells[cells.len().saturating_sub(DRAWN_CELLS)..].to_vec(),
            })
            .collect();
        let last_mover = slides.and_then(|slides| slides.events().last()).map(|event| match event {
            maze::Event::Slid { player, .. }
            | maze::Event::Blocked { player, .. }
            | maze::Event::Solved(player) => player,
        });
        let focus = maze.position(last_mover.unwrap_or(maze.turn())).unwrap_or(Coord::new(1, 1));
        Self {
            ground: Ground::Maze(maze.clone()),
            trails,
            arrows: FxHashMap::default(),
            wrecks: Vec::new(),
            focus,
        }
    }

    pub fn maze(&self) -> Option<&Maze> {
        if let Ground::Maze(maze) = &self.ground { Some(maze) } else { None }
    }

    /// Its rows and columns.
    pub fn size(&self) -> (usize, usize) {
        self.maze().map_or((SIDE, SIDE), |maze| (maze.height(), maze.width()))
    }

    /// The characters that a cell takes in a terminal.
    pub fn cell_width(&self) -> usize {
        if self.maze().is_some() { 2 } else { 3 }
    }

    pub fn window(&self, room: (usize, usize)) -> Window {
        Window::around(self.focus, self.size(), room)
    }

    pub fn tile(&self, at: Coord) -> Tile {
        let blank =
            Tile { symbol: ' ', in_zone: false, threatened: false, arrow: self.arrows.get(&at).copied() };
        match (&self.ground, Cell::at(at)) {
            (Ground::Maze(maze), _) => Tile { symbol: maze.symbol(at).unwrap_or(' '), ..blank },
            (Ground::Space { board, zone, threatened }, Some(cell)) => Tile {
                symbol: board.glyph(cell).symbol(),
                in_zone: zone.contains(cell),
                threatened: threatened.contains(cell),
                ..blank
            },
            (Ground::Space { .. }, None) => blank,
        }
    }
}

impl Tile {
    /// The tile as one character: its symbol, or `~` for an empty cell of the blast zone.
    pub fn plain(self) -> (char, Tone) {
        match self.symbol {
            '.' if self.in_zone => ('~', Tone::Caution),
            '-' if self.arrow.is_some() => ('-', Tone::Accent),
            '.' | '-' => (self.symbol, Tone::Faint),
            'a' | 'x' => (self.symbol, Tone::Wall),
            'r' => ('r', Tone::Bad),
            'm' | '*' => (self.symbol, Tone::Caution),
            'g' => ('g', Tone::Good),
            piece => (piece, Tone::Accent),
        }
    }
}

fn arrow(from: Coord, to: Coord) -> char {
    let side = |from: usize, to: usize| (to.cmp(&from) as isize + 1) as usize;
    [['↖', '↑', '↗'], ['←', '·', '→'], ['↙', '↓', '↘']][side(from.row, to.row)][side(from.col, to.col)]
}
