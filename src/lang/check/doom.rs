//! Why a statement has to fail, whatever the games and the variables are when it is reached.

use crate::base::code::ErrorCode;
use crate::base::limits::UNDO;
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::lang::table::known_topic;
use crate::lang::{
    Command, Cond, Constants, Control, Expr, MazeCommand, Operator, Pair, SpaceCommand, Stmt, StmtKind,
    Template, TextPart,
};
use crate::maze::{self, Player};
use crate::session::{Action, Flaw, Refusal};
use crate::space::{self, LayoutError, SIDE};

pub fn doom(stmt: &Stmt, source: &Source) -> Result<(), Problem> {
    match &stmt.kind {
        StmtKind::Act(Action::Invalid(invalid)) => Err(invalid.flaw.refusal().into()),
        StmtKind::Act(_) | StmtKind::Move { .. } => Ok(()),
        StmtKind::Template(template) => of_template(template),
        StmtKind::Command(command) => of_command(command, source),
        StmtKind::Control(control) => of_control(control),
    }
}

fn of_template(template: &Template) -> Result<(), Problem> {
    match template {
        Template::Place(_, at) | Template::Remove(at) => on_board(at),
        Template::Dictated(_, steps) => {
            steps.iter().try_for_each(|(from, to)| on_board(from).and(on_board(to)))
        }
        Template::MazeMovesAs(_, number) => player(number),
        Template::Undo(number) if count(number)? > Some(UNDO) => Err(Refusal::NothingToUndo(UNDO).into()),
        Template::Redo(number) if count(number)? > Some(UNDO) => Err(Refusal::NothingToRedo(UNDO).into()),
        Template::Undo(number) | Template::Redo(number) | Template::Seed(number) => known(number).map(drop),
    }
}

fn of_command(command: &Command, source: &Source) -> Result<(), Problem> {
    match command {
        Command::Space(SpaceCommand::NewRandom { asteroids, mines, robots }) => {
            let (asteroids, mines, robots) =
                (optional_count(asteroids)?, optional_count(mines)?, optional_count(robots)?);
            let objects = [asteroids, mines, robots].into_iter().flatten().fold(0, usize::saturating_add);
            let error = match (mines, robots) {
                (Some(0), _) | (_, Some(0)) => LayoutError::Decided,
                _ if objects >= SIDE * SIDE => LayoutError::Crowded,
                _ => return Ok(()),
            };
            Err(space::Refusal::from(error).into())
        }
        Command::Space(SpaceCommand::NewPuzzle(moves)) => match optional_count(moves)? {
            Some(moves) if !(1..=space::LONGEST_PUZZLE).contains(&moves) => Err(space::no_puzzle(moves)),
            _ => Ok(()),
        },
        Command::Space(SpaceCommand::Autoplay(_, rounds)) => optional_count(rounds).map(drop),
        Command::Maze(MazeCommand::BadLayout(_, error)) => {
            Err(Problem::from(error.fault.clone()).at(source, error.span.clone()))
        }
        Command::Maze(MazeCommand::New { size, players }) => {
            // A number that is not known is taken to be one that fits.
            let (rows, cols) = (count(&size.0)?.unwrap_or(SIDE), count(&size.1)?.unwrap_or(SIDE));
            Ok(maze::check_room(rows, cols, optional_count(players)?.unwrap_or(1))?)
        }
        Command::Maze(MazeCommand::MovesFrom(_, Some(number)) | MazeCommand::Solve(Some(number))) => {
            player(number)
        }
        Command::Help(Some(topic)) => known_topic(topic),
        Command::Expect(cond) => expected(cond),
        Command::Let(_, value) => known(value).map(drop),
        Command::Print(parts) => parts.iter().try_for_each(|part| match part {
            TextPart::Number(number) => known(number).map(drop),
            TextPart::Text(_) => Ok(()),
        }),
        _ => Ok(()),
    }
}

fn of_control(control: &Control) -> Result<(), Problem> {
    match control {
        Control::Repeat(times, _) => known(times).map(drop),
        Control::For { first, last, .. } => known(first).and(known(last)).map(drop),
        Control::While(cond, _) => truth(cond).map(drop),
        Control::If { arms, .. } => arms.iter().try_for_each(|(cond, _)| truth(cond).map(drop)),
        Control::Task(task) => optional_count(&task.within).and(expected(&task.goal)),
        Control::ExpectError(..) | Control::Source(_) => Ok(()),
    }
}

