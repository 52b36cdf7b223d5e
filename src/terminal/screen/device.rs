//! The terminal while it is full-screen.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::{self, IsTerminal, Stdout};
use std::time::{Duration, Instant};

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{
    self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::crossterm::{cursor, execute, style, terminal};
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier, Style};
use ratatui::{Frame, Terminal};

use crate::base::budget::Interrupted;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::interp::Watcher;
use crate::terminal::colour::{Palette, style_of};
use crate::terminal::prompt::{is_dumb, is_interactive};
use crate::terminal::signals;
use crate::view::Tone;

/// A search that takes longer says so.
const PATIENCE: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Key(KeyCode),
    Ctrl(char),
    Click(Position),
    Resize,
}

impl Gesture {
    pub fn in_lower_case(self) -> Self {
        if let Self::Key(KeyCode::Char(letter)) = self {
            Self::Key(KeyCode::Char(letter.to_ascii_lowercase()))
        } else {
            self
        }
    }
}

/// Gives the terminal back when it is dropped.
pub struct Screen {
    terminal: Terminal<CrosstermBackend<Stdout>>,
    pub theme: Theme,
    typed_ahead: RefCell<VecDeque<Gesture>>,
    last_input: Instant,
    is_overwritten: Cell<bool>,
    commands: Cell<u32>,
}

pub fn terminal_failed(error: io::Error) -> Problem {
    Problem::new(ErrorCode::Io, format!("the terminal failed: {error}"))
}

pub fn check_available() -> Result<(), Problem> {
    if is_interactive() && io::stdout().is_terminal() && !is_dumb() {
        return Ok(());
    }
    let problem = Problem::new(ErrorCode::Io, "full-screen mode needs a terminal that can move its cursor");
    Err(problem.with_help("the REPL, `gridplay run` and `gridplay replay` work anywhere"))
}

impl Screen {
    pub fn open() -> Result<Self, Problem> {
        check_available()?;
        let terminal = Terminal::new(CrosstermBackend::new(io::stdout())).map_err(terminal_failed)?;
        let theme = Theme(Palette::of(&io::stdout()));
        let screen = Self {
            terminal,
            theme,
            typed_ahead: RefCell::default(),
            last_input: Instant::now(),
            is_overwritten: Cell::new(false),
            commands: Cell::new(0),
        };
        signals::enter_full_screen().map_err(terminal_failed)?;
        // The library hears of a resize only once it has been polled, which has to be before the first frame.
        event::poll(Duration::ZERO).map_err(terminal_failed)?;
        Ok(screen)
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Frame)) -> io::Result<()> {
        if self.is_overwritten.take() {
            // Resizing to the same size makes the next frame paint every cell.
            self.terminal.resize(self.terminal.size()?.into())?;
        }
        self.terminal.draw(paint).map(drop)
    }

    /// The next input; none if `patience` runs out first.
    pub fn input(&mut self, patience: Option<Duration>) -> io::Result<Option<Gesture>> {
        let deadline = patience.map(|patience| Instant::now() + patience);
        let mut input = self.typed_ahead.get_mut().pop_front();
        while input.is_none() && deadline.is_none_or(|deadline| Instant::now() < deadline) {
            // Waking now and then lets a SIGINT from outside end the screen as Ctrl-C does.
            let wait = deadline.map_or(PATIENCE, |deadline| {
                deadline.saturating_duration_since(Instant::now()).min(PATIENCE)
            });
            input = read(wait)?;
        }
        self.last_input = Instant::now();
        Ok(input)
    }

    /// Waits a moment, unless something is typed. Returns whether it has waited.
    pub fn linger(&mut self, moment: Duration) -> io::Result<bool> {
        let input = self.input(Some(moment))?;
        if let Some(input) = input {
            self.typed_ahead.get_mut().push_front(input);
        }
        Ok(input.is_none())
    }
}

impl Watcher for Screen {
    /// Looking at the keyboard costs as much as thousands of commands.
    fn is_interrupted(&self) -> bool {
        self.commands.set(self.commands.get().wrapping_add(1));
        self.commands.get().is_multiple_of(256) && self.watch().is_err()
    }

    /// During a search: says that it is running, keeps what is typed, and stops it on Ctrl-C.
    fn watch(&self) -> Result<(), Interrupted> {
        if self.last_input.elapsed() < PATIENCE {
            return Ok(());
        }
        self.is_overwritten.set(true);
        let notice = format!(" Working, {:.1} s. Ctrl-C stops.", self.last_input.elapsed().as_secs_f32());
        // A terminal that fails here fails at the next frame too, and is reported there.
        let _ = execute!(
            io::stdout(),
            cursor::MoveTo(0, 0),
            style::Print(notice),
            terminal::Clear(terminal::ClearType::UntilNewLine)
        );
        while let Ok(Some(input)) = read(Duration::ZERO) {
            if input == Gesture::Ctrl('c') {
                return Err(Interrupted);
            }
            self.typed_ahead.borrow_mut().push_back(input);
        }
        Ok(())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        signals::leave_full_screen();
    }
}

fn read(mut wait: Duration) -> io::Result<Option<Gesture>> {
    if signals::is_interrupted() {
        signals::forget_interrupt();
        return Ok(Some(Gesture::Ctrl('c')));
    }
    while event::poll(std::mem::take(&mut wait))? {
        if let Some(gesture) = gesture(event::read()?) {
            return Ok(Some(gesture));
        }
    }
    Ok(None)
}

fn gesture(event: Event) -> Option<Gesture> {
    // Windows reports AltGr, with which some signs are typed, as Ctrl with Alt.
    let is_alt_gr = |modifiers: KeyModifiers| cfg!(windows) && modifiers.contains(KeyModifiers::CONTROL);
    match event {
        Event::Key(key) if key.modifiers.contains(KeyModifiers::ALT) && !is_alt_gr(key.modifiers) => None,
        Event::Key(key) if key.kind != KeyEventKind::Release => Some(match key.code {
            KeyCode::Char(letter) if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL => {
                Gesture::Ctrl(letter)
            }
            code => Gesture::Key(code),
        }),
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
            Some(Gesture::Click(Position::new(mouse.column, mouse.row)))
        }
        Event::Resize(..) => Some(Gesture::Resize),
        _ => None,
    }
}

#[derive(Clone, Copy)]
pub struct Theme(Palette);

impl Theme {
    pub fn has_colour(self) -> bool {
        self.0.colour
    }

    pub fn style(self, tone: Tone) -> Style {
        let wanted = style_of(tone);
        let mut style = Style::new();
        if let Some(anstyle::Color::Ansi(colour)) = wanted.get_fg_color().filter(|_| self.has_colour()) {
            style = style.fg(Color::Indexed(anstyle::Ansi256Color::from_ansi(colour).index()));
        }
        let effects = [
            (anstyle::Effects::BOLD, Modifier::BOLD),
            (anstyle::Effects::DIMMED, Modifier::DIM),
            (anstyle::Effects::INVERT, Modifier::REVERSED),
        ];
        effects
            .into_iter()
            .filter(|(effect, _)| wanted.get_effects().contains(*effect))
            .fold(style, |style, (_, modifier)| style.add_modifier(modifier))
    }
}
