//! A hand-in: a learner's tries at a lesson's tasks. It is stored as an ordinary recording whose
//! steps are tagged.

use std::io::Cursor;
use std::path::Path;
use std::rc::Rc;

use crate::base::limits::NOTE_CHARS;
use crate::base::problem::Problem;
use crate::base::words::brief;
use crate::recording::{self, Replay};
use crate::session::{Action, Entry, Journal, StepRole, TryTag};

/// A task's text is cut to this length, so that it fits in a note together with the numbers of the
/// task and the try.
const TASK_TEXT_CHARS: usize = NOTE_CHARS - 64;

/// How the note with a prediction begins.
const ANSWER: &str = "Answer: ";

#[derive(Clone, Debug)]
pub struct TryStep {
    pub role: StepRole,
    pub action: Action,
    /// Whether a generator such as `new random` made the action.
    pub is_generated: bool,
}

impl TryStep {
    /// A remark that the lesson adds to a try, such as a hint or how the try ended.
    pub fn note(role: StepRole, words: &str) -> Self {
        Self {
            role,
            action: Action::Note(brief(words, NOTE_CHARS - 1).into()),
            is_generated: false,
        }
    }

    pub fn answer(typed: &str) -> Self {
        Self {
            action: Entry::note(&format!("{ANSWER}{typed}")).action,
            ..Self::note(StepRole::Answer, "")
        }
    }

    /// Commands are compared as they are written, since that is all that survives being stored.
    fn is_same_as(&self, other: &Self) -> bool {
        self.role == other.role
            && (self.action == other.action || self.action.to_string() == other.action.to_string())
    }
}

/// One try at one task. It has no number of its own: tries are numbered when they are written.
#[derive(Clone, Debug)]
pub struct Try {
    /// The key of the lesson.
    pub lesson: Rc<str>,
    /// The task's number, from 1.
    pub task: usize,
    task_text: String,
    /// The steps that set up the task's position, then the learner's own, with the lesson's notes
    /// between them.
    pub steps: Vec<TryStep>,
}

impl Try {
    pub fn new(lesson: Rc<str>, task: usize, task_text: &str) -> Self {
        Self {
            lesson,
            task,
            task_text: brief(task_text, TASK_TEXT_CHARS).into(),
            steps: Vec::new(),
        }
    }

    pub fn has(&self, role: StepRole) -> bool {
        self.steps.iter().any(|step| step.role == role)
    }

    /// The prediction that was made in this try.
    pub fn answer(&self) -> Option<&str> {
        match self.actions(StepRole::Answer).next()? {
            Action::Note(note) => note.strip_prefix(ANSWER),
            _ => None,
        }
    }

    pub fn claims_goal(&self) -> bool {
        self.has(StepRole::Solved) || self.has(StepRole::Helped)
    }

    /// Whether the learner has done nothing in this try yet.
    pub fn is_untouched(&self) -> bool {
        self.steps.iter().all(|step| step.role == StepRole::Setup)
    }

    pub fn actions(&self, role: StepRole) -> impl Iterator<Item = &Action> {
        self.steps
            .iter()
            .filter(move |step| step.role == role)
            .map(|step| &step.action)
    }

    pub fn tag(&self, number: usize, role: StepRole) -> TryTag {
        TryTag {
            lesson: Rc::clone(&self.lesson),
            task: self.task,
            try_number: number,
            role,
        }
    }

    /// The note with which this try begins in a recording.
    pub fn opening(&self, number: usize) -> TryStep {
        TryStep::note(
            StepRole::Task,
            &format!("Task {}, try {number}: {}", self.task, self.task_text),
        )
    }

    fn is_at_same_task(&self, other: &Self) -> bool {
        self.lesson == other.lesson && self.task == other.task
    }

    fn begins_with(&self, steps: &[TryStep]) -> bool {
        self.steps.len() >= steps.len()
            && self
                .steps
                .iter()
                .zip(steps)
                .all(|(own, other)| own.is_same_as(other))
    }
}

/// Tries are only ever added to a hand-in, or continued. So two copies of one can always be merged.
#[derive(Clone, Debug, Default)]
pub struct HandIn {
    /// The lesson's name, by which the app lists the hand-in.
    pub name: Option<String>,
    pub tries: Vec<Try>,
}

impl HandIn {
    /// Neighbouring steps with the same lesson, task and try number are one try. Steps without a
    /// tag are left out.
    pub fn of_journal(journal: &Journal) -> Self {
        Self::of_entries(journal, journal.entries().len())
    }

