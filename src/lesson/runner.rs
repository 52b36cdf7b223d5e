//! Runs a lesson's script, and turns it into what is said and what is asked.

use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use super::permission::Permission;
use crate::base::budget::Interrupted;
use crate::base::problem::{Problem, Warning};
use crate::base::rng::Seed;
use crate::base::words::joined;
use crate::files::Files;
use crate::interp::{
    Answer, Body, EvaluatedTask, Frontend, Intent, Interpreter, LessonRules, LinkedScript, OnFailure, Run,
    Stop, Watcher,
};
use crate::lang::load::Script;
use crate::session::Action;
use crate::view::{Tone, Transcript, TranscriptItem};

/// A task, with the session in which it is set.
pub struct PreparedTask {
    pub task: EvaluatedTask,
    pub start: Interpreter,
    /// The solution, and how it plays out.
    pub solution: Vec<TranscriptItem>,
    pub permissions: BTreeSet<Permission>,
}

impl PreparedTask {
    pub fn first_step(&self) -> usize {
        self.start.journal().entries().len()
    }
}

pub enum LessonEvent {
    Say(Vec<TranscriptItem>),
    Ask(Box<PreparedTask>),
    Fail(Stop),
}

pub struct LessonRunner {
    script: Script,
    linked: Rc<LinkedScript>,
    statements_run: usize,
    steps: u64,
    interpreter: Interpreter,
    said: Transcript,
    ahead: VecDeque<LessonEvent>,
}

impl LessonRunner {
    pub fn new(script: Script, files: Rc<dyn Files>) -> Self {
        let mut interpreter = Interpreter::new(Seed::default(), files);
        let (statements_run, steps, said, ahead) = Default::default();
        Self { linked: interpreter.link(&script), script, statements_run, steps, interpreter, said, ahead }
    }

    /// None at the end of the lesson.
    pub fn next_event(&mut self, watcher: &dyn Watcher) -> Option<LessonEvent> {
        while self.ahead.is_empty() {
            let Some(statement) = self.script.statements.get(self.statements_run..=self.statements_run)
            else {
                return Some(self.said.take()).filter(|said| !said.is_empty()).map(LessonEvent::Say);
            };
            self.statements_run += 1;
            let mut narrator = Narrator {
                events: &mut self.ahead,
                said: &mut self.said,
                solving: None,
                tasks_within: 0,
                watcher,
            };
            let mut run = Run::new(&mut self.interpreter, &mut narrator, OnFailure::Stop);
            run.steps = self.steps;
            let result = run.run_statements(&self.linked, statement);
            self.steps = run.steps;
            if let Err(stop) = result {
                narrator.file_what_was_said();
                self.ahead.push_back(LessonEvent::Fail(stop));
            }
        }
        self.ahead.pop_front()
    }
}

struct Narrator<'a> {
    events: &'a mut VecDeque<LessonEvent>,
    said: &'a mut Transcript,
    /// The exercise whose solution is running.
    solving: Option<Box<PreparedTask>>,
    /// A task in a solution is only a part of that.
    tasks_within: usize,
    watcher: &'a dyn Watcher,
}

impl Narrator<'_> {
    fn file_what_was_said(&mut self) {
        let said = self.said.take();
        self.events.push_back(match self.solving.take() {
            Some(prepared) => LessonEvent::Ask(Box::new(PreparedTask { solution: said, ..*prepared })),
            None => LessonEvent::Say(said),
        });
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
            Body::Applied(Action::Note(words), _) => self.said.paragraph(Tone::Plain, words),
            // The lesson's setting up is not shown, but a board that it clears away has to be seen first.
            Body::Applied(Action::New | Action::Layout(_) | Action::MazeLayout(_), _)
                if self.solving.is_none() =>
            {
                self.said.break_after_board()
            }
            Body::Applied(action, _) if self.solving.is_none() && !is_move(action) => {}
            _ => return self.said.answer(answer),
        }
        self.said.check_size()
    }

    fn warning(&mut self, warning: Warning) {
        self.events.push_back(LessonEvent::Say(vec![TranscriptItem::Warning(warning)]));
    }

    fn lesson_rules(&mut self) -> Option<&mut dyn LessonRules> {
        Some(self)
    }
}

impl LessonRules for Narrator<'_> {
    fn permit(&mut self, intent: Intent, interpreter: &Interpreter) -> Result<(), Problem> {
        if let Some(prepared) = &mut self.solving {
            prepared.permissions.extend(Permission::taken_by(intent, interpreter, prepared.first_step()));
        }
        Ok(())
    }

    fn begin_task(&mut self, task: &EvaluatedTask, interpreter: &Interpreter) {
        if self.solving.is_some() {
            self.tasks_within += 1;
            return;
        }
        self.file_what_was_said();
        self.said.paragraph(Tone::Strong, &format!("A solution: {}", joined(&task.task.solution, "; ")));
        let (solution, permissions) = Default::default();
        self.solving = Some(Box::new(PreparedTask {
            task: task.clone(),
            start: interpreter.checkpoint(),
            solution,
            permissions,
        }));
    }

    fn end_task(&mut self, _: &Interpreter) {
        match self.tasks_within.checked_sub(1) {
            Some(left) => self.tasks_within = left,
            None => self.file_what_was_said(),
        }
    }
}
