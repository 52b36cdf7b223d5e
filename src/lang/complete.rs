//! What can be typed next, read off the usage lines of the table.

use super::table::{self, CONDITIONS};
use super::tokens::{TokenKind, is_word_char, tokens};
use crate::base::code::ErrorCode;
use crate::base::grid::Direction;
use crate::base::words::Named;
use crate::space::Kind;

/// No command has more words than this before its last keyword.
const MOST_WORDS: usize = 24;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Completion {
    /// Where the word under the cursor begins.
    pub start: usize,
    pub words: Vec<&'static str>,
    /// Whether a file name fits here too.
    pub path: bool,
}

/// The completions of the last word of `typed`.
pub fn complete(typed: &str) -> Completion {
    let (words, start) = statement_so_far(typed);
    let partial = typed[start..].to_ascii_lowercase();
    let mut completion = Completion { start, ..Completion::default() };
    for next in continuations(&words).iter().flat_map(|rest| openers(rest)) {
        completion.path |= next == "FILE";
        completion.words.extend(choices(next).into_iter().filter(|word| word.starts_with(&partial)));
    }
    completion.words.sort_unstable();
    completion.words.dedup();
    completion
}

/// What may follow `typed`, to show in grey: the end of a word, or the rest of the usage.
pub fn usage_hint(typed: &str) -> Option<String> {
    let (words, start) = statement_so_far(typed);
    if start < typed.len() {
        let is_whole = words.is_empty() && Direction::from_ship_word(&typed[start..]).is_some();
        let completion = complete(typed);
        let only = completion.words.first().filter(|_| completion.words.len() == 1 && !is_whole)?;
        return only.get(typed.len() - start..).filter(|rest| !rest.is_empty()).map(String::from);
    }
    let mut rests = continuations(&words);
    rests.retain(|rest| !rest.is_empty() && !words.is_empty());
    let mut firsts: Vec<&str> = rests.iter().map(|rest| rest[0]).collect();
    firsts.dedup();
    match firsts.len() {
        0 => None,
        1 => Some(rests[0].join(" ")),
        _ => Some(firsts.join("|")),
    }
}

/// The finished words of the last statement, and where the unfinished one begins.
fn statement_so_far(typed: &str) -> (Vec<&str>, usize) {
    let (mut words, mut start) = (Vec::new(), typed.len());
    for token in tokens(typed) {
        let text = &typed[token.range.clone()];
        match token.kind {
            TokenKind::End | TokenKind::Open | TokenKind::Close => words.clear(),
            TokenKind::Comment => words = vec![text],
            _ if token.range.end == typed.len()
                && (text.ends_with(is_word_char) || text.starts_with('"')) =>
            {
                start = token.range.start
            }
            _ => words.push(text),
        }
    }
    (words, start)
}

/// The items of a usage line. A bracketed part is one item.
fn items(usage: &'static str) -> Vec<&'static str> {
    let mut is_optional = false;
    let parts = |symbol| {
        is_optional = (is_optional || symbol == '[') && symbol != ']';
        symbol == ' ' && !is_optional
    };
    usage.split(parts).collect()
}

type Pattern = Vec<&'static str>;

/// What is left of each usage line that begins with these words.
fn continuations(words: &[&str]) -> Vec<Pattern> {
    let mut patterns: Vec<Pattern> = table::all_forms().map(|form| items(form.usage)).collect();
    for word in words.iter().take(MOST_WORDS) {
        patterns = patterns.iter().flat_map(|pattern| after_word(pattern, word)).collect();
        patterns.dedup();
    }
    patterns
}

/// The patterns that `pattern` stands for, each beginning with a plain item.
fn unfolded(pattern: &[&'static str]) -> Vec<Pattern> {
    let followed = |usage: &'static str, more: &[&'static str]| [&items(usage), more, &pattern[1..]].concat();
    match pattern.first() {
        None => Vec::new(),
        Some(&"COND") => CONDITIONS.iter().map(|form| followed(form.usage, &[])).collect(),
        Some(optional) if optional.starts_with('[') => {
            let taken = followed(optional.trim_matches(['[', ']']), &[]);
            std::iter::once(taken).chain(unfolded(&pattern[1..])).collect()
        }
        Some(_) => vec![pattern.to_vec()],
    }
}

fn openers(pattern: &[&'static str]) -> Vec<&'static str> {
    unfolded(pattern).into_iter().map(|pattern| pattern[0]).collect()
}

fn after_word(pattern: &[&'static str], word: &str) -> Vec<Pattern> {
    let fits = |item: &str| match item {
        "N" | "ROW" | "COL" | "ROWS" | "COLS" => {
            !word.starts_with(char::is_alphabetic) && !word.starts_with(['=', '<', '>', '!'])
        }
        "OP" => word.starts_with(['=', '<', '>', '!']),
        "WAYS" => !word.eq_ignore_ascii_case("from"),
        _ => {
            item.starts_with(char::is_uppercase)
                || item.split('|').any(|choice| choice.eq_ignore_ascii_case(word))
        }
    };
    unfolded(pattern)
        .into_iter()
        .filter(|pattern| fits(pattern[0]))
        .map(|pattern| pattern[1..].to_vec())
        .collect()
}

/// The words that can stand for an item.
fn choices(item: &'static str) -> Vec<&'static str> {
    match item {
        "KIND" => Kind::names(),
        "DIR" | "WAY" => Direction::ALL.map(Direction::word).into(),
        "CODE" => ErrorCode::names(),
        "TOPIC" => table::topics().collect(),
        _ if item.starts_with(char::is_lowercase) => item.split('|').collect(),
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn completes_commands_arguments_and_conditions() {
        assert_eq!(complete("pla").words, ["place", "play"]);
        assert_eq!(complete("start; maze s").words, ["save", "show", "solve"]);
        assert_eq!(complete("strategy ").words, ["hunter", "master", "random"]);
        assert_eq!(complete("new random mines 3 r").words, ["robots"]);
        assert_eq!(complete("repeat 2 { expect not outcome c").words, ["computer"]);
        assert_eq!(complete("expect error no-m").words, ["no-maze"]);
        assert!(complete("maze load ").path);
        assert_eq!(complete("# sta").words, [""; 0]);
    }

    #[test]
    fn hints_show_what_comes_next() {
        assert_eq!(usage_hint("place ").as_deref(), Some("KIND ROW COL"));
        assert_eq!(usage_hint("place r 3 ").as_deref(), Some("COL"));
        assert_eq!(usage_hint("new ").as_deref(), Some("random|puzzle"));
        assert_eq!(usage_hint("stra").as_deref(), Some("tegy"));
        assert_eq!(usage_hint("w"), None);
        assert_eq!(usage_hint(""), None);
    }
}