    /// The tries in the first `count` entries of a journal.
    pub fn of_entries(journal: &Journal, count: usize) -> Self {
        let mut tries: Vec<Try> = Vec::new();
        let mut previous: Option<&TryTag> = None;
        for (index, entry) in journal.entries().iter().enumerate().take(count) {
            let Some(tag) = journal.tag_at(index) else {
                continue;
            };
            let continues = previous.is_some_and(|previous| {
                (&previous.lesson, previous.task, previous.try_number)
                    == (&tag.lesson, tag.task, tag.try_number)
            });
            previous = Some(tag);
            if !continues || tag.role == StepRole::Task {
                tries.push(Try::new(
                    Rc::clone(&tag.lesson),
                    tag.task,
                    task_text_in(&entry.action),
                ));
            }
            if let Some(last) = tries.last_mut().filter(|_| tag.role != StepRole::Task) {
                last.steps.push(TryStep {
                    role: tag.role,
                    action: entry.action.clone(),
                    is_generated: entry.generated,
                });
            }
        }
        Self { name: None, tries }
    }

    /// Reads the tries of a recording. What its steps claim to have come to is not checked, since
    /// the judge plays them again.
    pub fn parse(text: &str, file: &str) -> Result<Self, Problem> {
        let replay = Replay::new(Cursor::new(text.to_owned()), Path::new(file))?;
        let name = replay.lesson_name.clone();
        match replay.unverified() {
            (journal, None) => Ok(Self {
                name,
                ..Self::of_journal(&journal)
            }),
            (_, Some(damage)) => Err(damage),
        }
    }

    pub fn to_text(&self) -> Result<String, Problem> {
        let mut journal = Journal::default();
        for (index, a_try) in self.tries.iter().enumerate() {
            let number = 1 + self.tries[..index]
                .iter()
                .filter(|earlier| earlier.is_at_same_task(a_try))
                .count();
            for step in std::iter::once(&a_try.opening(number)).chain(&a_try.steps) {
                journal.set_tag(Some(a_try.tag(number, step.role)));
                journal.push(Entry {
                    generated: step.is_generated,
                    ..Entry::of(step.action.clone())
                });
            }
        }
        recording::to_text(&journal, self.name.as_deref())
    }

    pub fn tries_at<'a>(&'a self, lesson: &'a str, task: usize) -> impl Iterator<Item = &'a Try> {
        self.tries
            .iter()
            .filter(move |a_try| *a_try.lesson == *lesson && a_try.task == task)
    }

    pub fn has_lesson(&self, lesson: &str) -> bool {
        self.tries.iter().any(|a_try| *a_try.lesson == *lesson)
    }

    /// Stores a try whose first `saved` steps were stored before. If another tab has continued that
    /// try differently meanwhile, both are kept.
    pub fn save_try(&mut self, new: &Try, saved: usize) {
        let is_earlier_state = |old: &&mut Try| {
            old.is_at_same_task(new) && old.steps.len() == saved && new.begins_with(&old.steps)
        };
        match self
            .tries
            .iter_mut()
            .rfind(is_earlier_state)
            .filter(|_| saved > 0)
        {
            Some(old) => old.steps.clone_from(&new.steps),
            None => self.tries.push(new.clone()),
        }
    }

    /// Adds the tries of another copy that this one lacks. Merging the same copy twice changes
    /// nothing.
    pub fn merge(&mut self, other: Self) {
        self.name = self.name.take().or(other.name);
        // Each try here stands for at most one try there, so that equal tries keep their count.
        let mut unmatched: Vec<usize> = (0..self.tries.len()).collect();
        let mut take_match = |own: &[Try], new: &Try, accepts: &dyn Fn(&Try) -> bool| {
            let place = unmatched
                .iter()
                .position(|&index| own[index].is_at_same_task(new) && accepts(&own[index]))?;
            Some(unmatched.remove(place))
        };
        // Equal tries are paired first, so that a short try is not taken for the beginning of
        // another.
        let mut different = other.tries;
        different.retain(|new| {
            take_match(&self.tries, new, &|old| {
                old.steps.len() == new.steps.len() && old.begins_with(&new.steps)
            })
            .is_none()
        });
        for new in different {
            match take_match(&self.tries, &new, &|old| {
                old.begins_with(&new.steps) || new.begins_with(&old.steps)
            }) {
                Some(index) if self.tries[index].steps.len() < new.steps.len() => {
                    self.tries[index] = new
                }
                Some(_) => {}
                None => self.tries.push(new),
            }
        }
    }

    /// A hand-in for each lesson that this one has tries at, by the lesson's key.
    pub fn by_lesson(self) -> Vec<(Rc<str>, Self)> {
        let mut parts: Vec<(Rc<str>, Self)> = Vec::new();
        for a_try in self.tries {
            match parts.iter_mut().find(|(key, _)| *key == a_try.lesson) {
                Some((_, part)) => part.tries.push(a_try),
                None => parts.push((
                    Rc::clone(&a_try.lesson),
                    Self {
                        name: None,
                        tries: vec![a_try],
                    },
                )),
            }
        }
        if let [(_, only)] = &mut parts[..] {
            only.name = self.name;
        }
        parts
    }
}

/// The task's text, from the note that `Try::opening` wrote.
fn task_text_in(action: &Action) -> &str {
    let Action::Note(note) = action else {
        return "";
    };
    note.split_once(": ").map_or(note, |(_numbers, text)| text)
}
