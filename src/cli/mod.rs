//! From the command line to an exit status.

mod args;
#[cfg(feature = "marking")]
mod autograder;
#[cfg(feature = "marking")]
mod cases;
mod check;
mod completions;
mod emf;
mod export;
mod fmt;
#[cfg(feature = "marking")]
mod grade;
mod help;
mod jobs;
mod lsp;
#[cfg(feature = "marking")]
mod marking_args;
#[cfg(feature = "marking")]
mod matches;
#[cfg(feature = "marking")]
mod pages;
mod play;
#[cfg(feature = "marking")]
mod players;
mod repl;
mod replay;
mod resume;
mod run;
mod scripts;
mod start;
mod test;
mod tutorial;

use std::process::ExitCode;

use clap::CommandFactory;

use crate::host::sessions::recording_named;
use crate::host::threads::on_deep_stack;
use crate::interp::Stop;
use crate::terminal::console::OutputFormat;
use crate::terminal::shell::Shell;
use crate::view::printable;
use args::{CheckArgs, Cli, CliCommand, EmfArgs};

/// The licences of other people's code in this program.
const NOTICES: &str = include_str!("../../NOTICES.txt");

/// Runs the program.
pub fn main() -> ExitCode {
    on_deep_stack(parse_and_run).unwrap_or_else(|_| parse_and_run())
}

fn parse_and_run() -> ExitCode {
    let cli = Cli::of_this_call();
    let mut shell = Shell::new(match &cli.command {
        None => cli.batch.format,
        Some(CliCommand::Run(args)) => args.batch.format,
        Some(CliCommand::Resume { batch, .. }) => batch.format,
        Some(CliCommand::Replay { format, .. }) => *format,
        Some(CliCommand::Test(args)) => args.format,
        Some(CliCommand::Check(CheckArgs { json, .. }) | CliCommand::Emf(EmfArgs { json, .. })) => {
            OutputFormat {
                json: *json,
                quiet: false,
            }
        }
        #[cfg(feature = "marking")]
        Some(CliCommand::Marking(command)) => OutputFormat {
            json: command.wants_json(),
            quiet: false,
        },
        Some(_) => OutputFormat::default(),
    });
    let result = dispatch(cli, &mut shell);
    shell.console.report_if_failed(result);
    ExitCode::from(shell.console.finish())
}

fn dispatch(cli: Cli, shell: &mut Shell) -> Result<(), Stop> {
    let console = &mut shell.console;
    // A session may never end, so a closed pipe stops it, unless that would cut a recording short.
    console.outlasts_reader = match &cli.command {
        Some(CliCommand::Run(args)) => args.start.record.is_some() && !args.reads_commands(),
        None
        | Some(
            CliCommand::Resume { .. }
            | CliCommand::Play { .. }
            | CliCommand::Tutorial(_)
            | CliCommand::Puzzles(_)
            | CliCommand::Replay { .. },
        ) => false,
        Some(_) => true,
    };
    match cli.command {
        None => repl::repl(&cli.start, cli.saving, cli.batch, shell),
        Some(CliCommand::Run(args)) => run::run(&args, shell),
        Some(CliCommand::Check(args)) => check::check(&args, console),
        Some(CliCommand::Fmt { paths, check }) => fmt::fmt(&paths, check, console),
        Some(CliCommand::Test(args)) => test::test(&args, console),
        Some(CliCommand::Replay {
            file,
            step: true,
            saving,
            ..
        }) => shell.view(&recording_named(file.as_deref())?, || saving.autosave()),
        Some(CliCommand::Replay { file, .. }) => {
            replay::replay(&recording_named(file.as_deref())?, console)
        }
        Some(CliCommand::Resume { list: true, .. }) => resume::list(console),
        Some(CliCommand::Resume {
            file,
            opponent,
            batch,
            saving,
            ..
        }) => resume::resume(file, &opponent, batch, saving, shell),
        Some(CliCommand::Export(mut args)) => {
            args.file = recording_named(Some(&args.file))?;
            export::export(&args, console)
        }
        Some(CliCommand::Play {
            file,
            start,
            saving,
        }) => play::play(file.as_deref(), &start, saving, console),
        Some(CliCommand::Tutorial(args)) => tutorial::tutorial(&args, shell),
        Some(CliCommand::Puzzles(args)) => tutorial::puzzles(&args, shell),
        Some(CliCommand::Emf(args)) => emf::emf(&args, console),
        #[cfg(feature = "marking")]
        Some(CliCommand::Marking(command)) => command.run(console),
        Some(CliCommand::Licenses) => console.print(NOTICES),
        Some(CliCommand::Lsp { .. }) => lsp::lsp(console),
        Some(CliCommand::Completions { shell }) => completions::completions(shell, console),
    }
}

/// Prints a usage error in clap's style and exits, for a mistake that clap cannot detect itself.
fn usage_error(message: &str) -> ! {
    Cli::command()
        .error(clap::error::ErrorKind::ArgumentConflict, printable(message))
        .exit()
}
