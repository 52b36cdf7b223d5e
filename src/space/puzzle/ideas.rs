//! Puzzles that are each won by one tactic, an [`Idea`]. They are found by trying random boards,
//! which for all but [`Idea::Trail`] are small caves.

use std::ops::RangeInclusive;

use super::{NODES_PER_CANDIDATE, is_puzzle, trail_board};
use crate::base::budget::{Budget, Interrupted, SearchStop, Watch, unless_exhausted};
use crate::base::grid::Coord;
use crate::base::rng::{Rng, Seed};
use crate::space::generate::pick_cells;
use crate::space::solver::search::{ProofSearch, Side};
use crate::space::{Board, Cell, Cells, Event, Game, Outcome, SIDE, Solver, Strategy, UserMove};

const SEARCH_NODES: u64 = 150_000_000;
const JUDGING_NODES: u64 = 3_000_000;

/// The tactic that wins a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idea {
    /// The robot has to eat a trail of mines.
    Trail,
    /// One blast takes two robots.
    DoubleBlast,
    /// A robot has to take a mine in the blast zone.
    DeadlyBait,
    /// A robot has to move, and has nowhere to go but the blast zone.
    ForcedMove,
}

pub struct Puzzle {
    pub board: Board,
    /// The win against `master`.
    pub line: Vec<UserMove>,
}

impl Idea {
    pub const ALL: [Self; 4] = [
        Self::Trail,
        Self::DoubleBlast,
        Self::DeadlyBait,
        Self::ForcedMove,
    ];

    /// The numbers of moves for which a puzzle with this idea is found quickly.
    pub fn lengths(self) -> RangeInclusive<usize> {
        match self {
            Self::Trail => 2..=7,
            Self::DeadlyBait => 2..=6,
            Self::DoubleBlast => 2..=4,
            Self::ForcedMove => 2..=3,
        }
    }

    /// A board where just one first move forces a win in `moves`, none does sooner, and the idea
    /// wins it.
    pub fn puzzle(
        self,
        moves: usize,
        rng: &mut Rng,
        watch: Watch,
    ) -> Result<Option<Puzzle>, Interrupted> {
        unless_exhausted(self.search(moves, rng, Budget::new(SEARCH_NODES, watch)))
    }

    fn search(self, moves: usize, rng: &mut Rng, mut budget: Budget) -> Result<Puzzle, SearchStop> {
        loop {
            budget.spend(NODES_PER_CANDIDATE)?;
            let tried = match self {
                Self::Trail => trail_board(moves, rng),
                Self::DoubleBlast => bait_board(moves, 2, moves - 1, rng),
                Self::DeadlyBait => bait_board(moves, 1, moves, rng),
                Self::ForcedMove => forced_move_board(moves, rng),
            };
            let Some(board) = tried.filter(|board| board.decided().is_none()) else {
                continue;
            };
            let mut search = ProofSearch::new(budget);
            if is_puzzle(&board, moves, &mut search)?
                && let Some(line) = self.winning_line(board, moves, search.budget.watch)?
            {
                return Ok(Puzzle { board, line });
            }
            budget = search.budget;
        }
    }

    /// The win against `master`, if it ends in this idea.
    fn winning_line(
        self,
        board: Board,
        moves: usize,
        watch: Watch,
    ) -> Result<Option<Vec<UserMove>>, Interrupted> {
        let mut game = Game::with_layout(board);
        let mut solver = Solver::default();
        let mut last_round = Vec::new();
        let _ = game.start();
        let line = solver
            .solve(&game, Strategy::Master, Seed::default(), watch)?
            .moves
            .unwrap_or_default();
        for &user_move in &line {
            let reply =
                Strategy::Master.reply(&game, user_move, Seed::default(), &mut solver, watch)?;
            last_round = game.play(user_move, &reply).unwrap_or_default();
        }
        let has_idea = matches!(
            (self, last_round.as_slice()),
            (Self::Trail, _)
                | (
                    Self::DoubleBlast,
                    [
                        ..,
                        Event::MineActivated(_),
                        Event::RobotDestroyed(_),
                        Event::RobotDestroyed(_),
                        Event::Ended(..)
                    ]
                )
                | (
                    Self::DeadlyBait,
                    [
                        ..,
                        Event::MineTaken(_),
                        Event::RobotDestroyed(_),
                        Event::Ended(..)
                    ]
                )
                | (
                    Self::ForcedMove,
                    [
                        ..,
                        Event::RobotMoved(_),
                        Event::RobotDestroyed(_),
                        Event::Ended(..)
                    ]
                )
        );
        Ok(
            (has_idea && line.len() == moves && game.outcome() == Some(Outcome::User))
                .then_some(line),
        )
    }
}

