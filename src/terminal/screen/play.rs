//! Full-screen play. Each key becomes a command, and runs just as a typed one does.

use ratatui::crossterm::event::KeyCode;

use super::device::{Gesture, Screen, terminal_failed};
use super::layout::{self, Content, Text};
use super::play_view::{Deed, buttons, instructions};
use crate::base::budget::Interrupted;
use crate::base::grid::{Coord, Direction};
use crate::base::problem::{Problem, Warning};
use crate::base::source::Source;
use crate::interp::{Answer, Body, Frontend, Interpreter, OnFailure, Run, Stop, Watcher};
use crate::session::{Effect, Which};
use crate::space::{Cell, Stage};
use crate::view::{Scene, Tone, text};

/// Plays until the user leaves. Returns the warnings, which should outlast the screen.
pub fn play(
    interpreter: &mut Interpreter,
    _: Option<crate::lesson::Course>,
) -> Result<Vec<Warning>, Problem> {
    let which = interpreter.session().games().last_used;
    let feedback =
        Feedback { screen: Screen::open()?, message: Text::new(), effect: None, warnings: Vec::new() };
    let mut play = Play { interpreter, feedback, which, cursor: Coord::new(1, 1), follows_turn: false };
    play.run().map_err(terminal_failed)?;
    Ok(play.feedback.warnings)
}

struct Play<'a> {
    interpreter: &'a mut Interpreter,
    feedback: Feedback,
    which: Which,
    cursor: Coord,
    /// In a maze that does not fit, whether to look at who is next and not at who moved.
    follows_turn: bool,
}

/// What the last command had to say.
struct Feedback {
    screen: Screen,
    message: Text,
    effect: Option<Effect>,
    warnings: Vec<Warning>,
}

impl Play<'_> {
    fn run(&mut self) -> std::io::Result<()> {
        loop {
            let games = self.interpreter.session().games();
            let which = if games.maze.is_some() { self.which } else { Which::Space };
            let mut scene = Scene::new(games, which, self.feedback.effect.as_ref());
            if let Some(next) =
                scene.maze().filter(|_| self.follows_turn).and_then(|maze| maze.position(maze.turn()).ok())
            {
                scene.focus = next;
            }
            let in_setup = which == Which::Space && games.space.game.stage() == Stage::Setup;
            let content = Content {
                title: "gridplay",
                games,
                which,
                scene: &scene,
                cursor: in_setup.then_some(self.cursor),
                panel: instructions(self.interpreter.session(), which),
                message: &self.feedback.message,
                buttons: &buttons(games, which),
            };
            let (theme, mut drawn) = (self.feedback.screen.theme, None);
            self.feedback.screen.draw(|frame| drawn = Some(layout::draw(frame, content, theme)))?;
            let (Some((cells, bar)), Some(input)) = (drawn, self.feedback.screen.input(None)?) else {
                continue;
            };
            self.which = which;
            match (bar.pressed(input), input) {
                (Some(Deed::Quit), _) | (_, Gesture::Ctrl('c' | 'd' | 'q')) => return Ok(()),
                (Some(Deed::Command(command)), _) => self.command(command),
                (Some(Deed::LookAtNext), _) => self.follows_turn = !self.follows_turn,
                (None, Gesture::Click(at)) => {
                    self.cursor = cells.cell_at(at).filter(|_| in_setup).unwrap_or(self.cursor)
                }
                (None, Gesture::Key(KeyCode::Char('q'))) if !self.takes_letters() => return Ok(()),
                (None, Gesture::Key(key)) if in_setup => self.setup_key(key),
                (None, Gesture::Key(key)) => self.game_key(key),
                (None, _) => {}
            }
        }
    }

    fn takes_letters(&self) -> bool {
        self.which == Which::Space && self.interpreter.session().game().stage() != Stage::End
    }

    fn setup_key(&mut self, key: KeyCode) {
        let Coord { row, col } = self.cursor;
        match (key, arrow(key)) {
            (_, Some(direction)) => {
                self.cursor = Cell::at(self.cursor.step(direction)).map_or(self.cursor, Cell::coord)
            }
            (KeyCode::Delete | KeyCode::Backspace, _) => self.command(&format!("remove {row} {col}")),
            (KeyCode::Char(letter), _) if letter.is_alphabetic() => {
                self.command(&format!("place {letter} {row} {col}"))
            }
            _ => {}
        }
    }

    fn game_key(&mut self, key: KeyCode) {
        let is_maze_open = self.which == Which::Maze
            && self.interpreter.session().maze().is_some_and(|maze| !maze.is_solved());
        match (key, arrow(key)) {
            (_, Some(direction)) if is_maze_open => self.command(&format!("maze move {}", direction.word())),
            (KeyCode::Char(_), _) if is_maze_open => {
                self.feedback.message = vec![(Tone::Bad, "The maze is played with the arrow keys.".into())]
            }
            (_, Some(direction)) if self.takes_letters() => {
                self.command(&format!("move {}", direction.word()))
            }
            (KeyCode::Char(letter), _) if self.takes_letters() && letter.is_alphabetic() => {
                self.command(&format!("move {letter}"))
            }
            _ => {}
        }
    }

    fn command(&mut self, command: &str) {
        let source = Source::new("play", command, 1);
        self.feedback.message.clear();
        match Run::new(self.interpreter, &mut self.feedback, OnFailure::Stop).in_order(source) {
            Ok(()) | Err(Stop::Quit | Stop::Reported | Stop::OutputClosed) => {
                self.which = self.interpreter.session().games().last_used
            }
            Err(Stop::Failed(problem) | Stop::Fatal(problem)) => {
                self.feedback.message.push((Tone::Bad, format!("Error: {}.", problem.message)))
            }
        }
    }
}

fn arrow(key: KeyCode) -> Option<Direction> {
    let arrows = [KeyCode::Up, KeyCode::Left, KeyCode::Down, KeyCode::Right];
    arrows.into_iter().zip(Direction::ALL).find(|&(arrow, _)| arrow == key).map(|(_, direction)| direction)
}

impl Frontend for Feedback {
    fn answer(&mut self, answer: &Answer) -> Result<(), Stop> {
        self.message.push((Tone::Plain, text::sentences(answer).join(" ")));
        if let Body::Applied(_, effect) = &answer.body {
            self.effect = Some(effect.clone());
        }
        Ok(())
    }

    fn warning(&mut self, warning: Warning) {
        self.message.push((Tone::Caution, format!("Warning: {}.", warning.message)));
        self.warnings.push(warning);
    }
}

impl Watcher for Feedback {
    fn watch(&self) -> Result<(), Interrupted> {
        self.screen.watch()
    }
}
