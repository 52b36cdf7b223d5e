//! `random`: the robots move in a random order, each to a random cell.

use crate::base::rng::{Purpose, Rng, Seed};
use crate::space::turn::choose_turn;
use crate::space::{Board, Cell, RobotStep};

pub fn turn(board: &Board, seed: Seed, round: u64) -> Vec<RobotStep> {
    let mut rng = Rng::new(
        seed,
        Purpose::RandomRobots,
        board.fingerprint().chain([round]),
    );
    let mut robots: Vec<Cell> = board.robots.iter().collect();
    let order: Vec<Cell> = std::iter::from_fn(|| rng.take(&mut robots)).collect();
    choose_turn(board, &order, |_, _| rng.below(1 << 30) as i64)
}
