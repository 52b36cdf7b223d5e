//! An outside program that keeps no game of its own, and is asked about single steps.

use super::{Evidence, OutsideProgram, Verdict};
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::base::words::quoted;
use crate::interp::{Interpreter, Mirror, StatementObserver};
use crate::lang::Stmt;
use crate::session::{Games, Refusal};

pub trait StepCheck {
    /// The kind of step that it answers.
    const NEEDS: &str;

    /// Judges the program on the step that has just been accepted. `None` if that is none for it.
    fn check(&mut self, interpreter: &Interpreter) -> Option<Result<(), Verdict>>;
}

/// Asks at each step of a test, until the program fails.
pub struct StepByStep<C> {
    check: C,
    was_asked: bool,
    verdict: Option<Verdict>,
}

impl<C> StepByStep<C> {
    pub fn new(check: C) -> Self {
        Self {
            check,
            was_asked: false,
            verdict: None,
        }
    }
}

impl<C: StepCheck> Mirror for StepByStep<C> {
    fn after_step(&mut self, interpreter: &mut Interpreter, refusal: Option<&Refusal>) {
        if refusal.is_some() || self.is_decided() {
            return;
        }
        let Some(result) = self.check.check(interpreter) else {
            return;
        };
        self.was_asked = true;
        let entries = interpreter.journal().entries();
        if let (Err(mut verdict), Some(entry)) = (result, entries.last()) {
            let step = format!(
                "step {}, {}: ",
                entries.len(),
                quoted(&entry.action.label())
            );
            verdict.problem_mut().message.insert_str(0, &step);
            // A doubt gives way to a later failure, and not to another doubt.
            if self.verdict.is_none() || matches!(verdict, Verdict::Failed(_)) {
                self.verdict = Some(verdict);
            }
        }
    }
}

impl<C> StatementObserver for StepByStep<C> {
    fn after_statement(&mut self, stmt: &Stmt, source: &Source, _: &Games) {
        if let Some(verdict) = &mut self.verdict {
            verdict
                .problem_mut()
                .place
                .get_or_insert_with(|| source.place(stmt.span.range()));
        }
    }
}

impl<C: StepCheck> OutsideProgram for StepByStep<C> {
    fn missing(&self) -> Option<&'static str> {
        (!self.was_asked).then_some(C::NEEDS)
    }

    fn is_decided(&self) -> bool {
        matches!(self.verdict, Some(Verdict::Failed(_)))
    }

    fn conclude(&mut self, failure: Option<Problem>) -> Option<(Verdict, Evidence)> {
        self.was_asked = false;
        let verdict = match self.verdict.take() {
            failed @ Some(Verdict::Failed(_)) => failed,
            doubt => failure.map(Verdict::Failed).or(doubt),
        };
        verdict.map(|verdict| (verdict, Evidence::default()))
    }
}
