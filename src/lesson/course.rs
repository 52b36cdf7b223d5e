//! The state machine of a lesson: from page to page, from task to task, and from lesson to lesson.
//!
//! A front end looks at [`Course::status`]. While that is `Reading` it calls [`Course::next_page`],
//! and while a task is open it calls [`Course::handle`].

use std::path::Path;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::judge::{TaskResult, task_mark};
use super::open_task::{LessonInput, OpenTask, SavedTry, TaskEvent};
use super::prepare::PreparedLesson;
use super::report::{self, TaskLine};
use super::try_writer::TryWriter;
use super::{AnswerKind, Lesson, Progress, PuzzleSeries, Store, puzzles};
use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::base::words::counted;
use crate::files::{Files, Overwrite};
use crate::interp::{Unwatched, Watcher};
use crate::lang::KnownNames;
use crate::session::{Action, Games, Journal};
use crate::view::{StyledText, Tone, Transcript, TranscriptItem, printable, text};

const TASK_WORDS: &str = "Type commands, or `hint`, `solution`, `retry`, `skip` or `quit`.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// There is another page to read before the next task.
    Reading,
    /// A task is open for moves.
    Trying,
    /// The try has failed. The next command begins another.
    Missed,
    /// The last page has been shown.
    Finished,
    /// The learner has quit.
    Left,
}

/// A page of the course. Each number counts from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub lesson: usize,
    /// This is also the number of the lesson's tasks that come before the page.
    pub section: usize,
    page: usize,
}

impl Position {
    pub fn at(lesson: usize, section: usize) -> Self {
        Self {
            lesson,
            section,
            page: 0,
        }
    }
}

/// All that is needed to open a course again where it is, beside its lessons and the store.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CourseState {
    position: Position,
    pub puzzles: Option<PuzzleSeries>,
    open_try: Option<SavedTry>,
}

/// What a front end shows at once.
#[derive(Default)]
pub struct Page {
    /// Only the first page that is shown of a lesson has its heading.
    pub heading: Option<String>,
    pub items: Vec<TranscriptItem>,
    /// On the page that ends a lesson, the key of its stored hand-in.
    pub hand_in: Option<Rc<str>>,
}

enum Phase {
    /// The page at the course's position is still to be shown.
    BeforePage,
    /// That page is in view, and another follows it.
    OnPage,
    InTask(Box<OpenTask>),
    Finished,
    Left,
}

/// Lessons or puzzles that a learner is taking.
pub struct Course {
    lessons: Vec<Lesson>,
    /// Makes the lessons of a course of puzzles, which has none of its own.
    puzzles: Option<PuzzleSeries>,
    files: Rc<dyn Files>,
    store: Rc<Store>,
    writer: TryWriter,
    position: Position,
    /// The lesson at that position, once its script has run.
    prepared: Option<Rc<PreparedLesson>>,
    phase: Phase,
    /// The try that ended the last task.
    ended_try: Option<Journal>,
    has_shown_page: bool,
    /// Whether `read_on` has said which words a task takes.
    has_listed_words: bool,
    /// False only while version 1 of the app's storage is being migrated.
    judges_each_step: bool,
    /// What went wrong in a lesson's own script. A learner's mistake is never one of these.
    pub failure: Option<Problem>,
}

impl Course {
    pub fn of_lessons(lessons: Vec<Lesson>, files: Rc<dyn Files>, store: Rc<Store>) -> Self {
        Self {
            lessons,
            puzzles: None,
            writer: TryWriter::new(Some(Rc::clone(&store)), Rc::clone(&files)),
            files,
            store,
            position: Position::default(),
            prepared: None,
            phase: Phase::BeforePage,
            ended_try: None,
            has_shown_page: false,
            has_listed_words: false,
            judges_each_step: true,
            failure: None,
        }
    }

