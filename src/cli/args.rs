//! The command line's arguments. clap shows the doc comments on types and fields as help texts.

use std::any::TypeId;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Arg, Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::help::with_groups_and_examples;
use crate::base::limits;
use crate::files::{Files, Guard, Replaces};
use crate::host::Disk;
use crate::host::sessions::begin_session;
use crate::interp::OnFailure;
use crate::lang::load::FileKind;
use crate::lang::{Counter, ExportOptions, assignment};
use crate::lesson::PuzzleKind;
use crate::recording::Autosave;
use crate::terminal::console::OutputFormat;

/// Play, script, record and replay two grid games: a spaceship among mines and robots, and a
/// sliding maze.
///
/// Without a command it opens the REPL, or runs piped input as `run -` does. `gridplay FILE.grid`
/// runs that script.
#[derive(Parser)]
#[command(name = "gridplay", version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
    #[command(flatten)]
    pub start: StartArgs,
    #[command(flatten)]
    pub saving: AutosaveArgs,
    #[command(flatten)]
    pub batch: BatchArgs,
}

impl Cli {
    pub fn of_this_call() -> Self {
        let command = Self::command().mut_args(expanding_home);
        let command = command.mut_subcommands(|subcommand| subcommand.mut_args(expanding_home));
        // cmd and PowerShell pass wildcards on as they are, so on Windows `wild` expands them.
        let mut words: Vec<_> = wild::args_os().collect();
        let has_subcommand = words
            .iter()
            .skip(1)
            .any(|word| command.find_subcommand(word).is_some());
        let is_script =
            |word: &OsString| FileKind::by_name(word.as_ref()) == Some(FileKind::Script);
        // A script's name may also be the value of a flag, so the call is first tried as it is.
        if !has_subcommand
            && words
                .get(1)
                .is_some_and(|word| is_script(word) || word.as_encoded_bytes().starts_with(b"-"))
            && words.iter().skip(1).any(is_script)
            && command.clone().try_get_matches_from(&words).is_err()
        {
            words.insert(1, "run".into());
        }
        Self::from_arg_matches(&with_groups_and_examples(command).get_matches_from(words))
            .unwrap_or_else(|error| error.exit())
    }
}

/// Lets a path begin with `~/`, which a shell leaves as it is in `--record=~/game.replay.yaml`.
fn expanding_home(arg: Arg) -> Arg {
    if arg.get_value_parser().type_id() != TypeId::of::<PathBuf>() {
        return arg;
    }
    let expand = |path: PathBuf| match (path.strip_prefix("~"), Disk.home()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path,
    };
    arg.value_parser(PathBufValueParser::new().map(expand))
}

