//! Says in plain sentences what happened, and how things stand.

use crate::base::words::{counted, joined, quoted};
use crate::maze::Maze;
use crate::session::{Action, Effect, GameKind, Games};
use crate::space::{
    Cause, Event, Game, Hint, Mistake, MoveValue, Outcome, Reason, Review, Stage, UserMove, Value,
};

/// What an accepted action did, a sentence a line. A note is its own text.
/// `rewound` is what [`crate::session::Session::rewound_by`] gives.
pub fn action(
    action: &Action,
    effect: &Effect,
    games: &Games,
    rewound: Option<&Action>,
) -> Vec<String> {
    let commands =
        |count: u64, up_to: &str| match (count, rewound.map(|last| quoted(&last.label()))) {
            (1, Some(last)) => last,
            (_, Some(last)) => format!("{}, {up_to} {last}", counted(count as usize, "command")),
            (_, None) => counted(count as usize, "command"),
        };
    vec![match (action, effect, &games.maze) {
        (Action::Note(text), ..) => text.to_string(),
        (Action::Seed(seed), ..) => format!("The seed is {}.", seed.0),
        (Action::Strategy(strategy), ..) => format!("The robots now play as {strategy}."),
        (Action::Undo(count), ..) => format!("Undid {}.", commands(*count, "back to before")),
        (Action::Redo(count), ..) => format!("Redid {}.", commands(*count, "up to")),
        (Action::New, ..) => "A new, empty game.".into(),
        (Action::Layout(_), ..) => "A new game is laid out.".into(),
        (Action::Restart, ..) => "Back to setup.".into(),
        (Action::MazeRestart, ..) => "The maze is as it was loaded.".into(),
        (_, Effect::MazeSet, Some(maze)) => {
            format!(
                "A maze of {} x {}, with {}.",
                maze.height(),
                maze.width(),
                counted(maze.players().count(), "player")
            )
        }
        (_, Effect::MazeMoved(slides), Some(maze)) => {
            return super::slides::sentences(slides, maze);
        }
        (
            Action::Place(..)
            | Action::Remove(_)
            | Action::Start
            | Action::End
            | Action::Round(..)
            | Action::MazeLayout(_)
            | Action::MazeMoves(..)
            | Action::Invalid(_),
            ..,
        ) => return space_events(effect.space_events()),
    }]
}

pub fn space_events(events: &[Event]) -> Vec<String> {
    let steps: Vec<String> = events.iter().filter_map(robot_step).collect();
    // One sentence covers all the robots' moves. It takes the place of the first of them.
    let mut robots = Some(format!(
        "{} {}.",
        if steps.len() == 1 {
            "The robot moves"
        } else {
            "Robots move"
        },
        joined(&steps, ", ")
    ));
    let sentence = |event: &Event| {
        Some(match *event {
            Event::Placed(glyph, at) => format!("Placed {} at {at}.", glyph.description()),
            Event::Removed(glyph, at) => format!("Removed {} from {at}.", glyph.description()),
            Event::Started => "The game begins.".into(),
            Event::Moved { to, .. } => format!("You move to {to}."),
            Event::Passed => "You pass.".into(),
            Event::MineActivated(at) => format!("The mine at {at} is now active."),
            Event::RobotMoved(_) => robots.take()?,
            Event::MineTaken(at) => format!("A robot takes the mine at {at}."),
            Event::RobotDestroyed(at) => format!("The blast destroys the robot at {at}."),
            Event::UserDestroyed(at) => format!("Your ship is destroyed at {at}."),
            // The status that follows announces the end.
            Event::Ended(..) => return None,
        })
    };
    events.iter().filter_map(sentence).collect()
}

fn robot_step(event: &Event) -> Option<String> {
    if let Event::RobotMoved(step) = event {
        Some(step.to_string())
    } else {
        None
    }
}

/// The status of one of the games, and for a finished one the announcement of its end.
pub fn status(games: &Games, game_kind: GameKind) -> (String, Option<String>) {
    match games.maze_if(game_kind) {
        Some(maze) => maze_status(maze),
        None => (space_status(&games.space.game), ending(&games.space.game)),
    }
}