    pub fn of_puzzles(series: PuzzleSeries, files: Rc<dyn Files>, store: Rc<Store>) -> Self {
        let writer = TryWriter::new(None, Rc::clone(&files));
        Self {
            puzzles: Some(series),
            writer,
            ..Self::of_lessons(Vec::new(), files, store)
        }
    }

    /// Writes the tries to this file too, and shows the results that are in it. Call it before the
    /// first page.
    pub fn record(&mut self, path: &Path, overwrite: Overwrite) -> Result<(), Problem> {
        let keys: Vec<&str> = self.lessons.iter().map(|lesson| &*lesson.key).collect();
        self.writer
            .record_to(Rc::clone(&self.files), path, overwrite, &keys)
    }

    /// Judges a try only between statements. Version 1 of the app's storage holds a lesson as its
    /// inputs, and those lead to the same tries only when they are judged in this way.
    pub fn judge_whole_statements(&mut self) {
        self.judges_each_step = false;
        if let Phase::InTask(open) = &mut self.phase {
            open.judges_each_step = false;
        }
    }

    /// Where the learner should go on, by the hand-ins. None if that is the beginning.
    pub fn resume_position(&mut self, watcher: &dyn Watcher) -> Option<Position> {
        let keys: Vec<&str> = self.lessons.iter().map(|lesson| &*lesson.key).collect();
        let Some(index) = keys
            .iter()
            .rposition(|key| self.writer.hand_in(key).has_lesson(key))
        else {
            return self.old_results().old_position(&keys);
        };
        let never_ended = self
            .lines_of(index, watcher)?
            .iter()
            .position(|line| line.result().is_none());
        let position = match never_ended {
            Some(section) => Position::at(index, section),
            None if index + 1 < self.lessons.len() => Position::at(index + 1, 0),
            None => (0..=index).find_map(|lesson| {
                let section = self
                    .lines_of(lesson, watcher)?
                    .iter()
                    .position(|line| !line.mark.earns_point() && !line.is_lost)?;
                Some(Position::at(lesson, section))
            })?,
        };
        Some(position).filter(|&position| position != Position::default())
    }

    /// The results of the lesson with this index. Call it before the first page.
    fn lines_of(&mut self, index: usize, watcher: &dyn Watcher) -> Option<Vec<TaskLine>> {
        self.start_at(Position::at(index, 0));
        let lesson = self.prepare(watcher).ok();
        // The caller decides where to start, and may choose the beginning after all.
        self.start_at(Position::default());
        Some(self.task_lines(&*lesson?))
    }

    /// Makes this the next page. Call it before the first page.
    pub fn start_at(&mut self, position: Position) {
        if position.lesson != self.position.lesson {
            self.prepared = None;
        }
        self.position = position;
    }

    pub fn state(&self) -> CourseState {
        CourseState {
            position: self.position,
            puzzles: self.puzzles.clone(),
            open_try: self.open_task().and_then(|open| open.save(&self.writer)),
        }
    }

    /// Goes to where a course of the same lessons was. Returns the page that was in view, or else
    /// the next one.
    pub fn restore(&mut self, state: &CourseState, watcher: &dyn Watcher) -> Page {
        self.start_at(state.position);
        let page = self.next_page(watcher);
        if let (Phase::InTask(open), Some(saved)) = (&mut self.phase, &state.open_try) {
            open.restore(saved, &mut self.writer);
        }
        page
    }

    pub fn status(&self) -> Status {
        match &self.phase {
            Phase::BeforePage | Phase::OnPage => Status::Reading,
            Phase::InTask(open) if open.is_missed => Status::Missed,
            Phase::InTask(_) => Status::Trying,
            Phase::Finished => Status::Finished,
            Phase::Left => Status::Left,
        }
    }

    fn open_task(&self) -> Option<&OpenTask> {
        if let Phase::InTask(open) = &self.phase {
            Some(open)
        } else {
            None
        }
    }

