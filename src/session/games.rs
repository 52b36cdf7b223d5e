//! The state of both games, and the actions that play or set them up.

use std::sync::Arc;

use super::{Action, Effect, History, Moves, Refusal, Slides};
use crate::maze::{Maze, Player};
use crate::space::{Board, Game, RobotStep};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GameKind {
    #[default]
    Space,
    Maze,
}

/// A robots' turn, with the board that they faced.
#[derive(Debug, PartialEq, Eq)]
pub struct PlayedTurn {
    pub board: Board,
    pub steps: Box<[RobotStep]>,
}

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

    /// The maze, if that is the game asked for and there is one.
    pub fn maze_if(&self, which: GameKind) -> Option<&Maze> {
        self.maze.as_ref().filter(|_| which == GameKind::Maze)
    }

    /// Carries out an action that plays or sets up, and tells `history` how to take it back.
    pub(super) fn play(&mut self, action: &Action, history: &mut History) -> Result<Effect, Refusal> {
        let (effect, mut state) = match action {
            Action::Invalid(invalid) => return Err(invalid.flaw.refusal_in(self)),
            Action::MazeMoves(moves, player) => return self.slide(moves, *player, history),
            Action::MazeLayout(maze) => restarted(maze),
            Action::MazeRestart => restarted(self.loaded_maze()?),
            _ => self.space.after(action)?,
        };
        self.swap(&mut state);
        history.remember(state);
        Ok(effect)
    }

    /// Long scripts are mostly this, so it changes the maze in place.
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
        history.remember(UndoState::Maze(Some(before.clone())));
        Ok(Effect::MazeMoved(Slides { before, moves: moves.clone(), player }))
    }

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
    fn after(&self, action: &Action) -> Result<(Effect, UndoState), Refusal> {
        let (mut game, mut events) = (self.game, Vec::new());
        match action {
            Action::Place(kind, cell) => events = game.place(*kind, *cell)?,
            Action::Remove(cell) => events = game.remove(*cell)?,
            Action::Start => events = game.start()?,
            Action::End => events = game.end()?,
            Action::Round(user_move, steps) => events = game.play(*user_move, steps)?,
            Action::Layout(board) => game = Game::with_layout(**board),
            Action::New => game = Game::default(),
            Action::Restart => game.restart(),
            _ => {}
        }
        let last_turn = match action {
            Action::Round(user_move, steps) => match self.game.robots_face(*user_move)? {
                Some(board) => Some(Arc::new(PlayedTurn { board, steps: steps.clone() })),
                None => self.last_turn.clone(),
            },
            Action::End => self.last_turn.clone(),
            _ => None,
        };
        Ok((Effect::Space(events), UndoState::Space(Box::new(Self { game, last_turn }))))
    }
}
