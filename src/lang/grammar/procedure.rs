//! The rules for `def`, `test`, `return`, `break` and `continue`. Each starts after its command's word.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, not};
use nom::multi::separated_list0;
use nom::sequence::{delimited, preceded, terminated};

use super::condition::condition;
use super::error::Fault;
use super::parser_input::{Allowed, ParserInput};
use super::script::block;
use super::table::is_reserved;
use super::terminal::{allowing, either, sign, statement_end, token};
use super::text::text;
use super::value::{new_name, no_value, sum};
use super::{Parse, lexeme};
use crate::lang::syntax::{CommandNode, DefNode, Plain, Role};

pub fn def(rest: ParserInput) -> Parse<CommandNode> {
    only_if(rest.notes.allowed.get().defining, "def", "cannot stand inside a procedure", rest)?;
    let (rest, name) = token(Role::Procedure, lexeme::name, "the procedure's name").parse(rest)?;
    if is_reserved(rest.spelling(name)) {
        return Err(Fault::ReservedName(name).broken(rest));
    }
    let close = || sign(Role::Suffix, ")");
    let parameters = separated_list0(sign(Role::Suffix, ","), preceded(not(close()), cut(new_name)));
    let (rest, parameters) = delimited(sign(Role::Joint, "("), parameters, close()).parse(rest)?;
    let mut seen = rustc_hash::FxHashSet::default();
    if let Some(&again) = parameters.iter().find(|&&parameter| !seen.insert(rest.spelling(parameter))) {
        return Err(Fault::RepeatedParameter(again).broken(rest));
    }
    let inside = |outside| Allowed { leaving_loops: false, returning: true, defining: false, ..outside };
    let (rest, body) = allowing(inside, block).parse(rest)?;
    Ok((rest, CommandNode::Def(Box::new(DefNode { name, parameters, body }))))
}

pub fn return_value(rest: ParserInput) -> Parse<CommandNode> {
    only_if(rest.notes.allowed.get().returning, "return", "stands only inside a procedure", rest)?;
    let value = terminated(sum, statement_end).map(|value| CommandNode::Return(Some(value)));
    let whether = condition.map(|cond| CommandNode::ReturnWhether(Box::new(cond)));
    alt((no_value.map(|()| CommandNode::Return(None)), either(value, whether))).parse(rest)
}

pub fn break_loop(rest: ParserInput) -> Parse<CommandNode> {
    only_if(rest.notes.allowed.get().leaving_loops, "break", "stands only inside a loop", rest)?;
    Ok((rest, CommandNode::Plain(Plain::Break)))
}

pub fn continue_loop(rest: ParserInput) -> Parse<CommandNode> {
    only_if(rest.notes.allowed.get().leaving_loops, "continue", "stands only inside a loop", rest)?;
    Ok((rest, CommandNode::Plain(Plain::Continue)))
}

pub fn test(rest: ParserInput) -> Parse<CommandNode> {
    only_if(rest.notes.allowed.get().testing, "test", "cannot stand inside a test", rest)?;
    let body = allowing(|outside| Allowed { testing: false, ..outside.sealed() }, block);
    (text, body).map(|(name, body)| CommandNode::Test(Box::new(name), body)).parse(rest)
}

/// Fails unless `is_allowed`, with an error that points at `word`, which was just read.
fn only_if<'a>(is_allowed: bool, word: &str, rule: &'static str, rest: ParserInput<'a>) -> Parse<'a, ()> {
    if is_allowed { Ok((rest, ())) } else { Err(Fault::OutOfPlace(word.len() as u8, rule).broken(rest)) }
}
