//! The help for the word under the cursor.

use super::{Definition, definition, token_at};
use crate::base::source::{Source, Span};
use crate::base::words::Named;
use crate::files::Files;
use crate::lang::syntax::Role;
use crate::lang::table::{self, CONDITIONS, Form};
use crate::lang::{self, Function};

/// The help for the word at `offset`, as pairs of a usage and its summary.
pub fn explain(source: &Source, offset: usize, files: &dyn Files) -> Vec<(String, String)> {
    let tree = lang::tree(source);
    let Some(index) = token_at(&tree, offset) else {
        return Vec::new();
    };
    let word = |index: usize| {
        tree.tokens
            .get(index)
            .map(|token| source[token.span].to_lowercase())
            .unwrap_or_default()
    };
    let is_command = |index: usize| {
        tree.tokens
            .get(index)
            .is_some_and(|token| token.role == Role::Command)
    };
    let after_maze = index > 0 && word(index - 1) == "maze";
    let words = match word(index) {
        own if after_maze => format!("maze {own}"),
        own if own == "maze" => format!("maze {}", word(index + 1)),
        own => own,
    };
    let matches_words = |form: &&Form| {
        form.usage
            .strip_prefix(&words)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
    };
    let forms: Vec<Form> = match tree.tokens[index].role {
        Role::Call | Role::Procedure => match definition(source, offset, files) {
            Some(Definition::Here(name)) => return vec![procedure_help(source, name)],
            Some(Definition::There(other, name)) => return vec![procedure_help(&other, name)],
            _ => Function::from_name(&word(index))
                .map(Function::form)
                .into_iter()
                .collect(),
        },
        _ if is_command(index) || (after_maze && is_command(index - 1)) => {
            let listed: Vec<Form> = table::all_forms().filter(matches_words).copied().collect();
            // A command that no usage begins with is an alternative spelling, or a bare move.
            let otherwise = if words.starts_with("maze ") {
                table::Group::Maze.find("move")
            } else {
                table::find(&words).or(table::find("move"))
            };
            if listed.is_empty() {
                otherwise.map_or(Vec::new(), |listing| listing.forms.to_vec())
            } else {
                listed
            }
        }
        Role::Keyword => CONDITIONS.iter().filter(matches_words).copied().collect(),
        _ => Vec::new(),
    };
    forms
        .into_iter()
        .map(|form| (form.usage.into(), form.summary.into()))
        .collect()
}

/// The help for a procedure: its `def` line, and the comment lines just above that.
fn procedure_help(source: &Source, name: Span) -> (String, String) {
    let head = source.text[name.start()..]
        .split_inclusive([')', '\n', '\r'])
        .next()
        .unwrap_or_default();
    let above = source.text[..source.line_start(source.line_index(name.start()))]
        .lines()
        .rev();
    let mut comment: Vec<&str> = above
        .map_while(|line| line.trim().strip_prefix('#'))
        .map(str::trim)
        .collect();
    comment.reverse();
    (format!("def {}", head.trim_end()), comment.join(" "))
}
