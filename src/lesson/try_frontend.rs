//! Runs a learner's commands in a try: refuses what the task forbids, and has the try judged after
//! every step.

use super::hand_in::TryStep;
use super::judge::{Verdict, verdict};
use super::prepare::PreparedTask;
use super::try_writer::TryWriter;
use crate::base::budget::Interrupted;
use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::grid::Direction;
use crate::base::problem::{Problem, Warning};
use crate::base::source::Source;
use crate::base::words::joined;
use crate::interp::{
    Answer, Frontend, Intent, Interpreter, LessonRules, OnFailure, Run, Stop, TerminalMode, Watcher,
};
use crate::lang::load::Script;
use crate::lang::push_maze_directions;
use crate::recording::SessionLog;
use crate::session::StepRole;
use crate::view::{Transcript, TranscriptItem};

/// Says why a try can no longer succeed, although it has moves left. Only puzzles can know that.
pub type LostCheck = fn(&PreparedTask, &Interpreter, &dyn Watcher) -> Option<String>;

/// The front end of the commands that a learner has typed at one prompt.
pub struct TryFrontend<'a> {
    task: &'a PreparedTask,
    writer: &'a mut TryWriter,
    out: &'a mut Transcript,
    watcher: &'a dyn Watcher,
    pub why_lost: Option<LostCheck>,
    /// Whether the rest of a statement is dropped once one of its steps has decided the try.
    pub judges_each_step: bool,
    pub verdict: Verdict,
    pub has_searched: bool,
    pub has_quit: bool,
    has_undrawn_step: bool,
    /// The last refusal that was noted in the try. A loop can be refused the same thing without
    /// end.
    last_refusal: Option<String>,
}

impl<'a> TryFrontend<'a> {
    pub fn new(
        task: &'a PreparedTask,
        writer: &'a mut TryWriter,
        out: &'a mut Transcript,
        watcher: &'a dyn Watcher,
    ) -> Self {
        Self {
            task,
            writer,
            out,
            watcher,
            why_lost: None,
            judges_each_step: true,
            verdict: Verdict::Undecided,
            has_searched: false,
            has_quit: false,
            has_undrawn_step: false,
            last_refusal: None,
        }
    }

    /// Runs what was typed, until a step decides the try or a statement fails.
    pub fn play(&mut self, typed: Source, interpreter: &mut Interpreter) {
        let script = match Script::parse(with_maze_shorthand_expanded(typed, interpreter)) {
            Ok(script) => script,
            Err(problems) => {
                for problem in problems {
                    self.out.say(TranscriptItem::Problem(problem));
                }
                return;
            }
        };
        let linked = interpreter.link(&script);
        for statement in &script.statements {
            let steps_before = interpreter.journal().entries().len();
            let result = Run::new(interpreter, self, OnFailure::Stop)
                .run_statements(&linked, std::slice::from_ref(statement));
            let has_failed = result.is_err();
            match result {
                Err(Stop::Quit) => self.has_quit = true,
                Err(Stop::Fatal(problem))
                    if problem.code() == ErrorCode::Interrupted && self.is_decided() =>
                {
                    // `autoplay` tells its moves only at its end, so the board may not have been
                    // drawn yet.
                    if self.has_undrawn_step {
                        self.out.board(interpreter.session().games());
                    }
                }
                Err(Stop::Failed(problem) | Stop::Fatal(problem)) => {
                    self.out.say(TranscriptItem::Problem(problem))
                }
                Ok(()) | Err(Stop::Reported | Stop::OutputClosed) => {}
            }
            // A statement without a step is judged too, for a goal that holds from the start.
            if !self.has_quit
                && (interpreter.journal().entries().len() == steps_before || !self.judges_each_step)
            {
                self.judge(interpreter);
            }
            if has_failed || self.is_decided() {
                return;
            }
        }
    }

    fn is_decided(&self) -> bool {
        self.verdict != Verdict::Undecided
    }

