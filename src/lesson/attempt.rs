//! One try at a task.

use super::telling::Exercise;
use crate::base::budget::Interrupted;
use crate::base::problem::Warning;
use crate::base::source::Source;
use crate::base::words::counted;
use crate::interp::{Answer, Frontend, Interpreter, OnFailure, Run, Stop, Watcher};
use crate::lang::load::Script;
use crate::session::{Action, Which};
use crate::space::Stage;
use crate::view::text::{self, Audience};
use crate::view::{Said, Transcript};

pub enum Judgement {
    Undecided,
    Met,
    /// With what to tell the learner.
    Missed(String),
    Left,
}

pub struct Attempt {
    pub exercise: Box<Exercise>,
    /// The learner's own copy of the session.
    pub session: Interpreter,
}

impl Attempt {
    pub fn new(exercise: Box<Exercise>, mut scribe: Box<Interpreter>, out: &mut Transcript) -> Self {
        for action in restaging(&exercise.start, &scribe) {
            let entered = scribe.enter(action, false, &mut |warning| out.said.push(Said::Warning(warning)));
            out.said.extend(entered.err().map(Said::Problem));
        }
        let mut session = exercise.start.checkpoint();
        session.scribe = Some(scribe);
        Self { session, exercise }
    }

    /// Runs what was typed, up to the statement that decides the try or fails.
    pub fn play(&mut self, typed: Source, out: &mut Transcript, watcher: &dyn Watcher) -> Judgement {
        let script = match Script::parse(typed) {
            Ok(script) => script,
            Err(problems) => {
                out.said.extend(problems.into_iter().map(Said::Problem));
                return Judgement::Undecided;
            }
        };
        let mut learner = Learner { out, watcher };
        let unit = self.session.link(&script);
        for statement in script.statements.chunks(1) {
            let result = Run::new(&mut self.session, &mut learner, OnFailure::Stop).part(&unit, statement);
            let has_failed = result.is_err();
            match result {
                Err(Stop::Quit) => return Judgement::Left,
                _ => learner.out.said.extend(result.err().and_then(Stop::into_problem).map(Said::Problem)),
            }
            match self.judge(&mut learner) {
                Judgement::Undecided if !has_failed => {}
                judgement => return judgement,
            }
        }
        Judgement::Undecided
    }

    fn judge(&mut self, learner: &mut Learner) -> Judgement {
        let Exercise { task, start, .. } = &*self.exercise;
        let moves = self.session.journal().moves_since(start.journal().entries().len());
        // A goal that cannot be judged yet, as one about a maze before there is one, is not met.
        let is_met = task.is_met(&self.session, start, learner).unwrap_or(false);
        let games = self.session.session().games();
        let moves_allowed = task.moves_allowed;
        match moves_allowed {
            _ if is_met && moves_allowed.is_none_or(|allowed| moves <= allowed) => Judgement::Met,
            Some(allowed) if moves >= allowed.max(1) => Judgement::Missed(format!(
                "That did not do it within {}. Try again.",
                counted(allowed, "move")
            )),
            _ if moves > 0 && games.last_used == Which::Space && games.space.game.stage() == Stage::End => {
                Judgement::Missed("The game ended short of the goal. Try again.".into())
            }
            _ => Judgement::Undecided,
        }
    }
}

/// The steps that bring the learner's one long session to where a task begins.
fn restaging(start: &Interpreter, scribe: &Interpreter) -> Vec<Action> {
    let (wanted, present) = (start.session(), scribe.session());
    let mut actions = vec![Action::New];
    actions.extend((wanted.seed() != present.seed()).then(|| Action::Seed(wanted.seed())));
    actions.extend((wanted.strategy() != present.strategy()).then(|| Action::Strategy(wanted.strategy())));
    let played: Vec<Action> = start.journal().last_played().map(|(_, action)| action.clone()).collect();
    actions.extend(played.into_iter().rev());
    actions
}

struct Learner<'a> {
    out: &'a mut Transcript,
    watcher: &'a dyn Watcher,
}

impl Watcher for Learner<'_> {
    fn is_interrupted(&self) -> bool {
        self.watcher.is_interrupted()
    }

    fn watch(&self) -> Result<(), Interrupted> {
        self.watcher.watch()
    }
}

impl Frontend for Learner<'_> {
    fn answer(&mut self, answer: &Answer) -> Result<(), Stop> {
        self.out.text(text::answer_alone(answer, Audience::Player));
        self.out.check_size()
    }

    fn warning(&mut self, warning: Warning) {
        self.out.said.push(Said::Warning(warning));
    }
}
