//! Why an expectation failed, and what would be true in its place.

use super::conditions::normalized_maze_rows;
use super::{Run, Stop};
use crate::base::code::ErrorCode;
use crate::base::grid::Coord;
use crate::base::problem::{Problem, redrawn};
use crate::base::words::{brief, quoted};
use crate::lang::{Arg, Comparison, Cond, Expr, Pair, Scope, Stmt};
use crate::session::Picture;
use crate::space::{self, Glyph, proper_turn_by, spell_turn};

/// A failed expectation.
pub struct Mismatch {
    pub problem: Problem,
    /// What the expectation should say to pass, where there is exactly one such thing.
    pub correction: Option<Correction>,
}

/// What `test --update` writes in place of the condition of an `expect`, or the code of an `expect
/// error`.
pub enum Correction {
    Cond(Cond),
    Code(ErrorCode),
}

fn failed_expectation(message: String) -> Problem {
    Problem::new(ErrorCode::Expectation, message)
}

impl Mismatch {
    pub(super) fn wrong_error_code(code: ErrorCode, refusal: &Problem) -> Self {
        let problem = failed_expectation(format!(
            "expected the error `{code}`, but it is `{}`: {}",
            refusal.code(),
            refusal.message
        ));
        Self {
            problem,
            correction: Some(Correction::Code(refusal.code())),
        }
    }

    pub(super) fn no_error(code: Option<ErrorCode>, command: &Stmt) -> Problem {
        let expected = code.map_or_else(|| "an error".into(), |code| format!("the error `{code}`"));
        let mut problem = failed_expectation(format!(
            "expected {expected}, but {} was accepted",
            quoted(&command.to_string())
        ));
        problem.invalidates_games = true;
        problem
    }

    /// A mismatch where `actual` is the true condition of the same form, such as `round 3` for
    /// `round 2`.
    fn corrected(expected: &Cond, actual: Cond) -> Self {
        let problem = failed_expectation(format!("expected `{expected}`, but found `{actual}`"));
        Self {
            problem,
            correction: Some(Correction::Cond(actual)),
        }
    }

    /// A mismatch that has no single correction. `found` ends the sentence "expected ..., but".
    fn uncorrectable(expected: &Cond, found: impl std::fmt::Display) -> Self {
        Self {
            problem: failed_expectation(format!(
                "expected `{}`, but {found}",
                brief(&expected.to_string(), 120)
            )),
            correction: None,
        }
    }

    fn with_boards(self, expected: Vec<String>, actual: Vec<String>) -> Self {
        Self {
            problem: self.problem.with_boards(expected, actual),
            ..self
        }
    }

    fn of_pictures(
        what: &str,
        expected: Vec<String>,
        actual: Vec<String>,
        correction: Cond,
    ) -> Self {
        let problem = failed_expectation(format!("the {what} is not as expected"))
            .with_boards(expected, actual);
        Self {
            problem,
            correction: Some(Correction::Cond(correction)),
        }
    }
}

fn number(value: impl TryInto<i64>) -> Expr {
    Expr::constant(value.try_into().unwrap_or(i64::MAX))
}

fn pair(at: Coord) -> Pair {
    Pair(number(at.row), Some(number(at.col)))
}

fn abbreviated(cond: &Cond) -> String {
    brief(&cond.to_string(), 200).into_owned()
}

