//! `master`: perfect play from a table, and a search where the position is too large for one.

use super::{Chosen, hunter, quick_turn_nodes};
use crate::base::budget::{Budget, Interrupted, SearchStop, Watch, unless_exhausted};
use crate::space::solver::search::{DEEPEST, Search, Side};
use crate::space::solver::{Score, Table};
use crate::space::turn::every_proper_turn;
use crate::space::{Board, Outcome, Pilot, RobotStep, Solver};

const SEARCH_NODES: u64 = 400_000;
/// So many of the drawing turns, hunter's favourites, are tried out against a careless user.
const TRIED_OUT: usize = 12;
/// The rounds that such a trial lasts.
const TRIAL_ROUNDS: usize = 12;
const TRIAL_LINES: usize = 8;

/// A proper turn and the position that it leaves.
struct Candidate {
    steps: Vec<RobotStep>,
    after: Board,
}

pub fn turn(board: &Board, solver: &mut Solver, watch: Watch) -> Result<Chosen, Interrupted> {
    let mut candidates = candidates(board);
    let trial_turns = candidates.len().min(TRIED_OUT) * TRIAL_ROUNDS * TRIAL_LINES;
    let mut nodes = candidates.len() as u64 + quick_turn_nodes(board) * trial_turns as u64;
    if candidates.len() > 1 {
        if let Some(table) = solver.table(board, watch)? {
            keep_best_scored(&mut candidates, table);
        } else {
            let mut search = Search::new(Budget::new(SEARCH_NODES, watch));
            unless_exhausted(keep_best_found(&mut candidates, &mut search))?;
            nodes += search.budget.spent();
        }
    }
    Ok(Chosen { steps: hardest_pressing(candidates), nodes })
}

/// Hunter's turn, then all the proper ones if they can be listed, those nearest the user first.
fn candidates(board: &Board) -> Vec<Candidate> {
    let candidate = |steps: Vec<RobotStep>| Candidate { after: board.after_robots(&steps), steps };
    let hunters = candidate(hunter::turn(board));
    let listed = every_proper_turn(board).unwrap_or_default();
    let mut all: Vec<Candidate> = listed.iter().map(|reply| candidate(reply.steps.to_vec())).collect();
    all.retain(|other| other.after != hunters.after);
    all.sort_by_cached_key(|Candidate { after, .. }| {
        let distance = |robot| after.user.map_or(0, |user| user.distance_squared(robot));
        let escapes = after.exits() - after.threatened() - after.robots;
        let lost = board.robots.len() - after.robots.len();
        (after.decided().is_some(), lost, escapes.len(), after.robots.iter().map(distance).sum::<usize>())
    });
    all.insert(0, hunters);
    all
}

fn keep_best_scored(candidates: &mut Vec<Candidate>, table: &Table) {
    let best = candidates.iter().map(|candidate| table.after_robots(&candidate.after)).min();
    candidates.retain(|candidate| Some(table.after_robots(&candidate.after)) == best);
    if best != Some(Score::DRAW) {
        candidates.truncate(1);
    }
}

/// Keeps the quickest forced win, or else drops the turns that lose, one depth at a time.
fn keep_best_found(candidates: &mut Vec<Candidate>, search: &mut Search) -> Result<(), SearchStop> {
    for moves in 0..DEEPEST {
        let mut index = 0;
        while index < candidates.len() {
            let after = candidates[index].after;
            if search.wins_before_user(Side::Robots, &after, moves)? {
                *candidates = vec![candidates.swap_remove(index)];
                return Ok(());
            }
            // Only the turns that may be played are worth the proof that they lose.
            let may_be_played = index < TRIED_OUT && candidates.len() > 1;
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
fn hardest_pressing(mut candidates: Vec<Candidate>) -> Vec<RobotStep> {
    candidates.truncate(TRIED_OUT);
    let best = match candidates.len() {
        1 => candidates.pop(),
        _ => {
            candidates.into_iter().min_by_key(|candidate| trial(&candidate.after, TRIAL_ROUNDS, TRIAL_LINES))
        }
    };
    best.map_or_else(Vec::new, |candidate| candidate.steps)
}

/// What a position comes to when `cautious` plays it out against `hunter`. Lower is better for the
/// robots. Where `cautious` has a choice, up to `lines` lines of play are averaged.
fn trial(board: &Board, rounds: usize, lines: usize) -> i64 {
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
        trial(&after, rounds - 1, lines / moves.len())
    };
    moves.iter().map(play_on).sum::<i64>() / moves.len() as i64
}
