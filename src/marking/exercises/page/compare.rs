//! Compares what a page shows with the game as it should be.

use std::collections::BTreeSet;

use super::fault::{self, Fault};
use super::profile::Profile;
use super::snapshot::Snapshot;
use super::status::{Source, value_of};
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::words::{brief, joined};
use crate::lang::{Arg, Cond, Constants, Counter, Expr, ExprKind, Function, Pair, cell_at};
use crate::space::{Board, Cell, Cells, Game, Glyph, Outcome, Stage};

/// One thing on which a page and the session can agree or differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    /// Whether the game is over.
    Stage,
    Outcome,
    /// Whether the robots' turns were correct.
    Turns,
    Board,
    Cell(Cell),
    Ship,
    Counter(Counter),
    /// How many cells of the board show a glyph.
    Number(Glyph),
    /// That a step which the rules accept has brought up no error.
    NoError,
}

impl Aspect {
    pub const ALL: [Self; 7] = [
        Self::Turns,
        Self::Outcome,
        Self::Board,
        Self::NoError,
        Self::Counter(Counter::Round),
        Self::Counter(Counter::Mines),
        Self::Counter(Counter::Robots),
    ];

    /// What an expectation is about.
    pub fn of(cond: &Cond) -> Vec<Self> {
        match cond {
            Cond::Stage(_) => vec![Self::Stage],
            Cond::Outcome(_) => vec![Self::Outcome],
            Cond::Count(counter, ..) => vec![Self::Counter(*counter)],
            Cond::User(_) => vec![Self::Ship],
            Cond::Cell(at, _) => vec![constant_cell(at).map_or(Self::Board, Self::Cell)],
            Cond::Compare(left, ..) if let Some(glyph) = counted_glyph(left) => {
                vec![Self::Number(glyph)]
            }
            Cond::Board(_) => vec![Self::Board, Self::NoError],
            Cond::BoxedIn | Cond::Value(_) => vec![Self::Board],
            Cond::Proper | Cond::Correct => vec![Self::Turns],
            Cond::Compare(..) | Cond::True(_) => Self::ALL.into(),
            Cond::Not(inner) => Self::of(inner),
            Cond::All(parts) | Cond::Any(parts) => parts.iter().flat_map(Self::of).collect(),
            Cond::MazeSolved
            | Cond::MazeTurn(_)
            | Cond::MazeWinner(_)
            | Cond::MazePlayer(..)
            | Cond::MazeBoard(_) => Vec::new(),
        }
    }
}

fn constant_cell(at: &Pair) -> Option<Cell> {
    cell_at(at.evaluate(&mut Constants).ok()?).ok()
}

/// The glyph in `len(cells(GLYPH))`.
fn counted_glyph(value: &Expr) -> Option<Glyph> {
    let argument = |value, function| match value {
        &Expr {
            kind: ExprKind::Call(ref call),
            ..
        } if call.built_in == Some(function) => call.arguments.first(),
        _ => None,
    };
    argument(argument(value, Function::Len)?, Function::Cells)?
        .evaluate_as(&mut Constants)
        .ok()
}

/// Why a page is not known to agree with the session.
#[derive(Clone, Debug)]
pub enum Finding {
    Wrong(Problem),
    /// A whole sentence that says what could not be read or done.
    Unknown(String),
    /// The game should be over, and the page has said this, which may or may not mean that it is.
    UnclearEnding(String),
    /// The game should go on, and the page's words name this outcome.
    EarlyOutcome(Outcome),
}

pub fn failure(fault: Fault, message: impl std::fmt::Display) -> Problem {
    let mut problem = Problem::new(ErrorCode::Expectation, message);
    problem.fault = Some(fault);
    problem
}

pub fn wrong(fault: Fault, message: impl std::fmt::Display) -> Finding {
    Finding::Wrong(failure(fault, message))
}

/// A page as it is after a step.
#[derive(Clone, Default)]
pub struct Seen {
    pub snapshot: Snapshot,
    /// The outcome that the page has announced, in this step or before.
    pub outcome: Option<Outcome>,
    /// What it said when it announced that outcome.
    pub announcement: Vec<String>,
    /// What it said that was new, in the last step that the rules accepted.
    pub news: Vec<String>,
    /// The error that it showed in that step.
    pub needless_error: Option<String>,
    /// The first of its robots' turns that was not correct.
    pub foul: Option<Finding>,
    /// Whether the ship has moved again since that turn.
    pub is_foul_old: bool,
}

