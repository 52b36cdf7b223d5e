//! `maze new`. Its answers are promised never to change.

use std::collections::VecDeque;

use super::player::MOST_PLAYERS;
use super::terrain::{Spot, Terrain};
use super::{Maze, MazeFault, Player};
use crate::base::grid::{Coord, Direction};
use crate::base::limits::MAZE_SIDE;
use crate::base::rng::Rng;

/// The chance that a cell becomes floor. Near it lie the course's mazes, with their many loops.
const FLOOR_PERCENT: usize = 68;

/// A maze whose floor grows out from the goal. Every player is thus connected to the goal, and the
/// nearest one can always get nearer, so the maze can be solved.
pub fn random_maze(rows: usize, cols: usize, players: usize, rng: &mut Rng) -> Result<Maze, MazeFault> {
    check_room(rows, cols, players)?;
    let has_room_for_a_wall = rows.saturating_sub(2) * cols.saturating_sub(2) > players;
    let border = usize::from(has_room_for_a_wall);
    let grown = grow(rows - 2 * border, cols - 2 * border, players + 1, rng);

    let inner_cols = cols - 2 * border;
    let spot = |&cell: &u32| {
        ((cell as usize / inner_cols + border) * cols + cell as usize % inner_cols + border) as Spot
    };
    let mut floor = vec![false; rows * cols];
    grown.iter().for_each(|cell| floor[spot(cell) as usize] = true);
    let far_cells = (grown.len() / 3).max(players);
    let mut far: Vec<Spot> = grown[grown.len() - far_cells..].iter().map(spot).collect();
    let placed =
        (1..=players as i64).filter_map(|number| Player::new(number).zip(rng.take(&mut far))).collect();
    Ok(Maze::new(Terrain::new(cols, &floor, grown.first().map(spot)), placed))
}

pub fn check_room(rows: usize, cols: usize, players: usize) -> Result<(), MazeFault> {
    if rows.max(cols) > MAZE_SIDE {
        return Err(MazeFault::TooLarge);
    }
    if !(1..=MOST_PLAYERS).contains(&players) || rows * cols <= players {
        return Err(MazeFault::NoRoom);
    }
    Ok(())
}

/// Connected cells of a rectangle, at least `least` and over half of it, nearest the first first.
fn grow(rows: usize, cols: usize, least: usize, rng: &mut Rng) -> Vec<u32> {
    let wanted = least.max(rows * cols * 3 / 5);
    let first = rng.below(rows * cols) as u32;
    let mut met = vec![false; rows * cols];
    met[first as usize] = true;
    let (mut grown, mut walls, mut queue) = (Vec::new(), Vec::new(), VecDeque::from([first]));
    // When the growth dies out too early, a wall at its edge is opened.
    while let Some(cell) =
        queue.pop_front().or_else(|| (grown.len() < wanted).then(|| rng.take(&mut walls))?)
    {
        grown.push(cell);
        let at = Coord::new(cell as usize / cols + 1, cell as usize % cols + 1);
        for Coord { row, col } in Direction::ALL.map(|direction| at.step(direction)) {
            if (1..=rows).contains(&row) && (1..=cols).contains(&col) {
                let next = (row - 1) * cols + col - 1;
                match std::mem::replace(&mut met[next], true) {
                    false if rng.percent(FLOOR_PERCENT) => queue.push_back(next as u32),
                    false => walls.push(next as u32),
                    true => {}
                }
            }
        }
    }
    grown
}
