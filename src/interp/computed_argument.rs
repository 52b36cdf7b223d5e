//! Commands whose direction or kind is computed.

use super::answer::OwnedBody;
use super::{Run, Stop};
use crate::base::code::ErrorCode;
use crate::base::grid::Direction;
use crate::base::problem::Problem;
use crate::lang::{
    ComputedArgument, Expr, ExprKind, Pair, RobotSteps, ScriptValue, Stmt, StmtKind, Template,
    parse_user_move, push_maze_directions,
};
use crate::session::{Action, Flaw, Moves};
use crate::space::Kind;

/// A computed value that is not a valid letter for a direction or a kind.
struct BadLetter {
    /// The value as the error message shows it.
    shown: String,
    /// What a recording writes for the value: one word that is refused in the same way when it is
    /// replayed.
    word: String,
    /// Why the expression could not be evaluated, if that is what is wrong.
    cause: Option<Problem>,
}

impl BadLetter {
    fn from_value(value: &ScriptValue) -> Self {
        let text = value.as_text().filter(|text| !text.is_empty());
        let word = text
            .filter(|text| text.chars().all(|symbol| symbol.is_ascii_alphabetic()))
            .unwrap_or("?");
        Self {
            shown: text.map_or_else(|| value.shown(), String::from),
            word: word.into(),
            cause: None,
        }
    }
}

/// The items of a list, or else the value by itself.
fn items(value: &ScriptValue) -> &[ScriptValue] {
    value.as_list().unwrap_or(std::slice::from_ref(value))
}

impl Run<'_> {
    pub(super) fn computed_argument(
        &mut self,
        command: &ComputedArgument,
        stmt: &Stmt,
    ) -> Result<(), Stop> {
        let action = match command {
            ComputedArgument::Move(way, steps) => {
                return self.computed_moves(way, steps.as_ref(), stmt);
            }
            ComputedArgument::Place(kind, at) => {
                let parse_kind = |value: ScriptValue| {
                    value
                        .as_text()
                        .and_then(Kind::from_word)
                        .ok_or_else(|| BadLetter::from_value(&value))
                };
                let kind = self.evaluate_letters(kind)?.and_then(parse_kind);
                let at = Pair::of(at.evaluate(self)?);
                match kind {
                    Ok(kind) => Template::Place(Ok(kind), at).resolve(self)?,
                    Err(bad_letter) => {
                        return self.refuse_letter(bad_letter, Flaw::Kind, |word| {
                            format!("place {word} {at}")
                        });
                    }
                }
            }
            ComputedArgument::MazeMoves {
                is_single,
                ways,
                player,
            } => {
                let moves = match self.maze_directions(ways)? {
                    Ok(directions) if *is_single && let [only] = directions[..] => Moves::One(only),
                    Ok(directions) => Moves::List(directions.into()),
                    Err(bad_letter) => {
                        return self.refuse_letter(bad_letter, Flaw::MazeDirection, |word| {
                            format!("maze move {word}")
                        });
                    }
                };
                self.maze_moves(moves, player.as_ref())?
            }
        };
        let effect = self.apply(action)?;
        self.answer(stmt, OwnedBody::Applied(effect))
    }

    /// Runs `move` with a computed direction, or list of directions. Each move of a list is
    /// answered, and counted as a step, separately.
    fn computed_moves(
        &mut self,
        way: &Expr,
        steps: Option<&RobotSteps>,
        stmt: &Stmt,
    ) -> Result<(), Stop> {
        let refuse = |run: &mut Self, bad_letter| {
            run.refuse_letter(bad_letter, Flaw::ShipDirection, |word| {
                format!("move {word}")
            })
        };
        let value = match self.evaluate_letters(way)? {
            Ok(value) => value,
            Err(bad_letter) => return refuse(self, bad_letter),
        };
        let ways = if steps.is_some() {
            std::slice::from_ref(&value)
        } else {
            items(&value)
        };
        for (index, way) in ways.iter().enumerate() {
            let kind = match (way.as_text().and_then(parse_user_move), steps) {
                (None, _) => return refuse(self, BadLetter::from_value(way)),
                (Some(user_move), None) => StmtKind::Move {
                    user_move,
                    bare: false,
                },
                (Some(user_move), Some(steps)) => {
                    Template::Dictated(user_move, steps.clone()).into()
                }
            };
            if index > 0 {
                self.count_step()?;
            }
            self.simple_statement(&Stmt {
                span: stmt.span,
                kind,
            })?;
        }
        if ways.is_empty() {
            self.answer_done(stmt).map(drop)
        } else {
            Ok(())
        }
    }

    fn maze_directions(
        &mut self,
        ways: &[Expr],
    ) -> Result<Result<Vec<Direction>, BadLetter>, Stop> {
        let mut directions = Vec::new();
        for way in ways {
            let value = match self.evaluate_letters(way)? {
                Ok(value) => value,
                Err(bad_letter) => return Ok(Err(bad_letter)),
            };
            for item in items(&value) {
                let parsed = item
                    .as_text()
                    .and_then(|word| push_maze_directions(word, &mut directions));
                if parsed.is_none() {
                    return Ok(Err(BadLetter::from_value(item)));
                }
            }
        }
        Ok(Ok(directions))
    }

    /// Evaluates an expression that should give a letter or a list of letters. An unset variable, a
    /// wrong type or a wrong index counts as a bad letter, unless it happens inside a procedure
    /// that the expression calls.
    fn evaluate_letters(&mut self, expr: &Expr) -> Result<Result<ScriptValue, BadLetter>, Stop> {
        match expr.evaluate(self) {
            Err(Stop::Failed(cause))
                if cause.code() == ErrorCode::Syntax && cause.command.is_none() =>
            {
                let word = if matches!(expr.kind, ExprKind::Variable(_)) {
                    expr.to_string()
                } else {
                    "?".into()
                };
                Ok(Err(BadLetter {
                    shown: expr.to_string(),
                    word,
                    cause: Some(cause),
                }))
            }
            evaluated => evaluated.map(Ok),
        }
    }

    /// Applies the command as an invalid action, so that its refusal is recorded like that of a
    /// typed bad letter. `command` spells the command for a given word.
    fn refuse_letter(
        &mut self,
        bad_letter: BadLetter,
        flaw: fn(String) -> Flaw,
        command: impl Fn(&str) -> String,
    ) -> Result<(), Stop> {
        let action: Action = flaw(bad_letter.shown).in_command(command(&bad_letter.word));
        let Err(mut refusal) = self.apply(action) else {
            return Ok(());
        };
        if let Some(cause) = bad_letter.cause
            && matches!(refusal.code(), ErrorCode::BadDirection | ErrorCode::BadKind)
        {
            refusal.help = Some(match &cause.help {
                Some(help) => format!("{}; {help}", cause.message),
                None => cause.message.clone(),
            });
        }
        Err(refusal.into())
    }
}
