//! `test --solution`: the mazes of a script or a recording, played on a student's solution too.

use super::{Case, CaseResult, Effort, Submission};
use crate::base::code::ErrorCode;
use crate::base::grid::{Coord, Direction};
use crate::base::problem::Problem;
use crate::base::words::{brief, joined};
use crate::interp::Interpreter;
use crate::maze::{Maze, Part, Player};
use crate::session::{Action, Entry, Moves};
use crate::testing::{StepCheck, Verdict};

/// Once a list has so many moves a new one begins, so that a long game takes linear time.
const LONGEST_LIST: usize = 32;

/// Moves that were made in turn, one after the other.
struct MoveList {
    start: Maze,
    moves: Vec<Direction>,
    end: Maze,
}

/// A solution's functions remember nothing, so each step is asked as the list of the moves so far.
pub struct SolutionCheck<S> {
    solution: S,
    list: Option<MoveList>,
}

impl<S> SolutionCheck<S> {
    pub fn new(solution: S) -> Self {
        Self {
            solution,
            list: None,
        }
    }

    fn list_to(&mut self, before: &Maze, moves: &[Direction], after: &Maze) -> Case {
        let earlier = self
            .list
            .take()
            .filter(|list| list.end == *before && list.moves.len() < LONGEST_LIST);
        let (start, earlier) = earlier.map_or_else(
            || (before.clone(), Vec::new()),
            |list| (list.start, list.moves),
        );
        let moves = [&earlier, moves].concat();
        let case = as_in_the_exercise(&start, start.turn(), moves.clone(), true);
        self.list = Some(MoveList {
            start,
            moves,
            end: after.clone(),
        });
        case
    }
}

impl<S: Submission> StepCheck for SolutionCheck<S> {
    const NEEDS: &str = "move in a maze";

    fn check(&mut self, interpreter: &Interpreter) -> Option<Result<(), Verdict>> {
        let Entry {
            action: Action::MazeMoves(moves, player),
            ..
        } = interpreter.journal().last()?
        else {
            return None;
        };
        let session = interpreter.session().before_last_step();
        let before = session
            .maze()
            .filter(|maze| !maze.is_solved() && !moves.as_slice().is_empty())?;
        let mover = player.unwrap_or(before.turn());
        let is_in_turn = player.is_none() || before.players().count() == 1;
        let mut cases = Vec::new();
        // No part lets one player among others make several moves, so those are asked one by one.
        if matches!(moves, Moves::One(_)) || !is_in_turn {
            let mut maze = before.clone();
            for &way in moves.as_slice() {
                if !maze.is_solved() {
                    cases.push(as_in_the_exercise(&maze, mover, vec![way], false));
                    maze.play(&[way], Some(mover)).ok()?;
                }
            }
        }
        if is_in_turn {
            cases.push(self.list_to(before, moves.as_slice(), interpreter.session().maze()?));
        }
        Some(
            cases
                .iter()
                .try_for_each(|case| judge(&self.solution, case)),
        )
    }
}

/// The same position as the exercise would set it: with a wall all round, and with the players
/// numbered from 1, beginning with `mover`. The case's name says what that has changed.
fn as_in_the_exercise(maze: &Maze, mover: Player, moves: Vec<Direction>, is_list: bool) -> Case {
    let has_many_players = maze.players().count() > 1;
    let part = Part::ALL[usize::from(is_list) + 2 * usize::from(has_many_players)];
    let mut case = Case::new(format!("part {}", part.number()), part, maze, moves);
    let players = case.pieces.players.clone();
    let first = maze.players().position(|(player, _)| player == mover);
    case.pieces.players.rotate_left(first.unwrap_or_default());
    case.pieces.renumber();
    if case.pieces.players != players {
        case.name += &format!(", with player {mover} numbered 1");
    }
    if case
        .cells()
        .any(|cell| case.is_border(cell) && case.is_floor(cell))
    {
        case.name += ", with a wall added all round";
        let wall = vec![vec![false; case.size().1 + 2]];
        let rows = case
            .floor
            .iter()
            .map(|row| [&[false], &row[..], &[false]].concat());
        case.floor = [wall.clone(), rows.collect(), wall].concat();
        let players = case.pieces.players.iter_mut().map(|(_, at)| at);
        for at in players.chain(&mut case.pieces.goal) {
            *at = Coord::new(at.row + 1, at.col + 1);
        }
    }
    case
}

fn judge(solution: &impl Submission, case: &Case) -> Result<(), Verdict> {
    let run = solution.run(case, Effort::Full);
    if run.result.is_right_for(case) {
        return Ok(());
    }
    let what = run
        .result
        .error_message()
        .map_or("gives another maze".into(), |why| {
            format!("gives no maze: {why}")
        });
    let moves = joined(Case::letters(&case.moves), ",");
    let asked = format!(
        "it was given {}: the maze {} and the moves {}",
        case.name,
        brief(&case.rows().join(" "), 400),
        brief(&moves, 200)
    );
    let mut problem =
        Problem::new(ErrorCode::Expectation, format!("the solution {what}")).with_help(asked);
    problem.trail.extend(run.source_line);
    if let CaseResult::Maze(rows) = &run.result {
        problem = problem.with_boards(case.expected(), rows.clone());
    }
    let doubt = match case.ruling() {
        Some(ruling) => format!("the exercise does not say what {ruling} does"),
        None if run.is_doubtful => {
            "that may be the fault of gridplay's engine, so try `--node`".into()
        }
        None => return Err(Verdict::Failed(problem)),
    };
    problem.message += &format!(", but {doubt}");
    Err(Verdict::Undecided(problem))
}
