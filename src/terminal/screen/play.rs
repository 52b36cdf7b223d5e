//! Full-screen play: draws the [`Controller`]'s state, and passes keys and clicks to it.

use std::io;
use std::rc::Rc;
use std::time::{Duration, Instant};

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Position;

use super::buttons::{button, char_key};
use super::command_line::CommandLine;
use super::device::{FullScreen, InputEvent, terminal_failed};
use super::keys::{arrow, key_of};
use super::layout::{self, DrawnLayout, PAGE_LINES, ScreenContent};
use crate::base::grid::Coord;
use crate::base::problem::{Problem, Warning};
use crate::controller::{ANIMATED_MOVES, ButtonId, Controller, InputMode};
use crate::host::storage::learner_store;
use crate::interp::Interpreter;
use crate::lesson::Course;
use crate::view::Scene;

/// How long the animation of the robots' reply takes, however many robots there are.
const ROBOT_REPLY_DURATION: Duration = Duration::from_millis(280);
/// How long each move of a list of moves stays on screen.
const MOVE_DURATION: Duration = Duration::from_millis(400);
/// Two clicks on one spot within this time are a double click.
const DOUBLE_CLICK: Duration = Duration::from_millis(400);

/// Plays until the user leaves. Returns the warnings, for the caller to print once the screen is
/// closed.
pub fn play(
    interpreter: &mut Interpreter,
    course: Option<Course>,
) -> Result<Vec<Warning>, Problem> {
    let mut warnings = Vec::new();
    play_on(
        &mut FullScreen::open()?,
        interpreter,
        course,
        "Quit",
        &mut warnings,
    )?;
    Ok(warnings)
}

/// Plays on from the viewer. Returns whether the user wants to go back there.
pub(super) fn take_over(
    screen: &mut FullScreen,
    interpreter: &mut Interpreter,
    warnings: &mut Vec<Warning>,
) -> Result<bool, Problem> {
    play_on(screen, interpreter, None, "Back to the replay", warnings)
}

/// Returns whether the user left by Esc, whose button has this label.
fn play_on(
    screen: &mut FullScreen,
    interpreter: &mut Interpreter,
    course: Option<Course>,
    way_out: &str,
    warnings: &mut Vec<Warning>,
) -> Result<bool, Problem> {
    let placeholder = Interpreter::new(Default::default(), Rc::clone(&interpreter.files));
    let mut controller =
        Controller::new(std::mem::replace(interpreter, placeholder), learner_store());
    let ends_with_course = course.is_some();
    if let Some(course) = course {
        controller.take_course(course, screen);
    }
    let mut play = Play {
        controller,
        screen,
        way_out,
        has_escaped: false,
        last_click: None,
        line: CommandLine::default(),
        cursor: Coord::new(1, 1),
        follows_turn: false,
        scrolled: 0,
        warnings,
    };
    let played = play.run(ends_with_course);
    *interpreter = play.controller.free_play;
    played.map_err(terminal_failed)?;
    Ok(play.has_escaped)
}

#[derive(Clone, Copy)]
enum UiAction {
    Press(ButtonId),
    Choose,
    LookAtNext,
    OpenCommandLine,
    Quit,
}

struct Play<'a> {
    controller: Controller,
    screen: &'a mut FullScreen,
    way_out: &'a str,
    has_escaped: bool,
    /// The last click on a button: where, when, and on which.
    last_click: Option<(Position, Instant, ButtonId)>,
    line: CommandLine,
    cursor: Coord,
    /// In a maze too large for the screen, whether the view follows the next player rather than the
    /// last mover.
    follows_turn: bool,
    scrolled: usize,
    warnings: &'a mut Vec<Warning>,
}

