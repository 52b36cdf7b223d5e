//! Finds the round, the inactive mines and the robots among the numbers in a page.

use super::snapshot::{Line, Snapshot};
use super::words::{self, mentions, singular};
use crate::lang::Counter;
use crate::space::Game;

/// A label is at most this many words beside its number.
const LABEL_WORDS: usize = 3;
/// A line of the first screen that has more words than this is an instruction, whatever numbers it
/// holds.
const STATUS_WORDS: usize = 12;

/// A number in the page, with what may be its label: the heading of its column, the words before
/// it, and those after it.
struct Number<'a> {
    /// `None` where a script has written `NaN` or `undefined`.
    value: Option<u64>,
    labels: [String; 3],
    line: &'a str,
}

/// Where a counter stands: at the first or the last number that has this label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// An index into [`Number::labels`].
    side: usize,
    label: String,
    is_last: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Source {
    /// In the element that the hints name.
    Hinted,
    At(Place),
    /// The page has no number that could be it.
    Absent,
    #[default]
    Unknown,
}

pub fn value_of(counter: Counter, game: &Game) -> u64 {
    match counter {
        Counter::Round => game.round(),
        Counter::Mines => game.board().mines().len() as u64,
        Counter::Robots => game.board().robots().len() as u64,
    }
}

impl Source {
    /// The number that is shown, or `Some(None)` for something that is no number. `None` if it is
    /// not in view.
    pub fn read(&self, counter: Counter, snapshot: &Snapshot) -> Option<Option<u64>> {
        match self {
            Self::Hinted => Some(
                words::tokens(snapshot.counters.get(counter as usize)?.as_ref()?)
                    .iter()
                    .find_map(|token| token.parse().ok()),
            ),
            Self::At(place) => {
                let numbers = numbers(&snapshot.lines);
                Some(numbers[place.index_in(&numbers)?].value)
            }
            Self::Absent | Self::Unknown => None,
        }
    }
}

impl Place {
    fn index_in(&self, numbers: &[Number]) -> Option<usize> {
        let has_label = |number: &Number| number.labels[self.side] == self.label;
        if self.is_last {
            numbers.iter().rposition(has_label)
        } else {
            numbers.iter().position(has_label)
        }
    }
}

/// Finds each counter, in the order of `Counter::ALL`, from the snapshots of a game whose counters
/// all differ. `first_screen` is the page as it was loaded.
pub fn learn(first_screen: &Snapshot, played: &[(Snapshot, Game)]) -> [Source; 3] {
    let Some((first, _)) = played.first() else {
        return Default::default();
    };
    let series: Vec<Vec<Number>> = played
        .iter()
        .map(|(snapshot, _)| numbers(&snapshot.lines))
        .collect();
    let was_there = |text: &str| first_screen.lines.iter().any(|line| line.text == text);
    let matches = |counter, place: &Place| {
        let is_right = |(numbers, (_, game)): &(&Vec<Number>, &(Snapshot, Game))| {
            place
                .index_in(numbers)
                .is_some_and(|index| numbers[index].value == Some(value_of(counter, game)))
        };
        series.iter().zip(played).filter(is_right).count()
    };
    let places: Vec<(usize, Place)> = (0..3)
        .flat_map(|side| {
            series[0]
                .iter()
                .map(move |number| (side, &number.labels[side]))
        })
        .flat_map(|(side, label)| {
            [false, true].map(|is_last| Place {
                side,
                label: label.clone(),
                is_last,
            })
        })
        .filter_map(|place| Some((place.index_in(&series[0])?, place)))
        .collect();

    let is_instruction = |index: usize| {
        was_there(series[0][index].line)
            && words::tokens(series[0][index].line).len() > STATUS_WORDS
    };
    // A number that is right throughout needs no English label. But it must not stand under another
    // counter's label while a different number stands under its own.
    let right = [Counter::Round, Counter::Mines, Counter::Robots].map(|counter| {
        let has_own_label = places
            .iter()
            .any(|(index, place)| names(counter, &place.label) && !is_instruction(*index));
        let names_other = |label: &String| {
            !names(counter, label) && Counter::ALL.iter().any(|&other| names(other, label))
        };
        let is_mislabelled = |index: usize, place: &Place| {
            has_own_label
                && if place.label.is_empty() {
                    series[0][index].labels.iter().any(names_other)
                } else {
                    names_other(&place.label)
                }
        };
        let fitting = places.iter().filter(|(index, place)| {
            matches(counter, place) == played.len()
                && !is_mislabelled(*index, place)
                && (names(counter, &place.label) || !was_there(series[0][*index].line))
        });
        fitting.min_by_key(|(_, place)| (!names(counter, &place.label), place.label.is_empty()))
    });
    let is_free = |index: usize| right.iter().flatten().all(|(taken, _)| *taken != index);
    [Counter::Round, Counter::Mines, Counter::Robots].map(|counter| {
        // A number that is wrong is known by its label.
        let labelled = places.iter().filter(|(index, place)| {
            is_free(*index) && names(counter, &place.label) && !is_instruction(*index)
        });
        let labelled = labelled.min_by_key(|(_, place)| std::cmp::Reverse(matches(counter, place)));
        let is_unexplained = |(index, number): (usize, &Number)| {
            let is_named = Counter::ALL
                .iter()
                .any(|&other| number.labels.iter().any(|label| names(other, label)));
            is_free(index) && !was_there(number.line) && !is_named
        };
        // Some pages count with a row of pictographs.
        let is_pictured = |line: &Line| {
            let tokens = words::tokens(&line.text);
            tokens.windows(2).any(|pair| pair[0] == pair[1]) && !was_there(&line.text)
        };
        let may_be_elsewhere = first.has_canvas
            || series[0].iter().enumerate().any(is_unexplained)
            || first.lines.iter().any(is_pictured);
        match right[counter as usize].or(labelled) {
            _ if first
                .counters
                .get(counter as usize)
                .is_some_and(Option::is_some) =>
            {
                Source::Hinted
            }
            Some((_, place)) => Source::At(place.clone()),
            None if may_be_elsewhere => Source::Unknown,
            None => Source::Absent,
        }
    })
}

