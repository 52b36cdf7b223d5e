//! Says how each slide in the maze went, and why it stopped where it did.

use crate::base::grid::{Coord, Direction};
use crate::base::words::counted;
use crate::maze::{Event, Maze, Player};
use crate::session::Slides;

/// Only this many events at the end of a list of moves are narrated.
const MAX_NARRATED: usize = 12;

/// `maze` is the maze after the moves.
pub fn sentences(slides: &Slides, maze: &Maze) -> Vec<String> {
    let count = slides.events().count();
    let omitted = count.saturating_sub(MAX_NARRATED);
    let opening = match (count, omitted) {
        (0, _) if maze.is_solved() => Some("The maze is solved already, so nobody moves.".into()),
        (0, _) => Some("Nobody moves.".into()),
        (_, 0) => None,
        _ => Some(format!("After {}:", counted(omitted, "move"))),
    };
    let told = slides
        .replay()
        .skip(omitted)
        .map(|(before, event)| sentence(&before, event));
    opening.into_iter().chain(told).collect()
}

fn sentence(before: &Maze, event: Event) -> String {
    match event {
        Event::Slid {
            player,
            direction,
            from,
            to,
        } => {
            let way = if from == to {
                format!("round a ring, back to {to}")
            } else {
                format!("from {from} to {to}")
            };
            format!(
                "Player {player} slides {} {way}. {}",
                direction.word(),
                why(before, player, direction, from)
            )
        }
        Event::Blocked {
            player,
            direction,
            at,
        } => {
            let other = before
                .players()
                .find(|&(_, there)| there == at.step(direction));
            let why = other
                .map(|(other, _)| format!(" Player {other} is in the way."))
                .unwrap_or_default();
            format!(
                "Player {player} cannot go {}, and stays at {at}.{why}",
                direction.word()
            )
        }
        Event::Solved(player) => format!("Player {player} reaches the goal."),
    }
}

fn why(before: &Maze, player: Player, direction: Direction, from: Coord) -> String {
    let path = before.path(player, direction).unwrap_or_default();
    let (&to, passed) = path.split_last().unwrap_or((&from, &[]));
    let two_back = [&from].into_iter().chain(&path);
    let corners = two_back
        .zip(path.iter().skip(1))
        .filter(|(a, b)| a.row != b.row && a.col != b.col)
        .count();
    let turns = if corners > 0 {
        format!("turns {}, and ", counted(corners, "corner"))
    } else {
        String::new()
    };
    let reason = before.stop_reason(from, to);
    let place = match reason {
        "goal" => "at the goal",
        "dead-end" => "at a dead end",
        "junction" => "at a junction",
        _ => "where it began",
    };
    let mut text = format!("It {turns}stops {place}.");
    for (other, there) in before.players().filter(|&(other, _)| other != player) {
        let is_beside =
            |cell: &Coord| cell.row.abs_diff(there.row) + cell.col.abs_diff(there.col) == 1;
        if reason == "dead-end" && is_beside(&to) {
            text += &format!(" Player {other} is in the way.");
        } else if let Some(cell) = passed.iter().find(|cell| is_beside(cell)) {
            text += &format!(" Player {other} closes a way at {cell}, so that is no junction.");
        }
    }
    text
}
