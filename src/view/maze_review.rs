//! `maze analyze` and `maze review` in words.

use crate::base::grid::Direction;
use crate::base::words::counted;
use crate::maze::{Detour, Length, MazeReview};

fn spelled(way: Direction) -> String {
    format!("{} ({})", way.maze_letter(), way.word())
}

pub fn analysis_lines(options: &[(Direction, Length)]) -> Vec<String> {
    if options.is_empty() {
        return vec!["The maze is solved already.".into()];
    }
    let row = |&(way, Length { moves, exact }): &(Direction, Length)| {
        let length = match moves {
            Some(moves) if exact => counted(moves, "move"),
            Some(moves) => format!("at most {}", counted(moves, "move")),
            None => "no solution".into(),
        };
        format!("  {:<9} {length}", spelled(way))
    };
    let heading = "The shortest solution that begins with each move:".into();
    [heading]
        .into_iter()
        .chain(options.iter().map(row))
        .collect()
}

pub fn review_lines(review: &MazeReview) -> Vec<String> {
    let line = |detour: &Detour| {
        let harm = match detour.cost {
            Some(cost) => format!(
                "made the shortest solution {} longer",
                counted(cost, "move")
            ),
            None => "left no solution".into(),
        };
        let (played, better) = (spelled(detour.played), spelled(detour.better));
        let Detour { number, player, .. } = detour;
        format!("Move {number}: {played} by player {player} {harm}. Better was {better}.")
    };
    let mut lines: Vec<String> = review.detours.iter().map(line).collect();
    if !review.unjudged.is_empty() {
        let unjudged = counted(review.unjudged.len(), "move");
        lines.push(format!("The maze is too large to judge {unjudged}."));
    }
    lines.push(format!(
        "Reviewed {}, and found {}.",
        counted(review.moves, "move"),
        counted(review.detours.len(), "mistake")
    ));
    lines
}
