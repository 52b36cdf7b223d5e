//! The one judge of tasks. `verdict` judges a try while it is played, and `task_mark` plays a
//! hand-in's tries again through that same function.

use serde::{Deserialize, Serialize};

use super::hand_in::Try;
use super::permission::Permission;
use super::prediction::Prediction;
use super::prepare::PreparedTask;
use crate::base::budget::UNWATCHED;
use crate::base::limits::TRY_STEPS;
use crate::base::words::counted;
use crate::interp::{Frontend, Intent, Interpreter, Unwatched, Watcher};
use crate::session::{Action, Entry, GameKind, Games, Moves, Session, StepRole};
use crate::space::Solver;
use crate::space::check_proper;
use crate::view::narrate;

/// How a try stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Undecided,
    /// The goal was reached, after this many moves.
    Met(usize),
    /// The try has failed, and this says how.
    Missed(String),
}

/// How a task has ended. The better results come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TaskResult {
    Solved,
    /// Solved after a hint, a search, or a look at the solution.
    Helped,
    /// The first answer to a prediction was wrong.
    Wrong,
    Shown,
    Skipped,
}

impl TaskResult {
    pub fn earns_point(self) -> bool {
        matches!(self, Self::Solved | Self::Helped)
    }

    /// The role of the note that ends a try with this result.
    pub fn role(self) -> StepRole {
        match self {
            Self::Solved => StepRole::Solved,
            Self::Helped => StepRole::Helped,
            Self::Wrong => StepRole::Wrong,
            Self::Shown => StepRole::Shown,
            Self::Skipped => StepRole::Skipped,
        }
    }
}

/// What a hand-in's tries at one task come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TaskMark {
    /// The best result of any try. There is none until a try has ended the task.
    pub result: Option<TaskResult>,
    /// The tries up to the best one, or all of them if there is no result.
    pub tries: usize,
    /// The moves of the best try.
    pub moves: usize,
}

impl TaskMark {
    pub fn earns_point(self) -> bool {
        self.result.is_some_and(TaskResult::earns_point)
    }
}

/// Judges a try after a step. `interpreter` is the task's starting session with the try's steps
/// applied.
pub fn verdict(task: &PreparedTask, interpreter: &Interpreter, watcher: &dyn Watcher) -> Verdict {
    if let Some(moves) = met_within_last_list(task, interpreter, watcher) {
        return Verdict::Met(moves);
    }
    let (moves, allowed) = (task.moves_made(interpreter), task.moves_allowed());
    if goal_holds(task, interpreter, watcher) {
        return if moves <= allowed {
            Verdict::Met(moves)
        } else {
            Verdict::Missed(format!(
                "That reaches the goal, but in {}, and the task allows {allowed}.",
                counted(moves, "move")
            ))
        };
    }
    let games = interpreter.session().games();
    let is_out_of_moves = moves >= allowed.max(1);
    // The end of a game does not end a try if the task's solution begins another game too.
    let may_begin_again =
        task.permits(Permission::Replacing) || task.permits(Permission::Restarting);
    let (_, ending) = narrate::status(games, games.last_used);
    let ending = ending.filter(|_| moves > 0 && (is_out_of_moves || !may_begin_again));
    match ending {
        Some(ending) if games.last_used == GameKind::Maze => {
            Verdict::Missed(format!("{ending} That is not the goal."))
        }
        Some(ending) if !is_out_of_moves || games.space.game.board().user().is_none() => {
            Verdict::Missed(format!("The game ended short of the goal. {ending}"))
        }
        _ if is_out_of_moves
            && task.needs_dictation()
            && let Some(turn) = &games.space.last_turn
            && let Err(foul) = check_proper(&turn.board, &turn.steps) =>
        {
            Verdict::Missed(format!("That turn is legal, but not proper: {foul}."))
        }
        _ if is_out_of_moves => Verdict::Missed(format!(
            "That did not do it within {}.",
            counted(allowed, "move")
        )),
        _ if interpreter.journal().entries().len() - task.first_step() >= TRY_STEPS => {
            Verdict::Missed(format!("A try is limited to {TRY_STEPS} commands."))
        }
        _ => Verdict::Undecided,
    }
}

/// A goal that cannot be judged yet, such as one about a maze before there is a maze, does not
/// hold.
fn goal_holds(task: &PreparedTask, interpreter: &Interpreter, watcher: &dyn Watcher) -> bool {
    task.evaluated
        .is_met(interpreter, &task.start, &mut Silent(watcher))
        .unwrap_or(false)
}

/// `maze moves` makes several moves in one step. If the goal held after an earlier one of them,
/// returns the moves up to there.
fn met_within_last_list(
    task: &PreparedTask,
    interpreter: &Interpreter,
    watcher: &dyn Watcher,
) -> Option<usize> {
    let last = interpreter
        .journal()
        .entries()
        .iter_from(task.first_step())
        .next_back()?;
    let Entry {
        action: Action::MazeMoves(Moves::List(list), player),
        refused: false,
        ..
    } = last
    else {
        return None;
    };
    let (_, earlier) = list.split_last()?;
    let mut copy = interpreter.checkpoint();
    copy.apply(Action::Undo(1), drop).ok()?;
    let made = task.moves_made(&copy);
    for (moves, &direction) in (made + 1..=task.moves_allowed()).zip(earlier.iter().take(TRY_STEPS))
    {
        copy.apply(Action::MazeMoves(Moves::One(direction), *player), drop)
            .ok()?;
        if goal_holds(task, &copy, watcher) {
            return Some(moves);
        }
    }
    None
}

