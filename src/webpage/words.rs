//! What the English words in a page mean: its buttons, its errors and its outcomes.

use crate::space::Outcome;

/// Stands for any number among the words of a text.
pub const NUMBER: &str = "#";

/// The words, numbers and pictographs of a text, in lower case and without punctuation.
pub fn tokens(text: &str) -> Vec<String> {
    let mut tokens: Vec<String> = Vec::new();
    let mut last: Option<char> = None;
    for symbol in text.to_lowercase().chars().filter(|symbol| !"'’\u{fe0f}".contains(*symbol)) {
        let goes_on = last.is_some_and(|last| {
            (last.is_ascii_digit() && symbol.is_ascii_digit())
                || (last.is_alphabetic() && symbol.is_alphabetic())
        });
        match tokens.last_mut() {
            Some(token) if goes_on => token.push(symbol),
            _ if symbol.is_whitespace() || symbol.is_ascii_punctuation() || "·•—–…“”‘".contains(symbol) =>
                {}
            _ => tokens.push(symbol.into()),
        }
        last = Some(symbol);
    }
    tokens
}

/// A word without the `s` of a plural, so that "1 mine" and "2 mines" have the same label.
pub fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word)
}

/// A line without what changes from step to step: its numbers, and letters that stand alone.
pub fn pattern(line: &str) -> String {
    let general = |token: &String| match token.as_bytes() {
        [b'0'..=b'9', ..] => NUMBER.to_owned(),
        [b'a'..=b'z'] => "_".to_owned(),
        _ => singular(token).to_owned(),
    };
    tokens(line).iter().map(general).collect::<Vec<_>>().join(" ")
}

