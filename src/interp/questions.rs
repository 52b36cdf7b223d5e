//! Keeps what is asked at a prompt, with its answer, as a note of the session.

use std::rc::Rc;

use super::{Answer, Body, Run, Stop};
use crate::base::source::Dialect;
use crate::base::words::brief;
use crate::lang::{Cond, Expr, ExprKind, Function, Stmt};
use crate::session::Entry;

/// A longer command is cut in its note. The step's `asked` field has it whole.
const SHOWN_CHARS: usize = 160;

impl Run<'_> {
    /// Whether a person has typed the running statement in free play, outside any loop or call.
    pub(super) fn is_typed_alone(&self) -> bool {
        self.linked.source.dialect != Dialect::Script
            && self.contexts.is_empty()
            && self.frame.calls == 0
            && !self.is_supposing()
            && self.frontend.wording().is_some()
    }

    pub(super) fn answer_and_keep(&mut self, body: Body, stmt: &Stmt) -> Result<(), Stop> {
        let state = &self.interpreter.state;
        let answer = Answer {
            command: stmt,
            line: &|| self.linked.source.line_at(stmt.span.start()),
            body,
            session: &state.session,
            steps: state.journal.entries().len(),
        };
        self.frontend.answer(&answer)?;
        let lines = self
            .frontend
            .wording()
            .map(|words| words(&answer))
            .unwrap_or_default();
        let command = stmt.to_string();
        self.keep(format!("`{command}`: {}", in_one_line(&lines)), command)
    }

    pub(super) fn expect_and_keep(&mut self, cond: &Cond, stmt: &Stmt) -> Result<(), Stop> {
        let (holds, pinned) = self.evaluate_and_pin(cond)?;
        let command = format!("expect {}", self.written_out(cond, &pinned));
        let shown = brief(&command, SHOWN_CHARS);
        if holds {
            self.keep(format!("`{shown}` holds."), command)?;
            return self.answer(stmt, Body::Done.into());
        }
        let problem = self.explain(cond, &pinned)?.problem;
        self.keep(format!("`{shown}` fails: {}.", problem.message), command)?;
        Err(problem.into())
    }

    fn keep(&mut self, note: String, command: String) -> Result<(), Stop> {
        self.take_step(Entry {
            asked: Some(Rc::new(command)),
            ..Entry::note(&note)
        })?;
        Ok(())
    }

    /// A condition that means the same without this session's variables and procedures. `pinned`
    /// alone would not do, since it turns `ship() = $goal` into `[1, 2] = [1, 2]`.
    fn written_out(&mut self, cond: &Cond, pinned: &Cond) -> Cond {
        let mut operand = |written: &Expr, value: &Expr| {
            self.without_variables(written)
                .unwrap_or_else(|| value.clone())
        };
        match (cond, pinned) {
            (Cond::Compare(left, how, right), Cond::Compare(left_value, _, right_value)) => {
                Cond::Compare(operand(left, left_value), *how, operand(right, right_value))
            }
            (Cond::True(written), Cond::True(value)) => Cond::True(operand(written, value)),
            (Cond::Not(inner), Cond::Not(pinned)) => {
                Cond::Not(Box::new(self.written_out(inner, pinned)))
            }
            (Cond::All(parts), Cond::All(pinned)) => {
                Cond::All(self.each_written_out(parts, pinned))
            }
            (Cond::Any(parts), Cond::Any(pinned)) => {
                Cond::Any(self.each_written_out(parts, pinned))
            }
            _ => pinned.clone(),
        }
    }

    fn each_written_out(&mut self, parts: &[Cond], pinned: &[Cond]) -> Vec<Cond> {
        let pairs = parts.iter().zip(pinned);
        pairs
            .map(|(part, pinned)| self.written_out(part, pinned))
            .collect()
    }

    /// `None` if it calls a procedure or draws a random number, which must not happen twice.
    fn without_variables(&mut self, expr: &Expr) -> Option<Expr> {
        let mut copy = expr.clone();
        match &expr.kind {
            ExprKind::Variable(_) => return expr.to_constant(self).ok(),
            ExprKind::Interpolated(_) => return None,
            ExprKind::Call(call)
                if matches!(call.built_in, Some(Function::Random | Function::Pick))
                    || self
                        .interpreter
                        .bindings
                        .procedure(&call.name.text)
                        .is_some() =>
            {
                return None;
            }
            _ => {}
        }
        for part in copy.parts_mut() {
            *part = self.without_variables(part)?;
        }
        Some(copy)
    }
}

/// An answer's lines as one. Indented ones are the rows of `analyze`, such as `a (left)  a draw`.
fn in_one_line(lines: &[String]) -> String {
    let sentence = |line: &String| match line.strip_prefix("  ") {
        Some(row) => row
            .split_once(") ")
            .map_or(format!("{row}."), |(head, rest)| {
                format!("{head}): {}.", rest.trim())
            }),
        None => line.clone(),
    };
    lines.iter().map(sentence).collect::<Vec<_>>().join(" ")
}
