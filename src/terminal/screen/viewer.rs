//! `replay --step`: walks through a recording.

use std::rc::Rc;
use std::time::Duration;

use ratatui::crossterm::event::KeyCode;

use super::buttons::{KeyButton, button, char_key};
use super::command_line::CommandLine;
use super::cutting::Cutting;
use super::device::{FullScreen, InputEvent, terminal_failed};
use super::layout::{self, ScreenContent};
use super::play::take_over;
use crate::base::problem::{Problem, Warning};
use crate::base::source::Dialect;
use crate::base::words::brief;
use crate::export::AnnotatedSession;
use crate::host::Disk;
use crate::host::sessions::store_bindings;
use crate::interp::Interpreter;
use crate::lang::KnownNames;
use crate::recording::{Autosave, Timeline, TimelineStep, opening};
use crate::session::Action;
use crate::view::{Scene, StyledText, Tone, printable};

/// The playback speeds, in steps a second.
const SPEEDS: [f32; 6] = [0.5, 1.0, 2.0, 5.0, 10.0, 30.0];
/// How many steps are listed. None is after the current one, since that would give it away.
const STEPS_LISTED: usize = 4;

#[derive(Clone, Copy)]
enum ViewerAction {
    Back,
    Forward,
    First,
    Last,
    PreviousNote,
    NextNote,
    PlayOrPause,
    Slower,
    Faster,
    GoTo,
    MarkFirst,
    MarkLast,
    Note,
    Export,
    TakeOver,
    Quit,
}

fn buttons() -> Vec<KeyButton<ViewerAction>> {
    vec![
        button(InputEvent::Key(KeyCode::Left), "Back", ViewerAction::Back),
        button(
            InputEvent::Key(KeyCode::Right),
            "Next",
            ViewerAction::Forward,
        ),
        button(InputEvent::Key(KeyCode::Home), "First", ViewerAction::First),
        button(InputEvent::Key(KeyCode::End), "Last", ViewerAction::Last),
        button(char_key('['), "", ViewerAction::PreviousNote),
        button(char_key(']'), "Notes", ViewerAction::NextNote),
        button(char_key(' '), "Play", ViewerAction::PlayOrPause),
        button(char_key('-'), "", ViewerAction::Slower),
        button(char_key('+'), "Speed", ViewerAction::Faster),
        button(char_key('g'), "Go to", ViewerAction::GoTo),
        button(char_key('a'), "From here", ViewerAction::MarkFirst),
        button(char_key('b'), "To here", ViewerAction::MarkLast),
        button(char_key('n'), "Write note", ViewerAction::Note),
        button(char_key('e'), "Export", ViewerAction::Export),
        button(char_key('t'), "Take over", ViewerAction::TakeOver),
        button(char_key('q'), "Quit", ViewerAction::Quit),
    ]
}

pub struct Viewer {
    title: String,
    cutting: Cutting,
    timeline: Timeline,
    line: CommandLine,
    /// The answer to the last command, until the next key.
    reply: StyledText,
    /// Whether the last key asked to quit while notes were unsaved.
    is_quitting: bool,
    /// How many steps have been played.
    step: usize,
    is_playing: bool,
    speed_index: usize,
    /// How many lines the panel's text is scrolled up from its end. `usize::MAX` shows its top.
    scrolled: usize,
    /// The digits of a step to go to, while they are typed.
    typed: Option<String>,
}

impl Viewer {
    pub fn new(annotated: AnnotatedSession, title: &str) -> Self {
        Self {
            title: brief(title, 24).into(),
            timeline: Timeline::new(&annotated.journal),
            cutting: Cutting::new(annotated),
            line: CommandLine::default(),
            reply: StyledText::default(),
            is_quitting: false,
            step: 0,
            is_playing: false,
            speed_index: 2,
            scrolled: usize::MAX,
            typed: None,
        }
    }

    /// Shows the steps until the user quits. A game that they take over is saved as `autosave`
    /// says. Returns the warnings, to print once the screen is closed.
    pub fn show(mut self, autosave: impl Fn() -> Autosave) -> Result<Vec<Warning>, Problem> {
        let mut screen = FullScreen::open()?;
        let mut warnings = Vec::new();
        while self.run(&mut screen).map_err(terminal_failed)? {
            let journal = &self.cutting.session.journal;
            let steps = self.step.max(opening(journal).1);
            let mut interpreter =
                Interpreter::from_journal(journal.filtered(|index| index < steps), Rc::new(Disk));
            interpreter.outputs.autosave = autosave();
            let goes_back = take_over(&mut screen, &mut interpreter, &mut warnings)?;
            warnings.extend(store_bindings(&mut interpreter).err().map(Warning::from));
            if !goes_back && !self.cutting.has_unsaved_notes() {
                break;
            }
            self.is_playing = false;
        }
        Ok(warnings)
    }