    /// What kind of answer the open task asks for, if it asks for a prediction.
    pub fn answer_kind(&self) -> Option<AnswerKind> {
        Some(self.open_task()?.task.prediction.as_ref()?.kind)
    }

    pub fn how_to_type(&self) -> Option<String> {
        self.open_task()?.how_to_type()
    }

    /// Whether the open task is for the learner to give the robots' steps.
    pub fn needs_dictation(&self) -> bool {
        self.open_task()
            .is_some_and(|open| open.task.needs_dictation())
    }

    /// The games to show after a reload: those of the open try, or at a lesson's end those that its
    /// script ends with.
    pub fn games(&self) -> Option<&Games> {
        let at_end = self
            .prepared
            .as_ref()
            .filter(|lesson| self.position.section + 1 == lesson.sections.len());
        self.open_task()
            .map(|open| open.interpreter.session().games())
            .or(at_end.map(|lesson| &lesson.final_games))
    }

    /// The mark of the lesson in view, if its hand-in has any try.
    pub fn mark_so_far(&self) -> Option<String> {
        let lesson = self.prepared.as_ref().filter(|lesson| {
            lesson.failure.is_none() && self.writer.hand_in(&lesson.key).has_lesson(&lesson.key)
        })?;
        Some(report::total(&self.task_lines(lesson)))
    }

    /// The last action of the open try that has not been undone.
    pub fn last_own_action(&self) -> Option<&Action> {
        let open = self.open_task()?;
        open.interpreter
            .journal()
            .last_played()
            .next()
            .filter(|&(index, _)| index >= open.task.first_step())
            .map(|(_, action)| action)
    }

    /// The journals that the boards of this course come from: the learner's latest try, and the
    /// lesson's script.
    pub fn journals(&self) -> impl Iterator<Item = &Journal> {
        let latest_try = self
            .open_task()
            .map(|open| open.interpreter.journal())
            .or(self.ended_try.as_ref());
        latest_try
            .into_iter()
            .chain(self.prepared.as_ref().map(|lesson| &lesson.journal))
    }

    /// What to show before the learner's next input, while a task is open.
    pub fn prompt(&self) -> Option<String> {
        let open = self.open_task()?;
        Some(if open.is_missed {
            "Enter tries again> ".into()
        } else if open.task.prediction.is_some() {
            "your answer> ".into()
        } else if self.puzzles.is_some() {
            format!("{}> ", puzzles::banner(open))
        } else {
            text::prompt(open.interpreter.session().games())
        })
    }

    /// The title of the lesson in view. A puzzle's has the level and the streak as they are now.
    pub fn heading(&self) -> Option<String> {
        match &self.puzzles {
            Some(series) => Some(series.heading(&self.store)),
            None => Some(self.lessons.get(self.position.lesson)?.heading.clone()),
        }
    }

    /// How many moves are left, where a task counts them.
    pub fn banner(&self) -> Option<String> {
        let open = self.open_task()?;
        let left = open.moves_left()?;
        Some(if self.puzzles.is_some() {
            puzzles::banner(open)
        } else {
            format!("{} left", counted(left, "move"))
        })
    }

    /// What the learner can name, while a task is open.
    pub fn known(&self) -> Option<KnownNames> {
        self.open_task().map(|open| open.interpreter.known())
    }

    pub fn has_lesson(&self, key: &str) -> bool {
        self.lessons.iter().any(|lesson| *lesson.key == *key)
    }

    pub fn puzzles(&self) -> Option<&PuzzleSeries> {
        self.puzzles.as_ref()
    }

    /// Answers an input to the open task. Without an open task it does nothing.
    pub fn handle(&mut self, input: LessonInput, watcher: &dyn Watcher) -> Vec<TranscriptItem> {
        let Phase::InTask(open) = &mut self.phase else {
            return Vec::new();
        };
        let mut out = Transcript::default();
        let event = open.handle(input, &mut self.writer, &mut out, watcher);
        self.writer.store_try();
        if let Some(series) = &mut self.puzzles {
            series.rate(event, &self.store, &mut out);
        }
        match event {
            TaskEvent::StillOpen | TaskEvent::Missed => {}
            TaskEvent::Left => self.phase = Phase::Left,
            TaskEvent::Ended(result) => self.end_task(result, &mut out),
        }
        self.with_complaints(out)
    }

