//! Makes a failing case as small as it can be while it still fails.

use super::case::{Case, Pieces};
use super::model::Model;
use crate::base::grid::{Coord, Direction};

/// How much floor [`with_distant_walls`] leaves around the players' paths: a wide margin is tried
/// first.
const MARGINS: [usize; 2] = [3, 1];

/// One way to make a case smaller, if it can be applied. The index says to which move, player, row,
/// column or cell.
type Reduction = fn(&Case, usize) -> Option<Case>;
/// How many indices a [`Reduction`] can be tried with.
type IndexCount = fn(&Case) -> usize;

/// Applies reductions for as long as one of them gives a valid case that still `fails`.
pub fn shrink(case: &Case, fails: impl Fn(&Case) -> bool) -> Case {
    let mut case = Case {
        moves: case.played_moves().to_vec(),
        ..case.clone()
    };
    let moves: IndexCount = |case| case.moves.len();
    let players: IndexCount = |case| case.pieces.players.len();
    let inner_rows: IndexCount = |case| case.size().0.saturating_sub(2);
    let inner_cols: IndexCount = |case| case.size().1.saturating_sub(2);
    let reductions: [(Reduction, IndexCount); 9] = [
        (first_moves, moves),
        (after_moves, moves),
        (without_move, moves),
        (without_player, players),
        (with_distant_walls, |_| MARGINS.len()),
        (without_inner_row, inner_rows),
        (without_inner_col, inner_cols),
        (with_wall, |case| case.cells().count()),
        (with_start_advanced, players),
    ];
    loop {
        let mut has_shrunk = false;
        for (reduce, index_count) in reductions {
            let mut index = 0;
            while index < index_count(&case) {
                match reduce(&case, index).filter(|smaller| is_valid(smaller) && fails(smaller)) {
                    Some(smaller) => {
                        case = smaller;
                        has_shrunk = true;
                    }
                    None => index += 1,
                }
            }
        }
        if !has_shrunk {
            return case;
        }
    }
}

/// Whether the case has a move and enough players for its part, and depends on no ruling.
fn is_valid(case: &Case) -> bool {
    let min_players = if case.part.has_many_players() { 2 } else { 1 };
    case.pieces.players.len() >= min_players && !case.moves.is_empty() && case.ruling().is_none()
}

fn first_moves(case: &Case, index: usize) -> Option<Case> {
    (index + 1 < case.moves.len()).then(|| case.with_first_moves(index + 1))
}

/// Plays the moves up to `index`, and starts the case from there. Whoever is next becomes player 1.
fn after_moves(case: &Case, index: usize) -> Option<Case> {
    let mut pieces = Model::CORRECT.play(&first_moves(case, index)?).end?;
    let next = if case.part.has_turns() {
        (index + 1) % pieces.players.len()
    } else {
        0
    };
    pieces.players.rotate_left(next);
    pieces.renumber();
    Some(Case {
        pieces,
        moves: case.moves[index + 1..].to_vec(),
        ..case.clone()
    })
}

fn without_move(case: &Case, index: usize) -> Option<Case> {
    let mut smaller = case.clone();
    smaller.moves.remove(index);
    Some(smaller)
}

/// Removes a player, and the moves that it would have made.
fn without_player(case: &Case, player: usize) -> Option<Case> {
    let mut smaller = case.clone();
    let player_count = case.pieces.players.len();
    smaller.pieces.players.remove(player);
    smaller.pieces.renumber();
    if case.part.has_turns() {
        smaller.moves = case
            .moves
            .iter()
            .enumerate()
            .filter(|(index, _)| index % player_count != player)
            .map(|(_, &way)| way)
            .collect();
    }
    Some(smaller)
}

