//! Loops and choices.

use super::run::{Context, Flow};
use super::{Run, Stop};
use crate::lang::{Control, Expr, Name, Scope, ScriptValue, Stmt};

impl Run<'_> {
    /// Runs a control statement. The rarer kinds are in functions that are never inlined, which
    /// keeps this stack frame small enough for deeply nested scripts.
    pub(super) fn control(&mut self, control: &Control, stmt: &Stmt) -> Result<Flow, Stop> {
        match control {
            Control::If { arms, otherwise } => {
                for (cond, body) in arms {
                    if self.holds(cond)? {
                        return self.block(body);
                    }
                }
                if otherwise.is_empty() {
                    Ok(Flow::Next)
                } else {
                    self.block(otherwise)
                }
            }
            Control::Return(value) => {
                self.returned = match value {
                    Some(value) => Some(value.evaluate(self)?),
                    None => None,
                };
                Ok(Flow::Return)
            }
            Control::ReturnCondition(cond) => {
                self.returned = Some(ScriptValue::Number(self.holds(cond)?.into()));
                Ok(Flow::Return)
            }
            Control::Break => Ok(Flow::Break),
            Control::Continue => Ok(Flow::Continue),
            Control::Repeat(count, body) => {
                let rounds = 1..=count.number(self)?;
                self.run_loop(stmt, None, rounds.map(ScriptValue::Number), body, |_| {
                    Ok(true)
                })
            }
            Control::While(cond, body) => {
                self.run_loop(stmt, None, (1..).map(ScriptValue::Number), body, |run| {
                    run.holds(cond)
                })
            }
            Control::For {
                name,
                first,
                last: Some(last),
                body,
            } => {
                let values = first.number(self)?..=last.number(self)?;
                self.run_loop(
                    stmt,
                    Some(name),
                    values.map(ScriptValue::Number),
                    body,
                    |_| Ok(true),
                )
            }
            Control::For {
                name,
                first: list,
                last: None,
                body,
            } => self.for_each_item(stmt, name, list, body),
            Control::ExpectError(code, inner) => self.expect_error(code.as_ref(), inner, stmt),
            Control::Suppose(body) => self.suppose(body, stmt),
            Control::Source(path) => self.source(path, stmt),
            Control::Task(task) => self.task(task, stmt),
            Control::Test(name, body) => self.test(name, body, stmt),
        }
    }

    #[inline(never)]
    fn for_each_item(
        &mut self,
        stmt: &Stmt,
        name: &Name,
        list: &Expr,
        body: &[Stmt],
    ) -> Result<Flow, Stop> {
        let value = list.evaluate(self)?;
        let items = value.as_list().ok_or_else(|| {
            self.blame(
                value.type_error("a list, or a range such as 1..5"),
                list.span,
            )
        })?;
        self.run_loop(stmt, Some(name), items.iter().cloned(), body, |_| Ok(true))
    }

    /// Runs `body` once for each of `values`, for as long as `should_continue` is true. `counter`
    /// is the loop variable, if there is one.
    #[inline(never)]
    fn run_loop(
        &mut self,
        stmt: &Stmt,
        counter: Option<&Name>,
        mut values: impl Iterator<Item = ScriptValue>,
        body: &[Stmt],
        mut should_continue: impl FnMut(&mut Self) -> Result<bool, Stop>,
    ) -> Result<Flow, Stop> {
        let line = self.line_of(stmt.span);
        let name = counter.map(|name| name.text.clone());
        self.with_context(
            Context::Loop {
                line,
                counter: name,
                value: ScriptValue::Number(1),
            },
            |run| {
                while let Some(current) = values.next()
                    && should_continue(run)?
                {
                    if let Some(name) = counter {
                        run.set_variable(name, current.clone());
                    }
                    if let Some(Context::Loop { value, .. }) = run.contexts.last_mut() {
                        *value = current;
                    }
                    run.count_step()?;
                    match run.block(body)? {
                        Flow::Next | Flow::Continue => {}
                        Flow::Break => break,
                        Flow::Return => return Ok(Flow::Return),
                    }
                }
                Ok(Flow::Next)
            },
        )
    }
}
