//! The spaceship's commands.

use std::ops::Range;

use super::{Parse, Parser};
use crate::base::grid::Direction;
use crate::lang::ast::{Pair, SpaceCommand, StmtKind, Template};
use crate::lang::tokens;
use crate::session::{Action, Flaw, Picture};
use crate::space::{Board, Kind, UserMove};

pub fn place(p: &mut Parser) -> Parse<StmtKind> {
    if p.peek(tokens::integer).is_some() {
        return Err(p.expected("what to place: a, m, r or u"));
    }
    let word = p.require(tokens::word, "what to place: a, m, r or u")?;
    Ok(Template::Place(Kind::from_word(word).ok_or_else(|| word.to_owned()), p.pair()?).into())
}

pub fn remove(p: &mut Parser) -> Parse<StmtKind> {
    Ok(Template::Remove(p.pair()?).into())
}

pub fn layout(p: &mut Parser) -> Parse<StmtKind> {
    let picture: Picture = p.picture()?;
    Ok(StmtKind::Act(match Board::from_picture(&picture.rows, picture.fill) {
        Ok(board) => Action::Layout(Box::new(board)),
        Err(error) => Flaw::Layout(error).in_command(std::fmt::from_fn(|f| picture.print_after("layout", f))),
    }))
}

pub fn new(p: &mut Parser) -> Parse<StmtKind> {
    if p.keyword("puzzle") {
        return Ok(SpaceCommand::NewPuzzle(p.number_after("moves")?).into());
    }
    if !p.keyword("random") {
        return Ok(Action::New.into());
    }
    let mut counts = [("asteroids", None), ("mines", None), ("robots", None)];
    while let Some((_, count)) = counts.iter_mut().find(|(word, count)| count.is_none() && p.keyword(word)) {
        *count = Some(p.number("a number")?);
    }
    let [asteroids, mines, robots] = counts.map(|(_, count)| count);
    Ok(SpaceCommand::NewRandom { asteroids, mines, robots }.into())
}

pub fn autoplay(p: &mut Parser) -> Parse<StmtKind> {
    Ok(SpaceCommand::Autoplay(p.maybe().unwrap_or_default(), p.number_after("rounds")?).into())
}

pub fn strategy(p: &mut Parser) -> Parse<StmtKind> {
    Ok(Action::Strategy(p.named()?).into())
}

pub fn pass(p: &mut Parser) -> Parse<StmtKind> {
    dictating(p, StmtKind::Move { user_move: UserMove::Pass, bare: false })
}

pub fn ship_move(p: &mut Parser) -> Parse<StmtKind> {
    let first = one_move(p, false)?;
    dictating(p, first)
}

/// A statement that begins with no command's word.
pub fn bare_move(p: &mut Parser) -> Parse<StmtKind> {
    if p.peek(tokens::item).and_then(Direction::from_ship_word).is_none() {
        return Err(p.unknown_command());
    }
    let first = one_move(p, true)?;
    dictating(p, first)
}

fn one_move(p: &mut Parser, bare: bool) -> Parse<StmtKind> {
    let word = p.require(tokens::item, "a direction: w, a, s or d")?;
    // `move pass` lets a bot play whatever `hint` or `solve` names.
    let passing = || word.eq_ignore_ascii_case("pass").then_some(UserMove::Pass);
    Ok(match Direction::from_ship_word(word).map(UserMove::Go).or_else(passing) {
        Some(user_move) => StmtKind::Move { user_move, bare },
        None => Flaw::ShipDirection(word.to_owned()).in_command(format!("move {word}")).into(),
    })
}

/// Reads the `robots` that may follow a move.
fn dictating(p: &mut Parser, first: StmtKind) -> Parse<StmtKind> {
    if !p.keyword("robots") {
        return Ok(first);
    }
    let mut steps: Vec<(Pair, Pair)> = Vec::new();
    if !p.keyword("none") {
        while steps.is_empty() || !p.at_statement_end() {
            let step = p.pair().and_then(|from| p.literal(">").and_then(|()| Ok((from, p.pair()?))));
            steps.push(
                step.map_err(|problem| {
                    problem.with_help("write `robots 7,7>6,6 2,9>3,8`, or `robots none`")
                })?,
            );
        }
    }
    Ok(match first {
        StmtKind::Move { user_move, .. } => Template::Dictated(user_move, steps).into(),
        invalid => invalid,
    })
}

impl Parser<'_> {
    /// The next move of a list such as `move w,w,d`, if `previous` is a move and a comma follows.
    pub(super) fn further_move(&mut self, previous: &StmtKind) -> Parse<Option<(StmtKind, Range<usize>)>> {
        let bare = match previous {
            StmtKind::Move { bare, .. } => *bare,
            StmtKind::Act(Action::Invalid(invalid)) if matches!(invalid.flaw, Flaw::ShipDirection(_)) => {
                false
            }
            _ => return Ok(None),
        };
        if !self.sign(",") {
            return Ok(None);
        }
        let start = self.next_offset();
        Ok(Some((one_move(self, bare)?, start..self.token_end)))
    }
}
