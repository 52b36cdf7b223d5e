//! Standard output and standard error, and the exit status that follows from what was shown.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};

use ratatui::crossterm::cursor::MoveTo;
use ratatui::crossterm::execute;
use ratatui::crossterm::terminal::{self, Clear, ClearType};

use super::colour::Palette;
use super::progress::Spinner;
use super::prompt::is_dumb;
use super::signals;
use crate::base::budget::Interrupted;
use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::problem::{Problem, Warning};
use crate::host::streams::{err, out};
use crate::interp::{Answer, Body, Frontend, Stop, Watcher};
use crate::session::Games;
use crate::view::text::Audience;
use crate::view::{StyledText, Tone, diagnostic, json, text};

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct OutputFormat {
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    /// Print only errors and what `print` says
    #[arg(short, long)]
    pub quiet: bool,
}

/// The number of failures that are shown in full. Later ones get one line each, which keeps a long
/// run fast.
const FAILURES_IN_FULL: usize = 100;

/// The frontend that prints answers to standard output and diagnostics to standard error. Each
/// stream is flushed before the other is written, so that output stays in order when both go to one
/// place.
pub struct Console {
    stderr_is_terminal: bool,
    has_unflushed_errors: bool,
    failures: usize,
    pub format: OutputFormat,
    /// The script that is running, if it is one of several.
    pub script: Option<String>,
    pub audience: Audience,
    pub palette: Palette,
    error_palette: Palette,
    /// Reused to format each answer, to save an allocation.
    answer_buffer: StyledText,
    spinner: Spinner,
    /// Whether a write to standard output has failed, so that `finish` does not report it again.
    has_lost_output: bool,
    /// Whether the work goes on when nobody reads the output any more, because it has files to
    /// write.
    pub outlasts_reader: bool,
    /// The exit status: the highest that any failure so far has called for.
    pub status: u8,
}

impl Console {
    pub fn new(format: OutputFormat) -> Self {
        Self {
            stderr_is_terminal: io::stderr().is_terminal(),
            has_unflushed_errors: false,
            failures: 0,
            format,
            script: None,
            audience: Audience::Batch,
            palette: Palette::of(&io::stdout()),
            error_palette: Palette::of(&io::stderr()),
            answer_buffer: StyledText::default(),
            spinner: Spinner::default(),
            has_lost_output: false,
            outlasts_reader: false,
            status: 0,
        }
    }

    pub fn print(&mut self, text: &str) -> Result<(), Stop> {
        self.print_bytes(text.as_bytes())
    }

    pub fn print_bytes(&mut self, bytes: &[u8]) -> Result<(), Stop> {
        self.spinner.stop();
        self.flush_errors();
        let written = out().write_all(bytes);
        self.check_output(written)?;
        if self.spinner.stdout_is_terminal() {
            self.flush()
        } else {
            Ok(())
        }
    }

    fn print_json(&mut self, line: String) -> Result<(), Stop> {
        match &self.script {
            Some(script) => self.print(&json::with_script(&line, script)),
            None => self.print(&line),
        }
    }

    /// Prints a line of information, unless `--json` or `--quiet` is given.
    pub fn remark(&mut self, text: &str) -> Result<(), Stop> {
        self.styled_remark(&StyledText::of_line(Tone::Plain, text))
    }

    pub fn styled_remark(&mut self, text: &StyledText) -> Result<(), Stop> {
        if self.format.json || self.format.quiet {
            Ok(())
        } else {
            self.print_styled(text)
        }
    }

    /// Prints what a person has to know even with `--json`. It then goes to standard error.
    pub fn notice(&mut self, text: &StyledText) -> Result<(), Stop> {
        if self.format.json {
            self.print_diagnostic(text);
            return Ok(());
        }
        self.print_styled(text).and_then(|()| self.flush())
    }

    pub fn print_styled(&mut self, text: &StyledText) -> Result<(), Stop> {
        self.print(&self.palette.render(&wrapped_for_terminal(
            text,
            self.spinner.stdout_is_terminal(),
        )))
    }

    /// Draws the game that was used last.
    pub fn show(&mut self, games: &Games) -> Result<(), Stop> {
        self.styled_remark(&text::present_position(games))
    }

    /// Clears the screen, if standard output is one that can be cleared.
    pub fn clear_screen(&mut self) -> Result<(), Stop> {
        if !self.spinner.stdout_is_terminal() || is_dumb() {
            return Ok(());
        }
        self.flush()?;
        let written = execute!(io::stdout(), Clear(ClearType::All), MoveTo(0, 0));
        self.check_output(written)
    }

    pub fn flush(&mut self) -> Result<(), Stop> {
        self.spinner.stop();
        self.flush_errors();
        let written = out().flush();
        self.check_output(written)
    }

    /// Shows how a run ended, if that is a failure.
    pub fn report_if_failed(&mut self, result: Result<(), Stop>) {
        if let Some(problem) = result.err().and_then(Stop::into_problem) {
            self.report(problem);
        }
    }

