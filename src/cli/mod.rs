//! From the command line to an exit status.

mod args;
mod interactive;
mod recordings;
mod scripts;
mod tools;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::base::problem::Problem;
use crate::files::Overwrite;
use crate::interp::{Interpreter, Stop};
use crate::lang::load::Script;
use crate::terminal::console::Format;
use crate::terminal::shell::Shell;
use crate::view::printable;
use args::{Cli, Command, Start};

/// Runs the program.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let mut shell = Shell::new(match &cli.command {
        None => cli.batch.format,
        Some(Command::Run(args)) => args.batch.format,
        Some(Command::Resume { batch, .. }) => batch.format,
        Some(Command::Replay { format, .. }) => *format,
        Some(Command::Check { json, .. }) => Format { json: *json, quiet: false },
        Some(_) => Format::default(),
    });
    let result = dispatch(cli, &mut shell);
    let console = &mut shell.console;
    let was_output_lost =
        matches!(&result, Err(Stop::Fatal(problem)) if problem.code == crate::ErrorCode::Io);
    console.conclude(result);
    let flushed = console.flush();
    if !was_output_lost {
        console.conclude(flushed);
    }
    ExitCode::from(console.status)
}

fn dispatch(cli: Cli, shell: &mut Shell) -> Result<(), Stop> {
    let console = &mut shell.console;
    match cli.command {
        None => interactive::repl(&cli.start, cli.saving, cli.batch, shell),
        Some(Command::Run(args)) => scripts::run(&args, shell),
        Some(Command::Check { files, .. }) => scripts::check(&files, console),
        Some(Command::Test(args)) => scripts::test(&args, console),
        Some(Command::Replay { file, step: true, saving, .. }) => interactive::view(&file, saving, console),
        Some(Command::Replay { file, .. }) => recordings::replay(&file, console),
        Some(Command::Resume { file, batch, saving }) => recordings::resume(file, batch, saving, shell),
        Some(Command::Export(args)) => recordings::export(&args, console),
        Some(Command::Play { file, start, saving }) => {
            interactive::play(file.as_deref(), &start, saving, console)
        }
        Some(Command::Tutorial { file }) => interactive::tutorial(file.as_deref(), shell),
        Some(Command::Emf { maze, moves, part }) => {
            tools::emf(&maze, moves.as_ref().unwrap_or(&maze), part, console)
        }
        Some(Command::Completions { shell }) => tools::completions(shell, console),
    }
}

/// Ends the program as clap does for a mistake that it finds itself.
fn usage_error(message: &str) -> ! {
    Cli::command().error(clap::error::ErrorKind::ArgumentConflict, printable(message)).exit()
}

impl Start {
    fn begin_recording(&self, interpreter: &mut Interpreter) -> Result<(), Problem> {
        self.record.iter().try_for_each(|path| interpreter.record(path, Overwrite::when(self.force)))
    }
}

/// The script, or else nothing more to do once its problems are shown.
fn usable(
    script: Result<Script, Vec<Problem>>,
    console: &mut crate::terminal::console::Console,
) -> Result<Script, Stop> {
    script.map_err(|problems| {
        problems.into_iter().for_each(|problem| console.report(problem));
        Stop::Quit
    })
}
