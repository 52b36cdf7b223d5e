//! `gridplay emf`.

use std::path::Path;

use crate::base::problem::Warning;
use crate::host::Disk;
use crate::interp::{Frontend, Stop};
use crate::lang::load::{load_maze, load_maze_and_moves, load_moves};
use crate::marking::Part;
use crate::maze::emf::NO_GOAL;
use crate::maze::{
    many_players_many_moves, many_players_one_move, one_player_many_moves, one_player_one_move,
};
use crate::terminal::console::Console;

pub fn emf(maze_file: &Path, moves_file: &Path, part: u8, console: &mut Console) -> Result<(), Stop> {
    let (maze, moves, warnings) = if maze_file == moves_file {
        load_maze_and_moves(&Disk, maze_file)?
    } else {
        let (maze, warnings) = load_maze(&Disk, maze_file)?;
        let (moves, more_warnings) = load_moves(&Disk, moves_file)?;
        (maze, moves, [warnings, more_warnings].concat())
    };
    console.warnings(warnings);
    let mut parts_in_names =
        [maze_file, moves_file].into_iter().filter_map(|path| Some((path, part_in_name(path)?)));
    if let Some((path, named)) = parts_in_names.find(|&(_, named)| named != part) {
        let message = format!("part {part} is applied, but the name of {} says part {named}", path.display());
        console.warning(Warning { help: Some(format!("add `--part {named}`")), ..Warning::new(message) });
    }
    if maze.goal().is_none() && !moves.is_empty() {
        console.warning(Warning::new(format!("{}: {NO_GOAL}", maze_file.display())));
    }
    let after = match (part, moves.first()) {
        (_, None) => maze,
        (1, Some(&first)) => one_player_one_move(&maze)(first),
        (2, _) => one_player_many_moves(&maze)(&moves),
        (3, Some(&first)) => many_players_one_move(&maze)(first),
        _ => many_players_many_moves(&maze)(&moves),
    };
    console.print(&after.to_string())
}

fn part_in_name(path: &Path) -> Option<u8> {
    Part::in_name(&path.file_name()?.to_string_lossy()).map(Part::number)
}
