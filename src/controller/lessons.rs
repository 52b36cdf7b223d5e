//! Entering a lesson or the puzzles, going through them, and leaving them.

use std::rc::Rc;

use super::{Activity, Controller};
use crate::files::Files;
use crate::interp::Watcher;
use crate::lesson::{
    Course, CourseState, Lesson, LessonInput, Page, Position, PuzzleKind, PuzzleSeries, Status,
    built_in_completion,
};
use crate::view::{BoardSnapshot, Tone, TranscriptItem};

impl Controller {
    pub(super) fn list_lessons(&mut self) {
        self.leave();
        self.snapshot = BoardSnapshot::of(&Default::default());
        let completions = built_in_completion(&self.store);
        let has_old_results = completions.iter().any(|summary| summary.old_results > 0);
        self.activity = Activity::ChoosingLesson(
            completions
                .into_iter()
                .map(|summary| summary.completion)
                .collect(),
        );
        if has_old_results {
            let words = "Some earlier results are not in the hand-ins, and earn no point there until you solve those tasks again.";
            self.page
                .items
                .push(TranscriptItem::paragraph(Tone::Caution, words));
        }
        self.reply.extend(
            self.store
                .take_warnings()
                .into_iter()
                .map(TranscriptItem::Warning),
        );
    }

    pub fn begin_puzzles(&mut self, kind: PuzzleKind, watcher: &dyn Watcher) {
        self.leave();
        let series = PuzzleSeries::new(kind, self.free_play.session().seed(), false)
            .after(self.puzzles_seen);
        self.take_course(
            Course::of_puzzles(
                series,
                Rc::clone(&self.free_play.files),
                Rc::clone(&self.store),
            ),
            watcher,
        );
    }

    /// Without a `start`, the lessons go on where the learner left them.
    pub fn begin_lessons(
        &mut self,
        lessons: Vec<Lesson>,
        files: Rc<dyn Files>,
        start: Option<Position>,
        watcher: &dyn Watcher,
    ) {
        let mut course = Course::of_lessons(lessons, files, Rc::clone(&self.store));
        let resumed = if start.is_none() {
            course.resume_position(watcher)
        } else {
            None
        };
        course.start_at(start.or(resumed).unwrap_or_default());
        self.take_course(course, watcher);
        if let Some(Position {
            section: tasks_over @ 1..,
            ..
        }) = resumed
        {
            self.reply.push(TranscriptItem::line(
                Tone::Plain,
                &format!("You go on where you left, at task {}.", tasks_over + 1),
            ));
        }
        if let Some(mark) = self.course().and_then(Course::mark_so_far) {
            self.reply.push(TranscriptItem::line(Tone::Plain, &mark));
        }
    }

    pub fn take_course(&mut self, course: Course, watcher: &dyn Watcher) {
        self.leave();
        self.activity = Activity::Learning(Box::new(course));
        self.turn_page(watcher);
    }

    /// Opens a course where a stored state says that it was.
    pub fn restore_course(
        &mut self,
        mut course: Course,
        state: &CourseState,
        watcher: &dyn Watcher,
    ) {
        self.leave();
        let page = course.restore(state, watcher);
        let in_view = course.games().map(BoardSnapshot::of);
        self.activity = Activity::Learning(Box::new(course));
        self.show_page(page);
        if let Some(snapshot) = in_view {
            self.snapshot = snapshot;
        }
    }

    pub fn course_mut(&mut self) -> Option<&mut Course> {
        if let Activity::Learning(course) = &mut self.activity {
            Some(course)
        } else {
            None
        }
    }

    /// On the page that ends a lesson, the key of its hand-in.
    pub fn offered_hand_in(&self) -> Option<&str> {
        self.page.hand_in.as_deref()
    }

    /// Goes on to the next page, or back to free play after the last one.
    pub(super) fn turn_page(&mut self, watcher: &dyn Watcher) {
        match self.course_mut() {
            Some(course) if course.status() == Status::Reading => {
                let page = course.next_page(watcher);
                self.show_page(page);
            }
            _ => self.leave(),
        }
    }

    fn show_page(&mut self, mut page: Page) {
        page.items.extend(
            self.course_mut()
                .and_then(|course| course.failure.take())
                .map(TranscriptItem::Problem),
        );
        self.show(page.items);
        self.page = Page {
            items: std::mem::take(&mut self.reply),
            ..page
        };
    }

    pub(super) fn answer_task(&mut self, input: LessonInput, watcher: &dyn Watcher) {
        if !matches!(input, LessonInput::Hint) {
            self.stop_choosing();
        }
        let Some(course) = self.course_mut() else {
            return;
        };
        let answer = course.handle(input, watcher);
        if course.status() == Status::Left {
            self.leave()
        } else {
            self.show(answer)
        }
    }

    /// Goes back to free play.
    pub fn leave(&mut self) {
        if let Some(series) = self.course().and_then(Course::puzzles) {
            self.puzzles_seen = series.number;
        }
        self.stop_choosing();
        self.activity = Activity::Free;
        self.page = Page::default();
        self.reply.clear();
        self.to_animate.clear();
        self.snapshot = BoardSnapshot::of(self.free_play.session().games());
    }
}
