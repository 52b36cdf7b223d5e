//! Where a name is defined, and where a path leads.

use std::path::PathBuf;

use super::token_at;
use crate::base::source::{Source, Span};
use crate::files::{Files, PathKind};
use crate::lang;
use crate::lang::check::files_read_by;
use crate::lang::check::names::{around, definitions, locals};
use crate::lang::load::FileKind;
use crate::lang::syntax::{Role, Tree, unquoted};

/// Where "go to definition" leads.
pub enum Definition {
    /// A name in this script.
    Here(Span),
    /// A name in a script that this one sources.
    There(Source, Span),
    /// The file that a path names.
    File(PathBuf),
}

pub fn definition(source: &Source, offset: usize, files: &dyn Files) -> Option<Definition> {
    let tree = lang::tree(source);
    let token = tree.tokens[token_at(&tree, offset)?];
    let written = &source[token.span];
    let (role, name) = match token.role {
        Role::Call | Role::Procedure => (Role::Procedure, written),
        Role::Variable | Role::Name => (Role::Name, written.trim_start_matches('$')),
        Role::Path => {
            let path = if written.starts_with(['"', '“']) {
                unquoted(token.span, source)
            } else {
                written.into()
            };
            let path = files.locate(&path, source);
            return (files.find(&path) == PathKind::File).then_some(Definition::File(path));
        }
        _ => return None,
    };
    if role == Role::Name
        && let Some((_, def)) = around(&definitions(&tree.statements), |def| def.0, token.span)
        && let Some(span) = locals(def)
            .into_iter()
            .find(|&local| source[local] == *name)
    {
        return Some(Definition::Here(span));
    }
    if let Some(span) = find_global(&tree, source, role, name) {
        return Some(Definition::Here(span));
    }
    let mut scripts = files_read_by(source, files)
        .into_iter()
        .filter(|&(_, kind)| kind == FileKind::Script);
    scripts.find_map(|(path, kind)| {
        let other = kind.text(files, &path).ok()?;
        find_global(&lang::tree(&other), &other, role, name)
            .map(|span| Definition::There(other, span))
    })
}

/// Where a procedure is first defined, or a global variable first set.
fn find_global(tree: &Tree, source: &Source, role: Role, name: &str) -> Option<Span> {
    let defs = definitions(&tree.statements);
    let named = tree
        .tokens
        .iter()
        .filter(|token| token.role == role && source[token.span] == *name);
    named
        .map(|token| token.span)
        .find(|&span| role == Role::Procedure || around(&defs, |def| def.0, span).is_none())
}
