//! A student's program, as the marking sees it.

use super::Case;
use crate::marking::{Attention, AttentionCode, Point, PointOutcome};

/// How many of the lines that a program printed are shown with an example.
pub const PRINTED_LINES: usize = 5;

/// What a submission answered to one case, or why it gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CaseResult {
    /// The rows of the maze that the program gave, right or wrong.
    Maze(Vec<String>),
    /// The program used up its operations, stack, memory or output, as a slide that circles does.
    RanOut(String),
    /// A clock ended the program, so on a faster machine it might have answered.
    TimedOut(String),
    /// The program threw an error, or gave something that is no maze.
    Failed(String),
    ReturnedNothing(String),
    /// Called with the maze alone, the function does not return a function that takes the moves.
    NotCurried(String),
    /// The part's file or function is not there.
    Missing(String),
}

/// One run of a submission on one case.
pub struct Run {
    pub result: CaseResult,
    /// The first lines that the program printed. One more than [`PRINTED_LINES`] is enough.
    pub printed: Vec<String>,
    /// The line of the program at which it threw, with its number.
    pub source_line: Option<String>,
    /// Reasons for a person to look, other than those that follow from `result`.
    pub attention: Vec<Attention>,
    /// Whether a wrong result may be the engine's fault.
    pub is_doubtful: bool,
}

/// How much time, or how many operations, one run of a submission may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// The whole limit for a case. Only runs with this limit count towards the score.
    Full,
    /// A few times what the program has needed so far, so that the many runs of a diagnosis stay
    /// quick.
    Brief,
}

/// A student's solution of the maze exercise, which can be run on any case.
pub trait Submission {
    fn run(&self, case: &Case, effort: Effort) -> Run;

    /// The paths of the files that the runs so far have used.
    fn files(&self) -> Vec<String>;

    /// Why a person should look, if the program has given no maze in any case.
    fn if_never_answered(&self) -> Option<Attention> {
        None
    }

    /// Whether one case's limits depend on the cases before it, so that cases must not run in
    /// parallel.
    fn needs_cases_in_order(&self) -> bool {
        false
    }
}

impl<P: std::ops::Deref<Target: Submission>> Submission for P {
    fn run(&self, case: &Case, effort: Effort) -> Run {
        (**self).run(case, effort)
    }

    fn files(&self) -> Vec<String> {
        (**self).files()
    }

    fn if_never_answered(&self) -> Option<Attention> {
        (**self).if_never_answered()
    }

    fn needs_cases_in_order(&self) -> bool {
        (**self).needs_cases_in_order()
    }
}

impl CaseResult {
    pub fn is_right_for(&self, case: &Case) -> bool {
        matches!(self, Self::Maze(rows) if *rows == case.expected())
    }

    pub fn has_run_out(&self) -> bool {
        matches!(self, Self::RanOut(_) | Self::TimedOut(_))
    }

    pub fn error_message(&self) -> Option<&str> {
        match self {
            Self::Maze(_) => None,
            Self::RanOut(why)
            | Self::TimedOut(why)
            | Self::Failed(why)
            | Self::ReturnedNothing(why)
            | Self::NotCurried(why)
            | Self::Missing(why) => Some(why),
        }
    }
}

impl Run {
    /// The verdict on this run of `case`.
    pub fn point(&self, case: &Case) -> Point {
        if self.result.is_right_for(case) {
            return Point::new(&case.name, PointOutcome::Earned, "");
        }
        let outcome = if self.is_doubtful {
            PointOutcome::Undecided
        } else {
            PointOutcome::Lost
        };
        let error = self.result.error_message();
        Point::new(
            &case.name,
            outcome,
            error.unwrap_or("The maze is not the expected one."),
        )
    }

    /// Every reason for a person to look at this run of `case`.
    pub fn all_attention(&self, case: &Case) -> Vec<Attention> {
        let from_result = match &self.result {
            CaseResult::Missing(what) => Some((AttentionCode::Missing, what.clone())),
            CaseResult::TimedOut(_) => Some((
                AttentionCode::TimedOut,
                format!("A clock ended {}. The program may only be slow.", case.name),
            )),
            _ => None,
        };
        let from_result = from_result.map(|(code, message)| Attention { code, message });
        self.attention.iter().cloned().chain(from_result).collect()
    }
}

impl From<CaseResult> for Run {
    fn from(result: CaseResult) -> Self {
        Self {
            result,
            printed: Vec::new(),
            source_line: None,
            attention: Vec::new(),
            is_doubtful: false,
        }
    }
}
