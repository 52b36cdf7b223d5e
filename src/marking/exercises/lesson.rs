//! `gridplay grade --lesson`: the judge's results as a student's mark and feedback.

use std::io::Cursor;
use std::path::Path;
use std::rc::Rc;

use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::files::Files;
use crate::files::tree::{Content, has_ending};
use crate::interp::Unwatched;
use crate::lesson::{
    HandIn, Lesson, PreparedLesson, TaskMark, TaskResult, Try, starts_from_task_position, task_mark,
};
use crate::marking::copies::best_of;
use crate::marking::platforms::Work;
use crate::marking::{Attention, AttentionCode, Mark, Point, PointOutcome};
use crate::recording::Replay;
use crate::session::StepRole;
use crate::view::{StyledText, Tone, printable};

/// A browser may save `race.replay.yaml` as `race.replay (1).yaml`, so only the last extension counts.
pub fn is_hand_in(name: &str) -> bool {
    has_ending(name, &[".yaml", ".yml"])
}

/// Marks hand-ins of one lesson.
pub struct Examiner {
    lesson: PreparedLesson,
}

impl Examiner {
    pub fn new(lesson: &Lesson, files: Rc<dyn Files>) -> Result<Self, Problem> {
        let mut prepared = PreparedLesson::new(lesson, files, &Unwatched);
        if let Some(problem) = prepared.failure.take() {
            return Err(problem);
        }
        if prepared.tasks().next().is_none() {
            return Err(Problem::new(
                ErrorCode::Io,
                format!("{} has no task to mark", lesson.script.source.name),
            ));
        }
        Ok(Self { lesson: prepared })
    }

    /// Marks the best of the hand-ins in a student's files. It also returns what is wrong with that one, if it is damaged.
    pub fn mark_work(&self, work: &Work) -> (Mark, Option<Problem>) {
        let hand_ins = work
            .files
            .iter()
            .filter(|(path, _)| is_hand_in(path))
            .map(|file| (file.0.clone(), file))
            .collect();
        let mark = |(path, content): (&String, &Content)| {
            let replay =
                content.read(path).and_then(|bytes| Replay::new(Cursor::new(bytes), Path::new(path)));
            let (mark, damage) = self.mark_recording(path, replay);
            (mark.earned(), (mark, damage))
        };
        let Some(mut best) = best_of(hand_ins, mark) else {
            let message = "There is no hand-in: no file's name ends in .yaml.".into();
            let attention = vec![Attention { code: AttentionCode::Missing, message }];
            return (Mark { attention, ..self.mark(&HandIn::default()) }, None);
        };
        let damage = best.marked.1.take();
        (best.into_mark(|(mark, _)| mark), damage)
    }

    /// A hand-in that is damaged is marked as far as it can be read, and the damage is returned too.
    pub fn mark_recording(&self, path: &str, replay: Result<Replay, Problem>) -> (Mark, Option<Problem>) {
        let (journal, damage) =
            replay.map_or_else(|problem| (Default::default(), Some(problem)), Replay::unverified);
        let mut mark = Mark { files: vec![path.into()], ..self.mark(&HandIn::of_journal(&journal)) };
        mark.attention.extend(damage.as_ref().map(|problem| Attention {
            code: AttentionCode::NotOpened,
            message: format!("The hand-in cannot be read to its end: {}.", problem.message),
        }));
        (mark, damage)
    }

    pub fn mark(&self, hand_in: &HandIn) -> Mark {
        let (mut feedback, mut attention) = (StyledText::default(), Vec::new());
        let is_own = hand_in.has_lesson(&self.lesson.key);
        if !is_own && !hand_in.tries.is_empty() {
            let message = "This was recorded with another lesson, or another wording of it. A try counts only if it began from the task's own position.";
            attention.push(Attention { code: AttentionCode::OtherWording, message: message.into() });
        }
        let (mut points, mut claims) = (Vec::new(), Vec::new());
        for (number, task) in self.lesson.tasks() {
            let is_for_task = |a_try: &&Try| {
                a_try.task == number && !a_try.is_untouched() && (!is_own || a_try.lesson == self.lesson.key)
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
                attention.push(Attention { code: AttentionCode::OtherWording, message });
            }
            let mut remark = String::from(match mark.earns_point() {
                true => "met",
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
            let name = format!("Task {number}: {}", task.evaluated.text);
            let tone = if mark.earns_point() { Tone::Good } else { Tone::Bad };
            feedback.line(tone, format_args!("{} ({remark})", printable(&name)));
            points.push(Point { name, outcome: PointOutcome::earned_if(mark.earns_point()), remark });
        }
        let column =
            |claim: &str| (claim.into(), claims.iter().filter(|&&made| made == claim).count().to_string());
        Mark {
            points,
            columns: vec![column("helped"), column("shown")],
            attention,
            passages: vec![feedback.into()],
            ..Mark::default()
        }
    }
}

/// The greatest help that the tries admit to, unless the task was solved before any was given.
fn admitted_help(mark: TaskMark, tries: &[&Try]) -> Option<&'static str> {
    let has = |role| tries.iter().any(|a_try| a_try.has(role));
    if mark.result == Some(TaskResult::Solved) {
        None
    } else if has(StepRole::Shown) {
        Some("shown")
    } else {
        (has(StepRole::Help) || has(StepRole::Helped)).then_some("helped")
    }
}
