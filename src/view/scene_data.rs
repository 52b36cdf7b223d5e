//! A scene as the data that a web page draws. `export/page/board.js` has its shape as a type.

use serde::Serialize;

use super::json::RowCol;
use super::{Scene, Trail, narrate};
use crate::maze::Maze;
use crate::session::{GameKind, Games};
use crate::space::{Cells, Stage};

/// Only this many corners at the end of a slide are drawn.
const DRAWN_CORNERS: usize = 64;

/// One game for a web page to draw. It has either `rows` or `maze`.
#[derive(Default, Serialize)]
pub struct SceneData {
    /// The spaceship's board.
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<Vec<String>>,
    /// The number that the caller has given to the maze's walls, which are sent separately and only
    /// once.
    #[serde(skip_serializing_if = "Option::is_none")]
    maze: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    players: Vec<(char, RowCol)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<char>,
    /// A player who could not move, and the cell that was closed.
    #[serde(skip_serializing_if = "Option::is_none")]
    blocked: Option<(char, RowCol)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    zone: Vec<RowCol>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    threatened: Vec<RowCol>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    wrecks: Vec<RowCol>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    trails: Vec<(char, Vec<RowCol>)>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    numbered: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    chosen: Vec<RowCol>,
    focus: Option<RowCol>,
    status: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<String>,
}

impl SceneData {
    /// `scene` is one of `games`.
    pub fn new(scene: &Scene, games: &Games, number: impl FnOnce(&Maze) -> usize) -> Self {
        let game_kind = if scene.maze().is_some() {
            GameKind::Maze
        } else {
            GameKind::Space
        };
        let (status, ending) = narrate::status(games, game_kind);
        let trails = scene
            .trails
            .iter()
            .map(|trail| (trail.mover, last_corners(trail)))
            .collect();
        let common = Self {
            trails,
            numbered: scene.is_numbered,
            chosen: scene.chosen.iter().map(|&at| at.into()).collect(),
            focus: Some(scene.focus.into()),
            status,
            ending,
            ..Self::default()
        };
        let Some(maze) = scene.maze() else {
            let game = &games.space.game;
            let board = game.board();
            let in_play = game.stage() == Stage::Play;
            let listed = |cells: Cells| cells.iter().map(RowCol::from).collect();
            return Self {
                rows: Some(board.rows()),
                zone: listed(board.blast_zone() - board.asteroids()),
                threatened: listed(if in_play {
                    board.threatened() - board.robots()
                } else {
                    Cells::NONE
                }),
                wrecks: scene.wrecks.iter().map(|&at| at.into()).collect(),
                ..common
            };
        };
        Self {
            maze: Some(number(maze)),
            players: maze
                .players()
                .map(|(player, at)| (player.symbol(), at.into()))
                .collect(),
            next: (!maze.is_solved()).then(|| maze.turn().symbol()),
            blocked: scene
                .blocked
                .map(|(player, _, closed)| (player, closed.into())),
            ..common
        }
    }
}

fn last_corners(trail: &Trail) -> Vec<RowCol> {
    let all = trail.corners();
    all[all.len().saturating_sub(DRAWN_CORNERS)..]
        .iter()
        .map(|&at| at.into())
        .collect()
}