fn expected(cond: &Cond) -> Result<(), Problem> {
    if truth(cond)? != Some(false) {
        return Ok(());
    }
    let mut problem = Problem::new(ErrorCode::Expectation, "this condition can never hold");
    if let Cond::Board(picture) = cond {
        problem.help = space::fill_picture(&picture.rows, picture.fill).err().map(|error| error.to_string());
    }
    Err(problem)
}

/// Whether a condition holds, if that is the same in every position.
fn truth(cond: &Cond) -> Result<Option<bool>, Problem> {
    let false_unless = |can_hold: bool| (!can_hold).then_some(false);
    Ok(match cond {
        Cond::Compare(left, how, right) => {
            known(left)?.zip(known(right)?).map(|(left, right)| how.holds(left, right))
        }
        // No count is negative.
        Cond::Count(_, how, number) => {
            known(number)?.filter(|&number| number < 0).map(|number| how.holds(0, number))
        }
        Cond::User(at) => known(&at.0).and(known(&at.1)).map(|_| false_unless(on_board(at).is_ok()))?,
        Cond::Cell(at, _) => on_board(at).map(|()| None)?,
        Cond::Board(picture) => false_unless(space::fill_picture(&picture.rows, picture.fill).is_ok()),
        Cond::MazeTurn(number) | Cond::MazeWinner(Some(number)) => {
            known(number).map(|_| false_unless(player(number).is_ok()))?
        }
        Cond::MazePlayer(number, at) => {
            player(number)?;
            false_unless([known(&at.0)?, known(&at.1)?].into_iter().flatten().all(|number| number > 0))
        }
        Cond::MazeBoard(picture) => {
            false_unless(maze::emf::from_rows(picture.rows.iter().map(|row| (0, row.as_str()))).is_ok())
        }
        Cond::Not(inner) => truth(inner)?.map(|holds| !holds),
        Cond::All(parts) => decided_by(false, parts)?,
        Cond::Any(parts) => decided_by(true, parts)?,
        _ => None,
    })
}

/// The truth of parts of which one that is `decisive` settles the whole.
fn decided_by(decisive: bool, parts: &[Cond]) -> Result<Option<bool>, Problem> {
    let mut whole = Some(!decisive);
    for part in parts {
        match truth(part)? {
            Some(holds) if holds == decisive => return Ok(Some(decisive)),
            Some(_) => {}
            None => whole = None,
        }
    }
    Ok(whole)
}

/// The value of a number that has no variable in it.
fn known(number: &Expr) -> Result<Option<i64>, Problem> {
    let chain = match number {
        Expr::Number(number) => return Ok(Some(*number)),
        Expr::Variable(_) => return Ok(None),
        Expr::Chain(chain) => chain,
    };
    let mut value = known(&chain.0)?;
    for (operator, operand) in &chain.1 {
        value = match (value, operator, known(operand)?) {
            (Some(left), _, Some(right)) => Some(operator.apply(left, right)?),
            (None, Operator::Divide | Operator::Remainder, Some(0)) => {
                return Err(Problem::new(ErrorCode::Limit, "this divides by zero"));
            }
            _ => None,
        };
    }
    Ok(value)
}

fn count(number: &Expr) -> Result<Option<usize>, Problem> {
    let Some(value) = known(number)? else { return Ok(None) };
    Ok(Some(Expr::Number(value).count(&Constants)?.try_into().unwrap_or(usize::MAX)))
}

fn optional_count(number: &Option<Expr>) -> Result<Option<usize>, Problem> {
    number.as_ref().map_or(Ok(None), count)
}

fn on_board(at: &Pair) -> Result<(), Problem> {
    let is_off = |number: i64| !(1..=SIDE as i64).contains(&number);
    match (known(&at.0)?, known(&at.1)?) {
        (Some(row), Some(col)) if is_off(row) || is_off(col) => Err(Flaw::OffGrid(row, col).refusal().into()),
        (Some(number), None) | (None, Some(number)) if is_off(number) => Err(Problem::new(
            ErrorCode::OffGrid,
            format!("{number} is off the grid: rows and columns run from 1 to {SIDE}"),
        )),
        _ => Ok(()),
    }
}

fn player(number: &Expr) -> Result<(), Problem> {
    match known(number)? {
        Some(number) if Player::new(number).is_none() => Err(Flaw::Player(number).refusal().into()),
        _ => Ok(()),
    }
}