    /// Shows a mistake that was made at the prompt, without changing the exit status.
    pub fn report_keeping_status(&mut self, problem: Problem) {
        let status = self.status;
        self.report(problem);
        self.status = status;
    }

    /// Returns the loaded value, or reports every problem and returns [`Stop::Reported`].
    pub fn ok_or_report<T>(&mut self, loaded: Result<T, Vec<Problem>>) -> Result<T, Stop> {
        loaded.map_err(|problems| {
            for problem in problems {
                self.report(problem);
            }
            Stop::Reported
        })
    }

    /// Shows a failure that ends a run. It is always shown in full as text, even under `--json`,
    /// since a person may be watching.
    pub fn report(&mut self, problem: Problem) {
        if self.format.json {
            self.print_diagnostic(&diagnostic::problem(&problem));
        }
        self.failures = self.failures.min(FAILURES_IN_FULL - 1);
        // If the failure cannot be printed, the exit status still shows it.
        let _ = self.failure(problem);
    }

    /// Writes what is still to be written, and returns the exit status.
    pub fn finish(mut self) -> u8 {
        if !self.has_lost_output {
            let flushed = self.flush();
            self.report_if_failed(flushed);
        }
        self.flush_errors();
        self.status
    }

    fn check_output(&mut self, written: io::Result<()>) -> Result<(), Stop> {
        let Err(error) = written else { return Ok(()) };
        self.has_lost_output = true;
        match error.kind() {
            io::ErrorKind::BrokenPipe if self.outlasts_reader => Ok(()),
            io::ErrorKind::BrokenPipe => Err(Stop::OutputClosed),
            _ => Err(Stop::Fatal(Problem::new(
                Cause::File,
                format!("cannot write to standard output: {error}"),
            ))),
        }
    }

    fn print_diagnostic(&mut self, text: &StyledText) {
        self.spinner.stop();
        // If this flush fails, so does the one in `finish`, which reports it.
        let _ = out().flush();
        let _ = err().write_all(
            self.error_palette
                .render(&wrapped_for_terminal(text, self.stderr_is_terminal))
                .as_bytes(),
        );
        self.has_unflushed_errors = true;
        if self.stderr_is_terminal || self.failures <= FAILURES_IN_FULL {
            self.flush_errors();
        }
    }

    fn flush_errors(&mut self) {
        if std::mem::take(&mut self.has_unflushed_errors) {
            // There is nowhere to report a failure to write to standard error.
            let _ = err().flush();
        }
    }
}

impl Frontend for Console {
    fn answer(&mut self, answer: &Answer) -> Result<(), Stop> {
        match self.format {
            OutputFormat { json: false, .. } if matches!(answer.body, Body::ClearScreen) => {
                self.clear_screen()
            }
            OutputFormat { quiet: true, .. }
                if !matches!(answer.body, Body::Print(_) | Body::Listing(_)) =>
            {
                self.spinner.stop();
                Ok(())
            }
            OutputFormat { json: true, .. } => self.print_json(json::answer(answer)),
            _ => {
                let mut answer_buffer = std::mem::take(&mut self.answer_buffer);
                answer_buffer.clear();
                text::answer(&mut answer_buffer, answer, self.audience);
                let printed = self.print_styled(&answer_buffer);
                self.answer_buffer = answer_buffer;
                printed
            }
        }
    }

    fn wants_empty_answers(&self) -> bool {
        self.format.json && !self.format.quiet
    }

    fn failure(&mut self, problem: Problem) -> Result<(), Stop> {
        self.status = self.status.max(problem.code().exit_status());
        if self.format.json {
            return self.print_json(json::failure(&problem));
        }
        self.failures += 1;
        let is_refusal =
            problem.code().exit_status() == 1 && problem.code() != ErrorCode::Expectation;
        let text =
            if self.audience == Audience::Interactive && is_refusal && problem.trail.is_empty() {
                diagnostic::refusal(&problem)
            } else if self.failures > FAILURES_IN_FULL {
                diagnostic::terse(&problem)
            } else {
                diagnostic::problem(&problem)
            };
        self.print_diagnostic(&text);
        Ok(())
    }

    fn warning(&mut self, warning: Warning) {
        self.print_diagnostic(&diagnostic::warning(&warning));
    }
}

impl Watcher for Console {
    fn is_interrupted(&self) -> bool {
        signals::is_interrupted()
    }

    fn watch(&self) -> Result<(), Interrupted> {
        self.spinner.tick();
        if self.is_interrupted() {
            Err(Interrupted)
        } else {
            Ok(())
        }
    }
}

/// Wraps text between words to the terminal's width, since the terminal would break lines inside a
/// word.
fn wrapped_for_terminal(text: &StyledText, is_for_terminal: bool) -> Cow<'_, StyledText> {
    match is_for_terminal.then(terminal::size) {
        Some(Ok((width @ 20.., _))) => Cow::Owned(text.wrapped(width.into())),
        _ => Cow::Borrowed(text),
    }
}
