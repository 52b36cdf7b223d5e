//! A `.grid` script as a player.

use std::rc::Rc;

use serde_json::Value;

use crate::base::code::ErrorCode;
use crate::base::limits::BOT_STEPS;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::files::Files;
use crate::interp::{
    Frontend, Intent, Interpreter, LessonRules, LinkedProcedure, OnFailure, Run, Stop, Watcher,
};
use crate::lang::ScriptValue;
use crate::lang::load::Script;
use crate::space::{Board, Game};

/// A script whose statements have run, and whose procedure can now be asked for turns.
pub struct ScriptBot {
    interpreter: Interpreter,
    procedure: Rc<LinkedProcedure>,
}

impl ScriptBot {
    /// Runs the script in a scratch session. It has to define the procedure `name`.
    pub fn new(
        script: &Script,
        name: &str,
        seed: Seed,
        files: Rc<dyn Files>,
        clock: &dyn Watcher,
    ) -> Result<Self, Problem> {
        let mut interpreter = Interpreter::new(seed, files);
        interpreter.max_steps = BOT_STEPS;
        let result = Run::new(
            &mut interpreter,
            &mut Restrictions {
                may_play: true,
                clock,
            },
            OnFailure::Stop,
        )
        .script(script);
        if let Some(problem) = result.err().and_then(Stop::into_problem) {
            return Err(in_match(problem));
        }
        match interpreter.bindings.procedure(name).filter(|defined| defined.procedure.parameters == 0) {
            Some(procedure) => Ok(Self { interpreter, procedure }),
            None => Err(Problem::new(
                ErrorCode::Syntax,
                format!("{} has no `def {name}()`", script.source.name),
            )
            .with_help(
                "the ship is `def choose()`, and the robots are `def steps()`; neither has parameters",
            )),
        }
    }

    /// The procedure's answer in this position, or why it gave none.
    pub fn answer(
        &mut self,
        board: &Board,
        round: u64,
        clock: &dyn Watcher,
    ) -> Result<Value, String> {
        self.interpreter.look_at(Game::in_play(*board, round));
        let mut restrictions = Restrictions {
            may_play: false,
            clock,
        };
        let result = Run::new(&mut self.interpreter, &mut restrictions, OnFailure::Stop)
            .call_defined(&self.procedure);
        match result.map_err(Stop::into_problem) {
            Ok(Some(value)) => Ok(as_json(&value)),
            Ok(None) | Err(None) => Err(format!(
                "`{}` ended without returning a value",
                self.procedure.procedure.signature()
            )),
            Err(Some(problem)) => {
                let problem = in_match(problem);
                let place = problem
                    .place
                    .as_ref()
                    .map(|place| format!("{}:{}: ", place.file, place.line));
                Err(place.unwrap_or_default() + &problem.message)
            }
        }
    }
}

/// Rewords a problem whose usual advice does not hold in a match.
fn in_match(mut problem: Problem) -> Problem {
    if problem.code() == ErrorCode::Interrupted {
        problem.cause = ErrorCode::Limit.into();
        problem.message = "it took longer than `--timeout` allows".into();
    }
    problem.drop_shell_help();
    problem
}

fn as_json(value: &ScriptValue) -> Value {
    match value {
        ScriptValue::Number(number) => (*number).into(),
        ScriptValue::Map(_) => value.to_string().into(),
        ScriptValue::Text(_) => value.as_text().into(),
        ScriptValue::List(_) => value.as_list().into_iter().flatten().map(as_json).collect(),
    }
}

/// The front end of a player. It shows no output and runs no `test` block.
struct Restrictions<'a> {
    /// Whether the games may be changed, as they may in the scratch session.
    may_play: bool,
    /// Interrupts the run when its time is up.
    clock: &'a dyn Watcher,
}

impl Watcher for Restrictions<'_> {
    fn is_interrupted(&self) -> bool {
        self.clock.is_interrupted()
    }
}

impl Frontend for Restrictions<'_> {
    fn lesson_rules(&mut self) -> Option<&mut dyn LessonRules> {
        Some(self)
    }
}

impl LessonRules for Restrictions<'_> {
    fn permit(&mut self, intent: Intent, _: &Interpreter) -> Result<(), Problem> {
        let refusal = match intent {
            Intent::Write => "a player in a match cannot write files",
            Intent::Act(_) | Intent::Move(_) | Intent::Autoplay if !self.may_play => {
                "a player in a match cannot change the game, and has to `return` its turn; `suppose` looks ahead"
            }
            Intent::Act(_) | Intent::Move(_) | Intent::Autoplay | Intent::Search => return Ok(()),
        };
        Err(Problem::new(ErrorCode::NotAllowed, refusal))
    }
}
