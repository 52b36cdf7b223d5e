//! What copying from a PDF does to a maze: its rows run together, and spaces turn up inside them.

use super::line::Line;
use crate::base::limits::MAZE_SIDE;
use crate::maze::{MazeError, MazeFault};

/// The width of the rows that these lines hold, or `None` if each line is one row.
pub fn row_width<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<Option<usize>, MazeError> {
    let Some(first) = lines.clone().next() else {
        return Ok(None);
    };
    let is_alone = lines.clone().nth(1).is_none();
    let words: Vec<usize> = first.words().map(|word| word.cells().count()).collect();
    if is_alone && words[0] >= 2 && words.iter().all(|&cells| cells == words[0]) {
        return Ok(Some(words[0]));
    }
    // Spaces between single cells are an ordinary way to write a row.
    let may_be_one_row = words.iter().filter(|&&cells| cells > 1).count() < 2;
    if (may_be_one_row && !is_alone) || is_walled(lines.clone()) {
        return Ok(None);
    }
    let total: usize = words.iter().sum();
    let word_ends = words.iter().scan(0, |end, cells| {
        *end += cells;
        Some(*end)
    });
    let fits = |&width: &usize| {
        let is_whole = |row: Line| row.cells().count() == width;
        (2..total).contains(&width)
            && total.is_multiple_of(width)
            && lines.clone().all(|line| line.rows(width).all(is_whole))
    };
    let fitting: Vec<usize> = word_ends
        .take_while(|&end| end <= MAZE_SIDE)
        .filter(fits)
        .collect();
    // Twice the true width often fits too, but only the true one leaves a wall all round.
    let has_wall = |&width: &usize| is_walled(lines.clone().flat_map(move |line| line.rows(width)));
    let walled: Vec<usize> = fitting.iter().copied().filter(has_wall).collect();
    match (&fitting[..], &walled[..]) {
        (_, &[width]) => Ok(Some(width)),
        _ if may_be_one_row || !is_alone => Ok(None),
        (&[width], _) => Ok(Some(width)),
        _ => Err(MazeFault::UnclearWidth.at(first.span())),
    }
}

/// Whether these rows are a maze with walls along all four edges.
fn is_walled<'a>(rows: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    const WALL: [char; 2] = ['x', 'X'];
    let is_solid = |row: Line| {
        row.cells()
            .all(|(_, cell)| cell.is_some_and(|cell| WALL.contains(&cell)))
    };
    rows.clone().next().is_some_and(is_solid)
        && rows
            .clone()
            .all(|row| row.text.starts_with(WALL) && row.text.ends_with(WALL))
        && rows.last().is_some_and(is_solid)
}
