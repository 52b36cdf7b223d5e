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

pub enum Definition {
    Here(Span),
    /// In a script that this one sources.
    There(Source, Span),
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
            let path =
                if written.starts_with(['"', '“']) { unquoted(token.span, source) } else { written.into() };
            return Some(files.locate(&path, source))
                .filter(|path| files.find(path) == PathKind::File)
                .map(Definition::File);
        }
        _ => return None,
    };
    let local = around(&definitions(&tree.statements), |def| def.0, token.span)
        .filter(|_| role == Role::Name)
        .and_then(|(_, def)| locals(def).into_iter().find(|&local| source[local] == *name));
    if let Some(span) = local.or_else(|| global(&tree, source, role, name)) {
        return Some(Definition::Here(span));
    }
    let mut scripts = files_read_by(source, files).into_iter().filter(|&(_, kind)| kind == FileKind::Script);
    scripts.find_map(|(path, kind)| {
        let other = kind.text(files, &path).ok()?;
        global(&lang::tree(&other), &other, role, name).map(|span| Definition::There(other, span))
    })
}

/// Where a procedure is first defined, or a global variable first set.
fn global(tree: &Tree, source: &Source, role: Role, name: &str) -> Option<Span> {
    let defs = definitions(&tree.statements);
    let named = tree.tokens.iter().filter(|token| token.role == role && source[token.span] == *name);
    named
        .map(|token| token.span)
        .find(|&span| role == Role::Procedure || around(&defs, |def| def.0, span).is_none())
}
