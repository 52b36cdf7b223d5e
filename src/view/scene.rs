//! Either game as glyphs and marks, for the text board, the screen and the page alike.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::Tone;
use crate::base::grid::Coord;
use crate::maze::{self, Maze};
use crate::session::{Effect, GameKind, Games};
use crate::space::{
    Board, Cell, Cells, Event, Game, RobotStep, SIDE, Stage, UserMove, check_legal,
};

/// Only this many slides at the end of a list of maze moves are drawn.
const DRAWN_SLIDES: usize = 32;

/// Only this many cells at the end of a slide are drawn.
const DRAWN_CELLS: usize = 4096;

enum Background {
    Space {
        board: Board,
        zone: Cells,
        threatened: Cells,
    },
    Maze(Maze),
}

/// The way that one piece went in the last step.
pub struct Trail {
    /// The piece's symbol.
    pub mover: char,
    pub cells: Vec<Coord>,
}

impl Trail {
    /// Its ends, and where it turns.
    pub fn corners(&self) -> Vec<Coord> {
        let turns = self
            .cells
            .windows(3)
            .filter(|three| three[0].row != three[2].row && three[0].col != three[2].col);
        let first = self.cells.first().into_iter();
        first
            .chain(turns.map(|three| &three[1]))
            .chain(self.cells.last())
            .copied()
            .collect()
    }
}

/// One game ready to draw: its cells, and what happened on them in the last step.
pub struct Scene {
    background: Background,
    pub trails: Vec<Trail>,
    arrows: FxHashMap<Coord, char>,
    /// Where a ship or a robot was destroyed in the last step.
    pub wrecks: Vec<Coord>,
    /// A player who could not move in the last step, its cell, and the cell that was closed.
    pub blocked: Option<(char, Coord, Coord)>,
    /// Whether the robots' trails are numbered, because their order matters.
    pub is_numbered: bool,
    /// The cells that a learner has chosen for an answer.
    pub chosen: Vec<Coord>,
    /// What to keep in view when not everything fits.
    pub focus: Coord,
}

/// What to draw in one cell.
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
    /// At most `max_size` rows and columns of a grid of `size`, with `focus` as near the middle as
    /// fits.
    pub fn around(focus: Coord, size: (usize, usize), max_size: (usize, usize)) -> Self {
        let span = |centre: usize, length: usize, max_size: usize| {
            let first = centre
                .saturating_sub(max_size / 2)
                .clamp(1, length.saturating_sub(max_size) + 1);
            first..=length.min(first.saturating_add(max_size) - 1)
        };
        Self {
            rows: span(focus.row, size.0, max_size.0),
            cols: span(focus.col, size.1, max_size.1),
        }
    }

    pub fn shows_all(&self, size: (usize, usize)) -> bool {
        self.rows == (1..=size.0) && self.cols == (1..=size.1)
    }
}

impl Scene {
    /// The scene of one game, showing `effect`, the step that led to it. If the maze is asked for
    /// and none is loaded, it is the spaceship game's.
    pub fn new(games: &Games, game_kind: GameKind, effect: Option<&Effect>) -> Self {
        let mut scene = match games.maze_if(game_kind) {
            Some(maze) => Self::of_maze(maze, effect),
            None => Self::of_space(
                *games.space.game.board(),
                games.space.game.stage(),
                effect.map_or(&[], Effect::space_events),
            ),
        };
        // Without a turn on record, it is one that a learner is still giving.
        scene.is_numbered = scene.robot_trails().count() > 1
            && games.space.last_turn.as_ref().is_none_or(|turn| {
                let reversed: Vec<RobotStep> = turn.steps.iter().rev().copied().collect();
                check_legal(&turn.board, &reversed).is_err()
            });
        scene.with_arrows()
    }

    /// A game as it stays after a refused round, with arrows for what was tried.
    pub fn of_tried(game: &Game, user_move: UserMove, steps: &[RobotStep]) -> Self {
        let after = game
            .robots_face(user_move)
            .ok()
            .flatten()
            .and_then(|board| board.user());
        let ship = game
            .board()
            .user()
            .zip(after)
            .filter(|(from, to)| from != to);
        let ship = ship.map(|(from, to)| Event::Moved { from, to });
        let events: Vec<Event> = ship
            .into_iter()
            .chain(steps.iter().copied().map(Event::RobotMoved))
            .collect();
        Self {
            is_numbered: steps.len() > 1,
            ..Self::of_space(*game.board(), Stage::End, &events)
        }
        .with_arrows()
    }

    /// In the order of the robots' steps.
    pub fn robot_trails(&self) -> impl Iterator<Item = &Trail> {
        self.trails.iter().filter(|trail| trail.mover == 'r')
    }

    /// The place in the robots' order of the one that has left this cell, if they are numbered.
    pub fn number_at(&self, at: Coord) -> Option<usize> {
        let index = self
            .robot_trails()
            .position(|trail| trail.cells.first() == Some(&at));
        index.filter(|_| self.is_numbered).map(|index| index + 1)
    }

