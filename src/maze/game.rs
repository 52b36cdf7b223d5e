//! A maze in play: where the players stand, and whose turn it is.

use std::sync::Arc;

use super::Player;
use super::player::MOST_PLAYERS;
use super::terrain::{Spot, Terrain};
use crate::base::grid::{Coord, Direction};

/// What a maze was loaded with. All its later states share this, so a move copies no wall.
#[derive(Debug, PartialEq, Eq)]
struct Origin {
    terrain: Terrain,
    /// In rising order.
    players: Vec<Player>,
    starts: [Spot; MOST_PLAYERS],
}

/// A maze with its players. Cloning one is cheap at any size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    origin: Arc<Origin>,
    /// By seat, which is a player's place in the order of turns.
    spots: [Spot; MOST_PLAYERS],
    /// The seat that moves next.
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
    pub(super) fn new(terrain: Terrain, mut placed: Vec<(Player, Spot)>) -> Self {
        placed.sort_unstable();
        let starts = std::array::from_fn(|seat| placed.get(seat).map_or(0, |&(_, spot)| spot));
        let players = placed.into_iter().map(|(player, _)| player).collect();
        Self { origin: Arc::new(Origin { terrain, players, starts }), spots: starts, turn: 0 }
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
        self.origin.players.iter().zip(self.spots).map(|(&player, spot)| (player, self.terrain().coord(spot)))
    }

    /// Where a player stands.
    pub fn position(&self, player: Player) -> Result<Coord, NoSuchPlayer> {
        Ok(self.terrain().coord(self.spots[self.seat(player)?]))
    }

    /// The goal's cell, also once a player stands on it.
    pub fn goal(&self) -> Option<Coord> {
        self.terrain().goal.map(|goal| self.terrain().coord(goal))
    }

    /// The player who makes the next move in turn.
    pub fn turn(&self) -> Player {
        self.origin.players[self.turn_seat()]
    }

    /// The player who stands on the goal.
    pub fn winner(&self) -> Option<Player> {
        let seat = self.spots().iter().position(|&spot| Some(spot) == self.terrain().goal)?;
        Some(self.origin.players[seat])
    }

    /// Whether a player has reached the goal, or there is none to reach.
    pub fn is_solved(&self) -> bool {
        self.terrain().goal.is_none_or(|goal| self.spots().contains(&goal))
    }

    /// Goes back to the maze as it was loaded.
    pub fn restart(&mut self) {
        (self.spots, self.turn) = (self.origin.starts, 0);
    }

    /// Makes moves. The players take them in turn, unless `player` is given: then that one makes
    /// them all, and the turn stays where it was.
    pub fn play(&mut self, moves: &[Direction], player: Option<Player>) -> Result<(), NoSuchPlayer> {
        self.play_seat(moves, player.map(|player| self.seat(player)).transpose()?);
        Ok(())
    }

    /// Like [`Self::play`], and tells `observe` what happens.
    pub fn play_observed(
        &mut self,
        moves: &[Direction],
        player: Option<Player>,
        mut observe: impl FnMut(Event),
    ) -> Result<(), NoSuchPlayer> {
        let only = player.map(|player| self.seat(player)).transpose()?;
        for &direction in moves {
            if self.is_solved() {
                break;
            }
            let seat = only.unwrap_or(self.turn_seat());
            let (player, start) = (self.origin.players[seat], self.spots[seat]);
            let is_open = self.terrain().exits(start, self.spots(), start).has(direction);
            self.play_seat(&[direction], only);
            let (from, to) = (self.terrain().coord(start), self.terrain().coord(self.spots[seat]));
            observe(if is_open {
                Event::Slid { player, direction, from, to }
            } else {
                Event::Blocked { player, direction, at: from }
            });
            self.winner().map(Event::Solved).into_iter().for_each(&mut observe);
        }
        Ok(())
    }

    pub(super) fn play_seat(&mut self, moves: &[Direction], only: Option<usize>) {
        if self.is_solved() {
            return;
        }
        let Origin { terrain, players, .. } = &*self.origin;
        let spots = &mut self.spots[..players.len()];
        for &direction in moves {
            let seat = only.unwrap_or(self.turn.into());
            spots[seat] = terrain.slide(spots[seat], direction, spots, |_| {});
            if only.is_none() {
                self.turn = if seat + 1 == spots.len() { 0 } else { self.turn + 1 };
            }
            if Some(spots[seat]) == terrain.goal {
                break;
            }
        }
    }

    /// The cells that a move would take a player through, the one where it stops included.
    pub fn path(&self, player: Player, direction: Direction) -> Result<Vec<Coord>, NoSuchPlayer> {
        let (terrain, mut path) = (self.terrain(), Vec::new());
        terrain.slide(self.spots[self.seat(player)?], direction, self.spots(), |spot| {
            path.push(terrain.coord(spot))
        });
        Ok(path)
    }

    /// Why the slide from one cell to another, which the next move makes, stops there.
    pub(crate) fn stop_reason(&self, from: Coord, to: Coord) -> &'static str {
        let terrain = self.terrain();
        let ways_on = terrain
            .spot(to)
            .zip(terrain.spot(from))
            .map(|(end, start)| terrain.exits(end, self.spots(), start).iter().count() - 1);
        match ways_on {
            _ if Some(to) == self.goal() => "goal",
            Some(0) => "dead-end",
            Some(1) => "ring",
            _ => "junction",
        }
    }

    /// Whether both have the same walls and goal. It is quick for two states of one loaded maze.
    pub(crate) fn has_walls_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.origin, &other.origin) || self.terrain() == other.terrain()
    }

    /// Roughly the memory that it shares with no other maze.
    pub(crate) fn own_bytes(&self) -> usize {
        if Arc::strong_count(&self.origin) == 1 {
            size_of::<Origin>() + 96 + self.terrain().cells()
        } else {
            0
        }
    }

    pub(super) fn terrain(&self) -> &Terrain {
        &self.origin.terrain
    }

    pub(super) fn spots(&self) -> &[Spot] {
        &self.spots[..self.origin.players.len()]
    }

    pub(super) fn turn_seat(&self) -> usize {
        self.turn.into()
    }

    pub(super) fn seat(&self, player: Player) -> Result<usize, NoSuchPlayer> {
        self.origin.players.binary_search(&player).map_err(|_| NoSuchPlayer(player.number().into()))
    }
}