/// Turns into walls all the floor that is far from where the players go under the correct rules.
fn with_distant_walls(case: &Case, index: usize) -> Option<Case> {
    let starts = case.pieces.players.iter().map(|&(_, at)| at);
    let trail: Vec<Coord> = Model::CORRECT
        .play(case)
        .trail
        .into_iter()
        .chain(starts)
        .collect();
    let is_near = |cell: &Coord| {
        trail
            .iter()
            .any(|on| on.row.abs_diff(cell.row) + on.col.abs_diff(cell.col) <= MARGINS[index])
    };
    with_walls(case, case.cells().filter(|cell| !is_near(cell)))
}

fn with_wall(case: &Case, index: usize) -> Option<Case> {
    let cols = case.size().1;
    with_walls(
        case,
        std::iter::once(Coord::new(index / cols + 1, index % cols + 1)),
    )
}

/// Turns the empty floor among `cells` into walls. `None` if there is no such floor.
fn with_walls(case: &Case, cells: impl Iterator<Item = Coord>) -> Option<Case> {
    let is_empty_floor = |&cell: &Coord| {
        case.is_floor(cell) && Some(cell) != case.pieces.goal && !case.pieces.has_player_at(cell)
    };
    let mut cells = cells.filter(is_empty_floor).peekable();
    cells.peek()?;
    let mut smaller = case.clone();
    for cell in cells {
        smaller.floor[cell.row - 1][cell.col - 1] = false;
    }
    Some(smaller)
}

/// Lets a player begin on the first cell of its first slide, and walls up the cell that it leaves.
fn with_start_advanced(case: &Case, player: usize) -> Option<Case> {
    let start = case.pieces.players[player].1;
    let mut smaller = case.clone();
    let alone = Pieces {
        players: vec![case.pieces.players[player]],
        ..case.pieces.clone()
    };
    let trail = Model::CORRECT
        .play(&Case {
            pieces: alone,
            moves: vec![*case.moves.get(player)?],
            ..case.clone()
        })
        .trail;
    let &[next, second, ..] = &trail[..] else {
        return None;
    };
    smaller.moves[player] = Direction::ALL
        .into_iter()
        .find(|&way| next.step(way) == second && !case.pieces.has_player_at(next))?;
    smaller.pieces.players[player].1 = next;
    with_walls(&smaller, std::iter::once(start))
}

fn without_inner_row(case: &Case, index: usize) -> Option<Case> {
    without_line(case, Some(index + 2), None)
}

fn without_inner_col(case: &Case, index: usize) -> Option<Case> {
    without_line(case, None, Some(index + 2))
}

/// Takes out a row or a column that has no player. A goal in it goes to a cell that was a wall.
fn without_line(case: &Case, row: Option<usize>, col: Option<usize>) -> Option<Case> {
    let shifted = |line: usize, removed: Option<usize>| match removed {
        Some(removed) if removed == line => None,
        Some(removed) if removed < line => Some(line - 1),
        _ => Some(line),
    };
    let moved = |at: Coord| Some(Coord::new(shifted(at.row, row)?, shifted(at.col, col)?));
    let players = case
        .pieces
        .players
        .iter()
        .map(|&(digit, at)| Some((digit, moved(at)?)))
        .collect::<Option<_>>()?;
    let mut smaller = Case {
        pieces: Pieces {
            goal: case.pieces.goal.and_then(moved),
            players,
        },
        ..case.clone()
    };
    if let Some(row) = row {
        smaller.floor.remove(row - 1);
    }
    if let Some(col) = col {
        for cells in &mut smaller.floor {
            cells.remove(col - 1);
        }
    }
    if smaller.pieces.goal.is_none() {
        let openings = |cell: &Coord| {
            Direction::ALL
                .iter()
                .filter(|&&way| smaller.is_floor(cell.step(way)))
                .count()
        };
        let goal = smaller
            .cells()
            .filter(|&cell| !smaller.is_border(cell) && !smaller.is_floor(cell))
            .min_by_key(openings)?;
        smaller.floor[goal.row - 1][goal.col - 1] = true;
        smaller.pieces.goal = Some(goal);
    }
    Some(smaller)
}
