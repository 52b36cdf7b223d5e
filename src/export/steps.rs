//! A session as the steps that a viewer walks through. `page/viewer.js` has their shapes as types.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{AnnotatedSession, Annotation};
use crate::base::budget::Watch;
use crate::base::code::ErrorCode;
use crate::base::limits::PAGE_MB;
use crate::base::problem::Problem;
use crate::base::words::brief;
use crate::maze::Maze;
use crate::recording::{Fate, Step, TimelineStep, each_step, opening};
use crate::session::{Action, Effect, Entry, Games, Moves, Session};
use crate::space::{PlayedMove, Review, Reviewer, Solver};
use crate::view::scene_data::SceneData;
use crate::view::{Scene, json, narrate};

/// Writes the viewer's JSON while the session is replayed, so that the steps are never all in
/// memory as values.
#[derive(Default)]
struct StepsWriter {
    json: String,
    steps: usize,
    /// How many entries of the journal have been played completely.
    played: usize,
    /// The number of the step that is being written, and how many parts it has had.
    number: usize,
    parts: usize,
    /// How many entries lead to the board in view, where that is shown ahead of them.
    laid_out: usize,
    /// The number of each distinct maze, keyed by its rows without the players.
    mazes: FxHashMap<Vec<String>, usize>,
    maze_bytes: usize,
    last_maze: Option<(Maze, usize)>,
    tasks: Vec<ViewerTask>,
    /// The indices in `tasks` of the tasks whose solution has not ended yet.
    open_tasks: Vec<usize>,
    /// Whether a task has ended since the last new board.
    is_after_task: bool,
}

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "lowercase")]
enum StepKind {
    #[default]
    Command,
    Start,
    Note,
    Answer,
    Task,
    Refused,
    Undone,
}

#[derive(Default, Serialize)]
struct ViewerStep {
    kind: StepKind,
    command: String,
    lines: Vec<String>,
    /// The number of the recording's step that this is, or is a part of.
    number: usize,
    /// From 1, for a move of the step's list, and for a task or an answer that follows the step.
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<usize>,
    picture: SceneData,
    played: usize,
    /// For one move out of a list of maze moves, how many moves of that list have been played.
    #[serde(skip_serializing_if = "Option::is_none")]
    slides: Option<usize>,
    /// Whether a new board begins at this step, so that earlier notes and tasks no longer apply.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    fresh: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    rewinds: bool,
    /// Whether it is a note with an answer, which is about this one position.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    asked: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    review: Option<Remark>,
}

/// The review's comment on a move.
#[derive(Serialize)]
struct Remark {
    mistake: bool,
    text: String,
}

#[derive(Serialize)]
struct ViewerTask {
    step: usize,
    hint: Option<String>,
    solution: String,
    /// The right answer to a prediction.
    answer: Option<String>,
    /// The last step of the solution.
    end: usize,
}

/// `data` as JSON that is safe inside a `<script>` element: with `<` escaped, no string can close
/// the element.
pub fn script_safe_json(data: &impl Serialize) -> String {
    json::escaped(data, |symbol| matches!(symbol, '<' | '>' | '&'))
}