    /// Returns whether the user takes over.
    fn run(&mut self, screen: &mut FullScreen) -> std::io::Result<bool> {
        let known = KnownNames {
            dialect: Dialect::SpaceshipPrompt,
            ..KnownNames::default()
        };
        loop {
            let (opening, last) = (&self.timeline.opening, self.timeline.steps.len());
            self.is_playing &= self.step < last;
            let timeline_step = self.played().last();
            let games = timeline_step.map_or(opening, |timeline_step| &timeline_step.games);
            let scene = timeline_step.map_or_else(
                || Scene::new(games, games.last_used, None),
                TimelineStep::scene,
            );
            let content = ScreenContent {
                title: &self.title,
                banner: Some(self.cutting.range().trim().to_owned())
                    .filter(|range| !range.is_empty()),
                games: Some((games, games.last_used)),
                scene: &scene,
                cursor: None,
                paragraphs: [
                    self.reply.clone(),
                    self.steps(),
                    self.message(),
                    self.note(),
                    self.asides(),
                ]
                .into(),
                scrolled: self.scrolled,
                scroll_keys: "↑ and ↓",
                menu: Vec::new(),
                buttons: buttons(),
            };
            let theme = screen.theme;
            let mut drawn = None;
            screen.draw(|frame| {
                let footer = drawn.insert(layout::draw(frame, content, theme)).footer;
                self.line.draw(frame, footer, &known, theme);
            })?;

            let Some(input) = screen.input(
                self.is_playing
                    .then(|| Duration::from_secs_f32(1.0 / SPEEDS[self.speed_index])),
            )?
            else {
                self.step += 1;
                continue;
            };
            if self.line.is_open {
                self.edit_line(input, &known, screen);
                continue;
            }
            self.reply.clear();
            let was_quitting = std::mem::take(&mut self.is_quitting);
            if self.type_step(input) {
                continue;
            }
            let shown_from = self
                .scrolled
                .min(drawn.as_ref().map_or(0, |drawn| drawn.overflow));
            self.scrolled = usize::MAX;
            match (drawn.and_then(|drawn| drawn.bar.pressed(input)), input) {
                (_, InputEvent::Key(KeyCode::Up)) => {
                    self.scrolled = shown_from + layout::PAGE_LINES
                }
                (_, InputEvent::Key(KeyCode::Down)) => {
                    self.scrolled = shown_from.saturating_sub(layout::PAGE_LINES)
                }
                (Some(ViewerAction::Quit), _)
                | (_, InputEvent::Ctrl('c' | 'd' | 'q') | InputEvent::Key(KeyCode::Esc)) => {
                    if was_quitting || !self.cutting.has_unsaved_notes() {
                        return Ok(false);
                    }
                    self.is_quitting = true;
                    self.reply.line(
                        Tone::Caution,
                        "Your notes are not saved. Press e to export them, or q again to quit.",
                    );
                }
                (Some(ViewerAction::TakeOver), _) => return Ok(true),
                (Some(ViewerAction::MarkFirst), _) => self.cutting.mark_first(self.step),
                (Some(ViewerAction::MarkLast), _) => self.cutting.mark_last(self.step),
                (Some(ViewerAction::Note), _) => self.edit_note(),
                (Some(ViewerAction::Export), _) => {
                    self.is_playing = false;
                    self.line.open_with("export ", &self.cutting.range());
                }
                (Some(ViewerAction::PreviousNote), _) => self.go((1..self.step)
                    .rfind(|&step| self.says_something(step))
                    .unwrap_or(self.step)),
                (Some(ViewerAction::NextNote), _) => self.go((self.step + 1..=last)
                    .find(|&step| self.says_something(step))
                    .unwrap_or(self.step)),
                // A presenter's clicker sends PageUp and PageDown.
                (Some(ViewerAction::Back), _) | (_, InputEvent::Key(KeyCode::PageUp)) => {
                    self.go(self.step.saturating_sub(1))
                }
                (Some(ViewerAction::Forward), _) | (_, InputEvent::Key(KeyCode::PageDown)) => {
                    self.go(self.step + 1)
                }
                (Some(ViewerAction::First), _) => self.go(0),
                (Some(ViewerAction::Last), _) => self.go(last),
                (Some(ViewerAction::PlayOrPause), _) if self.step == last => {
                    self.step = 0;
                    self.is_playing = true;
                }
                (Some(ViewerAction::PlayOrPause), _) => self.is_playing = !self.is_playing,
                (Some(ViewerAction::Slower), _) => {
                    self.speed_index = self.speed_index.saturating_sub(1)
                }
                (Some(ViewerAction::Faster), _) => {
                    self.speed_index = (self.speed_index + 1).min(SPEEDS.len() - 1)
                }
                (Some(ViewerAction::GoTo), _) => self.typed = Some(String::new()),
                (None, _) => {}
            }
        }
    }

