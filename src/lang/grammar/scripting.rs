//! Variables, loops, choices, expectations and tasks, each from after its word.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::multi::separated_list1;
use nom::sequence::separated_pair;

use super::Parse;
use super::condition::condition;
use super::error::Fault;
use super::number::{new_name, number, sum};
use super::rest::Rest;
use super::script::block;
use super::terminal::{after, any_keyword, keyword, named, optional, sign, spanned, statement_end};
use super::text::{text, text_with_variables};
use crate::lang::syntax::{CommandNode, PairNode, PieceNode, Plain, Role, TaskNode};

pub fn expect(rest: Rest) -> Parse<CommandNode> {
    alt((after("error", awaited_error), condition.map(CommandNode::Expect))).parse(rest)
}

fn awaited_error(rest: Rest) -> Parse<CommandNode> {
    let (rest, code) = opt(named).parse(rest)?;
    if code.is_none() && any_keyword(rest).is_ok() {
        return Err(Fault::NoErrorCode.broken(rest));
    }
    let errors = rest.notes.errors.borrow().len();
    let (rest, mut braces) = spanned(block).parse(rest)?;
    match braces.value.pop() {
        Some(only) if braces.value.is_empty() && !only.command.is_several() => {
            Ok((rest, CommandNode::ExpectError(code, Box::new(only))))
        }
        // The error within has been reported, and drops this statement whatever it is.
        _ if rest.notes.errors.borrow().len() > errors => Ok((rest, CommandNode::Plain(Plain::Quit))),
        _ => Err(Fault::NotOneCommand(braces.span).broken(rest)),
    }
}

pub fn assign(rest: Rest) -> Parse<CommandNode> {
    separated_pair(new_name, sign(Role::Operator, "="), sum)
        .map(|(name, value)| CommandNode::Let(name, value))
        .parse(rest)
}

pub fn print(rest: Rest) -> Parse<CommandNode> {
    let value = number("text in quotes, or a number").map(|value| vec![PieceNode::Value(value)]);
    alt((statement_end.map(|()| Vec::new()), text_with_variables, value)).map(CommandNode::Print).parse(rest)
}

pub fn repeat(rest: Rest) -> Parse<CommandNode> {
    (number("how many times"), block).map(|(count, body)| CommandNode::Repeat(count, body)).parse(rest)
}

pub fn for_loop(rest: Rest) -> Parse<CommandNode> {
    let range =
        separated_pair(number("the first number"), sign(Role::Joint, ".."), number("the last number"));
    (new_name, after("in", range), block)
        .map(|(name, (first, last), body)| CommandNode::For {
            name,
            range: Box::new(PairNode(first, last)),
            body,
        })
        .parse(rest)
}

pub fn if_else(rest: Rest) -> Parse<CommandNode> {
    let arms = separated_list1((keyword("else"), keyword("if")), cut((condition, block)));
    (arms, optional("else", block))
        .map(|(arms, otherwise)| CommandNode::If { arms, otherwise: otherwise.unwrap_or_default() })
        .parse(rest)
}

pub fn while_loop(rest: Rest) -> Parse<CommandNode> {
    (condition, block).map(|(cond, body)| CommandNode::While(Box::new(cond), body)).parse(rest)
}

pub fn task(rest: Rest) -> Parse<CommandNode> {
    (
        text,
        after("goal", condition),
        optional("within", number("a number")),
        optional("hint", text),
        after("solution", block),
    )
        .map(|(text, goal, within, hint, solution)| {
            CommandNode::Task(Box::new(TaskNode { text, goal, within, hint, solution }))
        })
        .parse(rest)
}
