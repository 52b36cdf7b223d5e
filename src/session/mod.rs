//! One spaceship game and one maze, with one history.
//!
//! [`Session::apply`] is the only way that a game changes, whether the command was typed, read from
//! a script or replayed. It does no I/O and asks no strategy: an [`Action`] is a plain fact.
//!
//! ```
//! use gridplay::session::{Action, Session};
//! use gridplay::space::{Cell, Kind};
//! use gridplay::{Coord, ErrorCode};
//!
//! let corner = Cell::at(Coord::new(1, 1)).ok_or("off the grid")?;
//! let place = Action::Place(Kind::User, corner);
//! assert_eq!(place.to_string(), "place u 1 1");
//!
//! let mut session = Session::default();
//! session.apply(&place)?;
//! assert_eq!(session.apply(&place).map_err(|refusal| refusal.code()), Err(ErrorCode::Occupied));
//! session.apply(&Action::Undo(1))?;
//! assert_eq!(session.game().board().user(), None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod cut;
mod effect;
mod games;
mod history;
mod invalid;
mod journal;
mod refusal;
mod try_tag;

pub use action::{Action, Moves};
pub(crate) use action::{Picture, Quoted};
pub(crate) use cut::Cut;
pub use effect::{Effect, Slides};
pub(crate) use games::{GameKind, Games};
use history::History;
pub(crate) use invalid::Flaw;
pub use invalid::Invalid;
pub(crate) use journal::{Entry, Journal};
pub use refusal::Refusal;
pub(crate) use try_tag::{StepRole, TryTag};

use crate::base::rng::Seed;
use crate::maze::Maze;
use crate::space::{Game, Strategy};

/// Both games, their history, the seed and the strategy.
#[derive(Clone, Debug, Default)]
pub struct Session {
    games: Games,
    history: History,
    seed: Seed,
    strategy: Strategy,
}

/// A session as it was at one moment.
pub(crate) struct Checkpoint {
    games: Games,
    history: std::sync::Arc<History>,
    seed: Seed,
    strategy: Strategy,
}

impl Session {
    /// Unlike a clone, it copies none of the history.
    pub(crate) fn checkpoint(&mut self) -> Checkpoint {
        Checkpoint {
            games: self.games.clone(),
            history: self.history.checkpoint(),
            seed: self.seed,
            strategy: self.strategy,
        }
    }

    pub(crate) fn roll_back(&mut self, to: Checkpoint) {
        self.history.roll_back(to.history);
        (self.games, self.seed, self.strategy) = (to.games, to.seed, to.strategy);
    }

    /// An empty session with this seed.
    pub fn new(seed: Seed) -> Self {
        Self {
            seed,
            ..Self::default()
        }
    }

    /// The spaceship game.
    pub fn game(&self) -> &Game {
        &self.games.space.game
    }

    /// The maze, once one is loaded.
    pub fn maze(&self) -> Option<&Maze> {
        self.games.maze.as_ref()
    }

    /// The present seed.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// How the robots are to play.
    pub fn strategy(&self) -> Strategy {
        self.strategy
    }

    /// A session with the same seed and strategy, that holds this game and nothing else.
    pub(crate) fn with_only(&self, game: Game) -> Self {
        let mut session = Self {
            seed: self.seed,
            strategy: self.strategy,
            ..Self::default()
        };
        session.games.space.game = game;
        session
    }

    /// The session as it was before the last step that changed a game.
    pub(crate) fn before_last_step(&self) -> Self {
        let mut before = self.clone();
        // With no such step, it is as it was.
        let _ = before.apply(&Action::Undo(1));
        before
    }

    /// If `action` is the `undo` or the `redo` just applied, the last command that it rewound.
    pub(crate) fn rewound_by(&self, action: &Action) -> Option<&Action> {
        self.history.rewound_by(action)
    }

    pub(crate) fn games(&self) -> &Games {
        &self.games
    }

    /// Makes a game the last used, for a command such as `show` that does not change it.
    pub(crate) fn set_last_used(&mut self, kind: GameKind) {
        self.games.last_used = kind;
    }

    /// Carries out an action. A refused one changes nothing.
    pub fn apply(&mut self, action: &Action) -> Result<Effect, Refusal> {
        match *action {
            Action::Undo(count) => return self.history.undo(count, &mut self.games),
            Action::Redo(count) => return self.history.redo(count, &mut self.games),
            Action::Seed(seed) => self.seed = seed,
            Action::Strategy(strategy) => self.strategy = strategy,
            Action::Note(_) => {}
            Action::Place(..)
            | Action::Remove(_)
            | Action::Layout(_)
            | Action::New
            | Action::Start
            | Action::End
            | Action::Restart
            | Action::Round(..)
            | Action::MazeLayout(_)
            | Action::MazeMoves(..)
            | Action::MazeRestart
            | Action::Invalid(_) => return self.games.play(action, &mut self.history),
        }
        Ok(Effect::Nothing)
    }
}
