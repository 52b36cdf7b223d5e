//! The four functions of the exercise. "Player 1" is the lowest player.

use std::fmt;

use super::Maze;
use crate::base::grid::Direction;

/// One of the exercise's four parts, which differ in whether there are many moves and many players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Part(u8);

impl Part {
    pub const ALL: [Self; 4] = [Self(1), Self(2), Self(3), Self(4)];

    /// The players take turns, as they do in the game. It is played where nothing names another
    /// part.
    pub const IN_TURN: Self = Self(4);

    pub fn new(number: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|part| part.0 == number)
    }

    /// Part 3 for `part03test01.maze.emf`, as the course names its files, and for `myPart3.emf`.
    /// Folders before the name do not count, and nor does the end of a word such as `rampart3`.
    pub fn in_name(path: &str) -> Option<Self> {
        let name = path.rsplit(['/', '\\']).next()?;
        let lowercase = name.to_ascii_lowercase();
        lowercase.match_indices("part").find_map(|(at, word)| {
            let mut numbers =
                name[at + word.len()..].split(|symbol: char| !symbol.is_ascii_digit());
            let number = numbers.next()?;
            let is_in_word =
                name[..at].ends_with(char::is_alphabetic) && !name[at..].starts_with("Part");
            Self::new(number.parse().ok()?).filter(|_| !is_in_word || number.starts_with('0'))
        })
    }

    /// The maze after `moves`. A part with one move plays only the first.
    pub fn play(self, maze: &Maze, moves: &[Direction]) -> Maze {
        let moves = if self.has_many_moves() {
            moves
        } else {
            &moves[..moves.len().min(1)]
        };
        playing(maze.clone(), (!self.has_turns()).then_some(0))(moves)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn has_many_moves(self) -> bool {
        matches!(self.0, 2 | 4)
    }

    pub fn has_many_players(self) -> bool {
        self.0 >= 3
    }

    /// Whether the players take turns. In the other parts the first player makes every move.
    pub fn has_turns(self) -> bool {
        self.0 == 4
    }
}

/// As in the course's file names: `01` to `04`.
impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:02}", self.0)
    }
}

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
