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
use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::interp::Watcher;
use crate::terminal::colour::{Palette, style_of};
use crate::terminal::prompt::{is_dumb, is_interactive};
use crate::terminal::signals;
use crate::view::Tone;

/// How long a search runs before the screen says that it is working.
const BUSY_NOTICE_DELAY: Duration = Duration::from_millis(200);
/// The longest wait for input before checking for a SIGINT again.
const POLL_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputEvent {
    Key(KeyCode),
    Ctrl(char),
    Click(Position),
    /// Text was pasted. [`FullScreen::take_pasted`] has it.
    Paste,
    Resize,
}

impl InputEvent {
    pub fn in_lower_case(self) -> Self {
        if let Self::Key(KeyCode::Char(character)) = self {
            Self::Key(KeyCode::Char(character.to_ascii_lowercase()))
        } else {
            self
        }
    }
}

/// The terminal in full-screen mode. Dropping it restores the terminal.
pub struct FullScreen {
    terminal: Terminal<CrosstermBackend<Stdout>>,
    pub theme: Theme,
    typed_ahead: RefCell<VecDeque<InputEvent>>,
    pasted: RefCell<String>,
    last_input: Instant,
    /// Whether the busy notice was written behind ratatui's back, so that the next frame must
    /// repaint all.
    is_overwritten: Cell<bool>,
    interrupt_checks: Cell<u32>,
}

pub fn terminal_failed(error: io::Error) -> Problem {
    Problem::new(Cause::System, format!("the terminal failed: {error}"))
}

pub fn check_available() -> Result<(), Problem> {
    if is_interactive() && io::stdout().is_terminal() && !is_dumb() {
        return Ok(());
    }
    let problem = Problem::new(
        Cause::Unavailable,
        "full-screen mode needs a terminal that can move its cursor",
    );
    Err(problem.with_help("the REPL, `gridplay run` and `gridplay replay` work anywhere"))
}

impl FullScreen {
    pub fn open() -> Result<Self, Problem> {
        check_available()?;
        let terminal =
            Terminal::new(CrosstermBackend::new(io::stdout())).map_err(terminal_failed)?;
        let theme = Theme(Palette::of(&io::stdout()));
        let screen = Self {
            terminal,
            theme,
            typed_ahead: RefCell::default(),
            pasted: RefCell::default(),
            last_input: Instant::now(),
            is_overwritten: Cell::new(false),
            interrupt_checks: Cell::new(0),
        };
        signals::enter_full_screen().map_err(terminal_failed)?;
        // crossterm notices resizes only after its first poll, so poll before the first frame is
        // drawn.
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

    /// Waits for the next input. Returns `None` if `timeout` runs out first.
    pub fn input(&mut self, timeout: Option<Duration>) -> io::Result<Option<InputEvent>> {
        let deadline = timeout.map(|timeout| Instant::now() + timeout);
        let mut input = self.typed_ahead.get_mut().pop_front();
        while input.is_none() && deadline.is_none_or(|deadline| Instant::now() < deadline) {
            // Waking now and then lets a SIGINT from outside end the screen as Ctrl-C does.
            let wait = deadline.map_or(POLL_INTERVAL, |deadline| {
                deadline
                    .saturating_duration_since(Instant::now())
                    .min(POLL_INTERVAL)
            });
            input = self.read(wait)?;
        }
        self.last_input = Instant::now();
        Ok(input)
    }

    /// Waits for `duration`, or until there is input, which is kept for later. Returns whether the
    /// time ran out.
    pub fn pause(&mut self, duration: Duration) -> io::Result<bool> {
        let input = self.input(Some(duration))?;
        if let Some(input) = input {
            self.typed_ahead.get_mut().push_front(input);
        }
        Ok(input.is_none())
    }

    pub fn take_pasted(&self) -> String {
        self.pasted.take()
    }

    fn read(&self, mut wait: Duration) -> io::Result<Option<InputEvent>> {
        if signals::is_interrupted() {
            signals::clear_interrupt();
            return Ok(Some(InputEvent::Ctrl('c')));
        }
        while event::poll(std::mem::take(&mut wait))? {
            let event = event::read()?;
            if let Event::Paste(text) = &event {
                self.pasted.borrow_mut().push_str(text);
            }
            if let Some(input) = to_input_event(event) {
                return Ok(Some(input));
            }
        }
        Ok(None)
    }
}

impl Watcher for FullScreen {
    /// Polls the keyboard only on every 256th call, since one poll costs as much as thousands of
    /// commands.
    fn is_interrupted(&self) -> bool {
        self.interrupt_checks
            .set(self.interrupt_checks.get().wrapping_add(1));
        self.interrupt_checks.get().is_multiple_of(256) && self.watch().is_err()
    }

    /// During a search: says that it is running, keeps what is typed, and stops it on Ctrl-C.
    fn watch(&self) -> Result<(), Interrupted> {
        if self.last_input.elapsed() < BUSY_NOTICE_DELAY {
            return Ok(());
        }
        self.is_overwritten.set(true);
        let notice = format!(
            " Working, {:.1} s. Ctrl-C stops.",
            self.last_input.elapsed().as_secs_f32()
        );
        // A terminal that fails here fails at the next frame too, and is reported there.
        let _ = execute!(
            io::stdout(),
            cursor::MoveTo(0, 0),
            style::Print(notice),
            terminal::Clear(terminal::ClearType::UntilNewLine)
        );
        while let Ok(Some(input)) = self.read(Duration::ZERO) {
            if input == InputEvent::Ctrl('c') {
                return Err(Interrupted);
            }
            self.typed_ahead.borrow_mut().push_back(input);
        }
        Ok(())
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        signals::leave_full_screen();
    }
}

fn to_input_event(event: Event) -> Option<InputEvent> {
    // Windows reports AltGr, with which some signs are typed, as Ctrl with Alt.
    let is_alt_gr =
        |modifiers: KeyModifiers| cfg!(windows) && modifiers.contains(KeyModifiers::CONTROL);
    match event {
        Event::Key(key)
            if key.modifiers.contains(KeyModifiers::ALT) && !is_alt_gr(key.modifiers) =>
        {
            None
        }
        Event::Key(key) if key.kind != KeyEventKind::Release => Some(match key.code {
            KeyCode::Char(character)
                if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL =>
            {
                InputEvent::Ctrl(character)
            }
            code => InputEvent::Key(code),
        }),
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
            Some(InputEvent::Click(Position::new(mouse.column, mouse.row)))
        }
        Event::Paste(_) => Some(InputEvent::Paste),
        Event::Resize(..) => Some(InputEvent::Resize),
        _ => None,
    }
}

/// Maps each [`Tone`] to a ratatui style.
#[derive(Clone, Copy)]
pub struct Theme(Palette);

impl Theme {
    pub fn has_colour(self) -> bool {
        self.0.colour
    }

    pub fn style(self, tone: Tone) -> Style {
        let wanted = style_of(tone);
        let mut style = Style::new();
        if self.has_colour()
            && let Some(anstyle::Color::Ansi(colour)) = wanted.get_fg_color()
        {
            style = style.fg(Color::Indexed(
                anstyle::Ansi256Color::from_ansi(colour).index(),
            ));
        }
        let effects = [
            (anstyle::Effects::BOLD, Modifier::BOLD),
            (anstyle::Effects::DIMMED, Modifier::DIM),
            (anstyle::Effects::INVERT, Modifier::REVERSED),
        ];
        for (effect, modifier) in effects {
            if wanted.get_effects().contains(effect) {
                style = style.add_modifier(modifier);
            }
        }
        style
    }
}
