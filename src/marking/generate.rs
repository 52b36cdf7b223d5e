//! Generates test cases. A case "catches" a misreading if a program with that misreading fails it.

use std::cmp::Reverse;

use super::case::{Case, Part, Pieces};
use super::misreading::Misreading;
use super::model::{Model, catches};
use crate::base::grid::{Coord, Direction};
use crate::base::rng::{Purpose, Rng, Seed};
use crate::maze::random_maze;

/// How many cases the course has for each part.
pub const COURSE_COUNTS: [usize; 4] = [20, 20, 30, 30];
/// How many candidates are generated for each case. The one that catches the most of the least caught
/// misreadings is kept.
const CANDIDATES: usize = 5;
const TRIES_PER_MAZE: usize = 60;

/// The cases of one part. Each is aimed at a misreading that the earlier ones catch least often.
pub fn cases(part: Part, count: usize, seed: Seed) -> Vec<Case> {
    let mut rng = Rng::new(seed, Purpose::Cases, [part.number().into()]);
    let mut catch_counts: Vec<(Misreading, usize)> =
        Misreading::affecting(part).into_iter().map(|misreading| (misreading, 0)).collect();
    let next_case = |number: usize| {
        let fewest = catch_counts.iter().map(|&(_, cases)| cases).min().unwrap_or_default();
        let least_caught: Vec<_> = catch_counts
            .iter()
            .filter(|&&(_, cases)| cases == fewest)
            .map(|&(misreading, _)| misreading)
            .collect();
        let picked = rng.pick(&least_caught);
        // In a part with one move, every tenth case is a blocked move. That catches no misreading, but it
        // does catch other faults.
        let wants_blocked_move = !part.has_many_moves() && number.is_multiple_of(10);
        let wanted = if wants_blocked_move { None } else { picked };
        let candidates = (0..CANDIDATES).map(|_| find_case(part, wanted, &mut rng));
        let case = candidates.min_by_key(|case| {
            Reverse(least_caught.iter().filter(|&&misreading| catches(case, misreading)).count())
        })?;
        for (misreading, cases) in &mut catch_counts {
            *cases += usize::from(catches(&case, *misreading));
        }
        Some(Case { name: format!("part{part}test{number:02}"), ..case })
    };
    (1..=count).filter_map(next_case).collect()
}

/// A case that catches the `wanted` misreading or, if that is `None`, one in which nothing moves.
fn find_case(part: Part, wanted: Option<Misreading>, rng: &mut Rng) -> Case {
    loop {
        let Ok(maze) = random_maze(10 + rng.below(21), 10 + rng.below(21), 1, rng) else { continue };
        let mut case = Case::new(String::new(), part, &maze, Vec::new());
        let floor: Vec<Coord> = case.cells().filter(|&cell| case.is_floor(cell)).collect();
        for _ in 0..TRIES_PER_MAZE {
            randomize(&mut case, &floor, rng);
            let nothing_moves = Model::CORRECT.play(&case).end.as_ref() == Some(&case.pieces);
            let is_wanted = match wanted {
                Some(misreading) => !nothing_moves && catches(&case, misreading),
                None => nothing_moves,
            };
            if is_wanted && is_fair(&case) {
                return case;
            }
        }
    }
}

/// Places the players near one another, picks random moves, and half the time puts the goal on their path.
fn randomize(case: &mut Case, floor: &[Coord], rng: &mut Rng) {
    let count = if case.part.has_many_players() { 2 + rng.below(3) } else { 1 };
    let middle = floor[rng.below(floor.len())];
    let radius = 3 + rng.below(6);
    let mut near: Vec<_> = floor
        .iter()
        .copied()
        .filter(|cell| cell.row.abs_diff(middle.row) + cell.col.abs_diff(middle.col) <= radius)
        .collect();
    let players = ('1'..).take(count).filter_map(|digit| Some((digit, rng.take(&mut near)?))).collect();
    // A temporary goal in the corner, which is a wall, lets all the moves be played to find the trail.
    case.pieces = Pieces { goal: Some(Coord::new(1, 1)), players };
    case.moves = (0..8 + rng.below(9)).filter_map(|_| rng.pick(&Direction::ALL)).collect();
    let trail = Model::CORRECT.play(case).trail;
    let places = if trail.is_empty() || rng.percent(50) { floor } else { &trail[trail.len() / 2..] };
    case.pieces.goal = rng.pick(places).filter(|&goal| !case.pieces.has_player_at(goal));
}

/// Whether the case depends on no ruling, and under each misreading ends with an unambiguous answer.
fn is_fair(case: &Case) -> bool {
    let has_one_answer = |misreading: &Misreading| {
        let simulation = Model { misreadings: &[*misreading], ..Model::CORRECT }.play(case);
        simulation.end.is_some() && !simulation.is_ambiguous
    };
    Misreading::affecting(case.part).iter().all(has_one_answer) && case.ruling().is_none()
}
