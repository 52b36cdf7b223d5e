//! Conditions.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::multi::many0;
use nom::sequence::delimited;

use super::error::SyntaxErrorKind;
use super::parser_input::{Nesting, ParserInput};
use super::terminal::{
    after, either, keyword, map_token, named, nested, sign, spanned, suggesting, with_error,
};
use super::text::{maze_picture, picture};
use super::value::{argument, cell, cell_unless, sum_for, value};
use super::{GrammarRule, Parse, lexeme};
use crate::base::words::{Named, plain_signs};
use crate::lang::syntax::{Comparison, CondNode, CondNodeKind, ExprNodeKind, Role, Spanned};
use crate::space::Glyph;

pub fn condition(rest: ParserInput) -> Parse<CondNode> {
    joined(conjunction, "or", CondNodeKind::Any).parse(rest)
}

fn conjunction(rest: ParserInput) -> Parse<CondNode> {
    joined(operand, "and", CondNodeKind::All).parse(rest)
}

/// `part , { word , part }`.
fn joined<'a>(
    part: fn(ParserInput) -> Parse<CondNode>,
    word: &'static str,
    join: fn(Vec<CondNode>) -> CondNodeKind,
) -> impl GrammarRule<'a, CondNode> {
    (part, many0(after(word, part))).map(move |(first, mut parts): (CondNode, Vec<CondNode>)| {
        let Some(span) = parts.last().map(|last| first.span.to(last.span)) else {
            return first;
        };
        parts.insert(0, first);
        CondNode {
            span,
            value: join(parts),
        }
    })
}

fn operand(rest: ParserInput) -> Parse<CondNode> {
    let not = after("not", nested(Nesting::Conditions, operand))
        .map(|inner| CondNodeKind::Not(Box::new(inner)));
    let bracketed = delimited(
        sign(Role::Prefix, "("),
        cut(nested(Nesting::Conditions, condition)),
        cut(sign(Role::Suffix, ")")),
    )
    .map(|inner| CondNodeKind::Bracketed(Box::new(inner)));
    spanned(with_error(
        SyntaxErrorKind::NoCondition,
        alt((game_condition, not, either(value_condition, bracketed))),
    ))
    .parse(rest)
}

/// A condition about a game, which begins with a keyword.
fn game_condition(rest: ParserInput) -> Parse<CondNodeKind> {
    alt((
        after("user", cell).map(CondNodeKind::User),
        after("stage", argument(named)).map(CondNodeKind::Stage),
        outcome,
        boxed_in.map(|_| CondNodeKind::BoxedIn),
        (named, opt(comparison), cut(sum_for("a number")))
            .map(|(counter, how, number)| CondNodeKind::Count(counter.value, how, number)),
        after("cell", (cell_unless(lacks_glyph), argument(glyph)))
            .map(|(at, glyph)| CondNodeKind::Cell(Box::new(at), glyph)),
        after("board", picture).map(CondNodeKind::Board),
        keyword("proper").map(|_| CondNodeKind::Proper),
        keyword("correct").map(|_| CondNodeKind::Correct),
        after("value", argument(named)).map(CondNodeKind::Value),
        after("maze", maze_condition),
    ))
    .parse(rest)
}

fn outcome(rest: ParserInput) -> Parse<CondNodeKind> {
    if lexeme::is_outcome_call(rest.after_blanks().text) {
        return Err(SyntaxErrorKind::NoCondition.into_error(rest));
    }
    after(
        "outcome",
        argument(none_or(named.map(|outcome| outcome.value))),
    )
    .map(CondNodeKind::Outcome)
    .parse(rest)
}

/// Succeeds if no glyph follows. In `cell $at $glyph`, the second value is then the glyph and not a
/// column.
fn lacks_glyph(rest: ParserInput) -> Parse<()> {
    nom::combinator::not(argument(glyph)).parse(rest)
}

fn boxed_in(rest: ParserInput) -> Parse<Spanned<()>> {
    const WORD: &str = "boxed-in";
    let is_it = |word| plain_signs(word).eq_ignore_ascii_case(WORD).then_some(());
    suggesting(
        || [WORD],
        map_token(
            Role::Keyword,
            lexeme::hyphenated,
            is_it,
            SyntaxErrorKind::Missing(WORD),
        ),
    )
    .parse(rest)
}

fn maze_condition(rest: ParserInput) -> Parse<CondNodeKind> {
    let player = || value("a player's number");
    let game_condition = alt((
        keyword("solved").map(|_| CondNodeKind::MazeSolved),
        after("turn", player()).map(CondNodeKind::MazeTurn),
        after("winner", none_or(player())).map(CondNodeKind::MazeWinner),
        after("player", (player(), cell))
            .map(|(player, at)| CondNodeKind::MazePlayer(player, Box::new(at))),
        after("board", maze_picture).map(CondNodeKind::MazeBoard),
    ));
    with_error(
        SyntaxErrorKind::NoneOf(|| vec!["solved", "turn", "winner", "player", "board"]),
        game_condition,
    )
    .parse(rest)
}

/// A comparison; or a call or a variable by itself.
fn value_condition(rest: ParserInput) -> Parse<CondNodeKind> {
    let (rest, left) = sum_for("a condition").parse(rest)?;
    let how = alt((keyword("in").map(|_| Comparison::In), comparison));
    match (how, cut(sum_for("a value"))).parse(rest) {
        Ok((rest, (how, right))) => Ok((rest, CondNodeKind::Compare(left, how, right))),
        Err(nom::Err::Error(_))
            if matches!(
                left.value,
                ExprNodeKind::Call(_) | ExprNodeKind::Variable | ExprNodeKind::Indexed(_)
            ) =>
        {
            Ok((rest, CondNodeKind::True(left)))
        }
        Err(nom::Err::Error(error) | nom::Err::Failure(error)) => Err(nom::Err::Failure(error)),
        Err(incomplete) => Err(incomplete),
    }
}

fn comparison(rest: ParserInput) -> Parse<Comparison> {
    let convert = |sign| {
        if sign == "==" {
            Some(Comparison::Equal)
        } else {
            Comparison::from_name(sign)
        }
    };
    map_token(
        Role::Operator,
        lexeme::comparison,
        convert,
        SyntaxErrorKind::Expected("=, !=, <, <=, > or >="),
    )
    .map(|how| how.value)
    .parse(rest)
}

fn none_or<'a, T>(rule: impl GrammarRule<'a, T>) -> impl GrammarRule<'a, Spanned<Option<T>>> {
    spanned(alt((keyword("none").map(|_| None), rule.map(Some))))
}

fn glyph(rest: ParserInput) -> Parse<Spanned<Glyph>> {
    let symbol = |text| alt((lexeme::keyword, lexeme::one_sign)).parse(text);
    map_token(
        Role::Word,
        symbol,
        |glyph| Glyph::from_name(&plain_signs(glyph)),
        SyntaxErrorKind::Expected("one of the glyphs . a m r u * @"),
    )(rest)
}
