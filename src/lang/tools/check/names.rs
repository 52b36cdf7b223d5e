//! The variables and procedures that one script sets and uses.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::source::{Source, Span};
use crate::base::words::quoted;
use crate::lang::lower::for_each_assigned;
use crate::lang::syntax::{CommandNode, DefNode, Role, StmtNode, Token, Tree};

#[derive(Default)]
pub struct Names {
    /// The global variables that the script sets.
    pub sets: BTreeSet<String>,
    /// The variables that it reads and does not set, each with the warning to give if no other
    /// script sets it.
    pub reads: BTreeMap<String, Problem>,
    /// Its procedures, each with its number of parameters.
    pub defines: BTreeSet<(String, usize)>,
    /// The location of the first call of each name with each number of arguments, as a problem
    /// without a message yet.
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
    for_each_assigned(&node.body, &mut |name| names.push(name));
    names
}

/// The item whose span contains `inner`. The spans have to be sorted and must not overlap.
pub fn around<T>(sorted: &[T], span_of: impl Fn(&T) -> Span, inner: Span) -> Option<&T> {
    sorted
        .get(sorted.partition_point(|item| span_of(item).end() < inner.end()))
        .filter(|item| span_of(item).start() <= inner.start())
}

impl Names {
    /// Names that are used inside the `expected_errors` spans are not collected, since those
    /// statements are meant to fail.
    pub fn of(tree: &Tree, source: &Source, expected_errors: &[Span]) -> Self {
        let mut names = Self::default();
        let defs = definitions(&tree.statements);
        names.defines = defs
            .iter()
            .map(|(_, node)| (source[node.name].to_owned(), node.parameters.len()))
            .collect();
        let scopes: Vec<(Span, BTreeSet<&str>)> = defs
            .iter()
            .map(|(span, node)| {
                (
                    *span,
                    locals(node).into_iter().map(|name| &source[name]).collect(),
                )
            })
            .collect();
        let is_local = |name: &str, span| {
            around(&scopes, |scope| scope.0, span).is_some_and(|scope| scope.1.contains(name))
        };
        let set_globally = tree
            .tokens
            .iter()
            .filter(|token| token.role == Role::Name && !is_local(&source[token.span], token.span));
        names.sets = set_globally
            .map(|token| source[token.span].to_owned())
            .collect();
        let located = |span: Span, message| {
            let mut problem = Problem::new(ErrorCode::Syntax, message).at(source, span.range());
            problem.command = Some((source[span].to_owned(), source.line_at(span.start())));
            problem
        };
        for (index, &Token { role, span, .. }) in tree.tokens.iter().enumerate() {
            // A statement with a syntax error is skipped, since it is reported already.
            let is_checked = || {
                around(expected_errors, |span| *span, span).is_none()
                    && around(&tree.statements, |statement| statement.span, span).is_some()
            };
            match (role, &source[span]) {
                (Role::Variable, written)
                    if !names.sets.contains(&written[1..])
                        && !is_local(&written[1..], span)
                        && is_checked() =>
                {
                    names.reads.entry(written[1..].into()).or_insert_with(|| {
                        located(span, format!("nothing sets {}", quoted(written)))
                    });
                }
                (Role::Call, name) if is_checked() => {
                    let given = count_arguments(&tree.tokens[index + 2..], source);
                    names
                        .calls
                        .entry((name.into(), given))
                        .or_insert_with(|| located(span, String::new()));
                }
                _ => {}
            }
        }
        names
    }
}

/// A warning for each global variable that a procedure reads and then sets, which sets only a local
/// one.
pub fn lost_changes(tree: &Tree, source: &Source, names: &Names) -> Vec<Problem> {
    let mut warnings = Vec::new();
    for (span, node) in definitions(&tree.statements) {
        let first = tree
            .tokens
            .partition_point(|token| token.span.start() < span.start());
        let tokens = tree.tokens[first..]
            .iter()
            .take_while(|token| token.span.end() <= span.end());
        let (mut read, mut set) = (BTreeSet::new(), BTreeSet::new());
        set.extend(node.parameters.iter().map(|&name| &source[name]));
        // A statement sets its variable only once its value has been read.
        let mut pending = None;
        for token in tokens {
            match token.role {
                Role::Variable => _ = read.insert(&source[token.span][1..]),
                Role::Name => pending = Some(token.span),
                Role::Semicolon | Role::LineEnd | Role::OpenBrace | Role::CloseBrace => {
                    let Some(at) = pending.take() else { continue };
                    let (name, sets_item) = (&source[at], source.text[at.end()..].starts_with('['));
                    if set.insert(name)
                        && (sets_item || read.contains(name))
                        && names.sets.contains(name)
                    {
                        let message = format!(
                            "this sets a `{name}` of the procedure's own, and the global one stays as it is"
                        );
                        let mut problem = Problem::new(ErrorCode::Syntax, message)
                            .at(source, at.range())
                            .with_help("`return` the new value and set the variable outside, or use another name");
                        problem.command = Some((name.to_owned(), source.line_at(at.start())));
                        warnings.push(problem);
                    }
                }
                _ => {}
            }
        }
    }
    warnings
}

/// Counts a call's arguments. `tokens` begins just after its opening bracket.
fn count_arguments(tokens: &[Token], source: &Source) -> usize {
    let mut depth = 0;
    let mut commas = 0;
    for (index, token) in tokens.iter().enumerate() {
        match (token.role, &source[token.span]) {
            (Role::Prefix | Role::TightInfix, "(" | "[") => depth += 1,
            (Role::Suffix, ",") => commas += usize::from(depth == 0),
            (Role::Suffix, _) if depth == 0 => return commas + usize::from(index > 0),
            (Role::Suffix, _) => depth -= 1,
            _ => {}
        }
    }
    commas
}
