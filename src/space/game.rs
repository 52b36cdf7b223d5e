//! A game from setup to its end.

use std::fmt;

use super::{
    Board, Cause, Cell, Event, Foul, Glyph, Kind, LayoutError, Outcome, Refusal, RobotStep,
    check_legal,
};
use crate::base::grid::Direction;
use crate::base::words::vocabulary;

vocabulary! {
    /// How far a game has come.
    pub enum Stage {
        /// Objects are placed and removed.
        Setup = "setup",
        /// The user and the robots take turns.
        Play = "play",
        /// The outcome is known.
        End = "end",
    }
}

/// What the user does with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UserMove {
    /// One cell that way.
    Go(Direction),
    /// Nothing, which only a boxed-in ship may do.
    Pass,
}

impl UserMove {
    /// `w`, `a`, `s`, `d` or `pass`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Go(direction) => direction.ship_letter(),
            Self::Pass => "pass",
        }
    }
}

/// Prints as its command: `move w` or `pass`.
impl fmt::Display for UserMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Go(_) => write!(f, "move {}", self.name()),
            Self::Pass => f.write_str(self.name()),
        }
    }
}

/// The [`Stage`], together with the cause once the game is over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum GameState {
    #[default]
    Setup,
    Play,
    Over(Cause),
}

/// One game. A refused command leaves it unchanged; an accepted one returns what happened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Game {
    board: Board,
    /// The board as it was at `start`.
    layout: Board,
    state: GameState,
    round: u64,
}

impl Game {
    /// A game in setup, with this board.
    pub fn with_layout(board: Board) -> Self {
        Self {
            board,
            ..Self::default()
        }
    }

    /// A game in the middle of a round, as either side sees it before its turn.
    pub(crate) fn in_play(board: Board, round: u64) -> Self {
        Self {
            board,
            layout: board,
            state: GameState::Play,
            round,
        }
    }

    /// The position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Setup, play or end.
    pub fn stage(&self) -> Stage {
        match self.state {
            GameState::Setup => Stage::Setup,
            GameState::Play => Stage::Play,
            GameState::Over(_) => Stage::End,
        }
    }

    /// The round being played, or the one in which play ended. It is 0 in setup.
    pub fn round(&self) -> u64 {
        self.round
    }

    /// Why play ended, once it has.
    pub fn cause(&self) -> Option<Cause> {
        match self.state {
            GameState::Over(cause) => Some(cause),
            _ => None,
        }
    }

    /// Who won, once play has ended.
    pub fn outcome(&self) -> Option<Outcome> {
        self.cause().map(|_| self.board.outcome_if_ended())
    }

    /// What [`Self::play`] accepts now, in the order `w a s d`.
    pub fn legal_moves(&self) -> Vec<UserMove> {
        if self.stage() == Stage::Play {
            self.board.user_moves().collect()
        } else {
            Vec::new()
        }
    }

    /// Whether the user's ship is on the board and cannot move.
    pub fn is_boxed_in(&self) -> bool {
        self.board.user.is_some() && self.board.exits().is_empty()
    }

    /// Puts something on an empty cell, in setup.
    pub fn place(&mut self, kind: Kind, cell: Cell) -> Result<Vec<Event>, Refusal> {
        self.require(Stage::Setup)?;
        match (self.board.glyph(cell), kind, self.board.user) {
            (Glyph::Empty, Kind::User, Some(first)) => Err(Refusal::SecondUser(first)),
            (Glyph::Empty, Kind::Robot, _) if self.board.blast_zone().contains(cell) => {
                Err(LayoutError::RobotInZone(cell).into())
            }
            (Glyph::Empty, ..) => {
                self.board.set(cell, kind.glyph());
                Ok(vec![Event::Placed(kind.glyph(), cell)])
            }
            (there, ..) => Err(Refusal::Occupied(cell, there)),
        }
    }

    /// Clears a cell, in setup.
    pub fn remove(&mut self, cell: Cell) -> Result<Vec<Event>, Refusal> {
        self.require(Stage::Setup)?;
        let there = self.board.glyph(cell);
        if there == Glyph::Empty {
            return Err(Refusal::EmptyCell(cell));
        }
        self.board.set(cell, Glyph::Empty);
        Ok(vec![Event::Removed(there, cell)])
    }