/// Whether a text holds any of the phrases, as whole words.
pub fn mentions(text: &str, phrases: &[&str]) -> bool {
    let spaced = format!(" {} ", tokens(text).join(" "));
    phrases.iter().any(|phrase| spaced.contains(&format!(" {phrase} ")))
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

pub fn closes_message(label: &str) -> bool {
    ["ok", "okay", "close", "dismiss", "got it", "understood", "x", "×", "✕"]
        .contains(&tokens(label).join(" ").as_str())
}

/// Whether a line can only be an error. Many errors have none of these words.
pub fn is_plainly_error(line: &str) -> bool {
    mentions(
        line,
        &["error", "invalid", "illegal", "not allowed", "not valid", "not a valid", "you cant", "you cannot"],
    ) && !is_conditional(line)
}

/// Whether a sentence says what would happen, as instructions do.
fn is_conditional(sentence: &str) -> bool {
    mentions(
        sentence,
        &[
            "if",
            "when",
            "once",
            "unless",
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

/// The outcome that some lines announce. `None` if they name none, or more than one.
pub fn outcome_in(lines: &[&str]) -> Option<Outcome> {
    let mut said: Vec<(Certainty, Outcome)> = Vec::new();
    for sentence in lines
        .iter()
        .flat_map(|line| line.split(['.', '!', '?', ';']))
        .filter(|sentence| !is_conditional(sentence))
    {
        let words = meaningful_words(sentence);
        said.extend((0..words.len()).filter_map(|at| outcome_at(&words, at)));
    }
    // A heading "Winner" may stand over the name.
    for pair in lines.windows(2).filter(|pair| meaningful_words(pair[0]) == ["winner"]) {
        said.extend(
            meaningful_words(pair[1])
                .first()
                .and_then(|name| side(name))
                .map(|side| (Certainty::Stated, side)),
        );
    }
    let (surest, outcome) = *said.iter().min_by_key(|(certainty, _)| *certainty)?;
    said.iter().all(|&(certainty, other)| certainty != surest || other == outcome).then_some(outcome)
}

/// "You have lost your ship, but it is a draw" names two outcomes, and means the one that it states.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Certainty {
    Stated,
    Implied,
}

fn meaningful_words(sentence: &str) -> Vec<String> {
    const FILLERS: [&str; 17] = [
        "the",
        "is",
        "are",
        "was",
        "were",
        "has",
        "have",
        "been",
        "goes",
        "to",
        "for",
        "by",
        "ship",
        "ships",
        "spaceship",
        "spaceships",
        "fleet",
    ];
    tokens(sentence)
        .into_iter()
        .filter(|word| word.starts_with(char::is_alphanumeric) && !FILLERS.contains(&word.as_str()))
        .collect()
}

fn side(word: &str) -> Option<Outcome> {
    match singular(word) {
        "you" | "youve" | "youre" | "your" | "user" | "player" | "human" | "pilot" => Some(Outcome::User),
        "computer" | "robot" | "robotic" | "bot" | "cpu" | "ai" | "enemy" | "enemie" | "machine"
        | "opponent" => Some(Outcome::Computer),
        "nobody" | "neither" | "none" | "no" | "noone" => Some(Outcome::Draw),
        _ => None,
    }
}

/// The outcome that the word at `at` names, together with the words beside it.
fn outcome_at(words: &[String], at: usize) -> Option<(Certainty, Outcome)> {
    let word =
        |offset: isize| at.checked_add_signed(offset).and_then(|at| words.get(at)).map_or("", String::as_str);
    // A number after it belongs to a scoreboard.
    if word(1).starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let subject = if matches!(word(-1), "one" | "side") { side(word(-2)) } else { side(word(-1)) };
    let ends_clause = matches!(
        word(1),
        "" | "game" | "this" | "after" | "in" | "as" | "because" | "your" | "all" | "and" | "with"
    );
    match word(0) {
        "win" | "wins" | "won" | "victorious" if subject.is_some() => Some((Certainty::Stated, subject?)),
        "winner" | "victory" | "win" | "won" if let Some(named) = subject.or(side(word(1))) => {
            Some((Certainty::Stated, named))
        }
        "draw" | "drawn" | "tie" | "tied"
            if !matches!(word(1), "them" | "it" | "robots" | "near" | "nearer" | "closer" | "into") =>
        {
            Some((Certainty::Stated, Outcome::Draw))
        }
        "lose" | "loses" | "lost" | "defeated"
            if ends_clause && !(word(0) == "defeated" && word(1) == "all") =>
        {
            match word(-1) {
                "you" | "youve" | "user" | "player" => Some((Certainty::Implied, Outcome::Computer)),
                "computer" => Some((Certainty::Implied, Outcome::User)),
                _ => None,
            }
        }
        "victory" if at == 0 && word(1) != "near" => Some((Certainty::Implied, Outcome::User)),
        "defeat" if words.len() == 1 || (at == 0 && word(1) == "your") => {
            Some((Certainty::Implied, Outcome::Computer))
        }
        "stalemate" => Some((Certainty::Implied, Outcome::Draw)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outcomes_are_read_from_their_usual_wordings() {
        let user = [
            "You win!",
            "Game over: the user has won.",
            "🏆 Winner: Player",
            "Victory",
            "The computer loses.",
            "You've won, the robots lost",
            "It's a win for you",
        ];
        let computer = [
            "Computer wins",
            "You lose.",
            "The robotic spaceships have won",
            "Victory for the robots!",
            "DEFEAT",
            "The winner is the computer",
            "You were defeated",
        ];
        let draw = [
            "It's a draw",
            "Nobody wins.",
            "No one has won",
            "You lost your ship, and so did the last robot. The game is tied.",
            "Stalemate!",
            "There is no winner",
        ];
        for (outcome, lines) in
            [(Outcome::User, &user[..]), (Outcome::Computer, &computer), (Outcome::Draw, &draw)]
        {
            for line in lines {
                assert_eq!(outcome_in(&[line]), Some(outcome), "{line}");
            }
        }
        assert_eq!(outcome_in(&["Winner", "Computer"]), Some(Outcome::Computer));
    }

    #[test]
    fn instructions_scoreboards_and_commentary_are_no_outcomes() {
        for line in [
            "You win if all robots are destroyed.",
            "Destroy the robots to win.",
            "Player wins: 2",
            "You lost a mine to a robot.",
            "A robot is lost in the blast.",
            "The robot won't move.",
            "Draw them into the blast.",
            "Game over",
            "You win. The computer wins.",
        ] {
            assert_eq!(outcome_in(&[line]), None, "{line}");
        }
    }

    #[test]
    fn a_pattern_ignores_numbers_letters_and_plurals() {
        assert_eq!(pattern("Placed 'a' at (3, 10): 1 mine"), pattern("placed x at 7,7; 2 mines"));
        assert_ne!(pattern("Placed a at 3,10"), pattern("Cannot place a at 3,10"));
    }
}
