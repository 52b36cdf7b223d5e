//! Runs scripts, pipes and the REPL on the console.

use std::io::{IsTerminal, stdout};
use std::path::Path;
use std::rc::Rc;

use crate::base::budget::Interrupted;
use crate::base::problem::{Problem, Warning};
use crate::base::source::Source;
use crate::export::{self, AnnotatedSession};
use crate::files::{Guard, Replaces};
use crate::host::sessions::{recording_named, store_bindings};
use crate::host::storage::learner_store;
use crate::host::{Disk, random_seed};
use crate::interp::{
    Answer, Exporter, Frontend, Interpreter, OnFailure, Run, Stop, TerminalMode, Watcher,
};
use crate::lang::load::Script;
use crate::lesson::{Course, Lesson, PuzzleSeries};
use crate::recording::Autosave;
use crate::terminal::boards::Boards;
use crate::terminal::console::{Console, OutputFormat};
use crate::terminal::prompt::StdinReader;
use crate::terminal::screen::{self, Viewer};
use crate::terminal::tutorial::Tutor;
use crate::view::text::{self, Audience};
use crate::view::{StyledText, Tone};

/// The frontend that has both the console and the keyboard, and so can `play` and give the
/// `tutorial`.
pub struct Shell {
    pub console: Console,
    pub input: StdinReader,
    boards: Boards,
}

impl Shell {
    pub fn new(format: OutputFormat) -> Self {
        Self {
            console: Console::new(format),
            input: StdinReader::default(),
            boards: Boards::default(),
        }
    }

    /// Runs standard input statement by statement, answering each before it waits for more.
    pub fn run_pipe(
        &mut self,
        interpreter: &mut Interpreter,
        on_failure: OnFailure,
    ) -> Result<(), Stop> {
        self.input = StdinReader::piped();
        let mut steps = 0;
        loop {
            let result = match self.input.read("", &mut self.console) {
                Ok(Some(source)) => {
                    let mut run = Run::new(interpreter, self, on_failure);
                    run.steps = steps;
                    let result = run.run_despite_syntax_errors(source);
                    steps = run.steps;
                    result
                }
                Ok(None) => return Ok(()),
                Err(stop) => Err(stop),
            };
            match result {
                Err(Stop::Failed(problem)) if on_failure == OnFailure::KeepGoing => {
                    self.failure(problem)?
                }
                other => other?,
            }
        }
    }

    pub fn greet(&mut self, interpreter: &Interpreter) -> Result<(), Stop> {
        let mut text = StyledText::default();
        text.push(
            Tone::Strong,
            concat!("gridplay ", env!("CARGO_PKG_VERSION")),
        );
        text.line(
            Tone::Plain,
            format_args!(
                ", seed {}. Ctrl-D leaves. Try:",
                interpreter.session().seed().0
            ),
        );
        for (typed, description) in [
            (
                "new random; start",
                "a spaceship game; then move with w, a, s or d",
            ),
            ("maze new 11 21", "a maze; then move with u, d, l or r"),
            ("play", "full-screen, with keys and mouse"),
            ("tutorial", "short lessons; `help` lists the commands"),
        ] {
            text.show(Tone::Accent, format_args!("  {typed:<20}"));
            text.line(Tone::Plain, description);
        }
        self.console.styled_remark(&text)
    }

    /// The REPL. A failure ends only the input that it is in.
    pub fn repl(&mut self, interpreter: &mut Interpreter) -> Result<(), Stop> {
        let status = self.console.status;
        // Batch output echoes each command, which a redirected log of the session would otherwise
        // lack.
        self.console.audience = if stdout().is_terminal() {
            Audience::Interactive
        } else {
            Audience::Batch
        };
        loop {
            self.input.known = interpreter.known();
            let result = match self.input.read(
                &text::prompt(interpreter.session().games()),
                &mut self.console,
            ) {
                Ok(Some(source)) => self.run_typed(source, interpreter),
                Ok(None) => return Ok(()),
                Err(fatal @ Stop::Fatal(_)) => return Err(fatal),
                Err(stop) => Err(stop),
            };
            self.warnings(Vec::from_iter(
                store_bindings(interpreter).err().map(Warning::from),
            ));
            match result {
                Err(Stop::Quit | Stop::OutputClosed) => return Ok(()),
                _ => self.console.report_if_failed(result),
            }
            // A mistake at the prompt does not change the exit status.
            self.console.status = status;
        }
    }

