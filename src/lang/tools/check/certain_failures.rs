//! Finds statements that are certain to fail, whatever the state of the games and the variables.

use super::constant::{
    constant_argument, constant_cell, constant_count, constant_number, constant_value,
    optional_constant_count,
};
use crate::base::code::ErrorCode;
use crate::base::limits::UNDO;
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::lang::grammar::table::check_topic;
use crate::lang::lower::{parse_user_move, push_maze_directions};
use crate::lang::program::{
    Arg, Command, ComputedArgument, Cond, Control, Drawing, Expr, Goal, MazeCommand, Pair,
    SpaceCommand, Stmt, StmtKind, Template, TextPart, is_none,
};
use crate::maze::{self, Player};
use crate::session::{Action, Flaw, Refusal};
use crate::space::{self, Kind, LayoutError, SIDE};

/// Returns the error that the statement is certain to give, if there is one.
pub fn certain_failure(stmt: &Stmt, source: &Source) -> Result<(), Problem> {
    match &stmt.kind {
        StmtKind::Act(Action::Invalid(invalid)) => Err(invalid.flaw.refusal().into()),
        StmtKind::Act(_) | StmtKind::Move { .. } => Ok(()),
        StmtKind::Let(set) => constant_value(&set.1).map(drop),
        StmtKind::Template(template) => check_template(template),
        StmtKind::Command(command) => check_command(command, source),
        StmtKind::Control(control) => check_control(control),
    }
}

fn check_template(template: &Template) -> Result<(), Problem> {
    match template {
        Template::Place(_, at) | Template::Remove(at) => check_on_board(at),
        Template::Dictated(_, steps) => constant_argument(steps)?
            .iter()
            .flatten()
            .try_for_each(|(from, to)| check_on_board(from).and(check_on_board(to))),
        Template::MazeMovesAs(_, number) => check_player(number),
        Template::Undo(number) if constant_count(number)? > Some(UNDO) => {
            Err(Refusal::NothingToUndo(UNDO).into())
        }
        Template::Redo(number) if constant_count(number)? > Some(UNDO) => {
            Err(Refusal::NothingToRedo(UNDO).into())
        }
        Template::Undo(number) | Template::Redo(number) | Template::Seed(number) => {
            constant_number(number).map(drop)
        }
        Template::Strategy(strategy) => constant_argument(strategy).map(drop),
        Template::Note(text) => constant_argument(text).map(drop),
        Template::Layout(_) => Ok(()),
    }
}

