//! The key of each button. None is a letter, because letters go to the game, which reports a wrong
//! one as an error.

use ratatui::crossterm::event::KeyCode;

use super::buttons::char_key;
use super::device::InputEvent::{self, Ctrl, Key};
use crate::base::grid::Direction;
use crate::controller::ButtonId;

/// `is_first` says whether the button is the first one offered. In that place, Retry gets Enter.
pub fn key_of(id: ButtonId, is_first: bool) -> InputEvent {
    match id {
        ButtonId::Start
        | ButtonId::Submit
        | ButtonId::Review
        | ButtonId::Continue
        | ButtonId::Resume => Key(KeyCode::Enter),
        ButtonId::Retry if is_first => Key(KeyCode::Enter),
        ButtonId::Retry | ButtonId::Restart => Ctrl('r'),
        ButtonId::End => Ctrl('e'),
        ButtonId::Pass => char_key(' '),
        ButtonId::Hint | ButtonId::Why => char_key('?'),
        ButtonId::Undo => Ctrl('z'),
        ButtonId::Redo => Ctrl('y'),
        ButtonId::New | ButtonId::NewMaze => Ctrl('n'),
        ButtonId::RandomBoard | ButtonId::PlayNow => Ctrl('g'),
        ButtonId::Strength => Ctrl('t'),
        ButtonId::Spaceship | ButtonId::Maze => Key(KeyCode::Tab),
        ButtonId::MazeSize => char_key('+'),
        ButtonId::Puzzles | ButtonId::MazePuzzles => Ctrl('p'),
        ButtonId::Lessons => Ctrl('l'),
        ButtonId::Lesson(number) => char_key(char::from_digit(number as u32, 10).unwrap_or('0')),
        ButtonId::Solution => Ctrl('o'),
        ButtonId::Skip => Ctrl('k'),
        ButtonId::Leave => Key(KeyCode::Esc),
    }
}

pub fn arrow(key: KeyCode) -> Option<Direction> {
    let arrows = [KeyCode::Up, KeyCode::Left, KeyCode::Down, KeyCode::Right];
    arrows
        .into_iter()
        .zip(Direction::ALL)
        .find(|&(arrow, _)| arrow == key)
        .map(|(_, direction)| direction)
}
