//! What a person may have meant by a word that is no command.

use super::error::suggestion;
use super::lexeme;
use super::table::{self, Group};
use crate::base::grid::Direction;
use crate::base::words::{Named, brief};
use crate::lang::syntax::{Counter, Function};

/// What other programs call `source`.
const WORDS_FOR_SOURCE: [&str; 6] = ["load", "run", "open", "read", "import", "include"];

/// The help for a statement that begins with `word`, which the text `after` follows.
pub fn instead_of(word: &str, after: &str, is_typed: bool) -> String {
    let is_name = word.len() <= 80 && lexeme::name(word).is_ok_and(|(more, _)| more.is_empty());
    let is_source = WORDS_FOR_SOURCE
        .iter()
        .any(|verb| word.eq_ignore_ascii_case(verb));
    let commands = table::first_words().chain(Group::Prompt.words().filter(|_| is_typed));
    if word.eq_ignore_ascii_case("else") {
        "`else` stands on the line of its `}`".into()
    } else if Group::Prompt.find(word).is_some() {
        format!(
            "`{word}` can be typed at the prompt, but cannot stand in a script, a procedure or a test"
        )
    } else if is_source && let Some(script) = lexeme::file_ending_in(".grid", after) {
        format!("did you mean `source {}`?", brief(script, 200))
    } else if is_name && lexeme::after_blanks(after).starts_with('=') {
        format!("a variable is set with `let {word} = VALUE`")
    } else if Direction::from_maze_word(word).is_some() {
        format!("the ship moves with w a s d; for the maze, type `maze {word}`")
    } else if Group::Maze.find(word).is_some() {
        format!("did you mean `maze {word}`?")
    } else if is_typed && let Some(function) = Function::from_name(word) {
        format!("did you mean `{}`?", function.form().usage)
    } else if is_typed && let Some(counter) = Counter::from_name(word) {
        format!("did you mean `${counter}`?")
    } else if is_typed && word.starts_with('\'') {
        "a text stands in double quotes".into()
    } else if let Some(nearest) = suggestion(word, commands) {
        nearest
    } else if is_typed && is_name {
        format!(
            "`help` lists the commands; a variable is written `${word}`, and a call `{word}(...)`"
        )
    } else {
        "`help` lists the commands".into()
    }
}
