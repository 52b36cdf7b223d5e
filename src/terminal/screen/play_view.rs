//! The buttons and instructions of each stage of full-screen play.
//!
//! Letters belong to the game, where a wrong one is an error, so no button has a letter for its key.

use ratatui::crossterm::event::KeyCode;

use super::board::LEGEND;
use super::buttons::{Button, button, letter};
use super::device::Gesture::{Ctrl, Key};
use super::layout::Text;
use crate::session::{Games, Session, Which};
use crate::space::Stage;
use crate::view::Tone;

#[derive(Clone, Copy)]
pub enum Deed {
    Command(&'static str),
    LookAtNext,
    Quit,
}

use Deed::Command;

/// It fits a window of 80 x 24.
const NEW_MAZE: Deed = Command("maze new 15 23");

pub fn buttons(games: &Games, which: Which) -> Vec<Button<Deed>> {
    let random = button(Ctrl('g'), "Random board", Command("new random"));
    let restart = button(Ctrl('r'), "Restart", Command("restart"));
    let mut buttons = match (which, games.space.game.stage()) {
        (Which::Maze, _) => vec![
            button(letter('?'), "Hint", Command("maze hint")),
            button(Ctrl('r'), "Restart", Command("maze restart")),
            button(Ctrl('n'), "New", NEW_MAZE),
        ],
        (_, Stage::Setup) => vec![button(Key(KeyCode::Enter), "Start", Command("start")), random],
        (_, Stage::Play) => vec![
            button(Ctrl('e'), "End", Command("end")),
            button(letter(' '), "Pass", Command("pass")),
            button(letter('?'), "Hint", Command("hint")),
            restart,
        ],
        (_, Stage::End) => vec![restart, random],
    };
    match (which, &games.maze) {
        (Which::Maze, Some(maze)) if maze.players().count() > 1 => {
            buttons.push(button(letter(' '), "View mover/next", Deed::LookAtNext))
        }
        (Which::Maze, _) => {}
        (Which::Space, _) => buttons.push(button(Ctrl('n'), "New", Command("new"))),
    }
    let other_game = match which {
        Which::Maze => button(Key(KeyCode::Tab), "Spaceship", Command("status")),
        Which::Space => button(
            Key(KeyCode::Tab),
            "Maze",
            if games.maze.is_some() { Command("maze show") } else { NEW_MAZE },
        ),
    };
    let history = [button(Ctrl('z'), "Undo", Command("undo")), button(Ctrl('y'), "Redo", Command("redo"))];
    buttons.extend(history.into_iter().chain([other_game, button(Key(KeyCode::Esc), "Quit", Deed::Quit)]));
    buttons
}

pub fn instructions(session: &Session, which: Which) -> Text {
    let advice: &[&str] = match (which, session.game().stage()) {
        (Which::Maze, _) if session.maze().is_some_and(|maze| maze.is_solved()) => &[],
        (Which::Maze, _) => &[
            "Slide to g with the arrow keys.",
            "A slide follows corners, and stops at a junction or a dead end.",
        ],
        (_, Stage::Setup) => &[
            "Click a cell, or reach it with the arrows, and type a, m, r or u. Delete clears it.",
            "Or press Ctrl-G for a random board. Enter starts the game.",
        ],
        (_, Stage::Play) => &[
            "Move with w a s d or the arrows.",
            "Step on a mine while a robot is next to it, and keep off the ! cells.",
        ],
        (_, Stage::End) => &[],
    };
    let legend = LEGEND.into_iter().filter(|_| which == Which::Space).chain([""]).map(String::from);
    let settings = format!("Seed {}, {} robots.", session.seed().0, session.strategy());
    let spaced =
        advice.iter().flat_map(|line| [(Tone::Plain, line.to_string()), (Tone::Plain, String::new())]);
    spaced.chain(legend.chain([settings]).map(|line| (Tone::Faint, line))).collect()
}
