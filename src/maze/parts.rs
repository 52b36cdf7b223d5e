//! The four functions of the exercise. "Player 1" is the lowest player.

use super::Maze;
use crate::base::grid::Direction;

/// Part 1: player 1 makes one move.
pub fn one_player_one_move(maze: &Maze) -> impl Fn(Direction) -> Maze + use<> {
    let play = one_player_many_moves(maze);
    move |direction| play(&[direction])
}

/// Part 2: player 1 makes every move.
pub fn one_player_many_moves(maze: &Maze) -> impl Fn(&[Direction]) -> Maze + use<> {
    playing(maze.clone(), Some(0))
}

/// Part 3: player 1 makes one move, among other players.
pub fn many_players_one_move(maze: &Maze) -> impl Fn(Direction) -> Maze + use<> {
    one_player_one_move(maze)
}

/// Part 4: the players take the moves in turn.
pub fn many_players_many_moves(maze: &Maze) -> impl Fn(&[Direction]) -> Maze + use<> {
    playing(maze.clone(), None)
}

fn playing(maze: Maze, player_index: Option<usize>) -> impl Fn(&[Direction]) -> Maze {
    move |moves| {
        let mut after = maze.clone();
        after.play_by_index(moves, player_index);
        after
    }
}
