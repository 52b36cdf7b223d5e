//! The facts that a session is made of, and how they print as commands.

use std::fmt;
use std::sync::Arc;

use super::{GameKind, Invalid};
use crate::base::grid::Direction;
use crate::base::rng::Seed;
use crate::base::words::joined;
use crate::maze::{Maze, Player};
use crate::space::{Board, Cell, Glyph, Kind, RobotStep, Strategy, UserMove, spell_turn};

/// A command with everything resolved: no variable, no path, and no choice left to a strategy.
///
/// It prints as that command. `{:#}` puts each row of a picture on a line of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// `place`.
    Place(Kind, Cell),
    /// `remove`.
    Remove(Cell),
    /// `layout`, and the board that `new random` or `new puzzle` generates.
    Layout(Box<Board>),
    /// `new`.
    New,
    /// `start`.
    Start,
    /// `end`.
    End,
    /// `restart`.
    Restart,
    /// `move` or `pass`, with the robots' turn that follows.
    Round(UserMove, Box<[RobotStep]>),
    /// `maze layout`, and the maze that `maze load` reads or `maze new` generates. The maze begins
    /// afresh.
    MazeLayout(Box<Maze>),
    /// `maze move` or `maze moves`: in turn, or by one player.
    MazeMoves(Moves, Option<Player>),
    /// `maze restart`.
    MazeRestart,
    /// `undo`.
    Undo(u64),
    /// `redo`.
    Redo(u64),
    /// `note`.
    Note(Box<str>),
    /// `seed`.
    Seed(Seed),
    /// `strategy`.
    Strategy(Strategy),
    /// A command that is refused in any position, kept so that a recording can hold it. The other
    /// actions can thus hold only real cells and directions.
    Invalid(Box<Invalid>),
}

/// The moves of one maze command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Moves {
    /// `maze move`.
    One(Direction),
    /// `maze moves`.
    List(Arc<[Direction]>),
}

impl Moves {
    /// The moves in order.
    pub fn as_slice(&self) -> &[Direction] {
        match self {
            Self::One(direction) => std::slice::from_ref(direction),
            Self::List(directions) => directions,
        }
    }
}

impl Action {
    /// The game that it plays or sets up. Exactly these actions can be undone.
    pub(crate) fn game(&self) -> Option<GameKind> {
        match self {
            Self::Undo(_) | Self::Redo(_) | Self::Note(_) | Self::Seed(_) | Self::Strategy(_) => {
                None
            }
            Self::MazeLayout(_) | Self::MazeMoves(..) | Self::MazeRestart => Some(GameKind::Maze),
            Self::Invalid(invalid) => Some(invalid.flaw.game()),
            Self::Place(..)
            | Self::Remove(_)
            | Self::Layout(_)
            | Self::New
            | Self::Start
            | Self::End
            | Self::Restart
            | Self::Round(..) => Some(GameKind::Space),
        }
    }

    /// Roughly how much heap memory this action owns and shares with nothing else.
    pub(crate) fn own_bytes(&self) -> usize {
        let bytes = match self {
            Self::Layout(_) => size_of::<Board>(),
            Self::Round(_, steps) => size_of_val(&**steps),
            Self::MazeLayout(maze) => size_of::<Maze>() + maze.own_bytes(),
            Self::MazeMoves(Moves::List(list), _) if Arc::strong_count(list) == 1 => {
                16 + list.len()
            }
            Self::Note(text) => text.len(),
            Self::Invalid(invalid) => size_of::<Invalid>() + 64 + 2 * invalid.command.len(),
            Self::Place(..)
            | Self::Remove(_)
            | Self::New
            | Self::Start
            | Self::End
            | Self::Restart
            | Self::MazeMoves(..)
            | Self::MazeRestart
            | Self::Undo(_)
            | Self::Redo(_)
            | Self::Seed(_)
            | Self::Strategy(_) => 0,
        };
        // An allocator rounds up, and adds a header.
        if bytes == 0 {
            0
        } else {
            bytes.next_multiple_of(16) + 16
        }
    }

