//! `emf` and `completions`.

use std::path::Path;

use clap::CommandFactory;

use super::args::Cli;
use crate::interp::{Frontend, Stop};
use crate::lang::load::{load_maze, load_maze_and_moves, load_moves};
use crate::maze::{
    many_players_many_moves, many_players_one_move, one_player_many_moves, one_player_one_move,
};
use crate::terminal::console::Console;

pub fn emf(maze_file: &Path, moves_file: &Path, part: u8, console: &mut Console) -> Result<(), Stop> {
    let (maze, moves, warnings) = if maze_file == moves_file {
        load_maze_and_moves(maze_file)?
    } else {
        let ((maze, warnings), (moves, more_warnings)) = (load_maze(maze_file)?, load_moves(moves_file)?);
        (maze, moves, [warnings, more_warnings].concat())
    };
    warnings.into_iter().for_each(|warning| console.warning(warning));
    let after = match (part, moves.first()) {
        (_, None) => maze,
        (1, Some(&first)) => one_player_one_move(&maze)(first),
        (2, _) => one_player_many_moves(&maze)(&moves),
        (3, Some(&first)) => many_players_one_move(&maze)(first),
        _ => many_players_many_moves(&maze)(&moves),
    };
    console.print(&after.to_string())
}

pub fn completions(shell: clap_complete::Shell, console: &mut Console) -> Result<(), Stop> {
    // The library panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "gridplay", &mut script);
    console.print(&String::from_utf8_lossy(&script))
}
