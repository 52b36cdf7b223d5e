//! The state of each game as JSON.

use std::collections::BTreeMap;

use serde::Serialize;

use super::RowCol;
use crate::maze::{Maze, Player};
use crate::space::{Cause, Game, Outcome, Stage, UserMove};

#[derive(Serialize)]
pub struct SpaceObject {
    stage: &'static str,
    round: u64,
    mines: usize,
    robots: usize,
    outcome: Option<&'static str>,
    cause: Option<&'static str>,
    user: Option<RowCol>,
    legal: Vec<&'static str>,
    boxed_in: bool,
    board: Vec<String>,
}

impl SpaceObject {
    pub fn new(game: &Game) -> Self {
        let board = game.board();
        let directions = game
            .legal_moves()
            .into_iter()
            .filter(|&user_move| user_move != UserMove::Pass);
        Self {
            stage: game.stage().name(),
            round: game.round(),
            mines: board.mines().len(),
            robots: board.robots().len(),
            outcome: game.outcome().map(Outcome::name),
            cause: game.cause().map(Cause::name),
            user: board.user().map(RowCol::from),
            legal: directions.map(UserMove::name).collect(),
            boxed_in: game.stage() == Stage::Play && game.is_boxed_in(),
            board: board.rows(),
        }
    }
}

#[derive(Serialize)]
pub struct MazeObject {
    players: BTreeMap<u8, RowCol>,
    turn: u8,
    solved: bool,
    winner: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Vec<String>>,
}

impl MazeObject {
    pub fn new(maze: &Maze, with_board: bool) -> Self {
        Self {
            players: maze
                .players()
                .map(|(player, at)| (player.number(), at.into()))
                .collect(),
            turn: maze.turn().number(),
            solved: maze.is_solved(),
            winner: maze.winner().map(Player::number),
            board: with_board.then(|| maze.rows()),
        }
    }
}
