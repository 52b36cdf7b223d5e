//! What is kept of a learner's work: a hand-in for each lesson, and `progress.json`.
//!
//! Several terminals or tabs share it. So nothing is cached: each read is fresh, and each change is
//! made to what is stored at that moment.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::{HandIn, Progress};
use crate::base::problem::Warning;

const PROGRESS_NAME: &str = "progress.json";
const HAND_IN_FOLDER: &str = "hand-ins/";
const HAND_IN_ENDING: &str = ".replay.yaml";

/// Turns the text that is stored, if there is any, into the text to store. An error says why it
/// cannot.
pub type Change<'a> = &'a mut dyn FnMut(Option<&str>) -> Result<String, String>;

/// Named texts that outlive the program: the state folder, or the browser's database. An error says
/// what is wrong.
pub trait Storage {
    fn read(&self, name: &str) -> Result<Option<String>, String>;

    /// Reads, changes and writes a text, with no other writer in between.
    fn update(&self, name: &str, change: Change) -> Result<(), String>;

    /// The file in which a person finds the text, if it is in one.
    fn path_of(&self, _name: &str) -> Option<String> {
        None
    }
}

#[derive(Default)]
pub struct MemoryStorage {
    pub texts: RefCell<BTreeMap<String, String>>,
}

impl Storage for MemoryStorage {
    fn read(&self, name: &str) -> Result<Option<String>, String> {
        Ok(self.texts.borrow().get(name).cloned())
    }

    fn update(&self, name: &str, change: Change) -> Result<(), String> {
        let text = change(self.read(name)?.as_deref())?;
        self.texts.borrow_mut().insert(name.into(), text);
        Ok(())
    }
}

/// Something that is stored as one text.
trait Document: Default {
    /// What the learner loses if it cannot be stored.
    const CONTENT: &str;

    fn read(text: &str, name: &str) -> Result<Self, String>;
    fn write(&self) -> Result<String, String>;
}

impl Document for HandIn {
    const CONTENT: &str = "your work on this lesson";

    fn read(text: &str, name: &str) -> Result<Self, String> {
        Self::parse(text, name).map_err(|problem| problem.message.clone())
    }

    fn write(&self) -> Result<String, String> {
        self.to_text().map_err(|problem| problem.message.clone())
    }
}

impl Document for Progress {
    const CONTENT: &str = "your level in the puzzles";

    fn read(text: &str, _name: &str) -> Result<Self, String> {
        Self::from_json(text)
    }

    fn write(&self) -> Result<String, String> {
        Ok(self.to_json())
    }
}

pub struct Store {
    storage: Rc<dyn Storage>,
    /// Stands in for each stored text that could not be read or written. The stored one is left as
    /// it is.
    unsaved: MemoryStorage,
    warnings: RefCell<Vec<Warning>>,
}

impl Store {
    pub fn new(storage: Rc<dyn Storage>) -> Self {
        Self {
            storage,
            unsaved: MemoryStorage::default(),
            warnings: RefCell::default(),
        }
    }

    /// A store that is forgotten when it is dropped.
    pub fn in_memory() -> Self {
        Self::new(Rc::new(MemoryStorage::default()))
    }

    pub fn progress(&self) -> Progress {
        self.load(PROGRESS_NAME)
    }

    pub fn change_progress(&self, change: impl FnMut(&mut Progress)) {
        self.change(PROGRESS_NAME, change);
    }

    pub fn hand_in(&self, key: &str) -> HandIn {
        self.load(&hand_in_name(key))
    }

    pub fn change_hand_in(&self, key: &str, change: impl FnMut(&mut HandIn)) {
        self.change(&hand_in_name(key), change);
    }

    /// Adds the tries of a hand-in from elsewhere, each to the hand-in of its own lesson.
    pub fn import(&self, hand_in: HandIn) {
        for (key, part) in hand_in.by_lesson() {
            self.change_hand_in(&key, |stored| stored.merge(part.clone()));
        }
    }

    pub fn is_hand_in_saved(&self, key: &str) -> bool {
        !self.is_unsaved(&hand_in_name(key))
    }

    pub fn hand_in_path(&self, key: &str) -> Option<String> {
        self.storage.path_of(&hand_in_name(key))
    }

    /// The key of the lesson whose hand-in is stored under this name.
    pub fn key_in(name: &str) -> Option<&str> {
        name.strip_prefix(HAND_IN_FOLDER)?
            .strip_suffix(HAND_IN_ENDING)
    }

    pub fn take_warnings(&self) -> Vec<Warning> {
        self.warnings.take()
    }

    fn is_unsaved(&self, name: &str) -> bool {
        self.unsaved.texts.borrow().contains_key(name)
    }

    fn storage_for(&self, name: &str) -> &dyn Storage {
        if self.is_unsaved(name) {
            &self.unsaved
        } else {
            &*self.storage
        }
    }

    fn load<D: Document>(&self, name: &str) -> D {
        let loaded = self
            .storage_for(name)
            .read(name)
            .and_then(|text| parse(text.as_deref(), name));
        loaded.unwrap_or_else(|why| {
            self.go_on_in_memory(name, &D::default(), &why);
            D::default()
        })
    }

    fn change<D: Document>(&self, name: &str, mut change: impl FnMut(&mut D)) {
        let stored = self.storage_for(name).update(name, &mut |text| {
            let mut document = parse(text, name)?;
            change(&mut document);
            document.write()
        });
        if let Err(why) = stored {
            let mut document = self.load(name);
            change(&mut document);
            self.go_on_in_memory(name, &document, &why);
        }
    }

    fn go_on_in_memory<D: Document>(&self, name: &str, document: &D, why: &str) {
        if !self.is_unsaved(name) {
            let place = self.storage.path_of(name).unwrap_or_else(|| name.into());
            let message = format!(
                "{} is not saved, since {place} cannot be used: {why}",
                D::CONTENT
            );
            self.warnings.borrow_mut().push(Warning::new(message));
        }
        let text = document
            .write()
            .or_else(|_| D::default().write())
            .unwrap_or_default();
        self.unsaved.texts.borrow_mut().insert(name.into(), text);
    }
}

fn parse<D: Document>(text: Option<&str>, name: &str) -> Result<D, String> {
    text.map_or_else(|| Ok(D::default()), |text| D::read(text, name))
}

fn hand_in_name(key: &str) -> String {
    format!("{HAND_IN_FOLDER}{key}{HAND_IN_ENDING}")
}
