//! A row of buttons, each of which shows its key and can be clicked.

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::device::{Gesture, Theme};
use crate::view::Tone;

#[derive(Clone, Copy)]
pub struct Button<Deed> {
    pub key: Gesture,
    pub label: &'static str,
    pub deed: Deed,
}

pub const fn button<Deed>(key: Gesture, label: &'static str, deed: Deed) -> Button<Deed> {
    Button { key, label, deed }
}

pub const fn letter(letter: char) -> Gesture {
    Gesture::Key(KeyCode::Char(letter))
}

/// The buttons as they were drawn.
pub struct Bar<Deed>(Vec<(Rect, Button<Deed>)>);

impl<Deed: Copy> Bar<Deed> {
    /// Draws the buttons left to right, wrapping as needed. One that finds no room keeps its key.
    pub fn draw(frame: &mut Frame, area: Rect, buttons: &[Button<Deed>], theme: Theme) -> Self {
        let (mut x, mut y) = (area.x, area.y);
        let mut place = |button: &Button<Deed>| {
            let label = Span::styled(
                format!(" {} ", button.label),
                theme.style(Tone::Plain).add_modifier(Modifier::REVERSED),
            );
            let line = Line::from(vec![
                Span::styled(format!("{} ", key_name(button.key)), theme.style(Tone::Accent)),
                label,
            ]);
            let width = line.width() as u16;
            if x > area.x && x + width > area.right() {
                (x, y) = (area.x, y + 1);
            }
            let rect = Rect::new(x, y, width, 1).intersection(area);
            x += width + 2;
            frame.render_widget(line, rect);
            rect
        };
        Self(buttons.iter().map(|button| (place(button), *button)).collect())
    }

    pub fn pressed(&self, input: Gesture) -> Option<Deed> {
        let is_hit = |(rect, button): &&(Rect, Button<Deed>)| {
            button.key == input || matches!(input, Gesture::Click(at) if rect.contains(at))
        };
        self.0.iter().find(is_hit).map(|(_, button)| button.deed)
    }
}

fn key_name(key: Gesture) -> String {
    match key {
        Gesture::Ctrl(letter) => format!("^{}", letter.to_ascii_uppercase()),
        Gesture::Key(KeyCode::Left) => "←".into(),
        Gesture::Key(KeyCode::Right) => "→".into(),
        Gesture::Key(code) => code.to_string(),
        Gesture::Click(_) | Gesture::Resize => String::new(),
    }
}
