//! The rules for the spaceship's commands. Each starts after its command's word.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, not, opt, success};
use nom::multi::{many0, many1};
use nom::sequence::{preceded, separated_pair, terminated};

use super::error::{SyntaxErrorKind, Usage};
use super::parser_input::ParserInput;
use super::terminal::{
    after, comma, keyword, map_token, named, optional, sign, statement_end, suggesting, token,
    with_usage,
};
use super::text::{picture, target};
use super::value::{argument, cell, cell_unless, computed, value, word_argument};
use super::{Parse, lexeme};
use crate::base::grid::Direction;
use crate::base::words::Named;
use crate::lang::syntax::{
    ArgNode, CommandNode, ExprNode, KeywordOnly, PairNode, Role, StepsNode, WordArgNode,
};
use crate::space::Kind;

pub fn ship_move(rest: ParserInput) -> Parse<CommandNode> {
    let (rest, first) = direction(rest)?;
    moves(rest, first, false)
}

/// A direction without `move`, as in `w`.
pub fn bare_move(rest: ParserInput) -> Parse<CommandNode> {
    let (rest, first) = map_token(
        Role::Command,
        lexeme::item,
        Direction::from_ship_word,
        SyntaxErrorKind::NoCommand,
    )(rest)?;
    moves(rest, ArgNode::Written(first.span), true)
}

/// The word `pass`, which was just read, is itself the move.
pub fn pass(rest: ParserInput) -> Parse<CommandNode> {
    moves(
        rest,
        ArgNode::Written((rest.offset() - "pass".len()..rest.offset()).into()),
        false,
    )
}

/// After the first move: `robots | { "," , direction }`.
fn moves(rest: ParserInput, first: WordArgNode, is_bare: bool) -> Parse<CommandNode> {
    let dictated = robots.map(|steps| (Vec::new(), Some(Box::new(steps))));
    let further = many0(preceded(comma, cut(direction))).map(|ways| (ways, None));
    let (rest, (mut ways, robots)) = alt((dictated, further)).parse(rest)?;
    ways.insert(0, first);
    Ok((
        rest,
        CommandNode::Moves {
            is_bare,
            ways,
            robots,
        },
    ))
}

/// Accepts any word as a direction: a wrong one is refused at run time.
fn direction(rest: ParserInput) -> Parse<WordArgNode> {
    suggesting(
        || Direction::ALL.map(Direction::word),
        word_argument(token(Role::Word, lexeme::item, "a direction: w, a, s or d")),
    )
    .parse(rest)
}

fn robots(rest: ParserInput) -> Parse<StepsNode> {
    let list = terminated(computed, statement_end).map(ArgNode::Computed);
    let written = alt((keyword("none").map(|_| Vec::new()), steps)).map(ArgNode::Written);
    after(
        "robots",
        with_usage(Usage::RobotSteps, alt((list, written))),
    )
    .parse(rest)
}

fn steps(rest: ParserInput) -> Parse<Vec<(PairNode, PairNode)>> {
    if statement_end(rest).is_ok() {
        return Err(SyntaxErrorKind::Expected("a row number").into_failure(rest));
    }
    let step = separated_pair(
        cell,
        sign(Role::TightInfix, ">"),
        cell_unless(is_within_step),
    );
    many1(preceded(not(statement_end), cut(step))).parse(rest)
}

/// Succeeds before `,` or `>`. In `$a>$b $c>$d`, that shows that `$c` begins a step and is not the
/// column of `$b`.
fn is_within_step(rest: ParserInput) -> Parse<()> {
    alt((comma, sign(Role::TightInfix, ">")))
        .map(drop)
        .parse(rest)
}

pub fn place(rest: ParserInput) -> Parse<CommandNode> {
    let any_word = |text| preceded(not(lexeme::integer), lexeme::word).parse(text);
    let kind = suggesting(
        Kind::names,
        word_argument(token(Role::Word, any_word, "what to place: a, m, r or u")),
    );
    (kind, cell)
        .map(|(kind, at)| CommandNode::Place(kind, Box::new(at)))
        .parse(rest)
}

pub fn remove(rest: ParserInput) -> Parse<CommandNode> {
    cell.map(Box::new).map(CommandNode::Remove).parse(rest)
}

pub fn layout(rest: ParserInput) -> Parse<CommandNode> {
    picture.map(CommandNode::Layout).parse(rest)
}

pub fn new(rest: ParserInput) -> Parse<CommandNode> {
    alt((
        after("random", counts).map(|counts| CommandNode::NewRandom(Box::new(counts))),
        after("puzzle", optional("moves", value("a number"))).map(CommandNode::NewPuzzle),
        success(()).map(|()| CommandNode::KeywordOnly(KeywordOnly::New)),
    ))
    .parse(rest)
}

/// The counts of asteroids, mines and robots: each at most once, in any order.
fn counts(mut rest: ParserInput) -> Parse<[Option<ExprNode>; 3]> {
    let mut counts = [None, None, None];
    for _ in 0..counts.len() {
        for (word, count) in ["asteroids", "mines", "robots"]
            .into_iter()
            .zip(&mut counts)
        {
            if count.is_none() {
                (rest, *count) = optional(word, value("a number")).parse(rest)?;
            }
        }
    }
    Ok((rest, counts))
}

pub fn autoplay(rest: ParserInput) -> Parse<CommandNode> {
    (
        opt(preceded(not(keyword("rounds")), argument(named))),
        optional("rounds", value("a number")),
    )
        .map(|(pilot, rounds)| CommandNode::Autoplay(pilot, rounds.map(Box::new)))
        .parse(rest)
}

pub fn strategy(rest: ParserInput) -> Parse<CommandNode> {
    argument(named).map(CommandNode::Strategy).parse(rest)
}

pub fn save(rest: ParserInput) -> Parse<CommandNode> {
    target.map(CommandNode::Save).parse(rest)
}
