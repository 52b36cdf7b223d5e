//! A submission that holds several copies of its work: each is marked, and the best counts.

use std::collections::BTreeSet;

use super::file_names::is_copy_of;
use super::{Attention, AttentionCode, Mark};
use crate::base::problem::Problem;
use crate::base::words::joined;
use crate::files::tree::{folder_part, has_ending};

/// How many copies are marked, so that no submission holds up its class.
const MAX_COPIES: usize = 20;
/// Words in the name of a copy that its author has put aside.
const OLD_WORDS: [&str; 8] = [
    "backup", "bak", "old", "draft", "starter", "template", "original", "temp",
];
/// Other words that people use for copies of their own work.
const VERSION_WORDS: [&str; 14] = [
    "final", "new", "latest", "fixed", "copy", "version", "v", "attempt", "try", "src", "source",
    "dist", "build", "test",
];

/// The best of a submission's copies.
pub struct Best<T> {
    pub marked: T,
    /// Names all the copies, if there are several.
    pub attention: Option<Attention>,
    /// Whether the copies are named as different students would be.
    pub may_be_class: bool,
}

impl<T> Best<T> {
    pub fn into_mark(self, finish: impl FnOnce(T) -> Mark) -> Mark {
        let mut mark = finish(self.marked);
        mark.attention.splice(..0, self.attention);
        Mark {
            may_be_class: self.may_be_class,
            ..mark
        }
    }
}

/// Marks each copy with `mark`, which also gives its score. A copy comes with its path, which is
/// empty for the top folder. `None` if there is no copy.
pub fn best_of<C, T>(
    mut copies: Vec<(String, C)>,
    mut mark: impl FnMut(C) -> Result<(usize, T), Problem>,
) -> Result<Option<Best<T>>, Problem> {
    // Of equal copies the first counts, and its student would rather read about `final` than about
    // `backup`.
    copies.sort_by_key(|(path, _)| has_word(path, &OLD_WORDS));
    let may_be_class = look_like_students(
        &copies
            .iter()
            .map(|(path, _)| path.as_str())
            .collect::<Vec<_>>(),
    );
    let mut best: Option<(usize, String, T)> = None;
    let mut listing = Vec::new();
    for (path, copy) in copies {
        let label = if path.is_empty() {
            "the top folder".into()
        } else {
            path
        };
        if listing.len() >= MAX_COPIES {
            listing.push(format!("{label} (not marked)"));
            continue;
        }
        let (score, marked) = mark(copy)?;
        listing.push(format!("{label} (score {score})"));
        if best.as_ref().is_none_or(|(most, ..)| score > *most) {
            best = Some((score, label, marked));
        }
    }
    let Some((_, label, marked)) = best else {
        return Ok(None);
    };
    let attention = (listing.len() > 1).then(|| Attention {
        code: AttentionCode::SeveralCopies,
        message: format!(
            "It has {} copies: {}. The mark is that of {label}, the best.",
            listing.len(),
            joined(&listing, ", ")
        ),
    });
    Ok(Some(Best {
        marked,
        attention,
        may_be_class,
    }))
}

/// The folder that holds all of `paths`: nothing, or names that each end in `/`.
pub fn common_folder<'a>(paths: impl IntoIterator<Item = &'a str>) -> &'a str {
    let narrow = |mut folder: &'a str, path: &'a str| {
        while !path.starts_with(folder) {
            folder = folder_part(&folder[..folder.len() - 1]);
        }
        folder
    };
    paths
        .into_iter()
        .map(folder_part)
        .reduce(narrow)
        .unwrap_or_default()
}

fn has_word(name: &str, words: &[&str]) -> bool {
    name.to_lowercase()
        .split(|symbol: char| !symbol.is_alphabetic())
        .any(|word| words.contains(&word))
}

fn look_like_students(paths: &[&str]) -> bool {
    let shared = common_folder(paths.iter().copied()).len();
    let first_name = |path: &&str| {
        path[shared..]
            .split('/')
            .next()
            .map(|name| name.trim_end_matches(".zip").to_owned())
    };
    let names: BTreeSet<String> = paths.iter().filter_map(first_name).collect();
    let is_version = |name: &String| {
        name.is_empty()
            || has_ending(name, &[".js"])
            || has_word(name, &OLD_WORDS)
            || has_word(name, &VERSION_WORDS)
            || names
                .iter()
                .any(|other| other != name && is_copy_of(name, other))
    };
    let students = names.iter().filter(|name| !is_version(name)).count();
    students >= 2 && 2 * students > names.len()
}
