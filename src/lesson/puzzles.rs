//! Puzzles: an endless lesson whose tasks are generated.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::judge::TaskResult;
use super::open_task::{OpenTask, TaskEvent};
use super::prepare::PreparedTask;
use super::{Lesson, Store};
use crate::base::budget::Watch;
use crate::base::problem::Problem;
use crate::base::rng::{Purpose, Rng, Seed};
use crate::base::source::Source;
use crate::base::words::{counted, joined};
use crate::interp::{Interpreter, Watcher};
use crate::lang::load::Script;
use crate::maze::corridor_maze;
use crate::session::{Action, GameKind};
use crate::space::{Idea, Puzzle, Solver, Strategy, Value, no_puzzle, still_wins};
use crate::view::{BoardSnapshot, Tone, Transcript, TranscriptItem, narrate};

const TOP_LEVEL: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum PuzzleKind {
    Spaceship,
    Maze,
}

impl From<GameKind> for PuzzleKind {
    fn from(game: GameKind) -> Self {
        match game {
            GameKind::Space => Self::Spaceship,
            GameKind::Maze => Self::Maze,
        }
    }
}

/// How well a learner does at one kind of puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzleRating {
    pub level: usize,
    /// How many puzzles in a row were solved at the first try, without help.
    pub streak: usize,
}

impl Default for PuzzleRating {
    fn default() -> Self {
        Self {
            level: 1,
            streak: 0,
        }
    }
}

impl PuzzleRating {
    fn after_win(self) -> Self {
        Self {
            level: self.level.saturating_add(1).min(TOP_LEVEL),
            streak: self.streak.saturating_add(1),
        }
    }

    fn after_miss(self) -> Self {
        Self {
            level: self.level.saturating_sub(1).max(1),
            streak: 0,
        }
    }
}

/// One puzzle after another. It holds all that is needed to make the present one again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PuzzleSeries {
    kind: PuzzleKind,
    seed: i64,
    /// Everybody gets the same puzzles, which grow harder whatever the learner's level is.
    is_shared: bool,
    /// The number of the last puzzle that was made, from 1.
    pub number: usize,
    /// The level that this puzzle was made for. None once it is over.
    hardness: Option<usize>,
    /// Whether this puzzle has changed the learner's level, which each does once at most.
    is_rated: bool,
}

impl PuzzleSeries {
    pub fn new(kind: PuzzleKind, seed: Seed, is_shared: bool) -> Self {
        Self {
            kind,
            seed: seed.0,
            is_shared,
            number: 0,
            hardness: None,
            is_rated: false,
        }
    }

    /// The same series, with so many puzzles over already.
    pub fn after(self, number: usize) -> Self {
        Self { number, ..self }
    }

    /// The present puzzle, or else the next one, as a lesson of one task.
    pub(super) fn puzzle(&mut self, store: &Store, watch: Watch) -> Result<Lesson, Problem> {
        if self.hardness.is_none() {
            self.number += 1;
            self.is_rated = false;
        }
        let wanted = if self.is_shared {
            self.number
        } else {
            store.progress().rating(self.kind).level
        };
        let hardness = *self.hardness.get_or_insert(wanted.clamp(1, TOP_LEVEL));
        let mut rng = Rng::new(
            Seed(self.seed),
            Purpose::Puzzles,
            [self.number as u64, hardness as u64],
        );
        let text = match self.kind {
            PuzzleKind::Spaceship => spaceship(hardness, self.number, &mut rng, watch)?,
            PuzzleKind::Maze => maze(hardness, &mut rng, watch)?,
        };
        let script = Script::parse(Source::new("puzzle", text, 1))
            .map_err(|mut problems| problems.remove(0))?;
        Ok(Lesson::own(script))
    }

    pub(super) fn end_puzzle(&mut self) {
        self.hardness = None;
    }

