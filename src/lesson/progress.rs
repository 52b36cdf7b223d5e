//! What a learner has done so far. A front end stores it as JSON.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::PuzzleKind;
use crate::base::words::{brief, counted, joined};
use crate::session::StepRole;
use crate::view::{StyledText, Tone, printable};

const VERSION: u64 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    version: u64,
    /// By a lesson's key.
    lessons: BTreeMap<String, LessonProgress>,
    puzzles: BTreeMap<PuzzleKind, PuzzleRating>,
    /// The key of the lesson that was left in the middle or finished last.
    last: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct LessonProgress {
    /// The best result of each task, by its number.
    tasks: BTreeMap<usize, TaskScore>,
    /// The task that was ended last.
    reached: usize,
    is_finished: bool,
}

/// The best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TaskResult {
    Solved,
    /// After a hint or a search.
    Helped,
    Shown,
    Skipped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TaskScore {
    pub result: TaskResult,
    pub tries: usize,
    /// In the last try.
    pub moves: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzleRating {
    pub level: usize,
    pub streak: usize,
}

impl TaskResult {
    pub fn role(self) -> StepRole {
        match self {
            Self::Solved => StepRole::Solved,
            Self::Helped => StepRole::Helped,
            Self::Shown => StepRole::Shown,
            Self::Skipped => StepRole::Skipped,
        }
    }

    fn tone(self) -> Tone {
        match self {
            Self::Solved => Tone::Good,
            Self::Helped => Tone::Caution,
            Self::Shown | Self::Skipped => Tone::Faint,
        }
    }
}

impl Default for Progress {
    fn default() -> Self {
        Self { version: VERSION, lessons: BTreeMap::new(), puzzles: BTreeMap::new(), last: None }
    }
}

impl Progress {
    /// The error says why the text cannot be used.
    pub fn from_json(text: &str) -> Result<Self, String> {
        let stored: serde_json::Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
        match stored["version"].as_u64() {
            Some(newer) if newer > VERSION => {
                Err(format!("it has version {newer}, and this gridplay reads up to {VERSION}"))
            }
            _ => serde_json::from_value(stored).map_err(|error| error.to_string()),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Takes over what changed from `before` to `after`. Another window may have saved its own meanwhile.
    pub fn take_changes(&mut self, before: &Self, after: &Self) {
        for (key, taken) in
            after.lessons.iter().filter(|&(key, taken)| before.lessons.get(key) != Some(taken))
        {
            for (&task, &score) in &taken.tasks {
                self.score(key, task, score);
            }
            let own = self.lessons.entry(key.clone()).or_default();
            (own.reached, own.is_finished) = (taken.reached, taken.is_finished || own.is_finished);
            self.last.clone_from(&after.last);
        }
        self.puzzles
            .extend(after.puzzles.iter().filter(|&(kind, rating)| before.puzzles.get(kind) != Some(rating)));
    }

    pub fn score(&mut self, lesson: &str, task: usize, score: TaskScore) {
        let taken = self.lessons.entry(lesson.into()).or_default();
        taken.tasks.entry(task).and_modify(|best| *best = score.min(*best)).or_insert(score);
        (taken.reached, self.last) = (task, Some(lesson.into()));
    }

    pub fn finish(&mut self, lesson: &str) {
        let taken = self.lessons.entry(lesson.into()).or_default();
        (taken.reached, taken.is_finished, self.last) = (0, true, Some(lesson.into()));
    }

    pub fn best(&self, lesson: &str, task: usize) -> Option<TaskScore> {
        self.lessons.get(lesson)?.tasks.get(&task).copied()
    }

    /// Among these lessons, the one to go on with and how many of its tasks are over. None at the beginning or the end.
    pub fn left_at(&self, lessons: &[&str]) -> Option<(usize, usize)> {
        let last = lessons.iter().position(|&key| Some(key) == self.last.as_deref());
        let index = last.or_else(|| lessons.iter().rposition(|&key| self.lessons.contains_key(key)))?;
        match self.lessons.get(lessons[index])?.reached {
            0 => (index + 1 < lessons.len()).then_some((index + 1, 0)),
            reached => Some((index, reached)),
        }
    }

    pub fn summary(&self, lesson: &str) -> (Tone, String) {
        let Some(taken) = self.lessons.get(lesson) else { return (Tone::Faint, "not begun".into()) };
        let mut counts = BTreeMap::<TaskResult, usize>::new();
        for score in taken.tasks.values() {
            *counts.entry(score.result).or_default() += 1;
        }
        let is_done = taken.is_finished && counts.keys().all(|&result| result <= TaskResult::Helped);
        let counts = joined(counts.iter().map(|(result, count)| format!("{count} {}", result.role())), ", ");
        if is_done {
            (Tone::Good, format!("done: {counts}"))
        } else {
            (Tone::Caution, format!("begun: {counts}"))
        }
    }

    pub fn rating(&self, kind: PuzzleKind) -> PuzzleRating {
        self.puzzles.get(&kind).copied().unwrap_or(PuzzleRating { level: 1, streak: 0 })
    }

    pub fn set_rating(&mut self, kind: PuzzleKind, rating: PuzzleRating) {
        self.puzzles.insert(kind, rating);
    }
}

/// The table that ends a lesson.
pub fn table(scores: &[(String, TaskScore)]) -> StyledText {
    let mut text = StyledText::of_line(Tone::Plain, "");
    for (number, (task, score)) in (1..).zip(scores) {
        let TaskScore { result, tries, moves } = *score;
        let tries = if tries == 1 { "1 try".into() } else { format!("{tries} tries") };
        text.figure(|text| {
            text.show(Tone::Plain, format_args!("{number:>2} "));
            text.show(result.tone(), format_args!("{:<8}", result.role()));
            text.show(Tone::Plain, format_args!("{tries:>8} {:>9}  ", counted(moves, "move")));
            text.line(Tone::Faint, printable(&brief(task, 44)));
        });
    }
    text
}
