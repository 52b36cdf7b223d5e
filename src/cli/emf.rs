//! `gridplay emf`.

use std::path::Path;

use super::args::EmfArgs;
use super::scripts::load;
use crate::base::code::ErrorCode;
use crate::base::problem::{Problem, Warning};
use crate::base::source::Source;
use crate::interp::{Frontend, Stop};
use crate::lang::load::{FileKind, maze_in, moves_in};
use crate::maze::Part;
use crate::maze::emf::{NO_GOAL, holds_both, pasted_name};
use crate::terminal::console::Console;
use crate::view::json::{self, MazeObject};

pub fn emf(args: &EmfArgs, console: &mut Console) -> Result<(), Stop> {
    let source = load(FileKind::Maze, &args.maze)?;
    let (maze, mut warnings) = maze_in(&source)?;
    // One file is read only once, since it may be a pipe. Its warnings came with the maze.
    let other = args.moves.as_ref().filter(|&moves| *moves != args.maze);
    let other = other.map(|moves| moves_named(moves)).transpose()?;
    if args.moves.is_none() && !holds_both(&source.text) && moves_in(&source).is_err() {
        let message = format!("the moves are missing: {} holds only a maze", source.name);
        let help = "give a file of moves after it, or the moves themselves, as in `l,r,d`";
        return Err(Problem::new(ErrorCode::BadMaze, message)
            .with_help(help)
            .into());
    }
    let (moves, more_warnings) = moves_in(other.as_ref().unwrap_or(&source))?;
    warnings.extend(more_warnings.into_iter().filter(|_| other.is_some()));
    console.warnings(warnings);
    let names = [&source]
        .into_iter()
        .chain(&other)
        .map(|source| source.name.as_str());
    let names = names.chain(pasted_name(&source.text));
    let part = choose_part(args.part.and_then(Part::new), names, console)?;
    if maze.goal().is_none() && !moves.is_empty() {
        console.warning(Warning::new(format!("{}: {NO_GOAL}", source.name)));
    }
    let after = part.play(&maze, &moves);
    if !args.json {
        return console.print(&after.to_string());
    }
    let maze = MazeObject::new(&after, true);
    console.print(&json::line(
        &serde_json::json!({"ok": true, "part": part.number(), "maze": maze}),
    ))
}

/// The file of this name, or else the name itself if it is a list of letters.
fn moves_named(name: &Path) -> Result<Source, Problem> {
    let written = name.to_string_lossy();
    let is_list = written.split([',', ' ']).all(|letter| letter.len() <= 1)
        || written.chars().all(|letter| "udlr".contains(letter));
    if is_list && written != "-" && !name.exists() {
        Ok(Source::new("the moves", written, 1))
    } else {
        load(FileKind::Moves, name)
    }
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
