//! The line that `:` opens.

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph};

use super::device::{InputEvent, Theme};
use crate::base::source::Source;
use crate::lang::{self, KnownNames};
use crate::terminal::prompt::paths::complete_path;
use crate::view::{Tone, printable};

#[derive(Default)]
pub struct CommandLine {
    pub is_open: bool,
    /// The text to either side of the cursor.
    before: String,
    after: String,
    history: Vec<String>,
    /// How many entries back in the history the shown line is; 0 for a new line.
    recalled: usize,
}

impl CommandLine {
    /// Applies a key to the line. Returns the command if the key was Enter.
    pub fn edit(&mut self, input: InputEvent, known: &KnownNames) -> Option<String> {
        match input {
            InputEvent::Key(KeyCode::Enter) => {
                let line = self.close();
                self.history.push(line.clone());
                return Some(line);
            }
            InputEvent::Key(KeyCode::Esc) | InputEvent::Ctrl('c' | 'd') => {
                self.close();
            }
            InputEvent::Key(KeyCode::Char(symbol)) => self.before.push(symbol),
            InputEvent::Key(KeyCode::Backspace) | InputEvent::Ctrl('h') => {
                self.before.pop();
            }
            InputEvent::Key(KeyCode::Delete) => self.after = self.after.chars().skip(1).collect(),
            InputEvent::Key(KeyCode::Left) => self.after.insert(0, self.before.pop()?),
            InputEvent::Key(KeyCode::Right) if !self.after.is_empty() => {
                self.before.push(self.after.remove(0))
            }
            InputEvent::Key(KeyCode::Home) | InputEvent::Ctrl('a') => {
                self.after.insert_str(0, &std::mem::take(&mut self.before))
            }
            InputEvent::Key(KeyCode::End) | InputEvent::Ctrl('e') => {
                self.before += &std::mem::take(&mut self.after)
            }
            InputEvent::Ctrl('u') => self.before.clear(),
            InputEvent::Key(KeyCode::Up) => self.recall(self.history.len().min(self.recalled + 1)),
            InputEvent::Key(KeyCode::Down) => self.recall(self.recalled.saturating_sub(1)),
            InputEvent::Key(KeyCode::Tab) => self.complete(known),
            _ => {}
        }
        None
    }

    /// Opens the line if need be. Line ends stay in the text, so that Enter runs all its lines.
    pub fn paste(&mut self, text: &str) {
        self.is_open = true;
        self.before += text.trim_end_matches(['\r', '\n']);
    }

    /// Opens the line with a text to either side of the cursor.
    pub fn open_with(&mut self, before: &str, after: &str) {
        (self.is_open, self.before, self.after) = (true, before.into(), after.into());
    }

    fn close(&mut self) -> String {
        self.is_open = false;
        self.recalled = 0;
        std::mem::take(&mut self.before) + &std::mem::take(&mut self.after)
    }

    fn recall(&mut self, back: usize) {
        self.before = self
            .history
            .get(self.history.len() - back)
            .cloned()
            .unwrap_or_default();
        self.after.clear();
        self.recalled = back;
    }

    /// The offset at which the word before the cursor begins, and its possible completions.
    fn candidates(&self, known: &KnownNames) -> (usize, Vec<String>) {
        let found = lang::complete(&self.before, known);
        let paths = found
            .path
            .then(|| complete_path(&self.before[found.start..], &Source::new("", "", 1)));
        let words = found
            .words
            .iter()
            .map(|word| format!("{word} "))
            .chain(found.names);
        (
            found.start,
            words
                .chain(paths.into_iter().flatten().map(|path| path.replacement))
                .collect(),
        )
    }

    fn complete(&mut self, known: &KnownNames) {
        let (start, candidates) = self.candidates(known);
        if let Some(common) = rustyline::completion::longest_common_prefix(&candidates) {
            self.before.replace_range(start.., common);
        }
    }

    /// If it is open, draws it over the footer, with a usage hint or the possible completions.
    pub fn draw(&self, frame: &mut Frame, footer: Rect, known: &KnownNames, theme: Theme) {
        if !self.is_open {
            return;
        }
        let area = Rect {
            x: 0,
            width: frame.area().width,
            ..footer
        };
        let candidates: Vec<String> = self
            .candidates(known)
            .1
            .iter()
            .map(|word| word.trim().to_owned())
            .collect();
        let next = match lang::usage_hint(&self.before, known.dialect) {
            Some(usage) if self.before.ends_with(' ') => usage,
            _ => candidates.join("  "),
        };
        let typed = Line::from(vec![
            Span::styled(": ", theme.style(Tone::Accent)),
            Span::raw(printable(&self.before)),
        ]);
        let cursor = typed.width().min(u16::MAX.into()) as u16;
        let hidden = (cursor + 1).saturating_sub(area.width);
        let last = Rect {
            y: area.y + 1,
            ..area
        }
        .intersection(area);
        frame.render_widget(Clear, area);
        frame.render_widget(Line::styled(next, theme.style(Tone::Faint)), area);
        frame.render_widget(
            Paragraph::new(typed + Span::raw(printable(&self.after))).scroll((0, hidden)),
            last,
        );
        frame.set_cursor_position((last.x + cursor.saturating_sub(hidden), last.y));
    }
}
