//! The key of each button. Letters belong to the game, where a wrong one is an error, so none is a letter.

use ratatui::crossterm::event::KeyCode;

use super::buttons::letter;
use super::device::Gesture::{self, Ctrl, Key};
use crate::base::grid::Direction;
use crate::desk::Control;

/// Enter is for the button that comes first, where that is the way on.
pub fn key_of(control: Control, is_first: bool) -> Gesture {
    match control {
        Control::Start | Control::Review | Control::Continue | Control::Resume => Key(KeyCode::Enter),
        Control::Retry if is_first => Key(KeyCode::Enter),
        Control::Retry | Control::Restart => Ctrl('r'),
        Control::End => Ctrl('e'),
        Control::Pass => letter(' '),
        Control::Hint | Control::Why => letter('?'),
        Control::Undo => Ctrl('z'),
        Control::Redo => Ctrl('y'),
        Control::New | Control::NewMaze => Ctrl('n'),
        Control::RandomBoard => Ctrl('g'),
        Control::Strength => Ctrl('t'),
        Control::Spaceship | Control::Maze => Key(KeyCode::Tab),
        Control::MazeSize => letter('+'),
        Control::Puzzles | Control::MazePuzzles => Ctrl('p'),
        Control::Lessons => Ctrl('l'),
        Control::Lesson(number) => letter(char::from_digit(number as u32, 10).unwrap_or('0')),
        Control::Solution => Ctrl('o'),
        Control::Skip => Ctrl('k'),
        Control::Leave => Key(KeyCode::Esc),
    }
}

pub fn arrow(key: KeyCode) -> Option<Direction> {
    let arrows = [KeyCode::Up, KeyCode::Left, KeyCode::Down, KeyCode::Right];
    arrows.into_iter().zip(Direction::ALL).find(|&(arrow, _)| arrow == key).map(|(_, direction)| direction)
}
