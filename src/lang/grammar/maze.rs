//! The rules for the maze's commands. Each starts after its command's word.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, peek};
use nom::sequence::preceded;

use super::error::SyntaxErrorKind;
use super::parser_input::ParserInput;
use super::terminal::{after, comma_separated, keyword, map_token, optional, suggesting, token};
use super::text::{maze_picture, path, target};
use super::value::{computed, value, word_argument};
use super::{Parse, lexeme};
use crate::base::grid::Direction;
use crate::lang::syntax::{CommandNode, ExprNode, MazeNewNode, Role, WordArgNode};

pub fn one_move(rest: ParserInput) -> Parse<CommandNode> {
    let (rest, ways) = ways(rest)?;
    let (rest, player) = as_player(rest)?;
    Ok((
        rest,
        CommandNode::MazeMoves {
            is_plural: false,
            ways,
            player,
        },
    ))
}

/// A direction straight after `maze`, as in `maze l`. Any single letter is taken for a move, even a
/// wrong one.
pub fn bare_move(rest: ParserInput) -> Parse<CommandNode> {
    let is_move = |word: &str| {
        (word.chars().count() == 1 || Direction::from_maze_word(word).is_some()).then_some(())
    };
    preceded(
        peek(alt((
            computed.map(drop),
            map_token(
                Role::Word,
                lexeme::item,
                is_move,
                SyntaxErrorKind::NoMazeCommand,
            )
            .map(drop),
        ))),
        one_move,
    )
    .parse(rest)
}

pub fn moves(rest: ParserInput) -> Parse<CommandNode> {
    let from_file = after("from", (path, as_player))
        .map(|(path, player)| CommandNode::MazeMovesFrom(path, player));
    let listed = (alt((keyword("none").map(|_| Vec::new()), ways)), as_player);
    alt((
        from_file,
        listed.map(|(ways, player)| CommandNode::MazeMoves {
            is_plural: true,
            ways,
            player,
        }),
    ))
    .parse(rest)
}

/// `way , { "," , way }`. Any word is accepted as a direction: a wrong one is refused at run time.
#[inline(always)]
fn ways(rest: ParserInput) -> Parse<Vec<WordArgNode>> {
    let word = token(Role::Word, lexeme::item, "a direction: u, d, l or r");
    comma_separated(
        suggesting(|| Direction::ALL.map(Direction::word), word_argument(word)),
        rest,
    )
}

#[inline(always)]
pub fn as_player(rest: ParserInput) -> Parse<Option<Box<ExprNode>>> {
    optional("as", value("a number").map(Box::new)).parse(rest)
}

pub fn load(rest: ParserInput) -> Parse<CommandNode> {
    path.map(CommandNode::MazeLoad).parse(rest)
}

pub fn layout(rest: ParserInput) -> Parse<CommandNode> {
    maze_picture.map(CommandNode::MazeLayout).parse(rest)
}

/// `corridors` may stand before or after the players.
pub fn new(rest: ParserInput) -> Parse<CommandNode> {
    let corridors = || opt(keyword("corridors")).map(|word| word.is_some());
    let (rest, (rows, cols)) =
        (value("the number of rows"), value("the number of columns")).parse(rest)?;
    let (rest, (before, players)) =
        (corridors(), optional("players", value("a number"))).parse(rest)?;
    let (rest, has_corridors) = if before {
        (rest, true)
    } else {
        corridors().parse(rest)?
    };
    Ok((
        rest,
        CommandNode::MazeNew(Box::new(MazeNewNode {
            rows,
            cols,
            has_corridors,
            players,
        })),
    ))
}

pub fn save(rest: ParserInput) -> Parse<CommandNode> {
    target.map(CommandNode::MazeSave).parse(rest)
}

pub fn solve(rest: ParserInput) -> Parse<CommandNode> {
    as_player.map(CommandNode::MazeSolve).parse(rest)
}
