//! Commands whose direction or kind is computed.

use super::answer::OwnedBody;
use super::{Run, Stop};
use crate::base::code::ErrorCode;
use crate::base::grid::Direction;
use crate::base::problem::Problem;
use crate::lang::{
    ComputedArgument, Expr, ExprKind, Pair, RobotSteps, ScriptValue, Stmt, StmtKind, Template, maze_ways,
    ship_way,
};
use crate::session::{Action, Flaw, Moves};
use crate::space::Kind;

/// What was found in place of a letter.
struct Wrong {
    shown: String,
    /// One word that a recording can hold, and that is a wrong letter there too.
    word: String,
    cause: Option<Problem>,
}

impl Wrong {
    fn value(value: &ScriptValue) -> Self {
        let text = value.as_text().filter(|text| !text.is_empty());
        let word = text.filter(|text| text.chars().all(|symbol| symbol.is_ascii_alphabetic())).unwrap_or("?");
        Self { shown: text.map_or_else(|| value.shown(), String::from), word: word.into(), cause: None }
    }
}

/// The items of a list, or else the value by itself.
fn items(value: &ScriptValue) -> &[ScriptValue] {
    value.as_list().unwrap_or(std::slice::from_ref(value))
}

impl Run<'_> {
    pub(super) fn computed_argument(&mut self, command: &ComputedArgument, stmt: &Stmt) -> Result<(), Stop> {
        let action = match command {
            ComputedArgument::Move(way, steps) => return self.computed_moves(way, steps.as_ref(), stmt),
            ComputedArgument::Place(kind, at) => {
                let known = |value: ScriptValue| {
                    value.as_text().and_then(Kind::from_word).ok_or_else(|| Wrong::value(&value))
                };
                let (kind, at) = (self.letters(kind)?.and_then(known), Pair::of(at.evaluate(self)?));
                match kind {
                    Ok(kind) => Template::Place(Ok(kind), at).resolve(self)?,
                    Err(wrong) => {
                        return self.refuse_letter(wrong, Flaw::Kind, |word| format!("place {word} {at}"));
                    }
                }
            }
            ComputedArgument::MazeMoves { is_single, ways, player } => {
                let moves = match self.maze_ways(ways)? {
                    Ok(directions) if *is_single && let [only] = directions[..] => Moves::One(only),
                    Ok(directions) => Moves::List(directions.into()),
                    Err(wrong) => {
                        return self
                            .refuse_letter(wrong, Flaw::MazeDirection, |word| format!("maze move {word}"));
                    }
                };
                self.maze_moves(moves, player.as_ref())?
            }
        };
        let effect = self.apply(action)?;
        self.answer(stmt, OwnedBody::Applied(effect))
    }

    /// Each move of a list is a command of its own.
    fn computed_moves(&mut self, way: &Expr, steps: Option<&RobotSteps>, stmt: &Stmt) -> Result<(), Stop> {
        let refuse = |run: &mut Self, wrong| {
            run.refuse_letter(wrong, Flaw::ShipDirection, |word| format!("move {word}"))
        };
        let value = match self.letters(way)? {
            Ok(value) => value,
            Err(wrong) => return refuse(self, wrong),
        };
        let ways = if steps.is_some() { std::slice::from_ref(&value) } else { items(&value) };
        for (index, way) in ways.iter().enumerate() {
            let kind = match (way.as_text().and_then(ship_way), steps) {
                (None, _) => return refuse(self, Wrong::value(way)),
                (Some(user_move), None) => StmtKind::Move { user_move, bare: false },
                (Some(user_move), Some(steps)) => Template::Dictated(user_move, steps.clone()).into(),
            };
            if index > 0 {
                self.step()?;
            }
            self.simple(&Stmt { span: stmt.span, kind })?;
        }
        if ways.is_empty() { self.done(stmt).map(drop) } else { Ok(()) }
    }

    fn maze_ways(&mut self, ways: &[Expr]) -> Result<Result<Vec<Direction>, Wrong>, Stop> {
        let mut directions = Vec::new();
        for way in ways {
            let value = match self.letters(way)? {
                Ok(value) => value,
                Err(wrong) => return Ok(Err(wrong)),
            };
            let is_wrong = |item: &&ScriptValue| {
                item.as_text().and_then(|word| maze_ways(word, &mut directions)).is_none()
            };
            if let Some(wrong) = items(&value).iter().find(is_wrong) {
                return Ok(Err(Wrong::value(wrong)));
            }
        }
        Ok(Ok(directions))
    }

    /// An unset variable, a wrong type or a wrong index is a wrong letter here, but not inside a procedure that is called.
    fn letters(&mut self, expr: &Expr) -> Result<Result<ScriptValue, Wrong>, Stop> {
        match expr.evaluate(self) {
            Err(Stop::Failed(cause)) if cause.code == ErrorCode::Syntax && cause.command.is_none() => {
                let word =
                    if matches!(expr.kind, ExprKind::Variable(_)) { expr.to_string() } else { "?".into() };
                Ok(Err(Wrong { shown: expr.to_string(), word, cause: Some(cause) }))
            }
            evaluated => evaluated.map(Ok),
        }
    }

    fn refuse_letter(
        &mut self,
        wrong: Wrong,
        flaw: fn(String) -> Flaw,
        command: impl Fn(&str) -> String,
    ) -> Result<(), Stop> {
        let action: Action = flaw(wrong.shown).in_command(command(&wrong.word));
        let Err(mut refusal) = self.apply(action) else { return Ok(()) };
        if let Some(cause) =
            wrong.cause.filter(|_| matches!(refusal.code, ErrorCode::BadDirection | ErrorCode::BadKind))
        {
            refusal.help =
                Some(cause.help.iter().fold(cause.message.clone(), |said, help| format!("{said}; {help}")));
        }
        Err(refusal.into())
    }
}
