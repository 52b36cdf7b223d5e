//! The flow from task to task, and from lesson to lesson.

use std::collections::VecDeque;
use std::rc::Rc;

use super::attempt::{Attempt, Judgement};
use super::telling::{Beat, Exercise, Telling, paragraph};
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::base::source::Source;
use crate::base::words::counted;
use crate::files::Files;
use crate::interp::{Interpreter, Watcher};
use crate::lang::load::Script;
use crate::view::{Said, Tone, Toned, Transcript, text};

const WORDS: &str = "Type commands, or `hint`, `solution`, `retry`, `skip` or `quit`.";

/// One or several lessons that a learner is taking.
pub struct Course {
    /// The lessons to come, each with the heading that announces it.
    waiting: VecDeque<(Option<String>, Script)>,
    files: Rc<dyn Files>,
    telling: Option<Telling>,
    attempt: Option<Attempt>,
    /// All of the learner's work, which `record` writes. During a try the attempt has it.
    scribe: Option<Box<Interpreter>>,
    has_explained: bool,
    /// What went wrong in a lesson's own script. A learner's slip is no such thing.
    pub failure: Option<Problem>,
}

impl Course {
    pub fn built_in(files: Rc<dyn Files>) -> Result<Self, Vec<Problem>> {
        let scripts = super::built_in().map(Script::parse).collect::<Result<Vec<_>, _>>()?;
        let count = scripts.len();
        let headed = |(number, script): (usize, Script)| {
            (Some(format!("Lesson {number} of {count}: {}", script.source.name)), script)
        };
        Ok(Self::new((1..).zip(scripts).map(headed).collect(), files))
    }

    /// A teacher's own lesson.
    pub fn own(lesson: Script, files: Rc<dyn Files>) -> Self {
        Self::new([(None, lesson)].into(), files)
    }

    fn new(waiting: VecDeque<(Option<String>, Script)>, files: Rc<dyn Files>) -> Self {
        Self {
            waiting,
            files,
            telling: None,
            attempt: None,
            scribe: None,
            has_explained: false,
            failure: None,
        }
    }

    /// Goes up to the first task.
    pub fn begin(&mut self, watcher: &dyn Watcher) -> Vec<Said> {
        let mut out = Transcript::default();
        self.go_on(&mut out, watcher);
        out.said
    }

    /// What to show before the learner's next input. None once the course is over.
    pub fn prompt(&self) -> Option<String> {
        self.attempt.as_ref().map(|attempt| text::prompt(attempt.session.session().games()))
    }

    pub fn feed(&mut self, typed: Source, watcher: &dyn Watcher) -> Vec<Said> {
        let mut out = Transcript::default();
        if let Some(attempt) = self.attempt.take() {
            self.answer(attempt, typed, &mut out, watcher);
        }
        out.said
    }

    fn answer(&mut self, mut attempt: Attempt, typed: Source, out: &mut Transcript, watcher: &dyn Watcher) {
        let judgement = match (typed.text.trim().to_lowercase().as_str(), &attempt.exercise.task.hint) {
            ("skip", _) => {
                self.scribe = attempt.session.scribe;
                return self.go_on(out, watcher);
            }
            ("solution", _) => {
                out.said.extend(attempt.exercise.solution);
                self.scribe = attempt.session.scribe;
                return self.go_on(out, watcher);
            }
            ("retry", _) => Judgement::Missed("Once more, from the start.".into()),
            ("hint", Some(hint)) => {
                out.text(paragraph(Tone::Caution, hint));
                Judgement::Undecided
            }
            _ => attempt.play(typed, out, watcher),
        };
        if !matches!(judgement, Judgement::Undecided) {
            self.scribe = attempt.session.scribe.take();
        }
        match judgement {
            Judgement::Undecided => self.attempt = Some(attempt),
            Judgement::Met => {
                out.text(paragraph(Tone::Good, "Well done!"));
                self.go_on(out, watcher);
            }
            Judgement::Missed(why) => {
                out.text(paragraph(Tone::Caution, &why));
                self.begin_try(attempt.exercise, out);
            }
            Judgement::Left => {}
        }
    }

    /// Tells the lessons up to the next task, or to their end.
    fn go_on(&mut self, out: &mut Transcript, watcher: &dyn Watcher) {
        loop {
            match self.telling.as_mut().and_then(|telling| telling.next_beat(watcher)) {
                Some(Beat::Say(said)) => out.said.push(said),
                Some(Beat::Ask(exercise)) => return self.ask(exercise, out),
                Some(Beat::Fail(stop)) => {
                    self.failure = stop.into_problem();
                    return;
                }
                None => {
                    let Some((heading, script)) = self.waiting.pop_front() else {
                        return out.text(paragraph(Tone::Good, "That is the end of the tutorial."));
                    };
                    if let Some(heading) = heading {
                        out.text(paragraph(Tone::Accent, &heading));
                    }
                    self.telling = Some(Telling::new(script, Rc::clone(&self.files)));
                }
            }
        }
    }

    fn ask(&mut self, exercise: Box<Exercise>, out: &mut Transcript) {
        let limit =
            exercise.task.moves_allowed.map(|allowed| format!(" ({} at most)", counted(allowed, "move")));
        out.text(paragraph(
            Tone::Strong,
            &format!("Task: {}{}", exercise.task.text, limit.unwrap_or_default()),
        ));
        if !std::mem::replace(&mut self.has_explained, true) {
            out.text(Toned::of_line(Tone::Faint, WORDS));
        }
        self.begin_try(exercise, out);
    }

    fn begin_try(&mut self, exercise: Box<Exercise>, out: &mut Transcript) {
        out.text(text::present_position(exercise.start.session().games()));
        let scribe = self
            .scribe
            .take()
            .unwrap_or_else(|| Box::new(Interpreter::new(Seed::default(), Rc::clone(&self.files))));
        self.attempt = Some(Attempt::new(exercise, scribe, out));
    }
}
