//! Full-screen play: draws the desk, and hands it the keys.

use std::io;
use std::rc::Rc;
use std::time::Duration;

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;

use super::buttons::{button, letter};
use super::command_line::CommandLine;
use super::device::{Gesture, Screen, terminal_failed};
use super::keys::{arrow, key_of};
use super::layout::{self, Content, PAGE_LINES, Places};
use crate::base::grid::Coord;
use crate::base::problem::{Problem, Warning};
use crate::desk::{Control, Desk, Hands, PLAYED_OUT};
use crate::host::progress::SavedProgress;
use crate::interp::Interpreter;
use crate::lesson::Course;
use crate::space::Cell;
use crate::view::{Scene, TranscriptItem};

/// How long the robots' reply takes, however many they are, and how long each move of a list is seen.
const REPLY: Duration = Duration::from_millis(280);
const MOVE: Duration = Duration::from_millis(400);

/// Plays until the user leaves. Returns the warnings, which should outlast the screen.
pub fn play(interpreter: &mut Interpreter, course: Option<Course>) -> Result<Vec<Warning>, Problem> {
    let (screen, (saved, warning)) = (Screen::open()?, SavedProgress::load());
    let stand_in = Interpreter::new(Default::default(), Rc::clone(&interpreter.files));
    let mut desk = Desk::new(std::mem::replace(interpreter, stand_in), saved.progress.clone());
    let ends_with_course = course.is_some();
    if let Some(course) = course {
        desk.take_course(course, &screen);
    }
    let (line, follows_turn, scrolled) = Default::default();
    let mut play = Play {
        desk,
        screen,
        saved,
        line,
        cursor: Coord::new(1, 1),
        follows_turn,
        scrolled,
        warnings: warning.into_iter().collect(),
    };
    let played = play.run(ends_with_course);
    *interpreter = play.desk.free;
    played.map(|()| play.warnings).map_err(terminal_failed)
}

#[derive(Clone, Copy)]
enum Deed {
    Press(Control),
    LookAtNext,
    OpenCommandLine,
    Quit,
}

struct Play {
    desk: Desk,
    screen: Screen,
    saved: SavedProgress,
    line: CommandLine,
    cursor: Coord,
    /// In a maze that does not fit, whether to look at who is next and not at who moved.
    follows_turn: bool,
    scrolled: usize,
    warnings: Vec<Warning>,
}

impl Play {
    fn run(&mut self, ends_with_course: bool) -> io::Result<()> {
        while !self.desk.has_quit && (!ends_with_course || self.desk.course().is_some()) {
            self.animate()?;
            let snapshot = &self.desk.snapshot;
            let mut scene = Scene::new(&snapshot.games, self.desk.which(), snapshot.effect.as_ref());
            if let Some(next) =
                scene.maze().filter(|_| self.follows_turn).and_then(|maze| maze.position(maze.turn()).ok())
            {
                scene.focus = next;
            }
            if let (Some(places), Some(input)) = (self.draw(&scene, true)?, self.screen.input(None)?) {
                self.handle(input, &places);
            }
            let warned = self.desk.reply.iter().filter_map(|said| {
                if let TranscriptItem::Warning(warning) = said { Some(warning) } else { None }
            });
            let unseen: Vec<Warning> = warned
                .filter(|new| self.warnings.iter().all(|old| old.message != new.message))
                .cloned()
                .collect();
            self.warnings.extend(unseen.into_iter().chain(self.saved.save(self.desk.progress())));
        }
        Ok(())
    }