impl Run<'_> {
    /// Evaluates `cond`, and returns the mismatch if it is false.
    pub(super) fn check(&mut self, cond: &Cond) -> Result<Option<Mismatch>, Stop> {
        let (holds, pinned) = self.evaluate_and_pin(cond)?;
        if holds {
            Ok(None)
        } else {
            self.explain(cond, &pinned).map(Some)
        }
    }

    /// Explains why `written` is false. `cond` is its pinned copy from [`Self::evaluate_and_pin`].
    #[cold]
    pub(super) fn explain(&mut self, written: &Cond, cond: &Cond) -> Result<Mismatch, Stop> {
        let game = *self.interpreter.state.session.game();
        Ok(match cond {
            Cond::Stage(_) => Mismatch::corrected(cond, Cond::Stage(Arg::Written(game.stage()))),
            Cond::Outcome(_) => {
                let mut mismatch =
                    Mismatch::corrected(cond, Cond::Outcome(Arg::Written(game.outcome())));
                mismatch.problem.position = game.board().rows();
                mismatch
            }
            Cond::Value(_) => Mismatch::corrected(
                cond,
                Cond::Value(Arg::Written(
                    self.interpreter.analysis(&|| self.frontend.watch())?.value,
                )),
            ),
            Cond::BoxedIn | Cond::MazeSolved => {
                Mismatch::corrected(cond, Cond::Not(Box::new(cond.clone())))
            }
            Cond::Not(inner) if matches!(**inner, Cond::BoxedIn | Cond::MazeSolved) => {
                Mismatch::corrected(cond, (**inner).clone())
            }
            Cond::Not(inner) if let Cond::True(value) = &**inner => {
                Mismatch::uncorrectable(written, format!("it gives {value}"))
            }
            Cond::Not(inner) => {
                Mismatch::uncorrectable(written, format!("`{}` is true", abbreviated(inner)))
            }
            Cond::Count(counter, comparison, _) => {
                let mut mismatch = Mismatch::corrected(
                    cond,
                    Cond::Count(*counter, Comparison::Equal, number(self.counter(*counter)?)),
                );
                if *comparison != Comparison::Equal {
                    mismatch.correction = None;
                }
                mismatch
            }
            Cond::Compare(left, how, right) => {
                let (found, wanted) = (left.evaluate(self)?.shown(), right.evaluate(self)?.shown());
                let actual = Cond::Compare(left.clone(), *how, left.clone());
                Mismatch {
                    correction: (*how == Comparison::Equal).then_some(Correction::Cond(actual)),
                    ..Mismatch::uncorrectable(written, format!("{found} {how} {wanted} is false"))
                }
            }
            Cond::True(_) => Mismatch::uncorrectable(written, "it gives 0"),
            Cond::User(_) | Cond::Cell(..) | Cond::Board(_) => self.explain_board(cond)?,
            Cond::Proper | Cond::Correct => self.explain_foul(cond),
            Cond::MazeTurn(_) => {
                Mismatch::corrected(cond, Cond::MazeTurn(number(self.maze()?.turn().number())))
            }
            Cond::MazeWinner(_) => Mismatch::corrected(
                cond,
                Cond::MazeWinner(self.maze()?.winner().map(|winner| number(winner.number()))),
            ),
            Cond::MazePlayer(who, at) => {
                let player = self.player(who)?;
                let (row, col) = at.evaluate(self)?;
                let maze = self.maze()?;
                let actual = maze
                    .position(player)
                    .map_err(crate::session::Refusal::from)?;
                let vacated = if maze.goal() == Some(actual) {
                    'g'
                } else {
                    '-'
                };
                let expected = redrawn(
                    &maze.rows(),
                    &[
                        (Some(actual), vacated),
                        (Coord::from_numbers(row, col), player.symbol()),
                    ],
                );
                Mismatch::corrected(cond, Cond::MazePlayer(who.clone(), pair(actual)))
                    .with_boards(expected, maze.rows())
            }
            Cond::MazeBoard(drawing) => {
                let (expected, actual) = (
                    normalized_maze_rows(&*drawing.get(self)?),
                    self.maze()?.rows(),
                );
                Mismatch::of_pictures(
                    "maze",
                    expected,
                    actual.clone(),
                    Cond::MazeBoard(Picture::whole(actual).into()),
                )
            }
            Cond::All(pinned_parts)
                if let (Cond::All(parts), Some(failing)) = (written, pinned_parts.last()) =>
            {
                Mismatch {
                    correction: None,
                    ..self.explain(&parts[pinned_parts.len() - 1], failing)?
                }
            }
            Cond::All(_) | Cond::Any(_) if abbreviated(cond) == abbreviated(written) => {
                Mismatch::uncorrectable(written, "none of these holds")
            }
            Cond::All(_) | Cond::Any(_) => {
                Mismatch::uncorrectable(written, format!("`{}` is false", abbreviated(cond)))
            }
        })
    }

    fn explain_board(&mut self, cond: &Cond) -> Result<Mismatch, Stop> {
        let board = *self.interpreter.state.session.game().board();
        let rows = board.rows();
        Ok(match (cond, board.user()) {
            (Cond::User(at), user) => {
                let (row, col) = at.evaluate(self)?;
                let vacated = if user.is_some_and(|user| board.active_mines().contains(user)) {
                    '*'
                } else {
                    '.'
                };
                let expected = redrawn(
                    &rows,
                    &[
                        (user.map(space::Cell::coord), vacated),
                        (Coord::from_numbers(row, col), 'u'),
                    ],
                );
                match user {
                    Some(user) => Mismatch::corrected(cond, Cond::User(pair(user.coord()))),
                    None => Mismatch::uncorrectable(cond, "your ship is not on the board"),
                }
                .with_boards(expected, rows)
            }
            (Cond::Cell(at, glyph), _) => {
                let cell = self.cell(at)?;
                let expected = redrawn(&rows, &[(Some(cell.coord()), glyph.get(self)?.symbol())]);
                Mismatch::corrected(
                    cond,
                    Cond::Cell(at.clone(), Arg::Written(board.glyph(cell))),
                )
                .with_boards(expected, rows)
            }
            (Cond::Board(drawing), _) => {
                let picture = drawing.get(self)?;
                let correction = Cond::Board(cropped_like(&picture, &rows).into());
                match space::fill_picture(&picture.rows, picture.fill) {
                    Ok(glyphs) => {
                        let expected = glyphs
                            .chunks(rows.len())
                            .map(|row| row.iter().map(|glyph| glyph.symbol()).collect());
                        Mismatch::of_pictures("board", expected.collect(), rows, correction)
                    }
                    Err(error) => {
                        let mismatch =
                            Mismatch::of_pictures("board", picture.rows.clone(), rows, correction);
                        Mismatch {
                            problem: mismatch.problem.with_help(error),
                            ..mismatch
                        }
                    }
                }
            }
            _ => Mismatch::uncorrectable(cond, "it does not hold"),
        })
    }

    fn explain_foul(&self, cond: &Cond) -> Mismatch {
        let Some(turn) = &self.interpreter.state.session.games().space.last_turn else {
            return Mismatch::uncorrectable(cond, "the robots have had no turn yet");
        };
        let foul = super::conditions::referee_of(cond)(&turn.board, &turn.steps).err();
        let rule = foul.map(|foul| foul.rule().name());
        let foul = foul.map(|foul| foul.to_string()).unwrap_or_default();
        // Suggest a proper turn that keeps to the steps that were played where it can.
        let proper = proper_turn_by(&turn.board, |step| i64::from(!turn.steps.contains(&step)));
        let message = format!(
            "the robots' turn `{}` is legal but not {cond}: {foul}",
            spell_turn(&turn.steps)
        );
        let mut problem = failed_expectation(message)
            .with_help(format!("a {cond} turn is `robots {}`", spell_turn(&proper)));
        problem.rule = rule;
        Mismatch {
            problem,
            correction: None,
        }
    }
}

/// The board `rows` as a picture with the fill and the size of `old`, enlarged only where cells
/// other than the fill would be cut off.
fn cropped_like(old: &Picture, rows: &[String]) -> Picture {
    let Some(fill) = old.fill.map(Glyph::symbol) else {
        return Picture::whole(rows.to_vec());
    };
    let used = |row: &String| row.trim_end_matches(fill).len();
    let height = rows
        .iter()
        .rposition(|row| used(row) > 0)
        .map_or(0, |last| last + 1)
        .max(old.rows.len());
    let width = rows
        .iter()
        .map(used)
        .chain(old.rows.iter().map(|row| row.chars().count()))
        .max()
        .unwrap_or_default();
    Picture {
        fill: old.fill,
        rows: rows
            .iter()
            .take(height)
            .map(|row| row.chars().take(width.max(1)).collect())
            .collect(),
    }
}
