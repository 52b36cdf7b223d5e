//! Judges what a program answers, and finds the smallest board on which it breaks a rule.

use serde_json::Value;

use super::{Bot, Contestant, Pairing};
use crate::base::grid::{Coord, Direction};
use crate::base::words::{brief, joined, quoted};
use crate::session::Action;
use crate::space::{
    Board, Cell, Cells, Foul, Game, Glyph, RobotStep, Rule, UserMove, check_correct, check_legal,
    fill_picture, spell_turn, steps_giving,
};

#[derive(Clone)]
pub struct Offence {
    pub rule: Rule,
    pub message: String,
    /// The board at the beginning of the round.
    board: Board,
    round: u64,
    /// What the robots answered. None if the offence is the ship's.
    user_move: Option<UserMove>,
    /// The commands that show it, after `start`.
    commands: String,
}

pub struct Verdict<T> {
    /// An error forfeits the game.
    pub turn: Result<T, String>,
    pub offence: Option<Offence>,
}

impl<T> Verdict<T> {
    fn of(turn: Result<T, String>) -> Self {
        Self { turn, offence: None }
    }
}

fn unreadable(answer: &Value, wanted: &str) -> String {
    format!("{} is not {wanted}", brief(&answer.to_string(), 80))
}

pub fn judge_ship(game: &Game, round: u64, bot: &mut Bot) -> Verdict<UserMove> {
    let way = |answer: Value| {
        answer
            .as_str()
            .and_then(Direction::from_ship_word)
            .ok_or_else(|| unreadable(&answer, "one of the letters w a s d"))
    };
    let turn = if game.is_boxed_in() {
        Ok(UserMove::Pass)
    } else {
        bot(game.board(), round).and_then(way).map(UserMove::Go)
    };
    let Some((user_move, refusal)) =
        turn.as_ref().ok().and_then(|&chosen| Some((chosen, game.robots_face(chosen).err()?)))
    else {
        return Verdict::of(turn);
    };
    let offence = Offence {
        rule: Rule::Step,
        message: refusal.to_string(),
        board: *game.board(),
        round,
        user_move: None,
        commands: user_move.to_string(),
    };
    Verdict { turn: Err(refusal.to_string()), offence: Some(offence) }
}

pub fn judge_robots(game: &Game, user_move: UserMove, round: u64, bot: &mut Bot) -> Verdict<Vec<RobotStep>> {
    let Ok(Some(faced)) = game.robots_face(user_move) else { return Verdict::of(Ok(Vec::new())) };
    let answer = match bot(&faced, round) {
        Ok(answer) => answer,
        Err(why) => return Verdict::of(Err(why)),
    };
    let offence = |rule, message: String, turn: String, check: &str| Offence {
        rule,
        message,
        board: *game.board(),
        round,
        user_move: Some(user_move),
        commands: format!("{user_move} robots {turn}\n{check}"),
    };
    let illegal = |offence: Offence| Verdict { turn: Err(offence.message.clone()), offence: Some(offence) };
    let steps = if let Ok(written) = serde_json::from_value::<Vec<[[i64; 2]; 2]>>(answer.clone()) {
        let cell = |[row, col]: [i64; 2]| Coord::from_numbers(row, col).and_then(Cell::at);
        let Some(steps) =
            written.iter().map(|&[from, to]| Some(RobotStep { from: cell(from)?, to: cell(to)? })).collect()
        else {
            // The language has no negative cells.
            let spelled = written
                .iter()
                .map(|step| joined(step.map(|[row, col]| format!("{},{}", row.max(0), col.max(0))), ">"));
            return illegal(offence(
                Rule::Two,
                Foul::OffGrid.to_string(),
                joined(spelled, " "),
                "expect correct",
            ));
        };
        steps
    } else {
        let Some(rows) = rows_in(&answer) else {
            return Verdict::of(Err(unreadable(&answer, "a list of steps or a board")));
        };
        match fill_picture(&rows, None).map(|glyphs| steps_giving(&faced, &glyphs)) {
            Ok(Ok(steps)) => steps,
            Ok(Err(wrong)) => {
                return illegal(offence(
                    wrong.rule,
                    wrong.message,
                    spell_turn(&wrong.steps),
                    &format!("expect board {{ {} }}", rows.join(" ")),
                ));
            }
            Err(error) => {
                return Verdict::of(Err(format!("{} is no board: {error}", quoted(&rows.join(" ")))));
            }
        }
    };
    let offence = check_correct(&faced, &steps)
        .err()
        .map(|foul| offence(foul.rule(), foul.to_string(), spell_turn(&steps), "expect correct"));
    Verdict { turn: check_legal(&faced, &steps).map(|()| steps).map_err(|foul| foul.to_string()), offence }
}

/// A row may be a string, or a list of its glyphs.
fn rows_in(answer: &Value) -> Option<Vec<String>> {
    let row = |row: &Value| {
        row.as_str().map(String::from).or_else(|| row.as_array()?.iter().map(Value::as_str).collect())
    };
    answer.as_array()?.iter().map(row).collect()
}

impl Offence {
    pub fn objects(&self) -> usize {
        Cells::ALL.iter().filter(|&cell| self.board.glyph(cell) != Glyph::Empty).count()
    }

    pub fn script(&self) -> String {
        format!("{:#}\nstart\n{}\n", Action::Layout(Box::new(self.board)), self.commands)
    }

    /// Takes objects off the board for as long as the program breaks the same rule.
    pub fn shrunk(mut self, pairing: Pairing) -> Self {
        loop {
            let before = self.objects();
            for cell in Cells::ALL.iter() {
                self = self.without(cell, pairing).unwrap_or(self);
            }
            if self.objects() == before {
                return self;
            }
        }
    }

    fn without(&self, cell: Cell, pairing: Pairing) -> Option<Self> {
        let mut game = Game::with_layout(self.board);
        game.remove(cell).and_then(|_| game.start()).ok().filter(|_| game.outcome().is_none())?;
        let again = match (self.user_move, pairing.robots, pairing.ship) {
            (Some(user_move), Contestant::Program(start), _) => {
                judge_robots(&game, user_move, self.round, &mut start()).offence
            }
            (None, _, Contestant::Program(start)) => judge_ship(&game, self.round, &mut start()).offence,
            _ => None,
        };
        again.filter(|again| again.rule == self.rule)
    }
}
