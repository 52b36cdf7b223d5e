//! A link or a hand-out opens as a folder of its own among the person's files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::lessons::pack_lesson;
use super::protocol::{Response, ScriptFile};
use super::sharing::POSITION_NAME;
use super::viewing::Viewed;
use super::{Answered, App, as_list};
use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::base::words::joined;
use crate::export::AnnotatedSession;
use crate::export::pack::{PACK_VERSION, Pack};
use crate::files::{Files, LINKS_FOLDER, MemoryFiles};
use crate::lang::load::{FileKind, Script};
use crate::lesson::Lesson;
use crate::session::Journal;
use crate::view::{Tone, TranscriptItem};

type Texts = BTreeMap<String, String>;

/// A name that stays inside the folder that it is put in.
fn inside(name: &str) -> String {
    joined(
        name.split(['/', '\\'])
            .filter(|part| !["", ".", ".."].contains(part)),
        "/",
    )
}

fn in_folder(folder: &str, files: &Texts) -> Texts {
    let named = files.iter().filter(|(name, _)| !inside(name).is_empty());
    named
        .map(|(name, text)| (format!("{folder}{}", inside(name)), text.clone()))
        .collect()
}

fn in_memory(texts: &Texts) -> Rc<MemoryFiles> {
    let files = MemoryFiles::for_browser();
    texts
        .iter()
        .for_each(|(name, text)| files.insert(Path::new(name), text.clone().into()));
    Rc::new(files)
}

/// The files as running `script` leaves them.
fn after_running(script: &str, texts: &Texts) -> Texts {
    let files = in_memory(texts);
    if let Ok(script) = Script::load(&*files, Path::new(script)) {
        // A script that fails has written what came before its failure.
        let _ = AnnotatedSession::of_script(&script, files.clone(), None, drop);
    }
    files.texts(0)
}

impl Pack {
    /// A link to a position or to a game has no files to keep.
    pub(super) fn has_files(&self) -> bool {
        let is_game = FileKind::by_name(Path::new(&self.open)) == Some(FileKind::Recording);
        !is_game && !self.files.keys().eq([POSITION_NAME])
    }
}

impl App {
    pub(super) fn unpack(&mut self, pack: &Pack, response: &mut Response) -> Answered {
        if pack.version > PACK_VERSION {
            return Err(as_list(Problem::new(
                Cause::Unavailable,
                "this was made by a newer gridplay",
            )));
        }
        let text = pack.files.get(&pack.open).cloned().unwrap_or_default();
        if !pack.has_files() && pack.open == POSITION_NAME {
            let files = in_memory(&pack.files);
            let script = Script::load(&*files, Path::new(POSITION_NAME))?;
            return self.begin_session(
                AnnotatedSession::of_script(&script, files, None, drop)
                    .map_err(as_list)?
                    .journal,
            );
        }
        if !pack.has_files() {
            return self.view(
                Viewed::Recording {
                    name: pack.open.clone(),
                    text,
                    is_copy: false,
                },
                response,
            );
        }
        let (folder, name) = self.add_folder(pack);
        response.folder = Some(folder.clone());
        let words = format!("The files that came with this are in {folder}, under Files.");
        response
            .log
            .extend(TranscriptItem::line(Tone::Faint, &words).to_text().lines());
        if self.is_lesson(&name) {
            self.begin_session(Journal::default())?;
            return self.begin_lesson(pack_lesson(&*self.files, &name)?, None);
        }
        // A script that does not even run is still shown, with its errors.
        self.run(response.document.insert(ScriptFile { name, text }))
    }

    /// Puts a pack's files into the folder that has them unchanged, or else into a new one. Returns
    /// that folder, and the path of the file to open.
    pub(super) fn add_folder(&self, pack: &Pack) -> (String, String) {
        let stem =
            Some(inside(&Lesson::name_of(&inside(&pack.open)))).filter(|stem| !stem.is_empty());
        let first = format!("{LINKS_FOLDER}/{}", stem.as_deref().unwrap_or("link"));
        let own = self.files.texts(0);
        let mut number = 1;
        loop {
            let folder = if number == 1 {
                format!("{first}/")
            } else {
                format!("{first}-{number}/")
            };
            let (packed, open) = (
                in_folder(&folder, &pack.files),
                format!("{folder}{}", inside(&pack.open)),
            );
            let held: Texts = own
                .clone()
                .into_iter()
                .filter(|(name, _)| name.starts_with(&folder))
                .collect();
            // What the script itself wrote when it was last opened is no change.
            let has_script = held.get(&open) == packed.get(&open);
            if held.is_empty()
                || held == packed
                || (has_script && held == after_running(&open, &packed))
            {
                held.keys()
                    .for_each(|name| self.files.forget(Path::new(name)));
                packed
                    .into_iter()
                    .for_each(|(name, text)| self.files.insert(Path::new(&name), text.into()));
                return (folder, open);
            }
            number += 1;
        }
    }

    /// Version 2 of a session kept a link's files to itself. Returns the script that its procedures
    /// now belong to.
    pub(super) fn add_stored_link(&self, files: Texts) -> PathBuf {
        let is_script =
            |name: &&String| FileKind::by_name(Path::new(name)) == Some(FileKind::Script);
        let open = files
            .keys()
            .find(is_script)
            .or(files.keys().next())
            .cloned()
            .unwrap_or_default();
        self.files.real_path(Path::new(
            &self
                .add_folder(&Pack {
                    version: PACK_VERSION,
                    open,
                    files,
                })
                .1,
        ))
    }
}