/// Whether a label names this counter, and no other number about the same things.
fn names(counter: Counter, label: &str) -> bool {
    let label = words::pattern(label);
    let is_other = mentions(
        &label,
        &[
            "destroyed",
            "killed",
            "lost",
            "taken",
            "placed",
            "total",
            "max",
            "best",
            "score",
        ],
    );
    !is_other
        && match counter {
            Counter::Round => mentions(&label, &["round", "turn"]),
            Counter::Mines => {
                mentions(&label, &["inactive", "dormant"])
                    || (mentions(&label, &["mine", "💣"])
                        && !mentions(&label, &["active", "activated", "armed"]))
            }
            Counter::Robots => mentions(
                &label,
                &["robot", "robotic", "bot", "enemy", "enemie", "🤖"],
            ),
        }
}

fn numbers(lines: &[Line]) -> Vec<Number<'_>> {
    let is_number = |token: &String| {
        token.starts_with(|first: char| first.is_ascii_digit())
            || ["nan", "undefined"].contains(&token.as_str())
    };
    let is_label = |token: &&String| !["is", "are"].contains(&token.as_str());
    let tokens: Vec<Vec<String>> = lines.iter().map(|line| words::tokens(&line.text)).collect();
    let mut numbers = Vec::new();
    for (index, line) in tokens.iter().enumerate() {
        for (at, token) in line
            .iter()
            .enumerate()
            .filter(|(_, token)| is_number(token))
        {
            // A number alone has its label in the line above or below. In a line that goes "label
            // 1, label 2" or "1 label, 2 label", the words on the other side belong to another
            // number.
            let edges = (
                line.first().is_some_and(is_number),
                line.last().is_some_and(is_number),
            );
            let neighbour = |index: Option<usize>| {
                index
                    .and_then(|index| tokens.get(index))
                    .map_or(&[][..], Vec::as_slice)
            };
            let (before, after) = match edges {
                _ if line.len() == 1 => {
                    (neighbour(index.checked_sub(1)), neighbour(Some(index + 1)))
                }
                (false, true) => (&line[..at], &[][..]),
                (true, false) => (&[][..], &line[at + 1..]),
                _ => (&line[..at], &line[at + 1..]),
            };
            let label = |words: &mut dyn Iterator<Item = &String>| {
                words
                    .take_while(|word| !is_number(word))
                    .filter(is_label)
                    .take(LABEL_WORDS)
                    .map(|word| singular(word).to_owned())
                    .collect::<Vec<_>>()
                    .join(" ")
            };
            let labels = [
                words::pattern(&lines[index].heading),
                label(&mut before.iter().rev()),
                label(&mut after.iter()),
            ];
            numbers.push(Number {
                value: token.parse().ok(),
                labels,
                line: &lines[index].text,
            });
        }
    }
    numbers
}
