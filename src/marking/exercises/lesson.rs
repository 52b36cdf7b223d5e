//! `gridplay grade --lesson`: the judge's results as a student's mark and feedback.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::files::Files;
use crate::files::tree::{Content, has_ending};
use crate::interp::Unwatched;
use crate::lesson::{
    HandIn, Lesson, PreparedLesson, TaskMark, TaskResult, Try, starts_from_task_position, task_mark,
};
use crate::marking::platforms::{Class, Work};
use crate::marking::{Attention, AttentionCode, Mark, Point, PointOutcome};
use crate::marking::{Exercise, Test, WorkCopy};
use crate::recording::Replay;
use crate::session::StepRole;
use crate::view::{StyledText, Tone, printable};

/// Marks hand-ins of one lesson.
pub struct Examiner {
    lesson: PreparedLesson,
    /// The files that a person has named. Each is a hand-in, whatever it is called.
    pub named: Vec<PathBuf>,
}

const HEADINGS: [&str; 2] = ["helped", "shown"];

fn task_name(number: usize, text: &str) -> String {
    format!("Task {number}: {text}")
}

impl Exercise for Examiner {
    fn tests(&self) -> Vec<Test> {
        let tasks = self.lesson.tasks();
        tasks
            .map(|(number, task)| Test::named(task_name(number, &task.evaluated.text)))
            .collect()
    }

    /// A browser may save `race.replay.yaml` as `race.replay (1).yaml`, so only the last extension
    /// counts.
    fn is_submission(&self, name: &str) -> bool {
        has_ending(name, &[".yaml", ".yml"])
            || self.named.iter().any(|path| path.as_os_str() == name)
    }

    fn headings(&self) -> Vec<String> {
        HEADINGS.map(String::from).into()
    }

    fn copies<'a>(&'a self, work: &'a Work, _: &Class) -> Result<Vec<WorkCopy<'a>>, Problem> {
        let copy = |(name, content): (&'a String, &'a Content)| {
            let named = content.named_among(&self.named);
            let open = move || match named {
                Some((files, path)) => Replay::open(files, path),
                None => Replay::new(Cursor::new(content.read(name)?), Path::new(name)),
            };
            let is_hand_in = named.is_some() || self.is_submission(name);
            is_hand_in.then(|| WorkCopy::new(name, move || Ok(self.mark_recording(name, open()))))
        };
        let mut copies: Vec<WorkCopy> = work.files.iter().filter_map(copy).collect();
        if copies.is_empty() {
            let message = "There is no hand-in: no file's name ends in .yaml.".into();
            let attention = vec![Attention {
                code: AttentionCode::Missing,
                message,
            }];
            copies.push(WorkCopy::new("", || {
                Ok(Mark {
                    attention,
                    ..self.mark(&HandIn::default())
                })
            }));
        }
        Ok(copies)
    }
}

impl Examiner {
    pub fn new(lesson: &Lesson, files: Rc<dyn Files>) -> Result<Self, Problem> {
        let mut prepared = PreparedLesson::new(lesson, files, &Unwatched);
        if let Some(problem) = prepared.failure.take() {
            return Err(problem);
        }
        if prepared.tasks().next().is_none() {
            return Err(Problem::new(
                Cause::NothingFound,
                format!("{} has no task to mark", lesson.script.source.name),
            ));
        }
        Ok(Self {
            lesson: prepared,
            named: Vec::new(),
        })
    }

    /// A hand-in that is damaged is marked as far as it can be read.
    fn mark_recording(&self, path: &str, replay: Result<Replay, Problem>) -> Mark {
        let (journal, damage) = replay.map_or_else(
            |problem| (Default::default(), Some(problem)),
            Replay::unverified,
        );
        let mut mark = Mark {
            files: vec![path.into()],
            ..self.mark(&HandIn::of_journal(&journal))
        };
        mark.attention
            .extend(damage.as_ref().map(|problem| Attention {
                code: AttentionCode::NotOpened,
                message: format!(
                    "The hand-in cannot be read to its end: {}.",
                    problem.message
                ),
            }));
        Mark { damage, ..mark }
    }

    pub fn mark(&self, hand_in: &HandIn) -> Mark {
        let (mut feedback, mut attention) = (StyledText::default(), Vec::new());
        let is_own = hand_in.has_lesson(&self.lesson.key);
        if !is_own && !hand_in.tries.is_empty() {
            let message = "This was recorded with another lesson, or another wording of it. A try counts only if it began from the task's own position.";
            attention.push(Attention {
                code: AttentionCode::OtherWording,
                message: message.into(),
            });
        }
        let (mut points, mut claims) = (Vec::new(), Vec::new());
        for (number, task) in self.lesson.tasks() {
            let is_for_task = |a_try: &&Try| {
                a_try.task == number
                    && !a_try.is_untouched()
                    && (!is_own || a_try.lesson == self.lesson.key)
            };
            let (tries, misplaced): (Vec<&Try>, Vec<&Try>) = hand_in
                .tries
                .iter()
                .filter(is_for_task)
                .partition(|a_try| starts_from_task_position(task, a_try));
            let mark = task_mark(task, tries.iter().copied());
            if is_own && !mark.earns_point() && misplaced.iter().any(|a_try| a_try.claims_goal()) {
                let message = format!(
                    "Task {number} was solved from another position. A file of the lesson may have changed."
                );
                attention.push(Attention {
                    code: AttentionCode::OtherWording,
                    message,
                });
            }
            let mut remark = String::from(match mark.earns_point() {
                true => "met",
                false if mark.result == Some(TaskResult::Wrong) => {
                    "not met: the first answer was wrong"
                }
                false if task.prediction.is_some() && mark.result == Some(TaskResult::Shown) => {
                    "not met: it was played out first"
                }
                false if tries.iter().any(|a_try| a_try.claims_goal()) => {
                    "not met, although the hand-in says so"
                }
                false if !tries.is_empty() => "not met",
                false if !misplaced.is_empty() => "tried only from another position",
                false => "not tried",
            });
            if let Some(claim) = admitted_help(mark, &tries) {
                remark += &format!("; {claim}, by the learner's own claim");
                claims.push(claim);
            }
            let name = task_name(number, &task.evaluated.text);
            let tone = if mark.earns_point() {
                Tone::Good
            } else {
                Tone::Bad
            };
            feedback.line(tone, format_args!("{} ({remark})", printable(&name)));
            let outcome = PointOutcome::earned_if(mark.earns_point());
            points.push(Point::new(name, outcome, remark));
        }
        let column = |claim: &str| {
            (
                claim.into(),
                claims
                    .iter()
                    .filter(|&&made| made == claim)
                    .count()
                    .to_string(),
            )
        };
        Mark {
            points,
            columns: HEADINGS.map(column).into(),
            attention,
            passages: vec![feedback.into()],
            ..Mark::default()
        }
    }
}

/// The greatest help that the tries admit to, unless the task was solved before any was given.
fn admitted_help(mark: TaskMark, tries: &[&Try]) -> Option<&'static str> {
    let has = |role| tries.iter().any(|a_try| a_try.has(role));
    if matches!(mark.result, Some(TaskResult::Solved | TaskResult::Wrong)) {
        None
    } else if has(StepRole::Shown) {
        Some("shown")
    } else {
        (has(StepRole::Help) || has(StepRole::Helped)).then_some("helped")
    }
}
