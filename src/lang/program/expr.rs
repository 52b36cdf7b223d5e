//! Expressions and their evaluation.

use std::fmt::Write;
use std::rc::Rc;

use super::script_value::ScriptValue;
use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::limits::VALUE_SIZE;
use crate::base::problem::Problem;
use crate::base::source::Span;
use crate::lang::syntax::{Counter, Function, Operator};

/// An expression, with its span for error messages.
#[derive(Clone, Debug)]
pub struct Expr {
    pub span: Span,
    pub kind: ExprKind,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Constant(ScriptValue),
    Variable(Name),
    Counter(Counter),
    /// Operators of equal precedence, applied from left to right. The list is flat so that a long
    /// sum does not make a deep tree.
    Chain(Box<Expr>, Box<[(Operator, Expr)]>),
    List(Vec<Expr>),
    Indexed(Box<Expr>, Box<[Expr]>),
    /// `FIRST..LAST`, which stands only as an index.
    Range(Box<[Expr; 2]>),
    Call(Box<Call>),
    Interpolated(Vec<TextPart>),
}

/// The name of a variable or a procedure, resolved to its slots.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: Rc<str>,
    /// The slot among the names of the whole script.
    pub global: u32,
    /// The slot among the enclosing procedure's variables, if that procedure sets this name.
    pub local: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub name: Name,
    /// The built-in function of this name, which is called unless a procedure has the name too.
    pub built_in: Option<Function>,
    pub arguments: Vec<Expr>,
}

/// A part of an interpolated text.
#[derive(Clone, Debug)]
pub enum TextPart {
    Text(String),
    Value(Expr),
}

/// The environment that an expression is evaluated in.
pub trait Scope {
    type Error: From<Problem>;

    fn variable(&self, name: &Name, span: Span) -> Result<ScriptValue, Self::Error>;

    fn counter(&self, counter: Counter) -> Result<i64, Self::Error>;

    fn call(&mut self, call: &Call, span: Span) -> Result<ScriptValue, Self::Error>;

    /// Attaches the source location `span` to a problem.
    fn blame(&self, problem: Problem, span: Span) -> Self::Error;
}

/// A scope without variables or calls, in which only constant expressions have a value.
pub struct Constants;

impl Scope for Constants {
    type Error = Problem;

    fn variable(&self, name: &Name, _: Span) -> Result<ScriptValue, Problem> {
        Err(Problem::new(
            ErrorCode::Syntax,
            format!("${} has no value here", name.text),
        ))
    }

    fn counter(&self, counter: Counter) -> Result<i64, Problem> {
        Err(Problem::new(
            ErrorCode::Syntax,
            format!("${counter} has no value here"),
        ))
    }

    fn call(&mut self, call: &Call, _: Span) -> Result<ScriptValue, Problem> {
        Err(Problem::new(
            ErrorCode::Syntax,
            format!("`{}` cannot be called here", call.name.text),
        ))
    }

    fn blame(&self, problem: Problem, _: Span) -> Problem {
        problem
    }
}

impl Expr {
    /// A constant that has no location in any script.
    pub fn constant(value: impl Into<ScriptValue>) -> Self {
        Self {
            span: (0..0).into(),
            kind: ExprKind::Constant(value.into()),
        }
    }

    pub fn as_constant(&self) -> Option<&ScriptValue> {
        if let ExprKind::Constant(value) = &self.kind {
            Some(value)
        } else {
            None
        }
    }

