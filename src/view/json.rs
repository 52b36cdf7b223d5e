//! Answers and failures as JSON, one object a line. `docs/json.md` describes every key.

use serde::Serialize;
use serde_json::{Value, json};

use super::style::is_command_to_terminal;
use super::{Palette, help, narrate};
use crate::base::budget::Solution;
use crate::base::grid::{Coord, Direction};
use crate::base::problem::Problem;
use crate::interp::{Answer, Body};
use crate::maze::{self, Maze};
use crate::session::{Action, Which};
use crate::space::{Cell, Event, Game, MoveValue, Review, RobotStep, Stage, UserMove};

/// An object that is written as it is built, so that a million events need no tree.
struct Object(Vec<u8>);

impl Object {
    fn new(ok: bool, command: Option<&str>, line: Option<usize>) -> Self {
        let mut object = Self(format!("{{\"ok\":{ok}").into());
        object.field("command", command);
        object.field("line", line);
        object
    }

    fn field(&mut self, key: &str, value: impl Serialize) {
        self.key(key);
        // Writing plain values to memory cannot fail.
        let _ = serde_json::to_writer(&mut self.0, &value);
    }

    fn list(&mut self, key: &str, items: impl Iterator<Item = Value>) {
        self.key(key);
        let _ = serde::Serializer::collect_seq(&mut serde_json::Serializer::new(&mut self.0), items);
    }

    fn key(&mut self, key: &str) {
        self.0.extend([",\"", key, "\":"].into_iter().flat_map(str::bytes));
    }

    fn into_line(self) -> String {
        escaped(&String::from_utf8_lossy(&self.0), is_command_to_terminal) + "}\n"
    }
}

/// JSON text in which these characters, which stand only inside strings, are written as `\uXXXX`.
pub fn escaped(json: &str, needs_escape: impl Fn(char) -> bool) -> String {
    let mut text = String::with_capacity(json.len() + 2);
    for symbol in json.chars() {
        if needs_escape(symbol) { text += &format!("\\u{:04x}", symbol as u32) } else { text.push(symbol) }
    }
    text
}

pub fn answer(answer: &Answer) -> String {
    let mut object = Object::new(true, Some(&answer.command.to_string()), Some((answer.line)()));
    let (space_events, slides) = match &answer.body {
        Body::Applied(_, effect) => (effect.space_events().to_vec(), effect.slides()),
        Body::Autoplayed(rounds) => (rounds.iter().flat_map(|(_, events)| events).copied().collect(), None),
        _ => (Vec::new(), None),
    };
    let maze_events = slides.into_iter().flat_map(|slides| slides.events());
    object.list("events", space_events.iter().map(space_event).chain(maze_events.map(maze_event)));
    particulars(&answer.body, &mut object);
    if answer.body.concerns(Which::Space) {
        object.field("space", space(answer.session.game()));
    }
    if answer.body.concerns(Which::Maze) {
        let with_board = matches!(answer.body, Body::Show(_));
        object.field("maze", answer.session.maze().map(|loaded| maze(loaded, with_board)));
    }
    object.into_line()
}

pub fn failure(problem: &Problem) -> String {
    failed(problem).into_line()
}

/// A step that was refused in a replay just as it was when it was recorded.
pub fn recorded_refusal(problem: &Problem) -> String {
    let mut object = failed(problem);
    object.field("recorded", true);
    object.into_line()
}

fn failed(problem: &Problem) -> Object {
    let line =
        problem.command.as_ref().map(|&(_, line)| line).or(problem.place.as_ref().map(|place| place.line));
    let mut object = Object::new(false, problem.command.as_ref().map(|(command, _)| command.as_str()), line);
    object.field("error", error(problem));
    object
}

fn error(problem: &Problem) -> Value {
    let mut error = json!({"code": problem.code.name(), "message": problem.message});
    if let Some(help) = &problem.help {
        error["help"] = json!(help);
    }
    if let Some(place) = &problem.place {
        error["place"] = json!({"file": place.file, "line": place.line, "column": place.column});
    }
    if !problem.trail.is_empty() {
        error["trail"] = json!(problem.trail);
    }
    if let Some(boards) = &problem.boards {
        error["expected"] = json!(boards.expected);
        error["actual"] = json!(boards.actual);
    }
    error
}

