//! Constant evaluation. Each function gives `Ok(None)` for a value that is known only at run time,
//! and an error if evaluation is certain to fail.

use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::lang::program::{Arg, Constants, Expr, ExprKind, FromScriptValue, Pair, ScriptValue};
use crate::lang::syntax::Operator;

/// The value of an expression that has no variable and no call in it.
pub fn constant_value(expr: &Expr) -> Result<Option<ScriptValue>, Problem> {
    let needs_a_run = match expr.kind {
        ExprKind::Variable(_) | ExprKind::Counter(_) | ExprKind::Call(_) => true,
        ExprKind::Constant(_)
        | ExprKind::Chain(..)
        | ExprKind::List(_)
        | ExprKind::Indexed(..)
        | ExprKind::Range(_)
        | ExprKind::Interpolated(_) => false,
    };
    let parts = expr
        .parts()
        .into_iter()
        .map(constant_value)
        .collect::<Result<Vec<_>, _>>()?;
    let is_known = !needs_a_run && parts.iter().all(Option::is_some);
    if let ExprKind::Chain(_, links) = &expr.kind
        && !is_known
        && links
            .iter()
            .zip(&parts[1..])
            .any(|((operator, _), operand)| {
                matches!(
                    (operator, operand),
                    (
                        Operator::Divide | Operator::Remainder,
                        Some(ScriptValue::Number(0))
                    )
                )
            })
    {
        return Err(Problem::new(ErrorCode::Limit, "this divides by zero"));
    }
    is_known.then(|| expr.evaluate(&mut Constants)).transpose()
}

/// The value of an expression that has to be a number.
pub fn constant_number(number: &Expr) -> Result<Option<i64>, Problem> {
    constant_value(number)?
        .map(|known| Expr::constant(known).number(&mut Constants))
        .transpose()
}

pub fn constant_argument<T: FromScriptValue + Clone>(
    argument: &Arg<T>,
) -> Result<Option<T>, Problem> {
    match argument {
        Arg::Computed(expr) if constant_value(expr)?.is_none() => Ok(None),
        _ => argument.get(&mut Constants).map(Some),
    }
}

/// The row and the column of a cell, each if it is constant.
pub fn constant_cell(at: &Pair) -> Result<[Option<i64>; 2], Problem> {
    match &at.1 {
        Some(col) => Ok([constant_number(&at.0)?, constant_number(col)?]),
        None if constant_value(&at.0)?.is_none() => Ok([None, None]),
        None => at
            .evaluate(&mut Constants)
            .map(|(row, col)| [Some(row), Some(col)]),
    }
}

pub fn constant_count(number: &Expr) -> Result<Option<usize>, Problem> {
    let Some(value) = constant_number(number)? else {
        return Ok(None);
    };
    Ok(Some(
        Expr::constant(value)
            .count(&mut Constants)?
            .try_into()
            .unwrap_or(usize::MAX),
    ))
}

pub fn optional_constant_count(number: &Option<Expr>) -> Result<Option<usize>, Problem> {
    number.as_ref().map_or(Ok(None), constant_count)
}