    /// The direct subexpressions.
    pub fn parts(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Constant(_) | ExprKind::Variable(_) | ExprKind::Counter(_) => Vec::new(),
            ExprKind::Chain(first, links) => [&**first]
                .into_iter()
                .chain(links.iter().map(|link| &link.1))
                .collect(),
            ExprKind::List(items) => items.iter().collect(),
            ExprKind::Indexed(whole, indices) => [&**whole].into_iter().chain(indices).collect(),
            ExprKind::Range(ends) => ends.iter().collect(),
            ExprKind::Call(call) => call.arguments.iter().collect(),
            ExprKind::Interpolated(parts) => parts.iter().filter_map(TextPart::as_value).collect(),
        }
    }

    /// The direct subexpressions, but for those inside a text.
    pub fn parts_mut(&mut self) -> Vec<&mut Self> {
        match &mut self.kind {
            ExprKind::Constant(_)
            | ExprKind::Variable(_)
            | ExprKind::Counter(_)
            | ExprKind::Interpolated(_) => Vec::new(),
            ExprKind::Chain(first, links) => [&mut **first]
                .into_iter()
                .chain(links.iter_mut().map(|link| &mut link.1))
                .collect(),
            ExprKind::List(items) => items.iter_mut().collect(),
            ExprKind::Indexed(whole, indices) => {
                [&mut **whole].into_iter().chain(indices).collect()
            }
            ExprKind::Range(ends) => ends.iter_mut().collect(),
            ExprKind::Call(call) => call.arguments.iter_mut().collect(),
        }
    }

    /// Always inlined, since most operands are constants or variables, which cost less than a
    /// function call.
    #[inline(always)]
    pub fn evaluate<S: Scope>(&self, scope: &mut S) -> Result<ScriptValue, S::Error> {
        match &self.kind {
            ExprKind::Constant(value) => Ok(value.clone()),
            ExprKind::Variable(name) => scope.variable(name, self.span),
            ExprKind::Chain(first, links) => self.chain(first, links, scope),
            ExprKind::Call(call) => scope.call(call, self.span),
            ExprKind::Counter(_)
            | ExprKind::List(_)
            | ExprKind::Indexed(..)
            | ExprKind::Range(_)
            | ExprKind::Interpolated(_) => self.compound(scope),
        }
    }

    fn chain<S: Scope>(
        &self,
        first: &Self,
        links: &[(Operator, Self)],
        scope: &mut S,
    ) -> Result<ScriptValue, S::Error> {
        let mut left = first.evaluate(scope)?;
        for (operator, operand) in links {
            match (&mut left, operand.evaluate(scope)?) {
                (ScriptValue::Number(left), ScriptValue::Number(right)) => {
                    *left = operator.on_numbers(*left, right)?
                }
                (_, right) => {
                    left = operator
                        .apply(&left, &right)
                        .map_err(|problem| scope.blame(problem, self.span))?
                }
            }
        }
        Ok(left)
    }

    /// Evaluates the rarer kinds of expression, which are kept out of the inlined
    /// [`Self::evaluate`].
    #[inline(never)]
    fn compound<S: Scope>(&self, scope: &mut S) -> Result<ScriptValue, S::Error> {
        let made = match &self.kind {
            ExprKind::Counter(counter) => return scope.counter(*counter).map(ScriptValue::Number),
            ExprKind::List(items) => list_of(items, scope)?,
            ExprKind::Range(ends) => list_of(&**ends, scope)?,
            ExprKind::Interpolated(parts) => interpolate(parts, scope)?.as_str().into(),
            ExprKind::Indexed(whole, indices) => {
                let mut item = whole.evaluate(scope)?;
                for index in indices {
                    item = match (&index.kind, &item) {
                        (ExprKind::Range(ends), _) => {
                            item.slice(ends[0].number(scope)?, ends[1].number(scope)?)
                        }
                        (_, ScriptValue::Map(_)) => item.item(&index.evaluate(scope)?),
                        _ => item.item(&index.number(scope)?.into()),
                    }
                    .map_err(|problem| scope.blame(problem, self.span))?;
                }
                return Ok(item);
            }
            ExprKind::Constant(_)
            | ExprKind::Variable(_)
            | ExprKind::Chain(..)
            | ExprKind::Call(_) => {
                return self.evaluate(scope);
            }
        };
        made.within_limits()
            .map_err(|problem| scope.blame(problem, self.span))
    }

    pub fn number<S: Scope>(&self, scope: &mut S) -> Result<i64, S::Error> {
        match self.evaluate(scope)? {
            ScriptValue::Number(number) => Ok(number),
            other => Err(scope.blame(other.type_error("a number"), self.span)),
        }
    }

    /// Evaluates to a count, which must not be negative.
    pub fn count<S: Scope>(&self, scope: &mut S) -> Result<u64, S::Error> {
        let value = self.number(scope)?;
        let negative = |_| {
            Problem::new(
                Cause::WrongValue,
                format!("a count cannot be negative, and this is {value}"),
            )
        };
        Ok(value.try_into().map_err(negative)?)
    }

    /// Evaluates the expression, and returns the value as a constant with the same span.
    pub fn to_constant<S: Scope>(&self, scope: &mut S) -> Result<Self, S::Error> {
        Ok(Self {
            span: self.span,
            kind: ExprKind::Constant(self.evaluate(scope)?),
        })
    }
}

