//! The maze's commands.

use super::{Parse, Parser};
use crate::base::grid::Direction;
use crate::lang::ast::{MazeCommand, Pair, StmtKind, Template};
use crate::lang::table::Group;
use crate::lang::tokens;
use crate::maze::emf;
use crate::session::{Action, Flaw, Moves, Picture};

const DIRECTION: &str = "a direction: u, d, l or r";

pub fn layout(p: &mut Parser) -> Parse<StmtKind> {
    let start = p.next_offset();
    let rows = p.rows()?;
    Ok(match emf::from_rows(rows.clone()) {
        Ok(maze) => Action::MazeLayout(Box::new(maze)).into(),
        Err(mut error) => {
            error.span = if error.span.start < start { start..p.token_end } else { error.span };
            MazeCommand::BadLayout(Picture::whole(rows.map(|(_, row)| row.to_owned()).collect()), error)
                .into()
        }
    })
}

pub fn new(p: &mut Parser) -> Parse<StmtKind> {
    let size = Pair(p.number("the number of rows")?, p.number("the number of columns")?);
    Ok(MazeCommand::New { size, players: p.number_after("players")? }.into())
}

pub fn one_move(p: &mut Parser) -> Parse<StmtKind> {
    let before = p.rest;
    match Direction::from_maze_word(p.require(tokens::item, DIRECTION)?) {
        Some(direction) if !p.sign(",") => by_whom(p, Moves::One(direction)),
        _ => {
            p.rest = before;
            list(p, "maze move")
        }
    }
}

pub fn moves(p: &mut Parser) -> Parse<StmtKind> {
    if p.keyword("from") {
        Ok(MazeCommand::MovesFrom(p.path()?, p.number_after("as")?).into())
    } else if p.keyword("none") {
        by_whom(p, Moves::List([].into()))
    } else {
        list(p, "maze moves")
    }
}

/// `maze` followed by no command's word.
pub fn bare_move(p: &mut Parser) -> Parse<StmtKind> {
    match p.peek(tokens::item) {
        Some(word) if word.chars().count() == 1 || Direction::from_maze_word(word).is_some() => one_move(p),
        _ => {
            let mut problem =
                p.expected_one_of("a maze command", Group::Maze.entries().iter().map(|entry| entry.word));
            problem.help.get_or_insert_with(|| "`help maze` lists them".into());
            Err(problem)
        }
    }
}

fn list(p: &mut Parser, command: &str) -> Parse<StmtKind> {
    let start = p.next_offset();
    let (mut directions, mut wrong_word) = (Vec::new(), None);
    loop {
        let word = p.require(tokens::item, DIRECTION)?;
        let run_together = || word.bytes().map(Direction::from_maze_letter).collect::<Option<Vec<_>>>();
        match Direction::from_maze_word(word) {
            Some(direction) => directions.push(direction),
            None => match run_together() {
                Some(letters) => directions.extend(letters),
                None => wrong_word = wrong_word.or(Some(word)),
            },
        }
        if !p.sign(",") {
            break;
        }
    }
    let written = &p.source.text[start..p.token_end];
    let moves = by_whom(p, Moves::List(directions.into()))?;
    Ok(wrong_word.map_or(moves, |word| {
        Flaw::MazeDirection(word.into()).in_command(format!("{command} {written}")).into()
    }))
}

fn by_whom(p: &mut Parser, moves: Moves) -> Parse<StmtKind> {
    Ok(match p.number_after("as")? {
        Some(player) => Template::MazeMovesAs(moves, player).into(),
        None => Action::MazeMoves(moves, None).into(),
    })
}
