//! The variables that a statement sees.

use super::Interpreter;
use crate::base::problem::Problem;
use crate::base::source::{Source, Span};
use crate::lang::{Counter, Expr, Variables, unknown_variable};

/// The session's variables, and the script to blame for an unknown one.
pub struct Scope<'a> {
    pub interpreter: &'a Interpreter,
    pub source: &'a Source,
}

impl Scope<'_> {
    pub fn size(&self, number: &Expr) -> Result<usize, Problem> {
        Ok(number.count(self)?.try_into().unwrap_or(usize::MAX))
    }

    pub fn optional_count(&self, number: &Option<Expr>) -> Result<Option<usize>, Problem> {
        number.as_ref().map(|number| self.size(number)).transpose()
    }

    pub fn counter(&self, counter: Counter) -> i64 {
        let game = self.interpreter.session.game();
        match counter {
            Counter::Round => game.round() as i64,
            Counter::Mines => game.board().mines().len() as i64,
            Counter::Robots => game.board().robots().len() as i64,
        }
    }
}

impl Variables for Scope<'_> {
    fn value(&self, name: &str, span: Span) -> Result<i64, Problem> {
        let variables = &self.interpreter.variables;
        let built_in = || Counter::of_variable(name).map(|counter| self.counter(counter));
        let unknown =
            || unknown_variable(name, variables.keys().map(String::as_str)).at(self.source, span.range());
        variables.get(name).copied().or_else(built_in).ok_or_else(unknown)
    }
}
