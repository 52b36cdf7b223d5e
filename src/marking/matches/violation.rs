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

/// A turn in which a program broke a rule, with all that is needed to ask it for that turn again.
#[derive(Clone)]
pub struct Violation {
    pub rule: Rule,
    pub message: String,
    /// The board at the beginning of the round.
    board: Board,
    round: u64,
    /// The ship's move that the robots were replying to. `None` if it was the ship that broke the
    /// rule.
    user_move: Option<UserMove>,
    /// The script commands that reproduce the violation, to follow `start`.
    commands: String,
}

/// The judgement of one answer. A turn can be playable and still break rule 5 or 6.
pub struct Verdict<T> {
    /// The turn to play, or the reason why the program forfeits the game.
    pub turn: Result<T, String>,
    pub violation: Option<Violation>,
}

impl<T> Verdict<T> {
    fn without_violation(turn: Result<T, String>) -> Self {
        Self {
            turn,
            violation: None,
        }
    }
}

fn unreadable_message(answer: &Value, wanted: &str) -> String {
    format!("{} is not {wanted}", brief(&answer.to_string(), 80))
}

/// Asks the ship's program for a move, and judges it. A boxed-in ship passes without being asked.
pub fn judge_ship(game: &Game, round: u64, bot: &mut Bot) -> Verdict<UserMove> {
    let read_direction = |answer: Value| {
        answer
            .as_str()
            .and_then(Direction::from_ship_word)
            .ok_or_else(|| unreadable_message(&answer, "one of the letters w a s d"))
    };
    let turn = if game.is_boxed_in() {
        Ok(UserMove::Pass)
    } else {
        bot(game.board(), round)
            .and_then(read_direction)
            .map(UserMove::Go)
    };
    let Ok(user_move) = turn else {
        return Verdict::without_violation(turn);
    };
    let Err(refusal) = game.robots_face(user_move) else {
        return Verdict::without_violation(turn);
    };
    let violation = Violation {
        rule: Rule::Step,
        message: refusal.to_string(),
        board: *game.board(),
        round,
        user_move: None,
        commands: user_move.to_string(),
    };
    Verdict {
        turn: Err(refusal.to_string()),
        violation: Some(violation),
    }
}

/// Asks the robots' program for its reply to `user_move`, and judges it. The answer may be a list
/// of steps, or the board after the turn.
pub fn judge_robots(
    game: &Game,
    user_move: UserMove,
    round: u64,
    bot: &mut Bot,
) -> Verdict<Vec<RobotStep>> {
    let Ok(Some(faced)) = game.robots_face(user_move) else {
        return Verdict::without_violation(Ok(Vec::new()));
    };
    let answer = match bot(&faced, round) {
        Ok(answer) => answer,
        Err(why) => return Verdict::without_violation(Err(why)),
    };
    let written_steps = serde_json::from_value::<Vec<[[i64; 2]; 2]>>(answer.clone());
    let caveat = if written_steps.is_ok() {
        ""
    } else {
        "; the steps are inferred from the answered board"
    };
    let violation = |rule, message: String, turn: String, check: &str| Violation {
        rule,
        message: message + caveat,
        board: *game.board(),
        round,
        user_move: Some(user_move),
        commands: format!("{user_move} robots {turn}\n{check}"),
    };
    let illegal = |violation: Violation| Verdict {
        turn: Err(violation.message.clone()),
        violation: Some(violation),
    };
    let steps = if let Ok(written) = written_steps {
        let cell = |[row, col]: [i64; 2]| Coord::from_numbers(row, col).and_then(Cell::at);
        let Some(steps) = written
            .iter()
            .map(|&[from, to]| {
                Some(RobotStep {
                    from: cell(from)?,
                    to: cell(to)?,
                })
            })
            .collect()
        else {
            // A script cannot name a negative row or column, so those are written as 0, which is
            // off the grid too.
            let spelled = written.iter().map(|step| {
                joined(
                    step.map(|[row, col]| format!("{},{}", row.max(0), col.max(0))),
                    ">",
                )
            });
            return illegal(violation(
                Rule::Two,
                Foul::OffGrid.to_string(),
                joined(spelled, " "),
                "expect correct",
            ));
        };
        steps
    } else {
        let Some(rows) = rows_in(&answer) else {
            return Verdict::without_violation(Err(unreadable_message(
                &answer,
                "a list of steps or a board",
            )));
        };
        match fill_picture(&rows, None).map(|glyphs| steps_giving(&faced, &glyphs)) {
            Ok(Ok(steps)) => steps,
            Ok(Err(wrong)) => {
                return illegal(violation(
                    wrong.rule,
                    wrong.message,
                    spell_turn(&wrong.steps),
                    &format!("expect board {{ {} }}", rows.join(" ")),
                ));
            }
            Err(error) => {
                return Verdict::without_violation(Err(format!(
                    "{} is no board: {error}",
                    quoted(&rows.join(" "))
                )));
            }
        }
    };
    let violation = check_correct(&faced, &steps).err().map(|foul| {
        violation(
            foul.rule(),
            foul.to_string(),
            spell_turn(&steps),
            "expect correct",
        )
    });
    Verdict {
        turn: check_legal(&faced, &steps)
            .map(|()| steps)
            .map_err(|foul| foul.to_string()),
        violation,
    }
}

/// Reads an answer as the rows of a board. A row may be a string, or a list of its glyphs.
fn rows_in(answer: &Value) -> Option<Vec<String>> {
    let row = |row: &Value| {
        row.as_str()
            .map(String::from)
            .or_else(|| row.as_array()?.iter().map(Value::as_str).collect())
    };
    answer.as_array()?.iter().map(row).collect()
}

impl Violation {
    pub fn object_count(&self) -> usize {
        Cells::ALL
            .iter()
            .filter(|&cell| self.board.glyph(cell) != Glyph::Empty)
            .count()
    }

    pub fn script(&self) -> String {
        format!(
            "{:#}\nstart\n{}\n",
            Action::Layout(Box::new(self.board)),
            self.commands
        )
    }

    pub fn one_line_script(&self) -> String {
        let commands = self.commands.replace('\n', "; ");
        format!(
            "{}; start; {commands}",
            Action::Layout(Box::new(self.board))
        )
    }

    /// How a recording tells of it.
    pub fn note(&self) -> String {
        format!("A foul by the robots: {}.", self.message)
    }

    /// Takes objects off the board for as long as the program breaks the same rule.
    pub fn shrunk(mut self, pairing: Pairing) -> Self {
        loop {
            let before = self.object_count();
            for cell in Cells::ALL.iter() {
                self = self.without(cell, pairing).unwrap_or(self);
            }
            if self.object_count() == before {
                return self;
            }
        }
    }

    /// Asks a fresh program again with `cell` cleared. `None` unless it breaks the same rule.
    fn without(&self, cell: Cell, pairing: Pairing) -> Option<Self> {
        let mut game = Game::with_layout(self.board);
        game.remove(cell).ok()?;
        game.start().ok()?;
        if game.outcome().is_some() {
            return None;
        }
        let again = match (self.user_move, pairing.robots, pairing.ship) {
            (Some(user_move), Contestant::Program(start), _) => {
                judge_robots(&game, user_move, self.round, &mut start()).violation
            }
            (None, _, Contestant::Program(start)) => {
                judge_ship(&game, self.round, &mut start()).violation
            }
            _ => None,
        };
        again.filter(|again| again.rule == self.rule)
    }
}
