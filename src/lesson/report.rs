//! Tells a learner their results: after a task, at the end of a lesson, and in the list of lessons.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::hand_in::Try;
use super::judge::{TaskMark, TaskResult, starts_from_task_position, task_mark};
use super::prepare::{PreparedLesson, PreparedTask};
use super::{HandIn, Lesson, Progress, Store};
use crate::base::words::{counted, joined};
use crate::files::MemoryFiles;
use crate::interp::Unwatched;
use crate::view::{StyledText, Tone, printable};

/// One task's line in a report.
pub struct TaskLine {
    pub mark: TaskMark,
    /// A better result from `progress.json`, which the hand-in has no try for.
    pub old_result: Option<TaskResult>,
    /// Whether it was solved only from a position that it no longer has.
    has_changed: bool,
    /// Whether it is a prediction whose point can no longer be earned.
    pub is_lost: bool,
}

impl TaskLine {
    fn is_settled(&self) -> bool {
        self.is_lost || self.result().is_some_and(TaskResult::earns_point)
    }

    /// The best result that is known, whether the hand-in holds it or not.
    pub fn result(&self) -> Option<TaskResult> {
        self.old_result.or(self.mark.result)
    }
}

pub fn task_lines(lesson: &PreparedLesson, hand_in: &HandIn, progress: &Progress) -> Vec<TaskLine> {
    let line = |(number, task): (usize, &PreparedTask)| {
        let mark = task_mark(task, hand_in.tries_at(&lesson.key, number));
        let old_result = progress
            .old_result(&lesson.key, number)
            .filter(|&old| mark.result.is_none_or(|result| old < result));
        let is_outdated =
            |a_try| Try::claims_goal(a_try) && !starts_from_task_position(task, a_try);
        let has_changed =
            !mark.earns_point() && hand_in.tries_at(&lesson.key, number).any(is_outdated);
        TaskLine {
            mark,
            old_result,
            has_changed,
            is_lost: task.prediction.is_some()
                && matches!(mark.result, Some(TaskResult::Wrong | TaskResult::Shown)),
        }
    };
    lesson.tasks().map(line).collect()
}

/// Says what the try that has just ended the task means for the hand-in, whose mark for the task is
/// now `mark`.
pub fn after_task(
    ended: TaskResult,
    mark: TaskMark,
    is_prediction: bool,
) -> Option<(Tone, &'static str)> {
    Some(
        match (ended, mark.result.filter(|result| result.earns_point())) {
            (TaskResult::Solved | TaskResult::Helped | TaskResult::Skipped, None)
                if is_prediction
                    && matches!(mark.result, Some(TaskResult::Wrong | TaskResult::Shown)) =>
            {
                (
                    Tone::Caution,
                    "Only a first answer earns the point, before the solution has been shown.",
                )
            }
            (TaskResult::Wrong, None) => (
                Tone::Caution,
                "The first answer counts, so this task earns no point.",
            ),
            (TaskResult::Solved | TaskResult::Helped, None) => (
                Tone::Bad,
                "But this try could not be saved, so it earns no point in the hand-in.",
            ),
            (TaskResult::Solved | TaskResult::Helped, Some(TaskResult::Helped)) => {
                (Tone::Faint, "It counts as helped, and earns its point.")
            }
            (TaskResult::Solved | TaskResult::Helped, Some(_)) => return None,
            (TaskResult::Shown, None) => {
                (Tone::Caution, "A solution that is shown earns no point.")
            }
            (TaskResult::Skipped, None) => (
                Tone::Caution,
                "Skipped. The task earns no point until you come back and solve it.",
            ),
            (TaskResult::Wrong | TaskResult::Shown, Some(_)) => (
                Tone::Faint,
                "You have solved this task before, and that still counts.",
            ),
            (TaskResult::Skipped, Some(_)) => (
                Tone::Faint,
                "Skipped. You have solved this task before, and that still counts.",
            ),
        },
    )
}

