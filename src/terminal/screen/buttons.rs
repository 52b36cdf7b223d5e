//! A row of buttons, each of which shows its key and can be clicked.

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::device::{InputEvent, Theme};
use crate::view::Tone;

/// A button that triggers an action of type `A`, by its key or by a click.
#[derive(Clone)]
pub struct KeyButton<A> {
    pub key: InputEvent,
    pub label: String,
    pub action: A,
}

pub fn button<A>(key: InputEvent, label: impl Into<String>, action: A) -> KeyButton<A> {
    KeyButton {
        key,
        label: label.into(),
        action,
    }
}

pub const fn char_key(character: char) -> InputEvent {
    InputEvent::Key(KeyCode::Char(character))
}

/// The buttons of the last frame with their areas, for finding which one an input triggers.
pub struct DrawnButtons<A>(Vec<(Rect, KeyButton<A>)>);

impl<A> Default for DrawnButtons<A> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<A: Copy> DrawnButtons<A> {
    /// Draws the buttons in centred rows. A button that does not fit is hidden, but its key still
    /// works.
    pub fn add_rows(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        buttons: Vec<KeyButton<A>>,
        theme: Theme,
    ) {
        let mut rows: Vec<(u16, Vec<KeyButton<A>>)> = Vec::new();
        for button in buttons {
            let width = button.line(0, theme).width() as u16 + 2;
            match rows
                .last_mut()
                .filter(|(used, _)| used + width <= area.width + 2)
            {
                Some((used, row)) => {
                    *used += width;
                    row.push(button);
                }
                None => rows.push((width, vec![button])),
            }
        }
        for (y, (used, row)) in (area.y..).zip(rows) {
            let mut x = area.x + (area.width + 2).saturating_sub(used) / 2;
            for button in row {
                x += self.add(
                    frame,
                    Rect {
                        x,
                        y,
                        height: 1,
                        ..area
                    }
                    .intersection(area),
                    button,
                    0,
                    theme,
                ) + 2;
            }
        }
    }

    pub fn add_column(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        buttons: Vec<KeyButton<A>>,
        theme: Theme,
    ) {
        for (y, button) in (area.y..).zip(buttons) {
            self.add(
                frame,
                Rect {
                    y,
                    height: 1,
                    ..area
                }
                .intersection(area),
                button,
                3,
                theme,
            );
        }
    }

    /// Draws one button and remembers its area. Returns the button's width.
    fn add(
        &mut self,
        frame: &mut Frame,
        available: Rect,
        button: KeyButton<A>,
        key_width: usize,
        theme: Theme,
    ) -> u16 {
        let line = button.line(key_width, theme);
        let width = line.width() as u16;
        let rect = Rect {
            width: width.min(available.width),
            ..available
        };
        frame.render_widget(line, rect);
        self.0.push((rect, button));
        width
    }

    pub fn pressed(&self, input: InputEvent) -> Option<A> {
        let is_hit = |(rect, button): &&(Rect, KeyButton<A>)| {
            button.key == input.in_lower_case()
                || matches!(input, InputEvent::Click(at) if rect.contains(at))
        };
        self.0.iter().find(is_hit).map(|(_, button)| button.action)
    }
}

impl<A> KeyButton<A> {
    fn line(&self, key_width: usize, theme: Theme) -> Line<'static> {
        let key = Span::styled(
            format!("{:>key_width$}", key_name(self.key)),
            theme.style(Tone::Accent).add_modifier(Modifier::REVERSED),
        );
        let label = format!(" {}", self.label);
        Line::from(vec![key, Span::raw(label.trim_end().to_owned())])
    }
}

fn key_name(key: InputEvent) -> String {
    match key {
        InputEvent::Ctrl(letter) => format!("^{}", letter.to_ascii_uppercase()),
        InputEvent::Key(KeyCode::Left) => "←".into(),
        InputEvent::Key(KeyCode::Right) => "→".into(),
        InputEvent::Key(code) => code.to_string(),
        InputEvent::Click(_) | InputEvent::Paste | InputEvent::Resize => String::new(),
    }
}
