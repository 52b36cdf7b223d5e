//! The names that the exercise gives to its files, and what becomes of a name when a file is copied
//! or sent again.

use std::collections::BTreeSet;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while_m_n};
use nom::character::complete::{digit1, one_of};
use nom::combinator::{all_consuming, opt, recognize};
use nom::multi::many0_count;
use nom::{IResult, Parser};

use super::platforms::composed;
use crate::files::tree::{file_name, folder_part};
use crate::maze::Part;

/// The course's own library, which students often add to.
pub const HELPERS: &str = "helpers.js";

pub fn file_of(part: Part) -> String {
    format!("csce322homeWork02part{part}.js")
}

pub fn is_file_of_exercise(name: &str) -> bool {
    is_copy_of(name, HELPERS)
        || Part::ALL
            .into_iter()
            .any(|part| is_copy_of(name, &file_of(part)))
}

/// Whether `path` is `real` in any letter case, perhaps with what platforms, browsers and file
/// managers add to a name that is taken: `helpers-1.js`, `helpers (1).js` or `helpers - Copy.js`.
pub fn is_copy_of(path: &str, real: &str) -> bool {
    let [path, real] = [path, real].map(|path| composed(path).to_lowercase());
    ends_of_stem(&real).into_iter().any(|end| {
        let added = path
            .strip_prefix(&real[..end])
            .and_then(|rest| rest.strip_suffix(&real[end..]));
        added.is_some_and(|added| all_consuming(many0_count(addition)).parse(added).is_ok())
    })
}

/// Canvas adds to a name before its first dot, and others before its last.
fn ends_of_stem(path: &str) -> [usize; 2] {
    let (start, name) = (folder_part(path).len(), file_name(path));
    [name.find('.'), name.rfind('.')].map(|dot| start + dot.unwrap_or(name.len()))
}

/// The paths of which `path` may be a copy, itself included, with their accents composed.
pub fn real_names(path: &str) -> impl Iterator<Item = String> {
    let path = composed(path);
    let mut names = BTreeSet::new();
    for dot in ends_of_stem(&path) {
        let ends = path[..dot]
            .match_indices(['-', ' ', '('])
            .map(|(at, _)| at)
            .chain([dot]);
        names.extend(ends.map(|end| format!("{}{}", &path[..end], &path[dot..])));
    }
    names
        .into_iter()
        .filter(move |real| is_copy_of(&path, real))
}

/// What makes a name that is taken into a new one, in lower case.
fn addition(text: &str) -> IResult<&str, &str> {
    let in_brackets = recognize((opt(tag(" ")), tag("("), digit1, tag(")")));
    alt((
        resubmission,
        in_brackets,
        tag(" - copy"),
        tag(" copy"),
        recognize((tag(" "), digit1)),
    ))
    .parse(text)
}

/// Canvas adds `-1`, `-2` and so on, and after a few of those a UUID.
fn resubmission(text: &str) -> IResult<&str, &str> {
    let uuid = take_while_m_n(36, 36, |symbol: char| {
        symbol.is_ascii_hexdigit() || symbol == '-'
    });
    let number = recognize((one_of("123456789"), opt(one_of("0123456789"))));
    recognize((tag("-"), alt((uuid, number)))).parse(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_is_known_by_what_was_added_to_its_name() {
        let uuid = "a/helpers-0f8fad5b-d9cb-469f-a165-70867728950e.js";
        for name in [
            "a/Helpers.JS",
            "a/helpers-12.js",
            "a/helpers (1).js",
            "a/helpers(2)-1.js",
            "a/helpers - Copy (2).js",
            "a/helpers 2.js",
            uuid,
        ] {
            assert!(is_copy_of(name, "a/helpers.js"), "{name}");
        }
        for name in [
            "a/helpers2.js",
            "a/helpers-01.js",
            "a/helpers-old.js",
            "a-1/helpers.js",
            "a/helpers.json",
            "a/helperé.js",
        ] {
            assert!(!is_copy_of(name, "a/helpers.js"), "{name}");
        }
        let shortest = |path| real_names(path).min_by_key(String::len).unwrap();
        assert_eq!(shortest(uuid), "a/helpers.js");
        assert_eq!(shortest("my-race-2.replay.yaml"), "my-race.replay.yaml");
        assert_eq!(shortest("hw-2024.zip"), "hw-2024.zip");
    }
}
