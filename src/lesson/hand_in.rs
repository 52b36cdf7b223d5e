//! The learner's work as one session, which `record` writes and which is the hand-in.

use std::path::Path;
use std::rc::Rc;

use super::permission::Permission;
use super::runner::PreparedTask;
use crate::base::code::ErrorCode;
use crate::base::limits::NOTE_CHARS;
use crate::base::problem::Problem;
use crate::base::words::brief;
use crate::files::{Files, Overwrite, PathKind};
use crate::interp::Interpreter;
use crate::recording::{Recorder, Replay, Resumed};
use crate::session::{Action, GameKind, Journal, StepRole, TryTag};
use crate::view::{Transcript, TranscriptItem};

/// Records to a new file, or goes on with a hand-in of one of these lessons.
pub fn open(
    files: Rc<dyn Files>,
    path: &Path,
    overwrite: Overwrite,
    lessons: &[&str],
) -> Result<Interpreter, Problem> {
    let own = files.unguarded(path).unwrap_or(&*files);
    if overwrite == Overwrite::Force || own.find(path) != PathKind::File {
        let mut hand_in = Interpreter::new(Default::default(), Rc::clone(&files));
        return hand_in.record(path, overwrite).map(|()| hand_in);
    }
    let refusal = |why: &str| {
        Problem::new(ErrorCode::Io, format!("{} {why}, and was left as it is", path.display()))
            .with_help("choose another name, or overwrite it with `--force`")
    };
    let held = Replay::open(own, path).map_err(|_| refusal("is no hand-in"))?.journal()?;
    let is_ours = |index| held.tag_at(index).is_some_and(|tag| lessons.contains(&&*tag.lesson));
    if !held.entries().is_empty() && !(0..held.entries().len()).any(is_ours) {
        return Err(refusal("is no hand-in of this lesson"));
    }
    let Resumed { recorder, session, journal, .. } = Recorder::resume(own, path)?;
    Ok(Interpreter::continuing(session, journal, Some(recorder), Rc::clone(&files)))
}

/// The marks of a task's steps so far, from any sitting.
pub fn earlier<'a>(journal: &'a Journal, lesson: &'a str, task: usize) -> impl Iterator<Item = &'a TryTag> {
    (0..journal.entries().len())
        .filter_map(|index| journal.tag_at(index))
        .filter(move |tag| *tag.lesson == *lesson && tag.task == task)
}

/// Writes steps that are not the learner's own commands. A recording that fails is told, and stops nothing.
pub fn write(
    hand_in: &mut Interpreter,
    tag: &TryTag,
    role: StepRole,
    actions: Vec<Action>,
    out: &mut Transcript,
) {
    hand_in.set_tag(Some(TryTag { role, ..tag.clone() }));
    for action in actions {
        if let Err(problem) =
            hand_in.try_apply(action, false, &mut |warning| out.say(TranscriptItem::Warning(warning)))
        {
            out.say(TranscriptItem::Problem(problem));
        }
    }
    hand_in.set_tag(Some(TryTag { role: StepRole::Play, ..tag.clone() }));
}

pub fn note(words: &str) -> Vec<Action> {
    vec![Action::Note(brief(words, NOTE_CHARS - 1).into())]
}

/// The steps that bring the learner's one long session to where a task begins.
pub fn setup_actions(prepared: &PreparedTask) -> Vec<Action> {
    let (start, mut actions) = (&prepared.start, Vec::new());
    // Where the learner may undo the lesson's steps, all of them are needed. Otherwise those since each game was laid out.
    let needs_all = prepared.permissions.contains(&Permission::Rewinding);
    let mut laid_out = Vec::new();
    for (_, action) in start.journal().last_played() {
        if needs_all || !laid_out.contains(&action.game()) {
            actions.push(action.clone());
            laid_out.extend(
                matches!(action, Action::New | Action::Layout(_) | Action::MazeLayout(_))
                    .then(|| action.game()),
            );
        }
    }
    actions.extend((needs_all || !laid_out.contains(&Some(GameKind::Space))).then_some(Action::New));
    actions.extend([Action::Strategy(start.session().strategy()), Action::Seed(start.session().seed())]);
    actions.reverse();
    actions
}