fn check_command(command: &Command, source: &Source) -> Result<(), Problem> {
    match command {
        Command::Space(SpaceCommand::NewRandom {
            asteroids,
            mines,
            robots,
        }) => {
            let (asteroids, mines, robots) = (
                optional_constant_count(asteroids)?,
                optional_constant_count(mines)?,
                optional_constant_count(robots)?,
            );
            let objects = [asteroids, mines, robots]
                .into_iter()
                .flatten()
                .fold(0, usize::saturating_add);
            let error = match (mines, robots) {
                (Some(0), _) | (_, Some(0)) => LayoutError::Decided,
                _ if objects >= SIDE * SIDE => LayoutError::Crowded,
                _ => return Ok(()),
            };
            Err(space::Refusal::from(error).into())
        }
        Command::Space(SpaceCommand::NewPuzzle(moves)) => match optional_constant_count(moves)? {
            Some(moves) if !(1..=space::LONGEST_PUZZLE).contains(&moves) => {
                Err(space::no_puzzle(moves))
            }
            _ => Ok(()),
        },
        Command::Space(SpaceCommand::Autoplay(pilot, rounds)) => constant_argument(pilot)
            .and(optional_constant_count(rounds))
            .map(drop),
        Command::Maze(MazeCommand::BadLayout(_, error)) => {
            Err(Problem::from(error.fault.clone()).at(source, error.span.clone()))
        }
        Command::Maze(MazeCommand::New {
            rows,
            cols,
            players,
            ..
        }) => {
            // A number that is not known is taken to be one that fits.
            let (rows, cols) = (
                constant_count(rows)?.unwrap_or(SIDE),
                constant_count(cols)?.unwrap_or(SIDE),
            );
            Ok(maze::check_room(
                rows,
                cols,
                optional_constant_count(players)?.unwrap_or(1),
            )?)
        }
        Command::Maze(
            MazeCommand::MovesFrom(_, Some(number)) | MazeCommand::Solve(Some(number)),
        ) => check_player(number),
        Command::ComputedArgument(ComputedArgument::Move(way, _)) => check_words(
            way,
            |word| parse_user_move(word).is_some(),
            Flaw::ShipDirection,
        ),
        Command::ComputedArgument(ComputedArgument::Place(kind, at)) => {
            check_words(kind, |word| Kind::from_word(word).is_some(), Flaw::Kind)
                .and(check_on_board(at))
        }
        Command::ComputedArgument(ComputedArgument::MazeMoves { ways, .. }) => {
            ways.iter().try_for_each(|way| {
                check_words(
                    way,
                    |word| push_maze_directions(word, &mut Vec::new()).is_some(),
                    Flaw::MazeDirection,
                )
            })
        }
        Command::Help(Some(Arg::Written(topic))) => check_topic(topic),
        Command::Expect(cond) => check_expectation(cond),
        Command::Call(value) | Command::LetItem { value, .. } => constant_value(value).map(drop),
        Command::Print(parts) => parts
            .iter()
            .filter_map(TextPart::as_value)
            .try_for_each(|part| constant_value(part).map(drop)),
        Command::Space(
            SpaceCommand::Show
            | SpaceCommand::Status
            | SpaceCommand::Save(_)
            | SpaceCommand::Hint
            | SpaceCommand::Analyze
            | SpaceCommand::Solve
            | SpaceCommand::Review,
        )
        | Command::Maze(
            MazeCommand::Load(_)
            | MazeCommand::ComputedLayout(_)
            | MazeCommand::MovesFrom(_, None)
            | MazeCommand::Show
            | MazeCommand::Save(_)
            | MazeCommand::Hint
            | MazeCommand::Status
            | MazeCommand::Analyze
            | MazeCommand::Review
            | MazeCommand::Solve(None),
        )
        | Command::Record(_)
        | Command::RecordStop
        | Command::Help(None | Some(Arg::Computed(_)))
        | Command::Prompt(_)
        | Command::Tutorial
        | Command::Play
        | Command::Quit
        | Command::Define(_) => Ok(()),
    }
}

fn check_control(control: &Control) -> Result<(), Problem> {
    match control {
        Control::Repeat(times, _) => constant_number(times).map(drop),
        Control::For {
            first,
            last: Some(last),
            ..
        } => constant_number(first).and(constant_number(last)).map(drop),
        Control::For { first: list, .. } => match constant_value(list)? {
            Some(wrong) if wrong.as_list().is_none() => Err(wrong.type_error("a list")),
            _ => Ok(()),
        },
        Control::While(cond, _) | Control::ReturnCondition(cond) => constant_truth(cond).map(drop),
        Control::If { arms, .. } => arms
            .iter()
            .try_for_each(|(cond, _)| constant_truth(cond).map(drop)),
        Control::Task(task) => match &task.goal {
            Goal::Reach(cond) => optional_constant_count(&task.within).and(check_expectation(cond)),
            Goal::Predict(value) => constant_value(value).map(drop),
        },
        Control::Return(Some(result)) => constant_value(result).map(drop),
        Control::Return(None)
        | Control::Break
        | Control::Continue
        | Control::ExpectError(..)
        | Control::Source(_)
        | Control::Suppose(_)
        | Control::Test(..) => Ok(()),
    }
}

/// Fails if a constant word, or an item of a constant list, does not pass `is_valid`.
fn check_words(
    expr: &Expr,
    is_valid: fn(&str) -> bool,
    flaw: fn(String) -> Flaw,
) -> Result<(), Problem> {
    let Some(value) = expr.as_constant() else {
        return Ok(());
    };
    let items = value.as_list().unwrap_or(std::slice::from_ref(value));
    match items
        .iter()
        .find(|item| !item.as_text().is_some_and(is_valid))
    {
        Some(wrong) => Err(flaw(format!("{wrong:#}")).refusal().into()),
        None => Ok(()),
    }
}