/// Appends the steps to `before`, as a JSON object. With `review`, each move that was not undone is
/// judged too.
pub fn steps(
    before: String,
    annotated: &AnnotatedSession,
    title: &str,
    review: bool,
    watch: Watch,
) -> Result<String, Problem> {
    let mut writer = StepsWriter {
        json: format!(
            "{before}{{\"title\":{},\"steps\":[",
            script_safe_json(&title)
        ),
        ..StepsWriter::default()
    };
    let entries = annotated.journal.entries();
    let (mut games, laid_out) = opening(&annotated.journal);
    writer.laid_out = laid_out;
    writer.add(
        ViewerStep {
            kind: StepKind::Start,
            ..ViewerStep::default()
        },
        &games,
        None,
    )?;
    let mut annotations = annotated.annotations.iter().peekable();
    let mut solver = Solver::default();
    let mut reviewer = Reviewer::new(&mut solver, watch);
    let mut opponents = annotated.journal.opponents().filter(|_| review);
    // Whether a note has already shown the board that is laid out next.
    let mut is_introduced = false;
    each_step(&annotated.journal, |shown| {
        let TimelineStep {
            step:
                Step {
                    number,
                    ref action,
                    fate,
                },
            ref result,
            games: ref after,
            ..
        } = shown;
        let (index, opponent) = (writer.played, opponents.next());
        while let Some((_, annotation)) = annotations.next_if(|(before, _)| *before == index) {
            writer.add_annotation(annotation, &games)?;
        }
        let mut step = ViewerStep {
            command: shown.label(),
            lines: shown.sentences(),
            rewinds: action.rewinds(),
            ..ViewerStep::default()
        };
        (writer.number, writer.parts) = (number, 0);
        if fate == Fate::Undone {
            step.kind = StepKind::Undone;
        }
        writer.played += 1;
        match (action, result) {
            (Action::Note(text), _) => {
                let mut has_annotation = |steps| {
                    annotations
                        .peek()
                        .is_some_and(|(before, _)| *before <= index + steps)
                };
                // A note after a task may explain its answer, so it stays with the board of
                // that task.
                let next_board = upcoming_board(entries.iter_from(index + 1))
                    .filter(|&(steps, _)| !has_annotation(steps) && !writer.is_after_task)
                    .filter(|_| entries[index].asked.is_none())
                    .map(|(steps, games)| {
                        writer.laid_out = writer.played + steps;
                        games
                    });
                is_introduced = next_board.is_some();
                let note = ViewerStep {
                    kind: StepKind::Note,
                    lines: vec![text.to_string()],
                    fresh: is_introduced,
                    asked: entries[index].asked.is_some(),
                    ..ViewerStep::default()
                };
                writer.add(note, next_board.as_ref().unwrap_or(after), None)?;
            }
            (_, Err(_)) => writer.add(
                ViewerStep {
                    kind: StepKind::Refused,
                    ..step
                },
                after,
                Some(shown.scene()),
            )?,
            (Action::MazeMoves(Moves::List(_), _), Ok(Effect::MazeMoved(slides)))
                if slides.single_moves().next().is_some() =>
            {
                // Each move of the list becomes a step, and the entry counts as played only
                // after the last.
                writer.played -= 1;
                for (made, single) in (1..).zip(shown.single_moves()) {
                    let part = ViewerStep {
                        kind: step.kind,
                        command: single.label(),
                        lines: single.sentences(),
                        slides: Some(made),
                        ..ViewerStep::default()
                    };
                    writer.add(part, &single.games, Some(single.scene()))?;
                }
                writer.played += 1;
            }
            (_, Ok(_)) => {
                if let Action::Round(user_move, _) = *action
                    && let Some(opponent) = opponent
                    && fate == Fate::Stands
                {
                    let judged = reviewer.review(PlayedMove {
                        game: games.space.game,
                        user_move,
                        opponent,
                    })?;
                    step.review = narrate::review(&judged).map(|text| Remark {
                        mistake: judged != Review::Unjudged,
                        text,
                    });
                }
                if action.replaces_board() {
                    writer.is_after_task = false;
                }
                step.fresh = action.replaces_board() && !std::mem::take(&mut is_introduced);
                writer.add(step, after, Some(shown.scene()))?;
            }
        }
        games = shown.games;
        Ok::<(), Problem>(())
    })?;
    for (_, annotation) in annotations {
        writer.add_annotation(annotation, &games)?;
    }
    Ok(writer.finish())
}

