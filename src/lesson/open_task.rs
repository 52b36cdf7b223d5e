//! One task, from try to try.

use std::rc::Rc;

use super::attempt::{Judgement, LearnerFrontend, moves_made};
use super::hand_in::{self, note};
use super::progress::{TaskResult, TaskScore};
use super::puzzles;
use super::runner::PreparedTask;
use crate::base::source::Source;
use crate::interp::{Interpreter, Watcher};
use crate::session::{Action, StepRole, TryTag};
use crate::view::{Tone, Transcript};

/// How a task stands after an input.
pub enum TaskStatus {
    Open,
    Missed,
    Ended(TaskScore),
    Left,
}

pub struct OpenTask {
    pub prepared: Box<PreparedTask>,
    /// The learner's own copy of the lesson's session. It has the scribe.
    pub session: Interpreter,
    tag: TryTag,
    tries: usize,
    is_helped: bool,
    /// The try has failed, and its board stays in view until the next input.
    pub is_missed: bool,
    pub is_puzzle: bool,
}

impl OpenTask {
    pub fn begin(
        prepared: Box<PreparedTask>,
        (lesson, task): (Rc<str>, usize),
        is_puzzle: bool,
        hand_in: Box<Interpreter>,
        out: &mut Transcript,
    ) -> Self {
        // A hand-in that is continued remembers its tries, and the help that was given.
        let earlier: Vec<&TryTag> = hand_in::earlier(hand_in.journal(), &lesson, task).collect();
        let is_helped = earlier.iter().any(|tag| matches!(tag.role, StepRole::Help | StepRole::Shown));
        let attempt = earlier.last().map_or(0, |tag| tag.attempt);
        let mut session = prepared.start.checkpoint();
        session.hand_in = Some(hand_in);
        let tag = TryTag { lesson, task, attempt, role: StepRole::Play };
        let mut open_task = Self { prepared, session, tag, tries: 0, is_helped, is_missed: false, is_puzzle };
        open_task.try_anew(out);
        out.board(open_task.session.session().games());
        open_task
    }

    fn try_anew(&mut self, out: &mut Transcript) {
        let hand_in = self.session.hand_in.take();
        self.session = self.prepared.start.checkpoint();
        (self.session.hand_in, self.is_missed) = (hand_in, false);
        (self.tries, self.tag.attempt) = (self.tries + 1, self.tag.attempt.saturating_add(1));
        let opening =
            format!("Task {}, try {}: {}", self.tag.task, self.tag.attempt, self.prepared.task.text);
        self.write(StepRole::Task, note(&opening), out);
        self.write(StepRole::Setup, hand_in::setup_actions(&self.prepared), out);
    }

    fn write(&mut self, role: StepRole, actions: Vec<Action>, out: &mut Transcript) {
        if let Some(hand_in) = &mut self.session.hand_in {
            hand_in::write(hand_in, &self.tag, role, actions, out);
        }
    }

    pub fn moves(&self) -> usize {
        moves_made(&self.prepared, &self.session)
    }

    pub fn feed(&mut self, typed: Source, out: &mut Transcript, watcher: &dyn Watcher) -> TaskStatus {
        let is_fresh = self.session.journal().entries().len() == self.prepared.first_step();
        match (typed.text.trim().to_lowercase().as_str(), self.prepared.task.hint.clone()) {
            ("skip", _) => return self.end(TaskResult::Skipped, out),
            ("solution", _) => {
                for said in std::mem::take(&mut self.prepared.solution) {
                    out.say(said);
                }
                return self.end(TaskResult::Shown, out);
            }
            ("quit" | "exit", _) => return TaskStatus::Left,
            ("", _) if !self.is_missed => {}
            ("retry" | "", _) => {
                if !is_fresh {
                    self.try_anew(out);
                }
                out.paragraph(Tone::Caution, "Once more, from the start.");
                out.board(self.session.session().games());
            }
            ("why", _) if self.is_puzzle && self.is_missed => puzzles::refute(self, out, watcher),
            ("hint", Some(hint)) => {
                out.paragraph(Tone::Caution, &hint);
                self.is_helped = true;
                self.write(StepRole::Help, note(&format!("Hint: {hint}")), out);
            }
            _ => return self.play(typed, out, watcher),
        }
        TaskStatus::Open
    }

    fn play(&mut self, typed: Source, out: &mut Transcript, watcher: &dyn Watcher) -> TaskStatus {
        if self.is_missed {
            self.try_anew(out);
            out.show_unless_followed(self.session.session().games());
        }
        let is_lost = |session: &Interpreter| {
            self.is_puzzle.then(|| puzzles::thrown_away(&self.prepared, session, watcher)).flatten()
        };
        let mut learner = LearnerFrontend {
            prepared: &self.prepared,
            out,
            watcher,
            has_searched: false,
            refusals: Vec::new(),
        };
        let judgement = learner.play(typed, &mut self.session, &is_lost);
        let LearnerFrontend { has_searched, refusals, .. } = learner;
        for refusal in refusals {
            self.write(StepRole::Refusal, note(&format!("Refused: {refusal}.")), out);
        }
        if has_searched {
            self.is_helped = true;
            self.write(StepRole::Help, note("Asked the solver."), out);
        }
        match judgement {
            Judgement::Undecided => TaskStatus::Open,
            Judgement::Left => TaskStatus::Left,
            Judgement::Met => {
                out.paragraph(Tone::Good, "Well done!");
                self.end(if self.is_helped { TaskResult::Helped } else { TaskResult::Solved }, out)
            }
            Judgement::Missed(why) => {
                let offer = if self.is_puzzle {
                    "`why` shows the refutation, and `retry` starts again."
                } else {
                    "Try again."
                };
                out.paragraph(Tone::Caution, &format!("{why} {offer}"));
                self.write(StepRole::Missed, note(&why), out);
                self.is_missed = true;
                TaskStatus::Missed
            }
        }
    }

    fn end(&mut self, result: TaskResult, out: &mut Transcript) -> TaskStatus {
        self.write(result.role(), note(&format!("Task {}: {}.", self.tag.task, result.role())), out);
        TaskStatus::Ended(TaskScore { result, tries: self.tries, moves: self.moves() })
    }
}
