//! The arguments of `cases`, `grade` and `match`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args, Subcommand, value_parser};
use serde::{Deserialize, Serialize};

use super::pages::{BrowserArgs, PAGE_GROUP};
use crate::base::problem::{Problem, Warning};
use crate::host::runners::confinement::Confinement;
use crate::host::runners::process::ProcessLimits;
use crate::interp::Stop;
use crate::marking::parse_worth;
use crate::terminal::console::Console;
use crate::terminal::signals;

#[derive(Subcommand)]
pub enum MarkingCommand {
    /// Write test cases for the maze exercise, or check your own
    Cases(CasesArgs),
    /// Mark solutions of the maze exercise, web pages of the spaceship exercise, or hand-ins of a
    /// lesson
    Grade(Box<GradeArgs>),
    /// Let your own robots or ship play many games, and have the referee judge them
    Match(MatchArgs),
}

impl MarkingCommand {
    pub fn wants_json(&self) -> bool {
        match self {
            Self::Cases(_) => false,
            Self::Grade(args) => args.json,
            Self::Match(args) => args.json,
        }
    }

    pub fn run(self, console: &mut Console) -> Result<(), Stop> {
        if !matches!(self, Self::Cases(_)) {
            signals::expect_child_processes();
        }
        match self {
            Self::Cases(args) => super::cases::cases(&args, console),
            Self::Grade(args) => super::grade::grade(*args, console),
            Self::Match(args) => super::matches::play_match(args, console),
        }
    }
}

#[derive(Args)]
pub struct CasesArgs {
    /// The folder of the cases
    pub dir: PathBuf,
    /// How many cases each of the four parts gets
    #[arg(long, value_name = "A,B,C,D", default_value = "20,20,30,30", value_parser = counts)]
    pub counts: [usize; 4],
    /// Keep it to yourself, and the cases are private
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        allow_negative_numbers = true
    )]
    pub seed: i64,
    /// Write no cases: say what the cases in the folder catch, and name any wrong .solution
    #[arg(long, conflicts_with_all = ["counts", "seed"])]
    pub check: bool,
    /// Also write an autograder for Gradescope, with the folder's cases and this program
    #[arg(long, value_name = "FILE.zip")]
    pub gradescope: Option<PathBuf>,
    #[command(flatten)]
    pub results: ResultArgs,
    /// Overwrite cases that are there, and a file that is no earlier autograder
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
#[command(group = ArgGroup::new(PAGE_GROUP).args(["page", "marks"]).multiple(true))]
#[command(group = ArgGroup::new("some_roster").args(["roster", "marks"]).multiple(true))]
pub struct GradeArgs {
    /// A course platform's download; folders or zips of solutions; with --page, also .html files;
    /// or, with --lesson, hand-ins
    #[arg(required_unless_present_any = ["class", "marks"])]
    pub submissions: Vec<PathBuf>,
    /// Mark a plain folder that has a folder or a zip for each student
    #[arg(long, value_name = "DIR", conflicts_with_all = ["submissions", "gradescope"])]
    pub class: Option<PathBuf>,
    /// Keep the results, your scheme and your decisions in this folder, which remembers the flags
    #[arg(long, value_name = "DIR", conflicts_with = "gradescope")]
    pub marks: Option<PathBuf>,
    /// Mark everything in --marks anew, as with other cases or flags
    #[arg(long, requires = "marks", conflicts_with_all = ["only", "case"])]
    pub anew: bool,
    /// Mark only the student with this id or name; give it again for another
    #[arg(long, value_name = "STUDENT", conflicts_with = "gradescope")]
    pub only: Vec<String>,
    /// Show only this case, task or test, such as part02test01, with what led to its verdict
    #[arg(long, value_name = "NAME", conflicts_with_all = ["csv", "feedback", "gradescope", "roster", "out_of"])]
    pub case: Option<String>,
    #[command(flatten)]
    pub exercise: ExerciseArgs,
    /// Write the marks as a table
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// The sheet that the platform exported: --csv then writes it with the marks filled in
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// The roster's column for the marks, where that is not clear
    #[arg(long, value_name = "NAME", requires = "some_roster")]
    pub column: Option<String>,
    /// Write a text for each submission into this folder, or into this .zip, which Moodle imports
    #[arg(long, value_name = "DIR")]
    pub feedback: Option<PathBuf>,
    /// Write one submission's results as Gradescope reads them
    #[arg(long, value_name = "FILE")]
    pub gradescope: Option<PathBuf>,
    #[command(flatten)]
    pub results: ResultArgs,
    /// Print one JSON object for each submission
    #[arg(long)]
    pub json: bool,
    /// Overwrite files that are no earlier reports, or that a person has changed
    #[arg(long)]
    pub force: bool,
}

impl GradeArgs {
    pub fn has_submissions(&self) -> bool {
        !self.submissions.is_empty() || self.class.is_some()
    }
}

