//! Text that says what each part of it is, so that any front end can colour it.

use std::fmt::{Display, Write};
use std::ops::Range;

use textwrap::core::display_width;

/// What a piece of text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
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

/// Text divided into spans, each with a [`Tone`].
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(from = "Lines", into = "Lines")]
pub struct StyledText {
    text: String,
    /// Each span's tone, and the offset in `text` at which it ends.
    ends: Vec<(Tone, usize)>,
    /// The ranges of `text` that are boards or excerpts, whose lines are never wrapped.
    figures: Vec<Range<usize>>,
}

/// Each line's spans, and whether it is part of a figure. Unlike offsets, these cannot be wrong when
/// they are read from a file.
type Lines = Vec<(bool, Vec<(Tone, String)>)>;

impl From<StyledText> for Lines {
    fn from(text: StyledText) -> Self {
        text.lines()
    }
}

impl From<Lines> for StyledText {
    fn from(lines: Lines) -> Self {
        let mut text = Self::default();
        for (is_figure, spans) in lines {
            let start = text.text.len();
            spans.iter().for_each(|(tone, span)| text.push(*tone, span));
            text.end_line();
            text.figures
                .extend(is_figure.then_some(start..text.text.len()));
        }
        text
    }
}

impl StyledText {
    pub fn of_line(tone: Tone, text: impl Display) -> Self {
        let mut styled = Self::default();
        styled.line(tone, text);
        styled
    }

    pub fn push(&mut self, tone: Tone, text: &str) {
        self.text.push_str(text);
        self.end_span(tone);
    }

    /// Appends `spaces` spaces and then `symbol`.
    pub fn push_cell(&mut self, tone: Tone, spaces: usize, symbol: char) {
        for _ in 0..spaces {
            self.text.push(' ');
        }
        self.text.push(symbol);
        self.end_span(tone);
    }

    /// Appends anything that can be displayed, without a line end.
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

    /// Marks what `draw` adds as a figure: preformatted lines, such as a board, that are never
    /// wrapped.
    pub fn figure(&mut self, draw: impl FnOnce(&mut Self)) {
        let start = self.text.len();
        draw(self);
        self.figures.push(start..self.text.len());
    }

    /// Its lines, each with whether it is part of a figure.
    pub fn lines(&self) -> Lines {
        let mut lines: Vec<(bool, Vec<_>)> = Vec::new();
        let mut at = 0;
        for (tone, span) in self.spans() {
            for piece in span.split_inclusive('\n') {
                if at == 0 || self.text[..at].ends_with('\n') {
                    lines.push((
                        self.figures.iter().any(|figure| figure.contains(&at)),
                        Vec::new(),
                    ));
                }
                at += piece.len();
                if piece != "\n"
                    && let Some((_, line)) = lines.last_mut()
                {
                    line.push((tone, piece.trim_end_matches('\n').to_owned()));
                }
            }
        }
        lines
    }

    /// A copy with long lines wrapped between words to fit `width`.
    pub fn wrapped(&self, width: usize) -> Self {
        let mut breaks = self.breaks(width).into_iter().peekable();
        let mut wrapped = Self::default();
        let mut start = 0;
        for &(tone, end) in &self.ends {
            while let Some((space, indent)) = breaks.next_if(|&(space, _)| space < end) {
                wrapped.line(tone, &self.text[start..space]);
                wrapped.push(Tone::Plain, &" ".repeat(indent));
                start = space + 1;
            }
            wrapped.push(tone, &self.text[start..end]);
            start = end;
        }
        wrapped
    }

    /// The spaces that become line ends, each with the indentation to follow it.
    fn breaks(&self, width: usize) -> Vec<(usize, usize)> {
        let mut breaks = Vec::new();
        let mut at = 0;
        for line in self.text.split('\n') {
            let is_figure = self.figures.iter().any(|figure| figure.contains(&at));
            let indent = if line.starts_with(' ') { 4 } else { 0 };
            let mut column = 0;
            for word in line.split(' ') {
                if column > indent && column + display_width(word) > width && !is_figure {
                    breaks.push((at - 1, indent));
                    column = indent;
                }
                column += display_width(word) + 1;
                at += word.len() + 1;
            }
        }
        breaks
    }

    pub fn append(&mut self, other: &Self) {
        let shift = self.text.len();
        self.figures.extend(
            other
                .figures
                .iter()
                .map(|figure| figure.start + shift..figure.end + shift),
        );
        for (tone, span) in other.spans() {
            self.push(tone, span);
        }
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.ends.clear();
        self.figures.clear();
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn spans(&self) -> impl Iterator<Item = (Tone, &str)> {
        let mut start = 0;
        self.ends.iter().map(move |&(tone, end)| {
            let span = &self.text[start..end];
            start = end;
            (tone, span)
        })
    }

    fn end_span(&mut self, tone: Tone) {
        match self.ends.last_mut() {
            Some((last, end)) if *last == tone => *end = self.text.len(),
            _ => self.ends.push((tone, self.text.len())),
        }
    }
}
