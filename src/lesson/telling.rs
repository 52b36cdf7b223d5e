//! Runs a lesson's script, and turns it into what is said and what is asked.

use std::collections::VecDeque;
use std::rc::Rc;

use crate::base::budget::Interrupted;
use crate::base::problem::Warning;
use crate::base::rng::Seed;
use crate::base::words::joined;
use crate::files::Files;
use crate::interp::{Answer, Assignment, Body, Frontend, Interpreter, OnFailure, Run, Stop, Unit, Watcher};
use crate::lang::load::Script;
use crate::session::Action;
use crate::view::text::{self, Audience};
use crate::view::{Said, Tone, Toned, Transcript, help, printable};

/// A task, with the session in which it is set.
pub struct Exercise {
    pub task: Assignment,
    pub start: Interpreter,
    /// The solution, and how it plays out.
    pub solution: Vec<Said>,
}

pub enum Beat {
    Say(Said),
    Ask(Box<Exercise>),
    Fail(Stop),
}

pub struct Telling {
    script: Script,
    unit: Rc<Unit>,
    statements_run: usize,
    steps: u64,
    interpreter: Interpreter,
    ahead: VecDeque<Beat>,
}

impl Telling {
    pub fn new(script: Script, files: Rc<dyn Files>) -> Self {
        let mut interpreter = Interpreter::new(Seed::default(), files);
        Self {
            unit: interpreter.link(&script),
            script,
            statements_run: 0,
            steps: 0,
            interpreter,
            ahead: VecDeque::new(),
        }
    }

    /// None at the end of the lesson.
    pub fn next_beat(&mut self, watcher: &dyn Watcher) -> Option<Beat> {
        while self.ahead.is_empty() {
            let statement = self.script.statements.get(self.statements_run..=self.statements_run)?;
            self.statements_run += 1;
            let mut narrator =
                Narrator { beats: &mut self.ahead, said: Transcript::default(), solving: None, watcher };
            let mut run = Run::new(&mut self.interpreter, &mut narrator, OnFailure::Stop);
            run.steps = self.steps;
            let result = run.part(&self.unit, statement);
            self.steps = run.steps;
            narrator.file_what_was_said();
            self.ahead.extend(result.err().map(Beat::Fail));
        }
        self.ahead.pop_front()
    }
}

/// A paragraph of the tutor's own words.
pub fn paragraph(tone: Tone, words: &str) -> Toned {
    let mut text = Toned::of_line(Tone::Plain, "");
    text.line(tone, textwrap::fill(&printable(words), help::WIDTH));
    text
}

struct Narrator<'a> {
    beats: &'a mut VecDeque<Beat>,
    said: Transcript,
    /// The exercise whose solution is running.
    solving: Option<Box<Exercise>>,
    watcher: &'a dyn Watcher,
}

impl Narrator<'_> {
    fn file_what_was_said(&mut self) {
        let said = self.said.said.drain(..);
        match self.solving.take() {
            Some(mut exercise) => {
                exercise.solution.extend(said);
                self.beats.push_back(Beat::Ask(exercise));
            }
            None => self.beats.extend(said.map(Beat::Say)),
        }
    }
}

impl Watcher for Narrator<'_> {
    fn is_interrupted(&self) -> bool {
        self.watcher.is_interrupted()
    }

    fn watch(&self) -> Result<(), Interrupted> {
        self.watcher.watch()
    }
}

impl Frontend for Narrator<'_> {
    fn answer(&mut self, answer: &Answer) -> Result<(), Stop> {
        let is_move = |action: &Action| matches!(action, Action::Round(..) | Action::MazeMoves(..));
        match &answer.body {
            Body::Applied(Action::Note(words), _) => self.said.text(paragraph(Tone::Plain, words)),
            // The lesson's setting up is not shown.
            Body::Applied(action, _) if self.solving.is_none() && !is_move(action) => {}
            _ => self.said.text(text::answer_alone(answer, Audience::Reader)),
        }
        self.said.check_size()
    }

    fn warning(&mut self, warning: Warning) {
        self.beats.push_back(Beat::Say(Said::Warning(warning)));
    }

    fn task(&mut self, task: &Assignment, interpreter: &Interpreter) -> Result<(), Stop> {
        self.file_what_was_said();
        let heading = paragraph(Tone::Strong, &format!("A solution: {}", joined(&task.task.solution, "; ")));
        self.solving = Some(Box::new(Exercise {
            task: task.clone(),
            start: interpreter.checkpoint(),
            solution: vec![Said::Text(heading)],
        }));
        Ok(())
    }

    /// A test is for the lesson's author.
    fn begin_test(&mut self, _: &str) -> bool {
        false
    }

    fn task_solved(&mut self, _: &Interpreter) {
        self.file_what_was_said();
    }
}
