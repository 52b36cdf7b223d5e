//! Answers as text for people.

use std::path::Path;

use super::board::{self, CROPPED_SIZE, FULL_SIZE};
use super::{BoardSnapshot, Scene, StyledText, Tone, help, maze_review, narrate, printable};
use crate::base::budget::Solution;
use crate::base::code::ErrorCode;
use crate::base::grid::Direction;
use crate::base::words::{brief, counted, joined, shell_word};
use crate::files::tree::has_ending;
use crate::interp::{Answer, Body};
use crate::lang::load::FileKind;
use crate::session::{Action, Effect, GameKind, Games};
use crate::space::{Analysis, Outcome, Review, Stage, UserMove, Value};

/// Who reads the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// Someone who has just typed the command. The board is drawn after every change.
    Interactive,
    /// Someone who reads a script's output. Each command is echoed, and the board is not drawn for
    /// every `place`.
    Batch,
}

pub fn answer(text: &mut StyledText, answer: &Answer, audience: Audience) {
    let games = answer.session.games();
    let is_echoed = !matches!(
        answer.body,
        Body::Print(_) | Body::Done | Body::Applied(Action::Note(_), _)
    );
    if audience == Audience::Batch && is_echoed {
        let command = match answer.body {
            Body::RefusedAsRecorded(ref problem, tried)
                if problem.code() == ErrorCode::IllegalRobotTurn =>
            {
                tried
            }
            _ => answer.command,
        };
        text.line(
            Tone::Faint,
            format_args!("> {}", printable(&brief(&command.to_string(), 76))),
        );
    }
    for sentence in sentences(answer) {
        // The moves of an analysis stand in columns.
        if matches!(answer.body, Body::Analysis(_) | Body::MazeAnalysis(_))
            && sentence.starts_with(' ')
        {
            text.figure(|text| text.line(Tone::Plain, &sentence));
        } else {
            text.line(Tone::Plain, printable(&sentence));
        }
    }
    match &answer.body {
        Body::Applied(Action::Place(..) | Action::Remove(_) | Action::New, _)
            if audience == Audience::Batch => {}
        Body::Applied(_, effect) => {
            if effect.changed(GameKind::Space) {
                position(text, games, GameKind::Space, Some(effect), CROPPED_SIZE);
            }
            if effect.changed(GameKind::Maze) && games.maze.is_some() {
                position(text, games, GameKind::Maze, Some(effect), CROPPED_SIZE);
            }
        }
        Body::Autoplayed(_) => position(text, games, GameKind::Space, None, FULL_SIZE),
        Body::Show(game_kind) => position(text, games, *game_kind, None, FULL_SIZE),
        Body::Status(game_kind) => status(text, games, *game_kind),
        Body::Supposed => position(text, games, games.in_view(), None, CROPPED_SIZE),
        Body::Help(topic) => text.append(&help::page(topic.as_deref())),
        Body::Saved(..)
        | Body::Hint(_)
        | Body::Analysis(_)
        | Body::Solution(_)
        | Body::Review(_)
        | Body::MazeHint(_)
        | Body::MazeSolution(_)
        | Body::MazeAnalysis(_)
        | Body::MazeReview(_)
        | Body::Print(_)
        | Body::Listing(_)
        | Body::Exported(_)
        | Body::ClearScreen
        | Body::Recording(_)
        | Body::Refused(_)
        | Body::RefusedAsRecorded(..)
        | Body::Done => {}
    }
}

/// An answer as a text of its own.
pub fn answer_text(answered: &Answer, audience: Audience) -> StyledText {
    let mut text = StyledText::default();
    answer(&mut text, answered, audience);
    text
}

/// The board and status of the game that was used last.
pub fn present_position(games: &Games) -> StyledText {
    let mut text = StyledText::default();
    position(&mut text, games, games.last_used, None, CROPPED_SIZE);
    text
}

pub fn snapshot(snapshot: &BoardSnapshot) -> StyledText {
    let mut text = StyledText::default();
    let game_kind = if snapshot.games.maze.is_some() {
        snapshot.game_kind
    } else {
        GameKind::Space
    };
    position(
        &mut text,
        &snapshot.games,
        game_kind,
        snapshot.effect.as_ref(),
        if snapshot.is_whole {
            FULL_SIZE
        } else {
            CROPPED_SIZE
        },
    );
    text
}

/// The stage and round, or whose turn it is in the maze.
pub fn prompt(games: &Games) -> String {
    let game = &games.space.game;
    match (games.maze_if(games.last_used), game.stage()) {
        (Some(maze), _) if maze.is_solved() => "maze, solved> ".into(),
        (Some(maze), _) => format!("maze, player {}> ", maze.turn()),
        (None, Stage::Setup) => "setup> ".into(),
        (None, stage) => format!("{stage}, round {}> ", game.round()),
    }
}

/// A board with its status.
fn position(
    text: &mut StyledText,
    games: &Games,
    game_kind: GameKind,
    effect: Option<&Effect>,
    max_size: (usize, usize),
) {
    text.figure(|text| board::draw(text, &Scene::new(games, game_kind, effect), max_size));
    status(text, games, game_kind);
}

fn status(text: &mut StyledText, games: &Games, game_kind: GameKind) {
    let (status, ending) = narrate::status(games, game_kind);
    text.push(Tone::Plain, &status);
    if game_kind == GameKind::Space && !games.space.game.board().active_mines().is_empty() {
        text.push(Tone::Faint, "  (* active mine, ~ blast zone)");
    }
    text.end_line();
    if let Some(ending) = ending {
        text.line(ending_tone(games, game_kind), ending);
    }
}

