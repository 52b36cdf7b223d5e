//! Numbers, variables and sums.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::multi::fold_many0;
use nom::sequence::{preceded, separated_pair, terminated};

use super::error::Fault;
use super::rest::{Nesting, Rest};
use super::terminal::{comma, meant, minus, nested, or_else, sign, spanned, token};
use super::{Parse, Rule, lexeme};
use crate::base::source::Span;
use crate::base::words::plain_signs;
use crate::lang::program::{Counter, Operator};
use crate::lang::syntax::{ExprNode, ExprShape, PairNode, Role};

/// `what` says what the number is for.
pub fn number<'a>(what: &'static str) -> impl Rule<'a, ExprNode> {
    or_else(Fault::Expected(what), alt((integer, variable, bracketed)))
}

/// `ROW COL`, or `ROW,COL` as cells are printed.
pub fn cell(rest: Rest) -> Parse<PairNode> {
    separated_pair(number("a row number"), opt(comma), cut(number("a column number")))
        .map(|(row, col)| PairNode(row, col))
        .parse(rest)
}

pub fn sum(rest: Rest) -> Parse<ExprNode> {
    chain(product, &[Operator::Add, Operator::Subtract]).parse(rest)
}

fn product(rest: Rest) -> Parse<ExprNode> {
    chain(signed, &[Operator::Multiply, Operator::Divide, Operator::Remainder]).parse(rest)
}

fn signed(rest: Rest) -> Parse<ExprNode> {
    let negated = preceded(minus, cut(number("a number")));
    let negated = spanned(negated.map(|operand| ExprShape::Negated(Box::new(operand))));
    or_else(Fault::NoOperand, alt((number("a number"), negated))).parse(rest)
}

/// `operand , { operator , operand }`.
fn chain<'a>(
    operand: fn(Rest) -> Parse<ExprNode>,
    operators: &'static [Operator],
) -> impl Rule<'a, ExprNode> {
    let meaning =
        |sign: &str| operators.iter().copied().find(|operator| operator.name() == plain_signs(sign));
    let operator = meant(Role::Operator, lexeme::one_sign, meaning, Fault::Expected("an operator"));
    let link = (operator.map(|operator| operator.value), cut(operand));
    let links = fold_many0(link, Vec::new, |mut links, link| {
        links.push(link);
        links
    });
    (operand, links).map(|(first, links): (ExprNode, Vec<(Operator, ExprNode)>)| match links.last() {
        Some((_, last)) => {
            ExprNode { span: first.span.to(last.span), value: ExprShape::Chain(Box::new((first, links))) }
        }
        None => first,
    })
}

fn integer(rest: Rest) -> Parse<ExprNode> {
    let (rest, span) = token(Role::Number, lexeme::integer, "a number").parse(rest)?;
    let value = plain_signs(rest.spelling(span)).parse().map_err(|_| Fault::Overflow(span).broken(rest))?;
    Ok((rest, ExprNode { span, value: ExprShape::Integer(value) }))
}

pub fn variable(rest: Rest) -> Parse<ExprNode> {
    token(Role::Variable, lexeme::variable, "a variable")
        .map(|span| ExprNode { span, value: ExprShape::Variable })
        .parse(rest)
}

fn bracketed(rest: Rest) -> Parse<ExprNode> {
    spanned(brackets(Nesting::Brackets, sum).map(|inner| ExprShape::Bracketed(Box::new(inner)))).parse(rest)
}

/// `"(" , inner , ")"`.
pub fn brackets<'a, T>(nesting: Nesting, inner: impl Rule<'a, T>) -> impl Rule<'a, T> {
    preceded(sign(Role::Prefix, "("), cut(terminated(nested(nesting, inner), sign(Role::Suffix, ")"))))
}

/// The name that `let` or `for` sets.
pub fn new_name(rest: Rest) -> Parse<Span> {
    let (rest, span) = token(Role::Name, lexeme::name, "a name, without `$`").parse(rest)?;
    match Counter::of_variable(rest.spelling(span)) {
        Some(_) => Err(Fault::BuiltInName(span).broken(rest)),
        None => Ok((rest, span)),
    }
}
