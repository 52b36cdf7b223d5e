//! `progress.json`: the learner's level in the puzzles, and results that were stored without the
//! tries behind them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Position;
use super::judge::TaskResult;
use super::puzzles::{PuzzleKind, PuzzleRating};

const VERSION: u64 = 1;
const REMEMBERED_PUZZLES: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    version: u64,
    /// Old results, by the lesson's key. They are shown and kept, but none is added: results now
    /// come from hand-ins.
    lessons: BTreeMap<String, OldResults>,
    puzzles: BTreeMap<PuzzleKind, PuzzleRating>,
    /// The puzzles that last changed a level, so that one which is open in two tabs counts once.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rated: Vec<String>,
    /// The key of the lesson that got the last of the old results.
    last: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct OldResults {
    /// The best result of each task, by the task's number.
    tasks: BTreeMap<usize, OldResult>,
    /// The number of the task that was ended last, or 0 after the lesson's end.
    reached: usize,
    is_finished: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct OldResult {
    result: TaskResult,
    tries: usize,
    moves: usize,
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            version: VERSION,
            lessons: BTreeMap::new(),
            puzzles: BTreeMap::new(),
            rated: Vec::new(),
            last: None,
        }
    }
}

impl Progress {
    /// The error says why the text cannot be used.
    pub fn from_json(text: &str) -> Result<Self, String> {
        let stored: serde_json::Value =
            serde_json::from_str(text).map_err(|error| error.to_string())?;
        match stored["version"].as_u64() {
            Some(newer) if newer > VERSION => Err(format!(
                "it has version {newer}, and this gridplay reads up to {VERSION}"
            )),
            _ => serde_json::from_value(stored).map_err(|error| error.to_string()),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn old_result(&self, lesson: &str, task: usize) -> Option<TaskResult> {
        Some(self.lessons.get(lesson)?.tasks.get(&task)?.result)
    }

    /// Where the old results leave off, among the lessons with these keys. None at the beginning or
    /// after the end.
    pub fn old_position(&self, keys: &[&str]) -> Option<Position> {
        let last = keys
            .iter()
            .position(|&key| Some(key) == self.last.as_deref());
        let index =
            last.or_else(|| keys.iter().rposition(|&key| self.lessons.contains_key(key)))?;
        match self.lessons.get(keys[index])?.reached {
            0 => (index + 1 < keys.len()).then(|| Position::at(index + 1, 0)),
            reached => Some(Position::at(index, reached)),
        }
    }

    pub fn rating(&self, kind: PuzzleKind) -> PuzzleRating {
        self.puzzles.get(&kind).copied().unwrap_or_default()
    }

    pub fn has_rated(&self, puzzle: &str) -> bool {
        self.rated.iter().any(|rated| rated == puzzle)
    }

    pub fn set_rating(&mut self, kind: PuzzleKind, rating: PuzzleRating, puzzle: &str) {
        self.rated.insert(0, puzzle.into());
        self.rated.truncate(REMEMBERED_PUZZLES);
        self.puzzles.insert(kind, rating);
    }
}