/// The keys that only this kind of answer has.
fn particulars(body: &Body, object: &mut Object) {
    match body {
        Body::Applied(Action::Round(_, steps), _) => object.list("robot_steps", steps.iter().map(robot_step)),
        Body::Applied(Action::Note(text), _) => object.field("text", text),
        Body::Print(text) => object.field("text", text),
        Body::Help(topic) => object.field("text", help::page(topic.as_deref(), Palette::PLAIN)),
        Body::Autoplayed(rounds) => {
            object.list("moves", rounds.iter().map(|(user_move, _)| json!(user_move.name())))
        }
        Body::Saved(_, path) | Body::Recording(Some(path)) => object.field("file", path.to_string_lossy()),
        Body::Hint(hint) => {
            object.field("move", hint.map(|hint| hint.user_move.name()));
            object.field("reason", hint.map(|hint| narrate::reason(hint.reason)));
        }
        Body::Analysis(analysis) => {
            object.field("value", analysis.value.name());
            object.list("options", analysis.options.iter().map(option));
        }
        Body::Solution(found) => solution(found, UserMove::name, object),
        Body::MazeSolution(found) => solution(found, Direction::maze_letter, object),
        Body::MazeHint(found) => {
            object
                .field("move", found.moves.iter().flatten().next().map(|direction| direction.maze_letter()));
            object.field("exact", found.exact);
        }
        Body::Review(moves) => review(moves, object),
        Body::Refused(problem) => object.field("refused", error(problem)),
        Body::Applied(..) | Body::Show(_) | Body::Status | Body::Recording(None) | Body::Done => {}
    }
}

fn solution<Move: Copy>(solution: &Solution<Move>, letter: fn(Move) -> &'static str, object: &mut Object) {
    object.field(
        "moves",
        solution.moves.as_ref().map(|moves| moves.iter().copied().map(letter).collect::<Vec<_>>()),
    );
    object.field("exact", solution.exact);
}

fn review(moves: &[(u64, UserMove, Review)], object: &mut Object) {
    let mistake = |&(round, _, review): &(u64, UserMove, Review)| match review {
        Review::Mistake(mistake) => Some(
            json!({"round": round, "played": option(&mistake.played), "better": option(&mistake.better)}),
        ),
        _ => None,
    };
    object.list("mistakes", moves.iter().filter_map(mistake));
    object.list(
        "unjudged",
        moves.iter().filter(|(.., review)| *review == Review::Unjudged).map(|(round, ..)| json!(round)),
    );
}

fn option(option: &MoveValue) -> Value {
    json!({"move": option.user_move.name(), "value": option.value.name(), "in": option.moves})
}

pub fn coord(at: Coord) -> Value {
    json!([at.row, at.col])
}

fn cell(cell: Cell) -> Value {
    coord(cell.coord())
}

fn robot_step(step: &RobotStep) -> Value {
    json!([cell(step.from), cell(step.to)])
}

fn space(game: &Game) -> Value {
    let directions = game.legal_moves().into_iter().filter(|&user_move| user_move != UserMove::Pass);
    json!({
        "stage": game.stage().name(),
        "round": game.round(),
        "mines": game.board().mines().len(),
        "robots": game.board().robots().len(),
        "outcome": game.outcome().map(|outcome| outcome.name()),
        "cause": game.cause().map(|cause| cause.name()),
        "user": game.board().user().map(cell),
        "legal": directions.map(UserMove::name).collect::<Vec<_>>(),
        "boxed_in": game.stage() == Stage::Play && game.is_boxed_in(),
        "board": game.board().rows(),
    })
}

fn maze(maze: &Maze, with_board: bool) -> Value {
    let mut state = json!({
        "players": Value::from_iter(maze.players().map(|(player, at)| (player.to_string(), coord(at)))),
        "turn": maze.turn().number(),
        "solved": maze.is_solved(),
        "winner": maze.winner().map(|winner| winner.number()),
    });
    if with_board {
        state["board"] = json!(maze.rows());
    }
    state
}

fn space_event(event: &Event) -> Value {
    let at = |kind: &str, at| json!({"type": kind, "at": cell(at)});
    match *event {
        Event::Placed(glyph, at) => json!({"type": "placed", "glyph": glyph.name(), "at": cell(at)}),
        Event::Removed(glyph, at) => json!({"type": "removed", "glyph": glyph.name(), "at": cell(at)}),
        Event::Started => json!({"type": "started"}),
        Event::Moved { from, to } => {
            json!({"type": "move", "ship": "user", "from": cell(from), "to": cell(to)})
        }
        Event::RobotMoved(RobotStep { from, to }) => {
            json!({"type": "move", "ship": "robot", "from": cell(from), "to": cell(to)})
        }
        Event::Passed => json!({"type": "passed"}),
        Event::MineActivated(mine) => at("mine-activated", mine),
        Event::MineTaken(mine) => at("mine-taken", mine),
        Event::RobotDestroyed(at) => json!({"type": "destroyed", "ship": "robot", "at": cell(at)}),
        Event::UserDestroyed(at) => json!({"type": "destroyed", "ship": "user", "at": cell(at)}),
        Event::Ended(outcome, cause) => {
            json!({"type": "end", "outcome": outcome.name(), "cause": cause.name()})
        }
    }
}

fn maze_event(event: maze::Event) -> Value {
    match event {
        maze::Event::Slid { player, direction, from, to } => {
            json!({"type": "slide", "player": player.number(), "move": direction.maze_letter(), "from": coord(from), "to": coord(to)})
        }
        maze::Event::Blocked { player, direction, at } => {
            json!({"type": "blocked", "player": player.number(), "move": direction.maze_letter(), "at": coord(at)})
        }
        maze::Event::Solved(player) => json!({"type": "solved", "player": player.number()}),
    }
}