fn list_of<S: Scope>(items: &[Expr], scope: &mut S) -> Result<ScriptValue, S::Error> {
    let mut values = Vec::with_capacity(items.len());
    for item in items {
        values.push(item.evaluate(scope)?);
    }
    Ok(ScriptValue::from_iter(values))
}

impl TextPart {
    pub fn as_value(&self) -> Option<&Expr> {
        if let Self::Value(value) = self {
            Some(value)
        } else {
            None
        }
    }
}

/// Builds an interpolated text from its parts.
pub fn interpolate<S: Scope>(parts: &[TextPart], scope: &mut S) -> Result<String, S::Error> {
    let mut text = String::new();
    for part in parts {
        match part {
            TextPart::Text(plain) => text += plain,
            // The limit is checked before each computed value, not after it, so that `print` can
            // show one long list in full.
            TextPart::Value(value) if text.len() > VALUE_SIZE && value.as_constant().is_none() => {
                let problem = Problem::new(
                    ErrorCode::Limit,
                    format!("a text is limited to {VALUE_SIZE} bytes"),
                );
                return Err(scope.blame(problem, value.span));
            }
            TextPart::Value(value) => _ = write!(text, "{:#}", value.evaluate(scope)?),
        }
    }
    Ok(text)
}

impl Operator {
    #[cold]
    pub fn apply(self, left: &ScriptValue, right: &ScriptValue) -> Result<ScriptValue, Problem> {
        if let (ScriptValue::Number(left), ScriptValue::Number(right)) = (left, right) {
            return self.on_numbers(*left, *right).map(ScriptValue::Number);
        }
        if self == Self::Add
            && let Some(joined) = left.concat(right)
        {
            return joined.within_limits();
        }
        let takes = if self == Self::Add {
            "two numbers, two texts or two lists"
        } else {
            "two numbers"
        };
        let message = format!(
            "`{self}` takes {takes}, but this is {} {self} {}",
            left.shown(),
            right.shown()
        );
        let mut problem = Problem::new(Cause::WrongValue, message);
        problem.help = (self == Self::Add).then(|| {
            "`f\"at $row\"` puts a value in a text, and `$list + [$item]` adds one to a list".into()
        });
        Err(problem)
    }

    #[inline(always)]
    fn on_numbers(self, left: i64, right: i64) -> Result<i64, Problem> {
        let result = match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Remainder => (right != 0).then(|| left.wrapping_rem(right)),
        };
        result.ok_or_else(|| self.out_of_range(left, right))
    }

    #[cold]
    fn out_of_range(self, left: i64, right: i64) -> Problem {
        let why = if right == 0 {
            "divides by zero"
        } else {
            "overflows: numbers are limited to signed 64 bits"
        };
        Problem::new(ErrorCode::Limit, format!("{left} {self} {right} {why}"))
    }
}
