//! Loops, choices, expectations and tasks.

use super::{Parse, Parser};
use crate::base::code::ErrorCode;
use crate::base::words::Named;
use crate::lang::ast::{Command, Control, StmtKind, Task};
use crate::lang::tokens;

pub fn repeat(p: &mut Parser) -> Parse<StmtKind> {
    Ok(Control::Repeat(p.number("how many times")?, p.block()?).into())
}

pub fn for_loop(p: &mut Parser) -> Parse<StmtKind> {
    let name = p.variable_name()?;
    p.literal("in")?;
    let first = p.number("the first number")?;
    p.literal("..")?;
    Ok(Control::For { name, first, last: p.number("the last number")?, body: p.block()? }.into())
}

pub fn while_loop(p: &mut Parser) -> Parse<StmtKind> {
    Ok(Control::While(p.condition()?, p.block()?).into())
}

pub fn if_else(p: &mut Parser) -> Parse<StmtKind> {
    let mut arms = Vec::new();
    let otherwise = loop {
        arms.push((p.condition()?, p.block()?));
        if !p.keyword("else") {
            break Vec::new();
        }
        if !p.keyword("if") {
            break p.block()?;
        }
    };
    Ok(Control::If { arms, otherwise }.into())
}

pub fn expect(p: &mut Parser) -> Parse<StmtKind> {
    if !p.keyword("error") {
        return Ok(Command::Expect(p.condition()?).into());
    }
    let code = p.maybe();
    if code.is_none() && p.peek(tokens::keyword).is_some() {
        return Err(p.expected_one_of("an error code", ErrorCode::names()));
    }
    let (start, errors) = (p.next_offset(), p.errors.len());
    match <[_; 1]>::try_from(p.block()?) {
        Ok([stmt]) => Ok(Control::ExpectError(code, stmt).into()),
        // The error within has been reported, and drops this statement whatever it is.
        Err(_) if p.errors.len() > errors => Ok(Command::Quit.into()),
        Err(_) => Err(p.error("`expect error` takes exactly one command", start..p.offset())),
    }
}

pub fn task(p: &mut Parser) -> Parse<StmtKind> {
    let text = p.text()?;
    p.literal("goal")?;
    let goal = p.condition()?;
    let within = p.number_after("within")?;
    let hint = p.keyword("hint").then(|| p.text()).transpose()?;
    p.literal("solution")?;
    Ok(Control::Task(Task { text, goal, within, hint, solution: p.block()? }).into())
}