/// If `following` begins with a new board, apart from `seed` and `strategy`, returns how many
/// entries ahead that is and the games after it. A note just before those entries is shown with
/// that board.
fn upcoming_board<'a>(following: impl Iterator<Item = &'a Entry>) -> Option<(usize, Games)> {
    let (steps, next) = (1..)
        .zip(following)
        .find(|(_, entry)| !matches!(entry.action, Action::Seed(_) | Action::Strategy(_)))?;
    let mut session = Session::default();
    (next.action.replaces_board() && session.apply(&next.action).is_ok())
        .then(|| (steps, session.games().clone()))
}

impl StepsWriter {
    fn add_annotation(&mut self, annotation: &Annotation, games: &Games) -> Result<(), Problem> {
        match annotation {
            Annotation::Answer {
                command,
                about,
                lines,
            } => {
                let step = ViewerStep {
                    kind: StepKind::Answer,
                    command: command.clone(),
                    lines: lines.clone(),
                    ..ViewerStep::default()
                };
                self.add(
                    step,
                    &Games {
                        last_used: *about,
                        ..games.clone()
                    },
                    None,
                )
            }
            Annotation::Task {
                text,
                hint,
                solution,
                commands,
            } => {
                self.open_tasks.push(self.tasks.len());
                self.tasks.push(ViewerTask {
                    step: self.steps,
                    hint: hint.clone(),
                    solution: solution.clone(),
                    answer: None,
                    end: self.steps,
                });
                self.add(
                    ViewerStep {
                        kind: StepKind::Task,
                        lines: [text].into_iter().chain(commands).cloned().collect(),
                        ..ViewerStep::default()
                    },
                    games,
                    None,
                )
            }
            Annotation::TaskSolved(answer) => {
                self.is_after_task = true;
                if let Some(task) = self.open_tasks.pop() {
                    self.tasks[task].end = self.steps - 1;
                    self.tasks[task].answer.clone_from(answer);
                }
                Ok(())
            }
        }
    }

    fn add(
        &mut self,
        step: ViewerStep,
        games: &Games,
        scene: Option<Scene>,
    ) -> Result<(), Problem> {
        let is_part =
            step.slides.is_some() || matches!(step.kind, StepKind::Answer | StepKind::Task);
        self.parts += usize::from(is_part);
        let scene = scene.unwrap_or_else(|| Scene::new(games, games.last_used, None));
        let picture = SceneData::new(&scene, games, |maze| self.maze_number(maze));
        let step = ViewerStep {
            command: brief(&step.command, 120).into(),
            picture,
            number: self.number,
            part: is_part.then_some(self.parts),
            played: self.played.max(self.laid_out),
            ..step
        };
        if self.steps > 0 {
            self.json.push(',');
        }
        self.json.push_str(&script_safe_json(&step));
        self.steps += 1;
        if self.json.len() + self.maze_bytes > PAGE_MB << 20 {
            let message = format!(
                "the page passes the limit of {PAGE_MB} MB at step {}",
                self.steps - 1
            );
            return Err(Problem::new(ErrorCode::Limit, message)
                .with_shell_help("`gridplay replay FILE --step` shows a recording of any length"));
        }
        Ok(())
    }

    fn maze_number(&mut self, maze: &Maze) -> usize {
        if let Some((_, number)) = self
            .last_maze
            .as_ref()
            .filter(|(last, _)| last.has_walls_of(maze))
        {
            return *number;
        }
        let next = self.mazes.len();
        let number = *self
            .mazes
            .entry(maze.rows_without_players())
            .or_insert(next);
        if number == next {
            self.maze_bytes += maze.height() * (maze.width() + 3);
        }
        self.last_maze = Some((maze.clone(), number));
        number
    }

    fn finish(mut self) -> String {
        let mut mazes: Vec<_> = self.mazes.into_iter().collect();
        mazes.sort_by_key(|&(_, number)| number);
        self.json.extend([
            "],\"tasks\":",
            &script_safe_json(&self.tasks),
            ",\"mazes\":[",
        ]);
        for (rows, number) in mazes {
            if number > 0 {
                self.json.push(',');
            }
            self.json.push_str(&script_safe_json(&rows));
        }
        self.json + "]}"
    }
}
