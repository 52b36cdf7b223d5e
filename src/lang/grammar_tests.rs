//! Checks that the parser, the printer and the table agree with `grammar/language.ebnf`.

use std::collections::{BTreeSet, HashMap};
use std::iter::Peekable;

use super::grammar::table::{self, CONDITIONS, Group};
use super::lower::parse;
use super::program::{Stmt, StmtKind};
use super::tools::format;
use crate::base::rng::{Rng, Seed};
use crate::base::source::Source;
use crate::base::words::joined;

enum Ebnf {
    Word(String),
    Rule(String),
    /// Described in prose, between question marks.
    Special,
    Sequence(Vec<Ebnf>),
    Choice(Vec<Ebnf>),
    /// Up to so many times.
    Repeat(Box<Ebnf>, usize),
}

type Grammar = HashMap<String, Ebnf>;

fn lex(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let length = match first {
            '(' if text.starts_with("(*") => text.find("*)").unwrap() + 2,
            '"' | '?' => text[1..].find(first).unwrap() + 2,
            'a'..='z' => text
                .find(|symbol: char| !symbol.is_ascii_lowercase() && symbol != '_')
                .unwrap(),
            _ => 1,
        };
        let (token, rest) = text.split_at(length);
        tokens.extend((!first.is_whitespace() && !token.starts_with("(*")).then_some(token));
        text = rest;
    }
    tokens
}

/// Reads alternatives, and the token that closes them.
fn choice<'a>(tokens: &mut Peekable<impl Iterator<Item = &'a str>>) -> Ebnf {
    let mut alternatives = vec![Vec::new()];
    loop {
        let node = match tokens.next().unwrap() {
            ";" | ")" | "]" | "}" => {
                return Ebnf::Choice(alternatives.into_iter().map(Ebnf::Sequence).collect());
            }
            "," => continue,
            "|" => {
                alternatives.push(Vec::new());
                continue;
            }
            "(" => choice(tokens),
            "[" => Ebnf::Repeat(Box::new(choice(tokens)), 1),
            "{" => Ebnf::Repeat(Box::new(choice(tokens)), 2),
            word if word.starts_with('"') => Ebnf::Word(word.trim_matches('"').into()),
            prose if prose.starts_with('?') => Ebnf::Special,
            rule => Ebnf::Rule(rule.into()),
        };
        alternatives.last_mut().unwrap().push(node);
    }
}

fn grammar() -> Grammar {
    let mut tokens = lex(include_str!("../../grammar/language.ebnf"))
        .into_iter()
        .peekable();
    let mut rules = Grammar::new();
    while let Some(name) = tokens.next() {
        assert_eq!(tokens.next(), Some("="));
        rules.insert(name.into(), choice(&mut tokens));
    }
    rules
}

/// Adds the words that a node can begin with, and says whether it can be empty.
fn first_words<'a>(node: &'a Ebnf, grammar: &'a Grammar, words: &mut BTreeSet<&'a str>) -> bool {
    match node {
        Ebnf::Word(word) => {
            words.insert(word);
            false
        }
        Ebnf::Special => false,
        Ebnf::Rule(rule) => first_words(&grammar[rule], grammar, words),
        Ebnf::Sequence(nodes) => nodes.iter().all(|node| first_words(node, grammar, words)),
        Ebnf::Choice(nodes) => {
            nodes
                .iter()
                .filter(|node| first_words(node, grammar, words))
                .count()
                > 0
        }
        Ebnf::Repeat(node, _) => {
            first_words(node, grammar, words);
            true
        }
    }
}

/// Whether a rule is given in prose, so that it needs `samples`.
fn is_prose(rule: &Ebnf) -> bool {
    let Ebnf::Choice(alternatives) = rule else {
        return false;
    };
    matches!(&alternatives[0], Ebnf::Sequence(nodes) if matches!(nodes[0], Ebnf::Special))
}

/// Appends the words of a random sentence that `node` generates.
fn write(node: &Ebnf, grammar: &Grammar, rng: &mut Rng, sentence: &mut Vec<String>) {
    let is_long = sentence.len() > 30;
    match node {
        Ebnf::Word(word) => sentence.push(if rng.percent(20) {
            word.to_uppercase()
        } else {
            word.clone()
        }),
        Ebnf::Rule(rule) if is_prose(&grammar[rule]) => {
            sentence.push(rng.pick(samples(rule)).unwrap().into());
        }
        Ebnf::Rule(rule) => write(&grammar[rule], grammar, rng, sentence),
        Ebnf::Special => unreachable!(),
        Ebnf::Sequence(nodes) => nodes
            .iter()
            .for_each(|node| write(node, grammar, rng, sentence)),
        // The first alternative of every rule leads out of any recursion.
        Ebnf::Choice(nodes) => write(
            &nodes[if is_long { 0 } else { rng.below(nodes.len()) }],
            grammar,
            rng,
            sentence,
        ),
        Ebnf::Repeat(node, most) => {
            let times = if is_long { 0 } else { rng.below(most + 1) };
            for _ in 0..times {
                write(node, grammar, rng, sentence);
            }
        }
    }
}

/// A marker between two generated words that must have no blank between them.
const TOUCH: &str = "\0";

