//! Conditions.

use super::cursor::Nesting;
use super::{Parse, Parser};
use crate::base::words::Named;
use crate::lang::ast::{Comparison, Cond};
use crate::lang::table::CONDITIONS;
use crate::lang::tokens;
use crate::session::Picture;
use crate::space::Glyph;

impl Parser<'_> {
    pub(super) fn condition(&mut self) -> Parse<Cond> {
        self.joined_by("or", Cond::Any, |parser| parser.joined_by("and", Cond::All, Self::operand))
    }

    fn joined_by(
        &mut self,
        word: &str,
        join: fn(Vec<Cond>) -> Cond,
        part: fn(&mut Self) -> Parse<Cond>,
    ) -> Parse<Cond> {
        let mut parts = vec![part(self)?];
        while self.keyword(word) {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.swap_remove(0) } else { join(parts) })
    }

    fn operand(&mut self) -> Parse<Cond> {
        if self.keyword("not") {
            self.nested(Nesting::Conditions, Self::operand).map(|cond| Cond::Not(Box::new(cond)))
        } else if self.at_bracketed_condition() {
            self.sign("(");
            let cond = self.nested(Nesting::Conditions, Self::condition)?;
            self.literal(")").map(|()| cond)
        } else if self.peek(tokens::name).is_some() {
            self.worded()
        } else {
            let left = self.number("a condition")?;
            let comparison = self.comparison().ok_or_else(|| self.expected("=, !=, <, <=, > or >="))?;
            Ok(Cond::Compare(left, comparison, self.number("a number")?))
        }
    }

    /// A bracket opens a sum if it closes before anything comes that only a condition can hold.
    fn at_bracketed_condition(&mut self) -> bool {
        self.next_offset();
        let (mut open, mut in_variable) = (0, false);
        for symbol in self.rest.chars() {
            in_variable = symbol == '$' || (in_variable && tokens::is_name_char(symbol));
            match symbol {
                '(' => open += 1,
                ')' if open > 1 => open -= 1,
                ')' | '\n' | '\r' | ';' => return false,
                _ if open == 0 => return false,
                _ if "=<>!".contains(symbol) || (symbol.is_alphabetic() && !in_variable) => return true,
                _ => {}
            }
        }
        false
    }

    fn comparison(&mut self) -> Option<Comparison> {
        let doubled = self.sign("==").then_some(Comparison::Equal);
        doubled.or_else(|| Comparison::ALL.iter().copied().find(|comparison| self.sign(comparison.name())))
    }

    fn worded(&mut self) -> Parse<Cond> {
        Ok(if let Some(counter) = self.maybe() {
            Cond::Count(counter, self.comparison().unwrap_or(Comparison::Equal), self.number("a number")?)
        } else if self.keyword("stage") {
            Cond::Stage(self.named()?)
        } else if self.keyword("outcome") {
            Cond::Outcome(if self.keyword("none") { None } else { Some(self.named()?) })
        } else if self.keyword("boxed-in") {
            Cond::BoxedIn
        } else if self.keyword("user") {
            Cond::User(self.pair()?)
        } else if self.keyword("cell") {
            Cond::Cell(self.pair()?, self.glyph()?)
        } else if self.keyword("board") {
            Cond::Board(self.picture()?)
        } else if self.keyword("proper") {
            Cond::Proper
        } else if self.keyword("value") {
            Cond::Value(self.named()?)
        } else if self.keyword("maze") {
            self.about_the_maze()?
        } else {
            let known = CONDITIONS.iter().filter_map(|form| form.usage.split(' ').next());
            let mut problem = self.expected_one_of("a condition", known.chain(["error"]));
            problem
                .help
                .get_or_insert_with(|| "`help conditions` lists them; a variable is written `$NAME`".into());
            return Err(problem);
        })
    }

    fn about_the_maze(&mut self) -> Parse<Cond> {
        const PLAYER: &str = "a player's number";
        Ok(if self.keyword("solved") {
            Cond::MazeSolved
        } else if self.keyword("turn") {
            Cond::MazeTurn(self.number(PLAYER)?)
        } else if self.keyword("winner") {
            Cond::MazeWinner(if self.keyword("none") { None } else { Some(self.number(PLAYER)?) })
        } else if self.keyword("player") {
            Cond::MazePlayer(self.number(PLAYER)?, self.pair()?)
        } else if self.keyword("board") {
            Cond::MazeBoard(Picture::whole(self.rows()?.map(|(_, row)| row.to_owned()).collect()))
        } else {
            let known = ["solved", "turn", "winner", "player", "board"];
            return Err(self.expected_one_of(&crate::base::words::alternatives(&known), known));
        })
    }

    fn glyph(&mut self) -> Parse<Glyph> {
        let is_next = |glyph: &&Glyph| {
            self.keyword(glyph.name()) || (!glyph.symbol().is_alphabetic() && self.sign(glyph.name()))
        };
        let found = Glyph::ALL.iter().find(is_next).copied();
        found.ok_or_else(|| self.expected(format!("one of the glyphs {}", Glyph::names().join(" "))))
    }
}