    fn end_task(&mut self, result: TaskResult, out: &mut Transcript) {
        let number = self.position.section + 1;
        if let (Some(lesson), Some(open), None) = (&self.prepared, self.open_task(), &self.puzzles)
        {
            let mark = task_mark(
                &open.task,
                self.writer
                    .hand_in(&lesson.key)
                    .tries_at(&lesson.key, number),
            );
            if let Some((tone, words)) =
                report::after_task(result, mark, open.task.prediction.is_some())
            {
                out.paragraph(tone, words);
            }
        }
        self.ended_try = self
            .open_task()
            .map(|open| open.interpreter.journal().clone());
        self.phase = Phase::BeforePage;
        match &mut self.puzzles {
            Some(series) => series.end_puzzle(),
            None => self.position = Position::at(self.position.lesson, number),
        }
    }

    /// Goes on to the next page, which may open a task. Unless the status is `Reading`, the page is
    /// empty.
    pub fn next_page(&mut self, watcher: &dyn Watcher) -> Page {
        match self.phase {
            // Each puzzle is a lesson of its own.
            Phase::BeforePage if self.puzzles.is_some() => self.prepared = None,
            Phase::BeforePage => {}
            Phase::OnPage => self.advance(),
            Phase::InTask(_) | Phase::Finished | Phase::Left => return Page::default(),
        }
        let is_first_of_lesson = self.prepared.is_none() || !self.has_shown_page;
        self.has_shown_page = true;
        let lesson = match self.prepare(watcher) {
            Ok(lesson) => lesson,
            Err(problem) => {
                self.failure = Some(problem);
                self.phase = Phase::Finished;
                return Page::default();
            }
        };
        // A stored position can lie past the end of a lesson whose sourced files have changed.
        self.position.section = self.position.section.min(lesson.sections.len() - 1);
        let section = &lesson.sections[self.position.section];
        self.position.page = self.position.page.min(section.pages.len() - 1);

        let mut out = Transcript::default();
        for item in &section.pages[self.position.page] {
            out.say(item.clone());
        }
        self.phase = Phase::OnPage;
        let mut hand_in = None;
        if self.position.page + 1 == section.pages.len() {
            match &section.task {
                Some(task) => {
                    let number = self.position.section + 1;
                    let mut open = OpenTask::begin(
                        Rc::clone(&lesson),
                        number,
                        Rc::clone(task),
                        self.puzzles.is_some(),
                        &mut self.writer,
                    );
                    open.judges_each_step = self.judges_each_step;
                    open.show(&mut out);
                    self.phase = Phase::InTask(Box::new(open));
                }
                None => hand_in = self.close_lesson(&lesson, &mut out),
            }
        }
        Page {
            heading: self.heading().filter(|_| is_first_of_lesson),
            items: self.with_complaints(out),
            hand_in,
        }
    }

    /// For a front end that only prints: the items of each page up to the next task or the end,
    /// with the headings.
    pub fn read_on(&mut self, watcher: &dyn Watcher) -> Vec<Vec<TranscriptItem>> {
        let mut pages = Vec::new();
        while self.status() == Status::Reading {
            let Page {
                heading, mut items, ..
            } = self.next_page(watcher);
            if let Some(heading) = heading {
                items.insert(0, TranscriptItem::paragraph(Tone::Accent, &heading));
            }
            if let Some(how) = self.how_to_type() {
                items.push(TranscriptItem::Text(StyledText::of_line(Tone::Faint, how)));
            }
            if self.status() == Status::Trying
                && !self.has_listed_words
                && self.answer_kind().is_none()
            {
                self.has_listed_words = true;
                items.push(TranscriptItem::Text(StyledText::of_line(
                    Tone::Faint,
                    TASK_WORDS,
                )));
            }
            pages.push(items);
        }
        pages
    }

