//! `test --update`: replaces the values in failed expectations, and not a byte around them.

use std::fmt::Display;

use crate::base::edits::Edit;

use crate::base::source::{Source, Span};
use crate::base::words::{joined, line_end_of, plain_signs};
use crate::interp::Correction;
use crate::lang::syntax::{
    ArgNode, CommandNode, CondNode, CondNodeKind, ExprNode, ExprNodeKind, PairNode, RowsNode, Tree,
};
use crate::lang::{self, Arg, Cond, Drawing, Pair};

/// The expectations that `--filter` has chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    WholeFile,
    NamedTests,
}

/// The replacements that `--update` collects for one script.
pub struct Edits<'a> {
    source: &'a Source,
    pub scope: Scope,
    tree: Tree,
    /// The edits are in the order of the text, because statements outside loops run in that order.
    edits: Vec<Edit>,
}

impl<'a> Edits<'a> {
    pub fn new(source: &'a Source, scope: Scope) -> Self {
        Self {
            source,
            scope,
            tree: lang::tree(source),
            edits: Vec::new(),
        }
    }

    /// Corrects the expectation at `span`. Returns false if it cannot, as when its values are
    /// computed and not literals.
    pub fn rewrite(&mut self, span: Span, correction: &Correction) -> bool {
        let edits = match (
            self.tree
                .statement_at(span)
                .map(|statement| &statement.command),
            correction,
        ) {
            (
                Some(CommandNode::ExpectError(Some(ArgNode::Written(old)), _)),
                Correction::Code(code),
            ) => Some(vec![self.value(old.span, code)]),
            (Some(CommandNode::Expect(old)), Correction::Cond(cond)) => {
                self.condition(old, cond, span)
            }
            _ => None,
        };
        let Some(edits) = edits else { return false };
        self.edits.extend(edits);
        true
    }

    fn condition(&self, old: &CondNode, correction: &Cond, statement: Span) -> Option<Vec<Edit>> {
        let literal_span = |number: &ExprNode| {
            matches!(number.value, ExprNodeKind::Integer(_)).then_some(number.span)
        };
        let single_edit = |span, new: &dyn Display| Some(vec![self.value(span, new)]);
        let cell = |old: &PairNode, new: &Pair| {
            Some(vec![
                self.value(literal_span(&old.0)?, &new.0),
                self.value(literal_span(old.1.as_ref()?)?, new.1.as_ref()?),
            ])
        };
        match (&old.value, correction) {
            (CondNodeKind::Bracketed(inner), _) => self.condition(inner, correction, statement),
            (CondNodeKind::Stage(ArgNode::Written(old)), Cond::Stage(stage)) => {
                single_edit(old.span, stage)
            }
            (CondNodeKind::Value(ArgNode::Written(old)), Cond::Value(value)) => {
                single_edit(old.span, value)
            }
            (
                CondNodeKind::Outcome(ArgNode::Written(old)),
                Cond::Outcome(Arg::Written(outcome)),
            ) => single_edit(old.span, or_none(outcome)),
            (CondNodeKind::Count(.., old), Cond::Count(.., new))
            | (CondNodeKind::MazeTurn(old), Cond::MazeTurn(new)) => {
                single_edit(literal_span(old)?, new)
            }
            (CondNodeKind::MazeWinner(old), Cond::MazeWinner(winner)) => single_edit(
                old.value.as_ref().map_or(Some(old.span), literal_span)?,
                or_none(winner),
            ),
            (CondNodeKind::Compare(value, _, old), Cond::Compare(_, _, new))
                if self.is_literal(old) && !self.is_literal(value) =>
            {
                single_edit(old.span, new)
            }
            (CondNodeKind::User(old), Cond::User(at)) => cell(old, at),
            (CondNodeKind::MazePlayer(player, old), Cond::MazePlayer(_, at)) => {
                literal_span(player).and(cell(old, at))
            }
            (CondNodeKind::Cell(at, ArgNode::Written(old)), Cond::Cell(_, glyph)) => {
                literal_span(&at.0)
                    .and(literal_span(at.1.as_ref()?))
                    .and(single_edit(old.span, glyph))
            }
            (CondNodeKind::Board(old), Cond::Board(Drawing::Written(new)))
            | (CondNodeKind::MazeBoard(old), Cond::MazeBoard(Drawing::Written(new))) => {
                let ArgNode::Written(rows) = &old.rows else {
                    return None;
                };
                Some(self.rows(rows, &new.rows, statement))
            }
            (CondNodeKind::BoxedIn | CondNodeKind::MazeSolved, Cond::Not(_)) => {
                single_edit(old.span, &format_args!("not {}", &self.source[old.span]))
            }
            (CondNodeKind::Not(inner), Cond::BoxedIn | Cond::MazeSolved) => {
                single_edit(old.span, &&self.source[inner.span])
            }
            _ => None,
        }
    }