    pub(super) fn heading(&self, store: &Store) -> String {
        let PuzzleRating { level, streak } = store.progress().rating(self.kind);
        format!("Puzzle {}. Level {level}, streak {streak}.", self.number)
    }

    /// Changes the stored level by what has happened in the puzzle, and says what that was.
    pub(super) fn rate(&mut self, event: TaskEvent, store: &Store, out: &mut Transcript) {
        if event == TaskEvent::Ended(TaskResult::Skipped) {
            out.paragraph(Tone::Caution, "Skipped.");
        }
        let puzzle = format!(
            "{:?} {} {} {}",
            self.kind,
            self.seed,
            self.number,
            self.hardness.unwrap_or_default()
        );
        self.is_rated |= !self.is_shared && store.progress().has_rated(&puzzle);
        let change = match event {
            TaskEvent::StillOpen | TaskEvent::Left => return,
            TaskEvent::Ended(TaskResult::Solved | TaskResult::Helped) if self.is_rated => {
                return out.paragraph(
                    Tone::Faint,
                    "It does not raise your level, since it was not your first try.",
                );
            }
            TaskEvent::Ended(TaskResult::Helped) => {
                return out.paragraph(
                    Tone::Faint,
                    "It does not raise your level, since you had help.",
                );
            }
            _ if self.is_rated => return,
            TaskEvent::Ended(TaskResult::Solved) => PuzzleRating::after_win,
            TaskEvent::Missed
            | TaskEvent::Ended(TaskResult::Wrong | TaskResult::Shown | TaskResult::Skipped) => {
                PuzzleRating::after_miss
            }
        };
        self.is_rated = true;
        store.change_progress(|progress| {
            progress.set_rating(self.kind, change(progress.rating(self.kind)), &puzzle)
        });
        let PuzzleRating { level, streak } = store.progress().rating(self.kind);
        out.paragraph(
            Tone::Faint,
            &format!("You are now at level {level}, with a streak of {streak}."),
        );
    }
}

/// The ideas take turns, and the win is a move longer every second level.
fn spaceship(
    hardness: usize,
    number: usize,
    rng: &mut Rng,
    watch: Watch,
) -> Result<String, Problem> {
    let moves = (hardness + 3) / 2;
    let ideas = Idea::ALL
        .into_iter()
        .filter(|idea| idea.lengths().contains(&moves))
        .cycle()
        .skip(number - 1);
    for idea in ideas.take(Idea::ALL.len()) {
        if let Some(Puzzle { board, line }) = idea.puzzle(moves, rng, watch)? {
            let (layout, line) = (
                Action::Layout(Box::new(board)),
                joined(line.iter().map(|user_move| user_move.name()), ","),
            );
            return Ok(format!(
                "strategy master; {layout}; start; task \"Destroy every robot.\" goal outcome user within {moves} solution {{ move {line} }}"
            ));
        }
    }
    Err(no_puzzle(moves))
}

/// Of a few mazes that fit a small window, the one whose par is nearest the level's.
fn maze(hardness: usize, rng: &mut Rng, watch: Watch) -> Result<String, Problem> {
    let (rows, cols) = ((7 + hardness / 3 * 2).min(15), (9 + hardness * 2).min(25));
    let mut tried = Vec::new();
    for _ in 0..30 {
        let maze = corridor_maze(rows, cols, 1, rng)?;
        tried.push((maze.solve(watch)?.moves.unwrap_or_default(), maze));
    }
    tried.sort_by_key(|(moves, _)| moves.len().abs_diff(hardness + 2));
    let (moves, maze) = tried.swap_remove(0);
    let mut text = format!(
        "{}; task \"Reach the goal.\" goal maze solved within {} solution {{ ",
        Action::MazeLayout(Box::new(maze)),
        moves.len()
    );
    for way in moves {
        let _ = write!(text, "maze {}; ", way.maze_letter());
    }
    Ok(text + "}")
}

