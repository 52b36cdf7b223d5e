//! Tells the outcome from a page's English words.

use super::words::{is_conditional, singular, tokens};
use crate::space::Outcome;

/// The outcome that some lines announce. `None` if they name none, or more than one.
pub fn outcome_in(lines: &[&str]) -> Option<Outcome> {
    let mut said: Vec<(Certainty, Outcome)> = Vec::new();
    for sentence in lines
        .iter()
        .flat_map(|line| line.split(['.', '!', '?', ';']))
        .filter(|sentence| !is_conditional(sentence))
    {
        for words in clauses(sentence) {
            said.extend((0..words.len()).filter_map(|at| outcome_at(&words, at)));
        }
    }
    // A heading "Winner" may stand over the name.
    for pair in lines
        .windows(2)
        .filter(|pair| meaningful_words(pair[0]) == ["winner"])
    {
        said.extend(
            meaningful_words(pair[1])
                .first()
                .and_then(|name| side(name))
                .map(|side| (Certainty::Stated, side)),
        );
    }
    let (surest, outcome) = *said.iter().min_by_key(|(certainty, _)| *certainty)?;
    said.iter()
        .all(|&(certainty, other)| certainty != surest || other == outcome)
        .then_some(outcome)
}

/// "You have lost your ship, but it is a draw" names two outcomes, and means the one that it
/// states.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Certainty {
    Stated,
    Implied,
}

/// The words of each clause, so that in "Victory: robots destroyed" the robots are not the victors.
fn clauses(sentence: &str) -> Vec<Vec<String>> {
    let mut clauses: Vec<Vec<String>> = Vec::new();
    for words in sentence
        .split([',', ':', '-', '–', '—', '|', '·', '(', ')'])
        .map(meaningful_words)
    {
        let is_score = words.len() <= 2
            && words
                .first()
                .is_some_and(|word| word.starts_with(|first: char| first.is_ascii_digit()));
        match clauses.last_mut() {
            Some(last) if is_score || *last == ["winner"] => last.extend(words),
            _ => clauses.push(words),
        }
    }
    clauses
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
        "you" | "youve" | "youre" | "your" | "user" | "player" | "human" | "pilot" => {
            Some(Outcome::User)
        }
        "computer" | "robot" | "robotic" | "bot" | "cpu" | "ai" | "enemy" | "enemie"
        | "machine" | "opponent" => Some(Outcome::Computer),
        "nobody" | "neither" | "none" | "no" | "noone" => Some(Outcome::Draw),
        _ => None,
    }
}

/// The outcome that the word at `at` names, together with the words beside it.
fn outcome_at(words: &[String], at: usize) -> Option<(Certainty, Outcome)> {
    let word = |offset: isize| {
        at.checked_add_signed(offset)
            .and_then(|at| words.get(at))
            .map_or("", String::as_str)
    };
    // A number after it belongs to a scoreboard.
    if word(1).starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let subject = if matches!(word(-1), "one" | "side") {
        side(word(-2))
    } else {
        side(word(-1))
    };
    let ends_clause = matches!(
        word(1),
        "" | "game" | "this" | "after" | "in" | "as" | "because" | "and" | "with"
    );
    match word(0) {
        "win" | "wins" | "won" if words[..at].iter().any(|earlier| earlier == "nor") => {
            Some((Certainty::Stated, Outcome::Draw))
        }
        "beat" | "beats" | "beaten" | "defeated"
            if word(2).is_empty()
                && let Some((victor, other)) = subject.zip(side(word(1)))
                && victor != other =>
        {
            Some((Certainty::Implied, victor))
        }
        "win" | "wins" | "won" | "victorious" if subject.is_some() => {
            Some((Certainty::Stated, subject?))
        }
        "winner" | "victory" | "win" | "won" if let Some(named) = subject.or(side(word(1))) => {
            Some((Certainty::Stated, named))
        }
        "draw" | "drawn" | "tie" | "tied"
            if !matches!(
                word(1),
                "them" | "it" | "robots" | "near" | "nearer" | "closer" | "into"
            ) =>
        {
            Some((Certainty::Stated, Outcome::Draw))
        }
        "lose" | "loses" | "lost" | "defeated" if ends_clause => match word(-1) {
            "you" | "youve" | "user" | "player" => Some((Certainty::Implied, Outcome::Computer)),
            "computer" => Some((Certainty::Implied, Outcome::User)),
            _ => None,
        },
        "victory" if at == 0 && word(1) != "near" => Some((Certainty::Implied, Outcome::User)),
        "defeat" if words.len() == 1 => Some((Certainty::Implied, Outcome::Computer)),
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
            "Victory - no robots left",
            "You beat the computer!",
            "Victory: robots destroyed",
            "You win: 3 robots were destroyed",
        ];
        let computer = [
            "Computer wins",
            "You lose.",
            "The robotic spaceships have won",
            "Victory for the robots!",
            "DEFEAT",
            "The winner is the computer",
            "You were defeated",
            "The robots have defeated you.",
            "They got you, victory for the computer",
        ];
        let draw = [
            "It's a draw",
            "Nobody wins.",
            "Neither you nor the computer wins.",
            "No one has won",
            "You lost your ship, and so did the last robot. The game is tied.",
            "Stalemate!",
            "There is no winner",
        ];
        for (outcome, lines) in [
            (Outcome::User, &user[..]),
            (Outcome::Computer, &computer),
            (Outcome::Draw, &draw),
        ] {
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
            "Careful, move away or the computer wins!",
            "The robots win this round.",
            "You lost your ship.",
            "You win. The computer wins.",
        ] {
            assert_eq!(outcome_in(&[line]), None, "{line}");
        }
    }
}
