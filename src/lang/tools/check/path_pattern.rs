//! What is known of a path that a script computes.

use std::path::Path;

use crate::lang::program::{Expr, ExprKind, TextPart};

/// The end of a path, with `None` for each value that is known only at run time.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct PathPattern(Vec<Option<String>>);

impl PathPattern {
    pub fn of(expr: &Expr) -> Self {
        let mut pieces = pieces_of(expr);
        // Folders can be spelled in many ways, so only what follows the last `/` counts.
        if let Some(at) = pieces.iter().rposition(|piece| {
            piece
                .as_ref()
                .is_some_and(|text| text.contains(['/', '\\']))
        }) {
            pieces.drain(..at);
            pieces[0] = pieces[0]
                .as_ref()
                .and_then(|text| text.rsplit(['/', '\\']).next())
                .map(String::from);
        }
        Self(pieces)
    }

    /// Whether the computed path can be this one: its known pieces are there in order, and end as
    /// it does.
    pub fn fits(&self, path: &Path) -> bool {
        let path = path.to_string_lossy();
        let mut rest = &*path;
        let mut is_at_end = true;
        for piece in self.0.iter().rev() {
            let before = match piece {
                Some(text) if is_at_end => rest.strip_suffix(text.as_str()),
                Some(text) => rest.rsplit_once(text.as_str()).map(|(before, _)| before),
                None => Some(rest),
            };
            let Some(before) = before else { return false };
            (rest, is_at_end) = (before, is_at_end && piece.is_some());
        }
        true
    }
}

fn pieces_of(expr: &Expr) -> Vec<Option<String>> {
    let ExprKind::Interpolated(parts) = &expr.kind else {
        return vec![None];
    };
    parts
        .iter()
        .map(|part| {
            if let TextPart::Text(text) = part {
                Some(text.clone())
            } else {
                None
            }
        })
        .collect()
}
