//! Writes the open try to every place that keeps it: the stored hand-in, the file of `--record`,
//! and the learner's own `record`.

use std::path::Path;
use std::rc::Rc;

use super::hand_in::{HandIn, Try, TryStep};
use super::prepare::{PreparedLesson, PreparedTask};
use super::store::Store;
use crate::base::cause::Cause;
use crate::base::limits::TRY_STEPS;
use crate::base::problem::Problem;
use crate::files::{Files, Overwrite, PathKind};
use crate::recording::{Replay, SessionLog};
use crate::session::StepRole;
use crate::view::TranscriptItem;

pub struct TryWriter {
    /// Puzzles have no hand-in, and so no store.
    store: Option<Rc<Store>>,
    /// The file of `--record`. Where there is one, the results that are shown are its own.
    record_log: Option<SessionLog>,
    /// Every try since the course was opened, which `record` writes when the learner types it.
    pub visit_log: SessionLog,
    open: Try,
    lesson_name: String,
    /// How many of the open try's steps the store has, and how many the two logs have.
    stored_steps: usize,
    logged_steps: usize,
    /// What has gone wrong in writing, for the course to show.
    complaints: Vec<TranscriptItem>,
}

impl TryWriter {
    pub fn new(store: Option<Rc<Store>>, files: Rc<dyn Files>) -> Self {
        Self {
            store,
            record_log: None,
            visit_log: SessionLog::new(files),
            open: Try::new("".into(), 0, ""),
            lesson_name: String::new(),
            stored_steps: 0,
            logged_steps: 0,
            complaints: Vec::new(),
        }
    }

    /// Records to a new file, or goes on with a hand-in that has tries at one of the lessons with
    /// these keys.
    pub fn record_to(
        &mut self,
        files: Rc<dyn Files>,
        path: &Path,
        overwrite: Overwrite,
        keys: &[&str],
    ) -> Result<(), Problem> {
        let disk = files.unguarded(path).unwrap_or(&*files);
        if overwrite == Overwrite::Force || disk.find(path) != PathKind::File {
            self.record_log = Some(SessionLog::create(Rc::clone(&files), path, overwrite)?);
            return Ok(());
        }
        let refusal = |why: &str| {
            Problem::new(
                Cause::WouldLose,
                format!("{} {why}, and was left as it is", path.display()),
            )
        };
        let journal = Replay::open(disk, path)
            .map_err(|_| refusal("is no hand-in"))?
            .journal()?;
        let held = HandIn::of_journal(&journal);
        if !journal.entries().is_empty() && !keys.iter().any(|key| held.has_lesson(key)) {
            let help = "a lesson counts as another once any of its words has changed; choose another name to keep both hand-ins";
            return Err(refusal("is no hand-in of this lesson").with_help(help));
        }
        self.record_log = Some(SessionLog::resume(Rc::clone(&files), path)?);
        Ok(())
    }

    pub fn has_record_file(&self) -> bool {
        self.record_log.is_some()
    }

    /// The hand-in that results are derived from, as it is now.
    pub fn hand_in(&self, key: &str) -> HandIn {
        match (&self.record_log, &self.store) {
            (Some(record_log), _) => {
                HandIn::of_entries(&record_log.journal, record_log.recorded_entries)
            }
            (None, Some(store)) => store.hand_in(key),
            (None, None) => HandIn::default(),
        }
    }

    pub fn open_try(&self) -> &Try {
        &self.open
    }

    /// Begins a try. Nothing is written until the learner does something in it.
    pub fn begin_try(&mut self, lesson: &PreparedLesson, number: usize, task: &PreparedTask) {
        let mut new = Try::new(Rc::clone(&lesson.key), number, &task.evaluated.text);
        new.steps
            .extend(task.setup_actions().into_iter().map(|action| TryStep {
                role: StepRole::Setup,
                action,
                is_generated: false,
            }));
        self.store_try();
        self.lesson_name.clone_from(&lesson.name);
        self.open = new;
        self.stored_steps = 0;
        self.logged_steps = 0;
    }

    /// Goes on with a try that was stored before the page was reloaded.
    pub fn continue_try(&mut self, stored: Try) {
        self.stored_steps = stored.steps.len();
        self.open = stored;
    }

    /// Whether the try is below its limit of steps, so that a note which is not needed may be
    /// added.
    pub fn has_room(&self) -> bool {
        self.open.steps.len() < TRY_STEPS
    }

    pub fn add(&mut self, step: TryStep) {
        self.open.steps.push(step);
        let unlogged = &self.open.steps[self.logged_steps..];
        for log in std::iter::once(&mut self.visit_log).chain(&mut self.record_log) {
            let last_number = log.last_try_number(&self.open.lesson, self.open.task);
            let is_new_try = self.logged_steps == 0;
            let number = last_number.saturating_add(usize::from(is_new_try));
            let opening = is_new_try.then(|| self.open.opening(number));
            for step in opening.iter().chain(unlogged) {
                match log.append(
                    self.open.tag(number, step.role),
                    step.action.clone(),
                    step.is_generated,
                ) {
                    Ok(warning) => self.complaints.extend(warning.map(TranscriptItem::Warning)),
                    Err(problem) => self.complaints.push(TranscriptItem::Problem(problem)),
                }
            }
        }
        self.logged_steps = self.open.steps.len();
    }

    /// Brings the stored hand-in up to date with the open try.
    pub fn store_try(&mut self) {
        let has_news = !self.open.is_untouched() && self.stored_steps < self.open.steps.len();
        if let Some(store) = self.store.as_ref().filter(|_| has_news) {
            store.change_hand_in(&self.open.lesson, |hand_in| {
                hand_in.name = Some(self.lesson_name.clone());
                hand_in.save_try(&self.open, self.stored_steps);
            });
            self.stored_steps = self.open.steps.len();
        }
    }

    pub fn take_complaints(&mut self) -> Vec<TranscriptItem> {
        std::mem::take(&mut self.complaints)
    }
}