    /// Steps through a recording or a script. The script may be somebody else's.
    pub fn view(&mut self, path: &Path, autosave: impl Fn() -> Autosave) -> Result<(), Stop> {
        screen::check_available()?;
        let files = Rc::new(Guard::new(Rc::new(Disk), path, Replaces::Nothing));
        let annotated =
            AnnotatedSession::of_file(path, files, None, |warning| self.warning(warning));
        let viewer = Viewer::new(self.console.ok_or_report(annotated)?, &export::title(path));
        self.console.flush()?;
        self.warnings(viewer.show(autosave)?);
        Ok(())
    }

    fn run_typed(&mut self, source: Source, interpreter: &mut Interpreter) -> Result<(), Stop> {
        let script = self.console.ok_or_report(Script::parse(source))?;
        let result = Run::new(interpreter, self, OnFailure::Stop).script(&script);
        result.and(self.boards.draw(&mut self.console))
    }
}

impl Watcher for Shell {
    fn is_interrupted(&self) -> bool {
        self.console.is_interrupted()
    }

    fn watch(&self) -> Result<(), Interrupted> {
        self.console.watch()
    }
}

impl Frontend for Shell {
    fn answer(&mut self, answer: &Answer) -> Result<(), Stop> {
        if self.console.audience == Audience::Interactive && !self.console.format.json {
            self.boards.answer(answer, &mut self.console)
        } else {
            self.console.answer(answer)
        }
    }

    fn wants_empty_answers(&self) -> bool {
        self.console.wants_empty_answers()
    }

    fn failure(&mut self, problem: Problem) -> Result<(), Stop> {
        self.console.failure(problem)
    }

    fn warning(&mut self, warning: Warning) {
        self.console.warning(warning);
    }

    fn enter_mode(
        &mut self,
        mode: TerminalMode,
        interpreter: &mut Interpreter,
    ) -> Result<(), Stop> {
        self.boards.draw(&mut self.console)?;
        self.console.flush()?;
        match mode {
            TerminalMode::Play => {
                self.warnings(screen::play(interpreter, None)?);
                self.console.show(interpreter.session().games())
            }
            // A game that is taken over there is not saved, or it would pass for the last session.
            TerminalMode::Replay(Some(path)) => {
                self.view(&recording_named(Some(&path))?, || Autosave::Off)
            }
            TerminalMode::Replay(None) => {
                let viewer = Viewer::new(
                    AnnotatedSession::of_journal(interpreter.journal().clone()),
                    "This session",
                );
                self.warnings(viewer.show(|| Autosave::Off)?);
                Ok(())
            }
            TerminalMode::Tutorial => {
                let lessons = self.console.ok_or_report(Lesson::built_in())?;
                let mut tutor = Tutor {
                    console: &mut self.console,
                    input: &mut self.input,
                };
                let mut course =
                    Course::of_lessons(lessons, Rc::clone(&interpreter.files), learner_store());
                if tutor.offer_to_resume(&mut course, true)? {
                    tutor.run_course(course)
                } else {
                    Ok(())
                }
            }
            TerminalMode::Puzzles(game) => {
                let series = PuzzleSeries::new(game.into(), random_seed(), false);
                let course =
                    Course::of_puzzles(series, Rc::clone(&interpreter.files), learner_store());
                Tutor {
                    console: &mut self.console,
                    input: &mut self.input,
                }
                .run_course(course)
            }
        }
    }

    fn wording(&self) -> Option<fn(&Answer) -> Vec<String>> {
        Some(text::sentences)
    }

    fn exporter(&self) -> Option<Exporter> {
        Some(export::of_session)
    }
}