/// The table that ends a lesson, with the hand-in's mark under it.
pub fn table(lesson: &PreparedLesson, lines: &[TaskLine]) -> StyledText {
    let mut text = StyledText::of_line(Tone::Plain, "");
    for (
        (number, task),
        TaskLine {
            mark, old_result, ..
        },
    ) in lesson.tasks().zip(lines)
    {
        let (tone, result) = match mark.result {
            Some(result @ TaskResult::Solved) => (Tone::Good, result.role().name()),
            Some(result @ TaskResult::Wrong) => (Tone::Bad, result.role().name()),
            Some(result @ TaskResult::Helped) => (Tone::Caution, result.role().name()),
            Some(result @ (TaskResult::Shown | TaskResult::Skipped)) => {
                (Tone::Faint, result.role().name())
            }
            None => (Tone::Faint, "open"),
        };
        let tries = if mark.tries == 1 {
            "1 try".into()
        } else {
            format!("{} tries", mark.tries)
        };
        text.show(Tone::Plain, format_args!("{number:>2} "));
        text.show(tone, format_args!("{result:<8}"));
        text.show(
            Tone::Plain,
            format_args!("{tries:>8} {:>9}  ", counted(mark.moves, "move")),
        );
        text.line(Tone::Faint, printable(&task.evaluated.text));
        if let Some(old) = old_result {
            text.line(
                Tone::Caution,
                format_args!(
                    "   Earlier result: {}. That is not in the hand-in.",
                    old.role()
                ),
            );
        }
    }
    text.line(Tone::Strong, format_args!("\n{}", total(lines)));
    text
}

pub fn total(lines: &[TaskLine]) -> String {
    let points = lines.iter().filter(|line| line.mark.earns_point()).count();
    let changed = (1..).zip(lines).filter(|(_, line)| line.has_changed);
    let notices: String = changed
        .map(|(number, _)| {
            format!(" Task {number} has changed since you solved it, so solve it again.")
        })
        .collect();
    format!(
        "Your hand-in earns {points} of {}.{notices}",
        counted(lines.len(), "point")
    )
}

/// How far a learner has come in a lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Completion {
    NotBegun,
    Begun,
    /// No task has a point left to earn.
    Done,
}

pub struct LessonSummary {
    pub completion: Completion,
    /// How many of its results are not in the hand-in.
    pub old_results: usize,
    /// How many tasks have each result.
    counts: BTreeMap<TaskResult, usize>,
}

/// A summary of each built-in lesson.
pub fn built_in_completion(store: &Store) -> Vec<LessonSummary> {
    let progress = store.progress();
    let summary = |lesson: &Lesson| {
        let prepared = PreparedLesson::new(lesson, Rc::new(MemoryFiles::default()), &Unwatched);
        summary(&task_lines(
            &prepared,
            &store.hand_in(&lesson.key),
            &progress,
        ))
    };
    Lesson::built_in()
        .unwrap_or_default()
        .iter()
        .map(summary)
        .collect()
}

fn summary(lines: &[TaskLine]) -> LessonSummary {
    let mut counts = BTreeMap::<TaskResult, usize>::new();
    for result in lines.iter().filter_map(TaskLine::result) {
        *counts.entry(result).or_default() += 1;
    }
    let completion = if lines.iter().all(TaskLine::is_settled) {
        Completion::Done
    } else if counts.is_empty() && lines.iter().all(|line| line.mark.tries == 0) {
        Completion::NotBegun
    } else {
        Completion::Begun
    };
    LessonSummary {
        completion,
        old_results: lines
            .iter()
            .filter(|line| line.old_result.is_some())
            .count(),
        counts,
    }
}

/// A line for each built-in lesson, with what is done of it.
pub fn contents(summaries: &[LessonSummary]) -> StyledText {
    let mut text = StyledText::default();
    for (
        number,
        LessonSummary {
            completion,
            old_results,
            counts,
        },
    ) in (1..).zip(summaries)
    {
        let (tone, word) = match completion {
            Completion::NotBegun => (Tone::Faint, "not begun"),
            Completion::Begun => (Tone::Caution, "begun"),
            Completion::Done => (Tone::Good, "done"),
        };
        text.show(
            Tone::Plain,
            format_args!("{number}  {:<29}", Lesson::title(number)),
        );
        text.show(tone, word);
        if !counts.is_empty() {
            let results = counts
                .iter()
                .map(|(result, count)| format!("{count} {}", result.role()));
            text.show(tone, format_args!(": {}", joined(results, ", ")));
        }
        if *old_results > 0 {
            text.show(
                Tone::Caution,
                format_args!(" ({old_results} not in the hand-in)"),
            );
        }
        text.end_line();
    }
    text
}