pub fn outcome_words(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::User => "the user wins",
        Outcome::Computer => "the computer wins",
        Outcome::Draw => "it is a draw",
    }
}

/// A page, and the game that it should show.
pub struct Comparison<'a> {
    pub profile: &'a Profile,
    pub seen: &'a Seen,
    pub game: &'a Game,
}

impl Comparison<'_> {
    pub fn check(&self, aspect: Aspect) -> Result<(), Finding> {
        let stage = self.game.stage();
        if aspect == Aspect::Turns {
            return self.seen.foul.clone().map_or(Ok(()), Err);
        }
        if let Some(told) = self.seen.outcome.filter(|_| stage != Stage::End) {
            return Err(Finding::EarlyOutcome(told));
        }
        // The exercise asks for no grid at the end, and pages draw a wreck in many ways.
        let is_board_over =
            stage == Stage::End && (!self.shows_pieces() || self.game.board().user().is_none());
        match aspect {
            Aspect::Turns => Ok(()),
            // A ship that is gone shows that the game has ended, whatever the page says about it.
            Aspect::Stage
                if stage == Stage::End
                    && self.game.board().user().is_none()
                    && self.ships().is_empty() =>
            {
                Ok(())
            }
            Aspect::Stage => self.ending(false),
            Aspect::Outcome => self.ending(true),
            Aspect::NoError => self.seen.needless_error.as_ref().map_or(Ok(()), |line| {
                Err(wrong(
                    fault::NEEDLESS_ERROR,
                    format!(
                        "this step is allowed, but the page shows the error {}",
                        said([line])
                    ),
                ))
            }),
            Aspect::Counter(counter) if stage == Stage::Play => self.counter(counter),
            Aspect::Counter(Counter::Round) => self.ending(false),
            _ if is_board_over => self.ending(true),
            Aspect::Board | Aspect::Counter(_) => self.cells(Cells::ALL),
            Aspect::Cell(cell) => self.cells(Some(cell).into()),
            Aspect::Number(glyph) => self.number(glyph),
            Aspect::Ship => self.ship(),
        }
    }

    /// What has to be compared for an expectation. A choice of cells of which one is as expected
    /// needs nothing more, even if the session's robots stand elsewhere.
    pub fn aspects_of(&self, cond: &Cond) -> Vec<Aspect> {
        let is_shown = |part: &Cond| {
            matches!(part, Cond::Cell(at, Arg::Written(glyph))
                if constant_cell(at).is_some_and(|cell| self.showing(*glyph).contains(cell))
                    && self.profile.looks.confused_with(*glyph).is_none())
        };
        match cond {
            Cond::All(parts) => parts
                .iter()
                .flat_map(|part| self.aspects_of(part))
                .collect(),
            Cond::Any(parts) if self.seen.outcome.is_none() && parts.iter().any(is_shown) => {
                Vec::new()
            }
            _ => Aspect::of(cond),
        }
    }

    pub fn showing(&self, glyph: Glyph) -> Cells {
        let looks = self.seen.snapshot.all_looks();
        looks
            .filter(|(_, look)| self.profile.looks.read(look).likely.contains(&glyph))
            .map(|(cell, _)| cell)
            .collect()
    }

    /// The cells in which the page shows the ship.
    pub fn ships(&self) -> Cells {
        self.showing(Glyph::User)
            | (self.showing(Glyph::UserOnMine) - self.showing(Glyph::ActiveMine))
    }

    fn number(&self, glyph: Glyph) -> Result<(), Finding> {
        let expected: Cells = Cells::ALL
            .iter()
            .filter(|&cell| self.game.board().glyph(cell) == glyph)
            .collect();
        match self.showing(glyph) {
            shown if shown.len() == expected.len() => Ok(()),
            shown => self.cells(shown | expected),
        }
    }

    /// Only the ship's place is compared, and not whether a mine is shown under it.
    fn ship(&self) -> Result<(), Finding> {
        let (shown, expected) = (self.ships(), Cells::from(self.game.board().user()));
        if shown == expected {
            Ok(())
        } else {
            self.cells(shown | expected)
        }
    }

    /// Whether a grid is in view that has not been wiped.
    pub fn shows_pieces(&self) -> bool {
        self.seen
            .snapshot
            .all_looks()
            .any(|(_, look)| !self.profile.looks.read(look).likely.contains(&Glyph::Empty))
    }

    fn ending(&self, names_winner: bool) -> Result<(), Finding> {
        let Some(expected) = self.game.outcome() else {
            return Ok(());
        };
        let expected_words = outcome_words(expected);
        match self.seen.outcome {
            Some(told) if told == expected || !names_winner => Ok(()),
            Some(told) => Err(wrong(
                fault::WRONG_OUTCOME,
                format!(
                    "by the rules {expected_words}, but the page says that {}: {}",
                    outcome_words(told),
                    said(&self.seen.announcement)
                ),
            )),
            None if !self.seen.news.is_empty() => {
                Err(Finding::UnclearEnding(said(&self.seen.news)))
            }
            None if self.seen.snapshot.has_canvas => Err(Finding::Unknown(
                "No outcome was found. It may be drawn on the page's canvas.".into(),
            )),
            None => Err(wrong(
                fault::NO_OUTCOME,
                format!(
                    "the game should be over and {expected_words}, but the page shows no outcome"
                ),
            )),
        }
    }

    fn counter(&self, counter: Counter) -> Result<(), Finding> {
        let what = match counter {
            Counter::Round => "the round",
            Counter::Mines => "the number of inactive mines",
            Counter::Robots => "the number of robots",
        };
        let (source, expected) = (
            &self.profile.status[counter as usize],
            value_of(counter, self.game),
        );
        let wrong = |message| wrong(fault::of_counter(counter), message);
        match source.read(counter, &self.seen.snapshot) {
            Some(Some(shown)) if shown == expected => Ok(()),
            Some(Some(shown)) => Err(wrong(format!(
                "{what} should be {expected}, but the page shows {shown}"
            ))),
            Some(None) => Err(wrong(format!(
                "{what} should be {expected}, but the page shows no number for it"
            ))),
            None if *source == Source::Absent => Err(wrong(format!(
                "{what} should be {expected}, but the page does not show it"
            ))),
            None => Err(Finding::Unknown(format!(
                "In the page's text, {what} was not found."
            ))),
        }
    }

    fn cells(&self, cells: Cells) -> Result<(), Finding> {
        let (board, looks) = (self.game.board(), &self.profile.looks);
        if !self.seen.snapshot.has_grid() {
            return Err(Finding::Unknown(
                "The grid was no longer found, although the game is not over.".into(),
            ));
        }
        let holds = |cell: Cell| {
            looks
                .read_cell(&self.seen.snapshot, cell)
                .is(board.glyph(cell))
        };
        if let Some(cell) = cells.iter().find(|&cell| holds(cell) == Some(false)) {
            let expected = board.glyph(cell);
            let shown = looks
                .read_cell(&self.seen.snapshot, cell)
                .glyph(expected)
                .map_or("something else", Glyph::description);
            return Err(self.with_boards(
                fault::CELL,
                format!(
                    "{cell} should hold {}, but the page shows {shown} there",
                    expected.description()
                ),
                board,
            ));
        }
        if let Some((glyph, other)) = cells
            .iter()
            .find_map(|cell| Some((board.glyph(cell), looks.confused_with(board.glyph(cell))?)))
        {
            return Err(wrong(
                fault::DRAWN_ALIKE,
                format!(
                    "the page draws {} just as it draws {}",
                    glyph.description(),
                    other.description()
                ),
            ));
        }
        match cells.iter().find(|&cell| holds(cell).is_none()) {
            Some(cell) => Err(unknown_look(cell)),
            None => Ok(()),
        }
    }

    /// A difference, with the expected board beside the page's. A cell that cannot be read is a
    /// `?`.
    pub fn with_boards(&self, fault: Fault, message: String, expected: &Board) -> Finding {
        let symbol = |cell| {
            self.profile
                .looks
                .read_cell(&self.seen.snapshot, cell)
                .glyph(expected.glyph(cell))
                .map_or('?', Glyph::symbol)
        };
        let symbols: Vec<char> = Cells::ALL.iter().map(symbol).collect();
        let rows = expected.rows();
        let shown = symbols.chunks(rows.len()).map(String::from_iter).collect();
        Finding::Wrong(failure(fault, message).with_boards(rows, shown))
    }
}

pub fn unknown_look(cell: Cell) -> Finding {
    Finding::Unknown(format!(
        "The cell {cell} looks unlike any that the page showed while it was learned."
    ))
}

/// Lines of a page, as a message quotes them. One that is also in an `alert()` is quoted once.
pub fn said<'a>(lines: impl IntoIterator<Item = &'a String>) -> String {
    let mut seen = BTreeSet::new();
    let lines = lines.into_iter().filter(|&line| seen.insert(line));
    format!("\"{}\"", brief(&joined(lines, " / "), 160))
}
