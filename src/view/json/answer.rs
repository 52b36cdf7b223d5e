//! The JSON line for a statement that succeeded.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::json;

use super::event::Events;
use super::failure::{ErrorObject, recorded_refusal};
use super::state::{MazeObject, SpaceObject};
use super::{Printed, RowCol};
use crate::base::budget::Solution;
use crate::base::grid::Direction;
use crate::interp::{Answer, Body};
use crate::maze::{Detour, Length};
use crate::session::{Action, GameKind};
use crate::space::{MoveValue, Review, UserMove};
use crate::view::{help, narrate};

type Letter = &'static str;

#[derive(Serialize)]
struct AnswerLine<'a> {
    ok: bool,
    command: Printed<'a>,
    line: usize,
    events: Events<'a>,
    #[serde(flatten)]
    details: Option<Details<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    space: Option<SpaceObject>,
    /// Absent if the answer is not about the maze, and null if `undo` has left no maze loaded.
    #[serde(skip_serializing_if = "Option::is_none")]
    maze: Option<Option<MazeObject>>,
}

/// The keys that only one kind of answer has.
#[derive(Serialize)]
#[serde(untagged)]
enum Details<'a> {
    Round {
        robot_steps: Vec<[RowCol; 2]>,
    },
    Words {
        text: Cow<'a, str>,
    },
    Autoplay {
        moves: Vec<Letter>,
    },
    Written {
        file: Cow<'a, str>,
    },
    Hint {
        r#move: Option<Letter>,
        reason: Option<String>,
    },
    MazeHint {
        r#move: Option<Letter>,
        exact: bool,
    },
    Analysis {
        value: &'static str,
        options: Vec<OptionObject>,
    },
    Solution {
        moves: Option<Vec<Letter>>,
        exact: bool,
    },
    Review {
        mistakes: Vec<MistakeObject>,
        unjudged: Vec<u64>,
    },
    Other(serde_json::Value),
    Refused {
        refused: ErrorObject<'a>,
    },
}

#[derive(Serialize)]
struct OptionObject {
    r#move: Letter,
    value: &'static str,
    r#in: Option<usize>,
}

#[derive(Serialize)]
struct MistakeObject {
    round: u64,
    played: OptionObject,
    better: OptionObject,
}

pub fn answer(answer: &Answer) -> String {
    let Answer {
        command,
        body,
        session,
        ..
    } = answer;
    if let Body::RefusedAsRecorded(problem, _) = body {
        return recorded_refusal(&command.to_string(), (answer.line)(), problem);
    }
    let with_board = matches!(body, Body::Show(_));
    super::line(&AnswerLine {
        ok: true,
        command: Printed(*command),
        line: (answer.line)(),
        events: Events(body),
        details: details(body),
        space: body
            .concerns(GameKind::Space)
            .then(|| SpaceObject::new(session.game())),
        maze: body
            .concerns(GameKind::Maze)
            .then(|| session.maze().map(|maze| MazeObject::new(maze, with_board))),
    })
}

fn details<'a>(body: &'a Body) -> Option<Details<'a>> {
    Some(match body {
        Body::Applied(Action::Round(_, steps), _) => Details::Round {
            robot_steps: steps
                .iter()
                .map(|step| [step.from.into(), step.to.into()])
                .collect(),
        },
        Body::Applied(Action::Note(text), _) => Details::Words {
            text: Cow::Borrowed(text),
        },
        Body::Print(text) => Details::Words { text: text.into() },
        Body::Listing(lines) => Details::Words {
            text: lines.join("\n").into(),
        },
        Body::Help(topic) => Details::Words {
            text: help::page(topic.as_deref()).as_str().to_owned().into(),
        },
        Body::Autoplayed(rounds) => Details::Autoplay {
            moves: rounds
                .iter()
                .map(|(user_move, _)| user_move.name())
                .collect(),
        },
        Body::Saved(_, path) | Body::Exported(path) | Body::Recording(Some(path)) => {
            Details::Written {
                file: path.to_string_lossy(),
            }
        }
        Body::Hint(hint) => Details::Hint {
            r#move: hint.map(|hint| hint.user_move.name()),
            reason: hint.map(|hint| narrate::reason(hint.reason)),
        },
        Body::MazeHint(found) => Details::MazeHint {
            r#move: found
                .moves
                .iter()
                .flatten()
                .next()
                .map(|direction| direction.maze_letter()),
            exact: found.exact,
        },
        Body::Analysis(analysis) => Details::Analysis {
            value: analysis.value.name(),
            options: analysis.options.iter().map(option).collect(),
        },
        Body::Solution(found) => solution(found, UserMove::name),
        Body::MazeSolution(found) => solution(found, Direction::maze_letter),
        Body::Review(moves) => review(moves),
        Body::MazeAnalysis(options) => {
            let option = |(way, length): &(Direction, Length)| json!({"move": way.maze_letter(), "in": length.moves, "exact": length.exact});
            Details::Other(json!({"options": Vec::from_iter(options.iter().map(option))}))
        }
        Body::MazeReview(review) => {
            let mistake = |detour: &Detour| {
                let (played, better) = (detour.played.maze_letter(), detour.better.maze_letter());
                json!({"number": detour.number, "played": played, "better": better, "cost": detour.cost})
            };
            let mistakes = Vec::from_iter(review.detours.iter().map(mistake));
            Details::Other(json!({"mistakes": mistakes, "unjudged": review.unjudged}))
        }
        Body::Refused(problem) => Details::Refused {
            refused: problem.into(),
        },
        Body::Applied(..)
        | Body::Show(_)
        | Body::Status(_)
        | Body::Supposed
        | Body::ClearScreen
        | Body::Recording(None)
        | Body::RefusedAsRecorded(..)
        | Body::Done => return None,
    })
}

fn solution<Move: Copy>(found: &Solution<Move>, letter: fn(Move) -> Letter) -> Details<'static> {
    let moves = found
        .moves
        .as_ref()
        .map(|moves| moves.iter().copied().map(letter).collect());
    Details::Solution {
        moves,
        exact: found.exact,
    }
}

fn review(moves: &[(u64, UserMove, Review)]) -> Details<'static> {
    let mut mistakes = Vec::new();
    let mut unjudged = Vec::new();
    for &(round, _, review) in moves {
        match review {
            Review::Mistake(mistake) => {
                mistakes.push(MistakeObject {
                    round,
                    played: option(&mistake.played),
                    better: option(&mistake.better),
                });
            }
            Review::Unjudged => unjudged.push(round),
            Review::Sound => {}
        }
    }
    Details::Review { mistakes, unjudged }
}

fn option(option: &MoveValue) -> OptionObject {
    OptionObject {
        r#move: option.user_move.name(),
        value: option.value.name(),
        r#in: option.moves,
    }
}