/// Digs `cells` cells of narrow passages, which leave a robot few choices, from the middle of the
/// board. Returns the open cells and the middle one.
fn cave(cells: usize, rng: &mut Rng) -> Option<(Cells, Cells)> {
    let middle = Cells::from(Cell::at(Coord::new(SIDE / 2, SIDE / 2)));
    let mut open = middle;
    for _ in 0..cells {
        let narrow: Cells = (open.around() - open)
            .iter()
            .filter(|cell| (cell.around() & open).len() <= 2)
            .collect();
        open |= pick_cells(
            if rng.percent(70) {
                narrow & open.beside()
            } else {
                narrow
            },
            1,
            rng,
        )?;
    }
    Some((open, middle))
}

/// A mine that the ship reaches just in time, and for each robot a trail of `bait` mines that leads
/// to it.
fn bait_board(moves: usize, robots: usize, bait: usize, rng: &mut Rng) -> Option<Board> {
    let (open, decisive) = cave(14 + 3 * moves, rng)?;
    let user = pick_cells(decisive.rings(open, Cells::beside).nth(moves)?, 1, rng)?;
    let mut board = Board {
        asteroids: Cells::ALL - open,
        mines: decisive,
        user: user.first(),
        ..Board::default()
    };
    for _ in 0..robots {
        let mut at = pick_cells(
            (decisive.around() & open) - board.mines - board.robots - user,
            1,
            rng,
        )?;
        for _ in 0..bait {
            board.mines |= at;
            at = pick_cells(
                (at.around() & open) - board.mines - board.robots - user - decisive.around(),
                1,
                rng,
            )?;
        }
        board.robots |= at;
    }
    board.mines |= pick_cells(open - board.mines - board.robots - user, 1, rng)?;
    Some(board).filter(|board| board.capturers().is_empty())
}

/// A mine that the ship reaches just in time, a robot near it, and a few mines anywhere.
fn forced_move_board(moves: usize, rng: &mut Rng) -> Option<Board> {
    let (open, _) = cave(12 + 2 * moves, rng)?;
    let user = pick_cells(open, 1, rng)?;
    let decisive = pick_cells(user.rings(open, Cells::beside).nth(moves)?, 1, rng)?;
    let robots = pick_cells(
        decisive.rings(open, Cells::around).nth(2 + rng.below(2))? - user - user.around(),
        1,
        rng,
    )?;
    let mines = decisive
        | pick_cells(
            (robots | decisive).around().around() & (open - user - robots - decisive),
            2 + rng.below(2),
            rng,
        )?;
    Some(Board {
        asteroids: Cells::ALL - open,
        mines,
        robots,
        user: user.first(),
        active: Cells::NONE,
    })
}

/// Whether the user can still force a win with this move and `more_moves` further ones. If the
/// search runs out of budget, the answer is yes.
pub fn still_wins(
    game: &Game,
    user_move: UserMove,
    more_moves: usize,
    watch: Watch,
) -> Result<bool, Interrupted> {
    let mut search = ProofSearch::new(Budget::new(JUDGING_NODES, watch));
    let after = game.board().after_user(user_move);
    let wins = unless_exhausted(search.wins_after_user(Side::User, &after, more_moves))?;
    Ok(wins.unwrap_or(true))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::budget::UNWATCHED;
    use crate::space::Value;

    #[test]
    fn every_idea_gives_puzzles_that_the_table_proves_too() {
        for (idea, moves) in Idea::ALL
            .into_iter()
            .flat_map(|idea| idea.lengths().take(3).map(move |moves| (idea, moves)))
        {
            let puzzle = idea
                .puzzle(moves, &mut Rng::for_generator(Seed(2), 0), UNWATCHED)
                .unwrap()
                .unwrap();
            let mut game = Game::with_layout(puzzle.board);
            game.start().unwrap();
            let options = Solver::default().analyze(&game, UNWATCHED).unwrap().options;
            let in_time = options
                .iter()
                .filter(|option| option.value == Value::User && option.moves <= Some(moves));
            assert_eq!(
                in_time
                    .map(|option| (option.user_move, option.moves))
                    .collect::<Vec<_>>(),
                [(puzzle.line[0], Some(moves))]
            );
        }
    }
}
