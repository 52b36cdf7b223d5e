//! The state of both games, and the actions that play or set them up.

use std::sync::Arc;

use super::{Action, Effect, History, Moves, Refusal, Slides};
use crate::maze::{Maze, Player};
use crate::space::{Board, Game, RobotStep};

/// One of the two games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GameKind {
    #[default]
    Space,
    Maze,
}

impl GameKind {
    pub fn other(self) -> Self {
        match self {
            Self::Space => Self::Maze,
            Self::Maze => Self::Space,
        }
    }
}

/// A robots' turn, with the board that they faced.
#[derive(Debug, PartialEq, Eq)]
pub struct PlayedTurn {
    pub board: Board,
    pub steps: Box<[RobotStep]>,
}

/// The spaceship game, and the last robots' turn, which `expect proper` and `expect correct` judge.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SpaceState {
    pub game: Game,
    pub last_turn: Option<Arc<PlayedTurn>>,
}

/// One game as it was before or after a command.
#[derive(Clone, Debug)]
pub enum UndoState {
    Space(Box<SpaceState>),
    Maze(Option<Maze>),
}

/// The present state of both games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Games {
    pub space: SpaceState,
    pub maze: Option<Maze>,
    pub last_used: GameKind,
}

impl Games {
    pub fn loaded_maze(&self) -> Result<&Maze, Refusal> {
        self.maze.as_ref().ok_or(Refusal::NoMaze)
    }

    /// The game that was used last, as far as there is one to see.
    pub fn in_view(&self) -> GameKind {
        if self.maze.is_some() {
            self.last_used
        } else {
            GameKind::Space
        }
    }

    /// The maze, if that is the game asked for and there is one.
    pub fn maze_if(&self, kind: GameKind) -> Option<&Maze> {
        if kind == GameKind::Maze {
            self.maze.as_ref()
        } else {
            None
        }
    }

    /// Carries out an action that changes a game, and saves the state before it in `history`.
    pub(super) fn play(
        &mut self,
        action: &Action,
        history: &mut History,
    ) -> Result<Effect, Refusal> {
        let (effect, mut state) = match action {
            Action::Invalid(invalid) => return Err(invalid.flaw.refusal_in(self)),
            Action::MazeMoves(moves, player) => return self.slide(moves, *player, history),
            Action::MazeLayout(maze) => restarted(maze),
            Action::MazeRestart => restarted(self.loaded_maze()?),
            Action::Place(..)
            | Action::Remove(_)
            | Action::Layout(_)
            | Action::New
            | Action::Start
            | Action::End
            | Action::Restart
            | Action::Round(..) => self.space.after(action)?,
            // `Session::apply` handles these itself.
            Action::Undo(_)
            | Action::Redo(_)
            | Action::Note(_)
            | Action::Seed(_)
            | Action::Strategy(_) => {
                return Ok(Effect::Nothing);
            }
        };
        self.swap(&mut state);
        let typed = match action {
            Action::Round(user_move, _) => Action::Round(*user_move, Box::default()),
            _ => action.clone(),
        };
        history.remember(state, typed);
        Ok(effect)
    }

    /// Plays maze moves. It changes the maze in place, for speed, because long scripts are mostly
    /// maze moves.
    fn slide(
        &mut self,
        moves: &Moves,
        player: Option<Player>,
        history: &mut History,
    ) -> Result<Effect, Refusal> {
        let maze = self.maze.as_mut().ok_or(Refusal::NoMaze)?;
        let before = maze.clone();
        maze.play(moves.as_slice(), player)?;
        self.last_used = GameKind::Maze;
        history.remember(
            UndoState::Maze(Some(before.clone())),
            Action::MazeMoves(moves.clone(), player),
        );
        Ok(Effect::MazeMoved(Slides {
            before,
            moves: moves.clone(),
            player,
        }))
    }

    /// Exchanges `state` with the present state of its game, and makes that game the last used.
    pub(super) fn swap(&mut self, state: &mut UndoState) {
        self.last_used = match state {
            UndoState::Space(space) => {
                std::mem::swap(&mut self.space, &mut **space);
                GameKind::Space
            }
            UndoState::Maze(maze) => {
                std::mem::swap(&mut self.maze, maze);
                GameKind::Maze
            }
        };
    }
}

fn restarted(maze: &Maze) -> (Effect, UndoState) {
    let mut maze = maze.clone();
    maze.restart();
    (Effect::MazeSet, UndoState::Maze(Some(maze)))
}

impl SpaceState {
    /// The effect of a spaceship action, and the state after it.
    fn after(&self, action: &Action) -> Result<(Effect, UndoState), Refusal> {
        let mut game = self.game;
        let mut events = Vec::new();
        match action {
            Action::Place(kind, cell) => events = game.place(*kind, *cell)?,
            Action::Remove(cell) => events = game.remove(*cell)?,
            Action::Start => events = game.start()?,
            Action::End => events = game.end()?,
            Action::Round(user_move, steps) => events = game.play(*user_move, steps)?,
            Action::Layout(board) => game = Game::with_layout(**board),
            Action::New => game = Game::default(),
            Action::Restart => game.restart(),
            Action::MazeLayout(_)
            | Action::MazeMoves(..)
            | Action::MazeRestart
            | Action::Undo(_)
            | Action::Redo(_)
            | Action::Note(_)
            | Action::Seed(_)
            | Action::Strategy(_)
            | Action::Invalid(_) => {}
        }
        let last_turn = match action {
            Action::Round(user_move, steps) => match self.game.robots_face(*user_move)? {
                Some(board) => Some(Arc::new(PlayedTurn {
                    board,
                    steps: steps.clone(),
                })),
                None => self.last_turn.clone(),
            },
            Action::End => self.last_turn.clone(),
            _ => None,
        };
        Ok((
            Effect::Space(events),
            UndoState::Space(Box::new(Self { game, last_turn })),
        ))
    }
}
