//! What can be typed next: whatever the grammar looks for where the word under the cursor begins.

use crate::base::source::{Dialect, Source};
use crate::base::words::Named;
use crate::lang::grammar::{self, Candidate, table};
use crate::lang::syntax::{Counter, Function, Role, Token, is_word_char};

/// The variables and procedures that are defined outside the text that is being typed.
#[derive(Clone, Default)]
pub struct KnownNames {
    pub variables: Vec<String>,
    pub procedures: Vec<String>,
    /// The dialect of the text, which decides what other words it may hold.
    pub dialect: Dialect,
}

/// What can replace the word under the cursor.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Completion {
    /// Where the word under the cursor begins.
    pub start: usize,
    pub words: Vec<&'static str>,
    /// Variables with their `$`, and procedures and functions with their bracket.
    pub names: Vec<String>,
    /// Whether a file name fits here too.
    pub path: bool,
}

/// The completions of the last word of `typed`.
pub fn complete(typed: &str, known: &KnownNames) -> Completion {
    let (tokens, _) = grammar::tokens(&Source::new("", typed, 1).in_dialect(known.dialect));
    let start = last_word_start(typed, &tokens);
    let mut completion = Completion {
        start,
        ..Completion::default()
    };
    if matches!(
        tokens.last(),
        Some(Token {
            role: Role::Comment,
            ..
        })
    ) {
        return completion;
    }
    let partial = typed[start..].to_ascii_lowercase();
    let mut is_value = false;
    let mut is_statement = false;
    for candidate in grammar::completion_candidates(
        &Source::new("", &typed[..start], 1).in_dialect(known.dialect),
    ) {
        match candidate {
            Candidate::Word(word) if word.starts_with(&partial) => completion.words.push(word),
            Candidate::Word(_) => {}
            Candidate::Path => completion.path = true,
            Candidate::Value => is_value = true,
            Candidate::Statement => {
                is_statement = true;
                completion
                    .words
                    .extend(table::first_words().filter(|word| word.starts_with(&partial)));
            }
        }
    }
    completion.words.sort_unstable();
    completion.words.dedup();
    let named = |role| {
        tokens
            .iter()
            .filter(move |token| token.role == role && token.span.end() <= start)
            .map(|token| &typed[token.span.range()])
    };
    let procedures = known
        .procedures
        .iter()
        .map(String::as_str)
        .chain(named(Role::Procedure))
        .map(|name| format!("{name}("));
    // Names would only be in the way where a word of the command is being typed.
    if is_value && completion.words.is_empty() && !partial.is_empty() {
        let variables = known
            .variables
            .iter()
            .map(String::as_str)
            .chain(named(Role::Name))
            .chain(Counter::names());
        let functions = Function::ALL
            .iter()
            .map(|function| function.form().usage)
            .map(|usage| {
                if usage.ends_with("()") {
                    usage
                } else {
                    usage.split_inclusive('(').next().unwrap_or(usage)
                }
            });
        completion.names.extend(
            variables
                .map(|name| format!("${name}"))
                .chain(procedures)
                .chain(functions.map(String::from)),
        );
    } else if is_statement {
        completion.names.extend(procedures);
    }
    completion
        .names
        .retain(|name| name.starts_with(&typed[start..]));
    completion.names.sort_unstable();
    completion.names.dedup();
    completion
}

/// The offset of the word that is still being typed, or the end of the text if there is none.
pub(super) fn last_word_start(typed: &str, tokens: &[Token]) -> usize {
    let Some(last) = tokens.last().filter(|last| last.span.end() == typed.len()) else {
        return typed.len();
    };
    let word = &typed[last.span.range()];
    match last.role {
        Role::Prefix if word == "$" => last.span.start(),
        Role::Operator | Role::TightInfix | Role::Prefix | Role::Suffix => typed.len(),
        _ if word.ends_with(is_word_char) || word.starts_with('"') => last.span.start(),
        _ => typed.len(),
    }
}

#[cfg(test)]
mod tests {
    use super::{Completion, KnownNames};

    fn complete(typed: &str) -> Completion {
        super::complete(
            typed,
            &KnownNames {
                variables: vec!["total".into()],
                procedures: vec!["wall".into()],
                ..KnownNames::default()
            },
        )
    }

    #[test]
    fn completes_variables_procedures_and_functions() {
        assert_eq!(complete("let top = 1; move $to").names, ["$top", "$total"]);
        assert_eq!(complete("def walk(n) { }; wa").names, ["walk(", "wall("]);
        assert_eq!(complete("print 1 + max(2, le").names, ["legal()", "len("]);
        assert_eq!(complete("print [$r").names, ["$robots", "$round"]);
        assert_eq!(complete("strategy m").names, [""; 0]);
    }

    #[test]
    fn completes_commands_arguments_and_conditions() {
        assert_eq!(complete("pla").words, ["place", "play"]);
        assert_eq!(
            complete("start; maze s").words,
            ["save", "show", "solve", "status"]
        );
        assert_eq!(complete("strategy ").words, ["hunter", "master", "random"]);
        assert_eq!(complete("new random mines 3 r").words, ["robots"]);
        assert_eq!(
            complete("repeat 2 { expect not outcome c").words,
            ["computer"]
        );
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
