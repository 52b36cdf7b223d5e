//! `gridplay export`: a session as a script, or as a page.

mod format;
pub mod pack;
mod page;
mod script;
pub mod steps;

use std::rc::Rc;

use crate::base::problem::{Problem, Warning};
use crate::base::rng::Seed;
use crate::base::words::joined;
use crate::files::Files;
use crate::interp::{
    Answer, Body, EvaluatedTask, Frontend, Interpreter, LessonRules, OnFailure, Run, Stop, Watcher,
};
use crate::lang::load::Script;
use crate::session::{GameKind, Journal};
use crate::view::text;
pub use format::{Format, of_session, title};
pub use page::page;
pub use script::script;

/// A session's steps, with what a script said between them.
pub struct AnnotatedSession {
    pub journal: Journal,
    /// Each annotation with its position: the number of journal entries that come before it.
    annotations: Vec<(usize, Annotation)>,
}

/// Output of a script that is not a step of its journal.
enum Annotation {
    /// The answer of a solver command, such as `hint` or `analyze`.
    Answer {
        command: String,
        about: GameKind,
        lines: Vec<String>,
    },
    Task {
        text: String,
        hint: Option<String>,
        solution: String,
    },
    TaskSolved,
}

impl AnnotatedSession {
    pub fn of_journal(journal: Journal) -> Self {
        Self {
            journal,
            annotations: Vec::new(),
        }
    }

    /// Runs a script, which has to pass.
    pub fn of_script(
        script: &Script,
        files: Rc<dyn Files>,
        warn: impl FnMut(Warning),
    ) -> Result<Self, Problem> {
        let mut interpreter = Interpreter::new(Seed::default(), files);
        let mut collector = AnnotationCollector {
            annotations: Vec::new(),
            warn,
        };
        let result = Run::new(&mut interpreter, &mut collector, OnFailure::Stop).script(script);
        match result.err().and_then(Stop::into_problem) {
            Some(problem) => Err(problem),
            None => Ok(Self {
                journal: interpreter.journal().clone(),
                annotations: collector.annotations,
            }),
        }
    }

    /// The same session without the steps that were refused or undone.
    pub fn cleaned(mut self) -> Self {
        let standing = self.journal.standing();
        let mut standing_before = vec![0];
        for (index, &stands) in standing.iter().enumerate() {
            standing_before.push(standing_before[index] + usize::from(stands));
        }
        // Answers about a position that was undone are dropped, or they would appear beside the
        // wrong board.
        let was_undone = |steps: usize| {
            let mut earlier = self
                .journal
                .entries()
                .iter()
                .take(steps)
                .zip(&standing)
                .rev();
            let last_change = earlier.find(|(entry, _)| {
                !entry.refused && (entry.action.game().is_some() || entry.action.rewinds())
            });
            last_change.is_some_and(|(entry, stands)| !stands && !entry.action.rewinds())
        };
        self.annotations.retain(|(steps, annotation)| {
            !(matches!(annotation, Annotation::Answer { .. }) && was_undone(*steps))
        });
        for (steps, _) in &mut self.annotations {
            *steps = standing_before[*steps];
        }
        Self {
            journal: self.journal.filtered(|index| standing[index]),
            ..self
        }
    }
}

/// The front end that collects a script's annotations.
struct AnnotationCollector<W> {
    annotations: Vec<(usize, Annotation)>,
    warn: W,
}

impl<W> Watcher for AnnotationCollector<W> {}

impl<W: FnMut(Warning)> Frontend for AnnotationCollector<W> {
    fn answer(&mut self, answer: &Answer) -> Result<(), Stop> {
        let about = match answer.body {
            Body::Hint(_) | Body::Analysis(_) | Body::Solution(_) | Body::Review(_) => {
                GameKind::Space
            }
            Body::MazeHint(_) | Body::MazeSolution(_) => GameKind::Maze,
            Body::Applied(..)
            | Body::Autoplayed(_)
            | Body::Show(_)
            | Body::Status
            | Body::Saved(..)
            | Body::Print(_)
            | Body::Help(_)
            | Body::Listing(_)
            | Body::Exported(_)
            | Body::ClearScreen
            | Body::Recording(_)
            | Body::Refused(_)
            | Body::RefusedAsRecorded(_)
            | Body::Done => return Ok(()),
        };
        let command = answer.command.to_string();
        let lines = text::sentences(answer);
        self.annotations.push((
            answer.steps,
            Annotation::Answer {
                command,
                about,
                lines,
            },
        ));
        Ok(())
    }

    fn warning(&mut self, warning: Warning) {
        (self.warn)(warning);
    }

    fn lesson_rules(&mut self) -> Option<&mut dyn LessonRules> {
        Some(self)
    }
}

impl<W> LessonRules for AnnotationCollector<W> {
    fn begin_task(&mut self, task: &EvaluatedTask, interpreter: &Interpreter) {
        let annotation = Annotation::Task {
            text: task.text_with_limit(),
            hint: task.hint.clone(),
            solution: joined(&task.task.solution, "; "),
        };
        self.annotations
            .push((interpreter.journal().entries().len(), annotation));
    }

    fn end_task(&mut self, interpreter: &Interpreter) {
        self.annotations.push((
            interpreter.journal().entries().len(),
            Annotation::TaskSolved,
        ));
    }
}
