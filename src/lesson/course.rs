//! The flow from task to task, and from lesson to lesson.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::open_task::{OpenTask, TaskStatus};
use super::progress::{TaskResult, TaskScore, table};
use super::runner::{LessonEvent, LessonRunner, PreparedTask};
use super::{Lesson, Progress, PuzzleKind, PuzzleSeries, hand_in, puzzles};
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::base::words::counted;
use crate::files::{Files, Overwrite};
use crate::interp::{Interpreter, Stop, Watcher};
use crate::lang::KnownNames;
use crate::view::{StyledText, Tone, Transcript, TranscriptItem, text};

const WORDS: &str = "Type commands, or `hint`, `solution`, `retry`, `skip` or `quit`.";

/// Lessons or puzzles that a learner is taking.
pub struct Course {
    waiting: VecDeque<Lesson>,
    /// Where lessons come from when none is waiting.
    series: Option<PuzzleSeries>,
    files: Rc<dyn Files>,
    lesson_state: Option<LessonState>,
    open_task: Option<OpenTask>,
    /// All of the learner's work. During a task the trial has it.
    hand_in: Option<Box<Interpreter>>,
    /// The tasks of the next lesson that are over already.
    passed_over: usize,
    /// Whether the learner has been told which words a task takes, or has buttons for them.
    pub knows_words: bool,
    pub progress: Progress,
    pub hand_in_path: Option<PathBuf>,
    /// What went wrong in a lesson's own script. A learner's slip is no such thing.
    pub failure: Option<Problem>,
}

/// The lesson that is being told.
struct LessonState {
    runner: LessonRunner,
    key: Rc<str>,
    heading: Option<String>,
    /// Each task so far, by its text.
    scores: Vec<(String, TaskScore)>,
    /// A puzzle changes the level once.
    is_rated: bool,
}

impl Course {
    pub fn of_lessons(lessons: Vec<Lesson>, files: Rc<dyn Files>, progress: Progress) -> Self {
        Self {
            waiting: lessons.into(),
            series: None,
            files,
            lesson_state: None,
            open_task: None,
            hand_in: None,
            passed_over: 0,
            knows_words: false,
            progress,
            hand_in_path: None,
            failure: None,
        }
    }

    pub fn of_puzzles(series: PuzzleSeries, files: Rc<dyn Files>, progress: Progress) -> Self {
        Self { series: Some(series), ..Self::of_lessons(Vec::new(), files, progress) }
    }

    fn keys(&self) -> Vec<&str> {
        self.waiting.iter().map(|lesson| &*lesson.key).collect()
    }

    /// Before it begins: where the learner left it, as the index of a lesson and how many of its tasks are over.
    pub fn left_at(&self) -> Option<(usize, usize)> {
        self.progress.left_at(&self.keys())
    }

    pub fn start_at(&mut self, (lesson, tasks): (usize, usize)) {
        self.waiting.drain(..lesson.min(self.waiting.len()));
        self.passed_over = tasks;
    }

    /// Before it begins: writes the learner's work to a hand-in.
    pub fn record(&mut self, path: &Path, overwrite: Overwrite) -> Result<(), Problem> {
        self.hand_in = Some(Box::new(hand_in::open(Rc::clone(&self.files), path, overwrite, &self.keys())?));
        self.hand_in_path = Some(path.into());
        Ok(())
    }

    /// Goes up to the first task.
    pub fn begin(&mut self, watcher: &dyn Watcher) -> Vec<TranscriptItem> {
        let mut out = Transcript::default();
        self.go_on(&mut out, watcher);
        out.take()
    }

    /// What to show before the learner's next input. None once the course is over.
    pub fn prompt(&self) -> Option<String> {
        let open_task = self.open_task.as_ref()?;
        Some(match open_task {
            OpenTask { is_missed: true, .. } => "Enter tries again> ".into(),
            OpenTask { is_puzzle: true, .. } => format!("{}> ", puzzles::banner(open_task)),
            _ => text::prompt(open_task.session.session().games()),
        })
    }

    pub fn heading(&self) -> Option<&str> {
        self.lesson_state.as_ref()?.heading.as_deref()
    }

    /// How many moves are left, where a task counts them.
    pub fn banner(&self) -> Option<String> {
        let open_task = self.open_task.as_ref()?;
        let left = open_task.prepared.task.moves_allowed?.saturating_sub(open_task.moves());
        Some(if open_task.is_puzzle {
            puzzles::banner(open_task)
        } else {
            format!("{} left", counted(left, "move"))
        })
    }

    pub fn known(&self) -> KnownNames {
        self.open_task.as_ref().map(|open_task| open_task.session.known()).unwrap_or_default()
    }

    pub fn is_missed(&self) -> bool {
        self.open_task.as_ref().is_some_and(|open_task| open_task.is_missed)
    }

    /// The kind and the number of the present puzzle.
    pub fn puzzle(&self) -> Option<(PuzzleKind, usize)> {
        self.series.as_ref().map(|series| (series.kind, series.number))
    }

    pub fn is_puzzles(&self) -> bool {
        self.series.is_some()
    }

