//! What can be typed next: whatever the grammar looks for where the word under the cursor begins.

use super::grammar::{self, Awaited, is_word_char};
use super::syntax::{Role, Token};
use crate::base::source::Source;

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
    let (tokens, _) = grammar::tokens(&Source::new("", typed, 1));
    let start = last_word_start(typed, &tokens);
    let mut completion = Completion { start, ..Completion::default() };
    if matches!(tokens.last(), Some(Token { role: Role::Comment, .. })) {
        return completion;
    }
    let partial = typed[start..].to_ascii_lowercase();
    for awaited in grammar::awaited_after(&Source::new("", &typed[..start], 1)) {
        match awaited {
            Awaited::Word(word) if word.starts_with(&partial) => completion.words.push(word),
            Awaited::Word(_) => {}
            Awaited::Path => completion.path = true,
        }
    }
    completion.words.sort_unstable();
    completion.words.dedup();
    completion
}

/// Where the word that is still being typed begins. It is the end if there is none.
pub(super) fn last_word_start(typed: &str, tokens: &[Token]) -> usize {
    let Some(last) = tokens.last().filter(|last| last.span.end() == typed.len()) else { return typed.len() };
    let word = &typed[last.span.range()];
    match last.role {
        Role::Operator | Role::Joint | Role::Prefix => typed.len(),
        _ if word.ends_with(is_word_char) || word.starts_with('"') => last.span.start(),
        _ => typed.len(),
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
        assert_eq!(complete("if round 1 and (stage p").words, ["play"]);
        assert_eq!(complete("expect round 1 ").words, ["and", "or"]);
        assert_eq!(complete("move w,l").words, ["left"]);
        assert_eq!(complete("if round 1 { } e").words, ["else"]);
        assert_eq!(complete("layout { s").words, [""; 0]);
        assert_eq!(complete("note s").words, [""; 0]);
        assert!(complete("maze load ").path);
        assert_eq!(complete("# sta").words, [""; 0]);
    }
}