#[derive(Subcommand)]
pub enum CliCommand {
    /// Run scripts, each in a fresh session
    Run(RunArgs),
    /// Report the errors in scripts, and warn of what would fail, without running them
    Check(CheckArgs),
    /// Set the indentation and spacing of scripts
    Fmt {
        /// Scripts, and folders to search for them; - formats standard input to standard output
        #[arg(default_value = ".")]
        paths: Vec<PathBuf>,
        /// Write nothing, and fail if something would change
        #[arg(long)]
        check: bool,
    },
    /// Play a recording back, and verify each step
    Replay {
        /// The recording, -, or the number of a saved session [default: the last session]
        file: Option<PathBuf>,
        /// Walk through it, or through a script, in the full-screen viewer
        #[arg(long, conflicts_with_all = ["json", "quiet"])]
        step: bool,
        #[command(flatten)]
        format: OutputFormat,
        #[command(flatten)]
        saving: AutosaveArgs,
    },
    /// Verify a recording, then carry on from its end, appending to it
    Resume {
        /// The recording, or the number of a saved session [default: the last session]
        file: Option<PathBuf>,
        /// List the saved sessions with their numbers
        #[arg(long, conflicts_with = "file")]
        list: bool,
        #[command(flatten)]
        opponent: OpponentArgs,
        #[command(flatten)]
        batch: BatchArgs,
        #[command(flatten)]
        saving: AutosaveArgs,
    },
    /// Run scripts and recordings as tests
    Test(TestArgs),
    /// Turn a script or a recording into a script, a recording, a web page or a picture
    Export(ExportArgs),
    #[cfg(feature = "marking")]
    #[command(flatten)]
    Marking(super::marking_args::MarkingCommand),
    /// Print the licences of other people's code in this program
    Licenses,
    /// Play full-screen, with keys and mouse
    Play {
        /// A script, a recording or a maze to carry on from
        file: Option<PathBuf>,
        #[command(flatten)]
        start: StartArgs,
        #[command(flatten)]
        saving: AutosaveArgs,
    },
    /// Take the built-in lessons, or a teacher's own
    Tutorial(TutorialArgs),
    /// Solve puzzles that grow harder as you go
    Puzzles(PuzzlesArgs),
    /// Print the maze that a list of moves leads to
    Emf(EmfArgs),
    /// Serve an editor, by the Language Server Protocol
    Lsp {
        /// Standard input and output are always used; some editors pass this
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct StartArgs {
    /// The first seed [default: 0 in batch, drawn when you play]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<i64>,
    /// Record the session to this file
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Let --record overwrite its file
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub opponent: OpponentArgs,
}

#[derive(Args)]
pub struct OpponentArgs {
    #[cfg(feature = "marking")]
    #[command(flatten)]
    pub robots: super::players::RobotsArgs,
    #[command(flatten)]
    pub trust: TrustArgs,
}

#[derive(Args, Clone, Copy)]
pub struct AutosaveArgs {
    /// Do not save an interactive session in the state folder
    #[arg(long)]
    pub no_autosave: bool,
}

impl AutosaveArgs {
    pub fn autosave(self) -> Autosave {
        if self.no_autosave {
            Autosave::Off
        } else {
            Autosave::Waiting(begin_session)
        }
    }
}

#[derive(Args, Clone, Copy)]
pub struct TrustArgs {
    /// Let somebody else's script write any file, as under `run`, and do not confine their program
    #[arg(long)]
    pub trust: bool,
}

impl TrustArgs {
    /// The file system to give a script that may be somebody else's. Without `--trust` its writes
    /// are guarded.
    pub fn files_for(self, script: &Path) -> Rc<dyn Files> {
        if self.trust {
            Rc::new(Disk)
        } else {
            Rc::new(Guard::new(Rc::new(Disk), script, Replaces::Nothing))
        }
    }
}

#[derive(Args, Clone, Copy)]
pub struct StepLimitArgs {
    /// The most commands and loop rounds in one run
    #[arg(long, value_name = "N", default_value_t = limits::STEPS)]
    pub max_steps: u64,
}

#[derive(Args, Clone, Copy)]
pub struct BatchArgs {
    #[command(flatten)]
    pub format: OutputFormat,
    /// Carry on after a failure
    #[arg(short, long)]
    pub keep_going: bool,
    #[command(flatten)]
    pub limit: StepLimitArgs,
}

impl BatchArgs {
    pub fn on_failure(self) -> OnFailure {
        if self.keep_going {
            OnFailure::KeepGoing
        } else {
            OnFailure::Stop
        }
    }
}

#[derive(Args)]
pub struct VariableArgs {
    /// Set a variable first: to a number, a list, or else a text
    #[arg(long = "var", value_name = "NAME=VALUE", value_parser = checked_assignment)]
    pub assignments: Vec<String>,
}

fn checked_assignment(written: &str) -> Result<String, &'static str> {
    if written
        .split('=')
        .next()
        .and_then(Counter::of_variable)
        .is_some()
    {
        return Err("that name is built in, and cannot be set; choose another");
    }
    assignment(written)
        .map(|_| written.into())
        .ok_or("write NAME=VALUE on one line, with a name that `let` could set")
}

#[derive(Args)]
pub struct RunArgs {
    /// Scripts; - is standard input
    #[arg(required_unless_present = "inline")]
    pub files: Vec<PathBuf>,
    /// Run these commands; several -e are the lines of one script
    #[arg(short = 'e', value_name = "COMMANDS")]
    pub inline: Vec<String>,
    /// Open the prompt where the script ends or fails
    #[arg(short, long)]
    pub interactive: bool,
    #[command(flatten)]
    pub variables: VariableArgs,
    #[command(flatten)]
    pub saving: AutosaveArgs,
    #[command(flatten)]
    pub start: StartArgs,
    #[command(flatten)]
    pub batch: BatchArgs,
}

#[derive(Args)]
pub struct EmfArgs {
    /// The maze; - is standard input
    pub maze: PathBuf,
    /// A file, -, or moves such as l,r,d [default: MAZE, where that holds both]
    pub moves: Option<PathBuf>,
    /// 1 and 3: player 1 makes the first move; 2: player 1 makes all; 4: the players take turns
    /// [default: the part in the files' names, or else 4]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=4))]
    pub part: Option<u8>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct CheckArgs {
    /// Scripts, and folders to search for them; - is standard input
    #[arg(required = true)]
    pub paths: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    pub strict: bool,
    /// Print one JSON object for each finding that fails
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct TestArgs {
    /// Scripts, recordings, and folders to search for them
    #[arg(default_value = ".")]
    pub paths: Vec<PathBuf>,
    /// Rewrite failed expectations, and the states of edited recordings, to what is true now
    #[arg(long)]
    pub update: bool,
    #[command(flatten)]
    pub format: OutputFormat,
    #[cfg(feature = "marking")]
    #[command(flatten)]
    pub outside: super::test::outside::OutsideArgs,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Run only the tests whose names hold this text; a file without named tests goes by its path
    #[arg(
        long,
        value_name = "TEXT",
        default_value = "",
        hide_default_value = true
    )]
    pub filter: String,
    /// The first seed of each script
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        allow_negative_numbers = true
    )]
    pub seed: i64,
    #[command(flatten)]
    pub variables: VariableArgs,
    /// Let --junit overwrite a file that is no report
    #[arg(long)]
    pub force: bool,
    /// Fail on warnings too
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub trust: TrustArgs,
    /// How many files to run at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<usize>,
    #[command(flatten)]
    pub limit: StepLimitArgs,
}

