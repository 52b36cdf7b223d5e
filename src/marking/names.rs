//! Names of students and tests, as a person types them.

use super::platforms::composed;
use crate::base::cause::Cause;
use crate::base::problem::Problem;
use crate::base::words::{brief, joined};

/// A longer word is no slip of the hand, and comparing it with every name would be slow.
const MAX_CHARS: usize = 120;

/// A name without what typing it, or saving it in a spreadsheet, may change.
pub fn folded(name: &str) -> String {
    let name = composed(name.trim().trim_start_matches('\'')).to_lowercase();
    let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
    match name.trim_start_matches('0') {
        digits if is_number && !digits.is_empty() => digits.into(),
        _ => joined(name.replace('’', "'").split_whitespace(), " "),
    }
}

/// Says that there is no `what` called `word`, and which of the `known` names is the nearest.
pub fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> Problem {
    let word = brief(word, MAX_CHARS);
    let problem = Problem::new(Cause::NothingFound, format!("there is no {what} `{word}`"));
    let word = folded(&word);
    let distance = |name: &&str| {
        let name = folded(name);
        let typos = strsim::damerau_levenshtein(&word, &name);
        // People often type only a part of a long name.
        (typos > 2 && !name.contains(&word), typos)
    };
    match known.into_iter().min_by_key(distance) {
        Some(name) => problem.with_help(format!("the nearest is `{name}`")),
        None => problem,
    }
}
