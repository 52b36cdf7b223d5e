//! The rules for `def`, `test`, `return`, `break` and `continue`. Each starts after its command's
//! word.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, not};
use nom::multi::separated_list0;
use nom::sequence::{delimited, preceded, terminated};

use super::condition::condition;
use super::error::SyntaxErrorKind;
use super::parser_input::{AllowedStatements, ParserInput};
use super::prompt::as_in_script;
use super::script::block;
use super::table::is_reserved;
use super::terminal::{allowing, either, sign, statement_end, token};
use super::text::text;
use super::value::{new_name, no_value, sum};
use super::{Parse, lexeme};
use crate::lang::syntax::{CommandNode, DefNode, KeywordOnly, Role};

pub fn def(rest: ParserInput) -> Parse<CommandNode> {
    only_if(
        rest.state.allowed.get().can_define,
        "def",
        "cannot stand inside a procedure",
        rest,
    )?;
    let (rest, name) = token(Role::Procedure, lexeme::name, "the procedure's name").parse(rest)?;
    if is_reserved(rest.spelling(name)) {
        return Err(SyntaxErrorKind::ReservedName(name).into_failure(rest));
    }
    let close = || sign(Role::Suffix, ")");
    let parameters = separated_list0(
        sign(Role::Suffix, ","),
        preceded(not(close()), cut(new_name)),
    );
    let (rest, parameters) =
        delimited(sign(Role::TightInfix, "("), parameters, close()).parse(rest)?;
    let mut seen = rustc_hash::FxHashSet::default();
    if let Some(&again) = parameters
        .iter()
        .find(|&&parameter| !seen.insert(rest.spelling(parameter)))
    {
        return Err(SyntaxErrorKind::RepeatedParameter(again).into_failure(rest));
    }
    let inside = |outside| AllowedStatements {
        can_break: false,
        can_return: true,
        can_define: false,
        ..outside
    };
    let (rest, body) = allowing(inside, as_in_script(block)).parse(rest)?;
    Ok((
        rest,
        CommandNode::Def(Box::new(DefNode {
            name,
            parameters,
            body,
        })),
    ))
}

pub fn return_value(rest: ParserInput) -> Parse<CommandNode> {
    only_if(
        rest.state.allowed.get().can_return,
        "return",
        "stands only inside a procedure",
        rest,
    )?;
    let value = terminated(sum, statement_end).map(|value| CommandNode::Return(Some(value)));
    let whether = condition.map(|cond| CommandNode::ReturnCondition(Box::new(cond)));
    alt((
        no_value.map(|()| CommandNode::Return(None)),
        either(value, whether),
    ))
    .parse(rest)
}

pub fn break_loop(rest: ParserInput) -> Parse<CommandNode> {
    only_if(
        rest.state.allowed.get().can_break,
        "break",
        "stands only inside a loop",
        rest,
    )?;
    Ok((rest, CommandNode::KeywordOnly(KeywordOnly::Break)))
}

pub fn continue_loop(rest: ParserInput) -> Parse<CommandNode> {
    only_if(
        rest.state.allowed.get().can_break,
        "continue",
        "stands only inside a loop",
        rest,
    )?;
    Ok((rest, CommandNode::KeywordOnly(KeywordOnly::Continue)))
}

pub fn test(rest: ParserInput) -> Parse<CommandNode> {
    only_if(
        rest.state.allowed.get().can_test,
        "test",
        "cannot stand inside a test",
        rest,
    )?;
    let body = allowing(
        |outside| AllowedStatements {
            can_test: false,
            ..outside.without_jumps()
        },
        as_in_script(block),
    );
    (text, body)
        .map(|(name, body)| CommandNode::Test(Box::new(name), body))
        .parse(rest)
}

/// Fails unless `is_allowed`, with an error that points at `word`, which was just read.
fn only_if<'a>(
    is_allowed: bool,
    word: &str,
    rule: &'static str,
    rest: ParserInput<'a>,
) -> Parse<'a, ()> {
    if is_allowed {
        Ok((rest, ()))
    } else {
        Err(SyntaxErrorKind::OutOfPlace(word.len() as u8, rule).into_failure(rest))
    }
}
