//! Standard output and standard error, and the exit status that follows from what was shown.

use std::io::{self, BufWriter, Stdout, Write};

use super::colour::Palette;
use super::progress::Spinner;
use super::signals;
use crate::base::budget::Interrupted;
use crate::base::code::ErrorCode;
use crate::base::problem::{Problem, Warning};
use crate::interp::{Answer, Body, Frontend, Stop, Watcher};
use crate::session::Games;
use crate::view::text::Audience;
use crate::view::{Toned, diagnostic, json, text};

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
    error_palette: Palette,
    /// Where each answer is put together, so that its room is found only once.
    draft: Toned,
    spinner: Spinner,
    /// Whether a failure to write has been passed on already.
    has_lost_output: bool,
    /// The highest that any failure called for.
    pub status: u8,
}

impl Console {
    pub fn new(format: Format) -> Self {
        let (palette, out) = (Palette::of(&io::stdout()), BufWriter::with_capacity(1 << 16, io::stdout()));
        Self {
            out,
            format,
            audience: Audience::Reader,
            palette,
            error_palette: Palette::of(&io::stderr()),
            draft: Toned::default(),
            spinner: Spinner::default(),
            has_lost_output: false,
            status: 0,
        }
    }

    pub fn print(&mut self, text: &str) -> Result<(), Stop> {
        self.print_bytes(text.as_bytes())
    }

    pub fn print_bytes(&mut self, bytes: &[u8]) -> Result<(), Stop> {
        self.spinner.stop();
        self.out.write_all(bytes).map_err(|error| self.output_failed(error))?;
        if self.spinner.is_watched() { self.flush() } else { Ok(()) }
    }

    /// Prints a line that is no answer, unless only answers or errors are wanted.
    pub fn remark(&mut self, text: &str) -> Result<(), Stop> {
        if self.format.json || self.format.quiet { Ok(()) } else { self.print(&format!("{text}\n")) }
    }

    pub fn toned_remark(&mut self, text: &Toned) -> Result<(), Stop> {
        if self.format.json || self.format.quiet { Ok(()) } else { self.print_toned(text) }
    }

    pub fn print_toned(&mut self, text: &Toned) -> Result<(), Stop> {
        self.print(&self.palette.render(text))
    }

    /// Draws the game that was used last.
    pub fn show(&mut self, games: &Games) -> Result<(), Stop> {
        self.toned_remark(&text::present_position(games))
    }

    pub fn flush(&mut self) -> Result<(), Stop> {
        self.spinner.stop();
        self.out.flush().map_err(|error| self.output_failed(error))
    }

    /// Shows how a run ended, if that is a failure.
    pub fn conclude(&mut self, result: Result<(), Stop>) {
        if let Some(problem) = result.err().and_then(Stop::into_problem) {
            self.report(problem);
        }
    }

    /// Shows a person's slip, which is no failure of the program.
    pub fn report_slip(&mut self, problem: Problem) {
        let status = self.status;
        self.report(problem);
        self.status = status;
    }

    /// The value, or else nothing more to do once its problems are shown.
    pub fn usable<T>(&mut self, loaded: Result<T, Vec<Problem>>) -> Result<T, Stop> {
        loaded.map_err(|problems| {
            for problem in problems {
                self.report(problem);
            }
            Stop::Reported
        })
    }

    /// Shows a failure that ends a run. A person may be watching, so it is always given as text.
    pub fn report(&mut self, problem: Problem) {
        if self.format.json {
            self.diagnose(&diagnostic::problem(&problem));
        }
        // If even this cannot be shown, the exit status still tells.
        let _ = self.failure(problem);
    }

    /// Writes what is still to be written, and returns the exit status.
    pub fn finish(mut self) -> u8 {
        if !self.has_lost_output {
            let flushed = self.flush();
            self.conclude(flushed);
        }
        self.status
    }

    fn output_failed(&mut self, error: io::Error) -> Stop {
        self.has_lost_output = true;
        match error.kind() {
            io::ErrorKind::BrokenPipe => Stop::OutputClosed,
            _ => {
                Stop::Fatal(Problem::new(ErrorCode::Io, format!("cannot write to standard output: {error}")))
            }
        }
    }

    fn diagnose(&mut self, text: &Toned) {
        // Results come first, where both streams go to one place. A failure shows at the last flush.
        self.spinner.stop();
        let _ = self.out.flush();
        let _ = io::stderr().write_all(self.error_palette.render(text).as_bytes());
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
            _ => {
                let mut draft = std::mem::take(&mut self.draft);
                draft.clear();
                text::answer(&mut draft, answer, self.audience);
                let printed = self.print_toned(&draft);
                self.draft = draft;
                printed
            }
        }
    }

    fn failure(&mut self, problem: Problem) -> Result<(), Stop> {
        self.status = self.status.max(problem.code.exit_status());
        if self.format.json {
            return self.print(&json::failure(&problem));
        }
        self.diagnose(&diagnostic::problem(&problem));
        Ok(())
    }

    fn warning(&mut self, warning: Warning) {
        self.diagnose(&diagnostic::warning(&warning));
    }
}

impl Watcher for Console {
    fn is_interrupted(&self) -> bool {
        signals::is_interrupted()
    }

    fn watch(&self) -> Result<(), Interrupted> {
        self.spinner.tick();
        if self.is_interrupted() { Err(Interrupted) } else { Ok(()) }
    }
}
