//! A maze in play: where the players stand, and whose turn it is.

use std::sync::Arc;

use super::Player;
use super::player::MAX_PLAYERS;
use super::terrain::{CellIndex, Terrain};
use crate::base::grid::{Coord, Direction};

/// What a maze was loaded with. All its later states share this, so a move copies no wall.
#[derive(Debug, PartialEq, Eq)]
struct LoadedMaze {
    terrain: Terrain,
    /// In rising order.
    players: Vec<Player>,
    starts: [CellIndex; MAX_PLAYERS],
}

/// A maze with its players. Cloning one is cheap at any size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    loaded: Arc<LoadedMaze>,
    /// Each player's cell, in the order of `LoadedMaze::players`, which is also the order of turns.
    positions: [CellIndex; MAX_PLAYERS],
    /// The index of the player who moves next.
    turn: u8,
}

/// One thing that a move caused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A player slid. Round a ring, both ends are the same.
    Slid {
        /// Who moved.
        player: Player,
        /// The way that it set off.
        direction: Direction,
        /// Where it began.
        from: Coord,
        /// Where it stopped.
        to: Coord,
    },
    /// A player stayed, because the first cell was not open.
    Blocked {
        /// Who tried to move.
        player: Player,
        /// The way that was closed.
        direction: Direction,
        /// Where it stands.
        at: Coord,
    },
    /// A player reached the goal.
    Solved(Player),
}

/// The maze has no player with this number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the maze has no player {0}")]
pub struct NoSuchPlayer(pub i64);

impl Maze {
    /// Takes one to nine different players.
    pub(super) fn new(terrain: Terrain, mut placed: Vec<(Player, CellIndex)>) -> Self {
        placed.sort_unstable();
        let starts = std::array::from_fn(|player_index| {
            placed.get(player_index).map_or(0, |&(_, cell)| cell)
        });
        let players = placed.into_iter().map(|(player, _)| player).collect();
        Self {
            loaded: Arc::new(LoadedMaze {
                terrain,
                players,
                starts,
            }),
            positions: starts,
            turn: 0,
        }
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.terrain().height()
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.terrain().width
    }

    /// The players in rising order, each with its cell.
    pub fn players(&self) -> impl Iterator<Item = (Player, Coord)> {
        self.loaded
            .players
            .iter()
            .zip(self.positions)
            .map(|(&player, cell)| (player, self.terrain().coord(cell)))
    }

    /// Where a player stands.
    pub fn position(&self, player: Player) -> Result<Coord, NoSuchPlayer> {
        Ok(self
            .terrain()
            .coord(self.positions[self.player_index(player)?]))
    }

    /// The goal's cell, also once a player stands on it.
    pub fn goal(&self) -> Option<Coord> {
        self.terrain().goal.map(|goal| self.terrain().coord(goal))
    }

    /// The player who makes the next move in turn.
    pub fn turn(&self) -> Player {
        self.loaded.players[self.turn_index()]
    }

    /// The player who stands on the goal.
    pub fn winner(&self) -> Option<Player> {
        let player_index = self
            .positions()
            .iter()
            .position(|&cell| Some(cell) == self.terrain().goal)?;
        Some(self.loaded.players[player_index])
    }

    /// Whether a player has reached the goal, or there is none to reach.
    pub fn is_solved(&self) -> bool {
        self.terrain()
            .goal
            .is_none_or(|goal| self.positions().contains(&goal))
    }

    /// Goes back to the maze as it was loaded.
    pub fn restart(&mut self) {
        self.positions = self.loaded.starts;
        self.turn = 0;
    }

    /// Makes moves. The players take them in turn, unless `player` is given: then that one makes
    /// them all, and the turn stays where it was.
    pub fn play(
        &mut self,
        moves: &[Direction],
        player: Option<Player>,
    ) -> Result<(), NoSuchPlayer> {
        self.play_by_index(
            moves,
            player.map(|player| self.player_index(player)).transpose()?,
        );
        Ok(())
    }

