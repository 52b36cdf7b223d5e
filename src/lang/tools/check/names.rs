//! The variables and procedures that one script sets and uses.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::source::{Source, Span};
use crate::base::words::quoted;
use crate::lang::lower::set_by;
use crate::lang::syntax::{CommandNode, DefNode, Role, StmtNode, Token, Tree};

#[derive(Default)]
pub struct Names {
    /// Its global variables.
    pub sets: BTreeSet<String>,
    /// The variables that it reads and does not set, each with what to say if no other script does.
    pub reads: BTreeMap<String, Problem>,
    /// Its procedures, each with its number of parameters.
    pub defines: BTreeSet<(String, usize)>,
    /// The first call of each name with each number of arguments, as a problem that lacks only its words.
    pub calls: BTreeMap<(String, usize), Problem>,
}

/// Every `def`, with the span of its statement, in order.
pub fn definitions(statements: &[StmtNode]) -> Vec<(Span, &DefNode)> {
    let mut found = Vec::new();
    for statement in statements {
        match &statement.command {
            CommandNode::Def(node) => found.push((statement.span, &**node)),
            command => found.extend(command.blocks().into_iter().flat_map(definitions)),
        }
    }
    found
}

/// Where a procedure's parameters and other variables are set.
pub fn locals(node: &DefNode) -> Vec<Span> {
    let mut names = node.parameters.clone();
    set_by(&node.body, &mut |name| names.push(name));
    names
}

/// Which of some spans, in order and apart, holds this one.
pub fn around<T>(sorted: &[T], span_of: impl Fn(&T) -> Span, inner: Span) -> Option<&T> {
    sorted
        .get(sorted.partition_point(|item| span_of(item).end() < inner.end()))
        .filter(|item| span_of(item).start() <= inner.start())
}

impl Names {
    /// What stands in the `excused` spans is meant to fail.
    pub fn of(tree: &Tree, source: &Source, excused: &[Span]) -> Self {
        let mut names = Self::default();
        let defs = definitions(&tree.statements);
        names.defines =
            defs.iter().map(|(_, node)| (source[node.name].to_owned(), node.parameters.len())).collect();
        let scopes: Vec<(Span, BTreeSet<&str>)> = defs
            .iter()
            .map(|(span, node)| (*span, locals(node).into_iter().map(|name| &source[name]).collect()))
            .collect();
        let is_local = |name: &str, span| {
            around(&scopes, |scope| scope.0, span).is_some_and(|scope| scope.1.contains(name))
        };
        let set_globally = tree
            .tokens
            .iter()
            .filter(|token| token.role == Role::Name && !is_local(&source[token.span], token.span));
        names.sets = set_globally.map(|token| source[token.span].to_owned()).collect();
        let blame = |span: Span, message| {
            let mut problem = Problem::new(ErrorCode::Syntax, message).at(source, span.range());
            problem.command = Some((source[span].to_owned(), source.line_at(span.start())));
            problem
        };
        for (index, &Token { role, span, .. }) in tree.tokens.iter().enumerate() {
            // A statement with a syntax error has that against it already.
            let is_checked = || {
                around(excused, |span| *span, span).is_none()
                    && around(&tree.statements, |sound| sound.span, span).is_some()
            };
            match (role, &source[span]) {
                (Role::Variable, written)
                    if !names.sets.contains(&written[1..])
                        && !is_local(&written[1..], span)
                        && is_checked() =>
                {
                    names
                        .reads
                        .entry(written[1..].into())
                        .or_insert_with(|| blame(span, format!("nothing sets {}", quoted(written))));
                }
                (Role::Call, name) if is_checked() => {
                    let given = count_arguments(&tree.tokens[index + 2..], source);
                    names.calls.entry((name.into(), given)).or_insert_with(|| blame(span, String::new()));
                }
                _ => {}
            }
        }
        names
    }
}

/// From the tokens after a call's opening bracket.
fn count_arguments(tokens: &[Token], source: &Source) -> usize {
    let (mut depth, mut commas) = (0, 0);
    for (index, token) in tokens.iter().enumerate() {
        match (token.role, &source[token.span]) {
            (Role::Prefix | Role::Joint, "(" | "[") => depth += 1,
            (Role::Suffix, ",") => commas += usize::from(depth == 0),
            (Role::Suffix, _) if depth == 0 => return commas + usize::from(index > 0),
            (Role::Suffix, _) => depth -= 1,
            _ => {}
        }
    }
    commas
}