    /// Moves on from a page that sets no task.
    fn advance(&mut self) {
        let Position {
            lesson,
            section,
            page,
        } = self.position;
        let pages = self
            .prepared
            .as_ref()
            .map_or(0, |prepared| prepared.sections[section].pages.len());
        self.start_at(if page + 1 < pages {
            Position {
                lesson,
                section,
                page: page + 1,
            }
        } else {
            Position::at(lesson + 1, 0)
        });
    }

    /// Runs the script of the lesson at the course's position, unless that has been done.
    fn prepare(&mut self, watcher: &dyn Watcher) -> Result<Rc<PreparedLesson>, Problem> {
        if let Some(prepared) = &self.prepared {
            return Ok(Rc::clone(prepared));
        }
        let files = Rc::clone(&self.files);
        let prepared = match &mut self.puzzles {
            Some(series) => PreparedLesson::new(
                &series.puzzle(&self.store, &|| watcher.watch())?,
                files,
                &Unwatched,
            ),
            None => {
                let lesson = self.lessons.get(self.position.lesson);
                PreparedLesson::new(
                    lesson.ok_or_else(|| {
                        Problem::new(Cause::NothingFound, "there is no such lesson")
                    })?,
                    files,
                    watcher,
                )
            }
        };
        Ok(Rc::clone(self.prepared.insert(Rc::new(prepared))))
    }

    /// Shows the lesson's results. Returns the key of its stored hand-in, if it has one to offer.
    fn close_lesson(&mut self, lesson: &PreparedLesson, out: &mut Transcript) -> Option<Rc<str>> {
        // `grade` gives no mark for a lesson that fails, so none is announced.
        let has_tasks = lesson.tasks().next().is_some() && lesson.failure.is_none();
        if has_tasks {
            out.text(report::table(lesson, &self.task_lines(lesson)));
        }
        let is_stored = has_tasks
            && !self.writer.has_record_file()
            && self.store.hand_in(&lesson.key).has_lesson(&lesson.key);
        if is_stored && !self.store.is_hand_in_saved(&lesson.key) {
            out.text(StyledText::of_line(
                Tone::Bad,
                "But the hand-in could not be saved, so it is lost when you leave.",
            ));
        } else if is_stored
            && self.lessons.len() == 1
            && let Some(path) = self.store.hand_in_path(&lesson.key)
        {
            out.text(StyledText::of_line(
                Tone::Faint,
                format_args!("It is the file {}", printable(&path)),
            ));
        }
        self.failure.clone_from(&lesson.failure);
        if self.failure.is_some() {
            self.phase = Phase::Finished;
        } else if self.position.lesson + 1 >= self.lessons.len() {
            out.paragraph(Tone::Good, "That is the end of the tutorial.");
            self.phase = Phase::Finished;
        }
        is_stored.then(|| Rc::clone(&lesson.key))
    }

    fn task_lines(&self, lesson: &PreparedLesson) -> Vec<TaskLine> {
        report::task_lines(
            lesson,
            &self.writer.hand_in(&lesson.key),
            &self.old_results(),
        )
    }

    /// With `--record`, the results that are shown are that file's alone.
    fn old_results(&self) -> Progress {
        if self.writer.has_record_file() {
            Progress::default()
        } else {
            self.store.progress()
        }
    }

    /// The output, followed by whatever could not be saved meanwhile.
    fn with_complaints(&mut self, mut out: Transcript) -> Vec<TranscriptItem> {
        let mut items = out.take();
        items.extend(self.writer.take_complaints());
        items.extend(
            self.store
                .take_warnings()
                .into_iter()
                .map(TranscriptItem::Warning),
        );
        items
    }
}
