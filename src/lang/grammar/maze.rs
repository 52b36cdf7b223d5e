//! The maze's commands, each from after its word.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, peek};
use nom::multi::separated_list1;
use nom::sequence::preceded;

use super::error::Fault;
use super::number::number;
use super::rest::Rest;
use super::terminal::{after, comma, keyword, meant, offering, optional, token};
use super::text::{path, rows, target};
use super::{Parse, lexeme};
use crate::base::grid::Direction;
use crate::base::source::Span;
use crate::lang::syntax::{CommandNode, ExprNode, PairNode, Role, WaysNode};

pub fn one_move(rest: Rest) -> Parse<CommandNode> {
    (ways, by_whom).map(|(ways, player)| CommandNode::MazeMoves(WaysNode::Move(ways), player)).parse(rest)
}

/// `maze` followed by no command's word. A single letter is taken for a move, even a wrong one.
pub fn bare_move(rest: Rest) -> Parse<CommandNode> {
    let is_move =
        |word: &str| (word.chars().count() == 1 || Direction::from_maze_word(word).is_some()).then_some(());
    preceded(peek(meant(Role::Word, lexeme::item, is_move, Fault::NoMazeCommand)), one_move).parse(rest)
}

pub fn moves(rest: Rest) -> Parse<CommandNode> {
    let list = alt((
        after("from", path).map(WaysNode::From),
        keyword("none").map(|_| WaysNode::Moves(Vec::new())),
        ways.map(WaysNode::Moves),
    ));
    (list, by_whom).map(|(ways, player)| CommandNode::MazeMoves(ways, player)).parse(rest)
}

/// Any words, since a wrong one is refused when it is run.
fn ways(rest: Rest) -> Parse<Vec<Span>> {
    let way = token(Role::Word, lexeme::item, "a direction: u, d, l or r");
    separated_list1(comma, cut(offering(|| Direction::ALL.map(Direction::word), way))).parse(rest)
}

fn by_whom(rest: Rest) -> Parse<Option<ExprNode>> {
    optional("as", number("a number")).parse(rest)
}

pub fn load(rest: Rest) -> Parse<CommandNode> {
    path.map(CommandNode::MazeLoad).parse(rest)
}

pub fn layout(rest: Rest) -> Parse<CommandNode> {
    rows.map(CommandNode::MazeLayout).parse(rest)
}

pub fn new(rest: Rest) -> Parse<CommandNode> {
    (number("the number of rows"), number("the number of columns"), optional("players", number("a number")))
        .map(|(rows, cols, players)| CommandNode::MazeNew(PairNode(rows, cols), players))
        .parse(rest)
}

pub fn save(rest: Rest) -> Parse<CommandNode> {
    target.map(CommandNode::MazeSave).parse(rest)
}

pub fn solve(rest: Rest) -> Parse<CommandNode> {
    by_whom.map(CommandNode::MazeSolve).parse(rest)
}
