//! The kinds of fault that a page can have, in the exercise's own words. Feedback says each once.

use crate::lang::Counter;
use crate::space::Rule;

pub type Fault = &'static str;

pub const NO_MESSAGE: Fault = "A step that has to fail shows no error message";
pub const FAILED_MOVE: Fault = "A move that fails still changes the board";
pub const NEEDLESS_ERROR: Fault = "A step that is allowed shows an error";
pub const NO_OUTCOME: Fault = "No outcome is shown when the game is over";
pub const WRONG_OUTCOME: Fault = "The wrong outcome is shown";
pub const PLAYS_ON: Fault = "The game goes on when it is over";
pub const ENDS_EARLY: Fault = "The game ends too early";
pub const NO_END_BUTTON: Fault = "No button ends the game";
pub const SHIP: Fault = "The ship does not move as it should";
pub const CELL: Fault = "A cell holds the wrong thing";
pub const DRAWN_ALIKE: Fault = "Two things look alike";
pub const WRONG_STAGE: Fault = "A click or a key acts at the wrong stage";
pub const STOPS: Fault = "The page stops working";
pub const BLAST: Fault = "A robot outlives the blast of a mine";

pub fn of_counter(counter: Counter) -> Fault {
    match counter {
        Counter::Round => "The round is wrong",
        Counter::Mines => "The number of inactive mines is wrong",
        Counter::Robots => "The number of robots is wrong",
    }
}

pub fn of_rule(rule: Rule) -> Fault {
    match rule {
        Rule::One => "A robot does not take an inactive mine next to it",
        Rule::Two => "A robot moves onto an asteroid or another robot",
        Rule::Three => BLAST,
        Rule::Four | Rule::Six => "A robot stays although it could have moved",
        Rule::Five => "A robot goes next to an active mine although it has another cell",
        Rule::Capture => "A robot next to the ship does not capture it",
        Rule::Step => "A robot does not move exactly once, by one cell",
    }
}

/// What the referee says of a turn, without its numbers for the rules and its signs for steps.
pub fn in_plain_words(foul: &str) -> String {
    let (_, words) = foul.split_once(": ").unwrap_or(("", foul));
    let word = |word: &str| match word.split_once('>') {
        Some((from, to)) => format!("the step from {from} to {to}"),
        None => word.to_owned(),
    };
    Vec::from_iter(words.split(' ').map(word)).join(" ")
}
