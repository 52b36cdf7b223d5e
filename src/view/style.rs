//! What text is, so that each front end can colour it, and what keeps it harmless.

use std::borrow::Cow;
use std::fmt::Display;

use anstyle::{AnsiColor, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Faint,
    Strong,
    Good,
    Bad,
    Caution,
    Accent,
    Wall,
    Marked,
}

impl Tone {
    pub fn style(self) -> Style {
        let coloured = |colour: AnsiColor| colour.on_default();
        match self {
            Self::Plain => Style::new(),
            Self::Faint => Style::new().dimmed(),
            Self::Strong => Style::new().bold(),
            Self::Good => coloured(AnsiColor::Green).bold(),
            Self::Bad => coloured(AnsiColor::Red).bold(),
            Self::Caution => coloured(AnsiColor::Yellow).bold(),
            Self::Accent => coloured(AnsiColor::Cyan).bold(),
            Self::Wall => coloured(AnsiColor::Blue),
            Self::Marked => coloured(AnsiColor::Red).bold().invert(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    pub colour: bool,
}

impl Palette {
    pub const PLAIN: Self = Self { colour: false };

    /// Colour on a terminal, unless `NO_COLOR` or `TERM=dumb` forbids it.
    pub fn of(stream: &impl anstream::stream::RawStream) -> Self {
        Self { colour: anstream::AutoStream::choice(stream) != anstream::ColorChoice::Never }
    }

    pub fn paint(self, tone: Tone, text: impl Display) -> String {
        let style = if self.colour { tone.style() } else { Style::new() };
        format!("{style}{text}{style:#}")
    }
}

/// Whether a terminal would obey the character instead of showing it.
pub fn is_command_to_terminal(symbol: char) -> bool {
    (symbol.is_control() && symbol != '\t')
        || matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A user's text with each control character replaced by a visible one.
pub fn printable(text: &str) -> Cow<'_, str> {
    let picture = |symbol: char| match symbol {
        _ if !is_command_to_terminal(symbol) => symbol,
        '\0'..='\x1f' => char::from_u32(0x2400 + symbol as u32).unwrap_or(char::REPLACEMENT_CHARACTER),
        _ => char::REPLACEMENT_CHARACTER,
    };
    if text.contains(is_command_to_terminal) { text.chars().map(picture).collect() } else { text.into() }
}
