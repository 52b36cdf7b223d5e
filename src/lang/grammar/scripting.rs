//! The rules for variables, loops, `if`, `expect` and `task`. Each starts after its command's word.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::multi::separated_list1;
use nom::sequence::{preceded, separated_pair, terminated};

use super::Parse;
use super::condition::condition;
use super::error::SyntaxErrorKind;
use super::parser_input::{AllowedStatements, ParserInput};
use super::prompt::as_in_script;
use super::script::block;
use super::terminal::{
    after, allowing, any_keyword, either, keyword, named, optional, sign, spanned, statement_end,
};
use super::text::{text, text_with_variables};
use super::value::{argument, keys, new_name, no_value, sum, sum_for, value};
use crate::lang::syntax::{
    BlockNode, CommandNode, ExprNodeKind, ForNode, GoalNode, KeywordOnly, Role, TaskNode,
    TextPartNode,
};

pub fn expect(rest: ParserInput) -> Parse<CommandNode> {
    alt((
        after("error", expect_error),
        condition.map(Box::new).map(CommandNode::Expect),
    ))
    .parse(rest)
}

fn expect_error(rest: ParserInput) -> Parse<CommandNode> {
    let (rest, code) = opt(argument(named)).parse(rest)?;
    if code.is_none() && any_keyword(rest).is_ok() {
        return Err(SyntaxErrorKind::NoErrorCode.into_failure(rest));
    }
    let errors = rest.state.errors.borrow().len();
    let (rest, mut braces) =
        spanned(allowing(AllowedStatements::without_jumps, block)).parse(rest)?;
    match braces.value.pop() {
        Some(only) if braces.value.is_empty() && !only.command.is_move_list() => {
            Ok((rest, CommandNode::ExpectError(code, Box::new(only))))
        }
        // An error inside the braces has been reported, so the caller drops this statement. `Quit`
        // is only a placeholder.
        _ if rest.state.errors.borrow().len() > errors => {
            Ok((rest, CommandNode::KeywordOnly(KeywordOnly::Quit)))
        }
        _ => Err(SyntaxErrorKind::NotOneCommand(braces.span).into_failure(rest)),
    }
}

pub fn assign(rest: ParserInput) -> Parse<CommandNode> {
    separated_pair((new_name, keys), sign(Role::Operator, "="), sum)
        .map(|((name, keys), value)| match keys[..] {
            [] => CommandNode::Let(name, value),
            _ => CommandNode::LetItem(name, Box::new((keys, value))),
        })
        .parse(rest)
}

pub fn suppose(rest: ParserInput) -> Parse<CommandNode> {
    block.map(CommandNode::Suppose).parse(rest)
}

pub fn print(rest: ParserInput) -> Parse<CommandNode> {
    let value = sum_for("text in quotes, or a value").map(|value| vec![TextPartNode::Value(value)]);
    let printed = either(terminated(text_with_variables, statement_end), value);
    alt((no_value.map(|()| Vec::new()), printed))
        .map(CommandNode::Print)
        .parse(rest)
}

fn loop_body(rest: ParserInput) -> Parse<BlockNode> {
    allowing(AllowedStatements::in_loop, block).parse(rest)
}

pub fn repeat(rest: ParserInput) -> Parse<CommandNode> {
    (value("how many times"), loop_body)
        .map(|(count, body)| CommandNode::Repeat(Box::new(count), body))
        .parse(rest)
}

pub fn for_loop(rest: ParserInput) -> Parse<CommandNode> {
    let (rest, (name, first)) = (
        new_name,
        after("in", sum_for("the first number, or a list")),
    )
        .parse(rest)?;
    let mut up_to = preceded(
        sign(Role::TightInfix, ".."),
        cut(sum_for("the last number")),
    );
    let (rest, last) = match first.value {
        ExprNodeKind::Integer(_) => up_to.parse(rest).map(|(rest, last)| (rest, Some(last)))?,
        _ => opt(up_to).parse(rest)?,
    };
    let (rest, body) = loop_body(rest)?;
    Ok((
        rest,
        CommandNode::For(Box::new(ForNode {
            name,
            first,
            last,
            body,
        })),
    ))
}

pub fn if_else(rest: ParserInput) -> Parse<CommandNode> {
    let arms = separated_list1((keyword("else"), keyword("if")), cut((condition, block)));
    (arms, optional("else", block))
        .map(|(arms, otherwise)| CommandNode::If {
            arms,
            otherwise: otherwise.unwrap_or_default().into(),
        })
        .parse(rest)
}

pub fn while_loop(rest: ParserInput) -> Parse<CommandNode> {
    (condition, loop_body)
        .map(|(cond, body)| CommandNode::While(Box::new(cond), body))
        .parse(rest)
}

pub fn task(rest: ParserInput) -> Parse<CommandNode> {
    (
        text,
        alt((
            after("predict", value("the value to predict"))
                .map(|value| (GoalNode::Predict(value), None)),
            (
                after("goal", condition).map(GoalNode::Reach),
                optional("within", value("a number")),
            ),
        )),
        optional("hint", text),
        after(
            "solution",
            allowing(AllowedStatements::without_jumps, as_in_script(block)),
        ),
    )
        .map(|(text, (goal, within), hint, solution)| {
            CommandNode::Task(Box::new(TaskNode {
                text,
                goal,
                within,
                hint,
                solution,
            }))
        })
        .parse(rest)
}
