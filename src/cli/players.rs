//! From a player's name on the command line to its program.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::Args;

use super::args::OpponentArgs;
use super::marking_args::{ConfinementArgs, TimeoutArgs};
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::base::words::alternatives;
use crate::files::tree::has_ending;
use crate::host::runners::command::ExternalCommand;
use crate::host::runners::{js, script_player};
use crate::interp::Interpreter;
use crate::lang::load::FileKind;
use crate::marking::matches::{Contestant, Program, Robots, program_of};
use crate::session::Action;
use crate::space::Strategy;
use crate::terminal::signals;

/// What a .js file exports for a side, and what a script defines.
pub const SHIP: (&str, &str) = ("ship", "choose");
pub const ROBOTS: (&str, &str) = ("robots", "steps");

/// The flags of the subcommands that take a student's robots, but for `match`.
#[derive(Args)]
pub struct RobotsArgs {
    /// Let these robots play: a .grid script, a .js file or a command, as for `match`
    #[arg(long, value_name = "PLAYER")]
    pub robots: Option<String>,
    /// Let a student's program read this file or folder too
    #[arg(long, value_name = "PATH")]
    allow: Vec<PathBuf>,
    #[command(flatten)]
    pub timeout: TimeoutArgs,
}

impl RobotsArgs {
    pub fn confinement(&self, trust: bool) -> ConfinementArgs {
        ConfinementArgs {
            allow: self.allow.clone(),
            trust,
        }
    }

    fn entrant(&self, seed: Seed, trust: bool) -> Result<Option<Entrant<Strategy>>, Problem> {
        let Some(written) = &self.robots else {
            return Ok(None);
        };
        signals::expect_child_processes();
        Entrant::new(
            written,
            ROBOTS,
            Strategy::ALL,
            seed,
            self.timeout,
            &self.confinement(trust),
        )
        .map(Some)
    }

    /// The program for `test` to judge.
    pub fn program(&self, seed: Seed, trust: bool) -> Result<Option<Rc<Program>>, Problem> {
        Ok(match self.entrant(seed, trust)? {
            Some(Entrant::BuiltIn(strategy)) => Some(program_of(strategy, seed)),
            Some(Entrant::Program(program)) => Some(program.into()),
            None => None,
        })
    }
}

impl OpponentArgs {
    /// Makes the robots that are named, if any, the session's opponent.
    pub fn join(&self, interpreter: &mut Interpreter) -> Result<(), Problem> {
        match self
            .robots
            .entrant(interpreter.session().seed(), self.trust.trust)?
        {
            Some(Entrant::BuiltIn(strategy)) => {
                drop(interpreter.apply(Action::Strategy(strategy), drop)?)
            }
            Some(Entrant::Program(program)) => {
                interpreter.own_robots = Some(Rc::new(RefCell::new(Robots::new(program.into()))));
            }
            None => {}
        }
        Ok(())
    }
}

/// A player as named on the command line. It owns the program that a [`Contestant`] borrows.
pub enum Entrant<BuiltIn> {
    BuiltIn(BuiltIn),
    Program(Box<Program>),
}

impl<BuiltIn: Copy + std::fmt::Display> Entrant<BuiltIn> {
    pub fn new(
        written: &str,
        (function, procedure): (&'static str, &'static str),
        built_in: &[BuiltIn],
        seed: Seed,
        timeout: TimeoutArgs,
        confinement: &ConfinementArgs,
    ) -> Result<Self, Problem> {
        if let Some(&player) = built_in
            .iter()
            .find(|player| player.to_string().eq_ignore_ascii_case(written))
        {
            return Ok(Self::BuiltIn(player));
        }
        let path = Path::new(written);
        let is_path = path.is_file() || !written.contains(' ');
        if is_path && has_ending(written, &[".js"]) {
            return js::player(path, function, timeout.engine_bounds()).map(Self::Program);
        }
        if is_path && FileKind::by_name(path) == Some(FileKind::Script) {
            let timeout = timeout.engine_bounds().timeout;
            return script_player::player(path, procedure, seed, timeout).map(Self::Program);
        }
        let mut words = ExternalCommand::new(written, timeout.bounds())?;
        words.confinement = confinement.confinement(&words.named_paths(), &[], &[])?;
        drop(words.bot().map_err(|mut problem| {
            // The system looks for a bare name on the PATH alone, and would call this file missing.
            if path.is_file() {
                problem.message = format!(
                    "{written} is no .grid or .js file, and cannot be started as a command"
                );
                return problem.with_help(format!(
                    "give the command that runs it, such as \"python3 {written}\""
                ));
            }
            if has_ending(written, &[".grid", ".js"]) {
                problem.message = format!(
                    "there is no file {written}, and as a command it fails: {}",
                    problem.message
                );
            }
            problem.with_help(format!(
                "a player is a .grid or .js file, a command, {}",
                alternatives(built_in)
            ))
        })?);
        Ok(Self::Program(Box::new(move || {
            words
                .bot()
                .unwrap_or_else(|problem| Box::new(move |_, _| Err(problem.message.clone())))
        })))
    }

    pub fn player(&self) -> Contestant<'_, BuiltIn> {
        match self {
            Self::BuiltIn(player) => Contestant::BuiltIn(*player),
            Self::Program(program) => Contestant::Program(program),
        }
    }
}
