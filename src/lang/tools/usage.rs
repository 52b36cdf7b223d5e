//! The grey hint at the prompt, read off the usage lines of the table.

use super::complete::{KnownNames, complete, last_word_start};
use crate::base::grid::Direction;
use crate::base::source::{Dialect, Source, Span};
use crate::lang::grammar;
use crate::lang::grammar::table::{CONDITIONS, Group};
use crate::lang::syntax::{Role, Token};

/// No command has more words than this before its last keyword.
const MAX_WORDS: usize = 24;

/// What may follow `typed`, to show in grey: the end of a word, or the rest of the usage.
pub fn usage_hint(typed: &str, dialect: Dialect) -> Option<String> {
    let (tokens, _) = grammar::tokens(&Source::new("", typed, 1).in_dialect(dialect));
    let start = last_word_start(typed, &tokens);
    let words = words_so_far(typed, &tokens, start);
    if start < typed.len() {
        // A bare direction such as `w` is a whole command already.
        let direction = if dialect == Dialect::MazePrompt {
            Direction::from_maze_word
        } else {
            Direction::from_ship_word
        };
        if words.is_empty() && direction(&typed[start..]).is_some() {
            return None;
        }
        let completion = complete(
            typed,
            &KnownNames {
                dialect,
                ..KnownNames::default()
            },
        );
        let [only] = completion.words[..] else {
            return None;
        };
        return only
            .get(typed.len() - start..)
            .filter(|rest| !rest.is_empty())
            .map(String::from);
    }
    let mut rests = continuations(&words, dialect);
    rests.retain(|rest| !rest.is_empty() && !words.is_empty());
    let mut firsts: Vec<&str> = rests.iter().map(|rest| rest[0]).collect();
    firsts.dedup();
    match firsts.len() {
        0 => None,
        1 => Some(rests[0].join(" ")),
        _ => Some(firsts.join("|")),
    }
}

/// The words of the last statement that end before `end`. Tokens that touch are one word.
fn words_so_far<'a>(typed: &'a str, tokens: &[Token], end: usize) -> Vec<&'a str> {
    let mut words: Vec<Span> = Vec::new();
    for token in tokens.iter().filter(|token| token.span.end() <= end) {
        match (token.role, words.last_mut()) {
            (Role::LineEnd | Role::Semicolon | Role::OpenBrace | Role::CloseBrace, _) => {
                words.clear()
            }
            (Role::Comment, _) => words = vec![token.span],
            (_, Some(word)) if word.end() == token.span.start() => *word = word.to(token.span),
            _ => words.push(token.span),
        }
    }
    words.into_iter().map(|word| &typed[word.range()]).collect()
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

/// The items of a usage line, or of its remainder.
type Pattern = Vec<&'static str>;

/// The remainder of each usage line that begins with these words.
fn continuations(words: &[&str], dialect: Dialect) -> Vec<Pattern> {
    let groups = Group::ALL
        .iter()
        .filter(|&&group| group != Group::Prompt || dialect != Dialect::Script);
    let mut patterns: Vec<Pattern> = groups
        .flat_map(|group| group.forms())
        .map(|form| items(form.usage))
        .collect();
    for word in words.iter().take(MAX_WORDS) {
        patterns = patterns
            .iter()
            .flat_map(|pattern| after_word(pattern, word))
            .collect();
        patterns.dedup();
    }
    patterns
}

/// Expands a leading `COND` or optional part, so that each resulting pattern begins with a plain
/// item.
fn expand(pattern: &[&'static str]) -> Vec<Pattern> {
    let followed =
        |usage: &'static str, more: &[&'static str]| [&items(usage), more, &pattern[1..]].concat();
    match pattern.first() {
        None => Vec::new(),
        Some(&"COND") => CONDITIONS
            .iter()
            .map(|form| followed(form.usage, &[]))
            .collect(),
        Some(optional) if optional.starts_with('[') => {
            let taken = followed(optional.trim_matches(['[', ']']), &[]);
            std::iter::once(taken)
                .chain(expand(&pattern[1..]))
                .collect()
        }
        Some(_) => vec![pattern.to_vec()],
    }
}

/// The patterns that remain once `word` has matched the start of `pattern`.
fn after_word(pattern: &[&'static str], word: &str) -> Vec<Pattern> {
    let fits = |item: &str| match item {
        "N" | "ROW" | "COL" | "ROWS" | "COLS" => {
            !word.starts_with(char::is_alphabetic) && !word.starts_with(['=', '<', '>', '!'])
        }
        "VALUE" | "CALL" => {
            word.contains(['$', '(', '[', '"'])
                || word.starts_with(|first: char| first.is_ascii_digit() || first == '-')
        }
        "OP" => word.starts_with(['=', '<', '>', '!']),
        "WAYS" => !word.eq_ignore_ascii_case("from"),
        _ => {
            item.starts_with(char::is_uppercase)
                || item
                    .split('|')
                    .any(|choice| choice.eq_ignore_ascii_case(word))
        }
    };
    expand(pattern)
        .into_iter()
        .filter(|pattern| fits(pattern[0]))
        .map(|pattern| pattern[1..].to_vec())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::Dialect;

    fn usage_hint(typed: &str) -> Option<String> {
        super::usage_hint(typed, Dialect::Script)
    }

    #[test]
    fn the_commands_of_the_prompt_have_hints_only_there() {
        let at_prompt = |typed| super::usage_hint(typed, Dialect::MazePrompt);
        assert_eq!(
            at_prompt("export ").as_deref(),
            Some("FILE [from N] [to N] [clean] [live] [review] [force]")
        );
        assert_eq!(at_prompt("hist").as_deref(), Some("ory"));
        assert_eq!(at_prompt("u"), None);
        assert_eq!((usage_hint("export "), usage_hint("hist")), (None, None));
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