impl Play<'_> {
    fn run(&mut self, ends_with_course: bool) -> io::Result<()> {
        while !self.controller.has_quit && (!ends_with_course || self.controller.course().is_some())
        {
            self.animate()?;
            let mut scene = self.controller.scene();
            if self.follows_turn
                && let Some(maze) = scene.maze()
                && let Ok(next) = maze.position(maze.turn())
            {
                scene.focus = next;
            }
            let (rows, cols) = scene.size();
            self.cursor = Coord::new(
                self.cursor.row.clamp(1, rows),
                self.cursor.col.clamp(1, cols),
            );
            let drawn = self.draw(&scene, true)?;
            let input = self.screen.input(None)?;
            if let (Some(drawn), Some(input)) = (drawn, input) {
                self.handle(input, &drawn);
            }
            let unseen: Vec<Warning> = self
                .controller
                .warnings()
                .filter(|new| self.warnings.iter().all(|old| old.message != new.message))
                .cloned()
                .collect();
            self.warnings.extend(unseen);
        }
        Ok(())
    }

    /// Animates the moves that led to the current board. Any key cuts the animation short.
    fn animate(&mut self) -> io::Result<()> {
        let snapshots = std::mem::take(&mut self.controller.to_animate);
        for (index, snapshot) in snapshots
            .iter()
            .enumerate()
            .skip(snapshots.len().saturating_sub(ANIMATED_MOVES))
        {
            let leading = Scene::leading_up_to(&snapshot.games, snapshot.effect.as_ref());
            let frame_duration = ROBOT_REPLY_DURATION / leading.len().max(1) as u32;
            let is_move = !leading.is_empty()
                || snapshot
                    .effect
                    .as_ref()
                    .is_some_and(|effect| effect.slides().is_some());
            let reached =
                (is_move && index + 1 < snapshots.len()).then(|| (snapshot.scene(), MOVE_DURATION));
            for (scene, duration) in leading
                .into_iter()
                .map(|scene| (scene, frame_duration))
                .chain(reached)
            {
                self.draw(&scene, false)?;
                if !self.screen.pause(duration)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn draw(&mut self, scene: &Scene, is_final: bool) -> io::Result<Option<DrawnLayout<UiAction>>> {
        let controller = &self.controller;
        let mut menu = Vec::new();
        let mut buttons = Vec::new();
        for (index, offered) in controller.buttons().into_iter().enumerate() {
            let group = if offered.is_menu_item {
                &mut menu
            } else {
                &mut buttons
            };
            group.push(button(
                key_of(offered.id, index == 0),
                offered.label,
                UiAction::Press(offered.id),
            ));
        }
        let input_mode = controller.input_mode();
        if input_mode == InputMode::Choosing {
            buttons.push(button(char_key(' '), "Choose", UiAction::Choose));
        } else if scene.maze().is_some_and(|maze| maze.players().count() > 1) {
            buttons.push(button(
                char_key(' '),
                "View mover/next",
                UiAction::LookAtNext,
            ));
        }
        buttons.push(button(char_key(':'), "Command", UiAction::OpenCommandLine));
        if buttons
            .iter()
            .all(|button| button.key != InputEvent::Key(KeyCode::Esc))
        {
            buttons.push(button(
                InputEvent::Key(KeyCode::Esc),
                self.way_out,
                UiAction::Quit,
            ));
        }
        let title = controller.title();
        let content = ScreenContent {
            title: &title,
            banner: controller.banner(),
            games: is_final.then(|| (&controller.snapshot.games, controller.game_in_view())),
            scene,
            cursor: has_cursor(input_mode).then_some(self.cursor),
            paragraphs: [controller.instructions()]
                .into_iter()
                .chain(is_final.then(|| controller.short_reply()))
                .collect(),
            scrolled: self.scrolled,
            scroll_keys: "PgUp and PgDn",
            menu: if is_final { menu } else { Vec::new() },
            buttons,
        };
        let theme = self.screen.theme;
        let mut result = None;
        self.screen.draw(|frame| {
            let drawn = result.insert(layout::draw(frame, content, theme));
            if self.line.is_open {
                self.line
                    .draw(frame, drawn.footer, &controller.known(), theme);
            }
        })?;
        Ok(result)
    }

    fn handle(&mut self, input: InputEvent, drawn: &DrawnLayout<UiAction>) {
        let controller = &mut self.controller;
        let screen = &*self.screen;
        let scrolled = std::mem::take(&mut self.scrolled);
        // Taken as keys, the letters of a pasted script would move the ship.
        if input == InputEvent::Paste {
            return self.line.paste(&screen.take_pasted());
        }
        if self.line.is_open {
            if let Some(typed) = self.line.edit(input, &controller.known()) {
                controller.typed(&typed, screen);
            }
            return;
        }
        let input_mode = controller.input_mode();
        match (drawn.bar.pressed(input), input) {
            (Some(UiAction::Quit), _) => (controller.has_quit, self.has_escaped) = (true, true),
            (_, InputEvent::Ctrl('c' | 'd' | 'q')) => controller.has_quit = true,
            (Some(UiAction::Press(id)), InputEvent::Click(at)) => {
                // The second half of a double click must not press a button that has taken the
                // first one's place.
                let is_stray = self.last_click.is_some_and(|(place, when, pressed)| {
                    place == at && when.elapsed() < DOUBLE_CLICK && pressed != id
                });
                if !is_stray {
                    self.last_click = Some((at, Instant::now(), id));
                    controller.press(id, screen);
                }
            }
            (Some(UiAction::Press(id)), _) => controller.press(id, screen),
            (Some(UiAction::Choose), _) => controller.choose(self.cursor),
            (Some(UiAction::LookAtNext), _) => self.follows_turn = !self.follows_turn,
            (Some(UiAction::OpenCommandLine), _) => self.line.is_open = true,
            (None, InputEvent::Click(at)) => {
                if has_cursor(input_mode)
                    && let Some(cell) = drawn.cells.cell_at(at)
                {
                    self.cursor = cell;
                    controller.choose(cell);
                }
            }
            (None, InputEvent::Key(key)) => match (key, arrow(key)) {
                (_, Some(direction)) if has_cursor(input_mode) => {
                    self.cursor = self.cursor.step(direction)
                }
                (_, Some(direction)) => controller.go(direction, screen),
                (KeyCode::PageUp, _) => self.scrolled = drawn.overflow.min(scrolled + PAGE_LINES),
                (KeyCode::PageDown, _) => self.scrolled = scrolled.saturating_sub(PAGE_LINES),
                (KeyCode::Delete | KeyCode::Backspace, _) => {
                    controller.clear_cell(self.cursor, screen)
                }
                (KeyCode::Char(first), _)
                    if first.is_alphanumeric() && controller.asks_for_words() =>
                {
                    self.line.open_with(&format!("answer {first}"), "")
                }
                (KeyCode::Char('q' | 'Q'), _)
                    if matches!(input_mode, InputMode::Idle | InputMode::Sliding) =>
                {
                    controller.has_quit = true
                }
                (KeyCode::Char(symbol), _) if symbol != ' ' => {
                    controller.key(symbol, self.cursor, screen)
                }
                _ => {}
            },
            (None, InputEvent::Ctrl(_) | InputEvent::Paste | InputEvent::Resize) => {}
        }
    }
}

fn has_cursor(mode: InputMode) -> bool {
    matches!(mode, InputMode::Placing | InputMode::Choosing)
}