/// The flags that decide the verdicts. A folder of marks stores them.
#[derive(Args, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ExerciseArgs {
    /// The cases to mark on [default: those of seed 0]
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
    /// Run this for each case, with {dir}, {part}, {maze}, {moves} and {both} filled in
    #[arg(long, value_name = "COMMAND")]
    pub run: Option<String>,
    /// Run JavaScript in the installed Node, as for an appeal
    #[arg(long, conflicts_with = "run")]
    pub node: bool,
    #[command(flatten)]
    #[serde(flatten)]
    pub confinement: ConfinementArgs,
    #[command(flatten)]
    #[serde(flatten)]
    pub timeout: TimeoutArgs,
    /// Mark hand-ins of this lesson
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cases", "run", "node"])]
    pub lesson: Option<PathBuf>,
    /// Mark web pages of the spaceship exercise, in a browser
    #[arg(long, conflicts_with_all = ["cases", "run", "node", "lesson"])]
    pub page: bool,
    /// Mark pages by the tests of this script, in place of the built-in ones
    #[arg(long, value_name = "FILE", requires = PAGE_GROUP)]
    pub checks: Option<PathBuf>,
    #[command(flatten)]
    #[serde(flatten)]
    pub browser: BrowserArgs,
}

/// The flags of `grade` that an autograder passes on.
#[derive(Args)]
pub struct ResultArgs {
    /// Scale the marks, so that full marks are this number [default: what the roster's column is
    /// out of]
    #[arg(long, value_name = "N", value_parser = parse_worth)]
    pub out_of: Option<f64>,
    /// When Gradescope shows students their results [default: after_published, for your own cases
    /// or checks]
    #[arg(long, value_name = "WHEN", requires = "gradescope", value_parser = ["visible", "after_due_date", "after_published", "hidden"])]
    pub visibility: Option<String>,
}

#[derive(Args)]
pub struct MatchArgs {
    /// random, hunter, master, a .grid script with `def steps()`, a .js file that exports
    /// robots(board), or a command
    #[arg(long, value_name = "PLAYER", default_value = "hunter")]
    pub robots: String,
    /// cautious, random, a .grid script with `def choose()`, a .js file that exports ship(board),
    /// or a command
    #[arg(long, value_name = "PLAYER", default_value = "cautious")]
    pub ship: String,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = value_parser!(u64).range(1..=100_000))]
    pub games: u64,
    /// The seed of the boards
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        allow_negative_numbers = true
    )]
    pub seed: i64,
    /// Asteroids on each board
    #[arg(long, value_name = "N", default_value_t = 12)]
    pub asteroids: u8,
    /// Mines on each board
    #[arg(long, value_name = "N", default_value_t = 5)]
    pub mines: u8,
    /// Robots on each board
    #[arg(long, value_name = "N", default_value_t = 3)]
    pub count: u8,
    #[command(flatten)]
    pub timeout: TimeoutArgs,
    #[command(flatten)]
    pub confinement: ConfinementArgs,
    /// Do not play the built-in players on the same boards
    #[arg(long)]
    pub alone: bool,
    /// Keep each game as a recording in this folder
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
    /// Overwrite recordings that are there
    #[arg(long)]
    pub force: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ConfinementArgs {
    /// Let students' programs read this file or folder too
    #[arg(long, value_name = "PATH")]
    pub allow: Vec<PathBuf>,
    /// Do not confine students' programs: they can then do all that you can
    #[arg(long)]
    pub trust: bool,
}

impl ConfinementArgs {
    /// The paths are as for [`Confinement::new`]. `None` under `--trust`.
    pub fn confinement(
        &self,
        named: &[PathBuf],
        secret: &[&PathBuf],
        private: &[&PathBuf],
    ) -> Result<Option<Confinement>, Problem> {
        (!self.trust)
            .then(|| Confinement::new(named, &self.allow, secret, private))
            .transpose()
    }

    /// What to say before programs are run.
    pub fn warning(&self) -> Option<Warning> {
        Confinement::warning().filter(|_| !self.trust)
    }
}

#[derive(Args, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct TimeoutArgs {
    /// How long a program or a page may take over one answer [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

impl TimeoutArgs {
    pub fn duration(self) -> Duration {
        self.timeout.unwrap_or(Duration::from_secs(5))
    }

    /// The limits for the embedded engine. It starts no process, so a hang-up is left to `nohup`.
    pub fn engine_bounds(self) -> ProcessLimits {
        signals::catch_ctrl_c();
        ProcessLimits {
            timeout: self.duration(),
            is_interrupted: signals::is_interrupted,
        }
    }

    /// The limits for an external command. It runs in its own process group, which Ctrl-C does not
    /// reach, so this also installs the handler that stops it.
    pub fn bounds(self) -> ProcessLimits {
        signals::guard_terminal();
        ProcessLimits {
            timeout: self.duration(),
            is_interrupted: signals::is_interrupted,
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("it is a number of seconds above 0")
}

fn counts(text: &str) -> Result<[usize; 4], &'static str> {
    let counts: Option<Vec<usize>> = text
        .split(',')
        .map(|count| count.trim().parse().ok().filter(|&count| count <= 10_000))
        .collect();
    counts
        .and_then(|counts| counts.try_into().ok())
        .ok_or("it is four numbers of at most 10000, such as 20,20,30,30")
}
