//! Games between two players of the spaceship game, either of which may be a student's program.

mod offence;
mod report;

use serde_json::Value;

use crate::base::budget::UNWATCHED;
use crate::base::rng::Seed;
use crate::session::{Action, Entry, Journal};
use crate::space::{Board, Game, Outcome, Pilot, Solver, Strategy, UserMove};
use offence::{Offence, Verdict, judge_robots, judge_ship};
pub use report::{Report, Standing};

/// A game that lasts so many rounds is ended, in a draw.
const ROUNDS: u64 = 200;

/// A program that plays one game. It fails with the reason.
pub type Bot<'a> = Box<dyn FnMut(&Board, u64) -> Result<Value, String> + 'a>;

/// Starts a program afresh.
pub type Program = dyn Fn() -> Bot<'static> + Sync;

#[derive(Clone, Copy)]
pub enum Contestant<'a, BuiltIn> {
    BuiltIn(BuiltIn),
    Program(&'a Program),
}

enum Seated<BuiltIn> {
    BuiltIn(BuiltIn),
    Bot(Bot<'static>),
}

impl<BuiltIn> Contestant<'_, BuiltIn> {
    fn seated(self) -> Seated<BuiltIn> {
        match self {
            Self::BuiltIn(player) => Seated::BuiltIn(player),
            Self::Program(start) => Seated::Bot(start()),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Pairing<'a> {
    pub ship: Contestant<'a, Pilot>,
    pub robots: Contestant<'a, Strategy>,
    pub seed: Seed,
}

pub struct Played {
    pub outcome: Outcome,
    actions: Vec<Action>,
    forfeit: Option<String>,
    offences: Vec<Offence>,
}

impl Pairing<'_> {
    pub fn play(self, board: Board) -> Played {
        let mut played =
            Played { outcome: Outcome::Draw, actions: Vec::new(), forfeit: None, offences: Vec::new() };
        played.enter(Action::Layout(Box::new(board)));
        played.enter(Action::Start);
        match self.rounds(board, &mut played) {
            Ok(outcome) => played.outcome = outcome,
            Err((winner, why)) => {
                let why = format!(
                    "{}: {why}",
                    if winner == Outcome::User { "The robots forfeit" } else { "The ship forfeits" }
                );
                played.enter(Action::Note(
                    crate::base::words::brief(&crate::view::printable(&why), 500).into(),
                ));
                (played.outcome, played.forfeit) = (winner, Some(why));
            }
        }
        played
    }

    /// The error is a forfeit: who wins by it, and why.
    fn rounds(self, board: Board, played: &mut Played) -> Result<Outcome, (Outcome, String)> {
        let (mut ship, mut robots, mut solver) =
            (self.ship.seated(), self.robots.seated(), Solver::default());
        let mut game = Game::with_layout(board);
        game.start().map_err(|refusal| (Outcome::Draw, refusal.to_string()))?;
        while game.outcome().is_none() && game.round() <= ROUNDS {
            let user_move = match &mut ship {
                Seated::BuiltIn(pilot) => pilot.choose(&game, self.seed).unwrap_or(UserMove::Pass),
                Seated::Bot(bot) => played
                    .heed(judge_ship(&game, game.round(), bot))
                    .map_err(|why| (Outcome::Computer, why))?,
            };
            let steps = match &mut robots {
                Seated::BuiltIn(strategy) => {
                    strategy.reply(&game, user_move, self.seed, &mut solver, UNWATCHED).unwrap_or_default()
                }
                Seated::Bot(bot) => played
                    .heed(judge_robots(&game, user_move, game.round(), bot))
                    .map_err(|why| (Outcome::User, why))?,
            };
            game.play(user_move, &steps).map_err(|refusal| (Outcome::User, refusal.to_string()))?;
            played.enter(Action::Round(user_move, steps.into()));
        }
        if game.outcome().is_none() {
            played.enter(Action::End);
        }
        Ok(game.outcome().unwrap_or(Outcome::Draw))
    }
}

impl Played {
    fn enter(&mut self, action: Action) {
        self.actions.push(action);
    }

    pub fn journal(&self, seed: Seed) -> Journal {
        let mut journal = Journal::new(seed);
        for action in &self.actions {
            journal.push(Entry { action: action.clone(), refused: false, generated: false });
        }
        journal
    }

    fn heed<T>(&mut self, Verdict { turn, offence }: Verdict<T>) -> Result<T, String> {
        self.offences.extend(offence);
        turn
    }
}
