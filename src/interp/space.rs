//! The spaceship's commands that need a strategy, a generator, the solver or a file.

use super::answer::OwnedBody;
use super::{Body, GameState, Intent, Interpreter, Run, Stop};
use crate::base::budget::{Interrupted, Solution, Watch};
use crate::base::code::ErrorCode;
use crate::base::grid::Direction;
use crate::base::problem::{Problem, Warning};
use crate::base::source::Dialect;
use crate::lang::{SpaceCommand, Stmt};
use crate::session::{Action, Effect, Entry, GameKind};
use crate::space::{
    self, Analysis, Counts, DEFAULT_PUZZLE_MOVES, Game, Hint, Pilot, PlayedMove, Refusal, Review,
    Reviewer, Stage, UserMove,
};

const AUTOPLAY_ROUNDS: usize = 200;

impl Interpreter {
    /// The game to ask the solver about: one in setup is judged as if it had started.
    fn game_in_play(&self) -> Result<Game, Refusal> {
        let mut game = *self.state.session.game();
        if game.stage() == Stage::Setup {
            game.start()?;
        }
        Ok(game)
    }

    pub(super) fn analysis(&mut self, watch: Watch) -> Result<Analysis, Problem> {
        Ok(self.solver.analyze(&self.game_in_play()?, watch)?)
    }

    pub(super) fn hint(&mut self, watch: Watch) -> Result<Option<Hint>, Problem> {
        Ok(self.solver.hint(
            &self.game_in_play()?,
            self.state.session.strategy(),
            self.state.session.seed(),
            watch,
        )?)
    }

    pub(super) fn solution(&mut self, watch: Watch) -> Result<Solution<UserMove>, Problem> {
        Ok(self.solver.solve(
            &self.game_in_play()?,
            self.state.session.strategy(),
            self.state.session.seed(),
            watch,
        )?)
    }

    /// The judgement of each round's move in the present game.
    pub fn review(&mut self, watch: Watch) -> Result<Vec<(u64, UserMove, Review)>, Problem> {
        let mut reviewer = Reviewer::new(&mut self.solver, watch);
        let judged = |played: PlayedMove| {
            Ok((
                played.game.round(),
                played.user_move,
                reviewer.review(played)?,
            ))
        };
        self.state
            .journal
            .moves_up_to(self.state.session.game())
            .into_iter()
            .map(judged)
            .collect()
    }
}