    /// Whether this is an `undo` or a `redo`.
    pub(crate) fn rewinds(&self) -> bool {
        matches!(self, Self::Undo(_) | Self::Redo(_))
    }

    /// Whether nothing of its game's earlier state is left after it.
    pub(crate) fn replaces_board(&self) -> bool {
        matches!(self, Self::New | Self::Layout(_) | Self::MazeLayout(_))
    }

    /// The command as shown in a list of steps. A layout's rows are left out, because the board
    /// beside the list shows them.
    pub(crate) fn label(&self) -> String {
        match self {
            Self::Layout(_) => "layout".into(),
            Self::MazeLayout(_) => "maze layout".into(),
            _ => self.typed().to_string(),
        }
    }

    /// The command as a player types it: without the robots' turn.
    pub(crate) fn typed(&self) -> &dyn fmt::Display {
        match self {
            Self::Round(user_move, _) => user_move,
            _ => self,
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Place(kind, cell) => {
                write!(
                    f,
                    "place {} {} {}",
                    kind.glyph(),
                    cell.coord().row,
                    cell.coord().col
                )
            }
            Self::Remove(cell) => write!(f, "remove {} {}", cell.coord().row, cell.coord().col),
            Self::Layout(board) => Picture::whole(board.rows()).print_after("layout", f),
            Self::New => f.write_str("new"),
            Self::Start => f.write_str("start"),
            Self::End => f.write_str("end"),
            Self::Restart => f.write_str("restart"),
            Self::Round(user_move, steps) => write!(f, "{user_move} robots {}", spell_turn(steps)),
            Self::MazeLayout(maze) => {
                let mut loaded = maze.clone();
                loaded.restart();
                Picture::whole(loaded.rows()).print_after("maze layout", f)
            }
            Self::MazeMoves(moves, None) => moves.fmt(f),
            Self::MazeMoves(moves, Some(player)) => write!(f, "{moves} as {player}"),
            Self::MazeRestart => f.write_str("maze restart"),
            Self::Undo(1) => f.write_str("undo"),
            Self::Undo(count) => write!(f, "undo {count}"),
            Self::Redo(1) => f.write_str("redo"),
            Self::Redo(count) => write!(f, "redo {count}"),
            Self::Note(text) => write!(f, "note {}", Quoted(text)),
            Self::Seed(seed) => write!(f, "seed {}", seed.0),
            Self::Strategy(strategy) => write!(f, "strategy {strategy}"),
            Self::Invalid(invalid) => f.write_str(&invalid.command),
        }
    }
}

/// Prints as its command.
impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::One(direction) => write!(f, "maze move {}", direction.maze_letter()),
            Self::List(list) if list.is_empty() => f.write_str("maze moves none"),
            Self::List(list) => {
                write!(
                    f,
                    "maze moves {}",
                    joined(list.iter().map(|way| way.maze_letter()), ",")
                )
            }
        }
    }
}

/// A board or a maze as a script writes it: rows between braces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// The glyph for the cells that the rows leave out.
    pub fill: Option<Glyph>,
    pub rows: Vec<String>,
}

impl Picture {
    /// A picture that gives every cell, and so needs no fill.
    pub fn whole(rows: Vec<String>) -> Self {
        Self { fill: None, rows }
    }

    /// Writes `words`, such as `layout`, and then the picture.
    pub fn print_after(&self, words: &str, f: &mut fmt::Formatter) -> fmt::Result {
        let (before_row, before_end) = if f.alternate() {
            ("\n  ", "\n")
        } else {
            (" ", " ")
        };
        f.write_str(words)?;
        if let Some(fill) = self.fill {
            write!(f, " fill {fill}")?;
        }
        f.write_str(" {")?;
        for row in &self.rows {
            write!(f, "{before_row}{row}")?;
        }
        write!(f, "{before_end}}}")
    }
}

/// Prints text in the language's quotes.
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\"{}\"", self.0.replace('"', "\"\""))
    }
}
