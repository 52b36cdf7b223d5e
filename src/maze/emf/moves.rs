//! Lists of moves.

use super::line::{Line, is_filler};
use super::{Read, Warning};
use crate::base::grid::Direction;
use crate::base::limits::MAZE_SIDE;
use crate::base::words::{nearest, quoted};
use crate::maze::{MazeError, MazeFault, is_symbol};

pub fn from_lines<'a>(
    lines: impl Iterator<Item = Line<'a>>,
) -> Result<Read<Vec<Direction>>, MazeError> {
    let mut lines = lines.filter(|line| !line.is_comment()).peekable();
    let mut read = Read {
        value: Vec::new(),
        warnings: Vec::new(),
    };
    while let Some(line) = lines.next() {
        let is_first = read.value.is_empty() && read.warnings.is_empty();
        if is_first && lines.peek().is_some() && is_title(line) {
            read.warnings.push(Warning::title(line));
        } else {
            append(line, is_filler, &mut read.value)?;
        }
    }
    Ok(read)
}

/// Where the moves begin that simply follow a maze, with or without a heading.
pub fn after_maze(text: &str) -> Option<usize> {
    let is_moves = |line: &Line| {
        let is_move = |word: Line| {
            Direction::from_maze_word(word.text).is_some()
                || word
                    .text
                    .bytes()
                    .all(|letter| Direction::from_maze_letter(letter).is_some())
        };
        // One word is enough, so that a mistyped move is reported as a move.
        line.split(is_filler).next().is_some_and(is_move) && !line.is_mostly_symbols()
    };
    let lines = Line::all(text).filter(|line| !line.is_comment());
    let mut rest = lines
        .take(2 * MAZE_SIDE)
        .skip_while(|line| !line.is_mostly_symbols());
    let next = rest.find(|line| !line.text.starts_with(is_symbol) && !line.is_mostly_symbols())?;
    let has_moves =
        is_moves(&next) || (is_title(next) && rest.next().as_ref().is_some_and(is_moves));
    // Without a player, what comes before is rather a mistyped move than a maze.
    (has_moves && text[..next.offset].contains(|symbol: char| symbol.is_ascii_digit()))
        .then_some(next.offset)
}

/// The moves of a file that holds the maze too, where `*` may separate them.
pub fn from_list((offset, text): (usize, &str)) -> Result<Vec<Direction>, MazeError> {
    let mut moves = Vec::new();
    append(
        Line { offset, text },
        |symbol| symbol == '*' || is_filler(symbol),
        &mut moves,
    )?;
    Ok(moves)
}

fn append(
    line: Line,
    is_delimiter: fn(char) -> bool,
    moves: &mut Vec<Direction>,
) -> Result<(), MazeError> {
    let mut index = 0;
    while let Some(symbol) = line.text[index..].chars().next() {
        // The usual spelling, a letter and a comma, needs no search for the end of a word.
        if let [letter, b',', ..] = line.text.as_bytes()[index..]
            && let Some(direction) = Direction::from_maze_letter(letter)
        {
            moves.push(direction);
            index += 2;
            continue;
        }
        if is_delimiter(symbol) {
            index += symbol.len_utf8();
            continue;
        }
        let rest = &line.text[index..];
        let word = &rest[..rest.find(is_delimiter).unwrap_or(rest.len())];
        match Direction::from_maze_word(word) {
            Some(direction) => moves.push(direction),
            None => append_letters(line.offset + index, word, moves)?,
        }
        index += word.len();
    }
    Ok(())
}

/// Moves that are run together, as in `lrd`.
fn append_letters(offset: usize, word: &str, moves: &mut Vec<Direction>) -> Result<(), MazeError> {
    for (index, symbol) in word.char_indices() {
        let span = offset + index..offset + index + symbol.len_utf8();
        let direction = u8::try_from(symbol)
            .ok()
            .and_then(Direction::from_maze_letter);
        moves.push(
            direction
                .ok_or_else(|| MazeFault::UnknownMove(quoted(&symbol.to_string())).at(span))?,
        );
    }
    Ok(())
}

/// Whether the line is a heading such as `Moves`. A line that could be mistyped moves does not
/// count as one, so that no move is dropped.
fn is_title(line: Line) -> bool {
    let is_prose = |word: &Line| {
        let letters = word
            .text
            .bytes()
            .filter(|&letter| b"udlrwas".contains(&letter.to_ascii_lowercase()));
        word.text.len() >= 4
            && word.text.starts_with(|first: char| {
                first.is_alphabetic() && !first.eq_ignore_ascii_case(&'x')
            })
            && letters.count() * 2 <= word.text.len()
            && nearest(word.text, Direction::ALL.map(Direction::word)).is_none()
    };
    let mut words = line.split(is_filler).take(20);
    words.clone().any(|word| is_prose(&word))
        && words.all(|word| Direction::from_maze_word(word.text).is_none())
}
