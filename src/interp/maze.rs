//! The maze's commands that need a generator, the solver or a file.

use super::answer::OwnedBody;
use super::{Body, Intent, Run, Stop};
use crate::base::problem::{Problem, Warning};
use crate::lang::load::{load_maze, load_moves};
use crate::lang::{Expr, MazeCommand, Stmt, Template};
use crate::maze::{self, Maze, NoSuchPlayer, Player, emf};
use crate::session::{Action, GameKind, Moves, Refusal};

impl Run<'_> {
    #[inline(never)]
    pub(super) fn maze_command(
        &mut self,
        command: &MazeCommand,
        stmt: &Stmt,
    ) -> Result<OwnedBody, Stop> {
        if matches!(
            command,
            MazeCommand::Hint | MazeCommand::Solve(_) | MazeCommand::Analyze | MazeCommand::Review
        ) {
            self.check_permitted(Intent::Search)?;
        }
        let body = match command {
            MazeCommand::Load(path) => {
                let path = self.locate(path)?;
                let (maze, warnings) = load_maze(self.files(), &path)?;
                self.frontend.warnings(warnings);
                OwnedBody::Applied(self.apply(Action::MazeLayout(Box::new(maze)))?)
            }
            MazeCommand::BadLayout(_, error) => {
                return Err(Problem::from(error.fault.clone())
                    .at(&self.linked.source, error.span.clone())
                    .into());
            }
            MazeCommand::ComputedLayout(drawing) => {
                let maze =
                    emf::from_rows(drawing.get(self)?.rows.iter().map(|row| (0, row.as_str())))
                        .map_err(|error| error.fault)?;
                OwnedBody::Applied(self.apply(Action::MazeLayout(Box::new(maze)))?)
            }
            MazeCommand::New {
                rows,
                cols,
                has_corridors,
                players,
            } => {
                let rows = self.evaluate_count(rows)?;
                let cols = self.evaluate_count(cols)?;
                let players = self.evaluate_optional_count(players)?;
                let generate = if *has_corridors {
                    maze::corridor_maze
                } else {
                    maze::random_maze
                };
                let maze = generate(
                    rows,
                    cols,
                    players.unwrap_or(1),
                    &mut self.interpreter.generator_rng(),
                )?;
                self.apply_generated(Action::MazeLayout(Box::new(maze)))?
            }
            MazeCommand::MovesFrom(path, player) => {
                let path = self.locate(path)?;
                let (moves, warnings) = load_moves(self.files(), &path)?;
                self.frontend.warnings(warnings);
                if !moves.is_empty() && self.maze().is_ok_and(|maze| maze.goal().is_none()) {
                    self.frontend.warning(Warning::at(
                        self.linked.source.place(stmt.span.range()),
                        emf::NO_GOAL,
                    ));
                }
                let action = self.maze_moves(Moves::List(moves.into()), player.as_ref())?;
                OwnedBody::Applied(self.apply(action)?)
            }
            MazeCommand::Show => {
                self.maze()?;
                Body::Show(GameKind::Maze).into()
            }
            MazeCommand::Status => {
                self.maze()?;
                Body::Status(GameKind::Maze).into()
            }
            MazeCommand::Analyze => {
                Body::MazeAnalysis(self.maze()?.analyze(&|| self.frontend.watch())?).into()
            }
            MazeCommand::Review => {
                let mut start = self.maze()?.clone();
                start.restart();
                let moves = self.interpreter.state.journal.maze_moves();
                Body::MazeReview(start.review(&moves, &|| self.frontend.watch())?).into()
            }
            MazeCommand::Save(target) => Body::Saved(
                GameKind::Maze,
                self.save(target, GameKind::Maze, &emf::write_maze(self.maze()?), stmt)?,
            )
            .into(),
            MazeCommand::Hint => {
                Body::MazeHint(self.maze()?.solve(&|| self.frontend.watch())?).into()
            }
            MazeCommand::Solve(None) => {
                Body::MazeSolution(self.maze()?.solve(&|| self.frontend.watch())?).into()
            }
            MazeCommand::Solve(Some(player)) => {
                let player = self.player(player)?;
                Body::MazeSolution(self.maze()?.solve_as(player, &|| self.frontend.watch())?).into()
            }
        };
        self.interpreter.state.session.set_last_used(GameKind::Maze);
        Ok(body)
    }

    pub(super) fn maze_moves(
        &mut self,
        moves: Moves,
        player: Option<&Expr>,
    ) -> Result<Action, Stop> {
        match player {
            Some(player) => Template::MazeMovesAs(moves, player.clone()).resolve(self),
            None => Ok(Action::MazeMoves(moves, None)),
        }
    }

    pub(super) fn maze(&self) -> Result<&Maze, Refusal> {
        self.interpreter.state.session.games().loaded_maze()
    }

    /// Evaluates a player's number, and fails unless the maze has that player.
    pub(super) fn player(&mut self, number: &Expr) -> Result<Player, Stop> {
        let number = number.number(self)?;
        let maze = self.maze()?;
        let player = Player::new(number).filter(|&player| maze.position(player).is_ok());
        Ok(player.ok_or(Refusal::from(NoSuchPlayer(number)))?)
    }
}
