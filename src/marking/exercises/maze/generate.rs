//! Generates test cases. A case "catches" a misreading if a program with that misreading fails it.

use std::cmp::Reverse;

use super::Case;
use super::draft::{Draft, Shape};
use super::misreading::Misreading;
use super::model::{Model, Simulation, catches};
use crate::base::rng::{Purpose, Rng, Seed};
use crate::maze::Part;

/// How many cases the course has for each part.
pub const COURSE_COUNTS: [usize; 4] = [20, 20, 30, 30];
/// How many candidates are generated for a case. The one that catches the most of the least caught
/// misreadings is kept.
const CANDIDATES: usize = 5;
/// The most cells times steps in a case. A right program that copies and searches the whole maze at
/// every step needs about ten operations for each, and has to stay far below its limit.
const MOST_WORK: usize = 200_000;
/// The fewest cases with which a part can catch every misreading.
const FEWEST_FOR_ALL: usize = 3;

/// The cases of one part. If there are enough of them, each misreading fails at least a fifth.
pub fn cases(part: Part, count: usize, seed: Seed) -> Vec<Case> {
    let mut rng = Rng::new(seed, Purpose::Cases, [part.number().into()]);
    loop {
        let (cases, fewest_catches) = aimed_cases(part, count, &mut rng);
        if fewest_catches * 5 >= count || count < FEWEST_FOR_ALL {
            return cases;
        }
    }
}

/// Cases that are each aimed at a misreading that the earlier ones catch least often, and how many
/// of them catch the least caught one in the end.
fn aimed_cases(part: Part, count: usize, rng: &mut Rng) -> (Vec<Case>, usize) {
    let mut catch_counts: Vec<(Misreading, usize)> = Misreading::affecting(part)
        .into_iter()
        .map(|misreading| (misreading, 0))
        .collect();
    let next_case = |number: usize| {
        let fewest = catch_counts
            .iter()
            .map(|&(_, cases)| cases)
            .min()
            .unwrap_or_default();
        let least_caught: Vec<_> = catch_counts
            .iter()
            .filter(|&&(_, cases)| cases == fewest)
            .map(|&(misreading, _)| misreading)
            .collect();
        let layout = Shape::of_case(part, number);
        let wanted = rng.pick(&least_caught).filter(|_| layout != Shape::Blocked);
        // Other layouts are slow to find, so they get a choice only if a misreading is near its
        // fifth.
        let needs_choice = layout == Shape::Ordinary || fewest * 5 < number + 3;
        let candidate_count = if needs_choice { CANDIDATES } else { 1 };
        let candidates = (0..candidate_count).map(|_| find_case(part, layout, wanted, rng));
        let case = candidates.min_by_key(|case| {
            Reverse(
                least_caught
                    .iter()
                    .filter(|&&misreading| catches(case, misreading))
                    .count(),
            )
        })?;
        for (misreading, cases) in &mut catch_counts {
            *cases += usize::from(catches(&case, *misreading));
        }
        Some(Case {
            name: format!("part{part}test{number:02}"),
            ..case
        })
    };
    let cases = (1..=count).filter_map(next_case).collect();
    (
        cases,
        catch_counts
            .iter()
            .map(|&(_, cases)| cases)
            .min()
            .unwrap_or_default(),
    )
}

/// A case that catches the caps of its layout and the `wanted` misreading. If that is `None`,
/// nothing moves.
fn find_case(part: Part, layout: Shape, wanted: Option<Misreading>, rng: &mut Rng) -> Case {
    loop {
        let Some(mut draft) = Draft::new(part, layout, rng) else {
            continue;
        };
        for _ in 0..draft.tries() {
            let Some(case) = draft.randomize(rng) else {
                continue;
            };
            let simulation = Model::CORRECT.play(case);
            let (rows, cols) = case.size();
            if rows * cols * (simulation.trail.len() + case.played_moves().len()) > MOST_WORK {
                continue;
            }
            let nothing_moves = simulation.end.as_ref() == Some(&case.pieces);
            // One play with the misreading rules out most drafts, which spares them the slower
            // checks.
            let is_promising = match wanted {
                Some(misreading) => {
                    !nothing_moves && play_with(misreading, case).end != simulation.end
                }
                None => nothing_moves,
            };
            if is_promising
                && is_fair(case)
                && layout.caps().iter().all(|cap| cap.fails(case))
                && wanted.is_none_or(|misreading| catches(case, misreading))
            {
                return case.clone();
            }
        }
    }
}

/// Whether the case depends on no ruling, and under each misreading ends with an unambiguous
/// answer.
fn is_fair(case: &Case) -> bool {
    let has_one_answer = |misreading: &Misreading| {
        let simulation = play_with(*misreading, case);
        simulation.end.is_some() && !simulation.is_ambiguous
    };
    Misreading::affecting(case.part).iter().all(has_one_answer) && case.ruling().is_none()
}

fn play_with(misreading: Misreading, case: &Case) -> Simulation {
    Model {
        misreadings: &[misreading],
        ..Model::CORRECT
    }
    .play(case)
}
