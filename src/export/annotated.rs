//! A session with what its script said between the steps, and the parts of it that can be exported.

use std::path::Path;
use std::rc::Rc;

use crate::base::cause::Cause;

use crate::base::problem::{Problem, Warning};
use crate::base::rng::Seed;
use crate::base::words::{counted, joined};
use crate::files::Files;
use crate::interp::{
    Answer, Body, EvaluatedTask, Exporter, Frontend, Interpreter, LessonRules, OnFailure, Run,
    Stop, Watcher,
};
use crate::lang::ScriptValue;
use crate::lang::load::{FileKind, Script};
use crate::recording::Replay;
use crate::session::{Cut, Entry, GameKind, Journal};
use crate::view::text;

/// A session's steps, with what a script said between them.
pub struct AnnotatedSession {
    pub journal: Journal,
    /// Each annotation with its position: the number of journal entries that come before it.
    pub(super) annotations: Vec<(usize, Annotation)>,
}

/// Output of a script that is not a step of its journal.
pub(super) enum Annotation {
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
        /// For a prediction, the commands that are shown with the question.
        commands: Option<String>,
    },
    /// With the right answer, if the task asks for a prediction.
    TaskSolved(Option<String>),
}

impl AnnotatedSession {
    pub fn of_journal(journal: Journal) -> Self {
        Self {
            journal,
            annotations: Vec::new(),
        }
    }

    /// A verified recording, or a script as [`Self::of_script`] runs it.
    pub fn of_file(
        path: &Path,
        files: Rc<dyn Files>,
        last_step: Option<usize>,
        mut warn: impl FnMut(Warning),
    ) -> Result<Self, Vec<Problem>> {
        if FileKind::of(&*files, path) != FileKind::Recording {
            let script = Script::load(&*files, path)?;
            return Self::of_script(&script, files, last_step, warn)
                .map_err(|problem| vec![problem]);
        }
        let mut replay = Replay::open(&*files, path).map_err(|problem| vec![problem])?;
        replay.last_step = last_step;
        let journal = replay.journal().map_err(|problem| vec![problem])?;
        replay.cut_warning().into_iter().for_each(&mut warn);
        Ok(Self::of_journal(journal))
    }

    /// Runs a script, which has to pass. With a `last_step`, it need only come that far.
    pub fn of_script(
        script: &Script,
        files: Rc<dyn Files>,
        last_step: Option<usize>,
        warn: impl FnMut(Warning),
    ) -> Result<Self, Problem> {
        let mut interpreter = Interpreter::new(Seed::default(), files);
        let mut collector = AnnotationCollector {
            annotations: Vec::new(),
            warn,
            last_step,
            steps: 0,
        };
        let result = Run::new(&mut interpreter, &mut collector, OnFailure::Stop).script(script);
        match result.err().and_then(Stop::into_problem) {
            Some(problem) if last_step.is_none_or(|last| collector.steps < last) => Err(problem),
            _ => Ok(Self {
                journal: interpreter.journal().clone(),
                annotations: collector.annotations,
            }),
        }
    }

    /// The answers and the tasks that follow a step, as lines.
    pub fn said_after(&self, step: usize) -> impl Iterator<Item = String> {
        let first = self.annotations.partition_point(|&(steps, _)| steps < step);
        let here = self.annotations[first..]
            .iter()
            .take_while(move |(steps, _)| *steps == step);
        here.flat_map(|(_, annotation)| match annotation {
            Annotation::Answer { command, lines, .. } => {
                [&[format!("> {command}")], &lines[..]].concat()
            }
            Annotation::Task { text, commands, .. } => {
                let commands = commands
                    .iter()
                    .map(|commands| format!("This will be played: {commands}"));
                [format!("Task: {text}")]
                    .into_iter()
                    .chain(commands)
                    .collect()
            }
            Annotation::TaskSolved(answer) => answer
                .iter()
                .map(|answer| format!("The answer is {answer}."))
                .collect(),
        })
    }

    /// As [`Journal::with_note`].
    pub fn set_note(&mut self, step: usize, text: &str) -> usize {
        let shown;
        (self.journal, shown) = self.journal.with_note(step, text);
        for (steps, _) in self
            .annotations
            .iter_mut()
            .filter(|(steps, _)| *steps >= step)
        {
            *steps = *steps + shown - step;
        }
        shown
    }

    /// Fails unless there is a step with this number. 0 stands for the start.
    pub fn check_has(&self, step: usize) -> Result<(), Problem> {
        let steps = self.journal.entries().len();
        if step <= steps {
            return Ok(());
        }
        let message = format!(
            "there is no step {step}: the session has {}",
            counted(steps, "step")
        );
        Err(Problem::new(Cause::NothingFound, message))
    }

