//! The lessons: the built-in ones, and a teacher's own.

use std::path::Path;
use std::rc::Rc;

use super::prepare::PreparedLesson;
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::files::{Files, MemoryFiles};
use crate::interp::Unwatched;
use crate::lang::load::Script;
use crate::lang::syntax::Role;
use crate::view::printable;

struct BuiltIn {
    title: &'static str,
    name: &'static str,
    /// It is fixed, so that learners keep their work when the lesson's notes are reworded.
    key: &'static str,
    text: &'static str,
}

const BUILT_IN: [BuiltIn; 8] = [
    BuiltIn {
        title: "Flying the ship",
        name: "1-flying",
        key: "v1-88e04805a6eb515d",
        text: include_str!("../../scripts/lessons/1-flying.grid"),
    },
    BuiltIn {
        title: "Robots",
        name: "2-robots",
        key: "v1-b2e107c8e54665a8",
        text: include_str!("../../scripts/lessons/2-robots.grid"),
    },
    BuiltIn {
        title: "Luring a robot into a blast",
        name: "3-luring",
        key: "v1-f5a0ebd088b69c53",
        text: include_str!("../../scripts/lessons/3-luring.grid"),
    },
    BuiltIn {
        title: "The maze",
        name: "4-maze",
        key: "v1-5fef5dde4e7374a9",
        text: include_str!("../../scripts/lessons/4-maze.grid"),
    },
    BuiltIn {
        title: "Scripts",
        name: "5-scripts",
        key: "v1-d59fdaf36247a45f",
        text: include_str!("../../scripts/lessons/5-scripts.grid"),
    },
    BuiltIn {
        title: "Recording",
        name: "6-recording",
        key: "v1-f14ff13e8bc26c4d",
        text: include_str!("../../scripts/lessons/6-recording.grid"),
    },
    BuiltIn {
        title: "The robots' order",
        name: "7-order",
        key: "v1-7d1c3a90e45b62f8",
        text: include_str!("../../scripts/lessons/7-order.grid"),
    },
    BuiltIn {
        title: "Corners and junctions",
        name: "8-corners",
        key: "v1-8a64f07bc1d2935e",
        text: include_str!("../../scripts/lessons/8-corners.grid"),
    },
];

pub struct Lesson {
    pub script: Script,
    /// Its file's name without the ending. A hand-in is named after it.
    pub name: String,
    pub heading: String,
    /// Identifies the lesson in a hand-in and in the store.
    pub key: Rc<str>,
}

impl Lesson {
    pub const BUILT_IN: usize = BUILT_IN.len();

    /// The title of the built-in lesson with this number, from 1.
    pub fn title(number: usize) -> &'static str {
        BUILT_IN[number - 1].title
    }

    pub fn built_in() -> Result<Vec<Self>, Vec<Problem>> {
        let lesson = |(
            number,
            BuiltIn {
                title,
                name,
                key,
                text,
            },
        )| {
            Ok(Self {
                script: Script::parse(Source::new(title, text, 1))?,
                name: name.into(),
                heading: format!("Lesson {number} of {}: {title}", BUILT_IN.len()),
                key: key.into(),
            })
        };
        (1..).zip(BUILT_IN).map(lesson).collect()
    }

    /// A lesson from a teacher's script.
    pub fn own(script: Script) -> Self {
        let name = Self::name_of(&script.source.name);
        let own = fingerprint(&script.source);
        let copied = BUILT_IN
            .iter()
            .find(|lesson| fingerprint(&Source::new("", lesson.text, 1)) == own);
        let key = copied.map_or(own.as_str(), |lesson| lesson.key).into();
        Self {
            script,
            heading: format!("Lesson: {name}"),
            name,
            key,
        }
    }

    /// A file's name without its ending. In `Lesson 1.2`, the number is no ending.
    pub fn name_of(path: &str) -> String {
        let path = Path::new(path);
        let has_ending = path.extension().is_some_and(|ending| {
            ending
                .as_encoded_bytes()
                .iter()
                .all(u8::is_ascii_alphabetic)
        });
        let stem = if has_ending {
            path.file_stem()
        } else {
            path.file_name()
        };
        printable(&stem.unwrap_or_default().to_string_lossy())
            .replace(['\u{2028}', '\u{2029}'], " ")
    }

    /// Whether the script is a lesson. Only running it tells, since its tasks may be in a file that
    /// it sources.
    pub fn sets_tasks(&self, files: Rc<dyn Files>) -> bool {
        let source = &self.script.source;
        let tokens = crate::lang::tree(source).tokens;
        let has = |command: &str| {
            tokens.iter().any(|token| {
                token.role == Role::Command && source[token.span].eq_ignore_ascii_case(command)
            })
        };
        has("task")
            || has("source")
                && PreparedLesson::new(self, Rc::new(MemoryFiles::over(files)), &Unwatched)
                    .tasks()
                    .next()
                    .is_some()
    }
}

/// FNV-1a of the script's words and signs, so that comments, layout, encoding and the file's name
/// do not matter. The `v1` is the version of a hand-in's fields.
fn fingerprint(source: &Source) -> String {
    let tokens = crate::lang::tree(source).tokens;
    let words = tokens
        .iter()
        .filter(|token| !matches!(token.role, Role::Comment | Role::LineEnd | Role::Semicolon));
    let bytes = words.flat_map(|token| source[token.span].bytes().chain([0]));
    format!("v1-{:016x}", crate::base::words::fnv1a(bytes))
}