/// `Win in 4: 2 left`, or a maze's par.
pub(super) fn banner(open_task: &OpenTask) -> String {
    let allowed = open_task.task.moves_allowed();
    let aim = if open_task.task.start.session().maze().is_some() {
        "Par"
    } else {
        "Win in"
    };
    format!(
        "{aim} {allowed}: {} left",
        open_task.moves_left().unwrap_or_default()
    )
}

/// Says so if the last move has made the puzzle impossible, however the robots happened to answer
/// it.
pub(super) fn thrown_away(
    task: &PreparedTask,
    interpreter: &Interpreter,
    watcher: &dyn Watcher,
) -> Option<String> {
    let left = task
        .moves_allowed()
        .checked_sub(task.moves_made(interpreter))?;
    let watch = &|| watcher.watch();
    if let Some(maze) = interpreter.session().maze() {
        return (maze.solve(watch).ok()?.moves?.len() > left)
            .then(|| "That throws par away.".into());
    }
    let played = interpreter
        .journal()
        .moves_up_to(interpreter.session().game())
        .pop()?;
    (!still_wins(&played.game, played.user_move, left, watch).ok()?)
        .then(|| "That throws the win away.".into())
}

/// Shows why the missed try cannot succeed, by playing it on as well as can be.
pub(super) fn refute(open_task: &OpenTask, out: &mut Transcript, watcher: &dyn Watcher) {
    let watch = &|| watcher.watch();
    let left = open_task.moves_left().unwrap_or_default();
    let explained = match open_task.interpreter.session().maze() {
        Some(maze) => maze.solve(watch).map_err(Problem::from).map(|found| {
            let moves = found.moves.unwrap_or_default();
            let list = joined(moves.iter().map(|way| way.maze_letter()), ",");
            format!(
                "From here the shortest way is {list}. That takes {}, and par leaves {left}.",
                counted(moves.len(), "move")
            )
        }),
        None => play_on(open_task, left, out, watch),
    };
    match explained {
        Ok(words) => out.paragraph(Tone::Caution, &words),
        Err(problem) => out.say(TranscriptItem::Problem(problem)),
    }
}

fn play_on(
    open_task: &OpenTask,
    left: usize,
    out: &mut Transcript,
    watch: Watch,
) -> Result<String, Problem> {
    let (mut solver, mut snapshots, mut rounds) = (Solver::default(), Vec::new(), Vec::new());
    let mut interpreter = open_task.interpreter.checkpoint();
    let value = solver.analyze(interpreter.session().game(), watch)?.value;
    for _ in 0..left {
        let (game, seed) = (*interpreter.session().game(), interpreter.session().seed());
        let Some(hint) = solver.hint(&game, Strategy::Master, seed, watch)? else {
            break;
        };
        let reply = Strategy::Master.reply(&game, hint.user_move, seed, &mut solver, watch)?;
        rounds.push(if reply.is_empty() {
            hint.user_move.name().into()
        } else {
            format!("{} ({})", hint.user_move.name(), joined(&reply, " "))
        });
        let effect = interpreter.apply(Action::Round(hint.user_move, reply.into()), drop)?;
        snapshots.push(BoardSnapshot {
            effect: Some(effect),
            ..BoardSnapshot::of(interpreter.session().games())
        });
    }
    let ending = narrate::status(interpreter.session().games(), GameKind::Space).1;
    let verdict = ending.unwrap_or_else(|| match value {
        Value::User => "The win is still there, but it comes too late.".into(),
        Value::Unknown => "Your moves are used up, and a robot is left.".into(),
        value => format!(
            "Your moves are used up, and with best play it is {}.",
            narrate::value(value)
        ),
    });
    if rounds.is_empty() {
        return Ok(verdict);
    }
    out.say(TranscriptItem::Boards {
        snapshots,
        is_repeat: false,
    });
    Ok(format!(
        "Your best try, with the robots' replies, is {}. {verdict}",
        rounds.join(", ")
    ))
}
