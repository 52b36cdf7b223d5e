//! Marks a class, for any exercise and in any front end.

use super::copies::best_of;
use super::platforms::{Class, Student};
use super::{Exercise, Mark};
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;

/// Follows the marking of a class, and can stop it.
pub trait Progress: Sync {
    fn begin(&self, student: &Student);

    /// The student has several copies, and so takes this many more steps.
    fn lengthen(&self, steps: usize);

    fn tick(&self);

    fn end(&self, student: &Student, mark: &Mark);

    fn is_stopped(&self) -> bool {
        false
    }
}

/// The mark of the best copy that one student of the class has. `None` if the marking was stopped.
pub fn mark_student(
    exercise: &dyn Exercise,
    class: &Class,
    student: &Student,
    progress: &dyn Progress,
) -> Result<Option<Mark>, Problem> {
    if progress.is_stopped() {
        return Ok(None);
    }
    progress.begin(student);
    let mark_best = || {
        let work = exercise.open(student)?;
        let copies = exercise.copies(&work, class)?;
        progress.lengthen(copies.len().saturating_sub(1) * exercise.steps());
        let copies = copies
            .into_iter()
            .map(|copy| (copy.path, copy.try_out))
            .collect();
        let best = best_of(copies, |try_out| {
            try_out(&|| progress.tick()).map(|scored| (scored.score, scored.mark))
        })?;
        let mark = best
            .map(|best| best.into_mark(|mark| mark()))
            .unwrap_or_default();
        Ok::<_, Problem>(mark.given_to(student, &work))
    };
    match mark_best() {
        Err(problem) if problem.code() != ErrorCode::Interrupted => Err(problem),
        // A program that was stopped has failed cases that it might have passed.
        Ok(mark) if !progress.is_stopped() => {
            progress.end(student, &mark);
            Ok(Some(mark))
        }
        _ => Ok(None),
    }
}

/// Marks the students from the one with the index `first`, one after another.
pub fn mark_in_order(
    exercise: &dyn Exercise,
    class: &Class,
    first: usize,
    progress: &dyn Progress,
) -> Result<Vec<Mark>, Problem> {
    let students = class.students.iter().skip(first);
    students
        .map_while(|student| mark_student(exercise, class, student, progress).transpose())
        .collect()
}
