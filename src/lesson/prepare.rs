//! Runs a lesson's script, and turns it into the pages that are read and the tasks that are set.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::permission::Permission;
use super::{Lesson, Prediction};
use crate::base::budget::Interrupted;
use crate::base::problem::{Problem, Warning};
use crate::base::rng::Seed;
use crate::base::words::joined;
use crate::files::Files;
use crate::interp::{
    Answer, Body, EvaluatedTask, Frontend, Intent, Interpreter, LessonRules, OnFailure, Run, Stop,
    Watcher,
};
use crate::lang::{Goal, ScriptValue};
use crate::session::{Action, GameKind, Games, Journal};
use crate::view::{Tone, Transcript, TranscriptItem};

/// A task, with the session in which it is set and what its solution has shown about it.
pub struct PreparedTask {
    pub evaluated: EvaluatedTask,
    pub start: Interpreter,
    /// What the solution does beside playing. The learner may do the same.
    permissions: BTreeSet<Permission>,
    /// The games that the solution plays or sets up.
    pub games_played: Vec<GameKind>,
    pub prediction: Option<Prediction>,
}

impl PreparedTask {
    /// The index in the journal of a try's first step.
    pub fn first_step(&self) -> usize {
        self.start.journal().entries().len()
    }

    pub fn moves_allowed(&self) -> usize {
        self.evaluated.moves_allowed.unwrap_or(usize::MAX)
    }

    /// The moves of a try that have not been undone.
    pub fn moves_made(&self, interpreter: &Interpreter) -> usize {
        interpreter.journal().moves_since(self.first_step())
    }

    pub fn permits(&self, permission: Permission) -> bool {
        self.permissions.contains(&permission)
            || (permission == Permission::NotDictating && !self.permits(Permission::Dictating))
    }

    pub fn needs_dictation(&self) -> bool {
        self.prediction.is_none() && !self.permits(Permission::NotDictating)
    }

    /// The permission that `intent` needs and that this task does not give, if there is one.
    pub fn forbids(&self, intent: Intent, interpreter: &Interpreter) -> Option<Permission> {
        Permission::needed_for(intent, interpreter, self.first_step())
            .filter(|&permission| !self.permits(permission))
    }

    /// The actions that bring any session to where this task begins.
    pub fn setup_actions(&self) -> Vec<Action> {
        // A learner who may undo the lesson's steps needs all of them. Otherwise those since each
        // game was laid out will do.
        let needs_all = self.permits(Permission::Rewinding);
        let (mut actions, mut laid_out) = (Vec::new(), Vec::new());
        for (_, action) in self.start.journal().last_played() {
            if needs_all || !laid_out.contains(&action.game()) {
                actions.push(action.clone());
                if action.replaces_board() {
                    laid_out.push(action.game());
                }
            }
        }
        if needs_all || !laid_out.contains(&Some(GameKind::Space)) {
            actions.push(Action::New);
        }
        let session = self.start.session();
        actions.extend([
            Action::Strategy(session.strategy()),
            Action::Seed(session.seed()),
        ]);
        actions.reverse();
        actions
    }
}

/// Prepares each task of a running script. A front end passes it the calls of `LessonRules`.
#[derive(Default)]
pub struct TaskCollector {
    /// The task whose solution is running.
    running: Option<PreparedTask>,
    /// How deep the script is in tasks within that solution. They are only part of the solution.
    inner_tasks: usize,
}

impl TaskCollector {
    pub fn is_in_solution(&self) -> bool {
        self.running.is_some()
    }

    pub fn begin(&mut self, evaluated: &EvaluatedTask, interpreter: &Interpreter) {
        if self.is_in_solution() {
            self.inner_tasks += 1;
            return;
        }
        self.running = Some(PreparedTask {
            evaluated: evaluated.clone(),
            start: interpreter.checkpoint(),
            permissions: BTreeSet::new(),
            games_played: Vec::new(),
            prediction: None,
        });
    }

    pub fn grant_permission_for(&mut self, intent: Intent, interpreter: &Interpreter) {
        if let Some(task) = &mut self.running {
            task.permissions.extend(Permission::needed_for(
                intent,
                interpreter,
                task.first_step(),
            ));
        }
    }

    /// Returns the task, unless the one that has ended is inside another's solution.
    pub fn end(
        &mut self,
        interpreter: &Interpreter,
        answer: Option<ScriptValue>,
    ) -> Option<PreparedTask> {
        if self.inner_tasks > 0 {
            self.inner_tasks -= 1;
            return None;
        }
        let mut task = self.running.take()?;
        if let (Goal::Predict(asked), Some(answer)) = (&task.evaluated.task.goal, answer) {
            task.prediction = Some(Prediction::new(asked, answer));
        }
        let steps = interpreter.journal().entries().iter_from(task.first_step());
        let is_played = |kind: &GameKind| {
            steps
                .clone()
                .any(|entry| entry.action.game() == Some(*kind))
        };
        task.games_played = [GameKind::Space, GameKind::Maze]
            .into_iter()
            .filter(is_played)
            .collect();
        Some(task)
    }
}

