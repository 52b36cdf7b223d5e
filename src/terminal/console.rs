//! Standard output and standard error, and the exit status that follows from what was shown.

use std::io::{self, BufWriter, Stdout, Write};

use super::progress::Spinner;
use super::signals;
use crate::base::budget::Interrupted;
use crate::base::code::ErrorCode;
use crate::base::problem::{Problem, Warning};
use crate::interp::{Answer, Body, Frontend, Stop};
use crate::session::Games;
use crate::view::board::GLIMPSE;
use crate::view::text::Audience;
use crate::view::{Palette, diagnostic, json, text};

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Format {
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    /// Print only errors and what `print` says
    #[arg(short, long)]
    pub quiet: bool,
}

pub struct Console {
    out: BufWriter<Stdout>,
    pub format: Format,
    pub audience: Audience,
    pub palette: Palette,
    spinner: Spinner,
    /// The highest that any failure called for.
    pub status: u8,
}

impl Console {
    pub fn new(format: Format) -> Self {
        let (palette, out) = (Palette::of(&io::stdout()), BufWriter::with_capacity(1 << 16, io::stdout()));
        Self { out, format, audience: Audience::Reader, palette, spinner: Spinner::default(), status: 0 }
    }

    pub fn print(&mut self, text: &str) -> Result<(), Stop> {
        self.spinner.stop();
        self.out.write_all(text.as_bytes()).map_err(output_failed)?;
        if self.spinner.is_watched() { self.flush() } else { Ok(()) }
    }

    /// Prints a line that is no answer, unless only answers or errors are wanted.
    pub fn remark(&mut self, text: &str) -> Result<(), Stop> {
        if self.format.json || self.format.quiet { Ok(()) } else { self.print(&format!("{text}\n")) }
    }

    /// Draws the game that was used last.
    pub fn show(&mut self, games: &Games) -> Result<(), Stop> {
        self.remark(text::position(games, games.last_used, None, GLIMPSE, self.palette).trim_end())
    }

    pub fn flush(&mut self) -> Result<(), Stop> {
        self.spinner.stop();
        self.out.flush().map_err(output_failed)
    }

    /// Shows how a run ended. Returns whether it ended well.
    pub fn conclude(&mut self, result: Result<(), Stop>) -> bool {
        match result {
            Ok(()) | Err(Stop::Quit) => true,
            Err(Stop::Failed(problem) | Stop::Fatal(problem)) => {
                self.report(problem);
                false
            }
        }
    }

    /// Shows a failure that ends a run. A person may be watching, so it is always given as text.
    pub fn report(&mut self, problem: Problem) {
        if self.format.json {
            self.diagnose(&diagnostic::problem(&problem, Palette::of(&io::stderr())));
        }
        // If even this cannot be shown, the exit status still tells.
        let _ = self.failure(problem);
    }

    fn diagnose(&mut self, text: &str) {
        // Results come first, where both streams go to one place. A failure shows at the last flush.
        let _ = self.flush();
        let _ = io::stderr().write_all(text.as_bytes());
    }
}

/// A reader that has had enough, as `head` does, is no failure.
fn output_failed(error: io::Error) -> Stop {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Stop::Quit,
        _ => Stop::Fatal(Problem::new(ErrorCode::Io, format!("cannot write to standard output: {error}"))),
    }
}

impl Frontend for Console {
    fn answer(&mut self, answer: &Answer) -> Result<(), Stop> {
        match self.format {
            Format { quiet: true, .. } if !matches!(answer.body, Body::Print(_)) => {
                self.spinner.stop();
                Ok(())
            }
            Format { json: true, .. } => self.print(&json::answer(answer)),
            _ => self.print(&text::answer(answer, self.audience, self.palette)),
        }
    }

    fn failure(&mut self, problem: Problem) -> Result<(), Stop> {
        self.status = self.status.max(problem.code.exit_status());
        if self.format.json {
            return self.print(&json::failure(&problem));
        }
        self.diagnose(&diagnostic::problem(&problem, Palette::of(&io::stderr())));
        Ok(())
    }

    fn warning(&mut self, warning: Warning) {
        self.diagnose(&diagnostic::warning(&warning, Palette::of(&io::stderr())));
    }

    fn is_interrupted(&self) -> bool {
        signals::is_interrupted()
    }

    fn watch(&self) -> Result<(), Interrupted> {
        self.spinner.tick();
        if self.is_interrupted() { Err(Interrupted) } else { Ok(()) }
    }
}
