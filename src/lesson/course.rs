//! The flow from task to task, and from lesson to lesson.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::progress::{Grade, Score, table};
use super::telling::{Beat, Exercise, Telling};
use super::trial::{Step, Trial};
use super::{Ladder, Lesson, Progress, PuzzleKind, puzzles, scribe};
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::base::words::counted;
use crate::files::{Files, Overwrite};
use crate::interp::{Interpreter, Stop, Watcher};
use crate::lang::Known;
use crate::view::{StyledText, Tone, Transcript, TranscriptItem, text};

const WORDS: &str = "Type commands, or `hint`, `solution`, `retry`, `skip` or `quit`.";

/// Lessons or puzzles that a learner is taking.
pub struct Course {
    waiting: VecDeque<Lesson>,
    /// Where lessons come from when none is waiting.
    ladder: Option<Ladder>,
    files: Rc<dyn Files>,
    sitting: Option<Sitting>,
    trial: Option<Trial>,
    /// All of the learner's work. During a task the trial has it.
    scribe: Option<Box<Interpreter>>,
    /// The tasks of the next lesson that are over already.
    passed_over: usize,
    /// Whether the learner has been told which words a task takes, or has buttons for them.
    pub knows_words: bool,
    pub progress: Progress,
    pub hand_in: Option<PathBuf>,
    /// What went wrong in a lesson's own script. A learner's slip is no such thing.
    pub failure: Option<Problem>,
}

/// The lesson that is being told.
struct Sitting {
    telling: Telling,
    key: Rc<str>,
    heading: Option<String>,
    /// Each task so far, by its text.
    scores: Vec<(String, Score)>,
    /// A puzzle changes the level once.
    is_rated: bool,
}

impl Course {
    pub fn of_lessons(lessons: Vec<Lesson>, files: Rc<dyn Files>, progress: Progress) -> Self {
        let (ladder, sitting, trial, scribe, passed_over, knows_words, failure) = Default::default();
        Self {
            waiting: lessons.into(),
            ladder,
            files,
            sitting,
            trial,
            scribe,
            passed_over,
            knows_words,
            progress,
            hand_in: None,
            failure,
        }
    }

    pub fn of_puzzles(ladder: Ladder, files: Rc<dyn Files>, progress: Progress) -> Self {
        Self { ladder: Some(ladder), ..Self::of_lessons(Vec::new(), files, progress) }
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
        self.scribe = Some(Box::new(scribe::open(Rc::clone(&self.files), path, overwrite, &self.keys())?));
        self.hand_in = Some(path.into());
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
        let trial = self.trial.as_ref()?;
        Some(match trial {
            Trial { is_missed: true, .. } => "Enter tries again> ".into(),
            Trial { is_puzzle: true, .. } => format!("{}> ", puzzles::banner(trial)),
            _ => text::prompt(trial.session.session().games()),
        })
    }

    pub fn heading(&self) -> Option<&str> {
        self.sitting.as_ref()?.heading.as_deref()
    }

    /// How many moves are left, where a task counts them.
    pub fn banner(&self) -> Option<String> {
        let trial = self.trial.as_ref()?;
        let left = trial.exercise.task.moves_allowed?.saturating_sub(trial.moves());
        Some(if trial.is_puzzle { puzzles::banner(trial) } else { format!("{} left", counted(left, "move")) })
    }

    pub fn known(&self) -> Known {
        self.trial.as_ref().map(|trial| trial.session.known()).unwrap_or_default()
    }

    pub fn is_missed(&self) -> bool {
        self.trial.as_ref().is_some_and(|trial| trial.is_missed)
    }

    /// The kind and the number of the present puzzle.
    pub fn puzzle(&self) -> Option<(PuzzleKind, usize)> {
        self.ladder.as_ref().map(|ladder| (ladder.kind, ladder.number))
    }

    pub fn is_puzzles(&self) -> bool {
        self.ladder.is_some()
    }

    pub fn feed(&mut self, typed: Source, watcher: &dyn Watcher) -> Vec<TranscriptItem> {
        let mut out = Transcript::default();
        match self.trial.as_mut().map(|trial| trial.feed(typed, &mut out, watcher)) {
            None | Some(Step::Open) => {}
            Some(Step::Left) => self.scribe = self.trial.take().and_then(|trial| trial.session.scribe),
            Some(Step::Missed) => self.rate(Grade::Skipped),
            Some(Step::Ended(score)) => {
                self.conclude(score);
                out.say(TranscriptItem::Break);
                self.go_on(&mut out, watcher);
            }
        }
        out.take()
    }