    pub fn feed(&mut self, typed: Source, watcher: &dyn Watcher) -> Vec<TranscriptItem> {
        let mut out = Transcript::default();
        match self.open_task.as_mut().map(|open_task| open_task.feed(typed, &mut out, watcher)) {
            None | Some(TaskStatus::Open) => {}
            Some(TaskStatus::Left) => {
                self.hand_in = self.open_task.take().and_then(|open_task| open_task.session.hand_in)
            }
            Some(TaskStatus::Missed) => self.rate(TaskResult::Skipped),
            Some(TaskStatus::Ended(score)) => {
                self.conclude(score);
                out.say(TranscriptItem::Break);
                self.go_on(&mut out, watcher);
            }
        }
        out.take()
    }

    fn conclude(&mut self, score: TaskScore) {
        self.rate(score.result);
        if let (Some(open_task), Some(lesson_state)) = (self.open_task.take(), &mut self.lesson_state) {
            lesson_state.scores.push((open_task.prepared.task.text, score));
            self.hand_in = open_task.session.hand_in;
            if self.series.is_none() {
                self.progress.score(&lesson_state.key, lesson_state.scores.len(), score);
            }
        }
    }

    /// The level rises with a puzzle that is solved unaided at the first try, and falls with one that is missed.
    fn rate(&mut self, result: TaskResult) {
        let (Some(PuzzleSeries { kind, .. }), Some(lesson_state @ LessonState { is_rated: false, .. })) =
            (&self.series, &mut self.lesson_state)
        else {
            return;
        };
        lesson_state.is_rated = true;
        let rating = self.progress.rating(*kind);
        match result {
            TaskResult::Solved => self.progress.set_rating(*kind, rating.after_win()),
            TaskResult::Helped => {}
            TaskResult::Shown | TaskResult::Skipped => self.progress.set_rating(*kind, rating.after_miss()),
        }
    }

    /// Tells the lessons up to the next task, or to their end.
    fn go_on(&mut self, out: &mut Transcript, watcher: &dyn Watcher) {
        let mut lead_in = Vec::new();
        loop {
            let Some(lesson_state) = &mut self.lesson_state else {
                match self.open_next(out, watcher) {
                    Ok(true) => continue,
                    Ok(false) => return out.paragraph(Tone::Good, "That is the end of the tutorial."),
                    Err(problem) => {
                        self.failure = Some(problem);
                        return;
                    }
                }
            };
            let event = lesson_state.runner.next_event(watcher);
            match event {
                Some(LessonEvent::Say(said)) => lead_in.extend(said),
                Some(LessonEvent::Ask(prepared)) if lesson_state.scores.len() < self.passed_over => {
                    let unknown = TaskScore { result: TaskResult::Skipped, tries: 0, moves: 0 };
                    let score = self
                        .progress
                        .best(&lesson_state.key, lesson_state.scores.len() + 1)
                        .unwrap_or(unknown);
                    lesson_state.scores.push((prepared.task.text, score));
                    lead_in.retain(|said| matches!(said, TranscriptItem::Warning(_)));
                }
                last => {
                    for said in lead_in.drain(..) {
                        out.say(said);
                    }
                    match last {
                        Some(LessonEvent::Ask(prepared)) => return self.ask(prepared, out),
                        Some(LessonEvent::Fail(Stop::Failed(problem) | Stop::Fatal(problem))) => {
                            self.failure = Some(problem);
                            return;
                        }
                        _ => self.close(out),
                    }
                }
            }
        }
    }

    /// Returns whether there was another lesson.
    fn open_next(&mut self, out: &mut Transcript, watcher: &dyn Watcher) -> Result<bool, Problem> {
        let Lesson { script, heading, key } = match (self.waiting.pop_front(), &mut self.series) {
            (Some(lesson), _) => lesson,
            (None, Some(series)) => series.next(&self.progress, &|| watcher.watch())?,
            (None, None) => return Ok(false),
        };
        if let Some(heading) = &heading {
            out.paragraph(Tone::Accent, heading);
        }
        self.lesson_state = Some(LessonState {
            runner: LessonRunner::new(script, Rc::clone(&self.files)),
            key,
            heading,
            scores: Vec::new(),
            is_rated: false,
        });
        Ok(true)
    }

    fn close(&mut self, out: &mut Transcript) {
        self.passed_over = 0;
        let Some(lesson_state) = self.lesson_state.take().filter(|_| self.series.is_none()) else { return };
        self.progress.finish(&lesson_state.key);
        if !lesson_state.scores.is_empty() {
            out.text(table(&lesson_state.scores));
        }
        if !self.waiting.is_empty() {
            out.say(TranscriptItem::Break);
        }
    }

    fn ask(&mut self, prepared: Box<PreparedTask>, out: &mut Transcript) {
        let Some(lesson_state) = &self.lesson_state else { return };
        let limit =
            prepared.task.moves_allowed.map(|allowed| format!(" ({} at most)", counted(allowed, "move")));
        out.paragraph(Tone::Strong, &format!("Task: {}{}", prepared.task.text, limit.unwrap_or_default()));
        if !std::mem::replace(&mut self.knows_words, true) {
            out.text(StyledText::of_line(Tone::Faint, WORDS));
        }
        let hand_in = self
            .hand_in
            .take()
            .unwrap_or_else(|| Box::new(Interpreter::new(Default::default(), Rc::clone(&self.files))));
        let task = (Rc::clone(&lesson_state.key), lesson_state.scores.len() + 1);
        self.open_task = Some(OpenTask::begin(prepared, task, self.series.is_some(), hand_in, out));
    }
}
