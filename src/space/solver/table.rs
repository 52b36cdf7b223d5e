//! The exact score of every position that can follow from a board.
//!
//! A mine only goes from inactive to active or gone, so the states of the mines are solved one
//! at a time, from the last backwards. Apart from captures, the robots' options do not depend on
//! where the user is, so one [`ScoreRow`] holds a position for all the user's cells.

use super::numbering::{MineStates, RobotSets, combinations};
use super::{Score, ScoreRow};
use crate::base::budget::{SearchStop, Watch};
use crate::space::turn::every_proper_turn;
use crate::space::{Board, Cells};

/// Enough for 1 robot with 8 mines, 2 robots with 4 mines, or 3 robots in a small room.
const MAX_WORK: usize = 40_000_000;
/// The work on one row, counted in robots' turns.
const ROW_WORK: usize = 32;

pub struct Table {
    asteroids: Cells,
    boxed_in: Cells,
    mine_states: MineStates,
    robot_sets: RobotSets,
    /// By mine state, then robot set: the score of the ship's arriving at each cell.
    arrivals: Vec<Vec<ScoreRow>>,
}

/// What is known of one row before its mine state is solved.
struct RowBounds {
    number: usize,
    /// The score is at most this: the robots' best turn among those that take a mine.
    ceiling: ScoreRow,
    /// Equal to the ceiling where arriving settles the score before any robot chooses.
    floor: ScoreRow,
    /// The robot sets that the other turns lead to.
    next: Vec<u32>,
}

impl Table {
    /// What solving this board costs, unless that is too much. It depends on counts alone.
    pub fn work(board: &Board) -> Option<usize> {
        let per_state = (1..=board.robots.len()).try_fold(0_usize, |work, robots| {
            let turns = 8_usize.checked_pow(robots as u32)?;
            work.checked_add(
                combinations(board.open().len(), robots).checked_mul(turns + ROW_WORK)?,
            )
        })?;
        let states = 3_usize.checked_pow(board.mines.len() as u32)?;
        per_state
            .checked_mul(states)
            .filter(|&work| work <= MAX_WORK)
    }

    /// Solves a board whose [`Self::work`] is acceptable.
    pub fn solve(board: &Board, watch: Watch) -> Result<Self, SearchStop> {
        let open = board.open();
        let mut table = Self {
            asteroids: board.asteroids,
            boxed_in: open - open.beside(),
            mine_states: MineStates::new(board),
            robot_sets: RobotSets::new(open, board.robots.len()),
            arrivals: Vec::new(),
        };
        for number in 0..table.mine_states.count() {
            watch()?;
            let (mines, active) = table.mine_states.state(number);
            let state = Board {
                mines,
                active,
                user: None,
                ..*board
            };
            let rows = if mines.is_empty() {
                Vec::new()
            } else {
                table.solve_state(state)?
            };
            table.arrivals.push(rows);
        }
        Ok(table)
    }

    pub fn covers(&self, board: &Board) -> bool {
        board.asteroids == self.asteroids
            && board.robots.len() <= self.robot_sets.max_robots()
            && self.mine_states.includes(board)
    }

    /// The score of a position in which the robots are to move.
    pub fn after_user(&self, board: &Board) -> Score {
        match (board.decided(), board.user) {
            (None, Some(user)) => self.arrival(board).get(user),
            _ => Score::ended(board.outcome_if_ended()),
        }
    }

    /// The score of an undecided position in which the user is to move.
    pub fn before_user(&self, board: &Board) -> Score {
        let scores = board
            .user_moves()
            .map(|user_move| self.after_user(&board.after_user(user_move)));
        scores.max().unwrap_or(Score::DRAW)
    }

    /// The score of a position that the robots have just left, counted from their round.
    pub fn after_robots(&self, board: &Board) -> Score {
        board
            .decided()
            .map_or_else(|| self.before_user(board).delayed(), Score::ended)
    }

    fn arrival(&self, board: &Board) -> &ScoreRow {
        &self.arrivals[self.mine_states.number(board.mines, board.active)]
            [self.robot_sets.number(board.robots)]
    }

    /// Starts from draws everywhere, and lets wins and losses spread until nothing changes.
    fn solve_state(&self, state: Board) -> Result<Vec<ScoreRow>, SearchStop> {
        let sets = &self.robot_sets.all;
        let impossible = state.blast_zone() | state.active | state.mines;
        let mut initial_ceiling = ScoreRow::filled(Score::NOWHERE);
        initial_ceiling.set(state.open(), Score::WIN);
        let possible = (0..sets.len()).filter(|&number| !sets[number].intersects(impossible));
        let bounds = possible.map(|number| {
            self.bounds(
                Board {
                    robots: sets[number],
                    ..state
                },
                initial_ceiling,
            )
        });
        let mut bounds = bounds.collect::<Result<Vec<_>, _>>()?;

        let mut arrivals = vec![ScoreRow::filled(Score::DRAW); sets.len()];
        let mut standing = arrivals.clone();
        let mut changed_in = vec![0; sets.len()];
        for sweep in 1_u32.. {
            for RowBounds {
                number,
                ceiling,
                floor,
                next,
            } in &bounds
            {
                if sweep > 1
                    && next
                        .iter()
                        .all(|&next| changed_in[next as usize] + 1 < sweep)
                {
                    continue;
                }
                let mut row = *ceiling;
                next.iter()
                    .for_each(|&next| row.lower_to(&standing[next as usize]));
                row.raise_to(floor);
                if row != arrivals[*number] {
                    standing[*number] = row.best_move(self.boxed_in);
                    arrivals[*number] = row;
                    changed_in[*number] = sweep;
                }
            }
            if !changed_in.contains(&sweep) {
                break;
            }
            // Changes spread fastest in the direction of the sweep, so the direction alternates.
            bounds.reverse();
        }
        Ok(arrivals)
    }

    fn bounds(&self, board: Board, mut ceiling: ScoreRow) -> Result<RowBounds, SearchStop> {
        let replies = every_proper_turn(&board)?;
        let mut next = Vec::with_capacity(replies.len());
        for reply in replies {
            let after = Board {
                robots: reply.robots,
                mines: reply.mines,
                ..board
            };
            match (after.robots.is_empty(), after.mines.is_empty()) {
                (true, _) => {}
                (false, true) => ceiling.lower_to(&ScoreRow::filled(Score::DRAW)),
                _ if after.mines == board.mines => {
                    next.push(self.robot_sets.number(after.robots) as u32)
                }
                _ => ceiling.lower_to(&self.arrival(&after).best_move(self.boxed_in)),
            }
        }

        let mut floor = ScoreRow::filled(Score::NOWHERE);
        let mut settle = |cells, score| {
            floor.set(cells, score);
            ceiling.set(cells, score);
        };
        settle(board.threatened() | board.robots, Score::LOSS);
        if board.robots.len() == 1 {
            settle(board.threatened() & board.blast_zone(), Score::DRAW);
        }
        for mine in board.mines.iter() {
            settle(
                mine.into(),
                self.after_user(&board.with_user_at(Some(mine))),
            );
        }
        Ok(RowBounds {
            number: self.robot_sets.number(board.robots),
            ceiling,
            floor,
            next,
        })
    }
}