    /// Ends setup. The game may be over at once.
    pub fn start(&mut self) -> Result<Vec<Event>, Refusal> {
        self.require(Stage::Setup)?;
        self.board.user.ok_or(Refusal::NoUser)?;
        self.layout = self.board;
        let mut events = vec![Event::Started];
        events.extend(self.next_round());
        Ok(events)
    }

    /// Ends play, in a draw.
    pub fn end(&mut self) -> Result<Vec<Event>, Refusal> {
        self.require(Stage::Play)?;
        Ok(vec![self.finish(Cause::Ended)])
    }

    /// Goes back to setup, with the layout that this game started from.
    pub fn restart(&mut self) {
        if self.stage() != Stage::Setup {
            *self = Self::with_layout(self.layout);
        }
    }

    /// The position that the robots have to answer after this move; none if the move ends play.
    pub fn robots_face(&self, user_move: UserMove) -> Result<Option<Board>, Refusal> {
        self.check(user_move)?;
        Ok(Some(self.board.after_user(user_move)).filter(|board| board.end_cause().is_none()))
    }

    /// Plays a round: the user's move, then the given robots' turn, which has to be legal.
    pub fn play(
        &mut self,
        user_move: UserMove,
        robots: &[RobotStep],
    ) -> Result<Vec<Event>, Refusal> {
        match self.robots_face(user_move)? {
            Some(board) => check_legal(&board, robots)?,
            None if robots.is_empty() => {}
            None => return Err(Foul::AfterTheEnd.into()),
        }
        let mut events = Vec::with_capacity(robots.len() + 2);
        self.move_user(user_move, &mut events);
        if self.board.user.is_none() {
            events.push(self.finish(Cause::Rammed));
        } else {
            for &step in robots {
                self.move_robot(step, &mut events);
            }
            events.extend(self.next_round());
        }
        Ok(events)
    }

    pub(crate) fn require(&self, stage: Stage) -> Result<(), Refusal> {
        match self.stage() {
            now if now == stage => Ok(()),
            Stage::Setup => Err(Refusal::NotStarted),
            Stage::Play => Err(Refusal::AlreadyStarted),
            Stage::End => Err(Refusal::GameOver),
        }
    }

    fn check(&self, user_move: UserMove) -> Result<(), Refusal> {
        self.require(Stage::Play)?;
        match (user_move, self.is_boxed_in()) {
            (UserMove::Pass, true) => Ok(()),
            (UserMove::Pass, false) => Err(Refusal::NotBoxedIn),
            (UserMove::Go(_), true) => Err(Refusal::BoxedIn),
            (UserMove::Go(direction), false) => match self.board.destination(user_move) {
                None => Err(Refusal::OffGrid(direction)),
                Some(to) if self.board.asteroids.contains(to) => Err(Refusal::Asteroid(to)),
                Some(_) => Ok(()),
            },
        }
    }

    fn move_user(&mut self, user_move: UserMove, events: &mut Vec<Event>) {
        let before = self.board;
        self.board = before.after_user(user_move);
        match (before.user, before.destination(user_move)) {
            (Some(from), Some(to)) if from != to => {
                events.push(Event::Moved { from, to });
                events.extend(
                    before
                        .mines
                        .contains(to)
                        .then_some(Event::MineActivated(to)),
                );
                events.extend(
                    (before.robots - self.board.robots)
                        .iter()
                        .map(Event::RobotDestroyed),
                );
                events.extend(
                    self.board
                        .user
                        .is_none()
                        .then_some(Event::UserDestroyed(to)),
                );
            }
            _ => events.push(Event::Passed),
        }
    }

    fn move_robot(&mut self, step: RobotStep, events: &mut Vec<Event>) {
        let before = self.board;
        let to = step.to;
        self.board = before.after_robots(&[step]);
        events.push(Event::RobotMoved(step));
        events.extend(before.mines.contains(to).then_some(Event::MineTaken(to)));
        events.extend((before.user == Some(to)).then_some(Event::UserDestroyed(to)));
        events.extend((!self.board.robots.contains(to)).then_some(Event::RobotDestroyed(to)));
    }

    /// Begins the next round or, if the position is decided, ends play and returns the event for
    /// that.
    fn next_round(&mut self) -> Option<Event> {
        if let Some(cause) = self.board.end_cause() {
            return Some(self.finish(cause));
        }
        self.state = GameState::Play;
        self.round += 1;
        None
    }

    fn finish(&mut self, cause: Cause) -> Event {
        self.state = GameState::Over(cause);
        Event::Ended(self.board.outcome_if_ended(), cause)
    }
}
