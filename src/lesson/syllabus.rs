//! The lessons: the built-in ones, and a teacher's own.

use std::rc::Rc;

use super::Progress;
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::lang::load::Script;
use crate::lang::syntax::Role;
use crate::view::{StyledText, Tone};

const BUILT_IN: [(&str, &str); 6] = [
    ("Flying the ship", include_str!("../../scripts/lessons/1-flying.grid")),
    ("Robots", include_str!("../../scripts/lessons/2-robots.grid")),
    ("Luring a robot into a blast", include_str!("../../scripts/lessons/3-luring.grid")),
    ("The maze", include_str!("../../scripts/lessons/4-maze.grid")),
    ("Scripts", include_str!("../../scripts/lessons/5-scripts.grid")),
    ("Recording", include_str!("../../scripts/lessons/6-recording.grid")),
];

pub struct Lesson {
    pub script: Script,
    pub heading: Option<String>,
    /// What its progress is saved under, and a hand-in's steps are marked with.
    pub key: Rc<str>,
}

impl Lesson {
    pub const BUILT_IN: usize = BUILT_IN.len();

    pub fn title(number: usize) -> &'static str {
        BUILT_IN[number - 1].0
    }

    /// What to put after a built-in lesson's title, for how far it is done.
    pub fn progress_symbol(number: usize, progress: &Progress) -> &'static str {
        match progress.summary(&fingerprint(&Source::new("", BUILT_IN[number - 1].1, 1))).0 {
            Tone::Good => " ✓",
            Tone::Caution => " …",
            _ => "",
        }
    }

    pub fn built_in() -> Result<Vec<Self>, Vec<Problem>> {
        let lesson = |(number, (title, text))| {
            let heading = Some(format!("Lesson {number} of {}: {title}", BUILT_IN.len()));
            Ok(Self { heading, ..Self::own(Script::parse(Source::new(title, text, 1))?) })
        };
        (1..).zip(BUILT_IN).map(lesson).collect()
    }

    pub fn own(script: Script) -> Self {
        Self { key: fingerprint(&script.source), heading: None, script }
    }
}

/// FNV-1a of the words and signs, so that comments, layout, encoding and the file's name do not matter.
/// The `v1` is the version of a hand-in's marks.
fn fingerprint(source: &Source) -> Rc<str> {
    let tokens = crate::lang::tree(source).tokens;
    let words =
        tokens.iter().filter(|token| !matches!(token.role, Role::Comment | Role::LineEnd | Role::Semicolon));
    let bytes = words.flat_map(|token| source[token.span].bytes().chain([0]));
    let hash = bytes
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("v1-{hash:016x}").into()
}

/// A line for each built-in lesson, with what is done of it.
pub fn contents(progress: &Progress) -> StyledText {
    let mut text = StyledText::default();
    for (number, lesson) in (1..).zip(Lesson::built_in().unwrap_or_default()) {
        let (tone, state) = progress.summary(&lesson.key);
        text.show(Tone::Plain, format_args!("{number}  {:<29}", Lesson::title(number)));
        text.line(tone, state);
    }
    text
}
