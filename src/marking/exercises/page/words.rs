//! What the English words in a page mean: its buttons and its errors.

/// Stands for any number among the words of a text.
const NUMBER: &str = "#";

/// The words, numbers and pictographs of a text, in lower case and without punctuation.
pub fn tokens(text: &str) -> Vec<String> {
    let mut tokens: Vec<String> = Vec::new();
    let mut last: Option<char> = None;
    for symbol in text
        .to_lowercase()
        .chars()
        .filter(|symbol| !"'’\u{fe0f}".contains(*symbol))
    {
        let goes_on = last.is_some_and(|last| {
            (last.is_ascii_digit() && symbol.is_ascii_digit())
                || (last.is_alphabetic() && symbol.is_alphabetic())
        });
        match tokens.last_mut() {
            Some(token) if goes_on => token.push(symbol),
            _ if symbol.is_whitespace()
                || symbol.is_ascii_punctuation()
                || "·•—–…“”‘".contains(symbol) => {}
            _ => tokens.push(symbol.into()),
        }
        last = Some(symbol);
    }
    tokens
}

/// A word without the `s` of a plural, so that "1 mine" and "2 mines" have the same label.
pub fn singular(word: &str) -> &str {
    word.strip_suffix('s')
        .filter(|stem| stem.len() > 2)
        .unwrap_or(word)
}

/// A line without what changes from step to step: its numbers, and letters that stand alone.
pub fn pattern(line: &str) -> String {
    let general = |token: &String| match token.as_bytes() {
        [b'0'..=b'9', ..] => NUMBER.to_owned(),
        [b'a'..=b'z'] => "_".to_owned(),
        _ => singular(token).to_owned(),
    };
    tokens(line)
        .iter()
        .map(general)
        .collect::<Vec<_>>()
        .join(" ")
}

/// Whether a text holds any of the phrases, as whole words.
pub fn mentions(text: &str, phrases: &[&str]) -> bool {
    let spaced = format!(" {} ", tokens(text).join(" "));
    phrases
        .iter()
        .any(|phrase| spaced.contains(&format!(" {phrase} ")))
}

pub fn starts_play(label: &str) -> bool {
    mentions(
        label,
        &[
            "start", "play", "begin", "launch", "go", "ready", "done", "setup", "set up", "finish",
            "continue", "next", "engage", "confirm",
        ],
    )
}

pub fn ends_play(label: &str) -> bool {
    mentions(
        label,
        &[
            "end",
            "quit",
            "stop",
            "finish",
            "give up",
            "surrender",
            "abort",
            "abandon",
            "resign",
            "exit",
            "retreat",
            "terminate",
        ],
    )
}

/// Whether a button would throw the game away, or is about something else than the game.
pub fn is_distraction(label: &str) -> bool {
    mentions(
        label,
        &[
            "again",
            "restart",
            "reset",
            "clear",
            "random",
            "randomise",
            "randomize",
            "undo",
            "hint",
            "help",
            "rules",
            "instructions",
            "theme",
            "sound",
        ],
    )
}

pub fn offers_new_game(label: &str) -> bool {
    mentions(
        label,
        &[
            "play again",
            "start again",
            "start over",
            "restart",
            "replay",
            "reset",
            "new",
        ],
    )
}

pub fn closes_message(label: &str) -> bool {
    [
        "ok",
        "okay",
        "close",
        "dismiss",
        "got it",
        "understood",
        "x",
        "×",
        "✕",
    ]
    .contains(&tokens(label).join(" ").as_str())
}

/// Whether a line can only be an error. Many errors have none of these words.
pub fn is_plainly_error(line: &str) -> bool {
    mentions(
        line,
        &[
            "error",
            "invalid",
            "illegal",
            "not allowed",
            "not valid",
            "not a valid",
            "you cant",
            "you cannot",
        ],
    ) && !is_conditional(line)
}

/// Whether a line has any of the words that errors tend to have.
pub fn may_object(line: &str) -> bool {
    const WORDS: [&str; 20] = [
        "error", "invalid", "illegal", "wrong", "unknown", "not", "no", "cant", "cannot", "must",
        "need", "only", "first", "blocked", "failed", "use", "asteroid", "edge", "outside", "off",
    ];
    mentions(line, &WORDS)
}

/// Whether a sentence says what would happen, as instructions do.
pub fn is_conditional(sentence: &str) -> bool {
    mentions(
        sentence,
        &[
            "if",
            "when",
            "once",
            "unless",
            "or the",
            "or you",
            "or else",
            "might",
            "could",
            "this round",
            "this turn",
            "until",
            "will",
            "would",
            "can you",
            "try to",
            "to win",
            "otherwise",
            "anything else",
            "any other",
        ],
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_ignores_numbers_letters_and_plurals() {
        assert_eq!(
            pattern("Placed 'a' at (3, 10): 1 mine"),
            pattern("placed x at 7,7; 2 mines")
        );
        assert_ne!(
            pattern("Placed a at 3,10"),
            pattern("Cannot place a at 3,10")
        );
    }
}
