//! `let l = $l + [$i]`, `let s = f"$s$word"` and `let m[$key] = 1` change the variable's value in
//! place. Copying it each time would make a loop that builds a value quadratic.

use super::{Run, Stop};
use crate::base::source::Span;
use crate::lang::{Expr, ExprKind, Name, Operator, Scope, ScriptValue, TextPart, interpolate};

impl Run<'_> {
    /// Carries out `let` for a variable that holds a text or a list, which is `start`.
    #[inline(never)]
    pub(super) fn replace_or_append(
        &mut self,
        name: &Name,
        start: ScriptValue,
        expr: &Expr,
    ) -> Result<(), Stop> {
        let is_own = |first: &Expr| matches!(&first.kind, ExprKind::Variable(read) if read.global == name.global);
        let tail = match &expr.kind {
            ExprKind::Chain(first, links)
                if is_own(first) && links.iter().all(|link| link.0 == Operator::Add) =>
            {
                self.sum_of(links, &start, expr)?
            }
            ExprKind::Interpolated(parts)
                if start.as_text().is_some()
                    && parts
                        .first()
                        .and_then(TextPart::as_value)
                        .is_some_and(is_own) =>
            {
                interpolate(&parts[1..], self)?.as_str().into()
            }
            _ => {
                let value = expr.evaluate(self)?;
                self.set_variable(name, value);
                return Ok(());
            }
        };
        // Whatever can fail comes first, since a failed `let` leaves its variable as it was.
        let tail = tail
            .within_limits()
            .map_err(|problem| self.blame(problem, expr.span))?;
        if !start.has_room_for(&tail) {
            Operator::Add
                .apply(&start, &tail)
                .map_err(|problem| self.blame(problem, expr.span))?;
        }
        // The variable lets go of its value, so that `start` may be the only reference to it.
        self.set_variable(name, ScriptValue::Number(0));
        if let Some(value) = start.extended(&tail) {
            self.set_variable(name, value);
        }
        Ok(())
    }

    /// `let NAME[KEY] = VALUE`.
    pub(super) fn let_item(
        &mut self,
        name: &Name,
        keys: &[Expr],
        value: &Expr,
        span: Span,
    ) -> Result<(), Stop> {
        let keys = keys.iter().map(|key| key.evaluate(self));
        let keys = keys.collect::<Result<Vec<_>, _>>()?;
        let value = value.evaluate(self)?;
        let mut whole = self.variable(name, span)?;
        whole.check_set_item(&keys, &value)?;
        // The variable lets go of its value, so that `whole` may be the only reference to it.
        self.set_variable(name, ScriptValue::Number(0));
        whole.set_item(&keys, value);
        self.set_variable(name, whole);
        Ok(())
    }

    /// The operands of `links` added together. Each has to be of the same kind as `start`.
    fn sum_of(
        &mut self,
        links: &[(Operator, Expr)],
        start: &ScriptValue,
        whole: &Expr,
    ) -> Result<ScriptValue, Stop> {
        let mut sum = if start.as_text().is_some() {
            "".into()
        } else {
            ScriptValue::nothing()
        };
        for (_, operand) in links {
            let value = operand.evaluate(self)?;
            // If that fails, the error is to quote the whole left side, and not only what is added
            // to it.
            let on_whole = |_| Operator::Add.apply(&Operator::Add.apply(start, &sum)?, &value);
            sum = Operator::Add
                .apply(&sum, &value)
                .or_else(on_whole)
                .map_err(|problem| self.blame(problem, whole.span))?;
        }
        Ok(sum)
    }
}
