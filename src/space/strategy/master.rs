//! `master`: perfect play from a table, and a search where the position is too large for one.

use super::{ChosenTurn, hunter, quick_turn_nodes};
use crate::base::budget::{Budget, Interrupted, SearchStop, Watch, unless_exhausted};
use crate::space::solver::search::{MAX_DEPTH, ProofSearch, Side};
use crate::space::solver::{Score, Table};
use crate::space::turn::every_proper_turn;
use crate::space::{Board, Outcome, Pilot, RobotStep, Solver};

const SEARCH_NODES: u64 = 400_000;
/// Of the equally good turns, this many from the front of the list are compared by [`playout`].
const MAX_PLAYOUT_CANDIDATES: usize = 12;
/// How many rounds a playout lasts.
const PLAYOUT_ROUNDS: usize = 12;
/// How many lines of play a playout may branch into.
const PLAYOUT_LINES: usize = 8;

/// A proper turn and the position that it leaves.
struct CandidateTurn {
    steps: Vec<RobotStep>,
    after: Board,
}

pub fn turn(board: &Board, solver: &mut Solver, watch: Watch) -> Result<ChosenTurn, Interrupted> {
    let mut candidates = candidates(board);
    let playout_turns =
        candidates.len().min(MAX_PLAYOUT_CANDIDATES) * PLAYOUT_ROUNDS * PLAYOUT_LINES;
    let mut nodes = candidates.len() as u64 + quick_turn_nodes(board) * playout_turns as u64;
    if candidates.len() > 1 {
        if let Some(table) = solver.table(board, watch)? {
            keep_best_scored(&mut candidates, table);
        } else {
            let mut search = ProofSearch::new(Budget::new(SEARCH_NODES, watch));
            unless_exhausted(keep_best_found(&mut candidates, &mut search))?;
            nodes += search.budget.spent();
        }
    }
    Ok(ChosenTurn {
        steps: best_by_playout(candidates),
        nodes,
    })
}

/// Hunter's turn, then all the proper ones if they can be listed, those nearest the user first.
fn candidates(board: &Board) -> Vec<CandidateTurn> {
    let candidate = |steps: Vec<RobotStep>| CandidateTurn {
        after: board.after_robots(&steps),
        steps,
    };
    let hunters = candidate(hunter::turn(board));
    let listed = every_proper_turn(board).unwrap_or_default();
    let mut all: Vec<CandidateTurn> = listed
        .iter()
        .map(|reply| candidate(reply.steps.to_vec()))
        .collect();
    all.retain(|other| other.after != hunters.after);
    all.sort_by_cached_key(|CandidateTurn { after, .. }| {
        let distance = |robot| after.user.map_or(0, |user| user.distance_squared(robot));
        let escapes = after.exits() - after.threatened() - after.robots;
        let lost = board.robots.len() - after.robots.len();
        (
            after.decided().is_some(),
            lost,
            escapes.len(),
            after.robots.iter().map(distance).sum::<usize>(),
        )
    });
    all.insert(0, hunters);
    all
}

fn keep_best_scored(candidates: &mut Vec<CandidateTurn>, table: &Table) {
    let best = candidates
        .iter()
        .map(|candidate| table.after_robots(&candidate.after))
        .min();
    candidates.retain(|candidate| Some(table.after_robots(&candidate.after)) == best);
    if best != Some(Score::DRAW) {
        candidates.truncate(1);
    }
}

/// Keeps the quickest forced win, or else drops the turns that lose, one depth at a time.
fn keep_best_found(
    candidates: &mut Vec<CandidateTurn>,
    search: &mut ProofSearch,
) -> Result<(), SearchStop> {
    for moves in 0..MAX_DEPTH {
        let mut index = 0;
        while index < candidates.len() {
            let after = candidates[index].after;
            if search.wins_before_user(Side::Robots, &after, moves)? {
                *candidates = vec![candidates.swap_remove(index)];
                return Ok(());
            }
            // Only the turns that may be played are worth the proof that they lose.
            let may_be_played = index < MAX_PLAYOUT_CANDIDATES && candidates.len() > 1;
            if may_be_played && search.wins_before_user(Side::User, &after, moves + 1)? {
                candidates.remove(index);
            } else {
                index += 1;
            }
        }
    }
    Ok(())
}

/// Of turns that are equal under best play, the one that does best against a user who only
/// looks one move ahead.
fn best_by_playout(mut candidates: Vec<CandidateTurn>) -> Vec<RobotStep> {
    candidates.truncate(MAX_PLAYOUT_CANDIDATES);
    let best = match candidates.len() {
        1 => candidates.pop(),
        _ => candidates
            .into_iter()
            .min_by_key(|candidate| playout(&candidate.after, PLAYOUT_ROUNDS, PLAYOUT_LINES)),
    };
    best.map_or_else(Vec::new, |candidate| candidate.steps)
}

/// The score of a position when `cautious` plays it out against `hunter`. Lower is better for the
/// robots. Where `cautious` has a choice, up to `lines` lines of play are averaged.
fn playout(board: &Board, rounds: usize, lines: usize) -> i64 {
    match board.decided() {
        Some(Outcome::Computer) => return -1000 - 10 * rounds as i64,
        Some(Outcome::User) => return 1000,
        Some(Outcome::Draw) => return 200,
        None if rounds == 0 => return 0,
        None => {}
    }
    let mut moves = Pilot::Cautious.candidates(board);
    moves.truncate(lines);
    let play_on = |&user_move| {
        let mut after = board.after_user(user_move);
        if after.decided().is_none() {
            after = after.after_robots(&hunter::turn(&after));
        }
        playout(&after, rounds - 1, lines / moves.len())
    };
    moves.iter().map(play_on).sum::<i64>() / moves.len() as i64
}
