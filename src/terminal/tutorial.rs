//! Runs lessons, handing each `task` to the learner.

use crate::base::budget::Interrupted;
use crate::base::problem::{Problem, Warning};
use crate::base::rng::Seed;
use crate::base::source::Source;
use crate::base::words::{counted, joined};
use crate::interp::{Answer, Body, Frontend, Interpreter, OnFailure, Run, Stop};
use crate::lang::Task;
use crate::lang::load::Script;
use crate::session::{Action, Which};
use crate::space::Stage;
use crate::terminal::console::Console;
use crate::terminal::prompt::{Input, prompt_for};
use crate::view::text::Audience;
use crate::view::{Tone, help, printable};

const LESSONS: [(&str, &str); 6] = [
    ("Flying the ship", include_str!("../../scripts/lessons/1-flying.grid")),
    ("Robots", include_str!("../../scripts/lessons/2-robots.grid")),
    ("Luring a robot into a blast", include_str!("../../scripts/lessons/3-luring.grid")),
    ("The maze", include_str!("../../scripts/lessons/4-maze.grid")),
    ("Scripts", include_str!("../../scripts/lessons/5-scripts.grid")),
    ("Recording", include_str!("../../scripts/lessons/6-recording.grid")),
];

const WORDS: &str = "Type commands, or `hint`, `solution`, `retry`, `skip` or `quit`.";

pub fn built_in(console: &mut Console, input: &mut Input) -> Result<(), Stop> {
    teach(console, input, |tutor| {
        for (index, (title, text)) in LESSONS.into_iter().enumerate() {
            tutor.say(Tone::Accent, &format!("Lesson {} of {}: {title}", index + 1, LESSONS.len()))?;
            match Script::parse(Source::new(title, text, 1)) {
                Ok(lesson) => tutor.lesson(&lesson)?,
                Err(problems) => problems.into_iter().try_for_each(|problem| tutor.failure(problem))?,
            }
        }
        Ok(())
    })
}

/// A teacher's own lesson.
pub fn own(lesson: &Script, console: &mut Console, input: &mut Input) -> Result<(), Stop> {
    teach(console, input, |tutor| tutor.lesson(lesson))
}

fn teach(
    console: &mut Console,
    input: &mut Input,
    lessons: impl FnOnce(&mut Tutor) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let audience = console.audience;
    let mut tutor = Tutor { console, input, voice: Voice::Lesson, has_explained: false };
    let result = match lessons(&mut tutor) {
        Ok(()) => tutor.say(Tone::Good, "That is the end of the tutorial."),
        Err(Stop::Quit) => Ok(()),
        failed => failed,
    };
    console.audience = audience;
    result
}

/// Whose commands are running, and so how much of them is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Voice {
    /// The lesson's. Setting up is not shown.
    Lesson,
    /// A solution that the learner asked for.
    Solution,
    /// A solution that only brings the lesson to where its next part expects it.
    Unseen,
}

struct Tutor<'a> {
    console: &'a mut Console,
    input: &'a mut Input,
    voice: Voice,
    has_explained: bool,
}

/// How one try at a task ended.
enum Try {
    Met,
    Again(String),
    Skipped,
    GivenUp,
}