fn space_status(game: &Game) -> String {
    let stage = if game.stage() == Stage::Setup {
        "Setup".into()
    } else {
        format!("Round {}", game.round())
    };
    let mines = counted(game.board().mines().len(), "inactive mine");
    let robots = counted(game.board().robots().len(), "robot");
    let boxed_in = if game.stage() == Stage::Play && game.is_boxed_in() {
        "; you are boxed in, and have to pass"
    } else {
        ""
    };
    format!("{stage}: {mines}, {robots}{boxed_in}")
}

fn ending(game: &Game) -> Option<String> {
    let (outcome, cause) = game.outcome().zip(game.cause())?;
    let why = match (cause, outcome) {
        (Cause::Captured, Outcome::Draw) => "the last robot died capturing your ship",
        (Cause::Captured, _) => "a robot captured your ship",
        (Cause::Rammed, _) => "your ship flew into a robot",
        (Cause::Ended, _) => "you ended the game",
        (Cause::NoRobots, _) => "no robot is left",
        (Cause::NoMines, _) => "no inactive mine is left",
        (Cause::Stalemate, _) => "nobody can move",
    };
    let who = match outcome {
        Outcome::User => "You win",
        Outcome::Computer => "The computer wins",
        Outcome::Draw => "A draw",
    };
    Some(format!("{who}: {why}."))
}

fn maze_status(maze: &Maze) -> (String, Option<String>) {
    let players = joined(
        maze.players()
            .map(|(player, at)| format!("{player} at {at}")),
        "; ",
    );
    let ending = match maze.winner() {
        Some(winner) => format!("Solved: player {winner} wins."),
        None if maze.is_solved() => "Solved: the maze has no goal.".into(),
        None => return (format!("Player {} to move: {players}", maze.turn()), None),
    };
    (format!("Players: {players}"), Some(ending))
}

pub fn spelled(user_move: UserMove) -> String {
    match user_move {
        UserMove::Go(direction) => format!("{} ({})", user_move.name(), direction.word()),
        UserMove::Pass => user_move.name().into(),
    }
}

pub fn hint(hint: Option<Hint>) -> String {
    hint.map_or_else(
        || "The game is over, so there is no move.".into(),
        |hint| format!("Play {}: {}.", spelled(hint.user_move), reason(hint.reason)),
    )
}

pub fn reason(reason: Reason) -> String {
    let moves = |count| counted(count, "move");
    match reason {
        Reason::Wins(count) => format!("it forces a win in {}", moves(count)),
        Reason::Beats(strategy, count) => {
            format!(
                "it begins a win against the {strategy} robots, in {}",
                moves(count)
            )
        }
        Reason::HoldsTheDraw => "it holds the draw, and no move forces a win".into(),
        Reason::NoLossFound => {
            "the position is too large to solve, and the search found no loss after it".into()
        }
        Reason::HoldsOut(count) => {
            format!(
                "every move loses to best play, and this one holds out longest, {}",
                moves(count)
            )
        }
    }
}

pub fn value(value: Value) -> &'static str {
    match value {
        Value::User => "a win",
        Value::Computer => "a loss",
        Value::Draw => "a draw",
        Value::Unknown => "unknown",
    }
}

pub fn option(option: &MoveValue) -> String {
    format!(
        "{:<10}{}",
        spelled(option.user_move),
        expected_result(option)
    )
}

fn expected_result(option: &MoveValue) -> String {
    option.moves.map_or_else(
        || value(option.value).into(),
        |moves| format!("{} in {}", value(option.value), counted(moves, "move")),
    )
}

/// The comment on a reviewed move, or `None` if the move was sound.
pub fn review(review: &Review) -> Option<String> {
    match review {
        Review::Sound => None,
        Review::Unjudged => Some("This position is too large to judge.".into()),
        Review::Mistake(Mistake {
            played,
            better,
            strategy,
        }) => {
            let harm = match played.value {
                Value::Unknown => format!("threw away {}", value(better.value)),
                left => format!("turned {} into {}", value(better.value), value(left)),
            };
            Some(format!(
                "{} {harm} against the {strategy} robots. Better was {}: {}.",
                spelled(played.user_move),
                spelled(better.user_move),
                expected_result(better)
            ))
        }
    }
}

/// Why a maze's hint is good: how long the solution is that it begins.
pub fn maze_hint_reason(moves: usize, is_shortest: bool) -> String {
    let solution = if is_shortest {
        "a shortest solution"
    } else {
        "the best solution found"
    };
    format!("{solution} takes {}", counted(moves, "move"))
}
