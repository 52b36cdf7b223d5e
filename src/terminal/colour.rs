//! Maps each [`Tone`] to an ANSI style.

use std::borrow::Cow;
use std::fmt::{Display, Write};

use anstyle::{AnsiColor, Style};

use crate::view::{StyledText, Tone};

pub fn style_of(tone: Tone) -> Style {
    let coloured = |colour: AnsiColor| colour.on_default();
    match tone {
        Tone::Plain => Style::new(),
        Tone::Faint => Style::new().dimmed(),
        Tone::Strong => Style::new().bold(),
        Tone::Good => coloured(AnsiColor::Green).bold(),
        Tone::Bad => coloured(AnsiColor::Red).bold(),
        Tone::Caution => coloured(AnsiColor::Yellow).bold(),
        Tone::Accent => coloured(AnsiColor::Cyan).bold(),
        Tone::Wall => coloured(AnsiColor::Blue),
        Tone::Marked => coloured(AnsiColor::Red).bold().invert(),
    }
}

/// Styles text for one output stream, or leaves it plain if that stream takes no colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    pub colour: bool,
}

impl Palette {
    /// Colour on a terminal, unless `NO_COLOR` or `TERM=dumb` forbids it.
    pub fn of(stream: &impl anstream::stream::RawStream) -> Self {
        // A Windows console obeys escape sequences only once they are enabled, which
        // `supports_ansi` does.
        #[cfg(windows)]
        if stream.is_terminal() && !ratatui::crossterm::ansi_support::supports_ansi() {
            return Self { colour: false };
        }
        Self {
            colour: anstream::AutoStream::choice(stream) != anstream::ColorChoice::Never,
        }
    }

    pub fn paint(self, tone: Tone, text: impl Display) -> String {
        let style = if self.colour {
            style_of(tone)
        } else {
            Style::new()
        };
        format!("{style}{text}{style:#}")
    }

    pub fn render(self, text: &StyledText) -> Cow<'_, str> {
        if !self.colour {
            return text.as_str().into();
        }
        let mut coloured = String::new();
        for (tone, span) in text.spans() {
            let style = style_of(tone);
            let _ = write!(coloured, "{style}{span}{style:#}");
        }
        coloured.into()
    }
}
