//! `gridplay emf`.

use std::path::Path;

use crate::base::code::ErrorCode;
use crate::base::problem::{Problem, Warning};
use crate::host::Disk;
use crate::interp::{Frontend, Stop};
use crate::lang::load::{FileKind, load_moves, maze_in, moves_in};
use crate::maze::Part;
use crate::maze::emf::{NO_GOAL, pasted_name};
use crate::terminal::console::Console;

pub fn emf(
    maze_file: &Path,
    moves_file: &Path,
    part: Option<u8>,
    console: &mut Console,
) -> Result<(), Stop> {
    let source = FileKind::Maze.text(&Disk, maze_file)?;
    let (maze, mut warnings) = maze_in(&source)?;
    let moves = if maze_file == moves_file {
        // The file is read only once, since it may be a pipe. Its warnings came with the maze.
        moves_in(&source)?.0
    } else {
        let (moves, more_warnings) = load_moves(&Disk, moves_file)?;
        warnings.extend(more_warnings);
        moves
    };
    console.warnings(warnings);
    let moves_name = moves_file.to_string_lossy();
    let names = [source.name.as_str(), &moves_name]
        .into_iter()
        .chain(pasted_name(&source.text));
    let part = choose_part(part.and_then(Part::new), names, console)?;
    if maze.goal().is_none() && !moves.is_empty() {
        console.warning(Warning::new(format!("{}: {NO_GOAL}", maze_file.display())));
    }
    console.print(&part.play(&maze, &moves).to_string())
}

fn choose_part<'a>(
    given: Option<Part>,
    names: impl Iterator<Item = &'a str>,
    console: &mut Console,
) -> Result<Part, Problem> {
    let named: Vec<(&str, Part)> = names
        .filter_map(|name| Some((name, Part::in_name(name)?)))
        .collect();
    let Some(&(first_name, first)) = named.first() else {
        return Ok(given.unwrap_or(Part::IN_TURN));
    };
    let part = given.unwrap_or(first);
    if let Some((name, other)) = named.iter().find(|(_, other)| *other != part) {
        let (part, other) = (part.number(), other.number());
        if given.is_none() {
            let message =
                format!("the name {first_name} says part {part}, but {name} says part {other}");
            return Err(
                Problem::new(ErrorCode::BadMaze, message).with_help("choose one with `--part N`")
            );
        }
        console.warning(Warning::new(format!(
            "part {part} is applied, but the name of {name} says part {other}"
        )));
    }
    Ok(part)
}