    fn judge(&mut self, interpreter: &Interpreter) {
        self.verdict = verdict(self.task, interpreter, self.watcher);
        if !self.is_decided()
            && let Some(why) = self
                .why_lost
                .and_then(|why_lost| why_lost(self.task, interpreter, self.watcher))
        {
            self.verdict = Verdict::Missed(why);
        }
    }
}

/// In a maze, bare letters are the maze's moves, and `hint`, `show` and `solve` are about the maze.
fn with_maze_shorthand_expanded(typed: Source, interpreter: &Interpreter) -> Source {
    let games = interpreter.session().games();
    if games.maze_if(games.last_used).is_none() {
        return typed;
    }
    let text = typed.text.trim().to_lowercase();
    if ["hint", "show", "solve"].contains(&&*text) {
        return typed.rewritten(format!("maze {text}"));
    }
    let mut directions = Vec::<Direction>::new();
    let mut words = text
        .split([',', ';', ' '])
        .filter(|word| !word.is_empty())
        .skip_while(|&word| word == "move");
    if words.all(|word| push_maze_directions(word, &mut directions).is_some()) {
        typed.rewritten(joined(
            directions
                .iter()
                .map(|direction| format!("maze {}", direction.maze_letter())),
            "; ",
        ))
    } else {
        typed
    }
}

impl Watcher for TryFrontend<'_> {
    /// The step that decides a try interrupts the loop or the list that it is part of.
    fn is_interrupted(&self) -> bool {
        self.is_decided() || self.watcher.is_interrupted()
    }

    fn watch(&self) -> Result<(), Interrupted> {
        self.watcher.watch()
    }
}

impl Frontend for TryFrontend<'_> {
    fn answer(&mut self, answer: &Answer) -> Result<(), Stop> {
        self.has_undrawn_step = false;
        self.out.answer(answer)
    }

    fn warning(&mut self, warning: Warning) {
        self.out.say(TranscriptItem::Warning(warning));
    }

    fn enter_mode(&mut self, _: TerminalMode, _: &mut Interpreter) -> Result<(), Stop> {
        Err(Problem::new(
            Cause::Unavailable,
            "this command cannot be used during a task",
        )
        .with_help("`quit` leaves the lesson or the puzzles")
        .into())
    }

    fn lesson_rules(&mut self) -> Option<&mut dyn LessonRules> {
        Some(self)
    }
}

impl LessonRules for TryFrontend<'_> {
    fn permit(&mut self, intent: Intent, interpreter: &Interpreter) -> Result<(), Problem> {
        // An argument such as `f()` can decide the try before the command that it belongs to has
        // run.
        if self.is_decided() {
            return Err(Interrupted.into());
        }
        if matches!(intent, Intent::Search) && !self.has_searched {
            self.has_searched = true;
            self.writer
                .add(TryStep::note(StepRole::Help, "Asked the solver."));
        }
        let Some(permission) = self.task.forbids(intent, interpreter) else {
            return Ok(());
        };
        let refusal = permission.refusal();
        if self.last_refusal.as_ref() != Some(&refusal.message) && self.writer.has_room() {
            self.writer.add(TryStep::note(
                StepRole::Refusal,
                &format!("Refused: {}.", refusal.message),
            ));
            self.last_refusal = Some(refusal.message.clone());
        }
        Err(refusal)
    }

    fn after_step(&mut self, interpreter: &Interpreter) {
        let Some(entry) = interpreter.journal().last().filter(|_| !self.is_decided()) else {
            return;
        };
        self.writer.add(TryStep {
            role: StepRole::Play,
            action: entry.action.clone(),
            is_generated: entry.generated,
        });
        self.has_undrawn_step = true;
        if self.judges_each_step {
            self.judge(interpreter);
        }
    }

    fn recorded_session(&mut self) -> Option<&mut SessionLog> {
        Some(&mut self.writer.visit_log)
    }

    fn runs_tests(&self) -> bool {
        true
    }
}