    fn conclude(&mut self, score: Score) {
        self.rate(score.result);
        if let (Some(trial), Some(sitting)) = (self.trial.take(), &mut self.sitting) {
            sitting.scores.push((trial.exercise.task.text, score));
            self.scribe = trial.session.scribe;
            if self.ladder.is_none() {
                self.progress.score(&sitting.key, sitting.scores.len(), score);
            }
        }
    }

    /// The level rises with a puzzle that is solved unaided at the first try, and falls with one that is missed.
    fn rate(&mut self, result: Grade) {
        let (Some(Ladder { kind, .. }), Some(sitting @ Sitting { is_rated: false, .. })) =
            (&self.ladder, &mut self.sitting)
        else {
            return;
        };
        sitting.is_rated = true;
        let standing = self.progress.standing(*kind);
        match result {
            Grade::Solved => self.progress.set_standing(*kind, standing.after_win()),
            Grade::Helped => {}
            Grade::Shown | Grade::Skipped => self.progress.set_standing(*kind, standing.after_miss()),
        }
    }

    /// Tells the lessons up to the next task, or to their end.
    fn go_on(&mut self, out: &mut Transcript, watcher: &dyn Watcher) {
        let mut lead_in = Vec::new();
        loop {
            let Some(sitting) = &mut self.sitting else {
                match self.open_next(out, watcher) {
                    Ok(true) => continue,
                    Ok(false) => return out.paragraph(Tone::Good, "That is the end of the tutorial."),
                    Err(problem) => return self.failure = Some(problem),
                }
            };
            let beat = sitting.telling.next_beat(watcher);
            match beat {
                Some(Beat::Say(said)) => lead_in.extend(said),
                Some(Beat::Ask(exercise)) if sitting.scores.len() < self.passed_over => {
                    let unknown = Score { result: Grade::Skipped, tries: 0, moves: 0 };
                    let score = self.progress.best(&sitting.key, sitting.scores.len() + 1).unwrap_or(unknown);
                    sitting.scores.push((exercise.task.text, score));
                    lead_in.retain(|said| matches!(said, TranscriptItem::Warning(_)));
                }
                last => {
                    for said in lead_in.drain(..) {
                        out.say(said);
                    }
                    match last {
                        Some(Beat::Ask(exercise)) => return self.ask(exercise, out),
                        Some(Beat::Fail(Stop::Failed(problem) | Stop::Fatal(problem))) => {
                            return self.failure = Some(problem);
                        }
                        _ => self.close(out),
                    }
                }
            }
        }
    }

    /// Returns whether there was another lesson.
    fn open_next(&mut self, out: &mut Transcript, watcher: &dyn Watcher) -> Result<bool, Problem> {
        let Lesson { script, heading, key } = match (self.waiting.pop_front(), &mut self.ladder) {
            (Some(lesson), _) => lesson,
            (None, Some(ladder)) => ladder.next(&self.progress, &|| watcher.watch())?,
            (None, None) => return Ok(false),
        };
        if let Some(heading) = &heading {
            out.paragraph(Tone::Accent, heading);
        }
        self.sitting = Some(Sitting {
            telling: Telling::new(script, Rc::clone(&self.files)),
            key,
            heading,
            scores: Vec::new(),
            is_rated: false,
        });
        Ok(true)
    }

    fn close(&mut self, out: &mut Transcript) {
        self.passed_over = 0;
        let Some(sitting) = self.sitting.take().filter(|_| self.ladder.is_none()) else { return };
        self.progress.finish(&sitting.key);
        if !sitting.scores.is_empty() {
            out.text(table(&sitting.scores));
        }
        if !self.waiting.is_empty() {
            out.say(TranscriptItem::Break);
        }
    }

    fn ask(&mut self, exercise: Box<Exercise>, out: &mut Transcript) {
        let Some(sitting) = &self.sitting else { return };
        let limit =
            exercise.task.moves_allowed.map(|allowed| format!(" ({} at most)", counted(allowed, "move")));
        out.paragraph(Tone::Strong, &format!("Task: {}{}", exercise.task.text, limit.unwrap_or_default()));
        if !std::mem::replace(&mut self.knows_words, true) {
            out.text(StyledText::of_line(Tone::Faint, WORDS));
        }
        let scribe = self
            .scribe
            .take()
            .unwrap_or_else(|| Box::new(Interpreter::new(Default::default(), Rc::clone(&self.files))));
        let task = (Rc::clone(&sitting.key), sitting.scores.len() + 1);
        self.trial = Some(Trial::begin(exercise, task, self.ladder.is_some(), scribe, out));
    }
}