fn check_expectation(cond: &Cond) -> Result<(), Problem> {
    if constant_truth(cond)? != Some(false) {
        return Ok(());
    }
    let mut problem = Problem::new(ErrorCode::Expectation, "this condition can never hold");
    if let Cond::Board(Drawing::Written(picture)) = cond {
        problem.help = space::fill_picture(&picture.rows, picture.fill)
            .err()
            .map(|error| error.to_string());
    }
    Err(problem)
}

/// Whether a condition holds, if that is the same in every position.
fn constant_truth(cond: &Cond) -> Result<Option<bool>, Problem> {
    let false_unless = |can_hold: bool| (!can_hold).then_some(false);
    Ok(match cond {
        Cond::Compare(left, comparison, right) => constant_value(left)?
            .zip(constant_value(right)?)
            .map(|(left, right)| comparison.holds(&left, &right))
            .transpose()?,
        // No counter is negative, so against a negative number each compares as 0 does.
        Cond::Count(_, comparison, number) => constant_number(number)?
            .filter(|&number| number < 0)
            .map(|number| comparison.holds(&0.into(), &number.into()))
            .transpose()?,
        Cond::User(at) => {
            constant_cell(at)?;
            false_unless(check_on_board(at).is_ok())
        }
        Cond::Cell(at, glyph) => {
            check_on_board(at)?;
            constant_argument(glyph)?;
            None
        }
        Cond::Stage(stage) => {
            constant_argument(stage)?;
            None
        }
        Cond::Outcome(outcome) => {
            constant_argument(outcome)?;
            None
        }
        Cond::True(number) => constant_number(number)?.map(|number| number != 0),
        Cond::Board(Drawing::Written(picture)) => {
            false_unless(space::fill_picture(&picture.rows, picture.fill).is_ok())
        }
        Cond::MazeWinner(Some(winner)) if winner.as_constant().is_some_and(is_none) => None,
        Cond::MazeTurn(number) | Cond::MazeWinner(Some(number)) => {
            constant_number(number)?;
            false_unless(check_player(number).is_ok())
        }
        Cond::MazePlayer(number, at) => {
            check_player(number)?;
            false_unless(
                constant_cell(at)?
                    .into_iter()
                    .flatten()
                    .all(|number| number > 0),
            )
        }
        Cond::MazeBoard(Drawing::Written(picture)) => false_unless(
            maze::emf::from_rows(picture.rows.iter().map(|row| (0, row.as_str()))).is_ok(),
        ),
        Cond::Not(inner) => constant_truth(inner)?.map(|holds| !holds),
        Cond::All(parts) => decided_by(false, parts)?,
        Cond::Any(parts) => decided_by(true, parts)?,
        Cond::BoxedIn
        | Cond::Board(Drawing::Computed { .. })
        | Cond::Proper
        | Cond::Correct
        | Cond::Value(_)
        | Cond::MazeSolved
        | Cond::MazeWinner(None)
        | Cond::MazeBoard(Drawing::Computed { .. }) => None,
    })
}

/// The truth of an `and` (`decisive` is false) or an `or` (true): one part with that value decides
/// the whole.
fn decided_by(decisive: bool, parts: &[Cond]) -> Result<Option<bool>, Problem> {
    let mut whole = Some(!decisive);
    for part in parts {
        match constant_truth(part)? {
            Some(holds) if holds == decisive => return Ok(Some(decisive)),
            Some(_) => {}
            None => whole = None,
        }
    }
    Ok(whole)
}

fn check_on_board(at: &Pair) -> Result<(), Problem> {
    let is_off = |number: i64| !(1..=SIDE as i64).contains(&number);
    match constant_cell(at)? {
        [Some(row), Some(col)] if is_off(row) || is_off(col) => {
            Err(Flaw::OffGrid(row, col).refusal().into())
        }
        [Some(number), None] | [None, Some(number)] if is_off(number) => Err(Problem::new(
            ErrorCode::OffGrid,
            format!("{number} is off the grid: rows and columns run from 1 to {SIDE}"),
        )),
        _ => Ok(()),
    }
}

fn check_player(number: &Expr) -> Result<(), Problem> {
    match constant_number(number)? {
        Some(number) if Player::new(number).is_none() => Err(Flaw::Player(number).refusal().into()),
        _ => Ok(()),
    }
}