pub fn ending_tone(games: &Games, game_kind: GameKind) -> Tone {
    match (game_kind, games.space.game.outcome()) {
        (GameKind::Space, Some(Outcome::Computer)) => Tone::Bad,
        (GameKind::Space, Some(Outcome::Draw)) => Tone::Caution,
        _ => Tone::Good,
    }
}

/// An answer without its board.
pub fn sentences(answer: &Answer) -> Vec<String> {
    vec![match &answer.body {
        Body::Applied(action, effect) => {
            return narrate::action(
                action,
                effect,
                answer.session.games(),
                answer.session.rewound_by(action),
            );
        }
        Body::Autoplayed(rounds) => {
            let sentences = rounds.iter().map(|(user_move, events)| {
                format!("{user_move}: {}", narrate::space_events(events).join(" "))
            });
            return sentences.collect();
        }
        Body::Analysis(analysis) => return analysis_lines(analysis),
        Body::Review(moves) => return review_lines(moves),
        Body::MazeAnalysis(options) => return maze_review::analysis_lines(options),
        Body::MazeReview(review) => return maze_review::review_lines(review),
        Body::Supposed => "Nothing is played. This position would come about:".into(),
        Body::Show(_) | Body::Status(_) | Body::Help(_) | Body::ClearScreen | Body::Done => {
            return Vec::new();
        }
        Body::Listing(lines) => return lines.clone(),
        Body::Exported(path) => exported_line(path),
        Body::Saved(_, path) => format!("Saved {}.", path.display()),
        Body::Hint(hint) => narrate::hint(*hint),
        Body::Solution(solution) => win_line(solution, answer),
        Body::MazeHint(Solution {
            moves: Some(moves),
            exact,
        }) if !moves.is_empty() => {
            format!(
                "Play {} ({}): {}.",
                moves[0].maze_letter(),
                moves[0].word(),
                narrate::maze_hint_reason(moves.len(), *exact)
            )
        }
        Body::MazeHint(solution) | Body::MazeSolution(solution) => maze_line(solution),
        Body::Print(text) => text.clone(),
        Body::Recording(Some(path)) => {
            format!(
                "Recording to {}, from the beginning of the session.",
                path.display()
            )
        }
        Body::Recording(None) => "Not recording any more.".into(),
        Body::Refused(problem) | Body::RefusedAsRecorded(problem, _) => {
            format!("Refused ({}): {}.", problem.code(), problem.message)
        }
    }]
}

/// Says how to use an exported file from a shell.
fn exported_line(path: &Path) -> String {
    let name = path.to_string_lossy();
    if FileKind::by_name(path).is_some() {
        format!(
            "Wrote {name}. In a shell, `gridplay test {}` runs it as a test.",
            shell_word(&name)
        )
    } else if has_ending(&name, &[".html", ".htm"]) {
        format!("Wrote {name}. Open it in a browser to step through the session.")
    } else {
        format!("Wrote {name}.")
    }
}

fn analysis_lines(analysis: &Analysis) -> Vec<String> {
    let verdict = match analysis.value {
        Value::Unknown => {
            "Unknown: the position is too large to solve, and the search ran out of budget.".into()
        }
        value if analysis.options.is_empty() => {
            format!("The game is over: it is {} for you.", narrate::value(value))
        }
        value => format!("With best play it is {} for you.", narrate::value(value)),
    };
    std::iter::once(verdict)
        .chain(
            analysis
                .options
                .iter()
                .map(|option| format!("  {}", narrate::option(option))),
        )
        .collect()
}

fn review_lines(moves: &[(u64, UserMove, Review)]) -> Vec<String> {
    if moves.is_empty() {
        return vec!["There is nothing to review: the spaceship has made no move.".into()];
    }
    let mut lines = Vec::new();
    for run in moves.chunk_by(|a, b| a.2 == Review::Unjudged && b.2 == Review::Unjudged) {
        lines.extend(match run {
            [(first, ..), .., (last, ..)] => Some(format!(
                "Rounds {first} to {last}: These positions are too large to judge."
            )),
            _ => run.iter().find_map(|(round, _, review)| {
                Some(format!("Round {round}: {}", narrate::review(review)?))
            }),
        });
    }
    let mistakes = moves
        .iter()
        .filter(|(.., review)| matches!(review, Review::Mistake(_)))
        .count();
    lines.push(format!(
        "Reviewed {}, and found {}.",
        counted(moves.len(), "move"),
        counted(mistakes, "mistake")
    ));
    lines
}

fn win_line(solution: &Solution<UserMove>, answer: &Answer) -> String {
    let strategy = answer.session.strategy();
    match &solution.moves {
        Some(moves) if moves.is_empty() => "You have won already.".into(),
        Some(moves) => {
            let list = joined(moves.iter().map(|user_move| user_move.name()), ",");
            format!(
                "The shortest win against {strategy} takes {}: move {list}",
                counted(moves.len(), "move")
            )
        }
        None if solution.exact => format!("There is no win against {strategy} from here."),
        None => format!(
            "No win against {strategy} was found within the search's budget. There may be one."
        ),
    }
}

fn maze_line(solution: &Solution<Direction>) -> String {
    let Some(moves) = &solution.moves else {
        return "There is no solution.".into();
    };
    let length = counted(moves.len(), "move");
    let list = joined(moves.iter().map(|way| way.maze_letter()), ",");
    match (moves.is_empty(), solution.exact) {
        (true, _) => "The maze is solved already.".into(),
        (false, true) => format!("A shortest solution takes {length}: {list}"),
        (false, false) => {
            format!("This solution takes {length}, and is not proven shortest: {list}")
        }
    }
}
