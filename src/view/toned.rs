//! Text that says what each part of it is, so that any front end can colour it.

use std::fmt::{Display, Write};

/// What a piece of text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tone {
    /// Ordinary text.
    Plain,
    /// What may be overlooked: rulers, empty cells, comments.
    Faint,
    /// A heading.
    Strong,
    /// A success, or the goal.
    Good,
    /// A failure, or a robot.
    Bad,
    /// A warning, a mine or the blast zone.
    Caution,
    /// What is the user's own: the ship, a player, a command.
    Accent,
    /// A wall or an asteroid.
    Wall,
    /// A cell that is not as expected.
    Marked,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Toned {
    text: String,
    /// Where each span ends.
    ends: Vec<(Tone, usize)>,
}

impl Toned {
    pub fn of_line(tone: Tone, text: impl Display) -> Self {
        let mut toned = Self::default();
        toned.line(tone, text);
        toned
    }

    pub fn push(&mut self, tone: Tone, text: &str) {
        self.text.push_str(text);
        self.end_span(tone);
    }

    /// Pushes a character after so many spaces.
    pub fn push_cell(&mut self, tone: Tone, spaces: usize, symbol: char) {
        for _ in 0..spaces {
            self.text.push(' ');
        }
        self.text.push(symbol);
        self.end_span(tone);
    }

    pub fn show(&mut self, tone: Tone, text: impl Display) {
        // Writing to a string cannot fail.
        let _ = write!(self.text, "{text}");
        self.end_span(tone);
    }

    pub fn line(&mut self, tone: Tone, text: impl Display) {
        self.show(tone, text);
        self.end_line();
    }

    pub fn end_line(&mut self) {
        self.push(Tone::Plain, "\n");
    }

    /// Drops the spaces at the end.
    pub fn trim_end(&mut self) {
        let length = self.text.trim_end_matches(' ').len();
        self.text.truncate(length);
        while let Some((tone, _)) = self.ends.pop_if(|(_, end)| *end > length) {
            if self.ends.last().map_or(0, |&(_, end)| end) < length {
                self.ends.push((tone, length));
            }
        }
    }

    pub fn append(&mut self, other: &Self) {
        for (tone, span) in other.spans() {
            self.push(tone, span);
        }
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.ends.clear();
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn spans(&self) -> impl Iterator<Item = (Tone, &str)> {
        let mut start = 0;
        self.ends.iter().map(move |&(tone, end)| (tone, &self.text[std::mem::replace(&mut start, end)..end]))
    }

    fn end_span(&mut self, tone: Tone) {
        match self.ends.last_mut() {
            Some((last, end)) if *last == tone => *end = self.text.len(),
            _ => self.ends.push((tone, self.text.len())),
        }
    }
}