    /// The frames that animate a round: one before each robot's move, so the first shows only the
    /// ship's move.
    pub fn leading_up_to(games: &Games, effect: Option<&Effect>) -> Vec<Self> {
        let events = effect.map_or(&[][..], Effect::space_events);
        let Some(turn) = &games.space.last_turn else {
            return Vec::new();
        };
        let mut frames = Vec::new();
        for (index, event) in events.iter().enumerate() {
            if matches!(event, Event::RobotMoved(_)) {
                let robots_moved = frames.len();
                let board = turn.board.after_robots(&turn.steps[..robots_moved]);
                // `Stage::End` keeps threatened cells from being marked in the middle of a turn.
                frames.push(Self::of_space(board, Stage::End, &events[..index]).with_arrows());
            }
        }
        frames
    }

    fn with_arrows(mut self) -> Self {
        let steps = self.trails.iter().flat_map(|trail| trail.cells.windows(2));
        self.arrows = steps
            .map(|step| (step[0], arrow(step[0], step[1])))
            .collect();
        self
    }

    fn of_space(board: Board, stage: Stage, events: &[Event]) -> Self {
        let mut trails = Vec::new();
        let mut wrecks = Vec::new();
        for event in events {
            let trail = |mover, from: Cell, to: Cell| Trail {
                mover,
                cells: vec![from.coord(), to.coord()],
            };
            match *event {
                Event::Moved { from, to } => trails.push(trail('u', from, to)),
                Event::RobotMoved(RobotStep { from, to }) => trails.push(trail('r', from, to)),
                Event::RobotDestroyed(at) | Event::UserDestroyed(at) => wrecks.push(at.coord()),
                _ => {}
            }
        }
        let threatened = if stage == Stage::Play {
            board.threatened()
        } else {
            Cells::NONE
        };
        let background = Background::Space {
            board,
            zone: board.blast_zone(),
            threatened,
        };
        let focus = board.user().map_or(Coord::new(1, 1), Cell::coord);
        Self {
            background,
            trails,
            arrows: FxHashMap::default(),
            wrecks,
            blocked: None,
            is_numbered: false,
            chosen: Vec::new(),
            focus,
        }
    }

    fn of_maze(maze: &Maze, effect: Option<&Effect>) -> Self {
        let slides = effect.and_then(Effect::slides);
        let paths = slides
            .into_iter()
            .flat_map(|slides| slides.paths(DRAWN_SLIDES));
        let trails = paths
            .map(|(player, cells)| Trail {
                mover: player.symbol(),
                cells: cells[cells.len().saturating_sub(DRAWN_CELLS)..].to_vec(),
            })
            .collect();
        let last_event = slides.and_then(|slides| slides.events().last());
        let blocked = match last_event {
            Some(maze::Event::Blocked {
                player,
                direction,
                at,
            }) => Some((player.symbol(), at, at.step(direction))),
            _ => None,
        };
        let last_mover = last_event.map(|event| match event {
            maze::Event::Slid { player, .. }
            | maze::Event::Blocked { player, .. }
            | maze::Event::Solved(player) => player,
        });
        let focus = maze
            .position(last_mover.unwrap_or(maze.turn()))
            .unwrap_or(Coord::new(1, 1));
        Self {
            background: Background::Maze(maze.clone()),
            trails,
            arrows: FxHashMap::default(),
            wrecks: Vec::new(),
            blocked,
            is_numbered: false,
            chosen: Vec::new(),
            focus,
        }
    }

    pub fn maze(&self) -> Option<&Maze> {
        if let Background::Maze(maze) = &self.background {
            Some(maze)
        } else {
            None
        }
    }

    /// The numbers of rows and columns.
    pub fn size(&self) -> (usize, usize) {
        self.maze()
            .map_or((SIDE, SIDE), |maze| (maze.height(), maze.width()))
    }

    /// The characters that a cell takes in a terminal.
    pub fn cell_width(&self) -> usize {
        if self.maze().is_some() { 2 } else { 3 }
    }

    pub fn window(&self, max_size: (usize, usize)) -> Window {
        Window::around(self.focus, self.size(), max_size)
    }

    pub fn tile(&self, at: Coord) -> Tile {
        let blank = Tile {
            symbol: ' ',
            in_zone: false,
            threatened: false,
            arrow: self.arrows.get(&at).copied(),
        };
        match (&self.background, Cell::at(at)) {
            (Background::Maze(maze), _) => Tile {
                symbol: maze.symbol(at).unwrap_or(' '),
                ..blank
            },
            (
                Background::Space {
                    board,
                    zone,
                    threatened,
                },
                Some(cell),
            ) => Tile {
                symbol: board.glyph(cell).symbol(),
                in_zone: zone.contains(cell),
                threatened: threatened.contains(cell),
                ..blank
            },
            (Background::Space { .. }, None) => blank,
        }
    }
}

impl Tile {
    /// The tile as one character: its symbol, `~` in the blast zone, or an arrow along a slide.
    pub fn plain(self) -> (char, Tone) {
        match self.symbol {
            '.' if self.in_zone => ('~', Tone::Caution),
            '-' if let Some(arrow) = self.arrow => (arrow, Tone::Accent),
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
    [['↖', '↑', '↗'], ['←', '·', '→'], ['↙', '↓', '↘']][side(from.row, to.row)]
        [side(from.col, to.col)]
}
