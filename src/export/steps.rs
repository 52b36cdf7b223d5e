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
use crate::recording::{TimelineStep, each_step, opening};
use crate::session::{Action, Effect, Entry, Games, Moves, Session};
use crate::space::{Review, Solver};
use crate::view::scene_data::SceneData;
use crate::view::{json, narrate};

/// The JSON is written as the session is played, so that nothing but its text grows.
#[derive(Default)]
struct Writer {
    json: String,
    steps: usize,
    /// The entries of the journal that are wholly played.
    played: usize,
    /// The walls and goal of each maze, once, with its number.
    mazes: FxHashMap<Vec<String>, usize>,
    maze_bytes: usize,
    last_maze: Option<(Maze, usize)>,
    tasks: Vec<Task>,
    open_tasks: Vec<usize>,
}

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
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
    kind: Kind,
    command: String,
    lines: Vec<String>,
    picture: SceneData,
    played: usize,
    /// The moves of the next entry's list that are played too.
    #[serde(skip_serializing_if = "Option::is_none")]
    slides: Option<usize>,
    /// Nothing from before it is about the board from here on.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    fresh: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    rewinds: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    review: Option<Remark>,
}

#[derive(Serialize)]
struct Remark {
    mistake: bool,
    text: String,
}

#[derive(Serialize)]
struct Task {
    step: usize,
    hint: Option<String>,
    solution: String,
    /// The last step of the solution.
    end: usize,
}

/// With `<` escaped no text can end a script element, and the page sets all text as text.
pub fn in_page(data: &impl Serialize) -> String {
    json::escaped(data, |symbol| matches!(symbol, '<' | '>' | '&'))
}

/// Appends the steps to `before`, as a JSON object. With `review`, each move that stands is judged too.
pub fn steps(
    before: String,
    annotated: &AnnotatedSession,
    title: &str,
    review: bool,
    watch: Watch,
) -> Result<String, Problem> {
    let mut writer =
        Writer { json: format!("{before}{{\"title\":{},\"steps\":[", in_page(&title)), ..Writer::default() };
    let (entries, standing, mut games) =
        (annotated.journal.entries(), annotated.journal.standing(), opening(&annotated.journal));
    writer.add(ViewerStep { kind: Kind::Start, ..ViewerStep::default() }, &games, None)?;
    let (mut annotations, mut solver, mut is_introduced) =
        (annotated.annotations.iter().peekable(), Solver::default(), false);
    each_step(&annotated.journal, |TimelineStep { action, result, games: after }| {
        let index = writer.played;
        while let Some((_, annotation)) = annotations.next_if(|(before, _)| *before == index) {
            writer.add_annotation(annotation, &games)?;
        }
        let mut step =
            ViewerStep { command: action.label(), rewinds: action.rewinds(), ..ViewerStep::default() };
        if !standing[index] && !action.rewinds() {
            step.kind = Kind::Undone;
        }
        writer.played += 1;
        match (&action, &result) {
            (Action::Note(text), _) => {
                let mut has_annotation =
                    |steps| annotations.peek().is_some_and(|(before, _)| *before <= index + steps);
                let next_board = introduced(&entries[index + 1..])
                    .filter(|&(steps, _)| !has_annotation(steps))
                    .map(|(_, games)| games);
                is_introduced = next_board.is_some();
                let note = ViewerStep {
                    kind: Kind::Note,
                    lines: vec![text.to_string()],
                    fresh: is_introduced,
                    ..ViewerStep::default()
                };
                writer.add(note, next_board.as_ref().unwrap_or(&after), None)?;
            }
            (_, Err(refusal)) => writer.add(
                ViewerStep { kind: Kind::Refused, lines: vec![format!("Refused: {refusal}.")], ..step },
                &after,
                None,
            )?,
            (Action::MazeMoves(Moves::List(_), _), Ok(Effect::MazeMoved(slides)))
                if slides.one_by_one().next().is_some() =>
            {
                writer.played -= 1;
                for (made, (action, effect, maze)) in (1..).zip(slides.one_by_one()) {
                    let games = Games { maze: Some(maze), ..after.clone() };
                    let lines = narrate::action(&action, &effect, &games);
                    writer.add(
                        ViewerStep {
                            kind: step.kind,
                            command: action.label(),
                            lines,
                            slides: Some(made),
                            ..ViewerStep::default()
                        },
                        &games,
                        Some(&effect),
                    )?;
                }
                writer.played += 1;
            }
            (_, Ok(effect)) => {
                if let Action::Round(user_move, _) = action
                    && review
                    && standing[index]
                {
                    let judged = solver.review(&games.space.game, user_move, watch)?;
                    step.review = narrate::review(&judged)
                        .map(|text| Remark { mistake: judged != Review::Unjudged, text });
                }
                step.fresh = replaces_board(&action) && !std::mem::take(&mut is_introduced);
                writer.add(
                    ViewerStep { lines: narrate::action(&action, effect, &after), ..step },
                    &after,
                    Some(effect),
                )?;
            }
        }
        games = after;
        Ok::<(), Problem>(())
    })?;
    for (_, annotation) in annotations {
        writer.add_annotation(annotation, &games)?;
    }
    Ok(writer.finish())
}

