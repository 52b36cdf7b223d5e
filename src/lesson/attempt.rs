//! One try at a task: what the learner may do, and whether the goal is met.

use super::permission::Permission;
use super::runner::PreparedTask;
use crate::base::budget::Interrupted;
use crate::base::grid::Direction;
use crate::base::problem::{Problem, Warning};
use crate::base::source::Source;
use crate::base::words::{counted, joined};
use crate::interp::{Answer, Frontend, Intent, Interpreter, LessonRules, OnFailure, Run, Stop, Watcher};
use crate::lang::load::Script;
use crate::lang::push_maze_directions;
use crate::session::GameKind;
use crate::view::{Transcript, TranscriptItem, narrate};

pub enum Judgement {
    Undecided,
    Met,
    /// With what happened.
    Missed(String),
    Left,
}

/// The front end of a learner's commands.
pub struct LearnerFrontend<'a> {
    pub prepared: &'a PreparedTask,
    pub out: &'a mut Transcript,
    pub watcher: &'a dyn Watcher,
    pub has_searched: bool,
    pub refusals: Vec<String>,
}

impl LearnerFrontend<'_> {
    /// Runs what was typed, up to the statement that decides the try or fails. `is_lost` may know
    /// of a miss before the goal does.
    pub fn play(
        &mut self,
        typed: Source,
        session: &mut Interpreter,
        is_lost: &dyn Fn(&Interpreter) -> Option<String>,
    ) -> Judgement {
        let script = match Script::parse(as_meant(typed, session)) {
            Ok(script) => script,
            Err(problems) => {
                for problem in problems {
                    self.out.say(TranscriptItem::Problem(problem));
                }
                return Judgement::Undecided;
            }
        };
        let linked = session.link(&script);
        for statement in &script.statements {
            let result = Run::new(session, self, OnFailure::Stop)
                .run_statements(&linked, std::slice::from_ref(statement));
            let has_failed = result.is_err();
            match result.err() {
                Some(Stop::Quit) => return Judgement::Left,
                Some(Stop::Failed(problem) | Stop::Fatal(problem)) => {
                    self.out.say(TranscriptItem::Problem(problem))
                }
                _ => {}
            }
            match judge(self.prepared, session, self.watcher) {
                Judgement::Undecided if let Some(why) = is_lost(session) => return Judgement::Missed(why),
                Judgement::Undecided if !has_failed => {}
                judgement => return judgement,
            }
        }
        Judgement::Undecided
    }
}

/// In a maze, bare letters are the maze's moves, and `hint`, `show` and `solve` are about the maze.
fn as_meant(typed: Source, session: &Interpreter) -> Source {
    let games = session.session().games();
    let (text, mut ways) = (typed.text.trim().to_lowercase(), Vec::<Direction>::new());
    let mut words =
        text.split([',', ';', ' ']).filter(|word| !word.is_empty()).skip_while(|&word| word == "move");
    match games.maze_if(games.last_used) {
        Some(_) if ["hint", "show", "solve"].contains(&&*text) => typed.rewritten(format!("maze {text}")),
        Some(_) if words.all(|word| push_maze_directions(word, &mut ways).is_some()) => {
            typed.rewritten(joined(ways.iter().map(|way| format!("maze {}", way.maze_letter())), "; "))
        }
        _ => typed,
    }
}

pub fn moves_made(prepared: &PreparedTask, session: &Interpreter) -> usize {
    session.journal().moves_since(prepared.first_step())
}

pub fn judge(prepared: &PreparedTask, session: &Interpreter, watcher: &dyn Watcher) -> Judgement {
    let (moves, games) = (moves_made(prepared, session), session.session().games());
    // A goal that cannot be judged yet, as one about a maze before there is one, is not met.
    let is_met = prepared.task.is_met(session, &prepared.start, &mut Silent(watcher)).unwrap_or(false);
    let allowed = prepared.task.moves_allowed.unwrap_or(usize::MAX);
    let is_spent = moves >= allowed.max(1);
    // A solution may itself go on after the end of a game.
    let goes_on = [Permission::Replacing, Permission::Restarting]
        .iter()
        .any(|permission| prepared.permissions.contains(permission));
    let ending = narrate::status(games, games.last_used).1.filter(|_| moves > 0 && (is_spent || !goes_on));
    match ending {
        _ if is_met && moves <= allowed => Judgement::Met,
        _ if is_met => Judgement::Missed(format!(
            "That reaches the goal, but in {}, and the task allows {allowed}.",
            counted(moves, "move")
        )),
        Some(ending) if games.last_used == GameKind::Maze => {
            Judgement::Missed(format!("{ending} That is not the goal."))
        }
        Some(ending) if !is_spent || games.space.game.board().user().is_none() => {
            Judgement::Missed(format!("The game ended short of the goal. {ending}"))
        }
        _ if is_spent => {
            Judgement::Missed(format!("That did not do it within {}.", counted(allowed, "move")))
        }
        _ => Judgement::Undecided,
    }
}

struct Silent<'a>(&'a dyn Watcher);

impl Watcher for Silent<'_> {
    fn is_interrupted(&self) -> bool {
        self.0.is_interrupted()
    }
}

impl Frontend for Silent<'_> {}

impl Watcher for LearnerFrontend<'_> {
    fn is_interrupted(&self) -> bool {
        self.watcher.is_interrupted()
    }

    fn watch(&self) -> Result<(), Interrupted> {
        self.watcher.watch()
    }
}

impl Frontend for LearnerFrontend<'_> {
    fn answer(&mut self, answer: &Answer) -> Result<(), Stop> {
        self.out.answer(answer)
    }

    fn warning(&mut self, warning: Warning) {
        self.out.say(TranscriptItem::Warning(warning));
    }

    fn lesson_rules(&mut self) -> Option<&mut dyn LessonRules> {
        Some(self)
    }
}

impl LessonRules for LearnerFrontend<'_> {
    fn runs_tests(&self) -> bool {
        true
    }

    fn permit(&mut self, intent: Intent, interpreter: &Interpreter) -> Result<(), Problem> {
        self.has_searched |= matches!(intent, Intent::Search);
        let taken = Permission::taken_by(intent, interpreter, self.prepared.first_step());
        let Some(refusal) = taken
            .filter(|permission| !self.prepared.permissions.contains(permission))
            .map(Permission::refusal)
        else {
            return Ok(());
        };
        if !self.refusals.contains(&refusal.message) {
            self.refusals.push(refusal.message.clone());
        }
        Err(refusal)
    }
}
