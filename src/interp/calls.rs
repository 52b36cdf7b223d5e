//! Variables, and calls of procedures.

use std::rc::Rc;

use super::bindings::LinkedProcedure;
use super::run::Frame;
use super::{OnFailure, Run, Stop};
use crate::base::code::ErrorCode;
use crate::base::limits::{CALLED_NESTING, CALLS};
use crate::base::problem::Problem;
use crate::base::source::Span;
use crate::lang::{
    Call, Counter, Expr, Name, Procedure, Scope, ScriptValue, unknown_procedure, unknown_variable,
    wrong_arity,
};

impl Scope for Run<'_> {
    type Error = Stop;

    #[inline(always)]
    fn variable(&self, name: &Name, span: Span) -> Result<ScriptValue, Stop> {
        let local = name
            .local
            .and_then(|slot| self.locals[self.frame.first_local + slot as usize].as_ref());
        match local.or_else(|| self.interpreter.bindings.variables[self.linked.slot(name)].as_ref())
        {
            Some(value) => Ok(value.clone()),
            None => Err(self.unset_variable_error(name, span)),
        }
    }

    fn counter(&self, counter: Counter) -> Result<i64, Stop> {
        let game = self.interpreter.state.session.game();
        Ok(match counter {
            Counter::Round => game.round() as i64,
            Counter::Mines => game.board().mines().len() as i64,
            Counter::Robots => game.board().robots().len() as i64,
        })
    }

    fn call(&mut self, call: &Call, span: Span) -> Result<ScriptValue, Stop> {
        Ok(self
            .returned_by(call, span)?
            .unwrap_or_else(ScriptValue::nothing))
    }

    #[cold]
    fn blame(&self, problem: Problem, span: Span) -> Stop {
        problem.at(&self.linked.source, span.range()).into()
    }
}

impl Run<'_> {
    /// Calls a procedure that has no parameters, from outside any script.
    pub fn call_defined(&mut self, defined: &LinkedProcedure) -> Result<Option<ScriptValue>, Stop> {
        let call = Call {
            name: defined.procedure.name.clone(),
            built_in: None,
            arguments: Vec::new(),
        };
        self.call_procedure(defined, &call, (0..0).into())
    }

    /// Makes a call. `None` if it is of a procedure that ends without returning a value.
    #[inline(always)]
    pub(super) fn returned_by(
        &mut self,
        call: &Call,
        span: Span,
    ) -> Result<Option<ScriptValue>, Stop> {
        let Some(defined) =
            self.interpreter.bindings.procedures[self.linked.slot(&call.name)].clone()
        else {
            return self.call_built_in(call, span).map(Some);
        };
        let first_local = self.locals.len();
        let result = self.call_procedure(&defined, call, span);
        self.locals.truncate(first_local);
        result
    }

    #[inline(always)]
    pub(super) fn set_variable(&mut self, name: &Name, value: ScriptValue) {
        *self.place_of(name) = Some(value);
    }

    /// Where `let` puts the value of a name.
    #[inline(always)]
    pub(super) fn place_of(&mut self, name: &Name) -> &mut Option<ScriptValue> {
        match name.local {
            Some(slot) => &mut self.locals[self.frame.first_local + slot as usize],
            None => &mut self.interpreter.bindings.variables[self.linked.slot(name)],
        }
    }

    pub(super) fn define(&mut self, procedure: &Rc<Procedure>) {
        let defined = LinkedProcedure {
            procedure: Rc::clone(procedure),
            linked: Rc::clone(&self.linked),
        };
        self.interpreter.bindings.procedures[self.linked.slot(&procedure.name)] =
            Some(Rc::new(defined));
    }

    /// Evaluates a count, saturating at `usize::MAX`.
    pub(super) fn evaluate_count(&mut self, number: &Expr) -> Result<usize, Stop> {
        Ok(number.count(self)?.try_into().unwrap_or(usize::MAX))
    }

    pub(super) fn evaluate_optional_count(
        &mut self,
        number: &Option<Expr>,
    ) -> Result<Option<usize>, Stop> {
        number
            .as_ref()
            .map(|number| self.evaluate_count(number))
            .transpose()
    }

    /// Pushes the arguments as locals and runs the procedure's body. The caller pops the locals.
    #[inline(always)]
    fn call_procedure(
        &mut self,
        LinkedProcedure { procedure, linked }: &LinkedProcedure,
        call: &Call,
        span: Span,
    ) -> Result<Option<ScriptValue>, Stop> {
        let outer = self.frame;
        let first_local = self.locals.len();
        let calls = outer.calls + 1;
        let nesting = outer.nesting + procedure.nesting;
        if call.arguments.len() != procedure.parameters || calls > CALLS || nesting > CALLED_NESTING
        {
            return Err(self.call_error(procedure, call, span));
        }
        for argument in &call.arguments {
            let value = argument.evaluate(self)?;
            self.locals.push(Some(value));
        }
        if procedure.locals.len() > procedure.parameters {
            self.locals
                .resize(first_local + procedure.locals.len(), None);
        }
        // A procedure that went on after a failure would return a wrong value.
        self.frame = Frame {
            on_failure: OnFailure::Stop,
            first_local,
            first_context: self.contexts.len(),
            calls,
            nesting,
        };
        let caller = std::mem::replace(&mut self.linked, Rc::clone(linked));
        let result = self.block(&procedure.body);
        self.linked = caller;
        self.frame = outer;
        match result {
            Ok(_) => Ok(self.returned.take()),
            Err(stop) => Err(self.add_call_to_trail(stop, call, span)),
        }
    }

    /// The error for a call that has the wrong number of arguments or is nested too deeply.
    #[cold]
    fn call_error(&self, procedure: &Procedure, call: &Call, span: Span) -> Stop {
        let too_deep = |limit: String| {
            Problem::new(
                ErrorCode::Limit,
                format!("calls are nested deeper than the limit of {limit}"),
            )
            .with_help("does the procedure call itself without end?")
        };
        let problem = if call.arguments.len() != procedure.parameters {
            wrong_arity(&call.name.text, procedure.parameters, call.arguments.len())
        } else if self.frame.calls == CALLS {
            too_deep(CALLS.to_string())
        } else {
            too_deep(format!("{CALLED_NESTING} blocks and brackets in all"))
        };
        self.blame(problem, span)
    }

    #[cold]
    fn add_call_to_trail(&self, mut stop: Stop, call: &Call, span: Span) -> Stop {
        if let Stop::Failed(problem) | Stop::Fatal(problem) = &mut stop {
            problem.trail.push(format!(
                "in `{}`, called from {}:{}",
                call.name.text,
                self.linked.source.name,
                self.line_of(span)
            ));
            self.add_contexts(problem);
        }
        stop
    }

    #[cold]
    fn unset_variable_error(&self, name: &Name, span: Span) -> Stop {
        let known = self.interpreter.bindings.known();
        self.blame(
            unknown_variable(&name.text, known.variables.iter().map(String::as_str)),
            span,
        )
    }

    #[inline(never)]
    fn call_built_in(&mut self, call: &Call, span: Span) -> Result<ScriptValue, Stop> {
        let Some(function) = call.built_in else {
            let known = self.interpreter.bindings.known();
            return Err(self.blame(
                unknown_procedure(&call.name.text, known.procedures.iter().map(String::as_str)),
                span,
            ));
        };
        function
            .check_arity(call.arguments.len())
            .map_err(|problem| self.blame(problem, span))?;
        self.function(function, &call.arguments)
            .map_err(|stop| match stop {
                Stop::Failed(problem) => self.blame(problem, span),
                other => other,
            })
    }
}
