//! Numbers, variables and bracketed sums.

use super::cursor::Nesting;
use super::{Parse, Parser};
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::lang::ast::{Expr, Operator, Pair};
use crate::lang::tokens;

impl Parser<'_> {
    /// `what` says what the number is for.
    pub(super) fn number(&mut self, what: &str) -> Parse<Expr> {
        let start = self.next_offset();
        if let Some(digits) = self.take(tokens::integer) {
            let too_large = || {
                Problem::new(ErrorCode::Limit, "this number overflows: numbers are limited to signed 64 bits")
            };
            digits.parse().map(Expr::Number).map_err(|_| too_large().at(self.source, start..self.offset()))
        } else if let Some(name) = self.take(tokens::variable) {
            Ok(Expr::Variable(Box::new((name.to_owned(), (start..self.offset()).into()))))
        } else if self.sign("(") {
            let sum = self.nested(Nesting::Brackets, Self::sum)?;
            self.literal(")").map(|()| sum)
        } else {
            Err(self.expected(what))
        }
    }

    /// `WORD N`, if the word is next.
    pub(in crate::lang) fn number_after(&mut self, word: &str) -> Parse<Option<Expr>> {
        self.keyword(word).then(|| self.number("a number")).transpose()
    }

    /// `ROW COL`, or `ROW,COL` as cells are printed.
    pub(super) fn pair(&mut self) -> Parse<Pair> {
        let row = self.number("a row number")?;
        self.sign(",");
        Ok(Pair(row, self.number("a column number")?))
    }

    pub(super) fn sum(&mut self) -> Parse<Expr> {
        self.chain(&[Operator::Add, Operator::Subtract], |parser| {
            parser.chain(&[Operator::Multiply, Operator::Divide, Operator::Remainder], Self::signed)
        })
    }

    fn signed(&mut self) -> Parse<Expr> {
        if self.peek(tokens::integer).is_none() && self.sign("-") {
            let negated = vec![(Operator::Subtract, self.number("a number")?)];
            return Ok(Expr::Chain(Box::new((Expr::Number(0), negated))));
        }
        self.number("a number").map_err(|problem| match self.peek(tokens::name) {
            Some(name) if problem.help.is_none() => problem.with_help(format!(
                "a variable is written {}",
                crate::base::words::quoted(&format!("${name}"))
            )),
            _ => problem,
        })
    }

    fn chain(&mut self, operators: &[Operator], operand: fn(&mut Self) -> Parse<Expr>) -> Parse<Expr> {
        let first = operand(self)?;
        let mut rest = Vec::new();
        while let Some(&operator) = operators.iter().find(|operator| self.sign(operator.name())) {
            rest.push((operator, operand(self)?));
        }
        Ok(if rest.is_empty() { first } else { Expr::Chain(Box::new((first, rest))) })
    }
}