    /// The session up to and with a step.
    pub fn up_to(mut self, last: usize) -> Self {
        self.annotations.retain(|(steps, annotation)| {
            *steps < last || (*steps == last && !matches!(annotation, Annotation::Task { .. }))
        });
        if last < self.journal.entries().len() {
            self.journal = self.journal.filtered(|index| index < last);
        }
        self
    }

    /// The session from the position that a step left.
    pub fn after(mut self, first: usize) -> Self {
        let cut = Cut::after(&self.journal, first);
        self.annotations.retain(|(steps, _)| *steps >= first);
        for (steps, _) in &mut self.annotations {
            *steps = cut.lengths[*steps - first];
        }
        Self {
            journal: cut.journal,
            ..self
        }
    }

    /// The same session without the steps that were refused or undone, and without the notes on
    /// them. It also returns, for each number of entries, how many of those are left.
    pub fn cleaned(mut self) -> (Self, Vec<usize>) {
        let standing = self.journal.standing();
        let (mut played, mut clean) = (Journal::default(), Journal::new(self.journal.first_seed));
        let mut lengths = vec![0];
        // An answer is about a position, so it stays wherever the clean session has that position.
        let mut has_position = vec![true];
        let (mut last_kept_move, mut is_last_step_kept) = (None, true);
        for (index, entry) in self.journal.entries().iter().enumerate() {
            let is_kept = match entry {
                Entry { asked: Some(_), .. } => has_position[index],
                _ if entry.is_note() => is_last_step_kept,
                _ => {
                    is_last_step_kept = standing[index];
                    standing[index]
                }
            };
            if is_kept {
                clean.push(entry.clone());
                last_kept_move = entry.action.game().and(Some(index)).or(last_kept_move);
            }
            played.push(entry.clone());
            has_position
                .push(played.last_played().next().map(|(index, _)| index) == last_kept_move);
            lengths.push(clean.entries().len());
        }
        self.annotations.retain(|(steps, annotation)| {
            has_position[*steps] || !matches!(annotation, Annotation::Answer { .. })
        });
        for (steps, _) in &mut self.annotations {
            *steps = lengths[*steps];
        }
        (
            Self {
                journal: clean,
                ..self
            },
            lengths,
        )
    }
}

/// The front end that collects a script's annotations.
struct AnnotationCollector<W> {
    annotations: Vec<(usize, Annotation)>,
    warn: W,
    last_step: Option<usize>,
    steps: usize,
}

impl<W> Watcher for AnnotationCollector<W> {
    fn is_interrupted(&self) -> bool {
        self.last_step.is_some_and(|last| self.steps > last)
    }
}

impl<W: FnMut(Warning)> Frontend for AnnotationCollector<W> {
    fn answer(&mut self, answer: &Answer) -> Result<(), Stop> {
        let about = match answer.body {
            Body::Hint(_) | Body::Analysis(_) | Body::Solution(_) | Body::Review(_) => {
                GameKind::Space
            }
            Body::MazeHint(_)
            | Body::MazeSolution(_)
            | Body::MazeAnalysis(_)
            | Body::MazeReview(_) => GameKind::Maze,
            Body::Applied(..)
            | Body::Autoplayed(_)
            | Body::Show(_)
            | Body::Status(_)
            | Body::Supposed
            | Body::Saved(..)
            | Body::Print(_)
            | Body::Help(_)
            | Body::Listing(_)
            | Body::Exported(_)
            | Body::ClearScreen
            | Body::Recording(_)
            | Body::Refused(_)
            | Body::RefusedAsRecorded(..)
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

    fn exporter(&self) -> Option<Exporter> {
        Some(super::of_session)
    }

    fn lesson_rules(&mut self) -> Option<&mut dyn LessonRules> {
        Some(self)
    }
}

impl<W> LessonRules for AnnotationCollector<W> {
    fn after_step(&mut self, interpreter: &Interpreter) {
        self.steps = interpreter.journal().entries().len();
    }

    fn begin_task(&mut self, task: &EvaluatedTask, interpreter: &Interpreter) {
        let annotation = Annotation::Task {
            text: task.text_with_limit(),
            hint: task.hint.clone(),
            solution: joined(&task.task.solution, "; "),
            commands: task.commands_shown(),
        };
        self.annotations
            .push((interpreter.journal().entries().len(), annotation));
    }

    fn end_task(&mut self, interpreter: &Interpreter, answer: Option<ScriptValue>) {
        let answer = answer.as_ref().map(ScriptValue::as_answer);
        self.annotations.push((
            interpreter.journal().entries().len(),
            Annotation::TaskSolved(answer),
        ));
    }
}
