//! The language, lessons and recordings for another program to run, wholly in memory.
//!
//! A script that nests as deep as the limits allow needs 64 MB of stack.
//!
//! ```
//! use gridplay::Seed;
//! use gridplay::embed::Sandbox;
//!
//! let mut sandbox = Sandbox::new(Seed(0));
//! sandbox.add_file("hall.emf", "1--g");
//! let output = sandbox.run("record game.replay.yaml; maze load hall.emf; maze r");
//! assert!(output.text().ends_with("Solved: player 1 wins.\n"));
//! assert_eq!(sandbox.run("expect maze winner 2").status(), 1);
//! assert_eq!(sandbox.replay("game.replay.yaml").json().lines().count(), 2);
//!
//! sandbox.add_file("lesson.grid", r#"maze load hall.emf; task "Go." goal maze solved solution { maze r }"#);
//! let (mut lesson, opening) = sandbox.lesson("lesson.grid");
//! assert!(opening.text().contains("Task: Go."));
//! assert!(lesson.feed("maze r").text().contains("Well done!"));
//! assert_eq!(lesson.prompt(), None);
//! ```

mod output;

use std::path::Path;
use std::rc::Rc;

use crate::base::rng::Seed;
use crate::base::source::Source;
use crate::files::MemoryFiles;
use crate::interp::{Interpreter, OnFailure, Run, Stop, Unwatched, play_back};
use crate::lang::load::Script;
use crate::lesson::{self, Course, LessonInput, Store};
use crate::recording::Replay;
use crate::session::Session;
pub use crate::view::Tone;
use crate::view::TranscriptItem;
pub use output::Output;

/// What messages call the text that is given to [`Sandbox::run`] or [`Lesson::feed`].
const INPUT_NAME: &str = "input";

/// A session whose scripts see only the files that were added to it, or that they wrote.
pub struct Sandbox {
    files: Rc<MemoryFiles>,
    interpreter: Interpreter,
}

impl Sandbox {
    /// An empty session, and no files.
    pub fn new(seed: Seed) -> Self {
        let files = Rc::new(MemoryFiles::default());
        Self {
            interpreter: Interpreter::new(seed, files.clone()),
            files,
        }
    }

    /// Adds a file, or replaces it.
    pub fn add_file(&mut self, path: impl AsRef<Path>, content: impl Into<Vec<u8>>) {
        self.files.insert(path.as_ref(), content.into());
    }

    /// What a file holds.
    pub fn file(&self, path: impl AsRef<Path>) -> Option<Vec<u8>> {
        self.files.bytes(path.as_ref())
    }

    /// Both games, as the scripts so far have left them.
    pub fn session(&self) -> &Session {
        self.interpreter.session()
    }

    /// Runs a script in this session, up to its first failure. One with a syntax error does not
    /// run.
    pub fn run(&mut self, script: &str) -> Output {
        let mut output = Output::default();
        match Source::within_limit(INPUT_NAME, script)
            .map_err(|problem| vec![problem])
            .and_then(Script::parse)
        {
            Ok(script) => {
                let result = Run::new(
                    &mut self.interpreter,
                    &mut output.collector(),
                    OnFailure::Stop,
                )
                .script(&script);
                output.fail(result.err().and_then(Stop::into_problem));
            }
            Err(problems) => output.fail(problems),
        }
        output
    }

    /// Plays a recording back and verifies it, in a session of its own.
    pub fn replay(&self, path: impl AsRef<Path>) -> Output {
        let mut output = Output::default();
        let replay = Replay::open(&*self.files, path.as_ref()).map_err(Stop::from);
        let result = replay.and_then(|mut replay| play_back(&mut replay, &mut output.collector()));
        output.fail(result.err().and_then(Stop::into_problem));
        output
    }

    /// Begins a lesson in a session of its own, and tells it up to its first task.
    pub fn lesson(&self, path: impl AsRef<Path>) -> (Lesson, Output) {
        match Script::load(&*self.files, path.as_ref()) {
            Ok(script) => {
                let mut lesson = Lesson(Some(Course::of_lessons(
                    vec![lesson::Lesson::own(script)],
                    self.files.clone(),
                    Rc::new(Store::in_memory()),
                )));
                let opening = lesson.step(|_| Vec::new());
                (lesson, opening)
            }
            Err(problems) => {
                let mut output = Output::default();
                output.fail(problems);
                (Lesson(None), output)
            }
        }
    }
}

/// A lesson that a learner is taking.
pub struct Lesson(Option<Course>);

impl Lesson {
    /// What to show before the learner's next input. None once the lesson is over.
    pub fn prompt(&self) -> Option<String> {
        self.0.as_ref()?.prompt()
    }

    /// Answers what the learner typed: commands, or `hint`, `solution`, `retry`, `skip` or `quit`.
    pub fn feed(&mut self, typed: &str) -> Output {
        self.step(|course| match Source::within_limit(INPUT_NAME, typed) {
            Ok(typed) => course.handle(LessonInput::typed(typed), &Unwatched),
            Err(problem) => vec![TranscriptItem::Problem(problem)],
        })
    }

    fn step(&mut self, step: impl FnOnce(&mut Course) -> Vec<TranscriptItem>) -> Output {
        let mut output = Output::default();
        if let Some(course) = &mut self.0 {
            output.say(step(course));
            output.say(course.read_on(&Unwatched).concat());
            output.fail(course.failure.take());
        }
        output
    }
}
