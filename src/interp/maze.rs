//! The maze's commands that need a generator, the solver or a file.

use super::answer::Reply;
use super::{Body, Run};
use crate::base::problem::{Problem, Warning};
use crate::base::source::Source;
use crate::lang::load::{load_maze, load_moves};
use crate::lang::{Expr, MazeCommand, Stmt, Template};
use crate::maze::{self, Maze, NoSuchPlayer, Player, emf};
use crate::session::{Action, Moves, Refusal, Which};

impl Run<'_> {
    pub(super) fn maze_command(
        &mut self,
        command: &MazeCommand,
        stmt: &Stmt,
        source: &Source,
    ) -> Result<Reply, Problem> {
        let reply = match command {
            MazeCommand::Load(path) => {
                let maze = self.warned(load_maze(self.files(), &self.files().locate(path, source))?);
                Reply::Applied(self.apply(Action::MazeLayout(Box::new(maze)))?)
            }
            MazeCommand::BadLayout(_, error) => {
                return Err(Problem::from(error.fault.clone()).at(source, error.span.clone()));
            }
            MazeCommand::New { size, players } => {
                let scope = self.scope(source);
                let (rows, cols, players) =
                    (scope.size(&size.0)?, scope.size(&size.1)?, scope.optional_count(players)?);
                let maze = maze::random_maze(
                    rows,
                    cols,
                    players.unwrap_or(1),
                    &mut self.interpreter.generator_rng(),
                )?;
                self.apply_generated(Action::MazeLayout(Box::new(maze)))?
            }
            MazeCommand::MovesFrom(path, player) => {
                let moves = Moves::List(
                    self.warned(load_moves(self.files(), &self.files().locate(path, source))?).into(),
                );
                if !moves.as_slice().is_empty() && self.maze().is_ok_and(|maze| maze.goal().is_none()) {
                    self.frontend.warning(Warning::at(source.place(stmt.span.range()), emf::NO_GOAL));
                }
                let action = match player {
                    Some(player) => {
                        Template::MazeMovesAs(moves, player.clone()).resolve(&self.scope(source))?
                    }
                    None => Action::MazeMoves(moves, None),
                };
                Reply::Applied(self.apply(action)?)
            }
            MazeCommand::Show => self.maze().map(|_| Body::Show(Which::Maze).into())?,
            MazeCommand::Save(target) => {
                let path = self.save(target, &emf::write_maze(self.maze()?), stmt, source)?;
                Body::Saved(Which::Maze, path).into()
            }
            MazeCommand::Hint => Body::MazeHint(self.maze()?.solve(&|| self.frontend.watch())?).into(),
            MazeCommand::Solve(None) => {
                Body::MazeSolution(self.maze()?.solve(&|| self.frontend.watch())?).into()
            }
            MazeCommand::Solve(Some(player)) => {
                let player = self.player(player, source)?;
                Body::MazeSolution(self.maze()?.solve_as(player, &|| self.frontend.watch())?).into()
            }
        };
        self.interpreter.session.look_at(Which::Maze);
        self.interpreter.is_maze_left_behind = false;
        Ok(reply)
    }

    pub(super) fn maze(&self) -> Result<&Maze, Refusal> {
        self.interpreter.session.games().loaded_maze()
    }

    /// A player whom the maze has.
    pub(super) fn player(&self, number: &Expr, source: &Source) -> Result<Player, Problem> {
        let (number, maze) = (number.evaluate(&self.scope(source))?, self.maze()?);
        let player = Player::new(number).filter(|&player| maze.position(player).is_ok());
        Ok(player.ok_or(Refusal::from(NoSuchPlayer(number)))?)
    }

    fn warned<T>(&mut self, (value, warnings): (T, Vec<Warning>)) -> T {
        self.frontend.warnings(warnings);
        value
    }
}