impl Run<'_> {
    /// Plays a round: the user's move, and the robots' turn that the strategy chooses. `bare` says
    /// that the letter was typed without `move`.
    pub(super) fn ship_move(&mut self, user_move: UserMove, bare: bool) -> Result<Effect, Problem> {
        if self.has_lesson_rules {
            self.check_permitted(Intent::Move(user_move))?;
        }
        let Interpreter {
            state: GameState { session, .. },
            solver,
            own_robots,
            ..
        } = &mut *self.interpreter;
        let is_typed = self.linked.source.dialect != Dialect::Script;
        if bare && session.games().last_used == GameKind::Maze {
            return Err(ambiguous_move_error(user_move, is_typed));
        }
        let own_turn = own_robots.as_ref().and_then(|robots| {
            let reply = robots.borrow_mut().reply(session.game(), user_move);
            self.foul = reply.foul;
            reply.steps
        });
        let watch = &|| self.frontend.watch();
        let mut steps = match own_turn {
            Some(steps) => steps,
            None if self.foul.is_some() && self.frontend.is_interrupted() => {
                self.foul = None;
                return Err(Interrupted.into());
            }
            None => session.strategy().reply(
                session.game(),
                user_move,
                session.seed(),
                solver,
                watch,
            )?,
        };
        if self.has_mirror
            && let Some(mirror) = self.frontend.mirror()
        {
            steps = mirror.robots_turn(session.game(), user_move, steps);
        }
        self.take_step(Entry::of(Action::Round(user_move, steps.into())))
    }

    /// Says what the robots did wrong in the round just played, if anything, and keeps it as a note.
    #[inline(always)]
    pub(super) fn name_foul(&mut self) -> Result<(), Stop> {
        if let Some(foul) = self.foul.take() {
            self.take_step(Entry::note(&foul))?;
            self.frontend.warning(Warning::new(foul));
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn space_command(
        &mut self,
        command: &SpaceCommand,
        stmt: &Stmt,
    ) -> Result<OwnedBody, Stop> {
        let body = match command {
            SpaceCommand::NewRandom {
                asteroids,
                mines,
                robots,
            } => {
                let mut count = |number| self.evaluate_optional_count(number);
                let counts = Counts {
                    asteroids: count(asteroids)?,
                    mines: count(mines)?,
                    robots: count(robots)?,
                };
                let board = space::random_board(counts, &mut self.interpreter.generator_rng())
                    .map_err(Refusal::from)?;
                self.apply_generated(Action::Layout(Box::new(board)))?
            }
            SpaceCommand::NewPuzzle(moves) => {
                let moves = self.evaluate_optional_count(moves)?;
                self.new_puzzle(moves.unwrap_or(DEFAULT_PUZZLE_MOVES))?
            }
            SpaceCommand::Autoplay(pilot, rounds) => {
                let pilot = pilot.get(self)?;
                let rounds = self.evaluate_optional_count(rounds)?;
                self.autoplay(pilot, rounds.unwrap_or(AUTOPLAY_ROUNDS))?
            }
            SpaceCommand::Show => Body::Show(GameKind::Space).into(),
            SpaceCommand::Status => Body::Status(GameKind::Space).into(),
            SpaceCommand::Save(target) => {
                let layout =
                    Action::Layout(Box::new(*self.interpreter.state.session.game().board()));
                let path = self.save(target, GameKind::Space, &format!("{layout:#}\n"), stmt)?;
                Body::Saved(GameKind::Space, path).into()
            }
            SpaceCommand::Hint => Body::Hint(self.ask_solver(Interpreter::hint)?).into(),
            SpaceCommand::Analyze => Body::Analysis(self.ask_solver(Interpreter::analysis)?).into(),
            SpaceCommand::Solve => Body::Solution(self.ask_solver(Interpreter::solution)?).into(),
            SpaceCommand::Review => Body::Review(self.ask_solver(Interpreter::review)?).into(),
        };
        self.interpreter
            .state
            .session
            .set_last_used(GameKind::Space);
        Ok(body)
    }

    /// Runs a search that the user can interrupt, unless a lesson forbids searching.
    fn ask_solver<T>(
        &mut self,
        search: fn(&mut Interpreter, Watch) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        self.check_permitted(Intent::Search)?;
        search(self.interpreter, &|| self.frontend.watch())
    }

    fn new_puzzle(&mut self, moves: usize) -> Result<OwnedBody, Problem> {
        let board = space::puzzle(moves, &mut self.interpreter.generator_rng(), &|| {
            self.frontend.watch()
        })?;
        let board = board.ok_or_else(|| space::no_puzzle(moves))?;
        self.apply_generated(Action::Layout(Box::new(board)))
    }

    fn autoplay(&mut self, pilot: Pilot, rounds: usize) -> Result<OwnedBody, Stop> {
        if self.interpreter.state.session.game().stage() == Stage::Setup {
            return Err(Refusal::NotStarted.into());
        }
        self.check_permitted(Intent::Autoplay)?;
        let mut played = Vec::new();
        while played.len() < rounds
            && let Some(user_move) = pilot.choose(
                self.interpreter.state.session.game(),
                self.interpreter.state.session.seed(),
            )
        {
            self.count_step()?;
            played.push((
                user_move,
                self.ship_move(user_move, false)?.space_events().to_vec(),
            ));
            self.name_foul()?;
        }
        Ok(Body::Autoplayed(played).into())
    }
}

/// The error for a bare move after the maze was used. `d` means right for the ship and down in the
/// maze, so the interpreter does not guess which game is meant.
fn ambiguous_move_error(user_move: UserMove, is_typed: bool) -> Problem {
    let letter = user_move.name();
    let in_maze = match (Direction::from_maze_word(letter), user_move) {
        (Some(direction), _) | (None, UserMove::Go(direction)) => direction.maze_letter(),
        (None, UserMove::Pass) => "u",
    };
    let way_back = if is_typed {
        "; `spaceship` goes back to that game"
    } else {
        ""
    };
    Problem::new(
        ErrorCode::BadDirection,
        format!("a bare `{letter}` moves the ship, but the maze was the last game used"),
    )
    .with_help(format!(
        "type `maze {in_maze}` for the maze, or `move {letter}` for the ship{way_back}"
    ))
}