    /// The edit that replaces one value. It adds a space if the old value touches the word before
    /// it, as the `*` in `1 1*` does, because a letter or a digit there would join that word.
    fn value(&self, old: Span, new: impl Display) -> Edit {
        let space = if self.source.text[..old.start()].ends_with(char::is_alphanumeric) {
            " "
        } else {
            ""
        };
        (old.range(), format!("{space}{new}"))
    }

    /// Replaces a picture row by row, so that comments between the rows stay where they are.
    fn rows(&self, picture: &RowsNode, rows: &[String], statement: Span) -> Vec<Edit> {
        let text = &self.source.text;
        let old = &picture.rows;
        let has_commas = old.iter().any(|&row| self.source[row].contains(','));
        // In a picture of one line, spaces separate rows, so a single row cannot have spaces
        // between its cells.
        let is_spaced = picture.is_spaced && rows.len() > 1;
        let between = [
            if has_commas { "," } else { "" },
            if is_spaced { " " } else { "" },
        ]
        .concat();
        let styled = |row: &String| joined(row.chars(), &between);

        let mut edits = Vec::new();
        for (index, &row) in old.iter().enumerate() {
            match rows.get(index).map(styled) {
                Some(new) if new.eq_ignore_ascii_case(&plain_signs(&self.source[row])) => {}
                Some(new) => edits.push((row.range(), new)),
                None => edits.push((
                    text[..row.start()].trim_end_matches([' ', '\t']).len()..row.end(),
                    String::new(),
                )),
            }
        }
        let added = rows.get(old.len()..).unwrap_or_default();
        if added.is_empty() {
            return edits;
        }

        let end = old
            .last()
            .map_or(picture.braces.start() + 1, |last| last.end());
        let close = picture.braces.end() - 1;
        let new_line =
            |like: Span| format!("{}{}", line_end_of(text), self.indent_at(like.start()));
        let gap = match old.last() {
            Some(_) if !self.source[picture.braces].contains(['\n', '\r']) => " ".to_owned(),
            Some(&last) => new_line(last),
            None => new_line(statement) + "  ",
        };
        let lines: String = added
            .iter()
            .map(|row| format!("{gap}{}", styled(row)))
            .collect();
        edits.push(match text[end..close].find(['\n', '\r']) {
            Some(rest_of_line) => (end + rest_of_line..end + rest_of_line, lines),
            None if old.is_empty() => (end..close, lines + &new_line(statement)),
            None => (end..end, lines),
        });
        edits
    }

    fn indent_at(&self, offset: usize) -> &'a str {
        let line = self.source.text[..offset]
            .rsplit(['\n', '\r'])
            .next()
            .unwrap_or_default();
        &line[..line.len() - line.trim_start().len()]
    }

    /// The edits, if there are any.
    pub fn collected(self) -> Option<Vec<Edit>> {
        Some(self.edits).filter(|edits| !edits.is_empty())
    }

    /// Whether a value is written out, as `--update` would write it.
    fn is_literal(&self, value: &ExprNode) -> bool {
        let are_literal = |items: &[ExprNode]| items.iter().all(|item| self.is_literal(item));
        match &value.value {
            ExprNodeKind::Integer(_) | ExprNodeKind::Text => true,
            ExprNodeKind::List(list) => are_literal(&list.0),
            ExprNodeKind::Call(call) => &self.source[call.0] == "map" && are_literal(&call.1),
            _ => false,
        }
    }
}

fn or_none(value: &Option<impl Display>) -> &dyn Display {
    match value {
        Some(value) => value,
        None => &"none",
    }
}
