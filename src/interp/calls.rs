//! Variables, and calls of procedures.

use std::rc::Rc;

use super::bindings::Defined;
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
        let local = name.local.and_then(|slot| self.locals[self.frame.first_local + slot as usize].as_ref());
        match local.or_else(|| self.interpreter.bindings.variables[self.linked.slot(name)].as_ref()) {
            Some(value) => Ok(value.clone()),
            None => Err(self.unset(name, span)),
        }
    }

    fn counter(&self, counter: Counter) -> Result<i64, Stop> {
        let game = self.interpreter.session.game();
        Ok(match counter {
            Counter::Round => game.round() as i64,
            Counter::Mines => game.board().mines().len() as i64,
            Counter::Robots => game.board().robots().len() as i64,
        })
    }

    fn call(&mut self, call: &Call, span: Span) -> Result<ScriptValue, Stop> {
        let Some(defined) = self.interpreter.bindings.procedures[self.linked.slot(&call.name)].clone() else {
            return self.call_built_in(call, span);
        };
        let first_local = self.locals.len();
        let result = self.enter(&defined, call, span);
        self.locals.truncate(first_local);
        result
    }

    #[cold]
    fn blame(&self, problem: Problem, span: Span) -> Stop {
        problem.at(&self.linked.source, span.range()).into()
    }
}

impl Run<'_> {
    #[inline(always)]
    pub(super) fn set(&mut self, name: &Name, value: ScriptValue) {
        let variable = match name.local {
            Some(slot) => &mut self.locals[self.frame.first_local + slot as usize],
            None => &mut self.interpreter.bindings.variables[self.linked.slot(name)],
        };
        *variable = Some(value);
    }

    pub(super) fn define(&mut self, procedure: &Rc<Procedure>) {
        let defined = Defined { procedure: Rc::clone(procedure), linked: Rc::clone(&self.linked) };
        self.interpreter.bindings.procedures[self.linked.slot(&procedure.name)] = Some(Rc::new(defined));
    }

    pub(super) fn size(&mut self, number: &Expr) -> Result<usize, Stop> {
        Ok(number.count(self)?.try_into().unwrap_or(usize::MAX))
    }

    pub(super) fn optional_count(&mut self, number: &Option<Expr>) -> Result<Option<usize>, Stop> {
        number.as_ref().map(|number| self.size(number)).transpose()
    }

    #[inline(always)]
    fn enter(
        &mut self,
        Defined { procedure, linked }: &Defined,
        call: &Call,
        span: Span,
    ) -> Result<ScriptValue, Stop> {
        let (outer, first_local) = (self.frame, self.locals.len());
        let (calls, nesting) = (outer.calls + 1, outer.nesting + procedure.nesting);
        if call.arguments.len() != procedure.parameters || calls > CALLS || nesting > CALLED_NESTING {
            return Err(self.refuse(procedure, call, span));
        }
        for argument in &call.arguments {
            let value = argument.evaluate(self)?;
            self.locals.push(Some(value));
        }
        if procedure.locals.len() > procedure.parameters {
            self.locals.resize(first_local + procedure.locals.len(), None);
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
        (self.linked, self.frame) = (caller, outer);
        match result {
            Ok(_) => Ok(self.returned.take().unwrap_or_else(ScriptValue::nothing)),
            Err(stop) => Err(self.with_call(stop, call, span)),
        }
    }

    #[cold]
    fn refuse(&self, procedure: &Procedure, call: &Call, span: Span) -> Stop {
        let too_deep = |limit: String| {
            Problem::new(ErrorCode::Limit, format!("calls are nested deeper than the limit of {limit}"))
                .with_help("does the procedure call itself without end?")
        };
        let problem = match call.arguments.len() {
            given if given != procedure.parameters => {
                wrong_arity(&call.name.text, procedure.parameters, given)
            }
            _ if self.frame.calls == CALLS => too_deep(CALLS.to_string()),
            _ => too_deep(format!("{CALLED_NESTING} blocks and brackets in all")),
        };
        self.blame(problem, span)
    }

    #[cold]
    fn with_call(&self, mut stop: Stop, call: &Call, span: Span) -> Stop {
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
    fn unset(&self, name: &Name, span: Span) -> Stop {
        let known = self.interpreter.bindings.known();
        self.blame(unknown_variable(&name.text, known.variables.iter().map(String::as_str)), span)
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
        function.check_arity(call.arguments.len()).map_err(|problem| self.blame(problem, span))?;
        self.function(function, &call.arguments).map_err(|stop| match stop {
            Stop::Failed(problem) => self.blame(problem, span),
            other => other,
        })
    }
}