impl Tutor<'_> {
    fn lesson(&mut self, lesson: &Script) -> Result<(), Stop> {
        Run::new(&mut Interpreter::new(Seed::default()), self, OnFailure::Stop).script(lesson)
    }

    fn say(&mut self, tone: Tone, text: &str) -> Result<(), Stop> {
        let wrapped = textwrap::fill(&printable(text), help::WIDTH);
        self.console.remark(&format!("\n{}", self.console.palette.paint(tone, wrapped)))
    }

    /// The learner plays on a copy, so that no slip can spoil the rest of the lesson.
    fn one_try(
        &mut self,
        task: &Task,
        source: &Source,
        allowed: Option<usize>,
        mut copy: Interpreter,
    ) -> Result<Try, Stop> {
        let first_step = copy.journal().entries().len();
        self.console.audience = Audience::Player;
        self.console.show(copy.session().games())?;
        loop {
            let Some(typed) = self.input.read(&prompt_for(copy.session().games()), self.console)? else {
                return Err(Stop::Quit);
            };
            match (typed.text.trim().to_lowercase().as_str(), &task.hint) {
                ("retry", _) => return Ok(Try::Again("Once more, from the start.".into())),
                ("skip", _) => return Ok(Try::Skipped),
                ("solution", _) => return Ok(Try::GivenUp),
                ("hint", Some(hint)) => self.say(Tone::Caution, hint)?,
                _ => {
                    let judge = |copy: &mut Interpreter, console: &mut Console| {
                        verdict(task, source, allowed, first_step, copy, console)
                    };
                    if let Some(end) = self.run_typed(typed, &mut copy, judge)? {
                        return Ok(end);
                    }
                }
            }
        }
    }

    fn run_typed(
        &mut self,
        typed: Source,
        copy: &mut Interpreter,
        judge: impl Fn(&mut Interpreter, &mut Console) -> Option<Try>,
    ) -> Result<Option<Try>, Stop> {
        let status = self.console.status;
        let mut end = None;
        match Script::parse(typed) {
            Err(problems) => problems.into_iter().for_each(|problem| self.console.report(problem)),
            Ok(script) => {
                for stmt in script.statements.chunks(1) {
                    let result = Run::new(copy, self.console, OnFailure::Stop).block(stmt, &script.source);
                    if matches!(result, Err(Stop::Quit)) {
                        return Err(Stop::Quit);
                    }
                    let went_well = self.console.conclude(result);
                    end = judge(copy, self.console);
                    if end.is_some() || !went_well {
                        break;
                    }
                }
            }
        }
        // A learner's slip is no failure of the lesson.
        self.console.status = status;
        Ok(end)
    }
}

fn verdict(
    task: &Task,
    source: &Source,
    allowed: Option<usize>,
    first_step: usize,
    copy: &mut Interpreter,
    console: &mut Console,
) -> Option<Try> {
    let moves = copy.journal().moves_since(first_step);
    // A goal that cannot be judged yet, as one about a maze before there is one, is not met.
    let is_met = copy.holds(&task.goal, source, console).unwrap_or(false);
    let games = copy.session().games();
    match allowed {
        _ if is_met && allowed.is_none_or(|allowed| moves <= allowed) => Some(Try::Met),
        Some(allowed) if moves >= allowed.max(1) => {
            Some(Try::Again(format!("That did not do it within {}. Try again.", counted(allowed, "move"))))
        }
        _ if moves > 0 && games.last_used == Which::Space && games.space.game.stage() == Stage::End => {
            Some(Try::Again("The game ended short of the goal. Try again.".into()))
        }
        _ => None,
    }
}

impl Frontend for Tutor<'_> {
    fn answer(&mut self, answer: &Answer) -> Result<(), Stop> {
        match (&answer.body, self.voice) {
            (_, Voice::Unseen) => Ok(()),
            (Body::Applied(Action::Note(text), _), _) => self.say(Tone::Plain, text),
            (Body::Applied(action, _), Voice::Lesson)
                if !matches!(action, Action::Round(..) | Action::MazeMoves(..)) =>
            {
                Ok(())
            }
            _ => {
                self.console.audience = Audience::Reader;
                self.console.answer(answer)
            }
        }
    }

    fn failure(&mut self, problem: Problem) -> Result<(), Stop> {
        self.console.failure(problem)
    }

    fn warning(&mut self, warning: Warning) {
        self.console.warning(warning);
    }

    fn watch(&self) -> Result<(), Interrupted> {
        self.console.watch()
    }

    fn task(&mut self, task: &Task, source: &Source, interpreter: &Interpreter) -> Result<(), Stop> {
        let allowed = interpreter.moves_allowed(task, source)?;
        let limit = allowed.map(|allowed| format!(" ({} at most)", counted(allowed, "move")));
        self.say(Tone::Strong, &format!("Task: {}{}", task.text, limit.unwrap_or_default()))?;
        if !std::mem::replace(&mut self.has_explained, true) {
            self.console.remark(&self.console.palette.paint(Tone::Faint, WORDS))?;
        }
        self.voice = Voice::Unseen;
        loop {
            match self.one_try(task, source, allowed, interpreter.checkpoint())? {
                Try::Again(why) => self.say(Tone::Caution, &why)?,
                Try::Met => return self.say(Tone::Good, "Well done!"),
                Try::Skipped => return Ok(()),
                Try::GivenUp => {
                    self.voice = Voice::Solution;
                    return self.say(Tone::Strong, &format!("A solution: {}", joined(&task.solution, "; ")));
                }
            }
        }
    }

    fn task_solved(&mut self, _: &Interpreter) {
        self.voice = Voice::Lesson;
    }
}
