//! Cases that catch each misreading.

use std::cmp::Reverse;

use super::case::{Case, Part, Pieces};
use super::misreading::Misreading;
use super::model::{Reading, catches};
use crate::base::grid::{Coord, Direction};
use crate::base::rng::{Purpose, Rng, Seed};
use crate::maze::random_maze;

pub const COURSE_COUNTS: [usize; 4] = [20, 20, 30, 30];
/// Of so many cases that catch what is wanted, the one is kept that catches most besides.
const CANDIDATES: usize = 5;
const TRIES_IN_A_MAZE: usize = 60;

pub fn cases(part: Part, count: usize, seed: Seed) -> Vec<Case> {
    let mut rng = Rng::new(seed, Purpose::Cases, [part.number().into()]);
    let mut caught: Vec<(Misreading, usize)> =
        Misreading::of(part).into_iter().map(|misreading| (misreading, 0)).collect();
    let next_case = |number: usize| {
        let fewest = caught.iter().map(|&(_, cases)| cases).min().unwrap_or_default();
        let neediest: Vec<_> =
            caught.iter().filter(|&&(_, cases)| cases == fewest).map(|&(misreading, _)| misreading).collect();
        // A blocked move catches no misreading, but it does catch other faults.
        let wanted = rng.pick(&neediest).filter(|_| part.has_many_moves() || !number.is_multiple_of(10));
        let candidates = (0..CANDIDATES).map(|_| find(part, wanted, &mut rng));
        let case = candidates.min_by_key(|case| {
            Reverse(neediest.iter().filter(|&&misreading| catches(case, misreading)).count())
        })?;
        for (misreading, cases) in &mut caught {
            *cases += usize::from(catches(&case, *misreading));
        }
        Some(Case { name: format!("part{part}test{number:02}"), ..case })
    };
    (1..=count).filter_map(next_case).collect()
}

/// A case that catches the misreading; or, for none, one in which nothing moves.
fn find(part: Part, wanted: Option<Misreading>, rng: &mut Rng) -> Case {
    loop {
        let Ok(maze) = random_maze(10 + rng.below(21), 10 + rng.below(21), 1, rng) else { continue };
        let mut case = Case::new(String::new(), part, &maze, Vec::new());
        let floor: Vec<Coord> = case.cells().filter(|&cell| case.is_floor(cell)).collect();
        for _ in 0..TRIES_IN_A_MAZE {
            deal(&mut case, &floor, rng);
            let is_still = Reading::RIGHT.play(&case).end.as_ref() == Some(&case.pieces);
            if wanted.map_or(is_still, |misreading| !is_still && catches(&case, misreading)) && is_fair(&case)
            {
                return case;
            }
        }
    }
}

/// Sets the players near one another, draws moves, and puts the goal on their way half the time.
fn deal(case: &mut Case, floor: &[Coord], rng: &mut Rng) {
    let count = if case.part.has_many_players() { 2 + rng.below(3) } else { 1 };
    let (middle, reach) = (floor[rng.below(floor.len())], 3 + rng.below(6));
    let mut near: Vec<_> = floor
        .iter()
        .copied()
        .filter(|cell| cell.row.abs_diff(middle.row) + cell.col.abs_diff(middle.col) <= reach)
        .collect();
    let players = ('1'..).take(count).filter_map(|digit| Some((digit, rng.take(&mut near)?))).collect();
    // The corner is a wall, so this goal is out of the way.
    case.pieces = Pieces { goal: Some(Coord::new(1, 1)), players };
    case.moves = (0..8 + rng.below(9)).filter_map(|_| rng.pick(&Direction::ALL)).collect();
    let trail = Reading::RIGHT.play(case).trail;
    let places = if trail.is_empty() || rng.percent(50) { floor } else { &trail[trail.len() / 2..] };
    case.pieces.goal = rng.pick(places).filter(|&goal| !case.pieces.has_player_at(goal));
}

/// It needs no ruling, and each misreading has one clear answer to it, which comes to an end.
fn is_fair(case: &Case) -> bool {
    let is_clear = |misreading: &Misreading| {
        let playing = Reading { misreadings: &[*misreading], ..Reading::RIGHT }.play(case);
        playing.end.is_some() && !playing.is_unsettled
    };
    Misreading::of(case.part).iter().all(is_clear) && case.ruling().is_none()
}
