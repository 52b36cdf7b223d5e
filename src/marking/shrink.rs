//! Makes a failing case as small as it can be while it still fails.

use super::case::{Case, Pieces};
use super::model::Reading;
use crate::base::grid::Coord;

/// Each makes the case smaller at the place with this index, if it can.
type Cut = fn(&Case, usize) -> Option<Case>;
/// How many places there are for a cut.
type Places = fn(&Case) -> usize;

pub fn shrink(case: &Case, fails: impl Fn(&Case) -> bool) -> Case {
    let mut case = Case { moves: case.played().to_vec(), ..case.clone() };
    let (moves, players): (Places, Places) = (|case| case.moves.len(), |case| case.pieces.players.len());
    let cuts: [(Cut, Places); 9] = [
        (first_moves, moves),
        (after_moves, moves),
        (without_move, moves),
        (without_player, players),
        (walled_in, |_| 2),
        (|case, index| without_line(case, Some(index + 2), None), |case| case.size().0.saturating_sub(2)),
        (|case, index| without_line(case, None, Some(index + 2)), |case| case.size().1.saturating_sub(2)),
        (with_wall, |case| case.cells().count()),
        (further_on, players),
    ];
    loop {
        let mut has_shrunk = false;
        for (cut, places) in cuts {
            let mut index = 0;
            while index < places(&case) {
                match cut(&case, index).filter(|smaller| is_of_its_part(smaller) && fails(smaller)) {
                    Some(smaller) => (case, has_shrunk) = (smaller, true),
                    None => index += 1,
                }
            }
        }
        if !has_shrunk {
            return case;
        }
    }
}

fn is_of_its_part(case: &Case) -> bool {
    case.pieces.players.len() > usize::from(case.part.has_many_players())
        && !case.moves.is_empty()
        && case.ruling().is_none()
}

fn first_moves(case: &Case, index: usize) -> Option<Case> {
    (index + 1 < case.moves.len()).then(|| Case { moves: case.moves[..=index].to_vec(), ..case.clone() })
}

/// Begins where the first moves lead. Whoever is next becomes player 1.
fn after_moves(case: &Case, index: usize) -> Option<Case> {
    let mut pieces = Reading::RIGHT.play(&first_moves(case, index)?).end?;
    let next = if case.part.has_turns() { (index + 1) % pieces.players.len() } else { 0 };
    pieces.players.rotate_left(next);
    pieces.renumber();
    Some(Case { pieces, moves: case.moves[index + 1..].to_vec(), ..case.clone() })
}

fn without_move(case: &Case, index: usize) -> Option<Case> {
    let mut smaller = case.clone();
    smaller.moves.remove(index);
    Some(smaller)
}

fn without_player(case: &Case, seat: usize) -> Option<Case> {
    let (mut smaller, seats) = (case.clone(), case.pieces.players.len());
    smaller.pieces.players.remove(seat);
    smaller.pieces.renumber();
    if case.part.has_turns() {
        smaller.moves = case
            .moves
            .iter()
            .enumerate()
            .filter(|(index, _)| index % seats != seat)
            .map(|(_, &way)| way)
            .collect();
    }
    Some(smaller)
}

/// Walls over all the floor that is not near the right play: at first with a wide margin.
fn walled_in(case: &Case, index: usize) -> Option<Case> {
    let starts = case.pieces.players.iter().map(|&(_, at)| at);
    let trail: Vec<Coord> = Reading::RIGHT.play(case).trail.into_iter().chain(starts).collect();
    let is_near = |cell: &Coord| {
        trail.iter().any(|on| on.row.abs_diff(cell.row) + on.col.abs_diff(cell.col) <= [3, 1][index])
    };
    with_walls(case, case.cells().filter(|cell| !is_near(cell)))
}

fn with_wall(case: &Case, index: usize) -> Option<Case> {
    let cols = case.size().1;
    with_walls(case, std::iter::once(Coord::new(index / cols + 1, index % cols + 1)))
}

fn with_walls(case: &Case, cells: impl Iterator<Item = Coord>) -> Option<Case> {
    let is_bare = |&cell: &Coord| {
        case.is_floor(cell) && Some(cell) != case.pieces.goal && !case.pieces.has_player_at(cell)
    };
    let mut cells = cells.filter(is_bare).peekable();
    let mut smaller = cells.peek().map(|_| case.clone())?;
    for cell in cells {
        smaller.floor[cell.row - 1][cell.col - 1] = false;
    }
    Some(smaller)
}

/// Lets a player begin on the first cell of its first slide, and walls up the cell that it leaves.
fn further_on(case: &Case, seat: usize) -> Option<Case> {
    let (start, mut smaller) = (case.pieces.players[seat].1, case.clone());
    let alone = Pieces { players: vec![case.pieces.players[seat]], ..case.pieces.clone() };
    let trail = Reading::RIGHT
        .play(&Case { pieces: alone, moves: vec![*case.moves.get(seat)?], ..case.clone() })
        .trail;
    let &[next, second, ..] = &trail[..] else { return None };
    smaller.moves[seat] = crate::Direction::ALL
        .into_iter()
        .find(|&way| next.step(way) == second && !case.pieces.has_player_at(next))?;
    smaller.pieces.players[seat].1 = next;
    with_walls(&smaller, std::iter::once(start))
}

/// Takes out a row or a column that has no player. A goal in it goes to a cell that was a wall.
fn without_line(case: &Case, row: Option<usize>, col: Option<usize>) -> Option<Case> {
    let shifted = |place: usize, gone: Option<usize>| {
        (gone != Some(place)).then(|| place - usize::from(gone.is_some_and(|gone| gone < place)))
    };
    let moved = |at: Coord| Some(Coord::new(shifted(at.row, row)?, shifted(at.col, col)?));
    let players =
        case.pieces.players.iter().map(|&(digit, at)| Some((digit, moved(at)?))).collect::<Option<_>>()?;
    let mut smaller =
        Case { pieces: Pieces { goal: case.pieces.goal.and_then(moved), players }, ..case.clone() };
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
            crate::Direction::ALL.iter().filter(|&&way| smaller.is_floor(cell.step(way))).count()
        };
        let goal = smaller
            .cells()
            .filter(|&cell| !smaller.is_border(cell) && !smaller.is_floor(cell))
            .min_by_key(openings)?;
        (smaller.floor[goal.row - 1][goal.col - 1], smaller.pieces.goal) = (true, Some(goal));
    }
    Some(smaller)
}
