//! Plain facts about the wrong answers in a part, for the everyday bugs that are no misreading of
//! the rules.

use super::{Case, CaseResult};
use crate::base::grid::Direction::{self, Down, Left, Right, Up};
use crate::base::words::vocabulary;

vocabulary! {
    pub enum ObservationCode {
        ReturnsNothing = "returns-nothing",
        NotCurried = "not-curried",
        Unchanged = "unchanged",
        RowsTheSame = "rows-the-same",
        RowsAndColumnsSwapped = "rows-and-columns-swapped",
        LastMoveIgnored = "last-move-ignored",
        DirectionsSwapped = "directions-swapped",
        WrongSize = "wrong-size",
        PlayerTwice = "player-twice",
        PlayerVanished = "player-vanished",
        GoalChanged = "goal-changed",
        WallChanged = "wall-changed",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observation {
    pub code: ObservationCode,
    pub message: String,
}

/// A case, and the maze that the program gave for it.
type Returned<'a> = (&'a Case, &'a [String]);

/// What is true of the answers to the cases of one part.
pub fn observations(answers: &[(&Case, &CaseResult)]) -> Vec<Observation> {
    let any =
        |is_wanted: fn(&CaseResult) -> bool| answers.iter().any(|(_, answer)| is_wanted(answer));
    let mut found = Vec::new();
    if any(|answer| matches!(answer, CaseResult::ReturnedNothing(_))) {
        found.push((
            ObservationCode::ReturnsNothing,
            "The function returns nothing. Is a `return` missing?".into(),
        ));
    }
    if any(|answer| matches!(answer, CaseResult::NotCurried(_))) {
        let message =
            "The function is not curried: it is called as f(maze)(moves), not as f(maze, moves).";
        found.push((ObservationCode::NotCurried, message.into()));
    }
    let returned: Vec<Returned> = answers
        .iter()
        .filter_map(|&(case, answer)| match answer {
            CaseResult::Maze(rows) => Some((case, &rows[..])),
            _ => None,
        })
        .collect();
    let wrong: Vec<Returned> = returned
        .iter()
        .copied()
        .filter(|(case, rows)| case.expected() != *rows)
        .collect();
    if !wrong.is_empty() {
        match of_every_maze(&returned) {
            Some(pattern) => found.push(pattern),
            None => found.extend(of_some_mazes(&wrong)),
        }
    }
    found
        .into_iter()
        .map(|(code, message)| Observation { code, message })
        .collect()
}

/// A pattern that every returned maze follows, the right ones too.
fn of_every_maze(returned: &[Returned]) -> Option<(ObservationCode, String)> {
    let all = |holds: &dyn Fn(&Case, &[String]) -> bool| {
        returned.iter().all(|(case, rows)| holds(case, rows))
    };
    let all_swap =
        |pairs: &[(Direction, Direction)]| all(&|case, rows| with_swapped(case, pairs) == rows);
    let (code, message) = if all(&|case, rows| case.rows() == rows) {
        (ObservationCode::Unchanged, "The maze comes back unchanged.")
    } else if all(&|_, rows| rows.len() > 1 && rows.iter().all(|row| *row == rows[0])) {
        (
            ObservationCode::RowsTheSame,
            "All rows of the answer are the same. Do they share one array?",
        )
    } else if all(&|case, rows| walls(rows) == walls(&transposed(&case.rows())))
        && !all(&|case, rows| walls(rows) == walls(&case.rows()))
    {
        (
            ObservationCode::RowsAndColumnsSwapped,
            "Rows and columns are swapped in the answer.",
        )
    } else if all(&|case, rows| case.part.has_many_moves() && without_last_move(case) == rows) {
        (
            ObservationCode::LastMoveIgnored,
            "The last move is ignored.",
        )
    } else if all_swap(&[(Up, Left), (Down, Right)]) {
        (
            ObservationCode::RowsAndColumnsSwapped,
            "Rows and columns are swapped: u goes left, and d goes right.",
        )
    } else if all_swap(&[(Up, Down), (Left, Right)]) {
        (
            ObservationCode::DirectionsSwapped,
            "The directions u and d are swapped, and so are l and r.",
        )
    } else {
        let pairs = [
            (Up, Down),
            (Left, Right),
            (Up, Left),
            (Up, Right),
            (Down, Left),
            (Down, Right),
        ];
        let fitting: Vec<_> = pairs
            .into_iter()
            .filter(|&pair| all_swap(&[pair]))
            .collect();
        // With few cases several pairs can fit, and then none is named.
        let [(one, other)] = fitting[..] else {
            return None;
        };
        let message = format!(
            "The directions {} and {} are swapped.",
            one.maze_letter(),
            other.maze_letter()
        );
        return Some((ObservationCode::DirectionsSwapped, message));
    };
    Some((code, message.into()))
}

/// The kinds of damage that some of the wrong mazes show, each with its count.
fn of_some_mazes(wrong: &[Returned]) -> Vec<(ObservationCode, String)> {
    type Test = fn(&Case, &[String]) -> bool;
    let kinds: [(ObservationCode, &str, Test); 5] = [
        (
            ObservationCode::WrongSize,
            "A row or a cell is missing or extra",
            |case, rows| !has_right_size(case, rows),
        ),
        (
            ObservationCode::PlayerTwice,
            "A player appears twice or more",
            |case, rows| {
                case.pieces
                    .players
                    .iter()
                    .any(|&(digit, _)| cells_with(digit, rows).len() > 1)
            },
        ),
        (
            ObservationCode::PlayerVanished,
            "A player has vanished",
            |case, rows| {
                case.pieces
                    .players
                    .iter()
                    .any(|&(digit, _)| cells_with(digit, rows).is_empty())
            },
        ),
        (
            ObservationCode::GoalChanged,
            "The goal has moved or vanished",
            has_goal_changed,
        ),
        (
            ObservationCode::WallChanged,
            "A wall has changed",
            |case, rows| walls(rows) != walls(&case.rows()),
        ),
    ];
    let describe = |(code, words, holds): (ObservationCode, &str, Test)| {
        // In a maze of the wrong size every cell may have shifted, so nothing else is said of it.
        let is_comparable =
            |case, rows| code == ObservationCode::WrongSize || has_right_size(case, rows);
        let count = wrong
            .iter()
            .filter(|&&(case, rows)| is_comparable(case, rows) && holds(case, rows))
            .count();
        let share = match wrong.len() {
            1 => "the wrong maze".into(),
            all => format!("{count} of the {all} wrong mazes"),
        };
        (count > 0).then(|| (code, format!("{words} in {share}.")))
    };
    kinds.into_iter().filter_map(describe).collect()
}

fn has_right_size(case: &Case, rows: &[String]) -> bool {
    let (height, width) = case.size();
    rows.len() == height && rows.iter().all(|row| row.chars().count() == width)
}

/// A goal may be covered by a player, and must otherwise be where it was.
fn has_goal_changed(case: &Case, rows: &[String]) -> bool {
    let (before, after) = (cells_with('g', &case.rows()), cells_with('g', rows));
    let is_covered = case
        .pieces
        .players
        .iter()
        .flat_map(|&(digit, _)| cells_with(digit, rows))
        .any(|cell| before.contains(&cell));
    after != before && !(after.is_empty() && is_covered)
}

fn cells_with(symbol: char, rows: &[String]) -> Vec<(usize, usize)> {
    let mut cells = Vec::new();
    for (row, text) in rows.iter().enumerate() {
        cells.extend(
            text.chars()
                .enumerate()
                .filter(|&(_, found)| found == symbol)
                .map(|(col, _)| (row, col)),
        );
    }
    cells
}

fn walls(rows: &[String]) -> Vec<(usize, usize)> {
    cells_with('x', rows)
}

fn transposed(rows: &[String]) -> Vec<String> {
    let width = rows.first().map_or(0, String::len);
    (0..width)
        .map(|col| rows.iter().filter_map(|row| row.get(col..=col)).collect())
        .collect()
}

fn without_last_move(case: &Case) -> Vec<String> {
    case.with_first_moves(case.moves.len().saturating_sub(1))
        .expected()
}

/// The right answer if the two directions of each pair had each other's letter.
fn with_swapped(case: &Case, pairs: &[(Direction, Direction)]) -> Vec<String> {
    let swapped = |&way: &Direction| {
        let mut both_ways = pairs
            .iter()
            .flat_map(|&(one, other)| [(one, other), (other, one)]);
        both_ways
            .find(|&(from, _)| from == way)
            .map_or(way, |(_, to)| to)
    };
    Case {
        moves: case.moves.iter().map(swapped).collect(),
        ..case.clone()
    }
    .expected()
}
