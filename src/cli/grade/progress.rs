//! Marks a class on all cores, with a progress bar that names a slow submission.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressState};

use rayon::prelude::*;

use crate::base::problem::Problem;
use crate::cli::jobs::in_parallel;
use crate::marking::class::{Progress, mark_student};
use crate::marking::platforms::{Class, Student};
use crate::marking::{Exercise, Mark};
use crate::terminal::signals::is_interrupted;
use crate::view::printable;

/// The progress bar names a submission that has taken this long.
const SLOW: Duration = Duration::from_secs(1);

/// Gets each mark as soon as it is finished, with the index of its student.
type Keep<'a> = &'a (dyn Fn(usize, &Mark) -> Result<(), Problem> + Sync);

/// The marks, in the order of the students. After Ctrl-C, only those that were finished before it.
pub fn mark_class(
    exercise: &dyn Exercise,
    class: &Class,
    keep: Keep,
) -> Result<Vec<Mark>, Problem> {
    let mark = |exercise: &dyn Exercise, bar: &Bar, index: usize| {
        let mark = mark_student(exercise, class, &class.students[index], bar)?;
        mark.map(|mark| keep(index, &mark).map(|()| mark))
            .transpose()
    };
    let students = 0..class.students.len();
    let Some(exercise) = exercise.for_threads() else {
        let bar = Bar(ProgressBar::hidden(), Running::default());
        return students
            .map_while(|index| mark(exercise, &bar, index).transpose())
            .collect();
    };
    let marks = in_parallel(0, class.students.len() * exercise.steps(), |bar| {
        let bar = Bar(bar.clone(), Running::shown_in(bar));
        students
            .into_par_iter()
            .with_max_len(1)
            .map(|index| mark(exercise, &bar, index))
            .collect::<Result<Vec<_>, _>>()
    })??;
    Ok(marks.into_iter().flatten().collect())
}

struct Bar(ProgressBar, Running);

impl Progress for Bar {
    fn begin(&self, student: &Student) {
        self.1
            .lock()
            .insert(student.identity.name.clone(), Instant::now());
    }

    fn lengthen(&self, steps: usize) {
        self.0.inc_length(steps as u64);
    }

    fn tick(&self) {
        self.0.inc(1);
    }

    fn end(&self, student: &Student, _: &Mark) {
        self.1.lock().remove(&student.identity.name);
    }

    fn is_stopped(&self) -> bool {
        is_interrupted()
    }
}

/// The submissions that are being marked, each with the time when its marking began.
#[derive(Clone, Default)]
struct Running(Arc<Mutex<BTreeMap<String, Instant>>>);

impl Running {
    fn shown_in(bar: &ProgressBar) -> Self {
        let running = Self::default();
        let shown = running.clone();
        let name_slowest = move |_: &ProgressState, line: &mut dyn Write| {
            if let Some((name, began)) = shown.lock().iter().min_by_key(|&(_, began)| began)
                && began.elapsed() > SLOW
            {
                let _ = write!(
                    line,
                    "{} has taken {} s",
                    printable(name),
                    began.elapsed().as_secs()
                );
            }
        };
        bar.set_style(bar.style().with_key("remark", name_slowest));
        bar.enable_steady_tick(SLOW / 4);
        running
    }

    fn lock(&self) -> std::sync::MutexGuard<'_, BTreeMap<String, Instant>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
