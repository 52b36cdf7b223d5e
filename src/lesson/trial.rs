//! One task, from try to try.

use std::rc::Rc;

use super::attempt::{Judgement, Learner, moves_made};
use super::progress::{Grade, Score};
use super::puzzles;
use super::scribe::{self, note};
use super::telling::Exercise;
use crate::base::source::Source;
use crate::interp::{Interpreter, Watcher};
use crate::session::{Action, Marks, Part};
use crate::view::{Tone, Transcript};

/// How a task stands after an input.
pub enum Step {
    Open,
    Missed,
    Ended(Score),
    Left,
}

pub struct Trial {
    pub exercise: Box<Exercise>,
    /// The learner's own copy of the lesson's session. It has the scribe.
    pub session: Interpreter,
    marks: Marks,
    tries: usize,
    is_helped: bool,
    /// The try has failed, and its board stays in view until the next input.
    pub is_missed: bool,
    pub is_puzzle: bool,
}

impl Trial {
    pub fn begin(
        exercise: Box<Exercise>,
        (lesson, task): (Rc<str>, usize),
        is_puzzle: bool,
        scribe: Box<Interpreter>,
        out: &mut Transcript,
    ) -> Self {
        // A hand-in that is continued remembers its tries, and the help that was given.
        let earlier: Vec<&Marks> = scribe::earlier(scribe.journal(), &lesson, task).collect();
        let is_helped = earlier.iter().any(|marks| matches!(marks.part, Part::Help | Part::Shown));
        let attempt = earlier.last().map_or(0, |marks| marks.attempt);
        let mut session = exercise.start.checkpoint();
        session.scribe = Some(scribe);
        let marks = Marks { lesson, task, attempt, part: Part::Play };
        let mut trial = Self { exercise, session, marks, tries: 0, is_helped, is_missed: false, is_puzzle };
        trial.try_anew(out);
        out.board(trial.session.session().games());
        trial
    }

    fn try_anew(&mut self, out: &mut Transcript) {
        let scribe = self.session.scribe.take();
        self.session = self.exercise.start.checkpoint();
        (self.session.scribe, self.is_missed) = (scribe, false);
        (self.tries, self.marks.attempt) = (self.tries + 1, self.marks.attempt.saturating_add(1));
        let opening =
            format!("Task {}, try {}: {}", self.marks.task, self.marks.attempt, self.exercise.task.text);
        self.write(Part::Task, note(&opening), out);
        self.write(Part::Setup, scribe::restaging(&self.exercise), out);
    }

    fn write(&mut self, part: Part, actions: Vec<Action>, out: &mut Transcript) {
        if let Some(scribe) = &mut self.session.scribe {
            scribe::write(scribe, &self.marks, part, actions, out);
        }
    }

    pub fn moves(&self) -> usize {
        moves_made(&self.exercise, &self.session)
    }

    pub fn feed(&mut self, typed: Source, out: &mut Transcript, watcher: &dyn Watcher) -> Step {
        let is_fresh = self.session.journal().entries().len() == self.exercise.first_step();
        match (typed.text.trim().to_lowercase().as_str(), self.exercise.task.hint.clone()) {
            ("skip", _) => return self.end(Grade::Skipped, out),
            ("solution", _) => {
                for said in std::mem::take(&mut self.exercise.solution) {
                    out.say(said);
                }
                return self.end(Grade::Shown, out);
            }
            ("quit" | "exit", _) => return Step::Left,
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
                self.write(Part::Help, note(&format!("Hint: {hint}")), out);
            }
            _ => return self.play(typed, out, watcher),
        }
        Step::Open
    }

    fn play(&mut self, typed: Source, out: &mut Transcript, watcher: &dyn Watcher) -> Step {
        if self.is_missed {
            self.try_anew(out);
            out.show_unless_followed(self.session.session().games());
        }
        let is_lost = |session: &Interpreter| {
            self.is_puzzle.then(|| puzzles::thrown_away(&self.exercise, session, watcher)).flatten()
        };
        let mut learner =
            Learner { exercise: &self.exercise, out, watcher, has_searched: false, refusals: Vec::new() };
        let judgement = learner.play(typed, &mut self.session, &is_lost);
        let Learner { has_searched, refusals, .. } = learner;
        for refusal in refusals {
            self.write(Part::Refusal, note(&format!("Refused: {refusal}.")), out);
        }
        if has_searched {
            self.is_helped = true;
            self.write(Part::Help, note("Asked the solver."), out);
        }
        match judgement {
            Judgement::Undecided => Step::Open,
            Judgement::Left => Step::Left,
            Judgement::Met => {
                out.paragraph(Tone::Good, "Well done!");
                self.end(if self.is_helped { Grade::Helped } else { Grade::Solved }, out)
            }
            Judgement::Missed(why) => {
                let offer = if self.is_puzzle {
                    "`why` shows the refutation, and `retry` starts again."
                } else {
                    "Try again."
                };
                out.paragraph(Tone::Caution, &format!("{why} {offer}"));
                self.write(Part::Missed, note(&why), out);
                self.is_missed = true;
                Step::Missed
            }
        }
    }

    fn end(&mut self, result: Grade, out: &mut Transcript) -> Step {
        self.write(result.part(), note(&format!("Task {}: {}.", self.marks.task, result.part())), out);
        Step::Ended(Score { result, tries: self.tries, moves: self.moves() })
    }
}