/// Whether a statement stands where it is not allowed. The EBNF says that only in prose, so
/// generated sentences can break the restriction.
fn is_misplaced(text: &str) -> bool {
    let is_about_place =
        |message: &str| message.contains(" inside a ") || message.contains("a parameter");
    parse(&Source::new("test", text, 1))
        .errors
        .iter()
        .any(|error| is_about_place(&error.problem.message))
}

fn samples(rule: &str) -> &'static [&'static str] {
    match rule {
        "integer" => &["0", "1", "7", "10", "-3", "9223372036854775807"],
        "name" => &["n", "größe", "_x1"],
        "variable" => &["$n", "$round", "$Größe"],
        "text" => &[
            "\"\"",
            "\"a \"\"b\"\" ; # } $n\"",
            "\"C:\\迷路\\\"",
            "\"stop\"",
        ],
        "filled" => &["f\"\"", "f\"$n$(1+len(\"a\")) $ \"\"$(  $n )x\""],
        "touch" => &[TOUCH],
        "word" => &["a.grid", "../x(1).emf"],
        "row" => &["u.r", "..........", "1-g", "x,x,x"],
        "code" => &["off-grid", "io"],
        "newline" => &["\n", "\r\n"],
        _ => panic!("no samples for {rule}"),
    }
}

#[test]
fn the_table_and_the_ebnf_have_the_same_commands() {
    let grammar = grammar();
    let starts = |rule: &str| {
        let mut words = BTreeSet::new();
        first_words(&grammar[rule], &grammar, &mut words);
        words
    };
    assert_eq!(
        &starts("statement") - &starts("direction"),
        table::first_words().collect()
    );
    assert_eq!(
        &starts("maze_command") - &starts("way"),
        Group::Maze.words().collect()
    );
    let worded = CONDITIONS
        .iter()
        .filter_map(|form| form.usage.split(' ').next())
        .filter(|word| word.starts_with(char::is_lowercase));
    assert_eq!(starts("condition"), worded.chain(["(", "[", "-"]).collect());

    let ebnf = include_str!("../../grammar/language.ebnf");
    for form in table::all_forms().chain(CONDITIONS) {
        for word in form
            .usage
            .split([' ', '[', ']', '|'])
            .filter(|word| word.starts_with(char::is_lowercase))
        {
            assert!(
                ebnf.contains(&format!("\"{word}\"")),
                "`{word}` of `{}` is not in the EBNF",
                form.usage
            );
        }
    }
}

#[test]
fn every_sentence_of_the_ebnf_parses_and_prints_back_to_itself() {
    let (grammar, mut rng) = (grammar(), Rng::for_generator(Seed(1), 0));
    let parsed = |text: &str| {
        let parsed = parse(&Source::new("test", text, 1));
        assert!(parsed.errors.is_empty(), "{text}\n{:?}", parsed.errors);
        parsed.statements
    };
    for _ in 0..20_000 {
        let mut sentence = Vec::new();
        write(&grammar["statement"], &grammar, &mut rng, &mut sentence);
        let text = sentence.join(" ").replace(&format!(" {TOUCH} "), "");
        if is_misplaced(&text) {
            continue;
        }
        let first = parsed(&text);
        let printed = joined(&first, "\n");
        let second = parsed(&printed);
        assert_eq!(joined(&second, "\n"), printed, "from {text}");
        if let (StmtKind::Act(before), StmtKind::Act(after)) = (&first[0].kind, &second[0].kind) {
            assert_eq!(before, after);
        }
    }
}

#[test]
fn formatting_is_idempotent_and_keeps_every_statement_and_comment() {
    let (grammar, mut rng) = (grammar(), Rng::for_generator(Seed(2), 0));
    let meaning = |text: &str| {
        let parsed = parse(&Source::new("test", text, 1));
        parsed
            .errors
            .is_empty()
            .then(|| joined(&parsed.statements, "\n"))
    };
    let formatted = |text: &str| format(&Source::new("test", text, 1)).unwrap();
    let mut scripts = 0;
    for _ in 0..20_000 {
        let mut words = Vec::new();
        write(&grammar["script"], &grammar, &mut rng, &mut words);
        let mut text = String::new();
        for word in words {
            let blanks: &[&str] = if word.ends_with('\n') {
                &["", " # a  remark ", "\n \n\t\n", "\r"]
            } else {
                &["", " ", " ", " ", "  \t", "\u{a0}"]
            };
            let blank = if word == TOUCH || text.ends_with(TOUCH) {
                ""
            } else {
                rng.pick(blanks).unwrap()
            };
            text = text + blank + &word;
        }
        let text = text.replace(TOUCH, "");
        // Words without a blank between them often do not parse. Such texts are skipped.
        let Some(before) = meaning(&text) else {
            continue;
        };
        let once = formatted(&text);
        assert_eq!(meaning(&once), Some(before), "from {text:?} to {once:?}");
        assert_eq!(formatted(&once), once, "from {text:?}");
        let visible = |text: &str| text.replace(char::is_whitespace, "");
        assert_eq!(visible(&once), visible(&text));
        assert_eq!(
            once.matches("# a  remark").count(),
            text.matches("# a  remark").count()
        );
        scripts += usize::from(!text.is_empty());
    }
    assert!(scripts > 5000, "only {scripts} scripts were tried");
}

#[test]
fn a_statement_stays_small() {
    assert!(
        size_of::<Stmt>() <= 32,
        "a million statements are held at once"
    );
}
