//! From the command line to an exit status.

mod args;
mod cases;
mod check;
mod completions;
mod emf;
mod export;
mod fmt;
mod grade;
mod jobs;
mod lsp;
mod marking_args;
mod matches;
mod play;
mod repl;
mod replay;
mod resume;
mod run;
mod scripts;
mod start;
mod test;
mod tutorial;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::host::state::latest_session;
use crate::host::threads::on_deep_stack;
use crate::interp::Stop;
use crate::terminal::console::Format;
use crate::terminal::shell::Shell;
use crate::view::printable;
use args::{Call, CheckArgs, Cli};
use marking_args::{GradeArgs, MatchArgs};

/// Runs the program.
pub fn main() -> ExitCode {
    on_deep_stack(run_call).unwrap_or_else(|_| run_call())
}

fn run_call() -> ExitCode {
    let cli = Cli::parse();
    let mut shell = Shell::new(match &cli.command {
        None => cli.batch.format,
        Some(Call::Run(args)) => args.batch.format,
        Some(Call::Resume { batch, .. }) => batch.format,
        Some(Call::Replay { format, .. }) => *format,
        Some(
            Call::Check(CheckArgs { json, .. })
            | Call::Grade(GradeArgs { json, .. })
            | Call::Match(MatchArgs { json, .. }),
        ) => Format { json: *json, quiet: false },
        Some(_) => Format::default(),
    });
    let result = dispatch(cli, &mut shell);
    shell.console.conclude(result);
    ExitCode::from(shell.console.finish())
}

fn dispatch(cli: Cli, shell: &mut Shell) -> Result<(), Stop> {
    let console = &mut shell.console;
    match cli.command {
        None => repl::repl(&cli.start, cli.saving, cli.batch, shell),
        Some(Call::Run(args)) => run::run(&args, shell),
        Some(Call::Check(args)) => check::check(&args, console),
        Some(Call::Fmt { paths, check }) => fmt::fmt(&paths, check, console),
        Some(Call::Test(args)) => test::test(&args, console),
        Some(Call::Replay { file, step: true, saving, .. }) => {
            replay::view(&file.map_or_else(latest_session, Ok)?, saving, console)
        }
        Some(Call::Replay { file, .. }) => replay::replay(&file.map_or_else(latest_session, Ok)?, console),
        Some(Call::Resume { file, batch, saving }) => resume::resume(file, batch, saving, shell),
        Some(Call::Export(args)) => export::export(&args, console),
        Some(Call::Play { file, start, saving, trust }) => {
            play::play(file.as_deref(), &start, saving, trust, console)
        }
        Some(Call::Tutorial(args)) => tutorial::tutorial(&args, shell),
        Some(Call::Puzzles(args)) => tutorial::puzzles(&args, shell),
        Some(Call::Emf { maze, moves, part }) => {
            emf::emf(&maze, moves.as_ref().unwrap_or(&maze), part, console)
        }
        Some(Call::Cases(args)) => cases::cases(&args, console),
        Some(Call::Grade(args)) => grade::grade(&args, console),
        Some(Call::Match(args)) => matches::play_match(&args, console),
        Some(Call::Lsp { .. }) => lsp::lsp(console),
        Some(Call::Completions { shell }) => completions::completions(shell, console),
    }
}

/// Ends the program as clap does for a mistake that it finds itself.
fn usage_error(message: &str) -> ! {
    Cli::command().error(clap::error::ErrorKind::ArgumentConflict, printable(message)).exit()
}