fn replaces_board(action: &Action) -> bool {
    matches!(action, Action::New | Action::Layout(_) | Action::MazeLayout(_))
}

/// The board that a note just before these entries is about, and how many steps on it is laid out.
fn introduced(following: &[Entry]) -> Option<(usize, Games)> {
    let (steps, next) = (1..)
        .zip(following)
        .find(|(_, entry)| !matches!(entry.action, Action::Seed(_) | Action::Strategy(_)))?;
    let mut session = Session::default();
    (replaces_board(&next.action) && session.apply(&next.action).is_ok())
        .then(|| (steps, session.games().clone()))
}

impl Writer {
    fn add_annotation(&mut self, annotation: &Annotation, games: &Games) -> Result<(), Problem> {
        match annotation {
            Annotation::Answer { command, about, lines } => {
                let step = ViewerStep {
                    kind: Kind::Answer,
                    command: command.clone(),
                    lines: lines.clone(),
                    ..ViewerStep::default()
                };
                self.add(step, &Games { last_used: *about, ..games.clone() }, None)
            }
            Annotation::Task { text, hint, solution } => {
                self.open_tasks.push(self.tasks.len());
                self.tasks.push(Task {
                    step: self.steps,
                    hint: hint.clone(),
                    solution: solution.clone(),
                    end: self.steps,
                });
                self.add(
                    ViewerStep { kind: Kind::Task, lines: vec![text.clone()], ..ViewerStep::default() },
                    games,
                    None,
                )
            }
            Annotation::TaskSolved => {
                if let Some(task) = self.open_tasks.pop() {
                    self.tasks[task].end = self.steps - 1;
                }
                Ok(())
            }
        }
    }

    fn add(&mut self, step: ViewerStep, games: &Games, effect: Option<&Effect>) -> Result<(), Problem> {
        let picture = SceneData::new(games, games.last_used, effect, |maze| self.maze_number(maze));
        let step =
            ViewerStep { command: brief(&step.command, 120).into(), picture, played: self.played, ..step };
        self.json.extend([if self.steps == 0 { "" } else { "," }, &in_page(&step)]);
        self.steps += 1;
        if self.json.len() + self.maze_bytes > PAGE_MB << 20 {
            let message = format!("the page passes the limit of {PAGE_MB} MB at step {}", self.steps - 1);
            return Err(Problem::new(ErrorCode::Limit, message)
                .with_help("`gridplay replay FILE --step` shows a recording of any length"));
        }
        Ok(())
    }

    fn maze_number(&mut self, maze: &Maze) -> usize {
        if let Some((_, number)) = self.last_maze.as_ref().filter(|(last, _)| last.has_walls_of(maze)) {
            return *number;
        }
        let next = self.mazes.len();
        let number = *self.mazes.entry(maze.rows_without_players()).or_insert(next);
        if number == next {
            self.maze_bytes += maze.height() * (maze.width() + 3);
        }
        self.last_maze = Some((maze.clone(), number));
        number
    }

    fn finish(mut self) -> String {
        let mut mazes: Vec<_> = self.mazes.into_iter().collect();
        mazes.sort_by_key(|&(_, number)| number);
        self.json.extend(["],\"tasks\":", &in_page(&self.tasks), ",\"mazes\":["]);
        for (rows, number) in mazes {
            self.json.extend([if number == 0 { "" } else { "," }, &in_page(&rows)]);
        }
        self.json + "]}"
    }
}