    /// Like [`Self::play`], and tells `observe` what happens.
    pub fn play_observed(
        &mut self,
        moves: &[Direction],
        player: Option<Player>,
        mut observe: impl FnMut(Event),
    ) -> Result<(), NoSuchPlayer> {
        let only = player.map(|player| self.player_index(player)).transpose()?;
        for &direction in moves {
            if self.is_solved() {
                break;
            }
            let player_index = only.unwrap_or(self.turn_index());
            let player = self.loaded.players[player_index];
            let start = self.positions[player_index];
            let is_open = self
                .terrain()
                .exits(start, self.positions(), start)
                .has(direction);
            self.play_by_index(&[direction], only);
            let from = self.terrain().coord(start);
            let to = self.terrain().coord(self.positions[player_index]);
            observe(if is_open {
                Event::Slid {
                    player,
                    direction,
                    from,
                    to,
                }
            } else {
                Event::Blocked {
                    player,
                    direction,
                    at: from,
                }
            });
            if let Some(winner) = self.winner() {
                observe(Event::Solved(winner));
            }
        }
        Ok(())
    }

    /// Like [`Self::play`], with the one moving player given by its index.
    pub(super) fn play_by_index(&mut self, moves: &[Direction], only: Option<usize>) {
        if self.is_solved() {
            return;
        }
        let LoadedMaze {
            terrain, players, ..
        } = &*self.loaded;
        let positions = &mut self.positions[..players.len()];
        for &direction in moves {
            let player_index = only.unwrap_or(self.turn.into());
            positions[player_index] =
                terrain.slide(positions[player_index], direction, positions, |_| {});
            if only.is_none() {
                self.turn = if player_index + 1 == positions.len() {
                    0
                } else {
                    self.turn + 1
                };
            }
            if Some(positions[player_index]) == terrain.goal {
                break;
            }
        }
    }

    /// The cells that a move would take a player through, the one where it stops included.
    pub fn path(&self, player: Player, direction: Direction) -> Result<Vec<Coord>, NoSuchPlayer> {
        let terrain = self.terrain();
        let mut path = Vec::new();
        terrain.slide(
            self.positions[self.player_index(player)?],
            direction,
            self.positions(),
            |cell| path.push(terrain.coord(cell)),
        );
        Ok(path)
    }

    /// The moves that are not blocked for the player whose turn it is. A solved maze has none.
    pub(crate) fn open_ways(&self) -> impl Iterator<Item = Direction> {
        let at = self.positions[self.turn_index()];
        let exits = self.terrain().exits(at, self.positions(), at);
        Direction::ALL
            .into_iter()
            .filter(move |&way| exits.has(way) && !self.is_solved())
    }

    /// Why a slide that begins at `from` stops at `to`. Call it before that move is played.
    pub(crate) fn stop_reason(&self, from: Coord, to: Coord) -> &'static str {
        let terrain = self.terrain();
        let ways_on = terrain
            .cell_index(to)
            .zip(terrain.cell_index(from))
            .map(|(end, start)| terrain.exits(end, self.positions(), start).iter().count() - 1);
        match ways_on {
            _ if Some(to) == self.goal() => "goal",
            Some(0) => "dead-end",
            Some(1) => "ring",
            _ => "junction",
        }
    }

    /// Whether both have the same walls and goal. It is quick for two states of one loaded maze.
    pub(crate) fn has_walls_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.loaded, &other.loaded) || self.terrain() == other.terrain()
    }

    /// Roughly the memory that it shares with no other maze.
    pub(crate) fn own_bytes(&self) -> usize {
        if Arc::strong_count(&self.loaded) == 1 {
            size_of::<LoadedMaze>() + 96 + self.terrain().cells()
        } else {
            0
        }
    }

    pub(super) fn terrain(&self) -> &Terrain {
        &self.loaded.terrain
    }

    pub(super) fn positions(&self) -> &[CellIndex] {
        &self.positions[..self.loaded.players.len()]
    }

    pub(super) fn turn_index(&self) -> usize {
        self.turn.into()
    }

    pub(super) fn player_index(&self, player: Player) -> Result<usize, NoSuchPlayer> {
        self.loaded
            .players
            .binary_search(&player)
            .map_err(|_| NoSuchPlayer(player.number().into()))
    }
}
