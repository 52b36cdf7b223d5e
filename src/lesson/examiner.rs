//! Marks a hand-in by playing it again. None of its verdicts, boards or robots' steps is believed.

use std::rc::Rc;

use super::Lesson;
use super::attempt::{Judgement, judge};
use super::permission::Permission;
use super::runner::{LessonEvent, LessonRunner, PreparedTask};
use crate::base::budget::UNWATCHED;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::files::Files;
use crate::interp::{Intent, Interpreter, Stop, Unwatched};
use crate::marking::{Mark, Point};
use crate::session::{Action, Entry, Journal, StepRole, TryTag};
use crate::space::Solver;
use crate::view::{StyledText, Tone, printable};

pub struct Examiner {
    key: Rc<str>,
    tasks: Vec<PreparedTask>,
    solver: Solver,
}

type TaggedEntry<'a> = (&'a TryTag, &'a Entry);

impl Examiner {
    pub fn new(Lesson { script, key, .. }: Lesson, files: Rc<dyn Files>) -> Result<Self, Problem> {
        let (no_task, mut tasks) = (format!("{} has no task to mark", script.source.name), Vec::new());
        let mut runner = LessonRunner::new(script, files);
        while let Some(event) = runner.next_event(&Unwatched) {
            match event {
                LessonEvent::Say(_) => {}
                LessonEvent::Ask(prepared) => tasks.push(*prepared),
                LessonEvent::Fail(Stop::Failed(problem) | Stop::Fatal(problem)) => return Err(problem),
                LessonEvent::Fail(_) => break,
            }
        }
        if tasks.is_empty() {
            Err(Problem::new(ErrorCode::Io, no_task))
        } else {
            Ok(Self { key, tasks, solver: Solver::default() })
        }
    }

    pub fn mark(&mut self, name: &str, hand_in: &Journal) -> Mark {
        let mut steps: Vec<TaggedEntry> = hand_in
            .entries()
            .iter()
            .enumerate()
            .filter_map(|(index, entry)| Some((hand_in.tag_at(index)?, entry)))
            .collect();
        let (mut feedback, mut points, mut claims) = (StyledText::default(), Vec::new(), Vec::new());
        if steps.iter().any(|(tag, _)| tag.lesson == self.key) {
            steps.retain(|(tag, _)| tag.lesson == self.key);
        } else if !steps.is_empty() {
            feedback.line(
                Tone::Caution,
                "This was recorded with another lesson, or another wording of it. It is played on this one.",
            );
        }
        for (number, prepared) in (1..).zip(&self.tasks) {
            let own: Vec<TaggedEntry> = steps.iter().copied().filter(|(tag, _)| tag.task == number).collect();
            let is_earned = own
                .chunk_by(|(one, _), (other, _)| one.attempt == other.attempt)
                .any(|attempt| meets(prepared, attempt, &mut self.solver));
            let has = |roles: &[StepRole]| own.iter().any(|(tag, _)| roles.contains(&tag.role));
            let claim = [(&[StepRole::Shown][..], "shown"), (&[StepRole::Help, StepRole::Helped], "helped")]
                .into_iter()
                .find_map(|(roles, claim)| has(roles).then_some(claim));
            let result = match (is_earned, has(&[StepRole::Solved, StepRole::Helped])) {
                (true, _) => "met",
                (false, true) => "not met, although the hand-in says so",
                (false, false) if own.is_empty() => "not tried",
                (false, false) => "not met",
            };
            let remark =
                claim.map_or(result.into(), |claim| format!("{result}; {claim}, by the learner's own claim"));
            let name = format!("Task {number}: {}", prepared.task.text);
            feedback.line(
                if is_earned { Tone::Good } else { Tone::Bad },
                format_args!("{} ({remark})", printable(&name)),
            );
            points.push(Point { name, is_earned, remark });
            claims.extend(claim);
        }
        let column =
            |claim: &str| (claim.into(), claims.iter().filter(|&&made| made == claim).count().to_string());
        Mark {
            name: name.into(),
            points,
            columns: vec![column("helped"), column("shown")],
            misreadings: Vec::new(),
            example: None,
            feedback,
        }
    }
}

fn meets(prepared: &PreparedTask, attempt: &[TaggedEntry], solver: &mut Solver) -> bool {
    let mut session = prepared.start.checkpoint();
    let is_met = |session: &Interpreter| matches!(judge(prepared, session, &Unwatched), Judgement::Met);
    // A goal that holds from the start is met by any command, also by one that leaves no step.
    if attempt.iter().any(|(tag, _)| matches!(tag.role, StepRole::Solved | StepRole::Helped))
        && is_met(&session)
    {
        return true;
    }
    attempt.iter().filter(|(tag, _)| tag.role == StepRole::Play).any(|(_, Entry { action, .. })| {
        let taken = Permission::taken_by(Intent::Act(action), &session, prepared.first_step());
        let action = match (action, taken.filter(|permission| !prepared.permissions.contains(permission))) {
            (_, None) => action.clone(),
            (&Action::Round(user_move, _), Some(_)) => {
                let own = session.session();
                Action::Round(
                    user_move,
                    own.strategy()
                        .reply(own.game(), user_move, own.seed(), solver, UNWATCHED)
                        .unwrap_or_default()
                        .into(),
                )
            }
            (_, Some(_)) => return false,
        };
        session.apply(action, drop).is_ok() && is_met(&session)
    })
}