/// What is read before a task, and that task. A lesson's last section has no task.
pub struct Section {
    /// There is at least one page. The task is set at the end of the last.
    pub pages: Vec<Vec<TranscriptItem>>,
    pub task: Option<Rc<PreparedTask>>,
    /// The task's solution, and how it plays out.
    pub solution: Vec<TranscriptItem>,
}

pub struct PreparedLesson {
    pub key: Rc<str>,
    pub name: String,
    pub sections: Vec<Section>,
    /// Every step of the script, the solutions included.
    pub journal: Journal,
    pub final_games: Games,
    /// What stopped the script early. The learner meets it after the last task that was prepared.
    pub failure: Option<Problem>,
}

impl PreparedLesson {
    pub fn new(lesson: &Lesson, files: Rc<dyn Files>, watcher: &dyn Watcher) -> Self {
        let mut narrator = Narrator {
            sections: Vec::new(),
            lead_in: Vec::new(),
            out: Transcript::default(),
            tasks: TaskCollector::default(),
            watcher,
        };
        let mut interpreter = Interpreter::new(Seed::default(), files);
        let result =
            Run::new(&mut interpreter, &mut narrator, OnFailure::Stop).script(&lesson.script);
        // A script that stops inside a solution still sets that task.
        while narrator.tasks.is_in_solution() {
            narrator.end_task(&interpreter, None);
        }
        let mut sections = narrator.sections;
        sections.push(Section {
            pages: narrator.out.take_pages(),
            task: None,
            solution: Vec::new(),
        });
        Self {
            key: Rc::clone(&lesson.key),
            name: lesson.name.clone(),

            sections,
            journal: interpreter.journal().clone(),
            final_games: interpreter.session().games().clone(),
            failure: result.err().and_then(Stop::into_problem),
        }
    }

    /// Each task with its number, from 1.
    pub fn tasks(&self) -> impl Iterator<Item = (usize, &PreparedTask)> {
        (1..).zip(
            self.sections
                .iter()
                .filter_map(|section| section.task.as_deref()),
        )
    }
}

/// The front end of a lesson's own script.
struct Narrator<'a> {
    sections: Vec<Section>,
    /// The pages before the task whose solution is running.
    lead_in: Vec<Vec<TranscriptItem>>,
    out: Transcript,
    tasks: TaskCollector,
    watcher: &'a dyn Watcher,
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
        let is_setting_up = !self.tasks.is_in_solution();
        let is_move = |action: &Action| matches!(action, Action::Round(..) | Action::MazeMoves(..));
        match &answer.body {
            Body::Applied(Action::Note(words), _) => self.out.paragraph(Tone::Plain, words),
            // The lesson's setting up is not shown, but a board that it clears away has to be seen
            // first.
            Body::Applied(action, _) if is_setting_up && action.replaces_board() => {
                self.out.end_page_after_board()
            }
            Body::Applied(action, _) if is_setting_up && !is_move(action) => {}
            _ => return self.out.answer(answer),
        }
        self.out.check_size()
    }

    /// A warning from a solution is shown before the task, since the learner may never ask for the
    /// solution.
    fn warning(&mut self, warning: Warning) {
        match self.lead_in.last_mut() {
            Some(page) => page.push(TranscriptItem::Warning(warning)),
            None => self.out.say(TranscriptItem::Warning(warning)),
        }
    }

    fn lesson_rules(&mut self) -> Option<&mut dyn LessonRules> {
        Some(self)
    }
}

impl LessonRules for Narrator<'_> {
    fn permit(&mut self, intent: Intent, interpreter: &Interpreter) -> Result<(), Problem> {
        self.tasks.grant_permission_for(intent, interpreter);
        Ok(())
    }

    fn begin_task(&mut self, task: &EvaluatedTask, interpreter: &Interpreter) {
        if !self.tasks.is_in_solution() {
            self.lead_in = self.out.take_pages();
            if let Goal::Reach(_) = task.task.goal {
                self.out.paragraph(
                    Tone::Strong,
                    &format!("A solution: {}", joined(&task.task.solution, "; ")),
                );
            }
        }
        self.tasks.begin(task, interpreter);
    }

    fn end_task(&mut self, interpreter: &Interpreter, answer: Option<ScriptValue>) {
        if let Some(task) = self.tasks.end(interpreter, answer) {
            let pages = std::mem::take(&mut self.lead_in);
            self.sections.push(Section {
                pages,
                task: Some(Rc::new(task)),
                solution: self.out.take(),
            });
        }
    }
}