    /// Shows the way to the board that is now in view. Any key cuts it short.
    fn animate(&mut self) -> io::Result<()> {
        let snapshots = std::mem::take(&mut self.desk.fresh);
        for (index, snapshot) in snapshots.iter().enumerate().skip(snapshots.len().saturating_sub(PLAYED_OUT))
        {
            let leading = Scene::leading_up_to(&snapshot.games, snapshot.effect.as_ref());
            let each = REPLY / leading.len().max(1) as u32;
            let is_move = !leading.is_empty()
                || snapshot.effect.as_ref().is_some_and(|effect| effect.slides().is_some());
            let reached = (is_move && index + 1 < snapshots.len())
                .then(|| (Scene::new(&snapshot.games, snapshot.which, snapshot.effect.as_ref()), MOVE));
            for (scene, moment) in leading.into_iter().map(|scene| (scene, each)).chain(reached) {
                self.draw(&scene, false)?;
                if !self.screen.linger(moment)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn draw(&mut self, scene: &Scene, is_final: bool) -> io::Result<Option<Places<Deed>>> {
        let (desk, mut ways_in, mut buttons) = (&self.desk, Vec::new(), Vec::new());
        for (index, offered) in desk.buttons().into_iter().enumerate() {
            let group = if offered.is_way_in { &mut ways_in } else { &mut buttons };
            group.push(button(
                key_of(offered.control, index == 0),
                offered.label,
                Deed::Press(offered.control),
            ));
        }
        if scene.maze().is_some_and(|maze| maze.players().count() > 1) {
            buttons.push(button(letter(' '), "View mover/next", Deed::LookAtNext));
        }
        buttons.push(button(letter(':'), "Command", Deed::OpenCommandLine));
        if buttons.iter().all(|button| button.key != Gesture::Key(KeyCode::Esc)) {
            buttons.push(button(Gesture::Key(KeyCode::Esc), "Quit", Deed::Quit));
        }
        let content = Content {
            title: desk.title(),
            banner: desk.banner(),
            games: is_final.then(|| (&desk.snapshot.games, desk.which())),
            scene,
            cursor: (desk.hands() == Hands::Placing).then_some(self.cursor),
            words: [desk.story()].into_iter().chain(is_final.then(|| desk.short_reply())).collect(),
            scrolled: self.scrolled,
            ways_in: if is_final { ways_in } else { Vec::new() },
            buttons,
        };
        let (theme, mut drawn) = (self.screen.theme, None);
        self.screen.draw(|frame| {
            let places = drawn.insert(layout::draw(frame, content, theme));
            if self.line.is_open {
                let foot = Rect { x: 0, width: frame.area().width, ..places.foot };
                self.line.draw(frame, foot, &desk.known(), theme);
            }
        })?;
        Ok(drawn)
    }

    fn handle(&mut self, input: Gesture, places: &Places<Deed>) {
        let (desk, screen, scrolled) = (&mut self.desk, &self.screen, std::mem::take(&mut self.scrolled));
        if self.line.is_open {
            return self.line.edit(input, &desk.known()).map_or((), |typed| desk.command(&typed, screen));
        }
        let hands = desk.hands();
        match (places.bar.pressed(input), input) {
            (Some(Deed::Quit), _) | (_, Gesture::Ctrl('c' | 'd' | 'q')) => desk.has_quit = true,
            (Some(Deed::Press(control)), _) => desk.press(control, screen),
            (Some(Deed::LookAtNext), _) => self.follows_turn = !self.follows_turn,
            (Some(Deed::OpenCommandLine), _) => self.line.is_open = true,
            (None, Gesture::Click(at)) => {
                self.cursor =
                    places.cells.cell_at(at).filter(|_| hands == Hands::Placing).unwrap_or(self.cursor)
            }
            (None, Gesture::Key(key)) => match (key, arrow(key)) {
                (_, Some(direction)) if hands == Hands::Placing => {
                    self.cursor = Cell::at(self.cursor.step(direction)).map_or(self.cursor, Cell::coord)
                }
                (_, Some(direction)) => desk.go(direction, screen),
                (KeyCode::PageUp, _) => self.scrolled = places.overflow.min(scrolled + PAGE_LINES),
                (KeyCode::PageDown, _) => self.scrolled = scrolled.saturating_sub(PAGE_LINES),
                (KeyCode::Delete | KeyCode::Backspace, _) => desk.clear(self.cursor, screen),
                (KeyCode::Char('q' | 'Q'), _) if matches!(hands, Hands::Idle | Hands::Sliding) => {
                    desk.has_quit = true
                }
                (KeyCode::Char(symbol), _) if symbol != ' ' => desk.key(symbol, self.cursor, screen),
                _ => {}
            },
            (None, Gesture::Ctrl(_) | Gesture::Resize) => {}
        }
    }
}