/// Marks one task by playing its tries again. Only the help that a try admits to is taken on trust.
pub fn task_mark<'a>(task: &PreparedTask, tries: impl Iterator<Item = &'a Try>) -> TaskMark {
    let tries =
        tries.filter(|a_try| !a_try.is_untouched() && starts_from_task_position(task, a_try));
    if let Some(prediction) = &task.prediction {
        return first_answer(prediction, tries);
    }
    let mut best = TaskMark::default();
    let mut solver = Solver::default();
    let mut had_help = false;
    for (count, a_try) in (1..).zip(tries) {
        had_help |= has_help(a_try);
        let (is_met, moves) = play_again(task, a_try, &mut solver);
        // A try that ended as solved stays so, even if merging has put another tab's hint before
        // it.
        let is_helped = has_help(a_try) || (had_help && !a_try.has(StepRole::Solved));
        let result = match (is_met, is_helped) {
            (true, false) => Some(TaskResult::Solved),
            (true, true) => Some(TaskResult::Helped),
            (false, _) => [TaskResult::Shown, TaskResult::Skipped]
                .into_iter()
                .find(|result| a_try.has(result.role())),
        };
        if best
            .result
            .is_none_or(|best| result.is_some_and(|result| result < best))
        {
            best = TaskMark {
                result,
                tries: count,
                moves,
            };
        }
        if best.result == Some(TaskResult::Solved) {
            break;
        }
    }
    best
}

/// The first answer decides a prediction, unless it was played out before that.
fn first_answer<'a>(prediction: &Prediction, tries: impl Iterator<Item = &'a Try>) -> TaskMark {
    let mut mark = TaskMark::default();
    let mut had_help = false;
    for a_try in tries {
        mark.tries += 1;
        had_help |= a_try.has(StepRole::Help);
        let has_played = a_try
            .actions(StepRole::Play)
            .any(|action| action.game().is_some());
        let result = match a_try.answer().map(|answer| prediction.is_right(answer)) {
            _ if has_played || a_try.has(StepRole::Shown) => TaskResult::Shown,
            Some(Some(true)) if had_help => TaskResult::Helped,
            Some(Some(true)) => TaskResult::Solved,
            Some(_) => TaskResult::Wrong,
            None => {
                mark.result = mark
                    .result
                    .or(a_try.has(StepRole::Skipped).then_some(TaskResult::Skipped));
                continue;
            }
        };
        return TaskMark {
            result: Some(result),
            ..mark
        };
    }
    mark
}

pub fn has_help(a_try: &Try) -> bool {
    [StepRole::Help, StepRole::Helped, StepRole::Shown]
        .into_iter()
        .any(|role| a_try.has(role))
}

/// Whether the try was made from the task's own position, in each game that the try or the task's
/// solution plays.
pub fn starts_from_task_position(task: &PreparedTask, a_try: &Try) -> bool {
    let mut session = Session::default();
    for action in a_try.actions(StepRole::Setup) {
        // A step that is refused leaves another position, and the comparison finds that.
        let _ = session.apply(action);
    }
    let mut played: Vec<GameKind> = a_try
        .actions(StepRole::Play)
        .filter_map(Action::game)
        .collect();
    played.extend(&task.games_played);
    if played.is_empty() {
        played = vec![GameKind::Space, GameKind::Maze];
    }
    played.dedup();
    played
        .into_iter()
        .all(|kind| is_same_position(kind, session.games(), task.start.session().games()))
}

fn is_same_position(kind: GameKind, a_try: &Games, other: &Games) -> bool {
    let space = |games: &Games| {
        (
            *games.space.game.board(),
            games.space.game.stage(),
            games.space.game.round(),
        )
    };
    let maze = |games: &Games| games.maze.as_ref().map(|maze| (maze.rows(), maze.turn()));
    match kind {
        GameKind::Space => space(a_try) == space(other),
        GameKind::Maze => maze(a_try) == maze(other),
    }
}

/// Plays the learner's commands against the lesson's own robots. Returns whether they meet the
/// goal, and the moves made.
fn play_again(task: &PreparedTask, a_try: &Try, solver: &mut Solver) -> (bool, usize) {
    let mut interpreter = task.start.checkpoint();
    // A goal that holds from the start is met by any command, even by one such as `show` that
    // leaves no step.
    if a_try.claims_goal()
        && let Verdict::Met(moves) = verdict(task, &interpreter, &Unwatched)
    {
        return (true, moves);
    }
    for action in a_try.actions(StepRole::Play) {
        let Some(action) = as_permitted(task, action, &interpreter, solver) else {
            continue;
        };
        // The rules may refuse the action. The try is judged after that too, as it was when it was
        // played.
        let _ = interpreter.apply(action, drop);
        if let Verdict::Met(moves) = verdict(task, &interpreter, &Unwatched) {
            return (true, moves);
        }
    }
    (false, task.moves_made(&interpreter))
}

/// The action as the task lets it be played. The robots' recorded steps give way to the strategy's,
/// unless the task lets them be dictated.
fn as_permitted(
    task: &PreparedTask,
    action: &Action,
    interpreter: &Interpreter,
    solver: &mut Solver,
) -> Option<Action> {
    if task.forbids(Intent::Act(action), interpreter).is_none() {
        return Some(action.clone());
    }
    let &Action::Round(user_move, _) = action else {
        return None;
    };
    let session = interpreter.session();
    let reply =
        session
            .strategy()
            .reply(session.game(), user_move, session.seed(), solver, UNWATCHED);
    Some(Action::Round(user_move, reply.unwrap_or_default().into()))
}

/// A front end that shows nothing, for working out a goal.
pub struct Silent<'a>(pub &'a dyn Watcher);

impl Watcher for Silent<'_> {
    fn is_interrupted(&self) -> bool {
        self.0.is_interrupted()
    }
}

impl Frontend for Silent<'_> {}