    fn edit_note(&mut self) {
        self.is_playing = false;
        match self.played().last().map(|shown| &shown.step.action) {
            Some(note @ Action::Note(_)) => {
                let command = note.to_string();
                self.line
                    .open_with(command.strip_suffix('"').unwrap_or_default(), "\"");
                self.reply = StyledText::of_line(
                    Tone::Faint,
                    "An empty line removes the note: Ctrl-U, Enter.",
                );
            }
            _ => self.line.open_with("note ", ""),
        }
    }

    fn edit_line(&mut self, input: InputEvent, known: &KnownNames, screen: &FullScreen) {
        if input == InputEvent::Paste {
            self.line.paste(&screen.take_pasted());
        } else if let Some(line) = self.line.edit(input, known) {
            // Ctrl-U leaves the closing quote of a note that is being reworded.
            let line = if line.trim() == "\"" { "note" } else { &line };
            (self.step, self.reply) = self.cutting.carry_out(line, self.step, screen);
            self.timeline = Timeline::new(&self.cutting.session.journal);
        }
    }

    fn played(&self) -> &[TimelineStep] {
        &self.timeline.steps[..self.step]
    }

    fn go(&mut self, step: usize) {
        self.step = step.min(self.timeline.steps.len());
        self.is_playing = false;
    }

    /// Returns whether the input was part of typing a step's number.
    fn type_step(&mut self, input: InputEvent) -> bool {
        match (input, &mut self.typed) {
            (InputEvent::Key(KeyCode::Char(digit @ '0'..='9')), typed) => {
                typed.get_or_insert_default().push(digit)
            }
            (InputEvent::Key(KeyCode::Backspace), Some(typed)) => {
                typed.pop();
            }
            (InputEvent::Key(key), Some(typed)) => {
                let typed = std::mem::take(typed);
                self.typed = None;
                if key == KeyCode::Enter && !typed.is_empty() {
                    self.go(typed.parse().unwrap_or(usize::MAX));
                }
            }
            _ => return false,
        }
        true
    }

    fn steps(&self) -> StyledText {
        let state = if self.is_playing { "playing" } else { "paused" };
        let step = self.step;
        let last = self.timeline.steps.len();
        let speed = SPEEDS[self.speed_index];
        let mut text = StyledText::of_line(
            Tone::Strong,
            format_args!("Step {step} of {last}, {state} ({speed}/s)"),
        );
        for shown in &self.played()[step.saturating_sub(STEPS_LISTED)..] {
            let number = shown.step.number;
            let (tone, pointer) = if number == step {
                (Tone::Accent, '>')
            } else {
                (Tone::Faint, '·')
            };
            let is_whole = number == step && !matches!(shown.step.action, Action::Note(_));
            let line = format!("{pointer} {number} {}", shown.label());
            text.line(
                tone,
                printable(&brief(&line, if is_whole { 160 } else { 26 })),
            );
        }
        text
    }

    fn says_something(&self, step: usize) -> bool {
        let session = &self.cutting.session;
        session.journal.entries()[step - 1].is_note() || session.said_after(step).next().is_some()
    }

    /// The note that still applies. It leaves with its board: at a new one, unless it stands just
    /// before that, and when play goes on after an `undo`. An answer is about one position.
    fn note(&self) -> StyledText {
        let entries = self
            .cutting
            .session
            .journal
            .entries()
            .iter()
            .take(self.step);
        let mut is_past_new_board = false;
        for (age, entry) in entries.rev().enumerate() {
            match &entry.action {
                Action::Note(_) if age > 0 && entry.asked.is_some() => break,
                Action::Note(text) => return StyledText::of_line(Tone::Caution, printable(text)),
                Action::Seed(_) | Action::Strategy(_) => {}
                action if is_past_new_board || (action.rewinds() && age > 0) => break,
                action => is_past_new_board = action.replaces_board(),
            }
        }
        StyledText::default()
    }

    /// A script's answers and tasks at this step.
    fn asides(&self) -> StyledText {
        let mut text = StyledText::default();
        for line in self.cutting.session.said_after(self.step) {
            text.line(Tone::Strong, printable(&line));
        }
        text
    }

    fn message(&self) -> StyledText {
        let (tone, words) = match (&self.typed, self.played().last()) {
            (Some(typed), _) => (
                Tone::Strong,
                format!("Go to step: {typed}_  (Enter goes, Esc cancels)"),
            ),
            (None, Some(shown)) if !matches!(shown.step.action, Action::Note(_)) => {
                let tone = if shown.result.is_ok() {
                    Tone::Plain
                } else {
                    Tone::Bad
                };
                (tone, shown.sentences().join(" "))
            }
            _ => return StyledText::default(),
        };
        StyledText::of_line(tone, printable(&words))
    }
}