#[derive(Args)]
pub struct ExportArgs {
    /// A script, a recording, - for either on standard input, or the number of a saved session
    pub file: PathBuf,
    /// The file to write, ending in .grid, .replay.yaml, .html, .svg, .png or .gif
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    #[command(flatten)]
    pub options: ExportOptions,
    #[command(flatten)]
    pub trust: TrustArgs,
    /// Write a copy of this browser app that opens on the lesson FILE
    #[arg(long, value_name = "APP", conflicts_with_all = ["from", "to", "clean", "live", "review"])]
    pub app: Option<PathBuf>,
    /// Overwrite OUT
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct TutorialArgs {
    /// A script with tasks, or the number of a built-in lesson
    #[arg(value_name = "FILE|N")]
    pub lesson: Option<PathBuf>,
    /// List the built-in lessons, with what is done
    #[arg(long, conflicts_with_all = ["lesson", "record"])]
    pub list: bool,
    /// Write your work to this hand-in, or go on with it
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Let --record overwrite its file
    #[arg(long)]
    pub force: bool,
    /// Take it full-screen, with keys and mouse
    #[arg(long)]
    pub full_screen: bool,
    #[command(flatten)]
    pub trust: TrustArgs,
}

#[derive(Args)]
pub struct PuzzlesArgs {
    #[arg(value_enum, default_value_t = PuzzleKind::Spaceship)]
    pub game: PuzzleKind,
    /// Give everybody the same puzzles
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<i64>,
    /// Solve them full-screen, with keys and mouse
    #[arg(long)]
    pub full_screen: bool,
}
