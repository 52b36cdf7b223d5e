//! Games between two players of the spaceship game, either of which may be a student's program.

mod report;
mod robots;
mod script;
mod violation;

use serde_json::Value;

use crate::base::budget::UNWATCHED;
use crate::base::rng::Seed;
use crate::base::words::brief;
use crate::session::{Action, Entry, Journal};
use crate::space::{Board, Game, Outcome, Pilot, Solver, Strategy, UserMove};
use crate::view::printable;
pub use report::{Report, Standing};
pub use robots::{Robots, program_of};
pub use script::ScriptBot;
use violation::{Verdict, Violation, judge_robots, judge_ship};

/// A game that is still undecided after this many rounds is ended in a draw.
const MAX_ROUNDS: u64 = 200;

/// A running program that plays one game. Given the board and the round, it returns its answer as
/// JSON, or a message that says why it gave none.
pub type Bot<'a> = Box<dyn FnMut(&Board, u64) -> Result<Value, String> + 'a>;

/// Starts a fresh [`Bot`] each time that it is called.
pub type Program = dyn Fn() -> Bot<'static> + Sync;

/// One side of a match. `BuiltIn` is [`Pilot`] for the ship and [`Strategy`] for the robots.
#[derive(Clone, Copy)]
pub enum Contestant<'a, BuiltIn> {
    BuiltIn(BuiltIn),
    Program(&'a Program),
}

/// A [`Contestant`] during one game, with its program running.
enum StartedContestant<BuiltIn> {
    BuiltIn(BuiltIn),
    Bot(Bot<'static>),
}

impl<BuiltIn> Contestant<'_, BuiltIn> {
    fn start(self) -> StartedContestant<BuiltIn> {
        match self {
            Self::BuiltIn(player) => StartedContestant::BuiltIn(player),
            Self::Program(start) => StartedContestant::Bot(start()),
        }
    }
}

/// The two sides of a match.
#[derive(Clone, Copy)]
pub struct Pairing<'a> {
    pub ship: Contestant<'a, Pilot>,
    pub robots: Contestant<'a, Strategy>,
    pub seed: Seed,
}

/// The record of one game of a match.
pub struct PlayedGame {
    pub outcome: Outcome,
    actions: Vec<Action>,
    forfeit: Option<String>,
    violations: Vec<Violation>,
}

impl Pairing<'_> {
    pub fn play(self, board: Board) -> PlayedGame {
        let mut played = PlayedGame {
            outcome: Outcome::Draw,
            actions: Vec::new(),
            forfeit: None,
            violations: Vec::new(),
        };
        played.record(Action::Layout(Box::new(board)));
        played.record(Action::Start);
        match self.play_rounds(board, &mut played) {
            Ok(outcome) => played.outcome = outcome,
            Err((winner, why)) => {
                let why = format!(
                    "{}: {why}",
                    if winner == Outcome::User {
                        "The robots forfeit"
                    } else {
                        "The ship forfeits"
                    }
                );
                played.note(&why);
                played.outcome = winner;
                played.forfeit = Some(why);
            }
        }
        played
    }

    /// Plays the game to its end. An error is a forfeit, and holds the winner and the reason.
    fn play_rounds(
        self,
        board: Board,
        played: &mut PlayedGame,
    ) -> Result<Outcome, (Outcome, String)> {
        let mut ship = self.ship.start();
        let mut robots = self.robots.start();
        let mut solver = Solver::default();
        let mut game = Game::with_layout(board);
        game.start()
            .map_err(|refusal| (Outcome::Draw, refusal.to_string()))?;
        while game.outcome().is_none() && game.round() <= MAX_ROUNDS {
            let user_move = match &mut ship {
                StartedContestant::BuiltIn(pilot) => {
                    pilot.choose(&game, self.seed).unwrap_or(UserMove::Pass)
                }
                StartedContestant::Bot(bot) => played
                    .record_verdict(judge_ship(&game, game.round(), bot))
                    .map_err(|why| (Outcome::Computer, why))?,
            };
            let known_fouls = played.violations.len();
            let steps = match &mut robots {
                StartedContestant::BuiltIn(strategy) => strategy
                    .reply(&game, user_move, self.seed, &mut solver, UNWATCHED)
                    .unwrap_or_default(),
                StartedContestant::Bot(bot) => played
                    .record_verdict(judge_robots(&game, user_move, game.round(), bot))
                    .map_err(|why| (Outcome::User, why))?,
            };
            game.play(user_move, &steps)
                .map_err(|refusal| (Outcome::User, refusal.to_string()))?;
            played.record(Action::Round(user_move, steps.into()));
            if let Some(foul) = played.violations.get(known_fouls) {
                played.note(&foul.note());
            }
        }
        if game.outcome().is_none() {
            played.record(Action::End);
        }
        Ok(game.outcome().unwrap_or(Outcome::Draw))
    }
}

impl PlayedGame {
    fn record(&mut self, action: Action) {
        self.actions.push(action);
    }

    fn note(&mut self, text: &str) {
        self.record(Entry::note(&brief(&printable(text), 500)).action);
    }

    pub fn journal(&self, seed: Seed) -> Journal {
        let mut journal = Journal::new(seed);
        for action in &self.actions {
            journal.push(Entry::of(action.clone()));
        }
        journal
    }

    /// Keeps the verdict's violation, if it has one, and returns its turn.
    fn record_verdict<T>(&mut self, Verdict { turn, violation }: Verdict<T>) -> Result<T, String> {
        self.violations.extend(violation);
        turn
    }
}
