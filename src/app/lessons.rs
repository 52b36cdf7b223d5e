//! Lessons in the app: opening one with its files, and the hand-ins that the browser stores.

use std::path::Path;
use std::rc::Rc;

use super::packed_files::PackedFiles;
use super::protocol::{ListedHandIn, Response, ScriptFile};
use super::{Answered, App, as_list};
use crate::base::words::counted;
use crate::export::pack::Pack;
use crate::files::Files;
use crate::interp::Unwatched;
use crate::lang::check::files_read_by;
use crate::lang::load::{FileKind, Script};
use crate::lesson::{HandIn, Lesson, Position, Store};
use crate::view::{Tone, TranscriptItem};

/// A lesson's script with the files that it names, as they are now. A reload runs the lesson from
/// this copy.
pub fn pack_lesson(files: &dyn Files, name: &str) -> Answered<Pack> {
    let script = Script::load(files, Path::new(name))?;
    let mut pack = Pack::of_one(name, script.source.text.clone());
    for (path, _) in files_read_by(&script.source, files) {
        // A file that cannot be read is reported when the lesson comes to it.
        if let Ok(source) = FileKind::Script.text(files, &path) {
            pack.files
                .insert(path.to_string_lossy().into(), source.text);
        }
    }
    Ok(pack)
}

impl App {
    /// The lesson that a pack opens, and the files that it runs with.
    pub(super) fn lesson_in(&self, pack: &Pack) -> Answered<(Lesson, Rc<dyn Files>)> {
        let files = Rc::new(PackedFiles::new(&pack.files, self.files.clone()));
        Ok((
            Lesson::own(Script::load(&*files, Path::new(&pack.open))?),
            files,
        ))
    }

    /// Without a `start`, the lesson goes on where its hand-in leaves off.
    pub(super) fn begin_lesson(&mut self, pack: Pack, start: Option<Position>) -> Answered {
        let (lesson, files) = self.lesson_in(&pack)?;
        let store = &self.controller.store;
        let is_of_other_wording = |key: &String| {
            *key != *lesson.key && store.hand_in(key).name.as_ref() == Some(&lesson.name)
        };
        let is_reworded = !store.hand_in(&lesson.key).has_lesson(&lesson.key)
            && self.hand_in_keys().iter().any(is_of_other_wording);
        self.controller
            .begin_lessons(vec![lesson], files, start, &Unwatched);
        if is_reworded {
            let words = "This lesson is worded differently from the one of this name that you took before, so it has a new hand-in. The earlier one is still under Files.";
            self.controller
                .reply
                .push(TranscriptItem::line(Tone::Caution, words));
        }
        self.lesson = Some(pack);
        Ok(())
    }

    /// Adds the tries that a hand-in from elsewhere has at this lesson to the stored ones. Returns
    /// what to tell the learner.
    pub(super) fn continue_hand_in(
        &self,
        file: &str,
        mut hand_in: HandIn,
        is_for_lesson: impl Fn(&str) -> bool,
    ) -> TranscriptItem {
        hand_in.tries.retain(|one| is_for_lesson(&one.lesson));
        if hand_in.tries.is_empty() {
            let words = format!(
                "{file} is a hand-in of another lesson, or of another wording of this one, so it is not continued."
            );
            return TranscriptItem::paragraph(Tone::Caution, &words);
        }
        self.controller.store.import(hand_in);
        TranscriptItem::paragraph(
            Tone::Plain,
            &format!("The tries in {file} are now part of your hand-in."),
        )
    }

    /// The key of each lesson that has a stored hand-in.
    pub(super) fn hand_in_keys(&self) -> Vec<String> {
        self.storage
            .texts
            .borrow()
            .keys()
            .filter_map(|name| Store::key_in(name))
            .map(String::from)
            .collect()
    }

    pub(super) fn list_hand_ins(&self, response: &mut Response) -> Answered {
        let built_in = Lesson::built_in()?;
        for key in &self.hand_in_keys() {
            let key = key.as_str();
            let hand_in = self.controller.store.hand_in(key);
            let known = built_in.iter().find(|lesson| *lesson.key == *key);
            let name = known
                .map(|lesson| &lesson.name)
                .or(hand_in.name.as_ref())
                .map_or("lesson", String::as_str);
            let mut tasks: Vec<usize> = hand_in.tries.iter().map(|one| one.task).collect();
            tasks.sort_unstable();
            tasks.dedup();
            let is_in_view = known.is_none()
                && self
                    .controller
                    .course()
                    .is_some_and(|course| course.has_lesson(key));
            let remark = if is_in_view {
                " (the lesson in view)"
            } else {
                ""
            };
            response.hand_ins.push(ListedHandIn {
                key: key.into(),
                title: format!(
                    "{}, with tries at {}{remark}",
                    known.map_or(name, |lesson| &lesson.heading),
                    counted(tasks.len(), "task")
                ),
                file: ScriptFile {
                    name: format!("{name}.replay.yaml"),
                    text: hand_in.to_text().map_err(as_list)?,
                },
            });
        }
        response
            .hand_ins
            .sort_by(|one, other| one.title.cmp(&other.title));
        Ok(())
    }
}

/// Joins this tab's change of a stored text with one that another tab made at the same moment.
pub fn merge_stored(name: &str, theirs: &str, ours: String, response: &mut Response) -> Answered {
    response.text = Some(match Store::key_in(name) {
        Some(_) => {
            let mut merged = HandIn::parse(theirs, name).map_err(as_list)?;
            merged.merge(HandIn::parse(&ours, name).map_err(as_list)?);
            merged.to_text().map_err(as_list)?
        }
        // Two levels in the puzzles cannot be joined, so the later one holds.
        None => ours,
    });
    Ok(())
}
