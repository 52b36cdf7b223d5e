//! Replaces control characters in a user's text, so that a terminal does not act on them.

use std::borrow::Cow;

/// Whether a terminal would obey the character instead of showing it.
pub fn is_terminal_control(symbol: char) -> bool {
    (symbol.is_control() && symbol != '\t')
        || matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A user's text with each control character replaced by a visible one.
pub fn printable(text: &str) -> Cow<'_, str> {
    let picture = |symbol: char| match symbol {
        _ if !is_terminal_control(symbol) => symbol,
        '\0'..='\x1f' => {
            char::from_u32(0x2400 + symbol as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
        }
        _ => char::REPLACEMENT_CHARACTER,
    };
    if text.contains(is_terminal_control) {
        text.chars().map(picture).collect()
    } else {
        text.into()
    }
}
